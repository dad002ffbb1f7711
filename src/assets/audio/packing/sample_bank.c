#include "assets/audio/packing/sample_bank.h"

#include <string.h>

static uint32_t find(const SampleBank *bank, Bytes bytes, uint8_t rate) {
    uint32_t number = 0;
    ARRAY_FOR (sample, &bank->samples) {
        if (sample->rate == rate && sample->bytes.size == bytes.size &&
            !memcmp(sample->bytes.data, bytes.data, bytes.size))
            break;
        number++;
    }
    return number;
}

uint32_t sample_bank_find(const SampleBank *bank, Bytes bytes) { return find(bank, bytes, 0); }

int sample_bank_add(Arena *arena, SampleBank *bank, Sample sample, Diags *diags) {
    uint32_t number = find(bank, sample.bytes, sample.rate);
    if (number == MOST_SAMPLES) {
        diag_remedy(diag_add(diags, DIAG_SAMPLES_TOO_LARGE, sample.span,
                             "a program can play %d samples, and this needs more", MOST_SAMPLES),
                    "use fewer samples, or fewer offsets into them");
        return -1;
    }
    if (number == bank->samples.count) ARRAY_PUSH(arena, &bank->samples, sample);
    return (int)number;
}

/* Finds the bytes, as it does for a sample that is the end of another, or appends them. */
static uint32_t place(Text *block, Bytes bytes) {
    size_t at = 0;
    while (at < block->length &&
           (at + bytes.size > block->length || memcmp(block->chars + at, bytes.data, bytes.size) != 0))
        at += DPCM_ALIGNMENT;
    while (block->length < at) text_append(block, &(uint8_t){DPCM_LEVEL_BYTE}, 1);
    if (at == block->length) text_append(block, bytes.data, bytes.size);
    return (uint32_t)(at / DPCM_ALIGNMENT);
}

bool sample_bank_lay_out(Arena *arena, const SampleBank *bank, Diags *diags, Bytes *block, Ids *starts) {
    const Sample *samples = bank->samples.items;
    uint32_t count = bank->samples.count;
    Text text = {.arena = arena};
    ARRAY_RESERVE(arena, starts, count);
    starts->count = count;
    for (size_t size = DPCM_MOST_BYTES + DPCM_LENGTH_UNIT; size > 1;) {
        size -= DPCM_LENGTH_UNIT;
        for (uint32_t i = 0; i < count; i++)
            if (samples[i].bytes.size == size) starts->items[i] = place(&text, samples[i].bytes);
    }
    *block = text_bytes(&text);
    if (block->size <= MOST_SAMPLE_BYTES) return true;
    diag_remedy(diag_add(diags, DIAG_SAMPLES_TOO_LARGE, samples[count - 1].span,
                         "the program's %u samples take %u bytes, and the console can reach %d", count,
                         (unsigned)block->size, MOST_SAMPLE_BYTES),
                "shorten them, or give them a lower rate");
    return false;
}
