#include "assets/audio/tone.h"

#include <ctype.h>
#include <string.h>

enum { REST = -1, NOT_A_NOTE = -2, FIRST_VOLUME = 12, LAST_VOLUME = 5, SQUARE_DUTY = 2 };

typedef struct {
    int note;
    uint32_t ticks;
} ToneNote;

static int index_in(const char *letters, uint8_t letter) {
    const char *found = letter ? strchr(letters, toupper(letter)) : NULL;
    return found ? (int)(found - letters) : NOT_A_NOTE;
}

static int read_note(AudioChannel channel, const uint8_t *word, size_t length) {
    if (length == 1 && *word == '-') return REST;
    if (channel == AUDIO_NOISE) return length == 1 ? index_in("0123456789ABCDEF", *word) : NOT_A_NOTE;
    int letter = index_in("C D EF G A B", *word), shift = length != 3      ? 0
                                                          : word[1] == '#' ? 1
                                                          : word[1] == 'b' ? -1
                                                                           : 0;
    if (letter < 0 || length != (shift ? 3 : 2) || !isdigit(word[length - 1])) return NOT_A_NOTE;
    /* The triangle takes twice as long over a wave. */
    int note = (word[length - 1] - '0' - (channel != AUDIO_TRIANGLE)) * 12 + letter + shift;
    return note >= AUDIO_LOWEST_NOTE && note < AUDIO_NOTES ? note : NOT_A_NOTE;
}

static void refuse(Diags *diags, Span span, AudioChannel channel, const char *message) {
    const char *notes = channel == AUDIO_NOISE      ? "digits from 0 to F"
                        : channel == AUDIO_TRIANGLE ? "notes from A0 to B7, such as F#3 or Bb2"
                                                    : "notes from A1 to B8, such as F#5 or Bb4";
    diag_remedy(diag_add(diags, DIAG_BAD_TONE, span, "%s", message),
                "write %s, with spaces between; '-' is a rest, and '.' holds a note", notes);
}

/* Each note fades, so that two alike are heard as two. The triangle has no volume, and leaves a gap instead. */
static void play_note(Performance *performance, AudioChannel channel, ToneNote note, bool is_repeated) {
    for (uint32_t tick = 0; tick < note.ticks; tick++) {
        int fall = (int)((FIRST_VOLUME - LAST_VOLUME) * tick / MAX(note.ticks - 1, 1U));
        ChannelOutput output = {.volume = FIRST_VOLUME - fall, .note = note.note, .period = note.note};
        if (note.note == REST || (channel == AUDIO_TRIANGLE && is_repeated && tick && tick + 1 == note.ticks)) {
            output.volume = 0;
        } else if (channel != AUDIO_NOISE) {
            output.duty = SQUARE_DUTY;
            output.period = performance->periods[note.note];
        }
        performance_add(performance, channel, output, tick ? MARK_NONE : MARK_ONSET);
    }
}

const Performance *tone_play(Arena *arena, Diags *diags, Span span, AudioChannel channel, Bytes notes,
                             uint32_t ticks_each) {
    Performance *performance = performance_create(arena, false);
    ARRAY(ToneNote) tune = {0};
    uint32_t total = 0;
    for (size_t at = 0, length; at < notes.size; at += length + 1) {
        const uint8_t *word = notes.data + at;
        for (length = 0; at + length < notes.size && word[length] != ' ';) length++;
        if (!length) continue;
        if (!performance_allows(performance, total += ticks_each, diags, span)) return NULL;
        if (length == 1 && *word == '.' && tune.count) {
            ARRAY_LAST(&tune).ticks += ticks_each;
            continue;
        }
        ARRAY_PUSH(arena, &tune, (ToneNote){read_note(channel, word, length), ticks_each});
        if (ARRAY_LAST(&tune).note != NOT_A_NOTE) continue;
        refuse(diags, span, channel,
               string_format(diags->arena, "'%s' is not a note that this channel can play",
                             string_printable(diags->arena, (const char *)word, length)));
        return NULL;
    }
    if (!tune.count) {
        refuse(diags, span, channel, "this tone has no notes");
        return NULL;
    }
    for (uint32_t i = 0; i < tune.count; i++)
        play_note(performance, channel, tune.items[i],
                  i + 1 < tune.count && tune.items[i + 1].note == tune.items[i].note);
    return performance;
}
