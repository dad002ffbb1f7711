#include "assets/art/background/merge.h"

#include <math.h>
#include <string.h>

enum { LANES = 8 };

/* Places that show one tile, and what each slot would cost them at each pixel. */
typedef struct {
    float costs[PALETTE_SLOTS][TILE_PIXELS];
    float least_cost, nearest_cost;
    uint32_t nearest, absorbed_by;
    bool is_stale; /* Its nearest has changed, so `nearest_cost` is only a guess. */
} Cluster;

typedef struct {
    float between[PALETTE_COUNT][PALETTE_SLOTS][PALETTE_SLOTS];
    Cluster *clusters;
    uint32_t count;
} Merger;

static void add_use(const Merger *merger, Cluster *cluster, const Pattern *pattern, unsigned palette) {
    for (unsigned i = 0; i < TILE_PIXELS; i++)
        for (unsigned slot = 0; slot < PALETTE_SLOTS; slot++)
            cluster->costs[slot][i] +=
                merger->between[palette][pattern_slot(pattern, i % TILE_SIDE, i / TILE_SIDE)][slot];
}

/* Written in lanes so that the compiler can use vectors. */
static float joint_cost(const Cluster *first, const Cluster *second) {
    float sums[LANES] = {0}, total = 0;
    for (unsigned row = 0; row < TILE_PIXELS; row += LANES)
        for (unsigned i = 0; i < LANES; i++) {
            float zero = first->costs[0][row + i] + second->costs[0][row + i],
                  one = first->costs[1][row + i] + second->costs[1][row + i];
            float two = first->costs[2][row + i] + second->costs[2][row + i],
                  three = first->costs[3][row + i] + second->costs[3][row + i];
            float low = MIN(zero, one), high = MIN(two, three);
            sums[i] += MIN(low, high);
        }
    for (unsigned i = 0; i < LANES; i++) total += sums[i];
    return total - first->least_cost - second->least_cost;
}

static void find_nearest(Merger *merger, uint32_t number) {
    Cluster *cluster = &merger->clusters[number];
    cluster->nearest_cost = INFINITY;
    cluster->is_stale = false;
    for (uint32_t i = 0; i < merger->count; i++) {
        if (i == number || merger->clusters[i].absorbed_by != i) continue;
        float cost = joint_cost(cluster, &merger->clusters[i]);
        if (cost >= cluster->nearest_cost) continue;
        cluster->nearest_cost = cost;
        cluster->nearest = i;
    }
}

static void merge_nearest_pair(Merger *merger) {
    uint32_t best;
    for (;; find_nearest(merger, best)) {
        best = UINT32_MAX;
        for (uint32_t i = 0; i < merger->count; i++)
            if (merger->clusters[i].absorbed_by == i &&
                (best == UINT32_MAX || merger->clusters[i].nearest_cost < merger->clusters[best].nearest_cost))
                best = i;
        if (!merger->clusters[best].is_stale) break;
    }
    Cluster *kept = &merger->clusters[best];
    uint32_t gone = kept->nearest;
    for (unsigned slot = 0; slot < PALETTE_SLOTS; slot++)
        for (unsigned i = 0; i < TILE_PIXELS; i++) kept->costs[slot][i] += merger->clusters[gone].costs[slot][i];
    kept->least_cost += merger->clusters[gone].least_cost + kept->nearest_cost;
    for (Cluster *other = merger->clusters; other < merger->clusters + merger->count; other++) {
        other->is_stale |= other->nearest == gone || other->nearest == best;
        if (other->absorbed_by == gone) other->absorbed_by = best;
    }
}

static Pattern best_pattern(const Cluster *cluster) {
    uint8_t slots[TILE_PIXELS] = {0};
    for (unsigned i = 0; i < TILE_PIXELS; i++)
        for (unsigned slot = 1; slot < PALETTE_SLOTS; slot++)
            if (cluster->costs[slot][i] < cluster->costs[slots[i]][i]) slots[i] = (uint8_t)slot;
    return pattern_from_slots(slots);
}

/* Gives each place the tile that suits it best: a merged one or one of the table. */
static void reassign(const Merger *merger, Tiling *tiling, const PatternTable *table, Arena scratch) {
    Pattern *options = ARENA_ARRAY(&scratch, Pattern, merger->count + TABLE_TILES);
    uint32_t count = 0;
    for (uint32_t i = 0; i < merger->count; i++)
        if (merger->clusters[i].absorbed_by == i) options[count++] = best_pattern(&merger->clusters[i]);
    for (unsigned i = 0; i < TABLE_TILES; i++)
        if (table->states[i] == TILE_USED) options[count++] = table->tiles[i];
    uint8_t *slots = ARENA_ARRAY(&scratch, uint8_t, (size_t)count * TILE_PIXELS);
    for (uint32_t i = 0; i < count * TILE_PIXELS; i++)
        slots[i] = pattern_slot(&options[i / TILE_PIXELS], i % TILE_SIDE, i / TILE_SIDE % TILE_SIDE);
    for (uint32_t place = 0; place < tiling->columns * tiling->rows; place++) {
        Cluster alone = {0};
        add_use(merger, &alone, &tiling->patterns[place], tiling->palettes[place]);
        float least = INFINITY;
        for (uint32_t option = 0; option < count && least > 0; option++) {
            float cost = 0;
            for (unsigned i = 0; i < TILE_PIXELS && cost < least; i++)
                cost += alone.costs[slots[option * TILE_PIXELS + i]][i];
            if (cost >= least) continue;
            least = cost;
            tiling->patterns[place] = options[option];
        }
    }
}

bool merge_tiles(Tiling *tiling, const Palettes *palettes, const LabPalette *master, const PatternTable *table,
                 uint32_t room, Arena scratch) {
    Merger merger = {.clusters = ARENA_ARRAY(&scratch, Cluster, MERGE_MOST_TILES)};
    for (unsigned entry = 0; entry < PALETTE_ENTRIES; entry++)
        for (unsigned slot = 0; slot < PALETTE_SLOTS; slot++)
            merger.between[entry / PALETTE_SLOTS][entry % PALETTE_SLOTS][slot] =
                lab_distance_squared(master->colors[palettes->colors[entry]],
                                     master->colors[palettes->colors[entry - entry % PALETTE_SLOTS + slot]]);
    Interner patterns = {.arena = &scratch, .key_bytes = sizeof(Pattern)};
    for (uint32_t i = 0; i < tiling->columns * tiling->rows && room; i++) {
        if (pattern_table_find(table, &tiling->patterns[i]) != NO_TILE) continue;
        uint32_t number = interner_add(&patterns, &tiling->patterns[i]);
        if (number == MERGE_MOST_TILES) return false;
        add_use(&merger, &merger.clusters[number], &tiling->patterns[i], tiling->palettes[i]);
        merger.clusters[number].absorbed_by = number;
        merger.clusters[number].is_stale = true;
    }
    if (!room && !pattern_table_count(table, TILE_USED)) return false;
    merger.count = interner_count(&patterns);
    for (uint32_t left = merger.count; left > room; left--) merge_nearest_pair(&merger);
    reassign(&merger, tiling, table, scratch);
    return true;
}
