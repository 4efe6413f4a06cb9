// Landmarks must make searches shorter, and leave their answers as they are. So must the leads that they give be sound.
#include "support/nav/town.h"

#include "nav/path/lead.h"
#include "nav/path/path_finder.h"
#include "nav/query/raycast.h"

typedef struct tally {
    int64_t work, blind_work;
    double worst, total; // Of the excess cost.
    int count;
} tally;

static void compare_searches(wits_path_finder* finder, wits_mesh* mesh, wits_random* random, tally* sums) {
    wits_location ends[2] = {0};
    wits_mesh_path paths[2];
    float unit = mesh->landmark_unit;
    assert_true(unit > 0 && awkward_location(mesh, random, &ends[0]) && awkward_location(mesh, random, &ends[1]));
    for (int i = 0; i < 2; i++) {
        mesh->landmark_unit = i ? unit : 0;
        assert_int_equal(wits_find_mesh_path(finder, mesh, ends[0], ends[1], WITS_ANY_WORK, &paths[i]), WITS_OK);
    }
    sums->blind_work += paths[0].work;
    sums->work += paths[1].work;
    double excess = paths[0].cost > 0 ? paths[1].cost / paths[0].cost - 1 : paths[1].cost;
    sums->worst = fmax(sums->worst, fabs(excess));
    sums->total += excess;
    sums->count++;
}

static tally search_towns(bool has_areas) {
    wits_path_finder* finder = wits_path_finder_create(NULL, NULL);
    tally sums = {0};
    for (int seed = 0; seed < case_count(8); seed++) {
        wits_random random = wits_random_stream(1, (uint64_t)seed);
        wits_level* level = make_town((uint64_t)seed, NULL);
        wits_mesh* mesh = (wits_mesh*)wits_level_mesh(level, seed % 2 ? 0.4f : 0, NULL);
        for (int i = 0; i < 200; i++) {
            if (i % 4 == 3) {
                wits_level_add_obstacle(level, shape_in_town(&random, 4), NULL);
            } else if (has_areas && i % 8 == 0) {
                wits_level_add_area(level, shape_in_town(&random, 12), 1, seed % 4 < 2 ? 3 : 0.6f, NULL);
            }
            compare_searches(finder, mesh, &random, &sums);
        }
        wits_level_destroy(level);
    }
    wits_path_finder_destroy(finder);
    return sums;
}

TEST(landmarks_save_work_and_change_no_length_whatever_the_obstacles) {
    tally sums = search_towns(false);
    assert_between(sums.worst, 0, 2e-6);
    assert_between((double)sums.work / (double)sums.blind_work, 0, 0.7);
}

TEST(landmarks_change_the_cost_across_areas_by_little) {
    tally sums = search_towns(true);
    assert_between(sums.worst, 0, 0.04);
    assert_between(sums.total / sums.count, -0.001, 0.001);
    assert_true(sums.work < sums.blind_work);
}

TEST(a_lead_is_clear_and_nearly_always_leads_the_right_way) {
    wits_path_finder* finder = wits_path_finder_create(NULL, NULL);
    wits_random random = wits_random_stream(2, 0);
    wits_level* level = make_town(1, NULL);
    const wits_mesh* mesh = wits_level_mesh(level, 0.4f, NULL);
    int count = 0;
    int nearer_count = 0;
    while (count < 300) {
        wits_location here;
        wits_location goal = {0};
        wits_mesh_path before;
        wits_mesh_path after;
        wits_path_lead lead;
        assert_true(awkward_location(mesh, &random, &here) && awkward_location(mesh, &random, &goal));
        if (wits_location_island(mesh, here) != wits_location_island(mesh, goal)) {
            continue;
        }
        wits_find_mesh_path(finder, mesh, here, goal, WITS_ANY_WORK, &before);
        wits_find_lead(mesh, here, goal, &lead);
        for (int i = 0; i < lead.path.corner_count; i++) {
            assert_true(wits_mesh_walk(mesh, here, lead.path.corners[i].point, &here));
        }
        wits_find_mesh_path(finder, mesh, here, goal, WITS_ANY_WORK, &after);
        nearer_count += after.length < before.length;
        count++;
    }
    assert_between(nearer_count, 270, 300);
    wits_level_destroy(level);
    wits_path_finder_destroy(finder);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(landmarks_save_work_and_change_no_length_whatever_the_obstacles),
        cmocka_unit_test(landmarks_change_the_cost_across_areas_by_little),
        cmocka_unit_test(a_lead_is_clear_and_nearly_always_leads_the_right_way),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
