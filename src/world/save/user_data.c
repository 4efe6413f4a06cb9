// User data: the game's own bytes in a world, and its 64-bit value for each agent. Wits keeps and saves them, but they
// decide nothing, so they are in no hash.
#include "base/error.h"
#include "base/serialize/save.h"
#include "world/save/saved.h"

// The section comes first so that it can be read without a world. What follows is a count, whose first byte is even.
_Static_assert(WITS_SECTION_USER_DATA % 2 == 1, "the tag must not look like a count");

typedef struct user_bytes {
    const void* bytes;
    size_t size;
} user_bytes;

static void serialize_user_bytes(wits_serializer* stream, void* context) {
    user_bytes* user = context;
    wits_serialize_blob(stream, &user->bytes, &user->size);
}

wits_status wits_world_set_user_data(wits_world* world, const void* bytes, size_t size, wits_error* error) {
    if (!world || (size && !bytes)) {
        return wits_fail(error, WITS_INVALID, "user data needs a world and its bytes");
    }
    if (size > WITS_MAX_USER_DATA) {
        return wits_fail(error, WITS_TOO_LARGE, "a world holds at most %d bytes of user data", WITS_MAX_USER_DATA);
    }
    if (!WITS_RESERVE(&world->allocator, world->user_data, (int)size)) {
        return wits_fail_memory(error);
    }
    if (size) {
        memmove(world->user_data.items, bytes, size); // They may be a part of the present ones.
    }
    world->user_data.count = (int)size;
    return WITS_OK;
}

const void* wits_world_user_data(const wits_world* world, size_t* size) {
    int count = world ? world->user_data.count : 0;
    if (size) {
        *size = (size_t)count;
    }
    return count > 0 ? world->user_data.items : NULL;
}

void wits_serialize_user_data(wits_serializer* stream, wits_world* world) {
    user_bytes user = {world->user_data.items, (size_t)world->user_data.count};
    wits_serialize_section(stream, WITS_SECTION_USER_DATA, user.size > 0, serialize_user_bytes, &user);
    if (wits_is_reading(stream) && !stream->status) {
        wits_serializer_note(stream, wits_world_set_user_data(world, user.bytes, user.size, stream->error));
    }
}

wits_status wits_save_user_data(const void* save, size_t save_size, const void** bytes, size_t* size,
                                wits_error* error) {
    if (!bytes || !size) {
        return wits_fail(error, WITS_INVALID, "reading user data needs somewhere to put its address and its size");
    }
    wits_allocator unused = wits_allocator_or_default(NULL);
    wits_serializer stream = wits_save_open(&unused, WITS_SAVE_OF_WORLD, save, save_size, error);
    user_bytes user = {0};
    wits_serialize_section(&stream, WITS_SECTION_USER_DATA, false, serialize_user_bytes, &user);
    *size = stream.status ? 0 : user.size;
    *bytes = *size ? user.bytes : NULL;
    return stream.status;
}

wits_status wits_world_set_user_value(wits_world* world, wits_agent_id agent_id, uint64_t value) {
    wits_world_agent* agent = wits_world_find_agent(world, agent_id);
    if (!agent) {
        return WITS_STALE_ID;
    }
    agent->user_value = value;
    return WITS_OK;
}

uint64_t wits_world_user_value(const wits_world* world, wits_agent_id agent_id) {
    const wits_world_agent* agent = wits_world_find_agent(world, agent_id);
    return agent ? agent->user_value : 0;
}

static bool has_user_value(const void* world, int index) {
    return ((const wits_world*)world)->agents.items[index].user_value != 0;
}

static void serialize_user_value(wits_serializer* stream, void* world, int index) {
    wits_serialize_u64(stream, &((wits_world*)world)->agents.items[index].user_value);
}

const wits_agent_section wits_user_value_section = {WITS_SECTION_USER_VALUES, has_user_value, serialize_user_value,
                                                    .is_copied_raw = true};
