#include "inspector/notices.h"

#define WIDTH 520.0f
#define TOP 68.0f
#define GOOD_NEWS_SECONDS 2.5f

// Returns their height. With `is_seen` false it only measures.
static float draw_notices(const edits* news, ui* screen, point at, bool is_seen) {
    float top = at.y;
    for (const notice* each = news->notices; each && each <= &arrlast(news->notices); each++) {
        type style = {.size = 14, !is_seen ? 0 : each->is_warning ? GOLD : CREAM};
        at.y += ui_paragraph(screen, at, WIDTH - 32, style, each->text) + 4;
        if (each->quote && is_seen) {
            ui_box(screen, (rect){at.x, at.y - 11, WIDTH - 32, 22}, 5, faded(WHITE, 0.08f));
            ui_text_within(screen, (point){at.x + 8, at.y}, WIDTH - 48, (type){.size = 13, MIST}, "%s", each->quote);
        }
        at.y += each->quote ? 28 : 0;
    }
    if (news->unlisted && is_seen) {
        ui_text(screen, at, (type){.size = 13, MIST}, "And %d more, which wits check lists", news->unlisted);
    }
    return at.y - top + (news->unlisted ? 20.0f : 0);
}

bool notices_draw(edits* news, ui* screen) {
    static const char* const titles[] = {"", "Reloaded", "Not loaded: the old version runs on",
                                         "Not loaded: the old version runs on", "A chart has failed"};
    bool is_good = news->verdict == VERDICT_LOADED;
    if (!news->verdict || (is_good && !news->notices && news->age > GOOD_NEWS_SECONDS)) {
        return false;
    }
    point at = {(screen->size.x - WIDTH) / 2 - 4, TOP + 58};
    float height = draw_notices(news, screen, at, false);
    rect whole = {at.x - 16, TOP, WIDTH, 48 + height + (news->verdict == VERDICT_UNSOUND ? 44.0f : 0)};
    ui_solid_panel(screen, whole);
    ui_text(screen, (point){at.x, TOP + 24}, (type){17, is_good ? LIME : ORANGE, .is_bold = true}, "%s",
            titles[news->verdict]);
    draw_notices(news, screen, at, true);
    bool overrules = news->verdict == VERDICT_UNSOUND &&
                     ui_button(screen, (rect){at.x, at.y + height - 6, 170, 32}, "Load it anyway", 'L', BUTTON_PLAIN);
    if (ui_button(screen, (rect){whole.x + WIDTH - 42, TOP + 8, 32, 30}, "×", 0, BUTTON_PLAIN)) {
        news->verdict = VERDICT_NONE;
    }
    ui_take_click(screen, whole);
    return overrules;
}

void notices_trace(const edits* news, const stage* on) {
    static const char* const words[] = {"none", "loaded", "broken", "unsound", "failed"};
    stage_trace(on, "edit %s", words[news->verdict]);
    for (int i = 0; i < LENGTH_OF(news->notices); i++) {
        stage_trace(on, "notice %s", news->notices[i].text);
    }
}
