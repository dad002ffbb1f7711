/* A GIF is a list of rectangles, each drawn over what the one before left. giflib unpacks them line by line, so that
 * no size in the file decides how much memory is taken before it has been checked. */
#include "assets/art/formats/gif.h"

#include <gif_lib.h>
#include <string.h>

#include "base/cursor.h"

/* Browsers show a frame of 0 or 1 hundredths of a second for 10, and artists judge their work in one. */
enum { LEAST_HUNDREDTHS = 2, USUAL_HUNDREDTHS = 10 };

/* A rectangle as the file has it. */
typedef struct {
    GifImageDesc place; /* Its ColorMap is not kept. */
    GraphicsControlBlock control;
    Rgba palette[PICTURE_MOST_ENTRIES];
    uint32_t palette_count;
    uint8_t *numbers;
} Patch;

typedef struct {
    const PictureFile *file;
    Cursor cursor;
    GifFileType *gif;
    ARRAY(Patch *) patches;
    uint64_t pixel_count;
} Decoder;

static int read_bytes(GifFileType *gif, GifByteType *data, int size) {
    Bytes bytes = cursor_take(&((Decoder *)gif->UserData)->cursor, (size_t)size);
    memcpy(data, bytes.data, bytes.size);
    return (int)bytes.size;
}

static bool report_damage(const Decoder *decoder, int error) {
    const char *fault = decoder->cursor.is_cut ? "the file ends too soon" : GifErrorString(error);
    return film_is_damaged(decoder->file, "GIF", fault ? fault : "its blocks are out of order");
}

static bool read_extension(GifFileType *gif, GraphicsControlBlock *control) {
    int code;
    GifByteType *block;
    if (DGifGetExtension(gif, &code, &block) == GIF_ERROR) return false;
    if (block && code == GRAPHICS_EXT_FUNC_CODE) DGifExtensionToGCB(block[0], block + 1, control);
    while (block)
        if (DGifGetExtensionNext(gif, &block) == GIF_ERROR) return false;
    return true;
}

static bool read_lines(GifFileType *gif, Patch *patch) {
    static const int firsts[] = {0, 4, 2, 1}, steps[] = {8, 8, 4, 2};
    const GifImageDesc *place = &patch->place;
    for (int pass = 0; pass < (place->Interlace ? 4 : 1); pass++)
        for (int y = firsts[pass]; y < place->Height; y += place->Interlace ? steps[pass] : 1)
            if (DGifGetLine(gif, patch->numbers + (size_t)y * (size_t)place->Width, place->Width) == GIF_ERROR)
                return false;
    return true;
}

static bool read_patch(Decoder *decoder, GraphicsControlBlock control) {
    const PictureFile *file = decoder->file;
    GifFileType *gif = decoder->gif;
    if (DGifGetImageDesc(gif) == GIF_ERROR) return report_damage(decoder, gif->Error);
    const ColorMapObject *colors = gif->Image.ColorMap ? gif->Image.ColorMap : gif->SColorMap;
    uint64_t area = (uint64_t)gif->Image.Width * (uint64_t)gif->Image.Height;
    if (!colors || !area) return film_is_damaged(file, "GIF", colors ? "a frame has no pixels" : "it has no colours");
    decoder->pixel_count += area;
    if (decoder->pixel_count > PICTURE_MOST_PIXELS || decoder->patches.count == FILM_MOST_FRAMES) {
        diag_remedy(diag_add_file(file->diags, DIAG_PICTURE_SIZE, file->path,
                                  "frame %u passes the limit of %d pixels in all, or of %d frames",
                                  decoder->patches.count, PICTURE_MOST_PIXELS, FILM_MOST_FRAMES),
                    "export it unscaled, or in parts");
        return false;
    }
    Patch *patch = ARENA_NEW(file->arena, Patch);
    *patch = (Patch){.place = gif->Image, .control = control, .palette_count = (uint32_t)colors->ColorCount};
    for (int i = 0; i < colors->ColorCount; i++) {
        const GifColorType *color = &colors->Colors[i];
        patch->palette[i] = rgba_make(rgb_make(color->Red, color->Green, color->Blue),
                                      i == control.TransparentColor ? 0 : OPAQUE_ALPHA);
    }
    patch->numbers = ARENA_ARRAY(file->arena, uint8_t, (size_t)area);
    ARRAY_PUSH(file->arena, &decoder->patches, patch);
    return read_lines(gif, patch) || report_damage(decoder, gif->Error);
}

static bool read_patches(Decoder *decoder) {
    const GraphicsControlBlock plain = {.TransparentColor = NO_TRANSPARENT_COLOR};
    GraphicsControlBlock control = plain;
    while (decoder->file->wants_every_frame || !decoder->patches.count) {
        GifRecordType type;
        if (DGifGetRecordType(decoder->gif, &type) == GIF_ERROR ||
            (type == EXTENSION_RECORD_TYPE && !read_extension(decoder->gif, &control)))
            return report_damage(decoder, decoder->gif->Error);
        if (type == TERMINATE_RECORD_TYPE) break;
        if (type != IMAGE_DESC_RECORD_TYPE) continue;
        if (!read_patch(decoder, control)) return false;
        control = plain;
    }
    return true;
}

/* One frame of the film. */
typedef struct {
    int width, height;
    Rgba *pixels;
    uint8_t *numbers;
} Canvas;

static Canvas frame_of(const Film *film, uint32_t frame) {
    const Picture *picture = &film->picture;
    size_t start = picture_area(picture) / film->frame_count * frame;
    return (Canvas){(int)picture->width, (int)(picture->height / film->frame_count), picture->pixels + start,
                    picture->numbers + start};
}

static void copy_frame(Canvas to, Canvas from) {
    size_t area = (size_t)to.width * (size_t)to.height;
    memcpy(to.pixels, from.pixels, area * sizeof(Rgba));
    memcpy(to.numbers, from.numbers, area);
}

static void draw_patch(Canvas canvas, const Patch *patch, bool erases) {
    const GifImageDesc *place = &patch->place;
    for (int y = 0; y < MIN(place->Height, canvas.height - place->Top); y++)
        for (int x = 0; x < MIN(place->Width, canvas.width - place->Left); x++) {
            uint8_t number = patch->numbers[y * place->Width + x];
            int at = (place->Top + y) * canvas.width + place->Left + x;
            if (!erases && number == patch->control.TransparentColor) continue;
            canvas.numbers[at] = number;
            canvas.pixels[at] = erases ? 0 : rgba_make(rgba_color(patch->palette[number]), OPAQUE_ALPHA);
        }
}

/* The picture stays indexed if the first frame's palette explains every pixel. */
static void keep_numbers_if_true(Picture *picture, const Patch *first) {
    memcpy(picture->palette, first->palette, sizeof first->palette);
    picture->palette_count = first->palette_count;
    int clear = first->control.TransparentColor;
    bool has_clear = clear >= 0 && (uint32_t)clear < first->palette_count, is_true = true;
    for (size_t i = 0; i < picture_area(picture); i++) {
        if (has_clear && rgba_is_clear(picture->pixels[i])) {
            picture->numbers[i] = (uint8_t)clear;
            picture->pixels[i] = picture->palette[clear];
        }
        is_true &=
            picture->numbers[i] < picture->palette_count && picture->pixels[i] == picture->palette[picture->numbers[i]];
    }
    if (!is_true) picture_forget_numbers(picture);
}

static bool compose(const Decoder *decoder, Film *film) {
    uint32_t count = decoder->patches.count;
    if (!film_create(decoder->file, (uint32_t)decoder->gif->SWidth, (uint32_t)decoder->gif->SHeight, count, film))
        return false;
    film_add_numbers(decoder->file, film);
    for (uint32_t frame = 0; frame < count; frame++) {
        const Patch *patch = decoder->patches.items[frame];
        int disposal = patch->control.DisposalMode, delay = patch->control.DelayTime;
        bool has_next = frame + 1 < count;
        if (has_next && disposal == DISPOSE_PREVIOUS) copy_frame(frame_of(film, frame + 1), frame_of(film, frame));
        draw_patch(frame_of(film, frame), patch, false);
        if (has_next && disposal != DISPOSE_PREVIOUS) copy_frame(frame_of(film, frame + 1), frame_of(film, frame));
        if (has_next && disposal == DISPOSE_BACKGROUND) draw_patch(frame_of(film, frame + 1), patch, true);
        film->milliseconds[frame] = 10 * (uint32_t)(delay < LEAST_HUNDREDTHS ? USUAL_HUNDREDTHS : delay);
    }
    keep_numbers_if_true(&film->picture, decoder->patches.items[0]);
    return true;
}

bool gif_decode(const PictureFile *file, Film *film) {
    Decoder decoder = {.file = file, .cursor = {.rest = file->content}};
    int error = 0;
    decoder.gif = DGifOpen(&decoder, read_bytes, &error);
    if (!decoder.gif) return report_damage(&decoder, error);
    bool is_read = read_patches(&decoder) && compose(&decoder, film);
    DGifCloseFile(decoder.gif, NULL);
    return is_read;
}
