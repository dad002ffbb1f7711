/* What every channel does with its cells, the DPCM channel too: Gxx puts one off, and an echo repeats a note. */
#pragma once

#include "assets/audio/famitracker/famitracker.h"

enum { FT_LONGEST_DELAY = 0x7F }; /* Of Lxx and Sxx. */

typedef struct {
    const FtCell *delayed;
    int ticks_to_delayed;
    int echoes[FT_ECHOES]; /* The latest first. */
} FtCells;

FtCells ft_cells_create(void);
/* Returns whether the cell is put off. It is due when its ticks run out, or when the next row comes. */
bool ft_cells_delay(FtCells *cells, const FtCell *cell);
/* NULL if there is none. */
const FtCell *ft_cells_take_delayed(FtCells *cells);
/* The cell's note, which is never an echo. It is remembered for later ones. */
int ft_cells_note(FtCells *cells, const FtCell *cell);

/* Of the cell's last such effect, or -1. */
int ft_effect_value(const FtCell *cell, char letter);
/* The semitones of Txy. */
int ft_transposition(FtEffect effect);

static inline bool ft_runs_out(int *ticks) { return *ticks && !--*ticks; }
