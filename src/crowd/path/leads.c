// Gives agents that would wait long for their paths a lead to walk meanwhile.
#include "crowd/crowd.h"
#include "nav/path/lead.h"

static bool needs_lead(const wits_crowd_agent* agent) {
    return agent->move == WITS_MOVE_PENDING && agent->locomotion != WITS_LOCOMOTION_WALKING && agent->wants_path &&
           !agent->has_new_goal && !(agent->routing & (WITS_ROUTING_UNLED | WITS_ROUTING_ROUND)) &&
           agent->mesh->landmark_unit > 0 &&
           wits_location_island(agent->mesh, agent->at) == wits_location_island(agent->mesh, agent->target);
}

// The agent keeps its place in the queue.
static bool give_lead(wits_crowd* crowd, int slot) {
    wits_crowd_agent* agent = &crowd->agents[slot];
    wits_path_batch* batch = &crowd->path_queue.batches[0];
    wits_path_lead lead;
    wits_find_lead(agent->mesh, agent->at, agent->target, &lead);
    crowd->path_queue.debt += lead.path.work;
    if (!lead.path.corners ||
        wits_distance(agent->at.point, lead.path.end.point) < 2 * agent->radius + agent->stopping_distance) {
        agent->routing |= WITS_ROUTING_UNLED;
        return true;
    }
    wits_path_batch_clear(batch);
    if (!wits_path_batch_keep(batch, crowd, slot, &lead.path)) {
        return false;
    }
    batch->routes.items[0].route.end = lead.path.end;
    batch->routes.items[0].routing = agent->routing;
    bool has_room = wits_path_queue_deliver(crowd, batch);
    agent->wants_path = true;
    return has_room;
}

// From the back, since those at the front will soon have their paths. One that can get no lead goes to the front.
bool wits_path_queue_give_leads(wits_crowd* crowd) {
    wits_path_queue* path_queue = &crowd->path_queue;
    int* slots = path_queue->slots.items;
    bool has_room = true;
    for (int position = path_queue->slots.count - 1, front = 0; has_room && position >= front && path_queue->debt < 0;
         position--) {
        if (!needs_lead(&crowd->agents[slots[position]])) {
            continue;
        }
        has_room = give_lead(crowd, slots[position]);
        if (crowd->agents[slots[position]].routing & WITS_ROUTING_UNLED) {
            int slot = slots[position];
            memmove(slots + front + 1, slots + front, (size_t)(position++ - front) * sizeof *slots);
            slots[front++] = slot;
        }
    }
    return has_room;
}
