// rays: lines of sight between random agents on levels of triangles, one at a time, against Embree's.
#include "baked_levels.h"

#include <embree3/rtcore.h>

#include <stdlib.h>
#include <string.h>

enum {
    ROUNDS = 9,
    AGENTS = 1000,
    LINES = 50000,
    MOST_DISAGREEMENTS = LINES / 1000, // Embree's usual test is not watertight, and rounds otherwise.
};

#define EYE_HEIGHT 1.62f
#define MIDDLE_HEIGHT 0.9f

typedef struct sight_line {
    wits_vec3 from, to;
    bool is_blocked[2]; // By each side.
} sight_line;

typedef struct sight_work {
    const wits_level* level;
    RTCScene scene;
    sight_line* lines;
} sight_work;

static double cast_ours(void* context) {
    const sight_work* work = context;
    double begun = bench_seconds();
    for (sight_line* line = work->lines; line < work->lines + LINES; line++) {
        line->is_blocked[0] = wits_level_cast(work->level, WITS_RAY_SIGHT, line->from, line->to, NULL);
    }
    return (bench_seconds() - begun) / LINES;
}

static double cast_embree(void* context) {
    const sight_work* work = context;
    struct RTCIntersectContext query;
    rtcInitIntersectContext(&query);
    double begun = bench_seconds();
    for (sight_line* line = work->lines; line < work->lines + LINES; line++) {
        wits_vec3 from = line->from;
        wits_vec3 to = line->to;
        struct RTCRay ray = {.org_x = from.x,
                             .org_y = from.y,
                             .org_z = from.z,
                             .dir_x = to.x - from.x,
                             .dir_y = to.y - from.y,
                             .dir_z = to.z - from.z,
                             .tfar = 1,
                             .mask = ~0U};
        rtcOccluded1(work->scene, &query, &ray);
        line->is_blocked[1] = ray.tfar < 0;
    }
    return (bench_seconds() - begun) / LINES;
}

// The settings for a level that never changes: the best tree, and none of the slower robust or compact modes.
static RTCScene make_embree_scene(RTCDevice device, const wits_level* level) {
    int count = 0;
    const wits_vec3* corners = wits_level_triangles(level, &count);
    RTCScene scene = rtcNewScene(device);
    rtcSetSceneBuildQuality(scene, RTC_BUILD_QUALITY_HIGH);
    RTCGeometry mesh = rtcNewGeometry(device, RTC_GEOMETRY_TYPE_TRIANGLE);
    void* vertices =
        rtcSetNewGeometryBuffer(mesh, RTC_BUFFER_TYPE_VERTEX, 0, RTC_FORMAT_FLOAT3, sizeof *corners, (size_t)count);
    unsigned* indexes = rtcSetNewGeometryBuffer(mesh, RTC_BUFFER_TYPE_INDEX, 0, RTC_FORMAT_UINT3, 3 * sizeof *indexes,
                                                (size_t)count / 3);
    if (vertices && indexes) {
        memcpy(vertices, corners, (size_t)count * sizeof *corners);
        for (int i = 0; i < count; i++) {
            indexes[i] = (unsigned)i;
        }
    }
    rtcCommitGeometry(mesh);
    rtcAttachGeometry(scene, mesh);
    rtcReleaseGeometry(mesh);
    rtcCommitScene(scene);
    return scene;
}

// From one agent's eye to another's head or middle, in turn. The agents stand where the level's queries can reach.
static void draw_sight_lines(const path_work* work, sight_line* lines) {
    wits_vec3 feet[AGENTS];
    wits_vec3 high = {work->level.high.x, work->level.high.y + 1, work->level.high.z};
    uint64_t seed = 1;
    for (int i = 0; i < AGENTS; i++) {
        wits_vec3 start = work->queries[i % work->query_count].start;
        if (!wits_mesh_random_point(work->mesh, start, work->level.low, high, &seed, &feet[i])) {
            feet[i] = start;
        }
    }
    for (int i = 0; i < LINES; i++) {
        int viewer = i % AGENTS;
        lines[i] = (sight_line){.from = feet[viewer], .to = feet[(viewer + 1 + i / AGENTS * 19) % AGENTS]};
        lines[i].from.y += EYE_HEIGHT;
        lines[i].to.y += i % 2 ? EYE_HEIGHT : MIDDLE_HEIGHT;
    }
}

static bool race_sight(const bench* run, const char* name, sight_work* work, double* ratio) {
    contender racers[] = {{.round = cast_ours, .context = work}, {.round = cast_embree, .context = work}};
    bench_race(racers, 2, ROUNDS);
    *ratio = bench_ratio(&racers[0], &racers[1]);
    int blocked = 0;
    int disagreements = 0;
    for (const sight_line* line = work->lines; line < work->lines + LINES; line++) {
        blocked += line->is_blocked[0];
        disagreements += line->is_blocked[0] != line->is_blocked[1];
    }
    bench_note(run,
               "%-17s Wits %5.0f ns, Embree %5.0f ns: %6.3g times; %d of %d lines are blocked, and %d answers differ",
               name, 1e9 * bench_time(&racers[0]), 1e9 * bench_time(&racers[1]), *ratio, blocked, LINES, disagreements);
    return disagreements <= MOST_DISAGREEMENTS || bench_fail(run, "%s: the two sides' answers differ", name);
}

static bool compare_sight(const bench* run, const path_work* work, double* ratio, void* device) {
    wits_level* level = level_of_triangles(&work->level, NULL, NULL);
    sight_work sight = {level, level ? make_embree_scene(device, level) : NULL, calloc(LINES, sizeof(sight_line))};
    bool is_ready = level && sight.lines && rtcGetDeviceError(device) == RTC_ERROR_NONE;
    if (is_ready) {
        draw_sight_lines(work, sight.lines);
    }
    bool is_done = is_ready ? race_sight(run, work->name, &sight, ratio)
                            : bench_fail(run, "%s: a side could not be set up", work->name);
    if (sight.scene) {
        rtcReleaseScene(sight.scene);
    }
    free(sight.lines);
    wits_level_destroy(level);
    return is_done;
}

bool bench_rays(const bench* run) {
    RTCDevice device = rtcNewDevice("threads=1");
    if (!device) {
        return bench_fail(run, "Embree could not start");
    }
    bool is_done = bench_each_level(run, "Embree", compare_sight, device);
    rtcReleaseDevice(device);
    return is_done;
}
