// Short texts that are kept between runs: in files on the desktop, and in localStorage in the browser.
#pragma once

/// NULL if there is none. The caller frees it.
char* kept_read(const char* path);

/// A text that cannot be kept is no reason to stop a game, so it only gets a warning.
void kept_write(const char* path, const char* text);
