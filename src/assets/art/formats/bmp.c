/* stb_image decodes the pixels. It gives only colours, and an indexed file's numbers say which palette a cell has. So
 * it is handed a copy whose entry N has the red value N, and the file's own colours are looked up afterwards. */
#include "assets/art/formats/bmp.h"

#include <string.h>

#include "base/cursor.h"

#define STB_IMAGE_IMPLEMENTATION
#define STB_IMAGE_STATIC
#define STBI_ONLY_BMP
#define STBI_NO_STDIO
#define STBI_NO_LINEAR
#pragma GCC diagnostic ignored "-Wunused-function"
#include <stb/stb_image.h>

enum { FILE_HEADER_BYTES = 14, PIXEL_OFFSET_AT = 10, PLAIN_HEADER_BYTES = 40, MASK_BYTES = 12, ENTRY_BYTES = 4 };
enum { RLE_8 = 1, RLE_4 = 2, BIT_FIELDS = 3 };

typedef struct {
    uint32_t width, height, depth, entry_count;
    Bytes headers, entries, pixels;
} Bitmap;

static bool read_headers(const PictureFile *file, Bitmap *bitmap) {
    Cursor cursor = {.rest = file->content};
    cursor_take(&cursor, PIXEL_OFFSET_AT);
    uint32_t pixel_offset = cursor_long(&cursor), header_bytes = cursor_long(&cursor);
    bitmap->width = cursor_long(&cursor);
    int64_t height = (int32_t)cursor_long(&cursor); /* Negative if the top row comes first. */
    bitmap->height = (uint32_t)(height < 0 ? -height : height);
    cursor_word(&cursor);
    bitmap->depth = cursor_word(&cursor);
    uint32_t compression = cursor_long(&cursor);
    cursor_take(&cursor, 12);
    uint32_t used_entries = cursor_long(&cursor);
    if (cursor.is_cut) return film_is_damaged(file, "BMP", "the file ends too soon");
    if (header_bytes < PLAIN_HEADER_BYTES || compression == RLE_8 || compression == RLE_4)
        return film_refuse(file, "save it as a PNG, or as a Windows BMP with no compression", "this BMP is %s",
                           header_bytes < PLAIN_HEADER_BYTES ? "in the format of OS/2" : "compressed with RLE");
    if (!memchr((const uint8_t[]){1, 4, 8, 16, 24, 32}, (int)MIN(bitmap->depth, 33U), 6))
        return film_is_damaged(file, "BMP", "its depth is not 1, 4, 8, 16, 24 or 32 bits");
    if (bitmap->depth <= 8) bitmap->entry_count = MIN(used_entries ? used_entries : UINT32_MAX, 1U << bitmap->depth);
    bool has_masks = compression == BIT_FIELDS && header_bytes == PLAIN_HEADER_BYTES;
    cursor = (Cursor){.rest = file->content};
    bitmap->headers = cursor_take(&cursor, FILE_HEADER_BYTES + MIN(header_bytes, 1024U) + (has_masks ? MASK_BYTES : 0));
    bitmap->entries = cursor_take(&cursor, (size_t)bitmap->entry_count * ENTRY_BYTES);
    Cursor whole = {.rest = file->content};
    cursor_take(&whole, pixel_offset);
    bitmap->pixels = whole.rest;
    return !(cursor.is_cut || whole.is_cut) || film_is_damaged(file, "BMP", "the file ends too soon");
}

/* stb_image takes missing pixels for black. A row is padded to four bytes, though some programs leave the last short.
 */
static bool has_all_pixels(const Bitmap *bitmap) {
    uint64_t row_bits = (uint64_t)bitmap->width * bitmap->depth;
    return bitmap->pixels.size >= (row_bits + 31) / 32 * 4 * (bitmap->height - 1) + (row_bits + 7) / 8;
}

static Bytes with_numbers_as_red(const Bitmap *bitmap, Arena *arena) {
    Text copy = {.arena = arena};
    text_append(&copy, bitmap->headers.data, bitmap->headers.size);
    for (unsigned number = 0; number < PICTURE_MOST_ENTRIES && bitmap->entry_count; number++)
        text_append(&copy, (uint8_t[]){0, 0, (uint8_t)number, 0}, ENTRY_BYTES);
    memcpy(copy.chars + PIXEL_OFFSET_AT, (uint8_t[]){(uint8_t)copy.length, (uint8_t)(copy.length >> 8), 0, 0}, 4);
    text_append(&copy, bitmap->pixels.data, bitmap->pixels.size);
    return text_bytes(&copy);
}

static bool read_pixels(const PictureFile *file, const Bitmap *bitmap, Picture *picture) {
    Arena scratch = *file->arena;
    Bytes copy = with_numbers_as_red(bitmap, &scratch);
    int width, height, channels;
    uint8_t *samples = stbi_load_from_memory(copy.data, (int)copy.size, &width, &height, &channels, STBI_rgb_alpha);
    if (!samples) return film_is_damaged(file, "BMP", stbi_failure_reason());
    bool has_stray_number = false;
    for (size_t i = 0; i < picture_area(picture); i++) {
        const uint8_t *sample = samples + i * STBI_rgb_alpha;
        if (picture->numbers) {
            has_stray_number |= sample[0] >= picture->palette_count;
            picture->numbers[i] = sample[0];
            picture->pixels[i] = picture->palette[sample[0]];
        } else {
            picture->pixels[i] = rgba_make(rgb_make(sample[0], sample[1], sample[2]), sample[3]);
        }
    }
    stbi_image_free(samples);
    return !has_stray_number || film_is_damaged(file, "BMP", "a pixel names a colour that its palette does not have");
}

bool bmp_decode(const PictureFile *file, Film *film) {
    Bitmap bitmap = {0};
    if (!read_headers(file, &bitmap) || !film_create(file, bitmap.width, bitmap.height, 1, film)) return false;
    if (!has_all_pixels(&bitmap)) return film_is_damaged(file, "BMP", "the file ends too soon");
    if (bitmap.entry_count) film_add_numbers(file, film);
    film->picture.palette_count = bitmap.entry_count;
    for (uint32_t i = 0; i < bitmap.entry_count; i++) {
        const uint8_t *entry = bitmap.entries.data + i * ENTRY_BYTES;
        film->picture.palette[i] = rgba_make(rgb_make(entry[2], entry[1], entry[0]), OPAQUE_ALPHA);
    }
    return read_pixels(file, &bitmap, &film->picture);
}
