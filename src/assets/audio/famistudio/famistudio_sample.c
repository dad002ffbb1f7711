#include "assets/audio/famistudio/famistudio_sample.h"

#include <math.h>
#include <stdlib.h>

#include "assets/audio/famistudio/famistudio.h"

enum {
    STEP_SIZE = 65536 / DPCM_STEPS,
    MOST_MADE_BITS = 8 * 4 * DPCM_MOST_BYTES, /* What is played, and room for silence that is trimmed from before it. */
};

typedef struct {
    int16_t *values;
    int count;
} Wave;

typedef struct {
    uint8_t *data;
    int size;
} Dpcm;

static int value_of(int level) { return level * STEP_SIZE + INT16_MIN; }
static int stepped(int level, bool is_up) { return audio_clamp(level + (is_up ? 1 : -1), 0, DPCM_STEPS - 1); }
static float mix(float from, float to, float share) { return from * (1 - share) + to * share; }
static int16_t scaled(int16_t value, float volume) {
    return (int16_t)fminf(fmaxf(rintf(value * volume), INT16_MIN), INT16_MAX);
}

static Dpcm copy_source(Arena *arena, const FsSampleRecipe *recipe) {
    Dpcm copy = {arena_copy(arena, recipe->source.data, recipe->source.size, 1), (int)recipe->source.size};
    for (int i = 0; recipe->reverses_bits && i < copy.size; i++) {
        int reversed = 0;
        for (int bit = 0; bit < 8; bit++) reversed |= (copy.data[i] >> bit & 1) << (7 - bit);
        copy.data[i] = (uint8_t)reversed;
    }
    return copy;
}

static Wave source_wave(Arena *arena, const FsSampleRecipe *recipe) {
    const uint8_t *bytes = recipe->wave_hertz ? recipe->source.data : copy_source(arena, recipe).data;
    size_t count = recipe->wave_hertz ? recipe->source.size / 2 : recipe->source.size * 8;
    Wave wave = {ARENA_ARRAY(arena, int16_t, count), (int)count};
    for (int i = 0, level = recipe->level; i < wave.count; i++) {
        wave.values[i] = (int16_t)(recipe->wave_hertz ? bytes[2 * i] | bytes[2 * i + 1] << 8 : value_of(level));
        if (!recipe->wave_hertz) level = stepped(level, bytes[i / 8] >> i % 8 & 1);
    }
    return wave;
}

/* The first `wanted` of the `count` values that the stretch from `from` to `to` becomes. */
static Wave resample(Arena *arena, Wave wave, int from, int to, int count, int wanted) {
    Wave result = {ARENA_ARRAY(arena, int16_t, (size_t)wanted), wanted};
    float ratio = (float)(to - from) / (float)MAX(count, 1);
    for (int i = 0; i < wanted; i++) {
        float at = (float)from + (float)i * ratio;
        result.values[i] = (int16_t)mix(wave.values[MIN((int)at, wave.count - 1)],
                                        wave.values[MIN((int)ceilf(at), wave.count - 1)], at - floorf(at));
    }
    return result;
}

static bool has_envelope(const FsSampleRecipe *recipe) {
    for (int i = 0; i < FS_SAMPLE_POINTS; i++)
        if (fabsf(recipe->points[i].volume - 1) > 0.02f) return true;
    return false;
}

/* A point between two stretches belongs to both, and so is scaled twice. */
static void apply_volume(const FsSampleRecipe *recipe, Wave wave) {
    float gain = (float)recipe->volume_percent / 100;
    for (int i = 0; !has_envelope(recipe) && i < wave.count; i++) wave.values[i] = scaled(wave.values[i], gain);
    for (int point = 0; has_envelope(recipe) && point + 1 < FS_SAMPLE_POINTS; point++) {
        int from = point ? audio_clamp(recipe->points[point].at, 0, wave.count - 1) : 0;
        int to = point + 2 < FS_SAMPLE_POINTS ? audio_clamp(recipe->points[point + 1].at, 0, wave.count - 1)
                                              : wave.count - 1;
        for (int i = from; i <= to; i++) {
            float share = from == to ? 0 : (float)(i - from) / (float)(to - from);
            wave.values[i] =
                scaled(wave.values[i], mix(recipe->points[point].volume * gain, recipe->points[point + 1].volume * gain,
                                           share * share * (3 - 2 * share)));
        }
    }
}

static bool is_sized(const FsSampleRecipe *recipe, FsSizing sizing) {
    return recipe->sizing == (int)sizing || recipe->sizing == (int)sizing + 1;
}

/* Each bit goes towards the next value. The last byte is filled with bits that cancel. */
static Dpcm encode(Arena *arena, Wave wave, int level) {
    Dpcm dpcm = {ARENA_ARRAY(arena, uint8_t, (size_t)wave.count / 8 + 1), (wave.count + 7) / 8};
    bool is_up = false;
    for (int i = 0; i < dpcm.size * 8; i++) {
        if (i + 1 < wave.count)
            is_up = abs(value_of(stepped(level, true)) - wave.values[i + 1]) <
                    abs(value_of(stepped(level, false)) - wave.values[i + 1]);
        else
            is_up = i < wave.count ? value_of(level) < wave.values[i] : !is_up;
        dpcm.data[i / 8] |= (uint8_t)(is_up << i % 8);
        level = stepped(level, is_up);
    }
    return dpcm;
}

static Dpcm convert(Arena *arena, const FsSampleRecipe *recipe) {
    Wave wave = source_wave(arena, recipe);
    int pitched_count = (int)rintf((float)wave.count / recipe->pitch);
    if (fabsf(recipe->pitch - 1) >= 1e-5f && pitched_count != wave.count)
        wave = resample(arena, wave, 0, wave.count, pitched_count, pitched_count);
    if (!wave.count) return (Dpcm){0};
    apply_volume(recipe, wave);

    int from = 0, to = wave.count, quiet = recipe->wave_hertz ? STEP_SIZE / 2 : STEP_SIZE;
    while (recipe->trims_silence && to && abs(wave.values[to - 1]) <= quiet) to--;
    while (recipe->trims_silence && from < to && abs(wave.values[from]) <= quiet) from++;
    float source_hertz = (float)(recipe->wave_hertz ? recipe->wave_hertz : dpcm_hertz(DPCM_RATES - 1, recipe->is_pal));
    float bits = (float)(to - from) * ((float)dpcm_hertz(recipe->rate, recipe->is_pal) / source_hertz);
    bits = fminf(bits, (float)(1 << 30));
    int count = is_sized(recipe, FS_STRETCHED) ? (int)rintf(bits / 128) * 128 + 8 * (recipe->sizing - FS_STRETCHED)
                                               : (int)rintf(bits);

    float first_volume = recipe->points[0].volume * ((float)recipe->volume_percent / 100);
    int level = (int)rintf((float)(recipe->level - FS_MIDDLE_LEVEL) * first_volume) + FS_MIDDLE_LEVEL;
    return encode(arena, resample(arena, wave, from, to, count, MIN(count, MOST_MADE_BITS)),
                  audio_clamp(level, 0, DPCM_STEPS - 1));
}

static bool is_level(uint8_t byte) { return byte == DPCM_LEVEL_BYTE || byte == (uint8_t)~DPCM_LEVEL_BYTE; }

/* A sample that is all silence stays as it is. */
static Dpcm trimmed(Dpcm dpcm) {
    int from = 0, to = dpcm.size;
    while (to && is_level(dpcm.data[to - 1])) to--;
    while (from < to && is_level(dpcm.data[from])) from++;
    return to ? (Dpcm){dpcm.data + from, to - from} : dpcm;
}

static int final_size(const FsSampleRecipe *recipe, int size) {
    bool is_padded = is_sized(recipe, FS_PADDED);
    if (!is_padded && !is_sized(recipe, FS_TRIMMED)) return size;
    int extra = recipe->sizing - (is_padded ? FS_PADDED : FS_TRIMMED);
    return (size - extra + (is_padded ? DPCM_LENGTH_UNIT - 1 : 0)) / DPCM_LENGTH_UNIT * DPCM_LENGTH_UNIT + extra;
}

Bytes famistudio_make_sample(Arena *arena, const FsSampleRecipe *recipe, Arena scratch) {
    bool is_unchanged = !recipe->wave_hertz && recipe->volume_percent == 100 && fabsf(recipe->pitch - 1) < 1e-5f &&
                        !has_envelope(recipe) && recipe->rate == DPCM_RATES - 1 && !recipe->trims_silence;
    Dpcm dpcm = is_unchanged ? copy_source(&scratch, recipe) : convert(&scratch, recipe);
    if (recipe->trims_silence && !is_sized(recipe, FS_STRETCHED)) dpcm = trimmed(dpcm);

    int size = MIN(final_size(recipe, dpcm.size), DPCM_MOST_BYTES);
    bool ends_up = dpcm.size && dpcm.data[dpcm.size - 1] & 0x80;
    uint8_t *bytes = ARENA_ARRAY(arena, uint8_t, (size_t)size);
    for (int i = 0; i < size; i++)
        bytes[i] = i < dpcm.size ? dpcm.data[i] : (uint8_t)(ends_up ? DPCM_LEVEL_BYTE : ~DPCM_LEVEL_BYTE);
    return (Bytes){bytes, (size_t)size};
}
