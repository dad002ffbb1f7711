#include "assets/audio/famitracker/famitracker_cells.h"

#include <string.h>

FtCells ft_cells_create(void) { return (FtCells){.echoes = {FT_NO_NOTE, FT_NO_NOTE, FT_NO_NOTE, FT_NO_NOTE}}; }

bool ft_cells_delay(FtCells *cells, const FtCell *cell) {
    for (const FtEffect *effect = cell->effects; effect < cell->effects + cell->effect_count; effect++) {
        if (effect->letter != 'G' || !effect->value) continue;
        cells->delayed = cell;
        cells->ticks_to_delayed = effect->value + 1;
        return true;
    }
    return false;
}

const FtCell *ft_cells_take_delayed(FtCells *cells) {
    const FtCell *cell = cells->delayed;
    cells->delayed = NULL;
    cells->ticks_to_delayed = 0;
    return cell;
}

int ft_effect_value(const FtCell *cell, char letter) {
    for (int i = cell->effect_count; i--;)
        if (cell->effects[i].letter == letter) return cell->effects[i].value;
    return -1;
}

int ft_transposition(FtEffect effect) { return effect.value & 0x80 ? -(effect.value & 15) : effect.value & 15; }

/* An echo has the pitch at which the note ends up. */
static int semitones_moved(const FtCell *cell) {
    for (int i = cell->effect_count; i--;) {
        FtEffect effect = cell->effects[i];
        if (effect.letter == 'Q') return effect.value & 15;
        if (effect.letter == 'R') return -(effect.value & 15);
        if (effect.letter == 'T') return ft_transposition(effect);
    }
    return 0;
}

int ft_cells_note(FtCells *cells, const FtCell *cell) {
    if (cell->note == FT_NO_NOTE || cell->note == FT_RELEASE) return cell->note;
    int note = cell->note >= FT_ECHO ? cells->echoes[cell->note - FT_ECHO] : cell->note;
    memmove(cells->echoes + 1, cells->echoes, (FT_ECHOES - 1) * sizeof *cells->echoes);
    cells->echoes[0] = note < AUDIO_NOTES ? audio_clamp(note + semitones_moved(cell), 0, AUDIO_NOTES - 1) : note;
    return note;
}
