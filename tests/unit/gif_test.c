/* What giflib decodes from our GIF is what went in. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#include <cmocka.h>
#include <gif_lib.h>

#include "tools/host/gif.h"

enum { PICTURES = 6 };

static int read_bytes(GifFileType *file, GifByteType *bytes, int count) {
    Bytes *rest = file->UserData;
    size_t size = MIN((size_t)count, rest->size);
    memcpy(bytes, rest->data, size);
    *rest = (Bytes){rest->data + size, rest->size - size};
    return (int)size;
}

/* Each picture changes a smaller rectangle, in fewer colours, down to one pixel. */
static void change(uint16_t *picture, int number) {
    static const int sides[PICTURES] = {240, 100, 33, 7, 2, 1};
    int side = sides[number];
    for (int i = 0; i < side * side; i++)
        picture[(number + i / side) * SCREEN_WIDTH + number * 3 + i % side] =
            (uint16_t)(number * 50 + 1 + i * 7 % side);
}

static void pictures_come_back(void **state) {
    (void)state;
    Arena arena = arena_create(MEBIBYTES(8));
    Rgb colors[512], *shown = ARENA_ARRAY(&arena, Rgb, SCREEN_PIXELS);
    for (unsigned value = 0; value < 512; value++) colors[value] = value * 0x7F03;
    uint16_t *picture = ARENA_ARRAY(&arena, uint16_t, SCREEN_PIXELS);
    Gif *gif = gif_start(&arena, colors, 60);
    for (int frame = 0; frame < 4 * PICTURES; frame++) {
        change(picture, frame / 4);
        gif_add(gif, picture);
    }
    Bytes rest = gif_finish(gif);
    GifFileType *file = DGifOpen(&rest, read_bytes, NULL);
    assert_int_equal(DGifSlurp(file), GIF_OK);
    assert_int_equal(file->ImageCount, PICTURES);

    memset(picture, 0, SCREEN_PIXELS * sizeof *picture);
    for (int number = 0; number < PICTURES; number++) {
        const GifImageDesc *area = &file->SavedImages[number].ImageDesc;
        for (int i = 0; i < area->Width * area->Height; i++) {
            GifColorType color = area->ColorMap->Colors[file->SavedImages[number].RasterBits[i]];
            shown[(area->Top + i / area->Width) * SCREEN_WIDTH + area->Left + i % area->Width] =
                rgb_make(color.Red, color.Green, color.Blue);
        }
        change(picture, number);
        for (int i = 0; i < SCREEN_PIXELS; i++) assert_int_equal(shown[i], colors[picture[i]]);
    }
    DGifCloseFile(file, NULL);
    arena_destroy(&arena);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(pictures_come_back)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
