#include "assets/maps/tiled/tiled_pictures.h"

#include <string.h>

CellPictures pictures_create(Tiled *tiled) {
    CellPictures pictures = {.tiled = tiled,
                             .stills = {.arena = tiled->arena, .key_bytes = CELL_PIXELS * sizeof(Ink)},
                             .reels = {.arena = tiled->arena, .key_bytes = sizeof(Reel)},
                             .strokes = {.arena = tiled->arena, .key_bytes = sizeof(Stroke)},
                             .moving_strokes = {.arena = tiled->arena, .key_bytes = 3 * sizeof(uint32_t)}};
    interner_add(&pictures.stills, (Ink[CELL_PIXELS]){0});
    return pictures;
}

/* Returns the stroke's number. The diagonal flip comes first, so it is undone last. */
static uint32_t paint_still(CellPictures *pictures, const Stroke *stroke) {
    /* Most cells repeat their neighbour, and comparing is cheaper than hashing. */
    bool repeats = pictures->stroke_results.count &&
                   !memcmp(interner_key(&pictures->strokes, pictures->last_stroke), stroke, sizeof *stroke);
    uint32_t number = pictures->last_stroke =
        repeats ? pictures->last_stroke : interner_add(&pictures->strokes, stroke);
    if (number < pictures->stroke_results.count) return number;
    Ink inks[CELL_PIXELS];
    memcpy(inks, pictures_still(pictures, (uint32_t)stroke->under), sizeof inks);
    bool is_diagonal = stroke->flips & FLIP_DIAGONAL;
    for (int64_t y = MAX(stroke->y, 0); y < MIN(stroke->y + stroke->height, stroke->bottom); y++)
        for (int64_t x = MAX(stroke->x, 0); x < MIN(stroke->x + stroke->width, stroke->right); x++) {
            int64_t across = stroke->flips & FLIP_ACROSS ? stroke->x + stroke->width - 1 - x : x - stroke->x;
            int64_t down = stroke->flips & FLIP_DOWN ? stroke->y + stroke->height - 1 - y : y - stroke->y;
            Ink ink = stroke->inks[is_diagonal ? across * stroke->stride + down : down * stroke->stride + across];
            if (ink && !(ink & INK_FAINT && stroke->skips_faint)) inks[y * CELL_SIDE + x] = ink & ~INK_FAINT;
        }
    ARRAY_PUSH(pictures->tiled->arena, &pictures->stroke_results, interner_add(&pictures->stills, inks));
    return number;
}

Reel pictures_reel(const CellPictures *pictures, uint32_t number) {
    if (number & PICTURE_MOVES) return *(const Reel *)interner_key(&pictures->reels, number & ~PICTURE_MOVES);
    return (Reel){.count = 1, .pictures = {number}};
}

static uint32_t paint_frame(CellPictures *pictures, Stroke stroke, uint32_t under, const DescribedTile *tile,
                            uint32_t frame) {
    stroke.under = under;
    if (tile) {
        stroke.inks = patch_inks(tile->frames.items[frame].patch);
        stroke.stride = tile->frames.items[frame].patch.image->picture.width;
    }
    uint32_t number = paint_still(pictures, &stroke);
    return pictures->stroke_results.items[number];
}

/* Whether the stroke covers all that moves beneath it. */
static bool hides_motion(CellPictures *pictures, const Stroke *stroke, const Reel *under, const DescribedTile *tile) {
    for (uint32_t frame = 0; frame < (tile ? tile->frames.count : 1); frame++) {
        uint32_t on_first = paint_frame(pictures, *stroke, under->pictures[0], tile, frame);
        for (uint32_t i = 1; i < under->count; i++)
            if (paint_frame(pictures, *stroke, under->pictures[i], tile, frame) != on_first) return false;
    }
    return true;
}

/* Runs the two animations side by side until both are back at their start. The cell changes whenever either does. */
static bool combine(CellPictures *pictures, const Stroke *stroke, const Reel *under, const DescribedTile *tile,
                    Reel *reel) {
    uint32_t low = 0, high = 0, low_spent = 0, high_spent = 0;
    do {
        if (reel->count == MOST_REEL_FRAMES) return false;
        uint32_t low_left = under->count > 1 ? under->ticks[low] - low_spent : UINT32_MAX;
        uint32_t high_left = tile ? tile->frames.items[high].ticks - high_spent : UINT32_MAX;
        uint32_t ticks = reel->ticks[reel->count] = MIN(low_left, high_left);
        reel->pictures[reel->count++] = paint_frame(pictures, *stroke, under->pictures[low], tile, high);
        low_spent = ticks == low_left || under->count == 1 ? 0 : low_spent + ticks;
        high_spent = ticks == high_left || !tile ? 0 : high_spent + ticks;
        if (ticks == low_left) low = (low + 1) % under->count;
        if (tile && ticks == high_left) high = (high + 1) % tile->frames.count;
    } while (low || high || low_spent || high_spent);
    return true;
}

static uint32_t paint_moving(CellPictures *pictures, const Stroke *stroke, const DescribedTile *tile) {
    Reel under = pictures_reel(pictures, (uint32_t)stroke->under), reel = {0};
    if (hides_motion(pictures, stroke, &under, tile)) under.count = 1;
    if (!combine(pictures, stroke, &under, tile, &reel) && tile)
        xml_refuse(&pictures->tiled->xml, tile->node->span, "give them the same durations",
                   "this tile lies on another animated one, and together they take over %d frames to repeat",
                   MOST_REEL_FRAMES);
    for (uint32_t frame = 1; frame < reel.count; frame++)
        if (reel.pictures[frame] != reel.pictures[0]) return interner_add(&pictures->reels, &reel) | PICTURE_MOVES;
    return reel.pictures[0];
}

uint32_t pictures_paint(CellPictures *pictures, const Stroke *stroke, const DescribedTile *tile) {
    if (tile && tile->frames.count < 2) tile = NULL;
    if (!tile && !(stroke->under & PICTURE_MOVES))
        return paint_frame(pictures, *stroke, (uint32_t)stroke->under, NULL, 0);
    Stroke alone = *stroke;
    alone.under = EMPTY_PICTURE;
    uint32_t key[] = {(uint32_t)stroke->under, paint_still(pictures, &alone), tile ? tile->number : 0};
    uint32_t number = interner_add(&pictures->moving_strokes, key);
    if (number == pictures->moving_results.count)
        ARRAY_PUSH(pictures->tiled->arena, &pictures->moving_results, paint_moving(pictures, stroke, tile));
    return pictures->moving_results.items[number];
}
