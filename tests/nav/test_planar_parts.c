// Cutting polygons by height trees.
#include "support/support.h"

#include "base/random.h"
#include "nav/planar_parts.h"

enum {
    TREE_DEPTH = 6
};

typedef struct part_check {
    const wits_height_tree* tree;
    double area;
    int count;
} part_check;

static double area_of(const wits_planar_part* part) {
    const wits_clip_point* c = part->corners;
    double twice = 0;
    for (int i = 2; i < part->count; i++) {
        twice += wits_offset_cross((wits_offset){c[i - 1].at.x - c[0].at.x, c[i - 1].at.z - c[0].at.z},
                                   (wits_offset){c[i].at.x - c[0].at.x, c[i].at.z - c[0].at.z});
    }
    return twice / 2;
}

static void check_part(void* context, wits_planar_part* part) {
    part_check* check = context;
    assert_in_range(part->count, 3, WITS_PLANAR_CORNERS);
    wits_clip_point mean = {0};
    for (int i = 0; i < part->count; i++) {
        mean.at.x += part->corners[i].at.x / part->count;
        mean.at.z += part->corners[i].at.z / part->count;
        mean.y += part->corners[i].y / part->count;
    }
    if (area_of(part) > 0.01) {
        assert_near(mean.y, wits_height_tree_at(check->tree, 0, wits_round_point(mean.at.x, mean.at.z)), 0.001);
    }
    check->area += fabs(area_of(part));
    check->count++;
}

static float random_within(wits_random* random, float most) {
    return most * (2 * wits_random_unit(random) - 1);
}

// Appends a full tree of this depth, and returns its subtree.
static int add_random_tree(wits_height_tree* tree, wits_random* random, int depth) {
    int index = tree->nodes.count++;
    if (depth == 0) {
        tree->nodes.items[index].plane =
            (wits_linear){random_within(random, 1), random_within(random, 1), (float)index};
        return ~index;
    }
    float angle = random_within(random, 3.14f);
    float distance = wits_random_float(random, 0.01f, 10);
    int origin_side = add_random_tree(tree, random, depth - 1);
    int far_side = add_random_tree(tree, random, depth - 1);
    tree->nodes.items[index].split =
        (wits_height_split){cosf(angle) / distance, sinf(angle) / distance, wits_height_link(origin_side, far_side)};
    return index;
}

TEST(the_parts_of_a_polygon_cover_it_once_and_have_the_heights_of_the_tree) {
    wits_height_node nodes[2 << TREE_DEPTH];
    wits_height_tree tree = {{100, -50}, {&(int){0}, 1, 1}, {nodes, 0, 0}};
    wits_offset dodecagon[WITS_PLANAR_CORNERS];
    for (int i = 0; i < WITS_PLANAR_CORNERS; i++) {
        dodecagon[i] = (wits_offset){100 + 10 * cos(i * acos(-1) / 6), -50 + 10 * sin(i * acos(-1) / 6)};
    }
    wits_random random = wits_random_stream(1, 0);
    for (int round = 0; round < 50; round++) {
        tree.nodes.count = 0;
        add_random_tree(&tree, &random, TREE_DEPTH);
        part_check check = {&tree, 0, 0};
        wits_cut_by_height_tree(&tree, 0, dodecagon, WITS_PLANAR_CORNERS, check_part, &check);
        assert_near(check.area, 300, 0.001);
        assert_true(check.count > 1);
    }
}

TEST(a_line_along_an_edge_cuts_nothing_off) {
    wits_height_node nodes[] = {
        {.split = {-0.25f, 0, wits_height_link(~1, ~2)}}, {.plane = {0, 0, 1}}, {.plane = {0, 0, 2}}};
    wits_height_tree tree = {{0, 0}, {&(int){0}, 1, 1}, {nodes, 3, 3}};
    for (int low = 0; low <= 4; low += 4) {
        part_check check = {&tree, 0, 0};
        wits_cut_by_height_tree(&tree, 0, (wits_offset[]){{low, 0}, {low + 4, 0}, {low + 4, 1}, {low, 1}}, 4,
                                check_part, &check);
        assert_int_equal(check.count, 1);
        assert_near(check.area, 4, 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_parts_of_a_polygon_cover_it_once_and_have_the_heights_of_the_tree),
        cmocka_unit_test(a_line_along_an_edge_cuts_nothing_off),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
