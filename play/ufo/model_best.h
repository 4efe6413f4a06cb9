// The best score, kept in a file between runs.
#pragma once

/// 0 if the file is absent or damaged.
int ufo_best_read(const char* path);

/// Leaves a higher score that is there already. A file that cannot be written is no reason to stop a game, so it only
/// gets a warning on stderr.
void ufo_best_write(const char* path, int score);
