#include "assets/audio/wave_file.h"

#include <math.h>
#include <sndfile.h>
#include <string.h>

#include "base/cursor.h"

enum { CHUNK_VALUES = 4096, MOST_CHANNELS = 64, HIGHEST_HERTZ = 384000 };

typedef struct {
    Bytes content;
    sf_count_t at;
} Stream;

static sf_count_t stream_size(void *context) { return (sf_count_t)((Stream *)context)->content.size; }
static sf_count_t stream_tell(void *context) { return ((Stream *)context)->at; }

static sf_count_t stream_seek(sf_count_t offset, int from, void *context) {
    Stream *stream = context;
    sf_count_t size = stream_size(stream), start = from == SF_SEEK_SET ? 0 : from == SF_SEEK_CUR ? stream->at : size;
    return stream->at = offset < -start ? 0 : offset > size - start ? size : start + offset;
}

static sf_count_t stream_read(void *to, sf_count_t count, void *context) {
    Stream *stream = context;
    count = MAX(MIN(count, stream_size(stream) - stream->at), 0);
    memcpy(to, stream->content.data + stream->at, (size_t)count);
    stream->at += count;
    return count;
}

static bool refuse(Diags *diags, const char *path, const char *message, const char *remedy) {
    diag_remedy(diag_add_file(diags, DIAG_BAD_SAMPLE, path, "%s", message), "%s", remedy);
    return false;
}

static void mix_down(SNDFILE *file, int channels, int16_t *values, Wave *wave) {
    float chunk[CHUNK_VALUES];
    int count = 0;
    for (sf_count_t got; (got = sf_readf_float(file, chunk, MIN(CHUNK_VALUES / channels, wave->count - count))) > 0;)
        for (const float *frame = chunk; got--; frame += channels) {
            int sum = 0;
            for (int i = 0; i < channels; i++) sum += (int)fminf(fmaxf(frame[i] * 32768, INT16_MIN), INT16_MAX);
            values[count++] = (int16_t)(sum / channels);
        }
    wave->values = values;
    wave->count = count;
}

/* libsndfile reads what there is of a file that is cut. A writer that could not go back leaves the size at its most. */
static bool is_cut(Bytes content) {
    Cursor header = {.rest = content};
    bool is_riff = !memcmp(cursor_take(&header, 4).data, "RIFF", 4);
    uint32_t size = cursor_long(&header);
    return is_riff && size < INT32_MAX - 0x10000 && size > content.size;
}

bool wave_file_read(Arena *arena, Diags *diags, const char *path, Bytes content, int most_seconds, Wave *wave) {
    static const char save_again[] = "save it from a sound editor as a WAV file";
    /* Its other formats are lossy, or rare, and decoders of the first kind do not agree to the last bit. */
    if (content.size < 12 || memcmp(content.data + 8, "WAVE", 4) != 0)
        return refuse(diags, path, "this is not a WAV file", save_again);
    if (is_cut(content)) return refuse(diags, path, "the file is cut short", save_again);
    Stream stream = {content, 0};
    SF_INFO info = {0};
    SF_VIRTUAL_IO calls = {stream_size, stream_seek, stream_read, NULL, stream_tell};
    SNDFILE *file = sf_open_virtual(&calls, SFM_READ, &info, &stream);
    if (!file)
        return refuse(diags, path, string_format(arena, "the file cannot be read: %s", sf_strerror(NULL)), save_again);

    const char *fault = NULL;
    if (info.channels > MOST_CHANNELS || info.samplerate > HIGHEST_HERTZ)
        fault = string_format(arena, "a recording has at most %d channels and %d Hz", MOST_CHANNELS, HIGHEST_HERTZ);
    else if (info.frames > (sf_count_t)most_seconds * info.samplerate)
        fault = string_format(arena, "this recording lasts longer than the limit of %d seconds", most_seconds);
    if (!fault) {
        /* No encoding has less than a bit for each value. */
        *wave = (Wave){.count = (int)MIN(info.frames, 8 * stream_size(&stream)), .hertz = info.samplerate};
        mix_down(file, info.channels, ARENA_ARRAY(arena, int16_t, (size_t)wave->count), wave);
    }
    sf_close(file);
    return !fault || refuse(diags, path, fault, "cut out the part that is wanted, and save that");
}
