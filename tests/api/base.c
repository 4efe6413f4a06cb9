#include "api.h"

#include <stdlib.h>

static void* allocate(size_t size, void* live_bytes) {
    *(size_t*)live_bytes += size;
    return malloc(size);
}

static void release(void* memory, size_t size, void* live_bytes) {
    *(size_t*)live_bytes -= size;
    free(memory);
}

static void use_buffers(void) {
    size_t live_bytes = 0;
    wits_allocator allocator = {allocate, release, &live_bytes};
    wits_buffer* buffer = wits_buffer_create(&allocator, NULL);
    EXPECT(buffer && live_bytes > 0);
    EXPECT_OK(wits_buffer_read_file(buffer, write_text("first.txt", "wits"), NULL));
    EXPECT_OK(wits_buffer_write_file(buffer, "second.txt", NULL));
    EXPECT_OK(wits_buffer_read_file(buffer, "second.txt", NULL));
    EXPECT(wits_buffer_size(buffer) == 4 && memcmp(wits_buffer_bytes(buffer), "wits", 4) == 0);

    wits_error error;
    EXPECT(wits_buffer_read_file(buffer, "absent.txt", &error) == WITS_IO && error.status == WITS_IO);
    EXPECT_TEXT(error.file, "absent.txt");
    wits_buffer_destroy(buffer);
    EXPECT(live_bytes == 0);
}

void use_base(void) {
    EXPECT(strchr(wits_version(), '.') != NULL);
    EXPECT_TEXT(wits_status_text(WITS_NO_MEMORY), "out of memory");
    const char* const moods[] = {"calm", "cross"};
    EXPECT(wits_nearest_name("corss=1", 5, moods, 2) == moods[1] && !wits_nearest_name("glad", 4, moods, 2));
    EXPECT(wits_time_from_seconds(2) == 2 * WITS_SECOND);
    EXPECT(wits_time_to_seconds(WITS_SECOND / 4) == 0.25);

    wits_workers_options options;
    wits_workers_options_init(&options);
    options.count = 2;
    wits_workers* workers = wits_workers_create(&options, NULL);
    EXPECT(workers != NULL);
    wits_workers_destroy(workers);
    use_buffers();
}
