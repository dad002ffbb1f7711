// FamiTracker's and FamiStudio's text, played and packed. Input that is neither is tried as the notes of a tone.
// Seed: tests/assets/tunes/*.txt
#include "assets/audio/tone.h"
#include "tunes.h"

void fuzz_one(const Fuzz *fuzz) {
    if (try_tunes(fuzz, fuzz->content)) return;
    Soundtrack soundtrack = {.arena = fuzz->arena};
    Arena spare = arena_split(fuzz->arena);
    uint32_t size = (uint32_t)fuzz->content.size;
    const Performance *tone =
        tone_play(&spare, fuzz->diags, (Span){0}, size % AUDIO_CHANNELS, fuzz->content, size % 7 + 1);
    add_checked(fuzz, &soundtrack, tone, spare);
    pack_for_a_board(fuzz, &soundtrack, spare);
    arena_destroy(&spare);
}
