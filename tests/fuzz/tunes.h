/* What the fuzzers of the trackers' files share: each reads its input, plays the first tracks and packs them. */
#pragma once

#include "assets/audio/audio_file.h"
#include "assets/audio/packing/hits.h"
#include "assets/catalog/sound_tables.h"
#include "fuzz.h"

enum { MOST_TRACKS_TRIED = 3 };

static inline void check_part(const Part *part, int shortest) {
    ARRAY_FOR (segment, &part->segments) assert(segment->length >= shortest && segment->length <= LONGEST_SEGMENT);
    assert(!part->segments.count || (part->effect_end && part->loop_start < part->segments.count));
}

static inline void add_checked(const Fuzz *fuzz, Soundtrack *soundtrack, const Performance *performance,
                               Arena scratch) {
    if (!performance || soundtrack_add(soundtrack, performance, fuzz->diags, (Span){0}) < 0) return;
    for (int channel = 0; channel < AUDIO_ALL_CHANNELS; channel++) {
        Arena own = scratch;
        Part part = channel == AUDIO_DPCM ? part_of_hits(&own, performance, &soundtrack->samples)
                                          : part_cut(&own, performance, (AudioChannel)channel);
        check_part(&part, channel == AUDIO_DPCM ? 1 : SHORTEST_SEGMENT);
    }
}

static inline void pack_for_a_board(const Fuzz *fuzz, Soundtrack *soundtrack, Arena scratch) {
    sound_tables(soundtrack, board_specs[fuzz->content.size % 4], fuzz->diags, &(SoundTables){0}, scratch);
}

/* Returns whether it is a tracker's file. */
static inline bool try_tunes(const Fuzz *fuzz, Bytes content) {
    const AudioFile *file = audio_file_parse(fuzz->diags, fuzz->path, content);
    assert(!file == !!fuzz->diags->error_count);
    if (!file) return false;
    Soundtrack soundtrack = {.arena = fuzz->arena};
    Arena spare = arena_split(fuzz->arena);
    for (uint32_t track = 0; track < MIN(file->titles.count, (uint32_t)MOST_TRACKS_TRIED); track++) {
        Arena scratch = spare;
        const Performance *performance = audio_file_play(&scratch, fuzz->diags, file, track, (Span){0});
        add_checked(fuzz, &soundtrack, performance, scratch);
    }
    pack_for_a_board(fuzz, &soundtrack, spare);
    arena_destroy(&spare);
    return true;
}
