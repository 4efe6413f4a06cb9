// Checks a scene's edited charts before a reload. It is a separate file so that a game links the checker only if it
// calls this.
#include "scene/scene.h"

#include "check/findings.h"

wits_check* wits_scene_check_edits(const wits_scene* scene, const wits_check_options* options, wits_error* error) {
    wits_check* check = wits_scene_require_files(scene, error) ? NULL : wits_check_begin(options, error);
    for (int kind = 0; check && kind < scene->kind_count; kind++) {
        const wits_scene_kind* archetype = &scene->kinds[kind];
        wits_error cause = {0};
        wits_chart* chart = archetype->chart ? wits_scene_reread_chart(scene, archetype, &cause) : NULL;
        if (chart) {
            check->owner = wits_world_kind_name(scene->world, kind);
            check->chart = archetype->path;
            wits_check_add_chart(check, chart);
            wits_chart_destroy(chart);
        } else if (archetype->chart) {
            wits_check_destroy(check);
            check = NULL;
            *(error ? error : &cause) = cause;
        }
    }
    return check ? wits_check_end(check, error) : NULL;
}
