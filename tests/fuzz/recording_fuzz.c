// A WAV file, made into a sample.
#include "assets/audio/recording.h"
#include "fuzz.h"

void fuzz_one(const Fuzz *fuzz) {
    Recording recording;
    bool is_made =
        recording_read(fuzz->diags, fuzz->path, fuzz->content, (int)(fuzz->content.size % 8) * 5000, &recording);
    assert(is_made == !fuzz->diags->error_count);
    assert(!is_made || (recording.bytes.size % DPCM_LENGTH_UNIT == 1 && recording.bytes.size <= DPCM_MOST_BYTES));
}
