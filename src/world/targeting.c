// What a world adds to its senses' choice of a target: who can get to whom, and the kinds' scores.
#include "world/weapons/weapons.h"

#include "base/error.h"
#include "expr/declare.h"
#include "expr/evaluate.h"
#include "expr/parser.h"
#include "nav/query/locate.h"

// What a score may read, each with a value of its type. They take one cell each, in this order.
static const char* const score_names[][2] = {
    {"distance", "0.0"}, {"health", "0.0"}, {"visibility", "0.0"}, {"hostile", "false"}};

typedef struct wits_target_score {
    wits_program program;
    int node;
} wits_target_score;

static bool stands_on_island(const wits_crowd_agent* body) {
    return wits_agent_is_on_mesh(body) && body->at.polygon != WITS_NO_POLYGON;
}

static uint64_t island_of_agent(const void* context, int index) {
    const wits_crowd_agent* body = &((const wits_world*)context)->crowd->agents[index];
    return stands_on_island(body) ? (uintptr_t)&body->mesh->parts.items[wits_location_island(body->mesh, body->at)]
                                  : WITS_MIXED_TAGS;
}

// An agent on a link counts as able to get anywhere, and anyone as able to get to it.
static bool can_get_to_agent(const void* context, int index, int other, bool is_for_its_island) {
    const wits_world* world = context;
    const wits_crowd_agent* own = &world->crowd->agents[index];
    const wits_crowd_agent* body = &world->crowd->agents[other];
    if (!stands_on_island(own) || !stands_on_island(body)) {
        return true;
    }
    int island = wits_location_island(body->mesh, body->at);
    if (own->mesh == body->mesh) {
        return wits_island_leads_to(own->mesh, wits_location_island(own->mesh, own->at), island);
    }
    // The other's island may be several to this agent, who may then be able to get to a part of it.
    wits_location here;
    return wits_mesh_leads_to(own->mesh, own->at, wits_crowd_position_at(world->crowd, other)) ||
           (is_for_its_island &&
            wits_mesh_locate(body->mesh, wits_crowd_position_at(world->crowd, index), body->mesh->reach,
                             WITS_ANY_ISLAND, &here) &&
            wits_island_leads_to(body->mesh, wits_location_island(body->mesh, here), island));
}

static bool can_hit_agent(const void* context, int index, int other) {
    const wits_world* world = context;
    const wits_world_agent* agent = &world->agents.items[index];
    const wits_armoury* armoury = wits_agent_armoury(world, agent);
    for (int i = 0; i < armoury->count; i++) {
        if (wits_weapon_distance(world, agent, other) <= wits_weapon_reach(world, agent, &armoury->weapons[i], other)) {
            return wits_weapon_has_line(world, agent, other);
        }
    }
    return false;
}

// A fault, such as a division by zero, gives the lowest score.
static float score_candidate(const void* context, int index, int other, float distance, float visibility) {
    const wits_world* world = context;
    const wits_target_score* score = world->kinds.items[world->agents.items[index].kind].target_score;
    wits_cell cells[] = {{.f = distance},
                         {.f = world->agents.items[other].health},
                         {.f = visibility},
                         {.i = wits_senses_is_enemy(world->senses, other, index)}};
    wits_frame frame = {&score->program, cells, .stride = 1};
    float value = wits_evaluate(&frame, score->node).f;
    return frame.fault || isnan(value) ? -INFINITY : value;
}

wits_senses_owner wits_world_as_owner(const wits_world* world) {
    return (wits_senses_owner){world, can_get_to_agent, can_hit_agent, island_of_agent, score_candidate};
}

void wits_target_score_destroy(wits_target_score* score, const wits_allocator* allocator) {
    if (score) {
        wits_program_release(&score->program);
        wits_release(allocator, score);
    }
}

static wits_status compile_target_score(wits_target_score* score, const char* expression, wits_error* error) {
    for (int i = 0; i < WITS_COUNT_OF(score_names); i++) {
        wits_declaration declaration = {
            .name = {.text = score_names[i][0]}, .value = {.text = score_names[i][1]}, .reads = WITS_READS_OUTSIDE};
        if (wits_declare(&score->program, &declaration, error)) {
            return error->status;
        }
    }
    wits_parser parser = wits_parser_begin(&score->program, (wits_snippet){.text = expression}, error);
    score->node = wits_parse_as(&parser, WITS_FLOAT, "a target's score");
    return wits_parser_end(&parser);
}

wits_status wits_world_score_targets(wits_world* world, int kind, const char* expression, wits_error* error) {
    if (!wits_world_kind_name(world, kind)) {
        return wits_fail(error, WITS_INVALID, "there is no kind %d", kind);
    }
    wits_target_score* score = expression ? WITS_NEW(&world->allocator, wits_target_score, 1) : NULL;
    if (expression && !score) {
        return wits_fail_memory(error);
    }
    wits_status status = WITS_OK;
    if (score) {
        wits_error unread;
        score->program.allocator = world->allocator;
        status = compile_target_score(score, expression, error ? error : &unread);
    }
    if (!status) {
        WITS_SWAP(world->kinds.items[kind].target_score, score);
        world->kinds.items[kind].score_digest = expression ? wits_hash_text(1, expression, strlen(expression)) : 0;
        wits_senses_set_scoring(world->senses, kind, expression != NULL);
    }
    wits_target_score_destroy(score, &world->allocator);
    return status;
}
