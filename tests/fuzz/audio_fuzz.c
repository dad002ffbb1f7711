// FamiTracker's and FamiStudio's text, played and packed. Input that is neither is tried as the notes of a tone.
// Seed: tests/assets/tunes/*.txt
#include "assets/audio/audio_file.h"
#include "assets/audio/tone.h"
#include "assets/catalog/sound_tables.h"
#include "fuzz.h"

enum { MOST_TRACKS_TRIED = 3 };

static void pack(const Fuzz *fuzz, Soundtrack *soundtrack, const Performance *performance, Arena scratch) {
    for (AudioChannel channel = 0; performance && channel < AUDIO_CHANNELS; channel++) {
        Arena own = scratch;
        Part part = part_cut(&own, performance, channel);
        ARRAY_FOR (segment, &part.segments)
            assert(segment->length >= SHORTEST_SEGMENT && segment->length <= LONGEST_SEGMENT);
        assert(!part.segments.count || (part.effect_end && part.loop_start < part.segments.count));
    }
    if (performance) soundtrack_add(soundtrack, performance, fuzz->diags, (Span){0});
}

void fuzz_one(const Fuzz *fuzz) {
    const AudioFile *file = audio_file_parse(fuzz->diags, fuzz->path, fuzz->content);
    assert(!file == !!fuzz->diags->error_count);
    Soundtrack soundtrack = {.arena = fuzz->arena};
    Arena spare = arena_split(fuzz->arena);
    for (uint32_t track = 0; file && track < MIN(file->titles.count, (uint32_t)MOST_TRACKS_TRIED); track++) {
        Arena scratch = spare;
        const Performance *performance = audio_file_play(&scratch, fuzz->diags, file, track);
        pack(fuzz, &soundtrack, performance, scratch);
    }
    if (!file) {
        uint32_t size = (uint32_t)fuzz->content.size;
        const Performance *tone =
            tone_play(&spare, fuzz->diags, (Span){0}, size % AUDIO_CHANNELS, fuzz->content, size % 7 + 1);
        pack(fuzz, &soundtrack, tone, spare);
    }
    sound_tables(&soundtrack, board_specs[fuzz->content.size % 4], fuzz->diags, &(SoundTables){0}, spare);
}
