#include "assets/art/sprites/sprite_cut.h"

#include <string.h>

#include "assets/art/palettes/random.h"

enum { GREEDY_TRIES = 48, MOST_SIDE = 272, TALLEST = 16 };

typedef struct {
    const Cutter *cutter;
    const Stencil *stencil;
    int height;         /* Of a sprite. */
    uint8_t *uncovered; /* The stencil, with 0 for each pixel that a sprite shows, and a spare Row. */
    Cut cut, best;
    bool has_overflowed;
    uint64_t best_cost;
} Work;

typedef struct {
    int left, top, right, bottom;
} Box;

static uint8_t slot_in(uint8_t pixel, unsigned palette) { return pixel >> 2 * palette & 3; }

static Box clip(const Stencil *stencil, int x, int y, int height) {
    return (Box){MAX(x, 0), MAX(y, 0), MIN(x + TILE_SIDE, stencil->width), MIN(y + height, stencil->height)};
}

/* A sprite shows every pixel that it can. Where two overlap they agree, so their order never matters. */
Shape piece_shape(const Stencil *stencil, Piece piece, bool is_tall) {
    Shape shape = {0};
    Box box = clip(stencil, piece.x, piece.y, is_tall ? TALLEST : TILE_SIDE);
    for (int y = box.top; y < box.bottom; y++)
        for (int x = box.left; x < box.right; x++)
            shape_set(&shape, (unsigned)(x - piece.x), (unsigned)(y - piece.y),
                      slot_in(stencil->pixels[y * stencil->width + x], piece.palette));
    return shape;
}

static void start(Work *work) {
    memcpy(work->uncovered, work->stencil->pixels, (size_t)work->stencil->width * (size_t)work->stencil->height);
    work->cut.count = 0;
    work->has_overflowed = false;
}

/* The search spends its time on rows of a sprite, so it takes their eight pixels as one number, a byte each. */
typedef uint64_t Row;
static const Row ROW_OF_ONES = 0x0101010101010101;

static Row load_row(const uint8_t *pixels) {
    Row row;
    memcpy(&row, pixels, sizeof row);
    return row;
}

/* 1 for each pixel that is inside the box. */
static Row row_inside(Box box) {
    static const uint8_t ones_then_zeros[2 * TILE_SIDE] = {1, 1, 1, 1, 1, 1, 1, 1};
    return load_row(ones_then_zeros + TILE_SIDE - MAX(box.right - box.left, 0));
}

/* 1 for each of those that the palette can show. */
static Row row_shown(Row row, Row inside, unsigned palette) { return (row | row >> 1) >> 2 * palette & inside; }

static uint32_t pixels_covered(const Work *work, Piece piece) {
    Box box = clip(work->stencil, piece.x, piece.y, work->height);
    Row inside = row_inside(box), counts = 0;
    for (int y = box.top; y < box.bottom; y++)
        counts += row_shown(load_row(work->uncovered + y * work->stencil->width + box.left), inside, piece.palette);
    /* The product's top byte is the sum of all eight. */
    return (uint32_t)(counts * ROW_OF_ONES >> 56);
}

static void place(Work *work, Piece piece) {
    Box box = clip(work->stencil, piece.x, piece.y, work->height);
    Row inside = row_inside(box);
    for (int y = box.top; y < box.bottom; y++) {
        uint8_t *pixels = work->uncovered + y * work->stencil->width + box.left;
        Row row = load_row(pixels);
        row &= ~(row_shown(row, inside, piece.palette) * UINT8_MAX);
        memcpy(pixels, &row, sizeof row);
    }
    work->has_overflowed |= work->cut.count == MOST_SPRITES;
    if (!work->has_overflowed) work->cut.pieces[work->cut.count++] = piece;
}

/* Adds `change` to the count of each pixel that the piece shows, and returns the least count that results. */
static uint8_t count_cover(Work *work, Piece piece, int change) {
    Box box = clip(work->stencil, piece.x, piece.y, work->height);
    uint8_t least = UINT8_MAX;
    for (int y = box.top; y < box.bottom; y++)
        for (int at = y * work->stencil->width + box.left, end = at + box.right - box.left; at < end; at++) {
            if (!slot_in(work->stencil->pixels[at], piece.palette)) continue;
            work->uncovered[at] = (uint8_t)(work->uncovered[at] + change);
            least = MIN(least, work->uncovered[at]);
        }
    return least;
}

/* Every pixel is covered by now, so `uncovered` is all zero and can hold the counts. */
static void drop_needless(Work *work) {
    Cut *cut = &work->cut;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < cut->count; i++) count_cover(work, cut->pieces[i], 1);
    for (uint32_t i = 0; i < cut->count; i++) {
        if (count_cover(work, cut->pieces[i], 0) > 1)
            count_cover(work, cut->pieces[i], -1);
        else
            cut->pieces[kept++] = cut->pieces[i];
    }
    cut->count = kept;
}

static uint32_t count_new_tiles(const Work *work) {
    Shape fresh[MOST_SPRITES];
    uint32_t count = 0;
    for (uint32_t i = 0; i < work->cut.count; i++) {
        fresh[count] =
            shape_family(piece_shape(work->stencil, work->cut.pieces[i], work->cutter->is_tall), work->cutter->is_tall);
        uint32_t same = 0;
        while (memcmp(&fresh[same], &fresh[count], sizeof(Shape)) != 0) same++;
        count += same == count && interner_find(&work->cutter->families, &fresh[count]) == INTERNER_ABSENT;
    }
    return count;
}

void cut_count_lines(Cut *cut, int height) {
    uint8_t on_line[MOST_SIDE + 2 * TALLEST] = {0};
    cut->most_on_a_line = 0;
    for (uint32_t i = 0; i < cut->count; i++)
        for (uint8_t *line = on_line + TALLEST + cut->pieces[i].y, *end = line + height; line < end; line++) {
            ++*line;
            cut->most_on_a_line = MAX(cut->most_on_a_line, *line);
        }
}

static void finish(Work *work) {
    Cut *cut = &work->cut;
    if (work->has_overflowed) return;
    cut_count_lines(cut, work->height);
    uint64_t cost = (uint64_t)cut->most_on_a_line << 16 | 2 * (uint64_t)cut->count;
    if (cost >= work->best_cost) return;
    cost += (uint64_t)count_new_tiles(work) << (work->cutter->is_thrifty ? 32 : 0);
    if (cost >= work->best_cost) return;
    work->best_cost = cost;
    work->best = *cut;
}

/* With as few palettes as will do. */
static void cover_block(Work *work, int left, int top) {
    static const uint8_t subsets[] = {0, 1, 2, 4, 8, 3, 5, 6, 9, 10, 12, 7, 11, 13, 14, 15};
    Box box = clip(work->stencil, left, top, work->height);
    Row inside = row_inside(box);
    for (const uint8_t *subset = subsets;; subset++) {
        bool is_covered = true;
        for (int y = box.top; y < box.bottom && is_covered; y++) {
            Row row = load_row(work->uncovered + y * work->stencil->width + box.left), shown = 0, opaque = 0;
            for (unsigned palette = 0; palette < PALETTE_COUNT; palette++) {
                opaque |= row_shown(row, inside, palette);
                if (*subset >> palette & 1) shown |= row_shown(row, inside, palette);
            }
            is_covered = shown == opaque;
        }
        if (!is_covered) continue;
        for (unsigned rest = *subset; rest; rest &= rest - 1)
            place(work, (Piece){left, top, (uint8_t)__builtin_ctz(rest)});
        return;
    }
}

static void try_grid(Work *work, int shift_x, int shift_y) {
    start(work);
    for (int y = -shift_y; y < work->stencil->height && !work->has_overflowed; y += work->height)
        for (int x = -shift_x; x < work->stencil->width; x += TILE_SIDE) cover_block(work, x, y);
    finish(work);
}

/* The palette that shows the pixel and covers the most from this corner. */
static uint32_t choose_palette(const Work *work, uint8_t pixel, Piece *piece) {
    uint32_t most = 0;
    for (Piece trial = {piece->x, piece->y, 0}; trial.palette < PALETTE_COUNT; trial.palette++) {
        uint32_t covered = slot_in(pixel, trial.palette) ? pixels_covered(work, trial) : 0;
        if (covered <= most) continue;
        most = covered;
        *piece = trial;
    }
    return most;
}

/* Within a band, starting each sprite at the first column that needs one is optimal for a single palette. */
static void try_bands(Work *work, int shift_y, bool from_right) {
    const Stencil *stencil = work->stencil;
    start(work);
    for (int top = -shift_y; top < stencil->height && !work->has_overflowed; top += work->height)
        for (int column = 0; column < stencil->width; column++)
            for (int x = from_right ? stencil->width - 1 - column : column, y = MAX(top, 0);
                 y < MIN(top + work->height, stencil->height); y++) {
                if (!work->uncovered[y * stencil->width + x]) continue;
                Piece piece = {from_right ? x - 7 : x, top, 0};
                choose_palette(work, work->uncovered[y * stencil->width + x], &piece);
                place(work, piece);
            }
    finish(work);
}

/* Slides a sprite along the edge at which the scan meets a pixel, to where it covers most, give or take some noise. */
static void cover_pixel(Work *work, int x, int y, unsigned scan, Random *random, uint32_t noise) {
    bool by_columns = scan & 4;
    Piece best = {0};
    uint32_t most = 0;
    for (int slide = 0; slide < (by_columns ? work->height : TILE_SIDE); slide++) {
        int back_x = by_columns ? 0 : slide, back_y = by_columns ? slide : 0;
        Piece piece = {scan & 1 ? x - 7 + back_x : x - back_x, scan & 2 ? y - work->height + 1 + back_y : y - back_y,
                       0};
        uint32_t score = choose_palette(work, work->uncovered[y * work->stencil->width + x], &piece) +
                         (slide ? random_below(random, noise + 1) : noise);
        if (score <= most) continue;
        most = score;
        best = piece;
    }
    place(work, best);
}

/* Bits of `scan`: from the right, from the bottom, and by columns. */
static void try_greedy(Work *work, unsigned scan, Random *random, uint32_t noise) {
    const Stencil *stencil = work->stencil;
    start(work);
    for (int major = 0; major < (scan & 4 ? stencil->width : stencil->height) && !work->has_overflowed; major++)
        for (int minor = 0; minor < (scan & 4 ? stencil->height : stencil->width); minor++) {
            int x = scan & 4 ? major : minor, y = scan & 4 ? minor : major;
            x = scan & 1 ? stencil->width - 1 - x : x;
            y = scan & 2 ? stencil->height - 1 - y : y;
            if (work->uncovered[y * stencil->width + x]) cover_pixel(work, x, y, scan, random, noise);
        }
    if (!work->has_overflowed) drop_needless(work);
    finish(work);
}

bool sprite_cut(Cutter *cutter, const Stencil *stencil, Cut *cut, Arena scratch) {
    Work work = {.cutter = cutter,
                 .stencil = stencil,
                 .height = cutter->is_tall ? TALLEST : TILE_SIDE,
                 .best_cost = UINT64_MAX,
                 .uncovered =
                     ARENA_ARRAY(&scratch, uint8_t, (size_t)stencil->width * (size_t)stencil->height + sizeof(Row))};
    try_grid(&work, stencil->left % TILE_SIDE, stencil->top % work.height);
    /* Other cuts would save a tile here and lose the sharing that the artist's own grid gives later frames. */
    if (!cutter->is_thrifty || work.best_cost == UINT64_MAX) {
        for (int shift = 0; shift < TILE_SIDE * work.height; shift++)
            try_grid(&work, shift % TILE_SIDE, shift / TILE_SIDE);
        for (int shift = 0; shift < 2 * work.height; shift++) try_bands(&work, shift / 2, shift % 2);
        Random random = {0};
        for (unsigned i = 0; i < GREEDY_TRIES; i++)
            try_greedy(&work, i % 8, &random, i / 8 * i / 8 * (uint32_t)work.height / TILE_SIDE);
    }
    *cut = work.best;
    /* The arena of the families may be the one that `scratch` was copied from, so `work.uncovered` is now lost. */
    for (uint32_t i = 0; i < cut->count; i++) {
        Shape family = shape_family(piece_shape(stencil, cut->pieces[i], cutter->is_tall), cutter->is_tall);
        interner_add(&cutter->families, &family);
    }
    return work.best_cost != UINT64_MAX;
}
