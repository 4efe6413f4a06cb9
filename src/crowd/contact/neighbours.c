// Lists each body's contacts: first the pairs that are near enough, and then how each pair stands.
#include "crowd/contact/neighbours.h"

#include "crowd/step/rank.h"
#include "spatial/cells_simd.h"

#define LEANING_GAP 0.05f // Of the sum of the radii.

enum {
    BODIES_AT_ONCE = 64
};

typedef struct body_pair {
    int body, other;
} body_pair;

typedef struct nearest_bodies {
    int count, farthest;
    int bodies[WITS_MOST_CONTACTS];
    float gaps[WITS_MOST_CONTACTS];
} nearest_bodies;

WITS_INLINE void keep_if_near(nearest_bodies* nearest, const wits_crowd_pass* pass, int body, int other) {
    float gap = wits_distance(wits_body_point(pass, body), wits_body_point(pass, other)) - pass->columns.radius[other];
    if (other == body || (nearest->count == WITS_MOST_CONTACTS && !(gap < nearest->gaps[nearest->farthest]))) {
        return;
    }
    int place = nearest->count < WITS_MOST_CONTACTS ? nearest->count++ : nearest->farthest;
    nearest->bodies[place] = other;
    nearest->gaps[place] = gap;
    nearest->farthest = 0;
    for (int i = 1; nearest->count == WITS_MOST_CONTACTS && i < WITS_MOST_CONTACTS; i++) {
        nearest->farthest = nearest->gaps[i] > nearest->gaps[nearest->farthest] ? i : nearest->farthest;
    }
}

/// What a batch of bodies touch, in two runs each.
typedef struct run_scan {
    uint64_t touching; // The bodies that touch any other.
    int begins[BODIES_AT_ONCE][2];
    uint64_t touched[BODIES_AT_ONCE]; // Half of the bits are for each run.
} run_scan;

// Most bodies touch two others at most. So three are written whether they count or not, which saves a branch.
WITS_INLINE int list_touched(int body, const int begins[2], uint64_t touched, body_pair* pairs) {
    int count = 0;
    do {
        for (int i = 0; i < 3; i++) {
            int bit = wits_lowest_bit(touched | UINT64_C(1) << 63);
            pairs[count] = (body_pair){body, begins[bit >> 5] + (bit & 31)};
            count += (touched != 0) & (pairs[count].other != body);
            touched &= touched - 1;
        }
    } while (touched);
    return count;
}

#define WITS_KERNEL_FILE "crowd/contact/neighbours.inl"
#include "base/platform/simd_kernels.inl"

// Two bodies on exactly the same point separate along a random line that both agree on.
static wits_vec2 parting_normal(int body, int other) {
    wits_random random = wits_random_stream((uint64_t)wits_mini(body, other), (uint64_t)wits_maxi(body, other));
    return wits_scale(wits_rotation(WITS_PI * (2 * wits_random_unit(&random) - 1)), body < other ? 1 : -1);
}

static void record_contacts(const wits_crowd_pass* given, wits_crowd_range* range, const body_pair* pairs, int count) {
    const wits_crowd_pass pass = *given;
    wits_agent_contact* contacts = range->contacts.items;
    int first = range->contacts.count;
    for (int k = count - 1; k >= 0; k--) {
        int body = pairs[k].body;
        int other = pairs[k].other;
        wits_vec2 apart = wits_sub(wits_body_point(&pass, other), wits_body_point(&pass, body));
        float distance = wits_length(apart);
        float radii = pass.columns.radius[body] + pass.columns.radius[other];
        float gap = distance - radii + radii * (float)(pass.traits[body] & pass.traits[other] & WITS_BODY_SPILLS);
        float share = wits_rank_share(pass.ranks[body], pass.ranks[other]);
        contacts[first + k] = (wits_agent_contact){
            body, other, distance > 0 ? wits_scale(apart, 1 / distance) : parting_normal(body, other),
            gap,  radii, share};
        bool leans = (gap < LEANING_GAP * radii) & (share == 1) & !(pass.traits[body] & WITS_BODY_IS_RESTING);
        pass.bodies[body].todo |=
            (uint8_t)(leans * WITS_TODO_NOTE_LEANING | (gap < WITS_TOUCHING * radii) * WITS_TODO_TAKE_CARE);
        pass.bodies[body].first_contact = (uint16_t)(first + k);
        pass.bodies[body].contact_count++;
    }
    range->contacts.count += count;
}

void wits_list_contacts(wits_crowd* crowd, wits_range range) {
    wits_crowd_range* own = &crowd->pass.ranges.items[range.number];
    body_pair pairs[(BODIES_AT_ONCE + 2) * WITS_MOST_CONTACTS];
    own->contacts.count = 0;
    own->is_out_of_memory = false;
    for (int first = range.begin; first < range.end; first += BODIES_AT_ONCE) {
        int count = WITS_BEST_KERNEL(list_pairs)(crowd, first, wits_mini(first + BODIES_AT_ONCE, range.end), pairs);
        if (!WITS_RESERVE(&crowd->allocator, own->contacts, own->contacts.count + count + 1)) {
            own->is_out_of_memory = true;
            return;
        }
        record_contacts(&crowd->pass, own, pairs, count);
    }
}
