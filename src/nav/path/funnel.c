// Narrows a funnel gate by gate, until one of its sides crosses the other.
#include "nav/path/funnel.h"

// Rounding may have put a point just past a gate.
static bool is_in_gate(wits_vec2 point, wits_gate gate) {
    return wits_side(gate.ends[0], gate.ends[1], point) <= 0 &&
           wits_offset_dot(wits_offset_to(point, gate.ends[0]), wits_offset_to(point, gate.ends[1])) <= 0;
}

int wits_funnel_turn(const wits_gate* gates, int first, int end, wits_vec2 target, wits_vec2* apex) {
    while (first < end && is_in_gate(*apex, gates[first])) {
        first++;
    }
    wits_gate last = {{target, target}};
    wits_gate funnel = first < end ? gates[first] : last;
    int places[] = {first, first};
    for (int place = first + 1; place <= end; place++) {
        wits_gate gate = place < end ? gates[place] : last;
        for (int side = 0; side < 2; side++) {
            double inward = side ? -1 : 1;
            if (inward * wits_side(*apex, funnel.ends[side], gate.ends[side]) < 0) {
                continue;
            }
            if (inward * wits_side(*apex, funnel.ends[!side], gate.ends[side]) > 0) {
                *apex = funnel.ends[!side];
                return places[!side];
            }
            funnel.ends[side] = gate.ends[side];
            places[side] = place;
        }
    }
    return end;
}
