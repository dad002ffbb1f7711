#include "assets/audio/recording.h"

#include <math.h>
#include <stdlib.h>

#include "assets/audio/performance.h"
#include "assets/audio/wave_file.h"
#include "base/path.h"

enum {
    FULL_SCALE = 32768,
    STEP_SIZE = 2 * FULL_SCALE / DPCM_STEPS,
    SILENCE = STEP_SIZE / 2,       /* The channel cannot play less. */
    LIFT_PER_BIT = STEP_SIZE / 16, /* Too slow to be heard as more than a soft thump. */
    LONGEST_RAMP = FULL_SCALE / LIFT_PER_BIT,
    MOST_BITS = 8 * DPCM_MOST_BYTES,
    MOST_SECONDS = 120, /* With any silence around it. */
};

static Wave without_silence(Wave wave) {
    while (wave.count && abs(wave.values[wave.count - 1]) < SILENCE) wave.count--;
    for (; wave.count && abs(*wave.values) < SILENCE; wave.count--) wave.values++;
    return wave;
}

static int64_t bits_at(Wave wave, int rate) {
    return ((int64_t)wave.count * lround(dpcm_hertz(rate, false)) + wave.hertz - 1) / wave.hertz;
}

/* Each new value is the mean of the stretch that it stands for, which keeps out most of what is too high for the rate.
 */
static void resample(Wave wave, int32_t *values, int64_t count) {
    for (int64_t i = 0; i < count; i++) {
        /* In these units an old value is `count` long, and a new one `wave.count`. */
        int64_t sum = 0, from = i * wave.count, to = from + wave.count;
        for (int64_t at = from / count; at * count < to; at++)
            sum += wave.values[at] * (MIN(to, (at + 1) * count) - MAX(from, at * count));
        values[i] = (int32_t)(sum / wave.count);
    }
}

/* The channel's output cannot go below 0, and the higher it stands, the quieter the triangle and the noise are. So the
 * wave is lifted just enough, by an amount that changes slowly, and it starts and ends at 0. */
static void lift(int32_t *values, int count, Arena scratch) {
    int32_t *lifts = ARENA_ARRAY(&scratch, int32_t, (size_t)count + 1);
    for (int i = count; i--;) lifts[i] = MAX(-values[i], lifts[i + 1] - LIFT_PER_BIT);
    for (int i = 0, amount = 0; i < count; i++) {
        amount = MAX(MAX(lifts[i], amount - LIFT_PER_BIT), 0);
        values[i] += amount;
    }
}

/* The Viterbi algorithm, over the channel's 64 levels: of all the ways from level 0 back to level 0, the one with the
 * least squared error. It starts to turn before a peak that is too steep to follow, as a choice bit by bit cannot. */
static void encode(const int32_t *values, int count, uint8_t *bytes, Arena scratch) {
    enum { TOP = DPCM_STEPS - 1 };
    const int64_t unreached = INT64_MAX / 2;
    uint64_t *came_up = ARENA_ARRAY(&scratch, uint64_t, (size_t)count); /* A bit for each level. */
    int64_t errors[2][DPCM_STEPS];
    for (int level = 0; level < DPCM_STEPS; level++) errors[0][level] = level ? unreached : 0;
    for (int i = 0; i < count; i++) {
        const int64_t *before = errors[i % 2];
        for (int level = 0; level < DPCM_STEPS; level++) {
            /* At either end, a step outwards stays where it is. */
            int64_t below = before[MAX(level - 1, 0)], above = before[MIN(level + 1, TOP)];
            int64_t miss = level * STEP_SIZE - values[i];
            came_up[i] |= (uint64_t)(below < above) << level;
            errors[1 - i % 2][level] = MIN(below, above) + miss * miss;
        }
    }
    for (int i = count, level = 0; i--;) {
        int earlier = audio_clamp(came_up[i] >> level & 1 ? level - 1 : level + 1, 0, TOP);
        bytes[i / 8] |= (uint8_t)((earlier < level || earlier + level == 2 * TOP) << i % 8);
        level = earlier;
    }
}

static int nearest_rate(int hertz) {
    int rate = DPCM_RATES - 1;
    while (rate && 2 * hertz < dpcm_hertz(rate - 1, false) + dpcm_hertz(rate, false)) rate--;
    return rate;
}

static size_t playable_size(size_t bytes) {
    return (bytes + DPCM_LENGTH_UNIT - 2) / DPCM_LENGTH_UNIT * DPCM_LENGTH_UNIT + 1;
}

static bool convert(Diags *diags, const char *path, Wave wave, Recording *recording, Arena scratch) {
    if (!wave.count) {
        diag_remedy(diag_add_file(diags, DIAG_BAD_SAMPLE, path, "this recording is too quiet for the DPCM channel"),
                    "make it louder, so that its peaks reach full scale");
        return false;
    }
    while (recording->rate && bits_at(wave, recording->rate) > MOST_BITS) recording->rate--;
    int64_t bits = bits_at(wave, recording->rate);
    if (bits > MOST_BITS) {
        diag_remedy(diag_add_file(diags, DIAG_BAD_SAMPLE, path,
                                  "this recording lasts %.1f seconds, and a sample at most %.1f",
                                  (double)wave.count / wave.hertz, MOST_BITS / dpcm_hertz(0, false)),
                    "shorten it; a sample has the best sound if it lasts under a second");
        return false;
    }
    int32_t *values = ARENA_ARRAY(&scratch, int32_t, MOST_BITS);
    resample(wave, values, bits);
    int count = (int)MIN(bits + LONGEST_RAMP, (int64_t)MOST_BITS);
    lift(values, count, scratch);
    while (count > bits && !values[count - 1]) count--;
    size_t size = playable_size(((size_t)count + 7) / 8);
    uint8_t *bytes = ARENA_ARRAY(diags->arena, uint8_t, size);
    encode(values, (int)size * 8, bytes, scratch);
    recording->bytes = (Bytes){bytes, size};
    return true;
}

static bool take_dmc(Diags *diags, const char *path, Bytes content, Recording *recording) {
    if (!content.size || content.size > DPCM_MOST_BYTES + DPCM_LENGTH_UNIT - 1) {
        diag_remedy(diag_add_file(diags, DIAG_BAD_SAMPLE, path,
                                  "this sample has %u bytes, and the channel plays 1 to %d", (unsigned)content.size,
                                  DPCM_MOST_BYTES),
                    "shorten it, or name the WAV file that it was made from");
        return false;
    }
    recording->bytes = dpcm_playable(diags->arena, content);
    return true;
}

bool recording_read(Diags *diags, const char *path, Bytes content, int hertz, Recording *recording) {
    recording->rate = (uint8_t)nearest_rate(hertz);
    if (path_has_extension(path, ".dmc")) return take_dmc(diags, path, content, recording);
    Arena scratch = arena_split(diags->arena);
    Wave wave;
    bool is_made = wave_file_read(&scratch, diags, path, content, MOST_SECONDS, &wave) &&
                   convert(diags, path, without_silence(wave), recording, scratch);
    arena_destroy(&scratch);
    return is_made;
}
