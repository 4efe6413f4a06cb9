// The object pool: acquiring, releasing, stale ids and limits.
#include "support/support.h"

#include <wits/pool.h>

#include "base/random.h"

typedef struct disc {
    int owner;
    int loans;
} disc;

static wits_pool* pool_of(int kinds, int limit, const wits_allocator* allocator) {
    wits_pool_options options;
    wits_pool_options_init(&options);
    options.kind_count = kinds;
    options.limit = limit;
    options.allocator = allocator;
    return wits_pool_create(sizeof(disc), &options, NULL);
}

TEST(releasing_twice_or_releasing_a_stranger_is_an_error) {
    wits_pool* pool = pool_of(1, 4, NULL);
    wits_pool* other = pool_of(1, 4, NULL);
    wits_pool_id ours = wits_pool_acquire(pool, 0, NULL);
    wits_pool_id theirs = wits_pool_acquire(other, 0, NULL);
    wits_error error;
    assert_int_equal(wits_pool_release(pool, theirs, &error), WITS_STALE_ID);
    assert_contains(error.message, "another pool");
    assert_int_equal(wits_pool_release(pool, (wits_pool_id){0}, NULL), WITS_STALE_ID);
    assert_int_equal(wits_pool_release(pool, ours, NULL), WITS_OK);
    assert_int_equal(wits_pool_release(pool, ours, &error), WITS_STALE_ID);
    assert_contains(error.message, "already");

    wits_pool_id again = wits_pool_acquire(pool, 0, NULL);
    assert_int_equal(again.index, ours.index);
    assert_null(wits_pool_get(pool, ours));
    assert_int_equal(wits_pool_release(pool, ours, NULL), WITS_STALE_ID);
    assert_int_not_equal(wits_pool_acquire(pool, 0, NULL).index, again.index);
    wits_pool_destroy(other);
    other = pool_of(1, 4, NULL);
    wits_pool_acquire(other, 0, NULL);
    assert_int_equal(wits_pool_release(other, theirs, NULL), WITS_STALE_ID);
    wits_pool_destroy(other);
    wits_pool_destroy(pool);
}

TEST(each_kind_grows_to_the_limit_and_then_only_reuses) {
    counting_allocator counter;
    counting_allocator_init(&counter, 0);
    wits_pool* pool = pool_of(2, 3, &counter.allocator);
    for (int i = 0; i < 3; i++) {
        assert_int_equal(wits_pool_kind(pool, wits_pool_acquire(pool, 1, NULL)), 1);
    }
    wits_error error;
    assert_int_equal(wits_pool_acquire(pool, 1, &error).generation, 0);
    assert_int_equal(error.status, WITS_TOO_LARGE);
    assert_int_equal(wits_pool_acquire(pool, 2, &error).generation, 0);
    assert_int_equal(error.status, WITS_INVALID);
    assert_int_equal(wits_pool_release(pool, wits_pool_acquire(pool, 0, NULL), NULL), WITS_OK);
    int calls = counter.calls;
    for (int i = 0; i < 100; i++) {
        assert_int_equal(wits_pool_release(pool, wits_pool_used(pool, 1, i % 3), NULL), WITS_OK);
        assert_non_null(wits_pool_get(pool, wits_pool_acquire(pool, 1, NULL)));
    }
    assert_int_equal(counter.calls, calls);
    assert_int_equal(wits_pool_count(pool, 1, WITS_POOL_REUSED), 100);
    assert_int_equal(wits_pool_count(pool, WITS_ALL_KINDS, WITS_POOL_MADE), 4);
    assert_int_equal(wits_pool_count(pool, WITS_ALL_KINDS, WITS_POOL_USED), 3);
    assert_int_equal(wits_pool_count(pool, 0, WITS_POOL_FREE), 1);
    wits_pool_destroy(pool);
    assert_int_equal(counter.live_bytes, 0);
}

static void count_loan(void* object, int kind, bool is_new, void* context) {
    (void)context;
    assert_int_equal(((disc*)object)->loans == 0, is_new);
    *(disc*)object = (disc){kind, ((disc*)object)->loans + 1};
}

static void sum_loans(void* object, int kind, void* context) {
    assert_int_equal(((disc*)object)->owner, kind);
    *(int*)context += ((disc*)object)->loans;
}

TEST(the_game_resets_on_every_acquire_and_disposes_at_the_end) {
    int loans = 0;
    wits_pool_options options;
    wits_pool_options_init(&options);
    options.kind_count = 2;
    options.reset = count_loan;
    options.dispose = sum_loans;
    options.context = &loans;
    wits_pool* pool = wits_pool_create(sizeof(disc), &options, NULL);
    for (int i = 0; i < 5; i++) {
        wits_pool_release(pool, wits_pool_acquire(pool, 1, NULL), NULL);
    }
    wits_pool_acquire(pool, 0, NULL);
    wits_pool_destroy(pool);
    assert_int_equal(loans, 6);
}

TEST(no_object_is_lent_twice_or_moves_whichever_allocation_fails) {
    enum {
        BORROWERS = 5000,
        KINDS = 3
    };
    for (int refused = 3; refused < 40; refused++) {
        static wits_pool_id ids[BORROWERS];
        static disc* objects[BORROWERS];
        counting_allocator counter;
        counting_allocator_init(&counter, refused);
        wits_pool* pool = pool_of(KINDS, BORROWERS, &counter.allocator);
        wits_random random = wits_random_stream((uint64_t)refused, 0);
        int used = 0;
        for (int step = 0; step < 4 * BORROWERS; step++) {
            int who = step < BORROWERS ? step : (int)wits_random_below(&random, BORROWERS);
            if (step >= BORROWERS && objects[who]) {
                assert_ptr_equal(wits_pool_get(pool, ids[who]), objects[who]);
                assert_int_equal(objects[who]->owner, who + 1);
                used -= wits_pool_release(pool, ids[who], NULL) == WITS_OK;
                objects[who] = NULL;
                continue;
            }
            ids[who] = wits_pool_acquire(pool, who % KINDS, NULL);
            objects[who] = wits_pool_get(pool, ids[who]);
            assert_true(objects[who] || counter.calls == refused);
            if (objects[who]) {
                assert_int_equal(objects[who]->owner, 0);
                objects[who]->owner = who + 1;
                used++;
            }
        }
        assert_int_equal(wits_pool_count(pool, WITS_ALL_KINDS, WITS_POOL_USED), used);
        for (int i = used - 1; i >= 0; i--) {
            assert_int_equal(wits_pool_release(pool, wits_pool_used(pool, WITS_ALL_KINDS, i), NULL), WITS_OK);
        }
        assert_int_equal(wits_pool_used(pool, WITS_ALL_KINDS, 0).generation, 0);
        wits_pool_destroy(pool);
        assert_int_equal(counter.live_bytes, 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(releasing_twice_or_releasing_a_stranger_is_an_error),
        cmocka_unit_test(each_kind_grows_to_the_limit_and_then_only_reuses),
        cmocka_unit_test(the_game_resets_on_every_acquire_and_disposes_at_the_end),
        cmocka_unit_test(no_object_is_lent_twice_or_moves_whichever_allocation_fails),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
