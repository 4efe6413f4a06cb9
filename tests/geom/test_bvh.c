// The BVH against a scan of every box.
#include "support/support.h"

#include "base/random.h"
#include "geom/bvh.h"

enum {
    MOST_BOXES = 700
};

// On a coarse grid, so that many boxes coincide, touch, or are flat.
static wits_vec3 random_corner(wits_random* random, int side) {
    return (wits_vec3){(float)wits_random_int(random, 0, side), (float)wits_random_int(random, 0, side / 4),
                       (float)wits_random_int(random, 0, side)};
}

static wits_aabb random_box(wits_random* random, int side) {
    wits_vec3 low = random_corner(random, side);
    wits_vec3 size = random_corner(random, 4);
    return (wits_aabb){low, {low.x + size.x, low.y + size.y, low.z + size.z}};
}

static void build_random(wits_bvh* bvh, const wits_allocator* heap, wits_aabb* boxes, int count, wits_random* random) {
    int side = count % 3 ? 40 : 0;
    for (int i = 0; i < count; i++) {
        boxes[i] = random_box(random, side);
    }
    assert_true(wits_bvh_build(bvh, heap, boxes, count));
}

TEST(a_query_lists_each_box_that_touches_once) {
    wits_allocator heap = wits_allocator_or_default(NULL);
    wits_random random = {1};
    wits_bvh bvh = {0};
    wits_indexes found = {0};
    wits_aabb boxes[MOST_BOXES];
    for (int count = 0; count < MOST_BOXES; count += 1 + count / 8) {
        build_random(&bvh, &heap, boxes, count, &random);
        for (int query = 0; query < 50; query++) {
            wits_aabb box = random_box(&random, 40);
            int times[MOST_BOXES] = {0};
            found.count = 0;
            assert_true(wits_bvh_query(&bvh, box, &heap, &found));
            for (int i = 0; i < found.count; i++) {
                times[found.items[i]]++;
            }
            for (int i = 0; i < count; i++) {
                assert_int_equal(times[i], wits_aabbs_touch(&boxes[i], &box));
            }
        }
    }
    wits_release(&heap, found.items);
    wits_bvh_release(&bvh, &heap);
}

static double count_visit(void* context, int index) {
    ((int*)context)[index]++;
    return 1;
}

// Whether one of many points along a segment, which are all exact, is in a box that is grown by a margin.
static bool passes_through(wits_aabb box, wits_vec3 from, wits_vec3 to, float margin) {
    for (int i = 0; i <= 256; i++) {
        float share = (float)i / 256;
        wits_vec3 at = {from.x + (to.x - from.x) * share, from.y + (to.y - from.y) * share,
                        from.z + (to.z - from.z) * share};
        wits_aabb near = {{at.x - margin, at.y - margin, at.z - margin}, {at.x + margin, at.y + margin, at.z + margin}};
        if (wits_aabbs_touch(&box, &near)) {
            return true;
        }
    }
    return false;
}

TEST(a_cast_visits_the_boxes_on_its_way_and_no_others) {
    wits_allocator heap = wits_allocator_or_default(NULL);
    wits_random random = {2};
    wits_bvh bvh = {0};
    wits_aabb boxes[MOST_BOXES];
    for (int count = 1; count < MOST_BOXES; count += 1 + count) {
        build_random(&bvh, &heap, boxes, count, &random);
        for (int cast = 0; cast < 30; cast++) {
            wits_vec3 from = random_corner(&random, 40);
            wits_vec3 to = random_corner(&random, 40);
            to = (wits_vec3){cast % 2 ? to.x : from.x, cast % 3 ? to.y : from.y, cast % 5 ? to.z : from.z};
            float margin = cast % 7 ? 0 : 1.5f;
            int times[MOST_BOXES] = {0};
            wits_bvh_cast(&bvh, from, to, margin, count_visit, times);
            for (int i = 0; i < count; i++) {
                assert_in_range(times[i], passes_through(boxes[i], from, to, margin),
                                passes_through(boxes[i], from, to, margin + 0.1f));
            }
        }
    }
    wits_bvh_release(&bvh, &heap);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_query_lists_each_box_that_touches_once),
        cmocka_unit_test(a_cast_visits_the_boxes_on_its_way_and_no_others),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
