/* Makes windows readable in each scene's palettes, without changing a colour that the scene uses.
 *
 * A casting gives each role a slot. With grass as the backdrop and a palette of black, brown and sand, it would put the
 * paper in slot 1 and the ink in slot 3. Each casting is priced in each palette, by how far its colours are from those
 * wanted and by what it lacks in contrast. An entry that the scene leaves free takes the colour that is wanted. The
 * scenes of one page share its tiles, and so share a casting.
 *
 * nes.print shows slot 3 on the backdrop. Where the backdrop is the paper's colour anyway, the windows use its glyphs,
 * and only castings that leave those as they are can be chosen. */
#include "assets/art/scenes/builder.h"
#include "assets/color/oklab.h"

enum {
    CASTING_COUNT = 256,
    WANTED_CONTRAST = 55, /* In OKLab's lightness, where black to white is 100. */
    LEAST_CONTRAST = 22,
    CONTRAST_WEIGHT = 24,
    CYCLING_COST = 600,
    UNUSABLE = 1 << 20,
    TOLERANCE = 120, /* What a scene gives up before it takes another page. */
};

typedef struct {
    int cost, contrast;
    unsigned palette;
    Palettes palettes;
} Look;

struct WindowScene {
    const char *path; /* NULL where no scene is on show. */
    uint32_t stage, page;
    Palettes *palettes;
    uint16_t free_entries;
    int costs[CASTING_COUNT], least_cost;
};

static unsigned slot_of(unsigned casting, unsigned role) { return casting >> 2 * role & 3; }
static int distance(const LabPalette *lab, uint8_t a, uint8_t b) {
    return (int)lab_distance(lab->colors[a], lab->colors[b]);
}
static int contrast(const LabPalette *lab, uint8_t a, uint8_t b) {
    int difference = (int)lab->colors[a].l - (int)lab->colors[b].l;
    return difference < 0 ? -difference : difference;
}

/* nes.print shows colour 3 of any cell, so that is taken only in a palette that no cell has. */
static uint16_t entries_to_take(uint16_t free_entries, unsigned palette) {
    unsigned entries = free_entries >> 4 * palette & 0xE;
    return (uint16_t)((entries == 0xE && palette ? entries : entries & 0x6) << 4 * palette);
}

static Look look_of(const Builder *builder, const WindowScene *scene, unsigned casting, unsigned palette) {
    static const struct {
        unsigned role;
        int weight;
    } by_rank[] = {{ROLE_INK, 4}, {ROLE_PAPER, 4}, {ROLE_TRIM, 1}, {ROLE_SHADOW, 1}};
    const WindowArt *art = builder->project->windows;
    const LabPalette *lab = builder->lab;
    Look look = {.palette = palette, .palettes = *scene->palettes};
    uint16_t free_entries = entries_to_take(scene->free_entries, palette);
    uint8_t colors[ROLE_COUNT];
    for (size_t i = 0; i < COUNT_OF(by_rank); i++) {
        unsigned role = by_rank[i].role, entry = 4 * palette + slot_of(casting, role);
        if (free_entries >> entry & 1) look.palettes.colors[entry] = art->colors[role];
        free_entries &= (uint16_t) ~(1U << entry);
        colors[role] = look.palettes.colors[entry];
        look.cost += by_rank[i].weight * distance(lab, colors[role], art->colors[role]);
        if (art->cycling_entries[scene->stage] >> entry & 1) look.cost += by_rank[i].weight * CYCLING_COST / 4;
    }
    look.contrast = contrast(lab, colors[ROLE_INK], colors[ROLE_PAPER]);
    int wanted = MIN(contrast(lab, art->colors[ROLE_INK], art->colors[ROLE_PAPER]), WANTED_CONTRAST);
    look.cost += CONTRAST_WEIGHT * MAX(wanted - look.contrast, 0);
    /* A program is likelier to change the backdrop than another colour, and keeps its ramps in rising order. */
    look.cost += (slot_of(casting, ROLE_PAPER) == 0 ? 12 : 0) + (slot_of(casting, ROLE_INK) != 3) +
                 (slot_of(casting, ROLE_PAPER) != 1);
    if (slot_of(casting, ROLE_PAPER) == slot_of(casting, ROLE_INK)) look.cost = UNUSABLE;
    for (unsigned role = 0; role < ROLE_COUNT; role++)
        if (builder->kept_roles >> role & 1 && slot_of(casting, role) != role) look.cost = UNUSABLE;
    return look;
}

static Look best_look(const Builder *builder, const WindowScene *scene, unsigned casting) {
    Look best = look_of(builder, scene, casting, PALETTE_COUNT - 1);
    for (unsigned palette = PALETTE_COUNT - 1; palette-- > 0;) {
        Look look = look_of(builder, scene, casting, palette);
        if (look.cost < best.cost) best = look;
    }
    return best;
}

/* What each scene of the page pays over its own best, at most, under the casting that costs them least in all. */
static unsigned best_casting(const Builder *builder, uint32_t page, int *most_regret) {
    unsigned best = 0;
    int64_t least = INT64_MAX;
    for (unsigned casting = 0; casting < CASTING_COUNT; casting++) {
        int64_t sum = 0;
        int regret = 0;
        ARRAY_FOR (each, &builder->window_scenes) {
            const WindowScene *scene = *each;
            if (scene->page != page) continue;
            sum += scene->costs[casting];
            regret = MAX(regret, scene->costs[casting] - scene->least_cost);
        }
        if (sum >= least) continue;
        least = sum;
        best = casting;
        *most_regret = regret;
    }
    return best;
}

static bool can_share_glyphs(const Builder *builder) {
    const ArtProject *project = builder->project;
    bool has_common_glyph = false;
    ARRAY_FOR (each, &project->windows->tiles)
        has_common_glyph |=
            !pattern_is_blank(&each->pattern) && pattern_table_find(&builder->common, &each->pattern) != NO_TILE;
    if (!has_common_glyph) return false;
    FOR_ASSETS(asset, project) {
        if (!art_is_scene(asset) || !bitset_has(project->windows->stages, asset->stage)) continue;
        if (background_likely_backdrop(&builder->layouts[asset - project->assets], *builder->files->arena) !=
            project->windows->colors[ROLE_PAPER])
            return false;
    }
    return true;
}

static unsigned roles_in(const Pattern *pattern) {
    unsigned roles = 0;
    for (unsigned i = 0; i < TILE_PIXELS; i++) roles |= 1U << pattern_slot(pattern, i % TILE_SIDE, i / TILE_SIDE);
    return roles;
}

bool window_tiles_place(Builder *builder) {
    WindowArt *art = builder->project->windows;
    if (!art) return true;
    MasterPalette master = master_palette(PPU_2C02);
    LabPalette lab = lab_palette(&master);
    builder->lab = arena_copy(builder->files->arena, &lab, 1, sizeof lab);
    uint32_t room = pattern_table_count(&builder->common, TILE_FREE), next = 0, needed = 0;
    bool shares = can_share_glyphs(builder);
    ARRAY_FOR (each, &art->tiles) needed += !shares || pattern_table_find(&builder->common, &each->pattern) == NO_TILE;
    if (needed > room) {
        diag_remedy(
            diag_add(builder->files->diags, DIAG_TOO_MANY_TILES, art->span,
                     "the windows need %u tiles for their frame and letters, and %u are left of the pattern table",
                     needed, room),
            "use fewer different characters or fonts");
        return false;
    }
    ARRAY_FOR (each, &art->tiles) {
        int glyph = shares ? pattern_table_find(&builder->common, &each->pattern) : NO_TILE;
        if (glyph != NO_TILE) {
            each->tile = (uint8_t)glyph;
            builder->kept_roles |= roles_in(&each->pattern);
            continue;
        }
        while (builder->common.states[next] != TILE_FREE) next++;
        builder->common.states[next] = TILE_OF_WINDOW;
        builder->common.tiles[next] = each->pattern;
        each->tile = (uint8_t)next;
    }
    return true;
}

bool window_colors_add(Builder *builder, const ArtAsset *asset, Palettes *palettes, uint16_t free_entries,
                       bool is_choosy) {
    const WindowArt *art = builder->project->windows;
    uint32_t stage = asset ? asset->stage : NO_SCENE_STAGE;
    if (!art || !bitset_has(art->stages, stage)) return true;
    WindowScene *scene = ARENA_NEW(builder->files->arena, WindowScene);
    *scene = (WindowScene){asset ? asset->path : NULL, stage, asset ? asset->page : 0, palettes, free_entries,
                           .least_cost = UNUSABLE};
    for (unsigned casting = 0; casting < CASTING_COUNT; casting++) {
        scene->costs[casting] = best_look(builder, scene, casting).cost;
        scene->least_cost = MIN(scene->least_cost, scene->costs[casting]);
    }
    ARRAY_PUSH(builder->files->arena, &builder->window_scenes, scene);
    int regret = 0;
    best_casting(builder, scene->page, &regret);
    if (!is_choosy || regret <= TOLERANCE) return true;
    builder->window_scenes.count--;
    return false;
}

static Pattern cast(const Pattern *roles, unsigned casting) {
    uint8_t slots[TILE_PIXELS];
    for (unsigned i = 0; i < TILE_PIXELS; i++)
        slots[i] = (uint8_t)slot_of(casting, pattern_slot(roles, i % TILE_SIDE, i / TILE_SIDE));
    return pattern_from_slots(slots);
}

static void dress_scene(Builder *builder, const WindowScene *scene, unsigned casting) {
    WindowArt *art = builder->project->windows;
    Look look = best_look(builder, scene, casting);
    *scene->palettes = look.palettes;
    unsigned paper = 4 * look.palette + slot_of(casting, ROLE_PAPER),
             ink = 4 * look.palette + slot_of(casting, ROLE_INK);
    art->paper_entries[scene->stage] = (uint8_t)paper;
    art->ink_entries[scene->stage] = (uint8_t)ink;
    if (look.contrast >= LEAST_CONTRAST || !scene->path) return;
    diag_remedy(
        diag_add(builder->files->diags, DIAG_WINDOW_CONTRAST, art->span,
                 "a window over %s would be hard to read: its palettes have nothing clearer than $%02X on $%02X",
                 scene->path, look.palettes.colors[ink], look.palettes.colors[paper]),
        "give one palette a dark and a light colour, or leave one palette unused");
}

void window_colors_finish(Builder *builder) {
    ArtProject *project = builder->project;
    for (uint32_t number = 0; project->windows && number < project->page_count; number++) {
        int regret;
        unsigned casting = best_casting(builder, number, &regret);
        PatternTable *page = &project->pages[number];
        ARRAY_FOR (each, &project->windows->tiles)
            if (page->states[each->tile] == TILE_OF_WINDOW) page->tiles[each->tile] = cast(&each->pattern, casting);
        ARRAY_FOR (scene, &builder->window_scenes)
            if ((*scene)->page == number) dress_scene(builder, *scene, casting);
    }
}
