/* A sprite sheet: frames on a drawing, and the animations that run through them. */
#pragma once

#include "assets/art/formats/art_files.h"

enum { SHEET_MOST_FRAMES = 4096, FRAME_MOST_SIDE = 224, DEFAULT_FRAME_TICKS = 6 };

/* A hardware sprite that the artist placed. */
typedef struct {
    uint32_t left, top; /* In the whole frame. */
    Pattern halves[2];  /* As shown, with its flips. Only a tall one has the second. */
    uint8_t palette;    /* Among the drawing's. */
    bool is_behind;     /* The background. */
} PlacedSprite;

typedef struct {
    uint32_t x, y, width, height; /* On the drawing. */
    uint32_t left, top;           /* Where that lies in the whole frame, if the export trimmed it. */
    uint32_t ticks;               /* How long it shows, in 60ths of a second. */
    bool is_unused;               /* The program cannot draw it, so it needs no tiles. */
    ARRAY(PlacedSprite) placed;   /* The front one first. Empty if the file gives only pixels. */
} SheetFrame;

typedef struct {
    const char *name; /* As the artist typed it. */
    Ids frames;       /* One round, in the order of play. */
    uint32_t rounds;  /* 0 for ever. */
} Animation;

typedef struct {
    Drawing drawing;
    uint32_t frame_width, frame_height;
    uint32_t anchor_x, anchor_y; /* The point of a frame that a program places. */
    uint32_t likely_scale;       /* Above 1 if every pixel is a square of that many, which may be meant. */
    bool has_tall_placed;        /* Its placed sprites are 8x16. */
    ARRAY(SheetFrame) frames;
    ARRAY(Animation) animations;
} Sheet;

typedef struct {
    uint32_t frame_width, frame_height; /* Of a picture's frames, after shrinking; 0 for the whole picture. */
    uint32_t scale;                     /* Of a picture; 0 is 1. */
    const Rgb *clear;                   /* The colour that stands for transparent; NULL to find it. */
} SheetFormat;

/* A picture with frames in rows, an animation, the JSON that Aseprite exports with a sheet, or the metasprites of a
 * .nss or .msb file. */
bool sheet_read(ArtFiles *files, const char *path, SheetFormat format, Sheet *sheet);

/* For the readers. Gives the sheet its drawing, changing the picture. */
bool sheet_take_picture(ArtFiles *files, const char *path, SheetFormat format, Picture *picture, Sheet *sheet);
void sheet_add_tag(Arena *arena, Sheet *sheet, FilmTag tag);
static inline uint32_t ticks_from_milliseconds(uint32_t milliseconds) {
    return MAX(1, (milliseconds * 60 + 500) / 1000);
}
