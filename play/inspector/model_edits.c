#include "inspector/model_edits.h"

#include "common/basics.h"

#include <stdio.h>
#include <sys/stat.h>

#define LOOK_PERIOD 0.1f
#define MOST_CHECKED_STATES 20000

static void drop_notices(edits* self) {
    for (int i = 0; i < LENGTH_OF(self->notices); i++) {
        free(self->notices[i].text);
        free(self->notices[i].quote);
    }
    arrfree(self->notices);
    self->unlisted = 0;
}

void edits_release(edits* self) {
    for (int i = 0; i < LENGTH_OF(self->files); i++) {
        free(self->files[i].path);
    }
    arrfree(self->files);
    for (int i = 0; i < LENGTH_OF(self->overruled); i++) {
        free(self->overruled[i]);
    }
    arrfree(self->overruled);
    drop_notices(self);
}

static uint64_t stamp_of(const char* path) {
    struct stat facts;
    if (stat(path, &facts) != 0) {
        return 0;
    }
    uint64_t time = (uint64_t)facts.st_mtim.tv_sec * 1000000000U + (uint64_t)facts.st_mtim.tv_nsec;
    return (time * 31 + (uint64_t)facts.st_size) * 31 + (uint64_t)facts.st_ino;
}

static const watched* find_watched(const edits* self, const char* path) {
    for (int i = 0; i < LENGTH_OF(self->files); i++) {
        if (strcmp(self->files[i].path, path) == 0) {
            return &self->files[i];
        }
    }
    return NULL;
}

void edits_watch(edits* self, const char* path) {
    if (!find_watched(self, path)) {
        arrput(self->files, ((watched){text_of("%s", path), .stamp = stamp_of(path)}));
    }
}

void edits_watch_chart(edits* self, const wits_chart* chart) {
    for (int i = 0; wits_chart_file(chart, i); i++) {
        edits_watch(self, wits_chart_file(chart, i));
    }
}

bool edits_poll(edits* self, float seconds) {
    self->age += seconds;
    self->since_look += seconds;
    if (self->since_look < LOOK_PERIOD) {
        return false;
    }
    self->since_look = 0;
    bool was_settling = self->is_settling;
    self->is_settling = false;
    for (watched* file = self->files; file && file <= &arrlast(self->files); file++) {
        uint64_t stamp = stamp_of(file->path);
        self->is_settling |= stamp != file->stamp;
        file->has_changed = (was_settling && file->has_changed) || stamp != file->stamp;
        file->stamp = stamp;
    }
    return was_settling && !self->is_settling;
}

bool edits_include(const edits* self, const char* path) {
    const watched* file = find_watched(self, path);
    return file && file->has_changed;
}

wits_check_options edits_check_options(void) {
    wits_check_options options;
    wits_check_options_init(&options);
    options.max_states = MOST_CHECKED_STATES;
    return options;
}

static char* quote_line(wits_source where) {
    FILE* file = where.file && where.line > 0 ? fopen(where.file, "r") : NULL;
    SCOPED char* line = NULL;
    size_t room = 0;
    int count = 0;
    while (file && count < where.line && getline(&line, &room, file) >= 0) {
        count++;
    }
    if (file) {
        fclose(file);
    }
    const char* start = line && count == where.line ? line + strspn(line, " \t") : NULL;
    return start ? text_of("%.*s", (int)strcspn(start, "\r\n"), start) : NULL;
}

void edits_add_notice(edits* self, bool is_warning, wits_source where, const char* message) {
    const char* name = where.file ? base_name(where.file) : "";
    char* text = where.line ? text_of("%s:%d: %s", name, where.line, message)
                            : text_of("%s%s%s", name, *name ? ": " : "", message);
    bool is_new = true; // Two kinds that share a chart share its findings.
    for (int i = 0; i < LENGTH_OF(self->notices); i++) {
        is_new &= strcmp(self->notices[i].text, text) != 0;
    }
    if (is_new && LENGTH_OF(self->notices) < MOST_NOTICES) {
        arrput(self->notices, ((notice){is_warning, text, quote_line(where)}));
    } else {
        self->unlisted += is_new;
        free(text);
    }
}

void edits_rule(edits* self, verdict given, const wits_error* error) {
    drop_notices(self);
    self->verdict = given;
    self->age = 0;
    if (error) {
        edits_add_notice(self, false, (wits_source){error->file, error->line, error->column}, error->message);
    }
    if (error && error->file[0]) {
        edits_watch(self, error->file); // It may be one that only the broken version includes.
    }
}

// Returns whether every fault has been overruled, now or earlier.
static bool overrule(edits* self, const wits_check* check, bool overrules_findings) {
    bool has_all = true;
    for (int i = 0; i < wits_check_fault_count(check); i++) {
        const char* message = wits_check_finding(check, i)->message;
        bool is_known = false;
        for (int k = 0; k < LENGTH_OF(self->overruled); k++) {
            is_known |= strcmp(self->overruled[k], message) == 0;
        }
        if (!is_known && overrules_findings) {
            arrput(self->overruled, text_of("%s", message));
        }
        has_all &= is_known || overrules_findings;
    }
    return has_all;
}

bool edits_judge(edits* self, wits_check* check, bool overrules_findings, const wits_error* error) {
    bool is_sound = check && overrule(self, check, overrules_findings);
    edits_rule(self, is_sound ? VERDICT_LOADED : check ? VERDICT_UNSOUND : VERDICT_BROKEN, check ? NULL : error);
    for (int i = 0; check && i < wits_check_count(check); i++) {
        const wits_finding* finding = wits_check_finding(check, i);
        SCOPED char* message = text_of("%s: %s", wits_finding_kind_text(finding->kind), finding->message);
        edits_add_notice(self, finding->is_warning, finding->source, message);
        if (finding->source.file) {
            edits_watch(self, finding->source.file);
        }
    }
    wits_check_destroy(check);
    return is_sound;
}
