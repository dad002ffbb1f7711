/* Why a background does not fit, in words and on a copy of the picture. */
#pragma once

#include "assets/art/background/background.h"

typedef ARRAY(Area) Faults;

/* Adds an error for a background that does not fit, and returns every place at fault. `last_remedy` ends its advice. */
Faults faults_report(Diags *diags, const BackgroundRequest *request, const Background *background,
                     const char *last_remedy);

/* The picture at its file's size, with the places outlined and all else dimmed. */
Bytes faults_png(Arena *arena, const Drawing *drawing, const MasterPalette *master, const Faults *faults);

/* Warns of each layout whose palette numbers were not kept. */
void faults_warn_of_lost_numbers(Diags *diags, const BackgroundRequest *request, const Background *background);
