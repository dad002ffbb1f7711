#include "assets/art/formats/png.h"

#include <assert.h>
#include <png.h>
#include <string.h>

typedef struct {
    const PictureFile *file;
    Bytes unread;
} Decoder;

/* libpng allocates from the arena, so that nothing leaks whichever of the two jumps out. */
static png_voidp allocate(png_structp png, png_alloc_size_t size) {
    enum { JUMP_BUFFER_ALIGNMENT = 16 };
    char *memory = arena_alloc(png_get_mem_ptr(png), size + JUMP_BUFFER_ALIGNMENT, 1);
    return memory + -(uintptr_t)memory % JUMP_BUFFER_ALIGNMENT;
}

static void release(png_structp png, png_voidp memory) { (void)png, (void)memory; }
static void ignore_warning(png_structp png, png_const_charp message) { (void)png, (void)message; }

static void report_damage(png_structp png, png_const_charp message) {
    film_is_damaged(((Decoder *)png_get_error_ptr(png))->file, "PNG", message);
    png_longjmp(png, 1);
}

static void read_bytes(png_structp png, png_bytep data, size_t size) {
    Bytes *unread = &((Decoder *)png_get_io_ptr(png))->unread;
    if (size > unread->size) png_error(png, "the file ends too soon");
    memcpy(data, unread->data, size);
    *unread = (Bytes){unread->data + size, unread->size - size};
}

static void read_palette(png_structp png, png_infop info, Picture *picture) {
    png_colorp entries = NULL;
    png_bytep alphas = NULL;
    png_color_16p clear = NULL;
    int entry_count = 0, alpha_count = 0;
    png_get_tRNS(png, info, &alphas, &alpha_count, &clear);
    if (png_get_color_type(png, info) == PNG_COLOR_TYPE_GRAY) {
        unsigned white = (1U << png_get_bit_depth(png, info)) - 1;
        for (unsigned i = 0; i <= white; i++)
            picture->palette[i] = (clear && clear->gray == i ? 0 : 0xFF000000) | i * 255 / white * 0x010101;
        return;
    }
    png_get_PLTE(png, info, &entries, &entry_count);
    picture->palette_count = (uint32_t)entry_count;
    for (int i = 0; i < entry_count; i++)
        picture->palette[i] = (i < alpha_count ? (Rgba)alphas[i] << 24 : 0xFF000000) |
                              rgb_make(entries[i].red, entries[i].green, entries[i].blue);
}

static void read_rows(png_structp png, png_infop info, uint8_t *rows, size_t row_bytes, uint32_t height) {
    int passes = png_set_interlace_handling(png);
    png_read_update_info(png, info);
    assert(png_get_rowbytes(png, info) == row_bytes);
    for (int pass = 0; pass < passes; pass++)
        for (uint32_t y = 0; y < height; y++) png_read_row(png, rows + y * row_bytes, NULL);
    png_read_end(png, NULL);
}

static void read_numbered(png_structp png, png_infop info, Picture *picture) {
    read_palette(png, info, picture);
    png_set_packing(png);
    read_rows(png, info, picture->numbers, picture->width, picture->height);
    for (size_t i = 0; i < picture_area(picture); i++) {
        if (picture->palette_count && picture->numbers[i] >= picture->palette_count)
            png_error(png, "a pixel names a colour that its palette does not have");
        picture->pixels[i] = picture->palette[picture->numbers[i]];
    }
}

static void read_direct(png_structp png, png_infop info, Picture *picture) {
    png_set_expand(png);
    /* The high byte is exact whether a program widened 8 bits by 256 or by 257. */
    png_set_strip_16(png);
    png_set_gray_to_rgb(png);
    png_set_add_alpha(png, 0xFF, PNG_FILLER_AFTER);
    uint8_t *bytes = (uint8_t *)picture->pixels;
    read_rows(png, info, bytes, picture->width * sizeof(Rgba), picture->height);
    for (size_t i = 0; i < (size_t)picture->width * picture->height; i++, bytes += sizeof(Rgba))
        picture->pixels[i] = (Rgba)bytes[3] << 24 | rgb_make(bytes[0], bytes[1], bytes[2]);
}

static bool read_picture(png_structp png, png_infop info, Decoder *decoder, Film *film) {
    png_set_read_fn(png, decoder, read_bytes);
    png_set_user_limits(png, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
    /* Skips every chunk that does not carry pixels, so that compressed text is never unpacked. */
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, NULL, -1);
    png_read_info(png, info);
    if (!film_create(decoder->file, png_get_image_width(png, info), png_get_image_height(png, info), 1, film))
        return false;
    int type = png_get_color_type(png, info);
    if (type == PNG_COLOR_TYPE_PALETTE || (type == PNG_COLOR_TYPE_GRAY && png_get_bit_depth(png, info) <= 8)) {
        film_add_numbers(decoder->file, film);
        read_numbered(png, info, &film->picture);
    } else {
        read_direct(png, info, &film->picture);
    }
    return true;
}

bool png_decode(const PictureFile *file, Film *film) {
    Decoder decoder = {file, file->content};
    png_structp png = png_create_read_struct_2(PNG_LIBPNG_VER_STRING, &decoder, report_damage, ignore_warning,
                                               file->arena, allocate, release);
    png_infop info = png_create_info_struct(png);
    if (setjmp(png_jmpbuf(png))) return false;
    return read_picture(png, info, &decoder, film);
}

static void write_bytes(png_structp png, png_bytep data, size_t size) { text_append(png_get_io_ptr(png), data, size); }
static void flush_nothing(png_structp png) { (void)png; }

/* Only our own mistake can make libpng fail here, and then it aborts. */
static png_structp start_writing(Text *out, png_infop *info, uint32_t width, uint32_t height, int depth, int type) {
    png_structp png = png_create_write_struct_2(PNG_LIBPNG_VER_STRING, NULL, NULL, NULL, out->arena, allocate, release);
    *info = png_create_info_struct(png);
    png_set_write_fn(png, out, write_bytes, flush_nothing);
    png_set_IHDR(png, *info, width, height, depth, type, PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_DEFAULT,
                 PNG_FILTER_TYPE_DEFAULT);
    /* Pixel art repeats exactly, which filters hide from the compressor. */
    png_set_filter(png, PNG_FILTER_TYPE_BASE, PNG_FILTER_NONE);
    return png;
}

static Bytes encode_direct(Arena *arena, uint32_t width, uint32_t height, const Rgba *pixels, bool has_alpha) {
    Text out = {.arena = arena};
    png_infop info;
    png_structp png =
        start_writing(&out, &info, width, height, 8, has_alpha ? PNG_COLOR_TYPE_RGBA : PNG_COLOR_TYPE_RGB);
    png_write_info(png, info);
    uint8_t *row = ARENA_ARRAY(arena, uint8_t, width * sizeof(Rgba));
    for (uint32_t y = 0; y < height; y++) {
        uint8_t *next = row;
        for (uint32_t x = 0; x < width; x++, pixels++) {
            *next++ = rgb_red(*pixels);
            *next++ = rgb_green(*pixels);
            *next++ = rgb_blue(*pixels);
            if (has_alpha) *next++ = (uint8_t)(*pixels >> 24);
        }
        png_write_row(png, row);
    }
    png_write_end(png, NULL);
    return text_bytes(&out);
}

Bytes png_encode_rgb(Arena *arena, uint32_t width, uint32_t height, const Rgb *pixels) {
    return encode_direct(arena, width, height, pixels, false);
}

Bytes png_encode_rgba(Arena *arena, uint32_t width, uint32_t height, const Rgba *pixels) {
    return encode_direct(arena, width, height, pixels, true);
}

Bytes png_encode_indexed(Arena *arena, uint32_t width, uint32_t height, const uint8_t *numbers, const Rgb *palette,
                         uint32_t palette_count, bool zero_is_clear) {
    Text out = {.arena = arena};
    png_infop info;
    png_structp png = start_writing(&out, &info, width, height, palette_count <= 16 ? 4 : 8, PNG_COLOR_TYPE_PALETTE);
    png_color entries[PICTURE_MOST_ENTRIES];
    for (uint32_t i = 0; i < palette_count; i++)
        entries[i] = (png_color){rgb_red(palette[i]), rgb_green(palette[i]), rgb_blue(palette[i])};
    png_set_PLTE(png, info, entries, (int)palette_count);
    if (zero_is_clear) png_set_tRNS(png, info, (const png_byte[]){0}, 1, NULL);
    png_write_info(png, info);
    png_set_packing(png);
    for (uint32_t y = 0; y < height; y++) png_write_row(png, numbers + (size_t)y * width);
    png_write_end(png, NULL);
    return text_bytes(&out);
}
