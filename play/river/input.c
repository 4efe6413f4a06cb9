#include "river/input.h"

int river_input_point(const river_view* view, const river* model, const stage* on) {
    if (on->ui.has_pointer || model->phase != RIVER_WAITING) {
        return -1;
    }
    return river_view_pick(view, model, camera_ray(&on->camera, on->ui.input.pointer));
}

river_order river_input_click(int thing) {
    return (river_order){thing == THE_BOAT ? WISH_CROSS : WISH_TRAVELLER, .traveller = thing};
}

river_answer river_input_obey(river* model, river_order order) {
    switch (order.wish) {
    case WISH_TRAVELLER: return river_move_traveller(model, order.traveller);
    case WISH_CROSS: return river_cross(model);
    case WISH_NEXT: return river_next(model);
    case WISH_HINT: return river_show_hint(model);
    case WISH_AUTO: return river_toggle_auto(model);
    case WISH_UNDO: return river_undo(model);
    case WISH_RESTART: river_restart(model); return RIVER_DONE;
    default: return RIVER_NOT_NOW;
    }
}
