/* What a picture file holds: one picture, or the frames of an animation. */
#pragma once

#include "assets/art/picture.h"
#include "base/diagnostics/diag.h"

enum { PICTURE_MOST_SIDE = 32768, PICTURE_MOST_PIXELS = 1 << 24, PICTURE_FILE_LIMIT_BYTES = 64 << 20 };
enum { FILM_MOST_FRAMES = 4096, FILM_MOST_TAGS = 1024, PICTURE_MOST_ENTRIES = 256 };

/* In Aseprite's order. */
typedef enum { PLAY_FORWARD, PLAY_REVERSE, PLAY_PING_PONG, PLAY_PING_PONG_REVERSE, PLAY_ORDER_COUNT } PlayOrder;

/* A named run of frames. */
typedef struct {
    const char *name;
    uint32_t first, last;
    PlayOrder order;
    uint32_t repeats; /* 0 for ever. Each sweep of a ping-pong counts as one. */
} FilmTag;

typedef struct {
    Picture picture; /* The frames, one below another. */
    uint32_t frame_count;
    uint32_t *milliseconds; /* By frame. */
    ARRAY(FilmTag) tags;
} Film;

/* A file in memory, for a decoder. */
typedef struct {
    Arena *arena;
    Diags *diags;
    const char *path;
    Bytes content;
    bool wants_every_frame; /* Otherwise the first is enough. */
} PictureFile;

/* Tells PNG, BMP, GIF and Aseprite's format apart by their first bytes. A failure adds a diagnostic. */
bool film_decode(const PictureFile *file, Film *film);

/* For the decoders: makes transparent frames, or refuses a size past the limits. */
bool film_create(const PictureFile *file, uint32_t width, uint32_t height, uint32_t frame_count, Film *film);
/* Gives the picture numbers, all 0, and room for a palette. */
void film_add_numbers(const PictureFile *file, Film *film);
/* Each adds an error, and returns false. */
bool film_refuse(const PictureFile *file, const char *remedy, const char *format, ...) PRINTF_LIKE(3, 4);
bool film_is_damaged(const PictureFile *file, const char *format_name, const char *fault);
