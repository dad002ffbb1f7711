/* A sprite sheet: frames on a drawing, and the animations that run through them. */
#pragma once

#include "assets/art/formats/art_files.h"

enum { SHEET_MOST_FRAMES = 4096, FRAME_MOST_SIDE = 224, DEFAULT_FRAME_TICKS = 6 };

typedef struct {
    uint32_t x, y, width, height; /* On the drawing. */
    uint32_t left, top;           /* Where that lies in the whole frame, if the export trimmed it. */
    uint32_t ticks;               /* How long it shows, in 60ths of a second. */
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
    ARRAY(SheetFrame) frames;
    ARRAY(Animation) animations;
} Sheet;

typedef struct {
    uint32_t frame_width, frame_height; /* Of a PNG's frames, after shrinking; 0 for the whole picture. */
    uint32_t scale;                     /* Of a PNG; 0 is 1. */
    const Rgb *clear;                   /* The colour that stands for transparent; NULL to find it. */
} SheetFormat;

/* A PNG with frames in rows, the JSON that Aseprite exports with a sheet, or the metasprites of a .nss session. */
bool sheet_read(ArtFiles *files, const char *path, SheetFormat format, Sheet *sheet);
/* For the readers of formats that name a PNG. */
bool sheet_read_drawing(ArtFiles *files, const char *path, SheetFormat format, Sheet *sheet);
