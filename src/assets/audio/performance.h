/* A tune as it sounds: what each channel does at each tick. The compiler plays a tune, whichever tracker it is from,
 * and the driver only replays the result. So no effect of a tracker costs the console a cycle. */
#pragma once

#include "base/diagnostics/diag.h"

typedef enum { AUDIO_PULSE1, AUDIO_PULSE2, AUDIO_TRIANGLE, AUDIO_NOISE, AUDIO_CHANNELS } AudioChannel;

enum {
    AUDIO_NOTES = 96,      /* Counted as trackers do: 0 is C-0, at 32.7 Hz on a pulse channel, and 45 is at 440 Hz. */
    AUDIO_LOWEST_NOTE = 9, /* The timer is too short for those below. */
    AUDIO_LONGEST_PERIOD = 0x7FF,
    AUDIO_LOUDEST = 15,
    AUDIO_MOST_MINUTES = 10, /* Of one time through a track. */
    AUDIO_NOISE_MODE = 0x80,
};

typedef enum {
    MARK_NONE,
    MARK_CHANGE, /* The score says something here. */
    MARK_ONSET,  /* A note starts or is cut. */
} TickMark;

typedef struct {
    uint8_t control; /* For the channel's first register. */
    uint8_t note;    /* For noise, its period register. */
    int8_t bend;     /* Added to the note's period. */
    uint8_t mark;
} Tick;

typedef struct {
    Arena *arena;
    bool is_pal; /* It has 50 ticks to a second, not 60, and its periods are a PAL console's. */
    ARRAY(Tick) ticks[AUDIO_CHANNELS];
    /* Zero, or where the first time through ends. A second time through the loop follows, which repeats for ever: it
     * may differ from the first in what is left ringing. */
    uint32_t repeat_start;
    uint16_t periods[AUDIO_NOTES];
} Performance;

/* What a tracker would send to a channel. `note` is the one that `period` was derived from. */
typedef struct {
    int volume, duty, note, period;
} ChannelOutput;

Performance *performance_create(Arena *arena, bool is_pal);
Performance performance_copy(Arena *arena, const Performance *performance);
void performance_add(Performance *performance, AudioChannel channel, ChannelOutput output, TickMark mark);
uint32_t performance_rate(const Performance *performance);
/* Whether one time through a track may take this many ticks. If not, it adds a diagnostic. */
bool performance_allows(const Performance *performance, uint32_t ticks, Diags *diags, Span track);

/* The note may have a fraction. The result may be too long for the timer. */
int audio_period(double note, bool is_pal);
uint8_t audio_silence(AudioChannel channel);

static inline int audio_clamp(int value, int low, int high) { return value < low ? low : MIN(value, high); }
