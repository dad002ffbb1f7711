/* Finds what the driver cannot play, so that no tune is changed in silence. */
#include <string.h>

#include "assets/audio/famitracker/famitracker.h"

enum { MOST_REPORTED = 10, LONGEST_DELAY = 0x7F };

static const char TRACK_EFFECTS[] = "BCDFO", CHANNEL_EFFECTS[] = "012347AGLPQRSTV";
static const char *const COLUMN_NAMES[FT_COLUMNS] = {"pulse 1", "pulse 2", "triangle", "noise", "DPCM"};

typedef struct {
    const char *message, *remedy;
} Complaint;

static bool is_among(char letter, const char *letters) { return letter && strchr(letters, letter); }

static bool is_supported(FtEffect effect, uint32_t column) {
    if (is_among(effect.letter, TRACK_EFFECTS)) return true;
    /* The DPCM channel is silent, and its level stays at zero. */
    if (column == AUDIO_CHANNELS) return effect.letter != 'Z' || !effect.value;
    return is_among(effect.letter, CHANNEL_EFFECTS) && !(is_among(effect.letter, "SL") && effect.value > LONGEST_DELAY);
}

static const char *remedy_for(char letter) {
    if (is_among(letter, "HI")) return "use 1xx, 2xx or a pitch macro in place of the hardware sweep";
    if (is_among(letter, "EMN")) return "use the volume column, Axy or a volume macro";
    if (is_among(letter, "SLX")) return "end the note with ---, ===, or Sxx up to S7F";
    return "remove it; the effects are 0 to 4, 7, A to D, F, G, L, O to T, and V";
}

static Complaint complaint_about(Arena *arena, const FtModule *module, const FtCell *cell, uint32_t column) {
    for (const FtEffect *effect = cell->effects; effect < cell->effects + cell->effect_count; effect++) {
        if (is_supported(*effect, column)) continue;
        return (Complaint){string_format(arena, "the effect %s%02X is not supported",
                                         string_printable(arena, &effect->letter, 1), effect->value),
                           remedy_for(effect->letter)};
    }
    if (cell->note == FT_ECHO) return (Complaint){"the echo buffer is not supported", "write the note itself"};
    if (cell->note >= AUDIO_NOTES) return (Complaint){0};
    if (column == AUDIO_CHANNELS)
        return (Complaint){"DPCM samples are not supported", "play the drums on the noise and triangle channels"};
    if (cell->instrument < FT_MOST_INSTRUMENTS && !module->instruments[cell->instrument].is_defined)
        return (Complaint){string_format(arena, "the module has no 2A03 instrument %02X", cell->instrument),
                           "give the note an instrument that exists"};
    return (Complaint){0};
}

static bool is_played(const FtTrack *track, uint32_t pattern, uint32_t column) {
    ARRAY_FOR (order, &track->orders)
        if (order->patterns[column] == pattern) return true;
    return false;
}

/* Returns the count, with its own added. */
static int check_pattern(Diags *diags, const FtModule *module, const FtTrack *track, uint32_t pattern, int reported) {
    for (uint32_t column = 0; column < FT_COLUMNS; column++) {
        if (!track->patterns[pattern].count || !is_played(track, pattern, column)) continue;
        for (uint32_t row = 0; row < (uint32_t)track->rows && reported < MOST_REPORTED; row++) {
            const FtCell *cell = famitracker_cell(track, pattern, row, column);
            Complaint complaint = cell ? complaint_about(diags->arena, module, cell, column) : (Complaint){0};
            if (!complaint.message) continue;
            diag_remedy(diag_add(diags, DIAG_AUDIO_UNSUPPORTED, cell->span,
                                 "track \"%s\", pattern %02X, row %02X, %s: %s", track->name, pattern, row,
                                 COLUMN_NAMES[column], complaint.message),
                        "%s", complaint.remedy);
            reported++;
        }
    }
    return reported;
}

bool famitracker_check(Diags *diags, const FtModule *module) {
    int reported = 0;
    ARRAY_FOR (track, &module->tracks)
        for (uint32_t pattern = 0; pattern < FT_MOST_PATTERNS; pattern++)
            reported = check_pattern(diags, module, *track, pattern, reported);
    return !reported;
}
