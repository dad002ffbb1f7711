/* Gives each shape a tile's number in every set that needs it.
 *
 * This is greedy graph colouring: the shapes in the most sets go first, and each takes the highest number that is free
 * in all of them. One that finds none takes a number in each set by itself, which cannot fail where every set has room.
 * Its sheet then has more than one layout, and where tiles are in RAM it has to move when the set changes. */
#include <string.h>

#include "assets/art/sprites/sets/planner.h"
#include "base/bitset.h"

typedef struct {
    Bitset sets;   /* Those that need it. */
    Bitset wishes; /* Those of its sheets. A number that is free there too lets another cut of them stay on show. */
    uint32_t set_count;
    uint8_t *tiles; /* By set. */
} ShapeUse;

typedef struct {
    Planner *planner;
    Interner shapes;
    ARRAY(ShapeUse) uses;
    Interner layouts; /* Of TileLayout. */
} Numbering;

/* By tile: 1 more than the number of the shape that starts there, or 0. */
typedef struct {
    uint32_t shapes[TABLE_TILES];
} TileLayout;

static const ShapedFrame *used_frame(const Planner *planner, const Member *member, uint32_t number) {
    static const ShapedFrame blank = {0};
    return planner_sheet(planner, member->sheet)->frames.items[number].is_unused ? &blank
                                                                                 : &member->cut->frames[number];
}

#define FOR_PIECES(piece, planner, member)                                                                             \
    for (uint32_t frame = 0; frame < planner_sheet(planner, (member)->sheet)->frames.count; frame++)                   \
        ARRAY_FOR (piece, &used_frame(planner, member, frame)->pieces)

uint32_t count_member_tiles(const Planner *planner, const Member *member) {
    return count_set_tiles(planner, member, 1);
}

uint32_t count_set_tiles(const Planner *planner, const Member *members, uint32_t count) {
    uint32_t streamed = 0;
    for (const Member *member = members; member < members + count; member++)
        if (planner->sheets[member->sheet].is_streamed)
            streamed +=
                MAX(stream_most_shapes(planner, member->sheet), 1U) * (planner->request->hardware.has_ram ? 2 : 1);
    Arena scratch = *planner->arena;
    Interner shapes = {.arena = &scratch, .key_bytes = sizeof(Shape)};
    for (const Member *member = members; member < members + count; member++)
        if (!planner->sheets[member->sheet].is_streamed)
            FOR_PIECES (piece, planner, member) interner_add(&shapes, &piece->shape);
    return (streamed + interner_count(&shapes)) * tiles_in_shape(planner);
}

static void note_shapes(Numbering *numbering, uint32_t set, const Member *member) {
    const Planner *planner = numbering->planner;
    uint32_t set_count = planner->groups.count;
    Bitset of_sheet = bitset_create(planner->arena, set_count), needers = bitset_create(planner->arena, set_count);
    for (uint32_t other = 0; other < set_count; other++) {
        if (other == set || !planner->plan->changes_tiles) bitset_add(needers, other);
        if (bitset_has(needers, other) || group_member(&planner->groups.items[other], member->sheet))
            bitset_add(of_sheet, other);
    }
    FOR_PIECES (piece, planner, member) {
        uint32_t number = interner_add(&numbering->shapes, &piece->shape);
        if (number == numbering->uses.count)
            ARRAY_PUSH(planner->arena, &numbering->uses,
                       (ShapeUse){bitset_create(planner->arena, set_count), bitset_create(planner->arena, set_count), 0,
                                  ARENA_ARRAY(planner->arena, uint8_t, set_count)});
        bitset_union(numbering->uses.items[number].sets, needers);
        bitset_union(numbering->uses.items[number].wishes, of_sheet);
    }
}

static bool is_free(const Planner *planner, uint32_t set, uint32_t tile) {
    const uint8_t *states = planner->plan->sets.items[set].table.states;
    return states[tile] == TILE_FREE && states[tile + tiles_in_shape(planner) - 1] == TILE_FREE;
}

/* The highest tile that is free in all of `sets`, or without them in `lone_set`. */
static int find_tile(const Planner *planner, const Bitset *sets, uint32_t lone_set) {
    int step = (int)tiles_in_shape(planner);
    for (int tile = TABLE_TILES - step; tile >= 0; tile -= step) {
        bool suits = true;
        for (uint32_t set = 0; set < planner->groups.count && suits; set++)
            suits = !(sets ? bitset_has(*sets, set) : set == lone_set) || is_free(planner, set, (uint32_t)tile);
        if (suits) return tile;
    }
    return NO_TILE;
}

static void place_shape(Numbering *numbering, uint32_t number) {
    const Planner *planner = numbering->planner;
    ShapeUse *use = &numbering->uses.items[number];
    Shape shape;
    memcpy(&shape, interner_key(&numbering->shapes, number), sizeof shape);
    int tile = find_tile(planner, &use->wishes, 0);
    if (tile == NO_TILE) tile = find_tile(planner, &use->sets, 0);
    for (uint32_t set = 0; set < planner->groups.count; set++) {
        if (!bitset_has(use->sets, set)) continue;
        if (tile == NO_TILE || !is_free(planner, set, (uint32_t)tile)) tile = find_tile(planner, NULL, set);
        PatternTable *table = &planner->plan->sets.items[set].table;
        use->tiles[set] = (uint8_t)tile;
        for (uint32_t half = 0; half < tiles_in_shape(planner); half++) {
            table->tiles[use->tiles[set] + half] = shape_pattern(shape, half);
            table->states[use->tiles[set] + half] = TILE_USED;
        }
    }
}

static void place_shapes(Numbering *numbering) {
    const Planner *planner = numbering->planner;
    for (uint32_t set = 0; set < planner->groups.count; set++)
        ARRAY_FOR (member, &planner->groups.items[set].members)
            if (!planner->sheets[member->sheet].is_streamed) note_shapes(numbering, set, member);
    ARRAY_FOR (use, &numbering->uses)
        for (uint32_t set = 0; set < planner->groups.count; set++) use->set_count += bitset_has(use->sets, set);
    for (uint32_t set_count = planner->groups.count; set_count; set_count--)
        for (uint32_t number = 0; number < numbering->uses.count; number++)
            if (numbering->uses.items[number].set_count == set_count) place_shape(numbering, number);
}

static bool have_same_frames(const Planner *planner, const Outfit *a, const Outfit *b) {
    for (uint32_t i = 0; i < planner_sheet(planner, a->sheet)->frames.count; i++) {
        const Metasprite *first = &a->frames[i], *second = &b->frames[i];
        if (first->sprites.count != second->sprites.count ||
            (first->sprites.count &&
             memcmp(first->sprites.items, second->sprites.items, first->sprites.count * sizeof(Sprite)) != 0))
            return false;
    }
    return true;
}

/* A tall sprite's tile has bit 0 set for the second pattern table. */
static uint32_t find_outfit(Numbering *numbering, uint32_t set, const Member *member) {
    const Planner *planner = numbering->planner;
    const Stream *stream = stream_of(planner->plan, member->sheet);
    Metasprite *frames = ARENA_ARRAY(planner->arena, Metasprite, planner_sheet(planner, member->sheet)->frames.count);
    TileLayout layout = {0};
    FOR_PIECES (piece, planner, member) {
        uint32_t shape = stream ? 0 : (uint32_t)interner_find(&numbering->shapes, &piece->shape);
        uint32_t tile =
            stream ? stream_tile(planner, stream, frame, piece->shape) : numbering->uses.items[shape].tiles[set];
        if (!stream) layout.shapes[tile] = shape + 1;
        uint8_t palette = member->palettes[piece->attributes & SPRITE_PALETTE_BITS];
        ARRAY_PUSH(planner->arena, &frames[frame].sprites,
                   (Sprite){piece->x, piece->y, (uint8_t)(tile | planner->request->is_tall),
                            (uint8_t)((piece->attributes & ~SPRITE_PALETTE_BITS) | palette)});
    }
    Outfit outfit = {member->sheet, frames, interner_add(&numbering->layouts, &layout)};
    ARRAY_FOR (twin, &planner->plan->outfits)
        if (twin->sheet == outfit.sheet && twin->layout == outfit.layout && have_same_frames(planner, twin, &outfit))
            return (uint32_t)(twin - planner->plan->outfits.items);
    ARRAY_PUSH(planner->arena, &planner->plan->outfits, outfit);
    return planner->plan->outfits.count - 1;
}

static const TileLayout *layout_in(const Numbering *numbering, const PlannedSet *set, uint32_t sheet) {
    if (set->outfits[sheet] == NO_OUTFIT) return NULL;
    return interner_key(&numbering->layouts, numbering->planner->plan->outfits.items[set->outfits[sheet]].layout);
}

/* Whether the new tiles of `mover` would overwrite a tile of a sheet that is in both sets. */
static bool spoils_staying_tiles(const Numbering *numbering, const PlannedSet *from, const PlannedSet *to,
                                 uint32_t mover) {
    const TileLayout *new = layout_in(numbering, to, mover);
    for (uint32_t sheet = 0; sheet < numbering->planner->request->sheet_count; sheet++) {
        const TileLayout *old = to->outfits[sheet] == NO_OUTFIT ? NULL : layout_in(numbering, from, sheet);
        for (uint32_t tile = 0; old && tile < TABLE_TILES; tile++)
            if (new->shapes[tile] && old->shapes[tile] && new->shapes[tile] != old->shapes[tile]) return true;
    }
    return false;
}

static bool can_move(const Numbering *numbering, uint32_t sheet) {
    const Planner *planner = numbering->planner;
    ARRAY_FOR (from, &planner->plan->sets) {
        ARRAY_FOR (to, &planner->plan->sets) {
            const TileLayout *old = layout_in(numbering, from, sheet), *new = layout_in(numbering, to, sheet);
            if (!old || !new || old == new || !spoils_staying_tiles(numbering, from, to, sheet)) continue;
            Diag *diag =
                diag_add(planner->diags, DIAG_SHEET_BLINKS, planner->groups.items[to - planner->plan->sets.items].span,
                         "the figures of %s are missing for a few frames when this set follows another",
                         planner_sheet(planner, sheet)->drawing.path);
            diag_note(diag, planner->groups.items[from - planner->plan->sets.items].span,
                      "in this one they have other tiles, and the two have no room for both at once");
            diag_remedy(diag, "leave more tiles free in those sets, or change between them only with a new scene");
            return false;
        }
    }
    return true;
}

bool number_tiles(Planner *planner) {
    SpritePlan *plan = planner->plan;
    uint32_t sheet_count = planner->request->sheet_count;
    ARRAY_FOR (group, &planner->groups)
        ARRAY_PUSH(planner->arena, &plan->sets,
                   (PlannedSet){memset(ARENA_ARRAY(planner->arena, uint8_t, sheet_count), NO_OUTFIT, sheet_count),
                                group->palettes, planner->request->tables[1]});
    if (!place_streams(planner)) return false;
    Numbering numbering = {.planner = planner,
                           .shapes = {.arena = planner->arena, .key_bytes = sizeof(Shape)},
                           .layouts = {.arena = planner->arena, .key_bytes = sizeof(TileLayout)}};
    place_shapes(&numbering);
    for (uint32_t set = 0; set < planner->groups.count; set++) {
        const Group *group = &planner->groups.items[set];
        ARRAY_FOR (member, &group->members)
            plan->sets.items[set].outfits[member->sheet] = (uint8_t)find_outfit(&numbering, set, member);
        if (plan->outfits.count <= MOST_OUTFITS) continue;
        const char *fault = string_format(planner->arena, "the program's %uth way to draw a sheet, and the limit is %d",
                                          MOST_OUTFITS + 1, MOST_OUTFITS);
        diag_remedy(report_set(planner, group, fault), "join sheets, or keep each to the same company from set to set");
        return false;
    }
    for (uint32_t sheet = 0; sheet < sheet_count && planner->request->hardware.has_ram; sheet++)
        plan->can_move[sheet] = can_move(&numbering, sheet);
    return true;
}
