/* The constants that lib/nes/tiles/changing.pas reads.
 *
 * With tiles in RAM, each frame of a ChangingTiles is a table that the queue sends.
 *
 * With tiles in ROM, the board switches a whole window of the pattern table. So there is a bank for each way that the
 * window can look: each combination of the frames of the changing tiles in it. The combinations of a map's animations
 * are numbered in mixed radix, and so are those of the streamed sheets. Water of 4 frames and a torch of 2 have the
 * strides 1 and 4, so water 3 beside torch 1 is number 7. A table then gives the bank of each number. */
#include "assets/catalog/changing_tables.h"

#include <string.h>

#include "assets/catalog/table_text.h"

enum {
    MOST_CLOCKS = 16,
    MOST_CHANGES = 255,
    NO_CHANGE = 255,
    MOST_MOMENTS = 256, /* Combinations of one map's frames. */
    MOST_COMBINATIONS = 4096,
    MOST_EVENTS_TRIED = 1 << 14,
    QUEUE_TILES_A_FRAME = 8,
    KIB = 1024,
};

typedef struct {
    Catalog *catalog;
    const ArtProject *project;
    Arena *arena;
    Text text;
    const ArtAsset **scenes; /* By stage. NULL for NO_SCENE_STAGE. */
    uint32_t stage_count;
    const ArtAsset **sheets; /* By change, for those of streamed images, which come first. */
    uint32_t sheet_count, most_clocks;

    /* For a board that switches. */
    Text *chr;
    uint32_t window_tiles, window_count;
    Interner banks;
    Ids bank_places; /* In KiB, by the number of its content. */
    Ids window_banks, window_starts, window_rows, window_masks, stage_switches;
} Writer;

static Diag *refuse(const Catalog *catalog, const ArtAsset *asset, const char *format, ...) PRINTF_LIKE(3, 4);
static Diag *refuse(const Catalog *catalog, const ArtAsset *asset, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    Diag *diag = diag_vadd(catalog->files.diags, DIAG_CHANGING_TILES, asset->span, format, arguments);
    va_end(arguments);
    return diag;
}

bool changing_tiles_suit_board(const Catalog *catalog) {
    if (catalog->hardware.has_ram || catalog->hardware.window_tiles) return true;
    ARRAY_FOR (entry, &catalog->entries) {
        const ArtAsset *art = &entry->art;
        if (!art->animated.count && !(art->kind == ART_IMAGES && art->is_streamed)) continue;
        Diag *diag = refuse(catalog, art, "%s %s, and this board cannot change tiles that are on show", art->path,
                            art->animated.count ? "has animated tiles" : "is streamed");
        if (art->animated.count) {
            Corner first = art->drawing->corners[art->animated.items->cell];
            diag_note(diag, (Span){0}, "the first is at (%u,%u)", first.x, first.y);
        }
        diag_remedy(diag, "choose %s; or %s", catalog->hardware.others_that_can,
                    art->animated.count ? "remove the animations in Tiled, and use nes.cycle_colors"
                                        : "leave out nes.streamed");
        return false;
    }
    return true;
}

static const ChangingTiles *change_at(const Writer *writer, uint32_t number) {
    return &writer->project->changes.items[number];
}

static Ids clocks_of(const Writer *writer, uint32_t stage) {
    return writer->scenes[stage] ? writer->scenes[stage]->changes : (Ids){0};
}

static uint32_t period_of(const ChangingTiles *change) {
    uint32_t period = 0;
    ARRAY_FOR (ticks, &change->ticks) period += *ticks;
    return period;
}

/* Of the first `count` of a map's clocks, or of the streamed sheets. Each stops growing past any limit. */
static uint32_t clock_combinations(const Writer *writer, Ids clocks, uint32_t count) {
    uint32_t product = 1;
    for (uint32_t i = 0; i < count && product <= UINT16_MAX; i++)
        product *= change_at(writer, clocks.items[i])->frame_count;
    return product;
}

static uint32_t sheet_combinations(const Writer *writer, uint32_t count) {
    uint32_t product = 1;
    for (uint32_t i = 0; i < count && product <= UINT16_MAX; i++) product *= change_at(writer, i)->frame_count;
    return product;
}

static bool check_map(const Writer *writer, const ArtAsset *map) {
    const char *remedy = "give more of the animations the same durations";
    uint32_t moments = clock_combinations(writer, map->changes, map->changes.count), tiles_a_second = 0;
    ARRAY_FOR (number, &map->changes) {
        const ChangingTiles *change = change_at(writer, *number);
        tiles_a_second += change->tile_count * change->frame_count * 60 / period_of(change);
    }
    if (map->changes.count > MOST_CLOCKS)
        diag_remedy(refuse(writer->catalog, map, "%s has animations at %u different paces, and the limit is %d",
                           map->path, map->changes.count, MOST_CLOCKS),
                    "%s", remedy);
    else if (!writer->catalog->hardware.has_ram && moments > MOST_MOMENTS)
        diag_remedy(
            refuse(writer->catalog, map,
                   "the frames of the %u paces of animation in %s combine in %u ways or more, and the limit is %d",
                   map->changes.count, map->path, moments, MOST_MOMENTS),
            "%s", remedy);
    else if (writer->catalog->hardware.has_ram && tiles_a_second > 60 * QUEUE_TILES_A_FRAME)
        diag_remedy(refuse(writer->catalog, map,
                           "the animations of %s change %u tiles a second, and the queue can send %d", map->path,
                           tiles_a_second, 60 * QUEUE_TILES_A_FRAME),
                    "make them slower or smaller, or choose a board that switches tiles in ROM");
    else
        return true;
    return false;
}

/* Runs the clocks until they are all back at their start. Those that keep step never meet in most combinations. */
static void find_moments(const Writer *writer, Ids clocks, bool *can_happen) {
    uint32_t frames[MOST_CLOCKS] = {0}, spent[MOST_CLOCKS] = {0};
    for (unsigned event = 0; event < MOST_EVENTS_TRIED; event++) {
        uint32_t moment = 0, soonest = UINT32_MAX, all_spent = 0;
        for (uint32_t i = 0; i < clocks.count; i++) {
            moment += frames[i] * clock_combinations(writer, clocks, i);
            soonest = MIN(soonest, change_at(writer, clocks.items[i])->ticks.items[frames[i]] - spent[i]);
            all_spent += spent[i];
        }
        if (event && !moment && !all_spent) return;
        can_happen[moment] = true;
        for (uint32_t i = 0; i < clocks.count; i++) {
            const ChangingTiles *change = change_at(writer, clocks.items[i]);
            spent[i] = (spent[i] + soonest) % change->ticks.items[frames[i]];
            if (!spent[i]) frames[i] = (frames[i] + 1) % change->frame_count;
        }
    }
    memset(can_happen, true, MOST_MOMENTS);
}

static bool reaches_window(const Writer *writer, const ChangingTiles *change, uint32_t window) {
    return change->first_tile / writer->window_tiles <= window &&
           window <= (change->first_tile + change->tile_count - 1) / writer->window_tiles;
}

static void show_frame(const ChangingTiles *change, uint32_t frame, Pattern *tiles) {
    for (uint32_t i = 0; i < change->tile_count; i++)
        tiles[change->first_tile + i] = change->patterns.items[i * change->frame_count + frame];
}

static bool may_show(const Writer *writer, uint32_t sheet, uint32_t stage) {
    return art_stages_have(writer->sheets[sheet]->stages, stage);
}

/* The place in KiB of the bank that a window has at one combination. */
static uint32_t bank_for(Writer *writer, uint32_t stage, uint32_t window, uint32_t images, uint32_t moment) {
    Pattern tiles[TABLE_TILES];
    Ids clocks = clocks_of(writer, stage);
    memcpy(tiles, writer->project->pages[stage ? writer->scenes[stage]->page : 0].tiles, sizeof tiles);
    for (uint32_t i = 0; i < writer->sheet_count; i++)
        if (may_show(writer, i, stage))
            show_frame(change_at(writer, i), images / sheet_combinations(writer, i) % change_at(writer, i)->frame_count,
                       tiles);
    for (uint32_t i = 0; i < clocks.count; i++) {
        const ChangingTiles *change = change_at(writer, clocks.items[i]);
        show_frame(change, moment / clock_combinations(writer, clocks, i) % change->frame_count, tiles);
    }
    const Pattern *bank = tiles + window * writer->window_tiles;
    uint32_t number = interner_add(&writer->banks, bank);
    if (number == writer->bank_places.count) {
        ARRAY_PUSH(writer->arena, &writer->bank_places, (uint32_t)(writer->chr->length / KIB));
        text_append(writer->chr, bank, writer->banks.key_bytes);
    }
    return writer->bank_places.items[number];
}

/* Most stages of a game have the very same row as an earlier one. */
static uint32_t add_row(Writer *writer, const Ids *row) {
    Ids *all = &writer->window_banks;
    ARRAY_FOR (start, &writer->window_starts)
        if (*start + row->count <= all->count &&
            !memcmp(all->items + *start, row->items, row->count * sizeof(uint32_t)))
            return *start;
    ARRAY_FOR (bank, row) ARRAY_PUSH(writer->arena, all, *bank);
    return all->count - row->count;
}

static bool refuse_banks(const Writer *writer, const ArtAsset *asset, uint32_t images, uint32_t moments) {
    Diag *diag =
        refuse(writer->catalog, asset, "the banks for the changing tiles of %s do not fit in %u KiB of tile ROM",
               asset->path, (writer->catalog->spare_pages + 2) * TABLE_BYTES / KIB);
    diag_note(diag, (Span){0},
              "each way that %u tiles can look takes %u KiB, and here %u choices of streamed images meet %u moments of "
              "animation",
              writer->window_tiles, writer->window_tiles * TILE_BYTES / KIB, images, moments);
    diag_remedy(diag, "put all streamed images in one sheet, give animations the same durations, or choose a board "
                      "with tiles in RAM");
    return false;
}

static bool add_window(Writer *writer, uint32_t stage, uint32_t window, const bool *can_happen) {
    Ids clocks = clocks_of(writer, stage), row = {0};
    const ArtAsset *sheet = NULL, *map = NULL;
    for (uint32_t i = 0; i < writer->sheet_count; i++)
        if (may_show(writer, i, stage) && reaches_window(writer, change_at(writer, i), window))
            sheet = writer->sheets[i];
    ARRAY_FOR (number, &clocks)
        if (reaches_window(writer, change_at(writer, *number), window)) map = writer->scenes[stage];
    uint32_t images = sheet ? sheet_combinations(writer, writer->sheet_count) : 1;
    uint32_t moments = map ? clock_combinations(writer, clocks, clocks.count) : 1;
    if ((uint64_t)images * moments > MOST_COMBINATIONS) return refuse_banks(writer, sheet, images, moments);
    for (uint32_t i = 0; i < images * moments; i++) {
        ARRAY_PUSH(writer->arena, &row,
                   bank_for(writer, stage, window, i / moments, can_happen[i % moments] ? i % moments : 0));
        if (writer->chr->length > (size_t)(writer->catalog->spare_pages + 2) * TABLE_BYTES)
            return refuse_banks(writer, sheet ? sheet : map, images, moments);
    }
    ARRAY_PUSH(writer->arena, &writer->window_starts, add_row(writer, &row));
    ARRAY_PUSH(writer->arena, &writer->window_rows, sheet ? moments : 0);
    ARRAY_PUSH(writer->arena, &writer->window_masks, map ? UINT8_MAX : 0);
    writer->stage_switches.items[stage] |= sheet || map;
    return true;
}

static bool write_banks(Writer *writer) {
    writer->window_tiles = writer->catalog->hardware.window_tiles;
    writer->window_count = TABLE_TILES / writer->window_tiles;
    writer->banks = (Interner){.arena = writer->arena, .key_bytes = writer->window_tiles * TILE_BYTES};
    for (size_t at = 0; at < writer->chr->length; at += writer->banks.key_bytes)
        if (interner_add(&writer->banks, writer->chr->chars + at) == writer->bank_places.count)
            ARRAY_PUSH(writer->arena, &writer->bank_places, (uint32_t)(at / KIB));
    for (uint32_t stage = 0; stage < writer->stage_count; stage++) {
        bool can_happen[MOST_MOMENTS] = {0};
        find_moments(writer, clocks_of(writer, stage), can_happen);
        ARRAY_PUSH(writer->arena, &writer->stage_switches, false);
        for (uint32_t window = 0; window < writer->window_count; window++)
            if (!add_window(writer, stage, window, can_happen)) return false;
    }
    while (writer->chr->length % TABLE_BYTES) text_append(writer->chr, &(Pattern){0}, TILE_BYTES);
    Text *text = &writer->text;
    text_printf(text, "  WindowCount = %u;\n", writer->window_count);
    write_index_type(text, "TBankPlace", writer->window_banks.count);
    write_numbers(text, "WindowBanks", &writer->window_banks);
    write_numbers(text, "WindowStart", &writer->window_starts);
    write_numbers(text, "WindowRowLength", &writer->window_rows);
    write_numbers(text, "WindowMomentMask", &writer->window_masks);
    write_numbers(text, "StageSwitches", &writer->stage_switches);
    return true;
}

/* Each frame is a constant of its own, so that the linker can put it in any bank. */
static void write_frames(Writer *writer) {
    uint32_t count = 0;
    ARRAY_FOR (change, &writer->project->changes)
        for (uint32_t frame = 0; frame < change->frame_count; frame++) {
            Pattern tiles[TABLE_TILES];
            show_frame(change, frame, tiles);
            write_bytes(&writer->text, string_format(writer->arena, "TileFrame%u", count++),
                        (Bytes){tiles[change->first_tile].planes, (size_t)change->tile_count * TILE_BYTES});
        }
    write_pointers(&writer->text, "FrameTiles", "TileFrame", NULL, count);
}

static void write_changes(Writer *writer) {
    Text *text = &writer->text;
    Ids first_frames = {0}, ticks = {0}, strides = {0};
    uint32_t most_ticks = 0;
    ARRAY_FOR (change, &writer->project->changes) {
        ARRAY_PUSH(writer->arena, &first_frames, ticks.count);
        for (uint32_t frame = 0; frame < change->frame_count; frame++) {
            ARRAY_PUSH(writer->arena, &ticks, change->ticks.count ? change->ticks.items[frame] : 0);
            most_ticks = MAX(most_ticks, ARRAY_LAST(&ticks));
        }
    }
    for (uint32_t i = 0; i < writer->sheet_count; i++)
        ARRAY_PUSH(writer->arena, &strides, sheet_combinations(writer, i) & UINT16_MAX);
    write_numbers(text, "ChangeFirstFrame", &first_frames);
    WRITE_COLUMN(text, "ChangeLastFrame", &writer->project->changes, item->frame_count - 1);
    WRITE_COLUMN(text, "ChangeFirstTile", &writer->project->changes, item->first_tile);
    WRITE_COLUMN(text, "ChangeLastTile", &writer->project->changes, item->first_tile + item->tile_count - 1);
    write_index_type(text, "TTicks", most_ticks);
    write_numbers(text, "FrameTicks", &ticks);
    write_numbers(text, "SheetStride", &strides);
}

static void write_clocks(Writer *writer) {
    Ids firsts = {0}, counts = {0}, changes = {0}, strides = {0};
    for (uint32_t stage = 0; stage < writer->stage_count; stage++) {
        Ids clocks = clocks_of(writer, stage);
        ARRAY_PUSH(writer->arena, &firsts, changes.count);
        ARRAY_PUSH(writer->arena, &counts, clocks.count);
        writer->most_clocks = MAX(writer->most_clocks, clocks.count);
        for (uint32_t i = 0; i < clocks.count; i++) {
            ARRAY_PUSH(writer->arena, &changes, clocks.items[i]);
            ARRAY_PUSH(writer->arena, &strides, clock_combinations(writer, clocks, i) & UINT8_MAX);
        }
    }
    write_numbers(&writer->text, "StageFirstClock", &firsts);
    write_numbers(&writer->text, "StageClockCount", &counts);
    write_numbers(&writer->text, "ClockChange", &changes);
    write_numbers(&writer->text, "ClockStride", &strides);
}

static void write_images(Writer *writer) {
    Ids changes = {0}, frames = {0};
    ARRAY_FOR (entry, &writer->catalog->entries)
        for (uint32_t image = 0; entry->art.kind == ART_IMAGES && image < entry->count; image++) {
            ARRAY_PUSH(writer->arena, &changes, entry->art.changes.count ? entry->art.changes.items[0] : NO_CHANGE);
            ARRAY_PUSH(writer->arena, &frames, image);
        }
    write_numbers(&writer->text, "ImageChange", &changes);
    write_numbers(&writer->text, "ImageFrame", &frames);
}

bool changing_tables_write(Catalog *catalog, const ArtProject *project, Text *chr) {
    if (!project->changes.count) return true;
    Arena *arena = catalog->files.arena;
    Writer writer = {.catalog = catalog,
                     .project = project,
                     .arena = arena,
                     .text = {.arena = arena},
                     .chr = chr,
                     .stage_count = catalog_stage_count(catalog)};
    writer.scenes = ARENA_ARRAY(arena, const ArtAsset *, writer.stage_count);
    writer.sheets = ARENA_ARRAY(arena, const ArtAsset *, project->changes.count);
    ARRAY_FOR (entry, &catalog->entries) {
        const ArtAsset *art = &entry->art;
        if (art_is_scene(art)) writer.scenes[art->stage] = art;
        if (art->kind == ART_IMAGES && art->changes.count) writer.sheets[writer.sheet_count++] = art;
        if (art->kind == ART_MAP && !check_map(&writer, art)) return false;
        if (art->changes.count && ARRAY_LAST(&art->changes) >= MOST_CHANGES) {
            diag_remedy(refuse(catalog, art, "with %s the program has over %d animations and streamed sheets",
                               art->path, MOST_CHANGES),
                        "let more maps share their animated tiles");
            return false;
        }
    }
    start_unit(&writer.text, "nes_changing");
    write_changes(&writer);
    write_clocks(&writer);
    write_images(&writer);
    if (catalog->hardware.has_ram)
        write_frames(&writer);
    else if (!write_banks(&writer))
        return false;
    text_printf(&writer.text, "  MostClocks = %u;\n  StreamedSheets = %u;\n  FirstMapStage = %u;\n", writer.most_clocks,
                writer.sheet_count, catalog_stage(catalog, ART_MAP, 0));
    catalog->changing_tables = finish_unit(&writer.text);
    return true;
}
