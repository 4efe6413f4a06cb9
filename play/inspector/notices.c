#include "inspector/notices.h"

#include "inspector/model_panes.h"

#define GOOD_NEWS_SECONDS 2.5f

// Returns their height. With `is_seen` false it only measures.
static float draw_notices(const edits* news, ui* screen, point at, float width, bool is_seen) {
    float top = at.y;
    for (const notice* each = news->notices; each && each <= &arrlast(news->notices); each++) {
        type style = {.size = ui_is_small(screen) ? 12 : 14, !is_seen ? 0 : each->is_warning ? GOLD : CREAM};
        at.y += ui_paragraph(screen, at, width, style, each->text) + 4;
        if (each->quote && is_seen) {
            ui_box(screen, (rect){at.x, at.y - 11, width, 22}, 5, faded(WHITE, 0.08f));
            ui_text_within(screen, (point){at.x + 8, at.y}, width - 16, (type){.size = 13, MIST}, "%s", each->quote);
        }
        at.y += each->quote ? 28 : 0;
    }
    if (news->unlisted && is_seen) {
        ui_text(screen, at, (type){.size = 13, MIST}, "And %d more, which wits check lists", news->unlisted);
    }
    return at.y - top + (news->unlisted ? 20.0f : 0);
}

// It keeps clear of the window's buttons and the inspector's.
static rect place_of_notices(const ui* screen) {
    if (!ui_is_small(screen)) {
        return (rect){screen->size.x / 2 - 280, 68, 520, 0};
    }
    return panes_of(screen->shape, screen->size, stage_corner(screen), false).status;
}

bool notices_draw(edits* news, ui* screen) {
    static const char* const titles[] = {"",
                                         "Reloaded",
                                         "Not loaded: the old version runs on",
                                         "Not loaded: the old version runs on",
                                         "A chart has failed",
                                         "The recording was not opened"};
    bool is_good = news->verdict == VERDICT_LOADED;
    if (!news->verdict || (is_good && !news->notices && news->age > GOOD_NEWS_SECONDS)) {
        return false;
    }
    rect whole = place_of_notices(screen);
    point at = {whole.x + 14, whole.y + 56};
    float height = draw_notices(news, screen, at, whole.width - 28, false);
    whole.height = 54 + height + (news->verdict == VERDICT_UNSOUND ? 52.0f : 0);
    ui_solid_panel(screen, whole);
    ui_text_within(screen, (point){at.x, whole.y + 24}, whole.width - 60,
                   (type){ui_is_small(screen) ? 13 : 17, is_good ? LIME : ORANGE, .is_bold = true}, "%s",
                   titles[news->verdict]);
    draw_notices(news, screen, at, whole.width - 28, true);
    bool overrules =
        news->verdict == VERDICT_UNSOUND &&
        ui_button(screen, (rect){at.x, at.y + height - 6, 170, LEAST_TARGET}, "Load it anyway", 'L', BUTTON_PLAIN);
    if (ui_button(screen, (rect){whole.x + whole.width - 44, whole.y + 4, LEAST_TARGET, LEAST_TARGET}, "×", 0,
                  BUTTON_PLAIN)) {
        news->verdict = VERDICT_NONE;
    }
    ui_take_click(screen, whole);
    return overrules;
}

void notices_trace(const edits* news, const stage* on) {
    static const char* const words[] = {"none", "loaded", "broken", "unsound", "failed", "refused"};
    stage_trace(on, "edit %s", words[news->verdict]);
    for (int i = 0; i < LENGTH_OF(news->notices); i++) {
        stage_trace(on, "notice %s", news->notices[i].text);
    }
}
