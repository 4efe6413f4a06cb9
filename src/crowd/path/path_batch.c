// Runs the path search for one batch of requests, and turns its paths into routes.
#include "crowd/path/path_batch.h"

#include "crowd/crowd.h"
#include "crowd/path/route.h"
#include "crowd/path/way_round.h"

enum {
    LEAST_SHARERS = 4,
    STRETCHING_WORK = 4,
};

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

bool wits_path_batch_keep(wits_path_batch* batch, const wits_crowd* crowd, int slot, const wits_mesh_path* way) {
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
    return true;
}

static bool can_stretch(const wits_crowd_agent* agent, const wits_mesh_path* way, wits_location destination) {
    bool has_link = false;
    for (int i = 0; i < way->corner_count; i++) {
        has_link |= way->corners[i].link != NULL;
    }
    wits_corner last = way->corners[wits_maxi(way->corner_count - 2, 0)];
    wits_location from = way->corner_count > 1 ? (wits_location){WITS_NO_POLYGON, last.point, last.layer} : agent->at;
    return wits_distance(way->end.point, destination.point) < WITS_ROUTE_STRETCH * way->length &&
           wits_mesh_sees(agent->mesh, destination, way->end) &&
           (has_link || wits_mesh_sees(agent->mesh, destination, from));
}

bool wits_path_batch_keep_near(wits_path_batch* batch, const wits_crowd* crowd, wits_path_worker* worker, int slot,
                               const wits_mesh_path* given) {
    const wits_crowd_agent* agent = &crowd->agents[slot];
    wits_location destination = wits_agent_destination(agent);
    wits_mesh_path way = *given;
    bool is_exact = way.status == WITS_PATH_PARTIAL || wits_same_place(way.end, destination);
    if (!is_exact && !can_stretch(agent, &way, destination)) {
        return true;
    }
    uint8_t routing = 0;
    if (((agent->routing & WITS_ROUTING_ROUND) &&
         !wits_find_way_round(crowd, agent, &worker->roadmap, &way, &routing)) ||
        !wits_path_batch_keep(batch, crowd, slot, &way)) {
        return false;
    }
    batch->work += way.work - given->work + (is_exact ? 0 : STRETCHING_WORK);
    batch->routes.items[batch->routes.count - 1].routing = routing | (is_exact ? 0 : WITS_ROUTING_SHORTCUT);
    return true;
}

static bool search_alone(wits_path_batch* batch, const wits_crowd* crowd, wits_path_worker* worker) {
    int slot = crowd->path_queue.slots.items[batch->first];
    const wits_crowd_agent* agent = &crowd->agents[slot];
    wits_mesh_path way;
    if (wits_find_mesh_path(worker->finder, agent->mesh, agent->at, wits_agent_destination(agent),
                            wits_path_queue_slice(crowd), &way)) {
        return false;
    }
    batch->work += way.work;
    batch->is_long = way.status == WITS_PATH_PENDING;
    return batch->is_long || wits_path_batch_keep_near(batch, crowd, worker, slot, &way);
}

static bool take_shared_path(wits_path_batch* batch, const wits_crowd* crowd, wits_path_worker* worker, int member,
                             int slot) {
    wits_mesh_path way;
    if (wits_find_mesh_path_from_multi_start(worker->finder, &worker->multi_start, member, wits_path_queue_slice(crowd),
                                             &way)) {
        return false;
    }
    batch->work += way.work;
    return way.status == WITS_PATH_PENDING || wits_path_batch_keep_near(batch, crowd, worker, slot, &way);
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
        has_room =
            !wits_multi_start_has_path(multi_start, i) || take_shared_path(batch, crowd, worker, i, slots[position]);
    }
    batch->work += multi_start->search.work;
    return has_room;
}

// A shared search has no use of landmarks, so where there are any it pays only for a few agents or more.
static bool is_worth_sharing(const wits_path_batch* batch, const wits_crowd* crowd) {
    const wits_path_queue* path_queue = &crowd->path_queue;
    int wanted = crowd->agents[path_queue->slots.items[batch->first]].mesh->landmark_unit > 0 ? LEAST_SHARERS : 2;
    for (int position = batch->first; position >= 0 && wanted > 0;
         position = path_queue->next_in_batch.items[position]) {
        wanted--;
    }
    return wanted == 0;
}

void wits_path_batch_search(wits_path_batch* batch, const wits_crowd* crowd, wits_path_worker* worker) {
    wits_path_batch_clear(batch);
    bool has_room = !is_worth_sharing(batch, crowd) || search_together(batch, crowd, worker);
    has_room = has_room && (batch->routes.count > 0 || search_alone(batch, crowd, worker));
    batch->work = has_room ? batch->work : -1;
}
