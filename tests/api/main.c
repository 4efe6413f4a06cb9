#include "api.h"

#include <stdio.h>
#include <stdlib.h>

void expect(bool holds, const char* condition, const char* file, int line) {
    if (!holds) {
        fprintf(stderr, "%s:%d: this does not hold: %s\n", file, line, condition);
        exit(1);
    }
}

bool is_text(const char* text, const char* wanted) {
    return text && strcmp(text, wanted) == 0;
}

const char* write_text(const char* name, const char* text) {
    FILE* file = fopen(name, "wb");
    EXPECT(file && fputs(text, file) >= 0 && fclose(file) == 0);
    return name;
}

wits_vec3 at(float x, float z) {
    return (wits_vec3){x, 0, z};
}

static void count_line(wits_vec3 from, wits_vec3 to, wits_draw_role role, void* shapes) {
    (void)from, (void)to, (void)role;
    ++*(int*)shapes;
}

static void count_polygon(const wits_vec3* corners, int count, wits_draw_role role, void* shapes) {
    (void)corners, (void)count, (void)role;
    ++*(int*)shapes;
}

static void count_circle(wits_vec3 centre, float radius, wits_draw_role role, void* shapes) {
    (void)centre, (void)radius, (void)role;
    ++*(int*)shapes;
}

static void count_label(wits_vec3 position, const char* text, int line, wits_draw_role role, void* shapes) {
    (void)position, (void)text, (void)line, (void)role;
    ++*(int*)shapes;
}

wits_draw counting_draw(int* shapes) {
    wits_draw draw;
    wits_draw_init(&draw);
    draw.context = shapes;
    draw.line = count_line;
    draw.polygon = count_polygon;
    draw.circle = count_circle;
    draw.label = count_label;
    *shapes = 0;
    return draw;
}

int main(void) {
    use_base();
    use_charts();
    use_instances();
    use_checks();
    use_puzzles();
    use_spawning();
    use_levels();
    use_crowds();
    use_jumps();
    use_senses();
    use_teams();
    use_worlds();
    use_weapons();
    use_saves();
    use_user_data();
    use_patches();
    use_files();
    use_own_files();
    use_packs();
    use_explaining();
    use_packing();
    use_streaming();
    return 0;
}
