// Ring buffers of the last transitions of the instances that a game watches.
#include "chart/instances/recent_transitions.h"

#include "base/error.h"
#include "chart/instances/instances.h"

#define TRANSITION_BIT (1U << WITS_REPORT_TRANSITION)

typedef struct kept_transition {
    wits_report report;
    uint64_t fingerprint; // Of the chart whose numbers it has.
} kept_transition;

// Only the thread that runs its instance writes it, and it never grows, so workers need no lock.
typedef struct transition_ring {
    uint32_t generation;
    int capacity, count, next;
    kept_transition items[];
} transition_ring;

struct wits_recent {
    WITS_ARRAY(transition_ring*) rings; // By index. NULL for one that is not watched.
    int watched_count;
    uint32_t asked_reports;
};

static transition_ring* ring_of(const wits_instances* instances, wits_instance_id id) {
    const struct wits_recent* recent = instances->recent;
    transition_ring* ring = recent && id.index < (uint32_t)recent->rings.count ? recent->rings.items[id.index] : NULL;
    return ring && ring->generation == id.generation ? ring : NULL;
}

bool wits_recent_note(const wits_instances* instances, const wits_report* report) {
    transition_ring* ring = ring_of(instances, report->instance);
    if (ring) {
        ring->items[ring->next] = (kept_transition){*report, instances->chart->fingerprint};
        ring->next = (ring->next + 1) % ring->capacity;
        ring->count += ring->count < ring->capacity;
    }
    return wits_recent_asked_reports(instances) & TRANSITION_BIT;
}

int wits_recent_capacity(const wits_instances* instances, wits_instance_id id) {
    const transition_ring* ring = ring_of(instances, id);
    return ring ? ring->capacity : 0;
}

void wits_recent_set_reports(wits_instances* instances, uint32_t reports) {
    instances->reported_kinds = instances->recent ? reports | TRANSITION_BIT : reports;
    if (instances->recent) {
        instances->recent->asked_reports = reports;
    }
}

uint32_t wits_recent_asked_reports(const wits_instances* instances) {
    return instances->recent ? instances->recent->asked_reports : instances->reported_kinds;
}

void wits_recent_hand_over(wits_instances* old, wits_instances* loaded) {
    struct wits_recent* recent = old->recent;
    if (!recent) {
        return;
    }
    old->recent = NULL;
    loaded->recent = recent;
    wits_recent_set_reports(loaded, recent->asked_reports);
    for (int i = 0; i < recent->rings.count; i++) {
        if (recent->rings.items[i]) {
            recent->rings.items[i]->count = 0;
        }
    }
}

void wits_recent_release(wits_instances* instances) {
    struct wits_recent* recent = instances->recent;
    if (!recent) {
        return;
    }
    instances->reported_kinds = recent->asked_reports;
    instances->recent = NULL;
    for (int i = 0; i < recent->rings.count; i++) {
        wits_release(&instances->allocator, recent->rings.items[i]);
    }
    wits_release(&instances->allocator, recent->rings.items);
    wits_release(&instances->allocator, recent);
}

// Replaces the ring buffer at an index, with NULL to stop. False if there is no memory.
static bool put_ring(wits_instances* instances, int index, transition_ring* ring) {
    uint32_t asked = wits_recent_asked_reports(instances);
    instances->recent = instances->recent ? instances->recent : WITS_NEW(&instances->allocator, struct wits_recent, 1);
    wits_recent_set_reports(instances, asked);
    struct wits_recent* recent = instances->recent;
    bool has_room = recent && WITS_RESERVE(&instances->allocator, recent->rings, index + 1);
    if (has_room) {
        while (recent->rings.count <= index) {
            recent->rings.items[recent->rings.count++] = NULL;
        }
        recent->watched_count += (ring != NULL) - (recent->rings.items[index] != NULL);
        wits_release(&instances->allocator, recent->rings.items[index]);
        recent->rings.items[index] = ring;
    }
    if (recent && recent->watched_count == 0) {
        wits_recent_release(instances);
    }
    return has_room;
}

wits_status wits_instances_keep_transitions(wits_instances* instances, wits_instance_id id, int count,
                                            wits_error* error) {
    if (!wits_instances_hold(instances, id)) {
        return wits_fail_stale_instance(error);
    }
    if (count < 0 || count > WITS_MAX_KEPT_TRANSITIONS) {
        return wits_fail(error, WITS_INVALID, "an instance can keep from 0 to %d transitions, not %d",
                         WITS_MAX_KEPT_TRANSITIONS, count);
    }
    if (count == 0) {
        return !ring_of(instances, id) || put_ring(instances, (int)id.index, NULL) ? WITS_OK : wits_fail_memory(error);
    }
    transition_ring* ring =
        wits_allocate(&instances->allocator, 1, sizeof *ring + (size_t)count * sizeof(kept_transition));
    if (!ring || !put_ring(instances, (int)id.index, ring)) {
        wits_release(&instances->allocator, ring);
        return wits_fail_memory(error);
    }
    ring->generation = id.generation;
    ring->capacity = count;
    return WITS_OK;
}

int wits_instances_recent_transitions(const wits_instances* instances, wits_instance_id id, wits_report* transitions,
                                      int capacity) {
    const transition_ring* ring = wits_instances_hold(instances, id) ? ring_of(instances, id) : NULL;
    int count = 0;
    for (; ring && count < ring->count; count++) {
        const kept_transition* kept = &ring->items[(ring->next + ring->capacity - 1 - count) % ring->capacity];
        if (kept->fingerprint != instances->chart->fingerprint) {
            break;
        }
        if (transitions && count < capacity) {
            transitions[count] = kept->report;
        }
    }
    return count;
}
