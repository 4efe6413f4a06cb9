// The SIMD kernel that finds the few contacts at which steps conflict, eight at a time.

// Bit K is set if contact K pushes its body or, with `is_final`, may leave it too little room.
WITS_KERNEL_INLINE unsigned WITS_FOR_BACKEND(find_eight)(const wits_vec2* steps, const wits_agent_contact* contacts,
                                                         int count, bool is_final) {
    void* own[8];
    void* others[8];
    void* records[8];
    for (int k = 0; k < 8; k++) {
        const wits_agent_contact* contact = &contacts[wits_mini(k, count - 1)];
        records[k] = (void*)contact;
        own[k] = (void*)&steps[contact->body];
        others[k] = (void*)&steps[contact->other];
    }
    wits_f8 step[4];
    wits_f8 other[4];
    wits_f8 fields[4];
    f8_load_fields(own, 0, step);
    f8_load_fields(others, 0, other);
    f8_load_fields(records, offsetof(wits_agent_contact, normal), fields);
    wits_f8 zero = f8_splat(0);
    wits_v8 normal = {fields[0], fields[1]};
    wits_f8 approach = v8_dot((wits_v8){step[0], step[1]}, normal);
    wits_f8 retreat = v8_dot((wits_v8){other[0], other[1]}, normal);
    if (is_final) {
        wits_f8 room = f8_max(f8_add(fields[2], f8_mul(fields[3], f8_splat(WITS_DEEPEST_OVERLAP))), zero);
        return f8_bits(f8_and(f8_less(zero, approach), f8_less(room, f8_sub(approach, f8_min(retreat, zero)))));
    }
    wits_f8 overlap = f8_min(f8_add(fields[2], f8_mul(fields[3], f8_splat(SETTLED_OVERLAP))), zero);
    wits_f8 allowed = f8_add(f8_max(fields[2], zero), f8_mul(overlap, f8_splat(OVERLAP_RECOVERY)));
    f8_load_fields(records, offsetof(wits_agent_contact, normal.z), fields);
    wits_f8 excess = f8_mul(f8_sub(f8_sub(approach, retreat), allowed), fields[3]);
    return f8_bits(f8_less(f8_mul(fields[2], f8_splat(LEAST_EXCESS)), excess));
}

// Lists the bodies of those contacts, each once. Returns how many there are.
WITS_KERNEL int WITS_FOR_BACKEND(find_conflicts)(const wits_vec2* steps, const wits_crowd_range* range, bool is_final,
                                                 int* bodies) {
    int count = 0;
    for (int first = 0, last = -1; first < range->contacts.count; first += 64) {
        const wits_agent_contact* contacts = range->contacts.items + first;
        int left = wits_mini(range->contacts.count - first, 64);
        uint64_t found = 0;
        for (int k = 0; k < left; k += 8) {
            found |= (uint64_t)(k + 8 <= left ? WITS_FOR_BACKEND(find_eight)(steps, contacts + k, 8, is_final)
                                              : WITS_FOR_BACKEND(find_eight)(steps, contacts + k, left - k, is_final))
                     << k;
        }
        WITS_EACH_BIT(k, found & UINT64_MAX >> (64 - left)) {
            bodies[count] = contacts[k].body;
            count += contacts[k].body != last;
            last = contacts[k].body;
        }
    }
    return count;
}
