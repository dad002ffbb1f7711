/* What a module may hold, whichever kind of file it is read from. */
#include <string.h>

#include "assets/audio/chips.h"
#include "assets/audio/famitracker/famitracker.h"

static const char TRACK_EFFECTS[] = "BCDFO", CHANNEL_EFFECTS[] = "012347=AEGHIKLMNPQRSTVWXYZ",
                  OTHER_CHIPS_EFFECTS[] = "J";

static bool is_among(char letter, const char *letters) { return letter && strchr(letters, letter); }

bool famitracker_add_cell(Arena *arena, FtModule *module, FtTrack *track, FtCell cell) {
    uint8_t kept = 0;
    for (int i = 0; i < cell.effect_count; i++) {
        FtEffect effect = cell.effects[i];
        if (!is_among(effect.letter, OTHER_CHIPS_EFFECTS)) cell.effects[kept++] = effect;
        /* No volume is so high. */
        if (effect.letter == 'E' && effect.value > AUDIO_LOUDEST) module->is_from_original = false;
    }
    cell.effect_count = kept;
    if (!kept && cell.note == FT_NO_NOTE && cell.instrument == FT_NO_INSTRUMENT && cell.volume == FT_NO_VOLUME)
        return true;
    if (module->cell_count == FT_MOST_CELLS) return false;
    module->cell_count++;
    ARRAY_PUSH(arena, &track->cells, cell);
    return true;
}

void famitracker_finish(Arena *arena, FtModule *module) {
    for (int kind = 0; kind < FT_MACRO_KINDS; kind++)
        for (int number = 0; number < FT_MOST_MACROS; number++) {
            FtMacro *macro = module->macros[kind][number];
            if (!macro) continue;
            if (macro->loop < 0 || macro->loop >= macro->count) macro->loop = -1;
            if (macro->release < 0 || macro->release >= macro->count) macro->release = -1;
            if (!macro->count) module->macros[kind][number] = NULL;
        }
    for (int number = 0; number < FT_MOST_SAMPLES; number++)
        module->samples[number] = dpcm_playable(arena, module->samples[number]);
}

/* An expansion chip's column may hold what changes nothing without a note, such as a volume. */
static bool needs_chip(const FtCell *cell) {
    bool is_heard = cell->note < AUDIO_NOTES;
    for (int i = 0; i < cell->effect_count; i++) is_heard |= is_among(cell->effects[i].letter, TRACK_EFFECTS);
    return is_heard;
}

static const FtEffect *unknown_effect(const FtCell *cell) {
    for (const FtEffect *effect = cell->effects; effect < cell->effects + cell->effect_count; effect++)
        if (!is_among(effect->letter, TRACK_EFFECTS) && !is_among(effect->letter, CHANNEL_EFFECTS)) return effect;
    return NULL;
}

static uint8_t chip_of_instrument(const FtModule *module, const FtCell *cell) {
    return cell->note < AUDIO_NOTES && cell->instrument < FT_MOST_INSTRUMENTS
               ? module->instruments[cell->instrument].chip
               : 0;
}

bool famitracker_can_play(const FtModule *module, const FtCell *cell) {
    if (cell->column >= AUDIO_ALL_CHANNELS) return !needs_chip(cell);
    return !unknown_effect(cell) && !chip_of_instrument(module, cell);
}

void famitracker_refuse(Diags *diags, const FtModule *module, const FtTrack *track, const FtCell *cell, Span place) {
    static const char *const channels[] = {"pulse 1", "pulse 2", "triangle", "noise", "DPCM"};
    Arena *arena = diags->arena;
    const FtEffect *effect = unknown_effect(cell);
    const char *message = chips_refusal(arena, (uint32_t)module->chips), *remedy = CHIPS_REMEDY;
    if (cell->column < AUDIO_ALL_CHANNELS && effect) {
        message = string_format(arena, "%s has the effect %s%02X, which is not one of Dn-FamiTracker's",
                                channels[cell->column], string_printable(arena, &effect->letter, 1), effect->value);
        remedy = "remove it";
    } else if (cell->column < AUDIO_ALL_CHANNELS) {
        message = string_format(arena, "%s plays instrument %02X, which is for the %s", channels[cell->column],
                                cell->instrument, chip_names(arena, chip_of_instrument(module, cell)));
        remedy = "give the note a 2A03 instrument";
    }
    diag_remedy(diag_add(diags, DIAG_AUDIO_UNSUPPORTED, cell->span.file ? cell->span : place,
                         "track \"%s\", pattern %02X, row %02X: %s", track->name, cell->pattern, cell->row, message),
                "%s", remedy);
}
