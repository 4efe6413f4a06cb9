// Sounds, made in code. With no device, all is silent.
#pragma once

#include <stdbool.h>

typedef enum sound_kind {
    SOUND_CLICK,
    SOUND_HOP,
    SOUND_SPLASH,
    SOUND_LAUNCH,
    SOUND_SHOT,
    SOUND_BURST,
    SOUND_WRONG,
    SOUND_CHIME,
    SOUND_WIN,
    SOUND_LOSE,
    SOUND_SWISH,
    SOUND_THUD,
    SOUND_HURT,
    SOUND_ALARM,
    SOUND_ROAR,
    SOUND_KINDS,
} sound_kind;

typedef struct sound sound;

/// NULL if there is no device. The other calls take NULL too.
sound* sound_open(void);
void sound_close(sound* self);

/// `pitch` is 1 for the sound as it was made.
void sound_play(sound* self, sound_kind kind, float pitch);
void sound_mute(sound* self, bool is_muted);
