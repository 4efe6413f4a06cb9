#include "river/input.h"

// Or -1 if nothing is within its reach.
static int nearest_to_finger(const river_view* view, const river* model, const stage* on) {
    int nearest = -1;
    float least = 0.75f * LEAST_TARGET;
    for (int i = 0; i <= model->traveller_count; i++) {
        int thing = i < model->traveller_count ? i : THE_BOAT;
        point at = camera_project(&on->camera, river_view_handle(view, thing));
        float distance = hypotf(at.x - on->ui.input.pointer.x, at.y - on->ui.input.pointer.y);
        nearest = distance < least ? thing : nearest;
        least = fminf(least, distance);
    }
    return nearest;
}

int river_input_point(const river_view* view, const river* model, const stage* on) {
    if (on->ui.has_pointer || on->is_paused || model->phase != RIVER_WAITING) {
        return -1;
    }
    int thing = river_view_pick(view, model, camera_ray(&on->camera, on->ui.input.pointer));
    return thing < 0 && ui_is_small(&on->ui) ? nearest_to_finger(view, model, on) : thing;
}

river_order river_input_click(int thing) {
    return (river_order){thing == THE_BOAT ? COMMAND_CROSS : COMMAND_TRAVELLER, .traveller = thing};
}

river_answer river_input_obey(river* model, river_order order) {
    switch (order.command) {
    case COMMAND_TRAVELLER: return river_move_traveller(model, order.traveller);
    case COMMAND_PRIEST:
    case COMMAND_DEVIL: return river_move_traveller(model, river_next_ashore(model, order.command == COMMAND_DEVIL));
    case COMMAND_LAND: return river_land_crew(model);
    case COMMAND_CROSS: return river_cross(model);
    case COMMAND_NEXT: return river_next(model);
    case COMMAND_HINT: return river_show_hint(model);
    case COMMAND_AUTO: return river_toggle_auto(model);
    case COMMAND_UNDO: return river_undo(model);
    case COMMAND_RESTART: river_restart(model); return RIVER_DONE;
    default: return RIVER_NOT_NOW;
    }
}
