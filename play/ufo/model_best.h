// The best score, kept between runs.
#pragma once

/// 0 if it is absent or damaged.
int ufo_best_read(const char* path);

/// Leaves a higher score that is there already.
void ufo_best_write(const char* path, int score);
