// Runs the path search for one batch of requests, and turns its paths into routes.
#include "crowd/path/path_batch.h"

#include "crowd/crowd.h"
#include "crowd/path/route.h"
#include "crowd/path/way_round.h"

bool wits_can_join_batch(const wits_crowd_agent* agent) {
    const wits_mesh* mesh = agent->mesh;
    return !mesh->eroded->index && !(agent->routing & WITS_ROUTING_ROUND) &&
           wits_location_island(mesh, agent->at) == wits_location_island(mesh, wits_agent_destination(agent));
}

static void describe_corners(wits_route_corner* corners, int count, const wits_mesh_path* way, wits_vec2 start) {
    double to_last = 0;
    for (int i = count - 1; i >= 0; i--) {
        wits_vec2 point = way->corners[i].point;
        wits_vec2 in = wits_sub(point, i > 0 ? way->corners[i - 1].point : start);
        wits_vec2 out = wits_sub(way->corners[i + 1].point, point);
        float lengths = wits_length(in) * wits_length(out);
        float sharpness = wits_dot(in, out) > 0 && lengths > 0 ? fabsf(wits_cross(in, out)) / lengths : 1;
        corners[i] = (wits_route_corner){point, way->corners[i].turn, way->corners[i].layer, (float)to_last, sharpness};
        to_last += wits_length(in);
    }
}

// Returns the number of corners before the route's end.
static int cut_at_first_link(wits_route* route, const wits_mesh_path* way) {
    int last = 0;
    while (last < way->corner_count - 1 && !way->corners[last].link) {
        last++;
    }
    const wits_link* link = way->corners[last].link;
    if (link) {
        route->end = link->ends[0];
        route->link = link->id;
    }
    for (int i = last + 1; i < way->corner_count; i++) {
        const wits_corner* from = &way->corners[i - 1];
        route->past_end += from->link ? (float)from->link->length : wits_distance(from->point, way->corners[i].point);
    }
    return last;
}

static bool keep_route(wits_path_batch* batch, const wits_crowd* crowd, int slot, const wits_mesh_path* way) {
    const wits_crowd_agent* agent = &crowd->agents[slot];
    wits_route route = wits_route_straight(agent);
    int count = cut_at_first_link(&route, way);
    route.first = route.next = batch->corners.count;
    route.stop = route.first + count;
    if (!WITS_RESERVE(&crowd->allocator, batch->corners, route.stop + 1) ||
        !WITS_PUSH(&crowd->allocator, batch->routes, (wits_found_route){slot, route, 0})) {
        return false;
    }
    describe_corners(batch->corners.items + route.first, count, way, agent->at.point);
    batch->corners.count = route.stop;
    batch->work += way->work;
    return true;
}

static bool search_alone(wits_path_batch* batch, const wits_crowd* crowd, wits_path_worker* worker) {
    int slot = crowd->path_queue.slots.items[batch->first];
    const wits_crowd_agent* agent = &crowd->agents[slot];
    wits_mesh_path way;
    uint8_t routing = 0;
    if (wits_find_mesh_path(worker->finder, agent->mesh, agent->at, wits_agent_destination(agent), &way) ||
        ((agent->routing & WITS_ROUTING_ROUND) &&
         !wits_find_way_round(crowd, agent, &worker->roadmap, &way, &routing)) ||
        !keep_route(batch, crowd, slot, &way)) {
        return false;
    }
    batch->routes.items[0].routing = routing;
    return true;
}

static bool search_together(wits_path_batch* batch, const wits_crowd* crowd, wits_path_worker* worker) {
    const wits_path_queue* path_queue = &crowd->path_queue;
    const int* slots = path_queue->slots.items;
    const int* next_in_batch = path_queue->next_in_batch.items;
    const wits_crowd_agent* first = &crowd->agents[slots[batch->first]];
    int64_t most_work = wits_path_queue_budget(crowd) / 2;
    wits_multi_start* multi_start = &worker->multi_start;
    multi_start->starts.count = 0;
    bool has_room = true;
    for (int position = batch->first; has_room && position >= 0; position = next_in_batch[position]) {
        has_room = WITS_PUSH(&crowd->allocator, multi_start->starts,
                             (wits_search_start){.at = crowd->agents[slots[position]].at});
    }
    has_room = has_room && wits_multi_start_run(multi_start, first->mesh, wits_agent_destination(first), most_work);
    for (int position = batch->first, i = 0; has_room && position >= 0 && batch->work <= most_work;
         position = next_in_batch[position], i++) {
        wits_mesh_path way;
        has_room = !wits_multi_start_has_path(multi_start, i) ||
                   (!wits_find_mesh_path_from_multi_start(worker->finder, multi_start, i, &way) &&
                    keep_route(batch, crowd, slots[position], &way));
    }
    batch->work += multi_start->search.work;
    return has_room;
}

void wits_path_batch_search(wits_path_batch* batch, const wits_crowd* crowd, wits_path_worker* worker) {
    batch->work = 0;
    batch->routes.count = 0;
    batch->corners.count = 0;
    bool has_room = crowd->path_queue.next_in_batch.items[batch->first] < 0 || search_together(batch, crowd, worker);
    has_room = has_room && (batch->routes.count > 0 || search_alone(batch, crowd, worker));
    batch->work = has_room ? batch->work : -1;
}
