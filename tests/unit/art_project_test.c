/* Sharing out the pattern tables and palettes among a program's art. */
#include <errno.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#include <cmocka.h>

#include "assets/art/palettes/random.h"
#include "assets/art/project.h"

enum { MOST_FILES = 8 };

typedef struct {
    const char *path;
    uint32_t width, height;
    uint8_t *colors;
    Bytes png;
} Sample;

typedef struct {
    Arena arena;
    Sources sources;
    Diags diags;
    Sample samples[MOST_FILES];
    ArtAsset assets[MOST_FILES];
    PatternTable pages[3];
    ArtProject project;
} Fixture;

static int set_up(void **state) {
    Arena arena = arena_create(MEBIBYTES(128));
    Fixture *fixture = *state = ARENA_NEW(&arena, Fixture);
    fixture->arena = arena;
    fixture->sources.arena = &fixture->arena;
    fixture->diags = (Diags){.arena = &fixture->arena, .sources = &fixture->sources};
    fixture->project = (ArtProject){.assets = fixture->assets, .pages = fixture->pages, .page_count = 2};
    return 0;
}

static int tear_down(void **state) {
    Arena arena = ((Fixture *)*state)->arena;
    arena_destroy(&arena);
    return 0;
}

static int read_sample(void *context, Arena *arena, const char *path, size_t limit_bytes, Bytes *content) {
    (void)arena, (void)limit_bytes;
    for (Sample *sample = context; sample->path; sample++)
        if (!strcmp(sample->path, path)) {
            *content = sample->png;
            return 0;
        }
    return ENOENT;
}

/* A picture of `tile_count` different tiles of noise, its cells taking turns through the palettes. */
static ArtAsset *add(Fixture *fixture, ArtKind kind, const char *path, uint32_t width, uint32_t height,
                     uint32_t tile_count, const uint8_t (*palettes)[4], uint32_t palette_count) {
    uint32_t number = fixture->project.asset_count++;
    Sample *sample = &fixture->samples[number];
    *sample = (Sample){path, width, height, ARENA_ARRAY(&fixture->arena, uint8_t, width * height), {0}};
    MasterPalette master = master_palette(PPU_2C02);
    Rgba *pixels = ARENA_ARRAY(&fixture->arena, Rgba, width * height);
    for (uint32_t tile = 0; tile < width * height / TILE_PIXELS; tile++) {
        uint32_t left = tile * TILE_SIDE % width, top = tile * TILE_SIDE / width * TILE_SIDE;
        Random random = {(number * 1000 + tile % tile_count) * 0x9E3779B97F4A7C15U};
        for (uint32_t i = 0; i < TILE_PIXELS; i++) {
            uint32_t at = (top + i / TILE_SIDE) * width + left + i % TILE_SIDE;
            uint32_t slot = kind == ART_FONT && !tile ? 0 : random_below(&random, 4);
            uint8_t color = sample->colors[at] = palettes[(left / CELL_SIDE + top / CELL_SIDE) % palette_count][slot];
            pixels[at] = color == CLEAR ? 0 : 0xFF000000 | master.colors[color];
        }
    }
    sample->png = png_encode_rgba(&fixture->arena, width, height, pixels);
    fixture->assets[number] = (ArtAsset){.kind = kind, .path = path};
    return &fixture->assets[number];
}

static bool build(Fixture *fixture) {
    ArtFiles files = art_files(&fixture->arena, &fixture->diags, (FileReader){read_sample, fixture->samples}, NULL);
    for (ArtAsset *asset = fixture->assets; asset < fixture->assets + fixture->project.asset_count; asset++) {
        Drawing *drawing = ARENA_NEW(&fixture->arena, Drawing);
        SheetFormat format = {asset->width, asset->height};
        asset->drawing = drawing;
        assert_true(asset->kind == ART_FONT      ? font_read(&files, asset->path, NULL, &asset->font)
                    : asset->kind == ART_SPRITES ? sheet_read(&files, asset->path, format, &asset->sheet)
                                                 : art_read_background(&files, asset->path, false, drawing));
    }
    return art_project_build(&files, &fixture->project);
}

/* The asset's tiles, on the page and with the palettes of `scene`. */
static void assert_shows(Fixture *fixture, const ArtAsset *asset, const ArtAsset *scene) {
    const Sample *sample = &fixture->samples[asset - fixture->assets];
    Drawing shown =
        drawing_from_tiles(&fixture->arena, "", &asset->map, fixture->pages[scene->page].tiles, &scene->palettes);
    assert_int_equal(shown.width * shown.height, sample->width * sample->height);
    for (uint32_t i = 0; i < shown.width * shown.height; i++)
        assert_int_equal(shown.colors[i], sample->colors[i] == CLEAR ? scene->palettes.colors[0] : sample->colors[i]);
}

static const uint8_t title_colors[4][4] = {{0x0F, 1, 2, 3}, {0x0F, 4, 5, 6}, {0x0F, 7, 8, 9}, {0x0F, 0x11, 0x12, 0x13}};
static const uint8_t level_colors[2][4] = {{0x21, 0x1A, 0x2A, 0x30}, {0x21, 0x07, 0x17, 0x27}};
static const uint8_t object_colors[1][4] = {{CLEAR, 0x06, 0x16, 0x26}};

static void a_game_shares_both_tables(void **state) {
    Fixture *fixture = *state;
    ArtAsset *title = add(fixture, ART_SCREEN, "title.png", 256, 240, 200, title_colors, 4);
    ArtAsset *level = add(fixture, ART_MAP, "level.png", 640, 208, 150, level_colors, 2);
    ArtAsset *bricks = add(fixture, ART_IMAGES, "bricks.png", 64, 8, 8, object_colors, 1);
    ArtAsset *hero = add(fixture, ART_SPRITES, "hero.png", 64, 16, 16, object_colors, 1);
    ArtAsset *font = add(fixture, ART_FONT, "font.png", 128, 48, 96, object_colors, 1);
    bricks->width = hero->width = hero->height = 16;
    bricks->height = 8;
    for (const char *code = " Az"; *code; code++)
        ARRAY_PUSH(&fixture->arena, &font->printed, (GlyphUse){.code = (uint32_t)*code});
    assert_true(build(fixture));
    assert_int_equal(fixture->diags.list.count, 0);

    assert_true(title->page == 0 && level->page == 1 && level->suits_images && !title->suits_images);
    assert_shows(fixture, title, title);
    assert_shows(fixture, level, level);
    assert_shows(fixture, bricks, level);
    assert_int_equal(pattern_table_count(&fixture->pages[1], TILE_USED), 1 + 2 + 8 + 150 + 16);
    for (unsigned page = 0; page < 2; page++)
        assert_true(pattern_equal(&fixture->pages[page].tiles[font->printed.items[2].tile],
                                  &font_find(&font->font, 'z')->pattern));

    Drawing sheet = drawing_create(&fixture->arena, "", 64, 16, &fixture->project.sprite_palettes);
    for (uint32_t frame = 0; frame < 4; frame++)
        ARRAY_FOR (sprite, &hero->frames[frame].sprites)
            drawing_draw_sprite(&sheet, frame * 16 + 8 + sprite->x, 8 + sprite->y, fixture->pages[SPRITE_PAGE].tiles,
                                sprite->tile, sprite->attributes, false);
    drawing_color_entries(&sheet, true);
    assert_memory_equal(sheet.colors, fixture->samples[3].colors, 64 * 16);
}

static void a_screen_may_fill_a_table(void **state) {
    ArtAsset *title = add(*state, ART_SCREEN, "title.png", 256, 240, 256, title_colors, 4);
    assert_true(build(*state));
    assert_shows(*state, title, title);
}

static void a_third_large_screen_needs_a_third_page(void **state) {
    Fixture *fixture = *state;
    add(fixture, ART_SCREEN, "a.png", 256, 240, 200, level_colors, 2);
    add(fixture, ART_SCREEN, "b.png", 256, 240, 180, level_colors, 2);
    ArtAsset *third = add(fixture, ART_SCREEN, "c.png", 256, 240, 100, level_colors, 2);
    assert_false(build(fixture));
    assert_string_equal(fixture->diags.list.items[0]->path, "c.png");
    assert_non_null(strstr(fixture->diags.list.items[0]->message, "needs 100 tiles, but there is room for 75"));
    memset(fixture->pages, 0, sizeof fixture->pages);
    fixture->project.page_count = 3;
    assert_true(build(fixture));
    assert_shows(fixture, third, third);
}

static void every_misshapen_picture_is_reported(void **state) {
    Fixture *fixture = *state;
    add(fixture, ART_SCREEN, "wide.png", 264, 240, 9, level_colors, 2);
    add(fixture, ART_IMAGES, "odd.png", 24, 8, 1, level_colors, 1)->width = 16;
    assert_false(build(fixture));
    assert_int_equal(fixture->diags.error_count, 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(a_game_shares_both_tables, set_up, tear_down),
        cmocka_unit_test_setup_teardown(a_screen_may_fill_a_table, set_up, tear_down),
        cmocka_unit_test_setup_teardown(a_third_large_screen_needs_a_third_page, set_up, tear_down),
        cmocka_unit_test_setup_teardown(every_misshapen_picture_is_reported, set_up, tear_down),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
