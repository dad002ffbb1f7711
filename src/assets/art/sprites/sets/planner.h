/* What the steps of sprite_plan_build share. Private to this folder. */
#pragma once

#include "assets/art/sprites/sets/sprite_plan.h"

/* A sheet's frames as shapes, under palettes that are numbered for this cut alone. */
typedef struct {
    const ShapedFrame *frames;
    Palettes palettes; /* Only the entries that its used frames need. */
    bool is_numbered;
} SheetCut;

/* A sheet in one set. */
typedef struct {
    uint32_t sheet;
    const SheetCut *cut;
    uint8_t palettes[PALETTE_COUNT]; /* The set's palette for each of the cut's. */
} Member;

typedef struct {
    Span span;
    ARRAY(Member) members; /* Streamed sheets first, then those that are in the most sets. */
    Palettes palettes;
} Group;

typedef struct {
    uint32_t original; /* The sheet that this is a recolouring of, or its own number. */
    uint32_t set_count;
    bool is_streamed, is_thrifty;
    SheetCut own_cut; /* As it would be alone. */
    uint8_t last_palettes[PALETTE_COUNT];
} SheetState;

typedef struct {
    Arena *arena;
    Diags *diags;
    const PlanRequest *request;
    SheetState *sheets;
    ARRAY(Group) groups; /* By set. */
    uint32_t room;       /* The tiles that a set may take. */
    SpritePlan *plan;
} Planner;

static inline uint32_t tiles_in_shape(const Planner *planner) { return planner->request->is_tall ? 2 : 1; }
static inline const Sheet *planner_sheet(const Planner *planner, uint32_t sheet) {
    return &planner->request->sheets[sheet].sheet;
}

/* recolors.c */
/* Sets each sheet's `original`. Returns whether any is another's. */
bool find_recolors(Planner *planner);
/* The original's cut in the sheet's own colours. */
Palettes recolor_palettes(const Planner *planner, uint32_t sheet, const Palettes *of_original);

/* set_palettes.c */
bool cut_each_sheet(Planner *planner);
/* Gives a set its palettes, and each member a cut and palette numbers. */
bool choose_set_palettes(Planner *planner, Group *group);

/* set_tiles.c */
/* The fewest that the member needs, and those that the whole set does. */
uint32_t count_member_tiles(const Planner *planner, const Member *member);
uint32_t count_set_tiles(const Planner *planner, const Member *members, uint32_t count);
/* Makes the plan's sets, streams and outfits. Every set must have room. */
bool number_tiles(Planner *planner);

/* streams.c */
/* The most shapes in any one frame. */
uint32_t stream_most_shapes(const Planner *planner, uint32_t sheet);
/* Reserves each stream's tiles in its sets' tables, and fills its loads. */
bool place_streams(Planner *planner);
/* Where a shape is in the load of a frame. */
uint32_t stream_tile(const Planner *planner, const Stream *stream, uint32_t frame, Shape shape);

/* sprite_plan.c */
/* An error at the set, or where there is none at its first sheet. It starts with "this set" or "the program's sprites".
 */
Diag *report_set(const Planner *planner, const Group *group, const char *fault);
const Member *group_member(const Group *group, uint32_t sheet);
