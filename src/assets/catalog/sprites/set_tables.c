/* The plan of a program's sprite sets, as the Pascal constants of lib/nes/sprites/sprite_sets.pas. */
#include <string.h>

#include "assets/catalog/sprites/sprite_tables.h"
#include "assets/catalog/table_text.h"

enum { NOT_PLANNED = UINT32_MAX, LONGEST_RUN = 128, CHUNK_BYTES = 1024, TILES_IN_KIB = 64, MOST_SET_BYTES = 16384 };

/* A sheet as the library numbers them: the streamed ones first. */
typedef struct {
    const CatalogEntry *entry;
    uint32_t
        planned; /* Its number in the plan. One that is made of the tiles of --chr has none, and is in every set. */
    const Stream *stream;
} ListedSheet;

typedef struct {
    const ListedSheet *sheet;
    const Metasprite *frames;
    const PlannedSet *set; /* One that uses it, or NULL. */
    uint32_t layout;
} ListedOutfit;

typedef struct {
    Text *text;
    const Catalog *catalog;
    const SpritePlan *plan;
    ARRAY(ListedSheet) sheets;
    ARRAY(ListedOutfit) outfits; /* The plan's keep their numbers. */
} Writer;

static uint32_t planned_number(const Catalog *catalog, const CatalogEntry *wanted) {
    uint32_t number = 0;
    for (const CatalogEntry *entry = catalog->entries.items; entry < wanted; entry++)
        number += entry->art.kind == ART_SPRITES && !entry->has_given_tiles;
    return wanted->has_given_tiles ? NOT_PLANNED : number;
}

PlanRequest sprite_plan_request(const Catalog *catalog) {
    PlanRequest request = {.hardware = catalog->sprite_hardware, .names_entries = catalog->names_sprite_entries};
    ARRAY_FOR (set, &catalog->sprite_sets) {
        PlanSet planned = {.span = set->span};
        ARRAY_FOR (entry, &set->sheets) {
            uint32_t sheet = planned_number(catalog, &catalog->entries.items[*entry]);
            if (sheet != NOT_PLANNED) ARRAY_PUSH(catalog->files.arena, &planned.sheets, sheet);
        }
        ARRAY_PUSH(catalog->files.arena, &request.sets, planned);
    }
    return request;
}

bool sprite_sheets_have_states(const Catalog *catalog) {
    return catalog->sprite_plan.has_own_sets || catalog->sprite_plan.streams.count;
}

static void list_sheets(Writer *writer) {
    for (int is_streamed = true; is_streamed >= false; is_streamed--) {
        ARRAY_FOR (entry, &writer->catalog->entries) {
            if (entry->art.kind != ART_SPRITES) continue;
            uint32_t planned = planned_number(writer->catalog, entry);
            const Stream *stream = stream_of(writer->plan, planned);
            if ((stream != NULL) == is_streamed)
                ARRAY_PUSH(writer->text->arena, &writer->sheets, (ListedSheet){entry, planned, stream});
        }
    }
}

static void list_outfits(Writer *writer) {
    ARRAY_FOR (outfit, &writer->plan->outfits) {
        ListedOutfit listed = {writer->sheets.items, outfit->frames, writer->plan->sets.items, outfit->layout};
        while (listed.sheet->planned != outfit->sheet) listed.sheet++;
        while (listed.set->outfits[outfit->sheet] != writer->outfits.count) listed.set++;
        ARRAY_PUSH(writer->text->arena, &writer->outfits, listed);
    }
    ARRAY_FOR (sheet, &writer->sheets)
        if (sheet->planned == NOT_PLANNED)
            ARRAY_PUSH(writer->text->arena, &writer->outfits,
                       (ListedOutfit){.sheet = sheet, .frames = sheet->entry->art.frames});
}

static uint32_t outfit_in(const Writer *writer, const PlannedSet *set, const ListedSheet *sheet) {
    if (sheet->planned != NOT_PLANNED) return set->outfits[sheet->planned];
    uint32_t outfit = 0;
    while (writer->outfits.items[outfit].sheet != sheet) outfit++;
    return outfit;
}

static void write_sets(const Writer *writer) {
    Text *text = writer->text, colors = {.arena = text->arena};
    Ids outfits = {0};
    bool changes_colors = false;
    ARRAY_FOR (set, &writer->plan->sets) {
        ARRAY_FOR (sheet, &writer->sheets) ARRAY_PUSH(text->arena, &outfits, outfit_in(writer, set, sheet));
        text_append(&colors, set->palettes.colors, PALETTE_ENTRIES);
        changes_colors |= memcmp(&set->palettes, &writer->plan->sets.items->palettes, sizeof(Palettes)) != 0;
    }
    uint8_t *sheets = ARENA_ARRAY(text->arena, uint8_t, writer->catalog->totals[ART_SPRITES]);
    ARRAY_FOR (sheet, &writer->sheets)
        memset(sheets + sheet->entry->first, (int)(sheet - writer->sheets.items), sheet->entry->count);
    write_flag(text, "HasSheetStates", true);
    text_printf(text, "  SetCount = %u;\n  LastSheet = %u;\n  StreamCount = %u;\n", writer->plan->sets.count,
                writer->sheets.count - 1, writer->plan->streams.count);
    write_bytes(text, "FrameSheets", (Bytes){sheets, writer->catalog->totals[ART_SPRITES]});
    write_table(text, "SetOutfits", "byte", &outfits);
    write_bytes(text, "SetColors", text_bytes(&colors));
    write_flag(text, "SetsChangeColors", changes_colors);
}

static void write_shifts(const Writer *writer, Looks *looks) {
    Ids shifts = {0};
    ARRAY_FOR (outfit, &writer->outfits) {
        ARRAY_PUSH(writer->text->arena, &shifts, (uint16_t)(looks->count - outfit->sheet->entry->first));
        for (uint32_t i = 0; i < outfit->sheet->entry->count; i++)
            ARRAY_PUSH(writer->text->arena, looks, &outfit->frames[i]);
    }
    write_table(writer->text, "OutfitShifts", "word", &shifts);
}

/* The two tables by streamed frame start with the first stream's first frame. */
static void write_streams(const Writer *writer) {
    Text *text = writer->text;
    uint32_t window_tiles = writer->catalog->sprite_hardware.window_tiles;
    Ids shifts = {0}, firsts = {0}, sizes = {0}, loads = {0};
    Chunks tiles = chunks_start(text, "StreamedTiles", CHUNK_BYTES);
    ARRAY_FOR (sheet, &writer->sheets) {
        const Stream *stream = sheet->stream;
        if (!stream) break;
        ARRAY_PUSH(text->arena, &shifts, (uint16_t)(loads.count - sheet->entry->first));
        ARRAY_PUSH(text->arena, &firsts, stream->first_tile);
        ARRAY_PUSH(text->arena, &sizes, stream->tile_count);
        for (uint32_t frame = 0; frame < sheet->entry->count; frame++) {
            uint32_t number = stream->load_of_frame[frame];
            const Patterns *load = &stream->loads.items[number];
            ARRAY_PUSH(text->arena, &loads, window_tiles ? number * window_tiles / TILES_IN_KIB : load->count);
            if (!window_tiles) chunks_add(&tiles, (Bytes){(const uint8_t *)load->items, load->count * sizeof(Pattern)});
        }
    }
    write_table(text, "StreamShifts", "word", &shifts);
    write_table(text, "StreamFirstTiles", "byte", &firsts);
    write_table(text, "StreamSizes", "byte", &sizes);
    write_table(text, window_tiles ? "StreamedBanks" : "StreamedCounts", "byte", &loads);
    chunks_finish(&tiles, "StreamedPixels");
}

/* The format is described above SendSetTiles. */
static Bytes pack_tiles(const Writer *writer, const ListedOutfit *outfit) {
    bool is_used[TABLE_TILES + 1] = {0}, is_tall = writer->catalog->has_tall_sprites;
    for (uint32_t frame = 0; frame < outfit->sheet->entry->count && outfit->set && !outfit->sheet->stream; frame++)
        ARRAY_FOR (sprite, &outfit->frames[frame].sprites)
            is_used[sprite->tile] = is_used[sprite->tile - is_tall] = true;
    Text runs = {.arena = writer->text->arena};
    for (uint32_t first = 0, count; first < TABLE_TILES; first += MAX(count, 1U)) {
        for (count = 0; count < LONGEST_RUN && is_used[first + count];) count++;
        if (!count) continue;
        text_append(&runs, (uint8_t[]){(uint8_t)count, (uint8_t)first}, 2);
        text_append(&runs, &outfit->set->table.tiles[first], count * sizeof(Pattern));
    }
    text_append(&runs, "", 1);
    return text_bytes(&runs);
}

static void write_ram_tiles(const Writer *writer) {
    Text *text = writer->text;
    Chunks tiles = chunks_start(text, "SheetTiles", CHUNK_BYTES);
    bool has_movers = false;
    ARRAY_FOR (outfit, &writer->outfits) {
        chunks_add(&tiles, pack_tiles(writer, outfit));
        ARRAY_FOR (other, &writer->outfits)
            has_movers |= other->sheet == outfit->sheet && other->layout != outfit->layout;
    }
    chunks_finish(&tiles, "OutfitTiles");
    write_flag(text, "LoadsSpriteTiles", true);
    write_flag(text, "HasMovers", has_movers);
    WRITE_COLUMN(text, "OutfitLayouts", &writer->outfits, item->layout);
    WRITE_COLUMN(text, "SheetCanMove", &writer->sheets,
                 item->planned == NOT_PLANNED || writer->plan->can_move[item->planned]);
}

static bool is_within_limits(const Writer *writer, uint32_t look_count) {
    uint32_t sheet_count = writer->sheets.count, set_count = writer->plan->sets.count;
    if (look_count <= MOST_LOOKS && MAX(sheet_count, writer->outfits.count) <= MOST_OUTFITS &&
        sheet_count * set_count <= MOST_SET_BYTES)
        return true;
    Diag *diag =
        diag_add(writer->catalog->files.diags, DIAG_TOO_MANY_ASSETS, ARRAY_LAST(&writer->sheets).entry->art.span,
                 "the program has %u sheets in %u sets, which draw %u frames in all their ways", sheet_count, set_count,
                 look_count);
    diag_note(diag, (Span){0}, "the limits are %d sheets, %d for sheets times sets, and %d frames", MOST_OUTFITS,
              MOST_SET_BYTES, MOST_LOOKS);
    diag_remedy(diag,
                "join sheets or sets; a frame counts again for each set that gives it other tiles or palette numbers");
    return false;
}

bool sprite_sets_write(Text *text, const Catalog *catalog, Looks *looks) {
    Writer writer = {.text = text, .catalog = catalog, .plan = &catalog->sprite_plan};
    list_sheets(&writer);
    list_outfits(&writer);
    write_shifts(&writer, looks);
    if (!is_within_limits(&writer, looks->count)) return false;
    write_sets(&writer);
    if (!writer.plan->changes_tiles) return true;
    write_streams(&writer);
    if (catalog->sprite_hardware.has_ram) {
        write_ram_tiles(&writer);
        return true;
    }
    text_printf(text, "  SpriteWindowTiles = %u;\n", catalog->sprite_hardware.window_tiles);
    write_table(text, "SetBanks", "byte", &catalog->set_banks);
    return true;
}
