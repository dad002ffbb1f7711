/* The samples that a program plays, from its tracks and from nes.sample. They lie together in one block of ROM. */
#pragma once

#include "assets/audio/performance.h"

enum {
    MOST_SAMPLES = 124,         /* With the other things that a hit can do, they fill seven bits. */
    MOST_SAMPLE_BYTES = 0x3E00, /* The channel reaches 16 KiB, and the vectors and the reset code lie there too. */
};

typedef struct {
    Bytes bytes;
    uint8_t rate; /* For nes.play_sample. A track's hits have their own. */
    Span span;    /* Where the program first names it, or its track. */
} Sample;

/* Start with zeros. */
typedef struct {
    ARRAY(Sample) samples;
} SampleBank;

/* Returns the sample's number, which is an earlier one's if they are alike; or -1 after adding a diagnostic. The bytes
 * must outlive the bank. */
int sample_bank_add(Arena *arena, SampleBank *bank, Sample sample, Diags *diags);
/* Of one that a track has added. */
uint32_t sample_bank_find(const SampleBank *bank, Bytes bytes);

/* `starts` receives each sample's place in the block, in units of DPCM_ALIGNMENT. Fails after adding a diagnostic. */
bool sample_bank_lay_out(Arena *arena, const SampleBank *bank, Diags *diags, Bytes *block, Ids *starts);
