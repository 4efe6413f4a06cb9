// Checks a scene's charts as their files now are. It is apart so that a game that never asks links no checker.
#include "scene/scene.h"

#include "check/findings.h"

wits_check* wits_scene_check_edits(const wits_scene* scene, const wits_check_options* options, wits_error* error) {
    wits_check* check = wits_scene_has_files(scene, error) ? NULL : wits_check_begin(options, error);
    for (int kind = 0; check && kind < scene->recipe_count; kind++) {
        const wits_recipe* recipe = &scene->recipes[kind];
        wits_error cause = {0};
        wits_chart* chart = recipe->chart ? wits_scene_read_again(scene, recipe, &cause) : NULL;
        if (chart) {
            check->owner = wits_world_kind_name(scene->world, kind);
            check->chart = recipe->path;
            wits_check_add_chart(check, chart);
            wits_chart_destroy(chart);
        } else if (recipe->chart) {
            wits_check_destroy(check);
            check = NULL;
            *(error ? error : &cause) = cause;
        }
    }
    return check ? wits_check_end(check, error) : NULL;
}
