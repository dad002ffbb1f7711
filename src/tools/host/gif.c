#include "tools/host/gif.h"

#include <assert.h>
#include <gif_lib.h>
#include <math.h>
#include <string.h>

enum { PIXEL_VALUES = 512, MOST_COLORS = 256, SHORTEST_DELAY = 2, LONGEST_DELAY = 60000 };

typedef struct {
    int left, top, right, bottom; /* Inclusive. */
} Area;

/* A picture is written only when the next different one comes, and so gives its duration. */
struct Gif {
    Text bytes;
    GifFileType *file;
    const Rgb *colors;
    double frame_rate;
    uint32_t frames;
    long written_centiseconds;
    uint16_t waiting[SCREEN_PIXELS];
    Area waiting_area;
};

static int append(GifFileType *file, const GifByteType *bytes, int count) {
    text_append(&((Gif *)file->UserData)->bytes, bytes, (size_t)count);
    return count;
}

Gif *gif_start(Arena *arena, const Rgb *colors, double frame_rate) {
    Gif *gif = ARENA_NEW(arena, Gif);
    gif->bytes.arena = arena;
    gif->colors = colors;
    gif->frame_rate = frame_rate;
    gif->waiting_area = (Area){0, 0, SCREEN_WIDTH - 1, SCREEN_HEIGHT - 1};
    gif->file = EGifOpen(gif, append, NULL);
    assert(gif->file);
    EGifSetGifVersion(gif->file, true);
    EGifPutScreenDesc(gif->file, SCREEN_WIDTH, SCREEN_HEIGHT, 8, 0, NULL);
    EGifPutExtensionLeader(gif->file, APPLICATION_EXT_FUNC_CODE);
    EGifPutExtensionBlock(gif->file, 11, "NETSCAPE2.0");
    EGifPutExtensionBlock(gif->file, 3, "\1\0\0"); /* Loop for ever. */
    EGifPutExtensionTrailer(gif->file);
    return gif;
}

static int nearest(const GifColorType *palette, GifColorType color) {
    int best = 0, best_distance = INT32_MAX;
    for (int i = 0; i < MOST_COLORS; i++) {
        int red = palette[i].Red - color.Red, green = palette[i].Green - color.Green,
            blue = palette[i].Blue - color.Blue;
        int distance = red * red + green * green + blue * blue;
        if (distance < best_distance) best = i;
        best_distance = MIN(distance, best_distance);
    }
    return best;
}

/* Returns how many entries of `palette` it filled. */
static int choose_colors(const Gif *gif, GifColorType *palette, GifPixelType *numbers) {
    bool is_used[PIXEL_VALUES] = {0};
    Area area = gif->waiting_area;
    for (int y = area.top; y <= area.bottom; y++)
        for (int x = area.left; x <= area.right; x++) is_used[gif->waiting[y * SCREEN_WIDTH + x]] = true;
    int count = 0;
    for (int value = 0; value < PIXEL_VALUES; value++) {
        if (!is_used[value]) continue;
        GifColorType color = {rgb_red(gif->colors[value]), rgb_green(gif->colors[value]), rgb_blue(gif->colors[value])};
        numbers[value] = (GifPixelType)(count < MOST_COLORS ? count : nearest(palette, color));
        if (count < MOST_COLORS) palette[count++] = color;
    }
    return count;
}

static long waited_centiseconds(const Gif *gif) {
    return lround(gif->frames * 100 / gif->frame_rate) - gif->written_centiseconds;
}

static void write_waiting(Gif *gif) {
    GraphicsControlBlock control = {DISPOSE_DO_NOT, false, (int)MAX(waited_centiseconds(gif), SHORTEST_DELAY),
                                    NO_TRANSPARENT_COLOR};
    gif->written_centiseconds += control.DelayTime;
    GifByteType extension[4];
    EGifPutExtension(gif->file, GRAPHICS_EXT_FUNC_CODE, (int)EGifGCBToExtension(&control, extension), extension);

    GifColorType palette[MOST_COLORS] = {0};
    GifPixelType numbers[PIXEL_VALUES], row[SCREEN_WIDTH];
    int bits = GifBitSize(choose_colors(gif, palette, numbers));
    Area area = gif->waiting_area;
    int width = area.right - area.left + 1;
    EGifPutImageDesc(gif->file, area.left, area.top, width, area.bottom - area.top + 1, false,
                     &(ColorMapObject){1 << bits, bits, false, palette});
    for (int y = area.top; y <= area.bottom; y++) {
        for (int x = 0; x < width; x++) row[x] = numbers[gif->waiting[y * SCREEN_WIDTH + area.left + x]];
        EGifPutLine(gif->file, row, width);
    }
}

/* If nothing differs, `top` is past `bottom`. */
static Area changed_area(const uint16_t *before, const uint16_t *after) {
    Area area = {SCREEN_WIDTH, SCREEN_HEIGHT, 0, 0};
    for (int y = 0; y < SCREEN_HEIGHT; y++, before += SCREEN_WIDTH, after += SCREEN_WIDTH) {
        if (!memcmp(before, after, SCREEN_WIDTH * sizeof *before)) continue;
        for (int x = 0; x < SCREEN_WIDTH; x++)
            if (before[x] != after[x]) area = (Area){MIN(area.left, x), MIN(area.top, y), MAX(area.right, x), y};
    }
    return area;
}

void gif_add(Gif *gif, const uint16_t *picture) {
    if (gif->frames % 2 == 0) {
        Area area = changed_area(gif->waiting, picture);
        bool differs = area.top <= area.bottom;
        if (gif->frames && (differs || waited_centiseconds(gif) > LONGEST_DELAY)) {
            write_waiting(gif);
            gif->waiting_area = differs ? area : (Area){0};
        }
        memcpy(gif->waiting, picture, sizeof gif->waiting);
    }
    gif->frames++;
}

Bytes gif_finish(Gif *gif) {
    write_waiting(gif);
    EGifCloseFile(gif->file, NULL);
    return text_bytes(&gif->bytes);
}
