#include "crowd/path/path_batch.h"

#include "crowd/crowd.h"
#include "crowd/path/route.h"
#include "nav/path/find_path.h"

bool wits_can_join_party(const wits_crowd_agent* agent) {
    const wits_mesh* mesh = agent->mesh;
    return !mesh->eroded->index &&
           wits_location_island(mesh, agent->at) == wits_location_island(mesh, wits_agent_destination(agent));
}

static void describe_bends(wits_bend* bends, int count, const wits_mesh_path* way, wits_vec2 start) {
    double to_last = 0;
    for (int i = count - 1; i >= 0; i--) {
        wits_vec2 point = way->corners[i].point;
        wits_vec2 in = wits_sub(point, i > 0 ? way->corners[i - 1].point : start);
        wits_vec2 out = wits_sub(way->corners[i + 1].point, point);
        float lengths = wits_length(in) * wits_length(out);
        float sharpness = wits_dot(in, out) > 0 && lengths > 0 ? fabsf(wits_cross(in, out)) / lengths : 1;
        bends[i] = (wits_bend){point, (int16_t)way->corners[i].turn, (int16_t)way->corners[i].layer, (float)to_last,
                               sharpness};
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

static bool keep_route(wits_party* party, const wits_crowd* crowd, int slot, const wits_mesh_path* way) {
    const wits_crowd_agent* agent = &crowd->agents[slot];
    wits_route route = wits_route_straight(agent);
    int count = cut_at_first_link(&route, way);
    route.first = route.next = party->bends.count;
    route.stop = route.first + count;
    if (!WITS_RESERVE(&crowd->allocator, party->bends, route.stop + 1) ||
        !WITS_PUSH(&crowd->allocator, party->routes, (wits_found_route){slot, route})) {
        return false;
    }
    describe_bends(party->bends.items + route.first, count, way, agent->at.point);
    party->bends.count = route.stop;
    party->work += way->work;
    return true;
}

static bool search_alone(wits_party* party, const wits_crowd* crowd, wits_scout* scout) {
    int slot = crowd->searches.queue.items[party->first];
    const wits_crowd_agent* agent = &crowd->agents[slot];
    wits_mesh_path way;
    return !wits_find_mesh_path(scout->finder, agent->mesh, agent->at, wits_agent_destination(agent), &way) &&
           keep_route(party, crowd, slot, &way);
}

static bool search_together(wits_party* party, const wits_crowd* crowd, wits_scout* scout) {
    const wits_searches* searches = &crowd->searches;
    const int* slots = searches->queue.items;
    const int* mates = searches->mates.items;
    const wits_crowd_agent* first = &crowd->agents[slots[party->first]];
    int64_t most_work = wits_searches_budget(crowd) / 2;
    wits_multi_start* rally = &scout->rally;
    rally->starts.count = 0;
    bool has_room = true;
    for (int place = party->first; has_room && place >= 0; place = mates[place]) {
        has_room =
            WITS_PUSH(&crowd->allocator, rally->starts, (wits_search_start){.at = crowd->agents[slots[place]].at});
    }
    has_room = has_room && wits_multi_start_run(rally, first->mesh, wits_agent_destination(first), most_work);
    for (int place = party->first, i = 0; has_room && place >= 0 && party->work <= most_work;
         place = mates[place], i++) {
        wits_mesh_path way;
        has_room = !wits_multi_start_has_path(rally, i) ||
                   (!wits_find_mesh_path_from_multi_start(scout->finder, rally, i, &way) &&
                    keep_route(party, crowd, slots[place], &way));
    }
    party->work += rally->search.work;
    return has_room;
}

void wits_party_search(wits_party* party, const wits_crowd* crowd, wits_scout* scout) {
    party->work = 0;
    party->routes.count = 0;
    party->bends.count = 0;
    bool has_room = crowd->searches.mates.items[party->first] < 0 || search_together(party, crowd, scout);
    has_room = has_room && (party->routes.count > 0 || search_alone(party, crowd, scout));
    party->work = has_room ? party->work : -1;
}
