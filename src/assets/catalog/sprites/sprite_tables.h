/* A catalog's sheets: into the plan of their sets, and out as tile banks and the tables that lib/nes/sprites reads.
 *
 * A look is a frame in one outfit. In a program with no sets and no streams, the looks are the frames. */
#pragma once

#include "assets/catalog/catalog.h"

/* The table of the looks' pieces holds pointers, so it must fit in one bank. */
enum { MOST_LOOKS = 8192 };

typedef ARRAY(const Metasprite *) Looks;

/* set_tables.c */
/* The parts that ArtProject.sprites needs. */
PlanRequest sprite_plan_request(const Catalog *catalog);
/* Whether the library keeps track, while the game runs, of which sheets can be drawn. */
bool sprite_sheets_have_states(const Catalog *catalog);
/* Writes the constants of sprite_sets.pas. False after a report. */
bool sprite_sets_write(Text *text, const Catalog *catalog, Looks *looks);

/* sprite_banks.c */
/* Where tiles are in ROM: adds those of the sets and streams to `chr`, and fills `set_banks`. False after a report. */
bool sprite_banks_append(Catalog *catalog, Text *chr);

/* frame_tables.c */
/* The text of a unit, with all the sheets' tables. Empty after a report. */
Bytes sprite_tables(const Catalog *catalog);
