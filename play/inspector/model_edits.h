// Watches the files that a game was read from, and keeps what is to be said about the last edit to them.
#pragma once

#include <wits/check.h>

#define MOST_NOTICES 3

typedef struct watched {
    char* path;
    uint64_t stamp; ///< Of its time, size and identity.
    bool has_changed;
} watched;

typedef struct notice {
    bool is_warning;
    char* text;  ///< With the file's name and line.
    char* quote; ///< That line, or NULL.
} notice;

typedef enum verdict {
    VERDICT_NONE,
    VERDICT_LOADED,
    VERDICT_BROKEN,  ///< The old version runs on.
    VERDICT_UNSOUND, ///< The same, for findings, which the player may overrule.
    VERDICT_FAILED,  ///< A chart has failed while running.
    VERDICT_REFUSED, ///< A recording could not be opened.
} verdict;

/// It watches nothing when zeroed.
typedef struct edits {
    watched* files;
    bool is_settling; ///< One has changed, and may be only half written.
    float since_look;
    verdict verdict;
    float age; ///< Of the verdict, in seconds.
    notice* notices;
    int unlisted;     ///< How many more there were than MOST_NOTICES.
    char** overruled; ///< The messages of findings that keep no edit out any more.
} edits;

void edits_release(edits* self);

/// Each passes over a file that it watches already.
void edits_watch(edits* self, const char* path);
void edits_watch_chart(edits* self, const wits_chart* chart);

/// True once files have changed, and then stayed as they are for a moment.
bool edits_poll(edits* self, float seconds);

/// Whether a file was among those.
bool edits_include(const edits* self, const char* path);

/// For a check that is soon over.
wits_check_options edits_check_options(void);

/// Gives a verdict on the check of an edit, and destroys that. If it is NULL the error says why. Returns whether to
/// load the edit.
bool edits_judge(edits* self, wits_check* check, bool overrules_findings, const wits_error* error);

/// Replaces the verdict and the notices. `error` may be NULL.
void edits_rule(edits* self, verdict given, const wits_error* error);

void edits_add_notice(edits* self, bool is_warning, wits_source where, const char* message);
