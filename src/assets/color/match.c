#include "assets/color/match.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "assets/color/oklab.h"

enum {
    SAME_COLOR_STEPS = 4, /* Rounding to six bits a gun, or a colour profile, moves a value this far. */
    BELOW_BLACK = 0x0D,
    NO_MATCH = 0xFF,
    /* A drawing with more is shaded: to keep them all apart would push some far from where they belong. */
    MOST_KEPT_APART = 32,
};

typedef struct {
    const char *name;
    Rgb rows[4][16];
} NamedPalette;

static const NamedPalette common_palettes[] = {
#define PALETTE(name, ...) {name, {__VA_ARGS__}},
#include "assets/color/common_palettes.def"
#undef PALETTE
};

ColorMatcher color_matcher(Arena *arena, const MasterPalette *master) {
    return (ColorMatcher){.master = master ? *master : master_palette(PPU_2C02),
                          .is_master_given = master != NULL,
                          .decided = {.arena = arena, .key_bytes = sizeof(Rgb)}};
}

static int steps_between(Rgb first, Rgb second) {
    int red = abs(rgb_red(first) - rgb_red(second)), green = abs(rgb_green(first) - rgb_green(second));
    return MAX(MAX(red, green), abs(rgb_blue(first) - rgb_blue(second)));
}

/* Adds the steps from the palette's colour to `total`. */
static uint8_t look_up(const Rgb *palette, Rgb color, int *total) {
    uint8_t found = NO_MATCH;
    int least = SAME_COLOR_STEPS + 1;
    for (unsigned i = 0; i < USABLE_COLOR_COUNT + NES_COLOR_COUNT; i++) {
        uint8_t entry = i < USABLE_COLOR_COUNT ? usable_colors[i] : (uint8_t)(i - USABLE_COLOR_COUNT);
        if (steps_between(palette[entry], color) >= least) continue;
        least = steps_between(palette[entry], color);
        found = entry;
    }
    *total += least;
    return found == BELOW_BLACK ? NES_BLACK : found;
}

static NamedPalette named(const char *name, const MasterPalette *master) {
    NamedPalette palette = {.name = name};
    memcpy(palette.rows, master->colors, sizeof palette.rows);
    return palette;
}

/* INT32_MAX if the palette lacks one of the colours. */
static int steps_from(const NamedPalette *palette, const Rgb *colors, uint32_t count) {
    int total = 0;
    for (uint32_t i = 0; i < count; i++)
        if (look_up((const Rgb *)palette->rows, colors[i], &total) == NO_MATCH) return INT32_MAX;
    return total;
}

typedef struct {
    NamedPalette palettes[COUNT_OF(common_palettes) + 3];
    size_t count;
} Candidates;

static Candidates candidates_of(const ColorMatcher *matcher) {
    Candidates candidates = {{named(matcher->is_master_given ? "given" : "2C02", &matcher->master)}, 1};
    if (matcher->is_master_given) return candidates;
    for (size_t i = 0; i < COUNT_OF(common_palettes); i++) candidates.palettes[candidates.count++] = common_palettes[i];
    MasterPalette pal = master_palette(PPU_2C07), rgb = master_palette(PPU_2C03);
    candidates.palettes[candidates.count++] = named("2C07", &pal);
    candidates.palettes[candidates.count++] = named("2C03", &rgb);
    return candidates;
}

/* The palette that has all the colours, most exactly. */
static bool recognise(const ColorMatcher *matcher, const Rgb *colors, uint32_t count, NamedPalette *best) {
    *best = named(matcher->is_master_given ? "given" : "2C02", &matcher->master);
    /* Nothing beats an exact fit, and the other chips' colours take time to compute. */
    if (!steps_from(best, colors, count)) return true;
    Candidates candidates = candidates_of(matcher);
    int least = INT32_MAX;
    for (size_t i = 0; i < candidates.count; i++) {
        int total = steps_from(&candidates.palettes[i], colors, count);
        if (total >= least) continue;
        least = total;
        *best = candidates.palettes[i];
    }
    return least < INT32_MAX;
}

static bool is_grey(Rgb color) { return steps_between(color, rgb_green(color) * 0x010101U) <= SAME_COLOR_STEPS; }

/* One stray colour must not change the hues of the rest. So a palette that has at least two of the hues, and half of
 * them, is taken to be the artist's. Greys prove nothing, since most palettes agree on them. */
static MasterPalette likeliest_palette(const ColorMatcher *matcher, const Rgb *colors, uint32_t count) {
    MasterPalette likeliest = matcher->master;
    if (count > 2 * MOST_KEPT_APART) return likeliest;
    Candidates candidates = candidates_of(matcher);
    uint32_t most = 1;
    for (size_t i = 0; i < candidates.count; i++) {
        uint32_t hues = 0, found = 0;
        for (uint32_t k = 0; k < count; k++) {
            hues += !is_grey(colors[k]);
            found += !is_grey(colors[k]) && steps_from(&candidates.palettes[i], &colors[k], 1) < INT32_MAX;
        }
        if (found <= most || 2 * found < hues) continue;
        most = found;
        memcpy(likeliest.colors, candidates.palettes[i].rows, sizeof candidates.palettes[i].rows);
    }
    return likeliest;
}

/* The Hungarian method: gives each row its own column at the least total cost. Both count from 1. */
static void assign(double cost[][USABLE_COLOR_COUNT + 1], unsigned rows, unsigned columns, unsigned *row_of_column) {
    double row_potential[MOST_KEPT_APART + 1] = {0}, column_potential[USABLE_COLOR_COUNT + 1] = {0};
    for (unsigned row = 1; row <= rows; row++) {
        double slack[USABLE_COLOR_COUNT + 1];
        unsigned came_from[USABLE_COLOR_COUNT + 1] = {0}, column = 0;
        bool is_visited[USABLE_COLOR_COUNT + 1] = {0};
        for (unsigned i = 0; i <= columns; i++) slack[i] = INFINITY;
        for (row_of_column[0] = row; row_of_column[column];) {
            unsigned from = row_of_column[column], next = 0;
            is_visited[column] = true;
            for (unsigned i = 1; i <= columns; i++) {
                if (is_visited[i]) continue;
                double reduced = cost[from][i] - row_potential[from] - column_potential[i];
                if (reduced < slack[i]) {
                    slack[i] = reduced;
                    came_from[i] = column;
                }
                if (!next || slack[i] < slack[next]) next = i;
            }
            double step = slack[next];
            for (unsigned i = 0; i <= columns; i++) {
                row_potential[row_of_column[i]] += is_visited[i] ? step : 0;
                column_potential[i] -= is_visited[i] ? step : 0;
                slack[i] -= is_visited[i] ? 0 : step;
            }
            column = next;
        }
        for (; column; column = came_from[column]) row_of_column[column] = row_of_column[came_from[column]];
    }
}

/* Gives the colours that are still NO_MATCH each an NES colour that no other has. False if there are too few. */
static bool keep_apart(const MasterPalette *master, const Rgb *colors, uint32_t count, uint8_t *nes) {
    uint8_t free_colors[USABLE_COLOR_COUNT + 1];
    unsigned open[MOST_KEPT_APART + 1], rows = 0, columns = 0;
    for (unsigned i = 0; i < USABLE_COLOR_COUNT; i++) {
        Rgb rgb = master->colors[usable_colors[i]];
        bool is_taken = false;
        for (unsigned k = 0; k < count; k++) is_taken |= nes[k] != NO_MATCH && master->colors[nes[k]] == rgb;
        for (unsigned k = 1; k <= columns; k++) is_taken |= master->colors[free_colors[k]] == rgb;
        if (!is_taken) free_colors[++columns] = usable_colors[i];
    }
    LabPalette palette = lab_palette(master);
    double cost[MOST_KEPT_APART + 1][USABLE_COLOR_COUNT + 1];
    for (unsigned i = 0; i < count; i++) {
        if (nes[i] != NO_MATCH) continue;
        open[++rows] = i;
        Lab lab = lab_from_rgb(colors[i]);
        for (unsigned k = 1; k <= columns; k++)
            cost[rows][k] = lab_distance_squared(lab, palette.colors[free_colors[k]]);
    }
    if (rows > columns) return false;
    unsigned row_of_column[USABLE_COLOR_COUNT + 1] = {0};
    assign(cost, rows, columns, row_of_column);
    for (unsigned k = 1; k <= columns; k++)
        if (row_of_column[k]) nes[open[row_of_column[k]]] = free_colors[k];
    return true;
}

static uint32_t find_alike(const Rgb *colors, uint32_t count, Rgb color) {
    uint32_t i = 0;
    while (i < count && steps_between(colors[i], color) > SAME_COLOR_STEPS) i++;
    return i;
}

static bool match_drawing(ColorMatcher *matcher, const MasterPalette *master, const Rgb *colors, uint32_t count,
                          uint8_t *nes) {
    Rgb leaders[MOST_KEPT_APART];
    uint8_t chosen[MOST_KEPT_APART];
    uint32_t leader_count = 0;
    for (uint32_t i = 0; i < count; i++) {
        if (find_alike(leaders, leader_count, colors[i]) < leader_count) continue;
        if (leader_count == MOST_KEPT_APART) return false;
        int32_t earlier = interner_find(&matcher->decided, &colors[i]);
        uint8_t color = earlier == INTERNER_ABSENT ? look_up(master->colors, colors[i], &(int){0})
                                                   : matcher->decisions.items[earlier];
        chosen[leader_count] = memchr(chosen, color, leader_count) ? NO_MATCH : color;
        leaders[leader_count++] = colors[i];
    }
    if (!keep_apart(master, leaders, leader_count, chosen)) return false;
    for (uint32_t i = 0; i < count; i++) nes[i] = chosen[find_alike(leaders, leader_count, colors[i])];
    return true;
}

static void remember(ColorMatcher *matcher, const Rgb *colors, uint32_t count, const uint8_t *nes) {
    for (uint32_t i = 0; i < count; i++)
        if (interner_add(&matcher->decided, &colors[i]) == matcher->decisions.count)
            ARRAY_PUSH(matcher->decided.arena, &matcher->decisions, nes[i]);
}

ColorMatch color_match(ColorMatcher *matcher, const Rgb *colors, uint32_t count, uint32_t optional_count,
                       uint8_t *nes) {
    uint32_t shown = count - optional_count;
    ColorMatch match = {0};
    NamedPalette drawn_with;
    memset(nes, NO_MATCH, count);
    if (recognise(matcher, colors, count, &drawn_with) || recognise(matcher, colors, shown, &drawn_with)) {
        match.palette_name = drawn_with.name;
        for (uint32_t i = 0; i < count; i++) nes[i] = look_up((const Rgb *)drawn_with.rows, colors[i], &(int){0});
    }
    MasterPalette master = match.palette_name ? matcher->master : likeliest_palette(matcher, colors, shown);
    LabPalette palette = lab_palette(&master);
    if (match.palette_name || match_drawing(matcher, &master, colors, shown, nes))
        remember(matcher, colors, shown, nes);

    uint32_t first_user[NES_COLOR_COUNT] = {0};
    for (uint32_t i = 0; i < count; i++) {
        Lab lab = lab_from_rgb(colors[i]);
        if (nes[i] == NO_MATCH) nes[i] = lab_nearest_color(&palette, lab);
        if (i >= shown || match.palette_name) continue;
        match.max_error = fmax(match.max_error, lab_distance(lab, palette.colors[nes[i]]));
        if (!first_user[nes[i]]) first_user[nes[i]] = i + 1;
        match.merged_count += steps_between(colors[first_user[nes[i]] - 1], colors[i]) > SAME_COLOR_STEPS;
    }
    return match;
}

bool color_is_known(const ColorMatcher *matcher, Rgb color) {
    return recognise(matcher, &color, 1, &(NamedPalette){0});
}
