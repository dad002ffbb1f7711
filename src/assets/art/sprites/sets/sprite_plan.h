/* All the sheets of a program, in sets that each have a pattern table and four palettes of their own.
 *
 * A sheet that is in several sets keeps its palette numbers and tile numbers in all of them where that is possible. It
 * is not always: three sheets of 128 tiles, in the sets AB, BC and AC, would need 384 numbers. So a sheet may have
 * several outfits, each a way to draw its frames, and each set says which it uses. A program that declares no set has
 * one. */
#pragma once

#include "assets/art/sprites/sprites.h"

enum { NO_OUTFIT = UINT8_MAX, MOST_OUTFITS = 254 };

typedef struct {
    Sheet sheet;
    Span span; /* Where the program names it. */
    bool is_streamed;
} PlanSheet;

typedef struct {
    Ids sheets;
    Span span;
} PlanSet;
typedef ARRAY(PlanSet) PlanSets;

/* How the board can change the tiles of a pattern table while they are on show, if it can. */
typedef struct {
    bool has_ram;
    uint32_t window_tiles;       /* How many it switches at once in ROM, or 0. */
    const char *others_that_can; /* Boards, for a remedy. May be NULL. */
} TileHardware;

typedef struct {
    const PlanSheet *sheets;
    uint32_t sheet_count;
    PlanSets sets;
    TileHardware hardware;
    bool is_tall;
    bool names_entries;   /* The program sets sprite colours or palettes by number, so files keep their numbering. */
    PatternTable *tables; /* Both. The sprites take the second, or all of it if its tiles change. */
} PlanRequest;

typedef struct {
    uint32_t sheet;
    const Metasprite *frames;
    uint32_t layout; /* Outfits with the same number have the same pixels in the same tiles. */
} Outfit;

typedef struct {
    uint8_t *outfits;   /* By sheet, or NO_OUTFIT. */
    Palettes palettes;  /* Finished. */
    PatternTable table; /* The streams' tiles are reserved. */
} PlannedSet;

typedef ARRAY(Pattern) Patterns;

/* A streamed sheet has the same tiles in all its sets, and they show one of its loads at a time. Where tiles are in RAM
 * a load is one frame, and there are two such stretches, one after the other: one shows while the other is filled. */
typedef struct {
    uint32_t sheet, first_tile, tile_count;
    ARRAY(Patterns) loads;
    uint32_t *load_of_frame;
} Stream;

typedef struct {
    ARRAY(Outfit) outfits; /* Each sheet that is in a set has one or more. */
    ARRAY(PlannedSet) sets;
    ARRAY(Stream) streams;
    bool has_own_sets;  /* The program declares them. */
    bool changes_tiles; /* While the game runs. */
    /* By sheet, where tiles are in RAM: its new tiles can be sent while its old ones, and those of every other sheet
     * that stays, are on show. */
    bool *can_move;
} SpritePlan;

/* A failure adds a diagnostic. */
bool sprite_plan_build(Arena *arena, Diags *diags, const PlanRequest *request, SpritePlan *plan);

/* NULL unless the sheet is streamed. */
const Stream *stream_of(const SpritePlan *plan, uint32_t sheet);
