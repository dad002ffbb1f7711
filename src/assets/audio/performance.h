/* A tune as it sounds: what each channel does at each tick. The compiler plays a tune, whichever tracker it is from,
 * and the driver only replays the result. So no effect of a tracker costs the console a cycle. */
#pragma once

#include "assets/audio/dpcm.h"
#include "base/diagnostics/diag.h"

/* The four channels that make tones. The DPCM channel has no value at each tick, so it is kept apart, as hits. */
typedef enum { AUDIO_PULSE1, AUDIO_PULSE2, AUDIO_TRIANGLE, AUDIO_NOISE, AUDIO_CHANNELS } AudioChannel;
enum { AUDIO_DPCM = AUDIO_CHANNELS, AUDIO_ALL_CHANNELS };

enum {
    AUDIO_NTSC_CLOCK_HZ = 1789773,
    AUDIO_PAL_CLOCK_HZ = 1662607,
    AUDIO_NOTES = 96,      /* Counted as trackers do: 0 is C-0, at 32.7 Hz on a pulse channel, and 45 is at 440 Hz. */
    AUDIO_LOWEST_NOTE = 9, /* The timer is too short for those below. A PAL console reaches one more. */
    AUDIO_LONGEST_PERIOD = 0x7FF,
    AUDIO_LOUDEST = 15,
    AUDIO_MOST_MINUTES = 20, /* Of one time through a track. */
    AUDIO_NOISE_MODE = 0x80,
    AUDIO_KEEPS_PHASE = 0x20, /* In a pulse's control. The driver restarts the wave where it is clear. */
    AUDIO_SAME_LEVEL = 0x80,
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

/* What the DPCM channel is told at one tick. */
typedef struct {
    uint32_t tick;
    Bytes sample;  /* Empty if none starts. It belongs to the tracker's file, and has a size that the channel plays. */
    bool stops;    /* Ends the sample that is playing. */
    uint8_t rate;  /* With DPCM_LOOPS. */
    uint8_t level; /* For the channel's output, from 0 to 127, or AUDIO_SAME_LEVEL. */
} Hit;

typedef struct {
    Arena *arena;
    bool is_pal; /* It has 50 ticks to a second, not 60, and its periods are a PAL console's. */
    ARRAY(Tick) ticks[AUDIO_CHANNELS];
    ARRAY(Hit) hits;
    uint32_t sample_end; /* By this tick the last sample has ended by itself. */
    /* In a track that loops, where the first time through ends, and where the ticks start that repeat for ever. They
     * may differ from the first time through in what is left ringing. Both are 0 in a track that ends. */
    uint32_t first_end, repeat_start;
    uint16_t periods[AUDIO_NOTES];
} Performance;

/* What a tracker would send to a channel. `note` is the one that `period` was derived from. */
typedef struct {
    int volume, duty, note, period;
    bool restarts_wave;
} ChannelOutput;

Performance *performance_create(Arena *arena, bool is_pal);
Performance performance_copy(Arena *arena, const Performance *performance);
void performance_add(Performance *performance, AudioChannel channel, ChannelOutput output, TickMark mark);
/* In order, and at most one for a tick. A hit that would change nothing is left out. */
void performance_add_hit(Performance *performance, Hit hit);
uint32_t performance_rate(const Performance *performance);
/* Whether one time through a track may take this many ticks. If not, it adds a diagnostic. */
bool performance_allows(const Performance *performance, uint32_t ticks, Diags *diags, Span track);

/* Whatever their place in time. */
bool ticks_sound_alike(const Tick *a, const Tick *b);
bool hits_sound_alike(const Hit *a, const Hit *b);

/* The note may have a fraction. The result may be too long for the timer. */
int audio_period(double note, bool is_pal);
uint8_t audio_silence(AudioChannel channel);

static inline uint32_t performance_length(const Performance *performance) { return performance->ticks[0].count; }
static inline int audio_clamp(int value, int low, int high) { return value < low ? low : MIN(value, high); }
