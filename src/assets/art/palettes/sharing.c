#include "assets/art/palettes/sharing.h"

#include <string.h>

enum { ORDER_COUNT = 24, CELL_TILES = 4, REFINING_PASSES = 3, KNOWN_USERS = 1 << 24 };

/* A tile as a shape, with its colours in order of first appearance. */
typedef struct {
    uint32_t shape;
    uint8_t colors[PALETTE_SLOTS], color_count;
} Tile;

/* Cells that are alike. It lists only the tiles that could be shared with another group. */
typedef struct {
    ColorSet colors;
    Ids tiles;
    uint8_t choices, choice;
} Group;

/* A variant is a shape with an order of slots: shape * ORDER_COUNT + order. */
struct Sharing {
    Tile *tiles;
    uint32_t tile_count, unshared_count, floor;
    ARRAY(Group) groups;
    uint32_t *group_of_cell;
    uint8_t order_of_slots[256];
    Palettes palettes;
    uint32_t *variants[PALETTE_COUNT]; /* Of each tile, if it fits that palette. */
    uint32_t *users, *suitors;         /* Of each variant: the groups that use it, and that could. */
    uint32_t used_count;
    bool is_counted;
    Ids undecided, moved, moved_choices; /* Groups with several choices. */
    uint64_t steps;
};

/* Numbers the slots of up to four colours, two bits each, by the first permutation that starts with them. */
static unsigned order_number(const Sharing *sharing, const uint8_t *slots, unsigned count) {
    unsigned code = 0, taken = 0;
    for (unsigned i = 0; i < PALETTE_SLOTS; i++) {
        unsigned slot = i < count ? slots[i] : (unsigned)__builtin_ctz(~taken);
        code = code << 2 | slot;
        taken |= 1U << slot;
    }
    return sharing->order_of_slots[code];
}

static Pattern split_tile(const uint8_t *pixels, uint8_t backdrop, Tile *tile) {
    uint8_t ranks[TILE_PIXELS];
    for (unsigned i = 0; i < TILE_PIXELS; i++) {
        uint8_t color = pixels[i] == CLEAR ? backdrop : pixels[i], rank = 0;
        while (rank < tile->color_count && tile->colors[rank] != color) rank++;
        if (rank == tile->color_count) tile->colors[tile->color_count++] = color;
        ranks[i] = rank;
    }
    return pattern_from_slots(ranks);
}

static void list_groups(Arena *arena, Sharing *sharing, const Cells *cells) {
    Interner alike = {.arena = arena, .key_bytes = CELL_TILES * sizeof(uint32_t)};
    sharing->group_of_cell = ARENA_ARRAY(arena, uint32_t, cells->cells.count);
    for (uint32_t i = 0; i < cells->cells.count; i++) {
        const Cell *cell = &cells->cells.items[i];
        const uint32_t *tiles = cells->tile_numbers.items + cell->first_tile;
        uint32_t key[CELL_TILES] = {UINT32_MAX, i};
        for (unsigned k = 0; k < CELL_TILES && cell->tile_count <= CELL_TILES; k++)
            key[k] = tiles[k % cell->tile_count];
        sharing->group_of_cell[i] = interner_add(&alike, key);
        if (sharing->group_of_cell[i] < sharing->groups.count) continue;
        Group group = {.colors = cell->colors};
        group.tiles =
            (Ids){arena_copy(arena, tiles, cell->tile_count, sizeof *tiles), cell->tile_count, cell->tile_count};
        ARRAY_PUSH(arena, &sharing->groups, group);
    }
}

/* A shape that occurs once costs one tile whatever is chosen, so the search need not look at it. */
static void drop_unshared(Sharing *sharing, uint32_t *occurrences, Arena scratch) {
    uint32_t *last_group = ARENA_ARRAY(&scratch, uint32_t, sharing->tile_count), number = 0;
    ARRAY_FOR (group, &sharing->groups) {
        uint32_t kept = 0;
        number++;
        ARRAY_FOR (tile, &group->tiles) {
            if (last_group[*tile] == number) continue;
            last_group[*tile] = number;
            occurrences[sharing->tiles[*tile].shape]++;
            group->tiles.items[kept++] = *tile;
        }
        group->tiles.count = kept;
    }
    ARRAY_FOR (group, &sharing->groups) {
        uint32_t kept = 0;
        ARRAY_FOR (tile, &group->tiles)
            if (occurrences[sharing->tiles[*tile].shape] > 1) group->tiles.items[kept++] = *tile;
        sharing->unshared_count += group->tiles.count - kept;
        group->tiles.count = kept;
    }
}

/* Each shape needs a tile for each place that the backdrop takes in it, less the tiles that are known. */
static void find_floor(Sharing *sharing, uint32_t shape_count, const uint32_t *known_counts, Arena scratch) {
    uint8_t *places = ARENA_ARRAY(&scratch, uint8_t, shape_count);
    for (const Tile *tile = sharing->tiles; tile < sharing->tiles + sharing->tile_count; tile++) {
        const uint8_t *backdrop = memchr(tile->colors, sharing->palettes.colors[0], tile->color_count);
        places[tile->shape] |= (uint8_t)(1U << (backdrop ? backdrop - tile->colors : PALETTE_SLOTS));
    }
    for (uint32_t i = 0; i < shape_count; i++)
        sharing->floor += color_set_size(places[i]) - MIN(color_set_size(places[i]), known_counts[i]);
}

Sharing *sharing_create(Arena *arena, const Cells *cells, uint8_t backdrop, const Interner *known) {
    Sharing *sharing = ARENA_NEW(arena, Sharing);
    for (unsigned code = 0, next = 0; code < 256; code++)
        if ((1U << (code & 3) | 1U << (code >> 2 & 3) | 1U << (code >> 4 & 3) | 1U << (code >> 6)) == 15)
            sharing->order_of_slots[code] = (uint8_t)next++;
    sharing->palettes = palettes_empty();
    sharing->palettes.colors[0] = backdrop;
    sharing->tile_count = interner_count(&cells->tiles);
    sharing->tiles = ARENA_ARRAY(arena, Tile, sharing->tile_count);
    Interner shapes = {.arena = arena, .key_bytes = sizeof(Pattern)};
    for (uint32_t i = 0; i < sharing->tile_count; i++) {
        Pattern shape = split_tile(interner_key(&cells->tiles, i), backdrop, &sharing->tiles[i]);
        sharing->tiles[i].shape = interner_add(&shapes, &shape);
    }
    uint32_t shape_count = interner_count(&shapes), *occurrences = ARENA_ARRAY(arena, uint32_t, shape_count);
    sharing->users = ARENA_ARRAY(arena, uint32_t, (size_t)shape_count * ORDER_COUNT);
    sharing->suitors = ARENA_ARRAY(arena, uint32_t, (size_t)shape_count * ORDER_COUNT);
    for (uint32_t i = 0; i < interner_count(known); i++) {
        uint8_t slots[TILE_PIXELS];
        for (unsigned k = 0; k < TILE_PIXELS; k++)
            slots[k] = pattern_slot(interner_key(known, i), k % TILE_SIDE, k / TILE_SIDE);
        Tile tile = {0};
        Pattern shape = split_tile(slots, 0, &tile);
        int32_t found = interner_find(&shapes, &shape);
        if (found == INTERNER_ABSENT) continue;
        sharing->users[(uint32_t)found * ORDER_COUNT + order_number(sharing, tile.colors, tile.color_count)] =
            KNOWN_USERS;
        occurrences[found]++;
    }
    find_floor(sharing, shape_count, occurrences, *arena);
    list_groups(arena, sharing, cells);
    drop_unshared(sharing, occurrences, *arena);
    for (unsigned p = 0; p < PALETTE_COUNT; p++)
        sharing->variants[p] = ARENA_ARRAY(arena, uint32_t, sharing->tile_count);
    ARRAY_RESERVE(arena, &sharing->undecided, sharing->groups.count);
    ARRAY_RESERVE(arena, &sharing->moved, sharing->groups.count);
    ARRAY_RESERVE(arena, &sharing->moved_choices, sharing->groups.count);
    sharing->steps = (uint64_t)sharing->tile_count * TILE_PIXELS;
    return sharing;
}

uint32_t sharing_floor(const Sharing *sharing) { return sharing->floor; }
uint64_t sharing_steps(const Sharing *sharing) { return sharing->steps; }
uint8_t sharing_choice(const Sharing *sharing, uint32_t cell) {
    return sharing->groups.items[sharing->group_of_cell[cell]].choice;
}

static void find_variants(Sharing *sharing, unsigned palette) {
    uint8_t slot_of_color[NES_COLOR_COUNT];
    for (unsigned color = 0; color < NES_COLOR_COUNT; color++)
        slot_of_color[color] = palette_slot(&sharing->palettes, palette, (uint8_t)color);
    for (uint32_t i = 0; i < sharing->tile_count; i++) {
        const Tile *tile = &sharing->tiles[i];
        uint8_t slots[PALETTE_SLOTS], all = 0;
        for (unsigned k = 0; k < tile->color_count; k++) all |= slots[k] = slot_of_color[tile->colors[k]];
        if (all != NO_SLOT)
            sharing->variants[palette][i] = tile->shape * ORDER_COUNT + order_number(sharing, slots, tile->color_count);
    }
    sharing->steps += 2 * (uint64_t)sharing->tile_count + NES_COLOR_COUNT;
}

static void join(Sharing *sharing, const Group *group) {
    const uint32_t *variants = sharing->variants[group->choice];
    ARRAY_FOR (tile, &group->tiles) sharing->used_count += !sharing->users[variants[*tile]]++;
    sharing->steps += group->tiles.count + 1;
}

static void leave(Sharing *sharing, const Group *group) {
    const uint32_t *variants = sharing->variants[group->choice];
    ARRAY_FOR (tile, &group->tiles) sharing->used_count -= !--sharing->users[variants[*tile]];
    sharing->steps += group->tiles.count + 1;
}

static void court(Sharing *sharing, const Group *group, bool is_courting) {
    ARRAY_FOR (tile, &group->tiles) {
        uint32_t seen[PALETTE_COUNT], count = 0;
        for (unsigned rest = group->choices; rest; rest &= rest - 1) {
            uint32_t variant = sharing->variants[__builtin_ctz(rest)][*tile], i = 0;
            while (i < count && seen[i] != variant) i++;
            if (i < count) continue;
            seen[count++] = variant;
            sharing->suitors[variant] = is_courting ? sharing->suitors[variant] + 1 : 0;
        }
    }
    sharing->steps += group->tiles.count * color_set_size(group->choices);
}

/* Prefers tiles that exist, then those that most other groups could use. `shunned` counts as worse than new. */
static void choose(Sharing *sharing, Group *group, uint32_t shunned) {
    int64_t best = INT64_MIN;
    for (unsigned rest = group->choices; rest; rest &= rest - 1) {
        int palette = __builtin_ctz(rest);
        int64_t merit = 0;
        ARRAY_FOR (tile, &group->tiles) {
            uint32_t variant = sharing->variants[palette][*tile], users = sharing->users[variant];
            if (variant == shunned) merit -= (int64_t)1 << 40;
            merit += (users ? (int64_t)1 << 30 : 0) + 2 * (int64_t)sharing->suitors[variant] + MIN(users, 64U);
        }
        sharing->steps += group->tiles.count + 1;
        if (merit <= best) continue;
        best = merit;
        group->choice = (uint8_t)palette;
    }
    join(sharing, group);
}

static void forget_count(Sharing *sharing) {
    ARRAY_FOR (group, &sharing->groups) leave(sharing, group);
    ARRAY_FOR (number, &sharing->undecided) court(sharing, &sharing->groups.items[*number], false);
    sharing->undecided.count = 0;
}

uint32_t sharing_count(Sharing *sharing, const Palettes *palettes) {
    if (sharing->is_counted) forget_count(sharing);
    Palettes before = sharing->palettes;
    sharing->palettes = *palettes;
    ColorSet lacking[PALETTE_COUNT];
    for (unsigned p = 0; p < PALETTE_COUNT; p++) {
        size_t at = (size_t)p * PALETTE_SLOTS;
        if (!sharing->is_counted || memcmp(before.colors + at, palettes->colors + at, PALETTE_SLOTS) != 0)
            find_variants(sharing, p);
        lacking[p] = ~(palette_colors(palettes, p) | color_bit(palettes->colors[0]));
    }
    sharing->is_counted = true;
    ARRAY_FOR (group, &sharing->groups) {
        group->choices = 0;
        for (unsigned p = 0; p < PALETTE_COUNT; p++) group->choices |= (uint8_t)(!(group->colors & lacking[p]) << p);
        group->choice = (uint8_t)__builtin_ctz(group->choices);
        if (group->tiles.count && group->choices & (group->choices - 1)) {
            sharing->undecided.items[sharing->undecided.count++] = (uint32_t)(group - sharing->groups.items);
            court(sharing, group, true);
        } else {
            join(sharing, group);
        }
    }
    ARRAY_FOR (number, &sharing->undecided) choose(sharing, &sharing->groups.items[*number], UINT32_MAX);
    for (uint32_t pass = 0, last = UINT32_MAX; pass < REFINING_PASSES && sharing->used_count < last; pass++) {
        last = sharing->used_count;
        ARRAY_FOR (number, &sharing->undecided) {
            leave(sharing, &sharing->groups.items[*number]);
            choose(sharing, &sharing->groups.items[*number], UINT32_MAX);
        }
    }
    return sharing->used_count + sharing->unshared_count;
}

/* Sends every undecided user of a variant elsewhere, and takes that back if it costs a tile. */
static void evict(Sharing *sharing, uint32_t variant) {
    uint32_t before = sharing->used_count;
    sharing->moved.count = 0;
    ARRAY_FOR (number, &sharing->undecided) {
        Group *group = &sharing->groups.items[*number];
        bool is_user = false;
        ARRAY_FOR (tile, &group->tiles) is_user |= sharing->variants[group->choice][*tile] == variant;
        sharing->steps += group->tiles.count;
        if (!is_user) continue;
        sharing->moved_choices.items[sharing->moved.count] = group->choice;
        sharing->moved.items[sharing->moved.count++] = *number;
        leave(sharing, group);
    }
    ARRAY_FOR (number, &sharing->moved) choose(sharing, &sharing->groups.items[*number], variant);
    if (sharing->used_count <= before) return;
    for (uint32_t i = 0; i < sharing->moved.count; i++) {
        Group *group = &sharing->groups.items[sharing->moved.items[i]];
        leave(sharing, group);
        group->choice = (uint8_t)sharing->moved_choices.items[i];
        join(sharing, group);
    }
}

uint32_t sharing_polish(Sharing *sharing, Random *random, uint32_t moves) {
    moves = MIN(moves, 8 * sharing->undecided.count);
    while (moves-- && sharing->used_count + sharing->unshared_count > sharing->floor) {
        const Group *group =
            &sharing->groups.items[sharing->undecided.items[random_below(random, sharing->undecided.count)]];
        evict(sharing, sharing->variants[group->choice][group->tiles.items[random_below(random, group->tiles.count)]]);
    }
    return sharing->used_count + sharing->unshared_count;
}
