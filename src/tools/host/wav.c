#include "tools/host/wav.h"

#include <string.h>

/* The console runs only on little-endian machines, so this is the file's own layout. */
typedef struct {
    char riff[4];
    uint32_t file_bytes;
    char wave[4], format[4];
    uint32_t format_bytes;
    uint16_t encoding, channels;
    uint32_t sample_rate, bytes_per_second;
    uint16_t bytes_per_sample, bits_per_sample;
    char data[4];
    uint32_t data_bytes;
} WavHeader;

static const WavHeader empty = {"RIFF", 0,  "WAVE", "fmt ", 16, 1, 1, CONSOLE_SAMPLE_RATE, CONSOLE_SAMPLE_RATE * 2,
                                2,      16, "data", 0};

void wav_add(Wav *wav, Sound sound) {
    if (!wav->bytes.length) text_append(&wav->bytes, &empty, sizeof empty);
    if (sound.count) text_append(&wav->bytes, sound.samples, sound.count * sizeof *sound.samples);
}

Bytes wav_finish(Wav *wav) {
    wav_add(wav, (Sound){0});
    WavHeader header = empty;
    header.file_bytes = (uint32_t)(wav->bytes.length - offsetof(WavHeader, wave));
    header.data_bytes = (uint32_t)(wav->bytes.length - sizeof header);
    memcpy(wav->bytes.chars, &header, sizeof header);
    return text_bytes(&wav->bytes);
}
