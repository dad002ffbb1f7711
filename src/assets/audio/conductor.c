#include "assets/audio/conductor.h"

#include <math.h>
#include <string.h>

enum {
    /* A stored loop is within one part in this many of the tracker's tempo. One of half as many ticks always is. */
    TEMPO_PRECISION = 5000,
    MEASURED_TICKS = 1 << 16, /* Enough to know a loop's mean length far better than that. */
    SETTLING_TICKS = 2048,    /* The slowest slide has reached its end by then. */
};

typedef struct {
    Pace pace;
    uint32_t ticks;
} TimedRow;

/* The rows before the loop, and then several passes through it, counting from 0. */
typedef struct {
    const Score *score;
    Performance *performance;
    uint32_t loop_rows;
    ARRAY(TimedRow) rows;
    int64_t countdown;
    uint32_t stored_passes; /* Passes 1 to this one repeat for ever. */
} Conductor;

/* FamiTracker's clock, which FamiStudio has too. Each row winds it up by a minute's ticks, each tick runs it down by
 * the rows in a minute, and what is overshot is carried to the next row. */
static uint32_t run_clock(int64_t *countdown, Pace pace, uint32_t ticks_per_second) {
    int64_t step = pace.tempo * 24 / pace.speed;
    if (!step) return pace.speed;
    *countdown += 60 * (int64_t)ticks_per_second - pace.tempo * 24 % pace.speed;
    int64_t ticks = MAX(1, (*countdown + step - 1) / step);
    *countdown -= ticks * step;
    return (uint32_t)ticks;
}

/* Returns their ticks. */
static uint32_t time_rows(Conductor *conductor, uint32_t from, uint32_t to) {
    uint32_t total = 0;
    for (uint32_t row = from; row < to; row++) {
        Pace pace = conductor->score->pace_of(conductor->score->player, row);
        uint32_t ticks = run_clock(&conductor->countdown, pace, performance_rate(conductor->performance));
        ARRAY_PUSH(conductor->performance->arena, &conductor->rows, (TimedRow){pace, ticks});
        total += ticks;
    }
    return total;
}

static TimedRow *pass_at(const Conductor *conductor, uint32_t pass) {
    return conductor->rows.items + conductor->score->loop_row + (size_t)pass * conductor->loop_rows;
}

/* They differ if the loop leaves another speed behind than it found, or another place in a groove. */
static bool have_same_paces(const Conductor *conductor, uint32_t first, uint32_t second) {
    const TimedRow *a = pass_at(conductor, first), *b = pass_at(conductor, second);
    for (uint32_t i = 0; i < conductor->loop_rows; i++)
        if (a[i].pace.speed != b[i].pace.speed || a[i].pace.tempo != b[i].pace.tempo) return false;
    return true;
}

/* The fewest passes that take very nearly a whole number of ticks. */
static uint32_t count_passes(const Conductor *conductor, double mean_ticks) {
    for (uint32_t passes = 1;; passes++) {
        double ticks = passes * mean_ticks;
        if (2 * ticks >= TEMPO_PRECISION) return passes;
        if (fabs(ticks - round(ticks)) * TEMPO_PRECISION <= ticks && have_same_paces(conductor, 1, passes + 1))
            return passes;
    }
}

/* Lengthens or shortens the last rows of a pass by a tick each. */
static void stretch_pass(const Conductor *conductor, uint32_t pass, int ticks) {
    for (uint32_t i = conductor->loop_rows; ticks && i--;) {
        TimedRow *row = pass_at(conductor, pass) + i;
        int change = ticks > 0 ? 1 : row->ticks > 1 ? -1 : 0;
        row->ticks = (uint32_t)((int)row->ticks + change);
        ticks -= change;
    }
}

/* Times more passes than will be stored, and returns their mean length. */
static double measure_loop(Conductor *conductor) {
    uint32_t ticks = 0, passes = 0;
    for (; ticks < MEASURED_TICKS; passes++)
        ticks += time_rows(conductor, conductor->score->loop_row, conductor->score->row_count);
    return (double)ticks / passes;
}

/* The last stored pass is timed like pass 0 where it can be, since the two can then be the same bytes. */
static void time_loop(Conductor *conductor, double mean_ticks) {
    uint32_t last = conductor->stored_passes = count_passes(conductor, mean_ticks);
    size_t pass_bytes = conductor->loop_rows * sizeof(TimedRow);
    bool ends_like_first = have_same_paces(conductor, 0, last);
    if (ends_like_first) memcpy(pass_at(conductor, last), pass_at(conductor, 0), pass_bytes);

    int missing = (int)lround(last * mean_ticks);
    for (const TimedRow *row = pass_at(conductor, 1); row < pass_at(conductor, last + 1); row++)
        missing -= (int)row->ticks;
    stretch_pass(conductor, MAX(last - 1, 1U), missing);
    if (ends_like_first) memcpy(pass_at(conductor, 0), pass_at(conductor, last), pass_bytes);
}

static void play_rows(const Conductor *conductor, const TimedRow *timed, uint32_t from) {
    for (uint32_t row = from; row < conductor->score->row_count; row++)
        conductor->score->play(conductor->score->player, row, timed++->ticks);
}

static uint32_t hits_before(const Performance *performance, uint32_t tick) {
    uint32_t count = performance->hits.count;
    while (count && performance->hits.items[count - 1].tick >= tick) count--;
    return count;
}

static bool ends_with_repeat(const Performance *performance, uint32_t period) {
    uint32_t start = performance_length(performance) - period;
    for (AudioChannel channel = 0; channel < AUDIO_CHANNELS; channel++) {
        const Tick *last = performance->ticks[channel].items + start, *earlier = last - period;
        for (uint32_t i = 0; i < period; i++)
            if (!ticks_sound_alike(&earlier[i], &last[i])) return false;
    }
    uint32_t first_hit = hits_before(performance, start), count = performance->hits.count - first_hit;
    if (first_hit - hits_before(performance, start - period) != count) return false;
    for (uint32_t i = first_hit; i < performance->hits.count; i++) {
        const Hit *hit = &performance->hits.items[i], *earlier = hit - count;
        if (earlier->tick + period != hit->tick || !hits_sound_alike(earlier, hit)) return false;
    }
    return true;
}

/* A note may go on changing for many turns of a short loop, as one that fades over a last, empty pattern does. So the
 * loop is played until all has settled, and the turns that only repeat the one before are then dropped. If there are
 * none, it never settles, and all the turns repeat. */
static void play_repeats(const Conductor *conductor) {
    Performance *performance = conductor->performance;
    uint32_t first_end = performance->first_end = performance->repeat_start = performance_length(performance);
    uint32_t turns = 0;
    for (; performance_length(performance) - first_end < SETTLING_TICKS; turns++)
        for (uint32_t pass = 1; pass <= conductor->stored_passes; pass++)
            play_rows(conductor, pass_at(conductor, pass), conductor->score->loop_row);
    uint32_t period = (performance_length(performance) - first_end) / turns;
    for (; turns > 1 && ends_with_repeat(performance, period); turns--) {
        for (AudioChannel channel = 0; channel < AUDIO_CHANNELS; channel++) performance->ticks[channel].count -= period;
        performance->hits.count = hits_before(performance, performance_length(performance));
        performance->repeat_start = performance_length(performance) - period;
    }
}

bool conduct(const Score *score, Performance *performance, Diags *diags, Span track) {
    Conductor conductor = {score, performance, .loop_rows = score->row_count - score->loop_row};
    if (!performance_allows(performance, time_rows(&conductor, 0, score->row_count), diags, track)) return false;
    if (conductor.loop_rows) {
        /* It may be slower than it was the first time. */
        double mean_ticks = measure_loop(&conductor);
        if (!performance_allows(performance, (uint32_t)mean_ticks, diags, track)) return false;
        time_loop(&conductor, mean_ticks);
    }
    play_rows(&conductor, conductor.rows.items, 0);
    if (conductor.loop_rows) play_repeats(&conductor);
    return true;
}
