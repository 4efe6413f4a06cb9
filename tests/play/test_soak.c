// The arena for hours on end, with spawns, deaths, doors and reloads. WITS_HOURS says how many; CI asks for eight.
#include "arena/model.h"
#include "arena/model_names.h"
#include "common/basics.h"
#include "support/nav/grids.h"

#include <wits/load_scene.h>
#include <wits/save.h>

#include <glib.h>
#include <math.h>
#include <stdio.h>

enum {
    HZ = 60,
    MOST_AGENTS = 64,
    PARTS = 8, // Of the run, for each of which the most memory is noted.
};

// What the events have opened, and not yet closed.
typedef struct ledger {
    int states, activities, zones;
} ledger;

typedef struct soak {
    arena_model* model;
    wits_world* world;
    counting_allocator memory;
    wits_random random;
    ledger open[MOST_AGENTS];
    int deaths, hits, door_changes, reloads;
} soak;

static void copy_content(void) {
    g_autoptr(GDir) folder = g_dir_open(WITS_CONTENT, 0, NULL);
    for (const char* name; (name = g_dir_read_name(folder));) {
        SCOPED char* path = text_of("%s/%s", WITS_CONTENT, name);
        g_autofree char* text = NULL;
        assert_true(g_file_get_contents(path, &text, NULL, NULL));
        write_file(name, text);
    }
}

// The game's own scene gives way to one whose memory is counted. Its ids are the same.
static void open_soak(soak* self) {
    *self = (soak){.model = arena_model_create(".", 1, NULL), .random = wits_random_stream(1, 0)};
    assert_non_null(self->model);
    counting_allocator_init(&self->memory, 0);
    wits_scene_options options;
    wits_scene_options_init(&options);
    options.allocator = &self->memory.allocator;
    wits_scene_destroy(self->model->scene);
    self->model->scene = wits_load_scene("arena.yaml", &options, NULL);
    self->world = self->model->world = wits_scene_world(self->model->scene);
}

// South of the door, so that the hero never wins.
static wits_vec3 somewhere(soak* self, int kind) {
    wits_vec3 point = {0};
    assert_int_equal(wits_world_find_room(self->world, kind, at(0, 7), at(56, 44), &point, 1, NULL), WITS_OK);
    return point;
}

static tick_input play_at_random(soak* self, int64_t tick) {
    arena_orders orders = {.strikes = tick % 20 == 0};
    if (tick % (4 * HZ) == 0) {
        orders.gait = random_int(&self->random, 0, 3) ? GAIT_RUN : GAIT_SNEAK;
        orders.errand = random_int(&self->random, 0, 1) ? ERRAND_WALK : ERRAND_ATTACK;
        orders.quarry = random_int(&self->random, 2, wits_world_index_count(self->world) - 1);
        orders.goal = somewhere(self, 0);
    }
    return arena_orders_write(orders);
}

static void replace_the_dead(soak* self) {
    for (int i = 0; i < wits_world_index_count(self->world); i++) {
        wits_agent_id agent = wits_world_agent_at(self->world, i);
        int kind = wits_world_kind_of(self->world, agent);
        if (!wits_world_is_alive(self->world, agent)) {
            wits_spawn_options options;
            wits_spawn_options_init(&options);
            options.route = random_int(&self->random, -1, 3);
            assert_int_equal(wits_world_remove(self->world, agent), WITS_OK);
            assert_int_equal(wits_world_spawn(self->world, kind, somewhere(self, kind), &options, NULL).index, i);
            assert_int_equal(wits_world_kind_of(self->world, agent), -1);
        }
    }
}

// One of the guard's states takes another name, so that those who are in it must leave it.
static void edit_the_guard(soak* self) {
    g_autofree char* text = NULL;
    assert_true(g_file_get_contents("guard.yaml", &text, NULL, NULL));
    g_autoptr(GString) edited = g_string_new(text);
    bool is_first = self->reloads++ % 2 == 0;
    assert_true(g_string_replace(edited, is_first ? "chasing" : "hunting", is_first ? "hunting" : "chasing", 0) > 0);
    write_file("guard.yaml", edited->str);
    assert_int_equal(wits_scene_reload(self->model->scene, NULL), WITS_OK);
}

static void meddle(soak* self, int64_t tick) {
    wits_world_hurt(self->world, self->model->hero, -100, (wits_agent_id){0});
    if (tick % (5 * HZ) == 0) {
        replace_the_dead(self);
    }
    if (tick % (7 * HZ) == 0) {
        send_named(self->world, self->model->door, random_int(&self->random, 0, 2) ? "hand" : "key");
    }
    if (tick % (61 * HZ) == 0) {
        edit_the_guard(self);
    }
}

static void keep_ledgers(soak* self) {
    int count = 0;
    for (const wits_world_event* event = wits_world_events(self->world, &count); count-- > 0; event++) {
        ledger* own = &self->open[event->agent.index];
        int report = event->kind == WITS_WORLD_CHART ? (int)event->report->kind : -1;
        own->states += (report == WITS_REPORT_ENTER) - (report == WITS_REPORT_EXIT);
        own->activities += (report == WITS_REPORT_START) - (report == WITS_REPORT_STOP);
        own->zones += (event->kind == WITS_WORLD_ZONE_OPENED) - (event->kind == WITS_WORLD_ZONE_CLOSED);
        self->deaths += event->kind == WITS_WORLD_DIED;
        self->hits += event->kind == WITS_WORLD_HIT;
        self->door_changes += is_report_of(event, WITS_REPORT_STOP, "stand_open");
    }
}

static void check_agent(soak* self, wits_agent_id agent) {
    wits_instance_id id;
    const wits_instances* instances = wits_world_instance(self->world, agent, &id);
    const wits_chart* chart = wits_instances_chart(instances);
    ledger wanted = {.zones = wits_world_is_zone_live(self->world, agent)};
    for (int state = 0; state < wits_chart_count(chart, WITS_STATE); state++) {
        bool is_active = wits_instances_is_in(instances, id, state);
        wanted.states += is_active;
        wanted.activities += is_active && wits_chart_activity(chart, state);
    }
    assert_memory_equal(&self->open[agent.index], &wanted, sizeof wanted);
    wits_vec3 position = arena_position(self->model, agent);
    const wits_mesh* floor = wits_level_mesh(wits_scene_level(self->model->scene), 0, NULL);
    assert_true(!wits_world_is_alive(self->world, agent) || wits_mesh_nearest_point(floor, position, 0, &position));
    if (wits_crowd_move_state(wits_world_crowd(self->world), agent) == WITS_MOVE_OFF_MESH) {
        fail_msg("agent %u is off the mesh at %g, %g after %g s", agent.index, position.x, position.z,
                 wits_time_to_seconds(wits_world_time(self->world)));
    }
    assert_between(wits_world_health(self->world, agent), 0, 300);
}

// What a tick's own actions set off is reported by the next step, so this one has no input and takes no time.
static void check_all(soak* self) {
    for (int i = 0; i < 3; i++) {
        assert_int_equal(arena_model_tick(self->model, &(tick_input){{0}}, 0, NULL), WITS_OK);
        keep_ledgers(self);
    }
    for (int i = 0; i < wits_world_index_count(self->world); i++) {
        check_agent(self, wits_world_agent_at(self->world, i));
    }
    assert_true(arena_is_door_shut(self->model) == !is_in_named(self->world, self->model->door, "open"));
    assert_true(wits_world_is_alive(self->world, self->model->hero));
}

static void save_and_load(soak* self) {
    wits_buffer* save = wits_buffer_create(NULL, NULL);
    assert_int_equal(wits_world_save(self->world, save, NULL), WITS_OK);
    uint64_t hash = wits_world_hash(self->world);
    assert_int_equal(
        wits_world_load(self->world, wits_buffer_bytes(save), wits_buffer_size(save), WITS_FIT_EXACT, NULL), WITS_OK);
    assert_true(wits_world_hash(self->world) == hash);
    wits_buffer_destroy(save);
}

TEST(memory_stays_flat_and_nothing_breaks) {
    const char* hours = getenv("WITS_HOURS");
    int64_t ticks = llround((hours ? strtod(hours, NULL) : 0.2) * 3600 * HZ);
    static soak self;
    copy_content();
    open_soak(&self);
    size_t peaks[PARTS] = {0};
    for (int64_t tick = 0; tick < ticks; tick++) {
        meddle(&self, tick);
        tick_input input = play_at_random(&self, tick);
        assert_int_equal(arena_model_tick(self.model, &input, TICK, NULL), WITS_OK);
        CUT_TO(self.model->news, 0);
        keep_ledgers(&self);
        if (tick % (3 * HZ) == 0) {
            check_all(&self);
        }
        peaks[tick * PARTS / ticks] = MAX(peaks[tick * PARTS / ticks], self.memory.live_bytes);
    }
    save_and_load(&self);
    printf(
        "%d deaths, %d blows, %d shuttings of the door and %d reloads; at most %zu bytes early, and %zu at the end\n",
        self.deaths, self.hits, self.door_changes, self.reloads, peaks[1], peaks[PARTS - 1]);
    assert_true(self.deaths > ticks / (60 * HZ) && self.hits > self.deaths && self.door_changes > ticks / (120 * HZ));
    assert_true(peaks[PARTS - 1] <= peaks[1] + peaks[1] / 20);
    arena_model_destroy(self.model);
    assert_int_equal(self.memory.live_bytes, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(memory_stays_flat_and_nothing_breaks),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
