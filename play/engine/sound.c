#include "engine/sound.h"

#include "common/vector.h"

#include "common/basics.h"
#include <AL/al.h>
#include <AL/alc.h>

enum {
    RATE = 22050,
    VOICES = 12,
    MOST_NOTES = 5,
};

// Notes that follow each other and ring on. Each may slide, and be partly a hiss.
typedef struct sound_def {
    float pitches[MOST_NOTES]; // Hertz.
    float gap, length;         // Seconds.
    float slide;               // What a pitch has been multiplied by at its end.
    float hiss, volume;
} sound_def;

static const sound_def sound_defs[SOUND_KINDS] = {
    [SOUND_CLICK] = {{880}, 0, 0.06f, 0.8f, 0.1f, 0.3f},
    [SOUND_HOP] = {{300}, 0, 0.2f, 2.2f, 0, 0.4f},
    [SOUND_SPLASH] = {{700, 450}, 0.12f, 0.6f, 0.5f, 1, 0.5f},
    [SOUND_LAUNCH] = {{220}, 0, 0.45f, 4, 0.4f, 0.3f},
    [SOUND_SHOT] = {{1400}, 0, 0.16f, 0.15f, 0.25f, 0.35f},
    [SOUND_BURST] = {{420}, 0, 0.55f, 0.15f, 0.8f, 0.8f},
    [SOUND_WRONG] = {{196, 147}, 0.11f, 0.22f, 0.95f, 0, 0.45f},
    [SOUND_CHIME] = {{784, 1175}, 0.09f, 0.5f, 1, 0, 0.3f},
    [SOUND_WIN] = {{523, 659, 784, 1047, 1319}, 0.12f, 0.8f, 1, 0, 0.28f},
    [SOUND_LOSE] = {{392, 330, 262, 196}, 0.22f, 0.8f, 0.97f, 0, 0.33f},
    [SOUND_SWISH] = {{1600}, 0, 0.2f, 0.3f, 1, 0.25f},
    [SOUND_THUD] = {{190}, 0, 0.18f, 0.4f, 0.45f, 0.7f},
    [SOUND_HURT] = {{330}, 0, 0.25f, 0.45f, 0.25f, 0.55f},
    [SOUND_ALARM] = {{660, 880, 660, 880}, 0.1f, 0.16f, 1, 0, 0.28f},
    [SOUND_ROAR] = {{130, 123, 110}, 0.07f, 0.9f, 0.6f, 0.5f, 0.5f},
};

struct sound {
    ALCdevice* device;
    ALCcontext* context;
    ALuint buffers[SOUND_KINDS], voices[VOICES];
    int next_voice;
};

static void add_note(int16_t* samples, const sound_def* how, float pitch) {
    int count = (int)(how->length * RATE);
    float phase = 0;
    float hiss = 0;
    for (int i = 0; i < count; i++) {
        float share = (float)i / (float)count;
        float step = 2 * PI * pitch * powf(how->slide, share) / RATE;
        phase += step;
        hiss += (4 * scatter(i) - 2 - hiss) * fminf(1, 2 * step);
        float tone = sinf(phase) + 0.25f * sinf(2 * phase) * (1 - share);
        float loudness = how->volume * fminf(1, (float)i / 80) * powf(1 - share, 3);
        samples[i] =
            (int16_t)clamped((float)samples[i] + 24000 * loudness * (tone + (hiss - tone) * how->hiss), -32767, 32767);
    }
}

static void fill_buffer(ALuint buffer, const sound_def* how) {
    int gap = (int)(how->gap * RATE);
    int count = gap * MOST_NOTES + (int)(how->length * RATE);
    int16_t* samples = NEW(int16_t, count);
    for (int note = 0; note < MOST_NOTES && how->pitches[note] > 0; note++) {
        add_note(samples + note * gap, how, how->pitches[note]);
    }
    alBufferData(buffer, AL_FORMAT_MONO16, samples, count * (ALsizei)sizeof *samples, RATE);
    free(samples);
}

sound* sound_open(void) {
    setenv("ALSOFT_LOGLEVEL", "0", false);
    ALCdevice* device = alcOpenDevice(NULL);
    ALCcontext* context = device ? alcCreateContext(device, NULL) : NULL;
    if (!context) {
        if (device) {
            alcCloseDevice(device);
        }
        return NULL;
    }
    alcMakeContextCurrent(context);
    sound* self = NEW(sound, 1);
    self->device = device;
    self->context = context;
    alGenBuffers(SOUND_KINDS, self->buffers);
    alGenSources(VOICES, self->voices);
    for (int kind = 0; kind < SOUND_KINDS; kind++) {
        fill_buffer(self->buffers[kind], &sound_defs[kind]);
    }
    return self;
}

void sound_close(sound* self) {
    if (self) {
        alDeleteSources(VOICES, self->voices);
        alDeleteBuffers(SOUND_KINDS, self->buffers);
        alcMakeContextCurrent(NULL);
        alcDestroyContext(self->context);
        alcCloseDevice(self->device);
        free(self);
    }
}

void sound_play(sound* self, sound_kind kind, float pitch) {
    if (self) {
        ALuint voice = self->voices[self->next_voice];
        self->next_voice = (self->next_voice + 1) % VOICES;
        alSourceStop(voice);
        alSourcei(voice, AL_BUFFER, (ALint)self->buffers[kind]);
        alSourcef(voice, AL_PITCH, pitch);
        alSourcePlay(voice);
    }
}

void sound_mute(sound* self, bool is_muted) {
    if (self) {
        alListenerf(AL_GAIN, is_muted ? 0 : 1);
    }
}
