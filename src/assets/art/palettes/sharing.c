/* The words used here:
 *
 *     shape     a tile without its colours: which pixels are alike
 *     variant   a shape with a slot for each of its colours. Each variant in use takes one tile of the pattern table
 *     group     the cells that have the same tiles. They get one palette
 *
 * Choosing the fewest variants that serve every group is a set cover, so this is a greedy choice and a local search.
 * Groups with only one possible palette go first. Each other group takes the palette whose variants are already in
 * use, and then chooses again in the light of what the rest chose. */
#include "assets/art/palettes/sharing.h"

#include <string.h>

enum { ORDER_COUNT = 24, CELL_TILES = 4, REFINING_PASSES = 3 };
/* A pattern that the table already has starts with so many users that it never falls out of use. */
enum { KNOWN_USERS = 1 << 24 };

#define NO_VARIANT UINT32_MAX

/* A tile as a shape, with its colours in order of first appearance. */
typedef struct {
    uint32_t shape;
    uint8_t colors[PALETTE_SLOTS], color_count;
} Tile;

typedef struct {
    ColorSet colors;
    Ids tiles;       /* Only those whose shape occurs elsewhere too. */
    uint8_t choices; /* The palettes that can show it, a bit each. */
    uint8_t choice;
} Group;

/* The four slots can be given out in ORDER_COUNT orders. A variant's number is shape * ORDER_COUNT + order. */
struct Sharing {
    Tile *tiles;
    uint32_t tile_count, unshared_count, lower_bound;
    ARRAY(Group) groups;
    uint32_t *group_of_cell;
    uint8_t order_of_slots[256];
    Palettes palettes;
    uint32_t *variants[PALETTE_COUNT]; /* Of each tile, if it fits that palette. */
    uint32_t *users, *possible_users;  /* Of each variant: the groups that use it, and that could. */
    uint32_t used_count;               /* Variants that have a user. */
    bool is_counted;
    Ids undecided;            /* Groups with several choices. */
    Ids moved, moved_choices; /* For taking back a `try_without`. */
    uint64_t steps;
};

/* With fewer than four colours, the slots left over follow in rising order: 3, 1 is the order 3, 1, 0, 2. */
static unsigned order_number(const Sharing *sharing, const uint8_t *slots, unsigned count) {
    unsigned code = 0, taken = 0;
    for (unsigned i = 0; i < PALETTE_SLOTS; i++) {
        unsigned slot = i < count ? slots[i] : (unsigned)__builtin_ctz(~taken);
        code = code << 2 | slot;
        taken |= 1U << slot;
    }
    return sharing->order_of_slots[code];
}

static Pattern shape_of(const uint8_t *pixels, uint8_t backdrop, Tile *tile) {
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

/* The backdrop is slot 0 in every palette. So two tiles of one shape can never be the same variant if it is a different
 * one of their colours, or a colour of only one of them. */
static void find_lower_bound(Sharing *sharing, uint32_t shape_count, const uint32_t *known_counts, Arena scratch) {
    uint8_t *places = ARENA_ARRAY(&scratch, uint8_t, shape_count);
    for (const Tile *tile = sharing->tiles; tile < sharing->tiles + sharing->tile_count; tile++) {
        const uint8_t *backdrop = memchr(tile->colors, sharing->palettes.colors[0], tile->color_count);
        places[tile->shape] |= (uint8_t)(1U << (backdrop ? backdrop - tile->colors : PALETTE_SLOTS));
    }
    for (uint32_t i = 0; i < shape_count; i++)
        sharing->lower_bound += color_set_size(places[i]) - MIN(color_set_size(places[i]), known_counts[i]);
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
        Pattern shape = shape_of(interner_key(&cells->tiles, i), backdrop, &sharing->tiles[i]);
        sharing->tiles[i].shape = interner_add(&shapes, &shape);
    }
    uint32_t shape_count = interner_count(&shapes), *occurrences = ARENA_ARRAY(arena, uint32_t, shape_count);
    sharing->users = ARENA_ARRAY(arena, uint32_t, (size_t)shape_count * ORDER_COUNT);
    sharing->possible_users = ARENA_ARRAY(arena, uint32_t, (size_t)shape_count * ORDER_COUNT);
    for (uint32_t i = 0; i < interner_count(known); i++) {
        uint8_t slots[TILE_PIXELS];
        for (unsigned k = 0; k < TILE_PIXELS; k++)
            slots[k] = pattern_slot(interner_key(known, i), k % TILE_SIDE, k / TILE_SIDE);
        Tile tile = {0};
        Pattern shape = shape_of(slots, 0, &tile);
        int32_t found = interner_find(&shapes, &shape);
        if (found == INTERNER_ABSENT) continue;
        sharing->users[(uint32_t)found * ORDER_COUNT + order_number(sharing, tile.colors, tile.color_count)] =
            KNOWN_USERS;
        occurrences[found]++;
    }
    find_lower_bound(sharing, shape_count, occurrences, *arena);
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

uint32_t sharing_lower_bound(const Sharing *sharing) { return sharing->lower_bound; }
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

static void add_uses(Sharing *sharing, const Group *group) {
    const uint32_t *variants = sharing->variants[group->choice];
    ARRAY_FOR (tile, &group->tiles) sharing->used_count += !sharing->users[variants[*tile]]++;
    sharing->steps += group->tiles.count + 1;
}

static void remove_uses(Sharing *sharing, const Group *group) {
    const uint32_t *variants = sharing->variants[group->choice];
    ARRAY_FOR (tile, &group->tiles) sharing->used_count -= !--sharing->users[variants[*tile]];
    sharing->steps += group->tiles.count + 1;
}

static void mark_possible_uses(Sharing *sharing, const Group *group, bool are_possible) {
    ARRAY_FOR (tile, &group->tiles) {
        uint32_t seen[PALETTE_COUNT], count = 0;
        for (unsigned rest = group->choices; rest; rest &= rest - 1) {
            uint32_t variant = sharing->variants[__builtin_ctz(rest)][*tile], i = 0;
            while (i < count && seen[i] != variant) i++;
            if (i < count) continue;
            seen[count++] = variant;
            sharing->possible_users[variant] = are_possible ? sharing->possible_users[variant] + 1 : 0;
        }
    }
    sharing->steps += group->tiles.count * color_set_size(group->choices);
}

/* Each term outweighs all those after it. */
static int64_t score_variant(const Sharing *sharing, uint32_t variant, uint32_t banned) {
    const int64_t ban = (int64_t)1 << 40, in_use = (int64_t)1 << 30;
    uint32_t users = sharing->users[variant];
    int64_t popularity = 2 * (int64_t)sharing->possible_users[variant] + MIN(users, 64U);
    return (variant == banned ? -ban : 0) + (users ? in_use : 0) + popularity;
}

static void choose_palette(Sharing *sharing, Group *group, uint32_t banned) {
    int64_t best = INT64_MIN;
    for (unsigned rest = group->choices; rest; rest &= rest - 1) {
        int palette = __builtin_ctz(rest);
        int64_t score = 0;
        ARRAY_FOR (tile, &group->tiles) score += score_variant(sharing, sharing->variants[palette][*tile], banned);
        sharing->steps += group->tiles.count + 1;
        if (score <= best) continue;
        best = score;
        group->choice = (uint8_t)palette;
    }
    add_uses(sharing, group);
}

static void forget_count(Sharing *sharing) {
    ARRAY_FOR (group, &sharing->groups) remove_uses(sharing, group);
    ARRAY_FOR (number, &sharing->undecided) mark_possible_uses(sharing, &sharing->groups.items[*number], false);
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
            mark_possible_uses(sharing, group, true);
        } else {
            add_uses(sharing, group);
        }
    }
    ARRAY_FOR (number, &sharing->undecided) choose_palette(sharing, &sharing->groups.items[*number], NO_VARIANT);
    for (uint32_t pass = 0, last = UINT32_MAX; pass < REFINING_PASSES && sharing->used_count < last; pass++) {
        last = sharing->used_count;
        ARRAY_FOR (number, &sharing->undecided) {
            remove_uses(sharing, &sharing->groups.items[*number]);
            choose_palette(sharing, &sharing->groups.items[*number], NO_VARIANT);
        }
    }
    return sharing->used_count + sharing->unshared_count;
}

/* A variant with several users is never freed by moving one group at a time. So this moves all that have a choice at
 * once, and takes that back if more tiles are then needed. */
static void try_without(Sharing *sharing, uint32_t variant) {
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
        remove_uses(sharing, group);
    }
    ARRAY_FOR (number, &sharing->moved) choose_palette(sharing, &sharing->groups.items[*number], variant);
    if (sharing->used_count <= before) return;
    for (uint32_t i = 0; i < sharing->moved.count; i++) {
        Group *group = &sharing->groups.items[sharing->moved.items[i]];
        remove_uses(sharing, group);
        group->choice = (uint8_t)sharing->moved_choices.items[i];
        add_uses(sharing, group);
    }
}

uint32_t sharing_improve(Sharing *sharing, Random *random, uint32_t moves) {
    moves = MIN(moves, 8 * sharing->undecided.count);
    while (moves-- && sharing->used_count + sharing->unshared_count > sharing->lower_bound) {
        const Group *group =
            &sharing->groups.items[sharing->undecided.items[random_below(random, sharing->undecided.count)]];
        try_without(sharing,
                    sharing->variants[group->choice][group->tiles.items[random_below(random, group->tiles.count)]]);
    }
    return sharing->used_count + sharing->unshared_count;
}
