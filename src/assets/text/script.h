/* A script: a UTF-8 file of named passages. docs/text.md describes what people may write in one. */
#pragma once

#include "assets/art/formats/art_files.h"
#include "assets/art/names.h"
#include "base/table.h"

enum { SCRIPT_MOST_BYTES = 2 << 20, SCRIPT_MOST_PASSAGES = 8000, SCRIPT_MOST_PLACES = 255 };

/* What a passage holds besides characters. The numbers follow Unicode's last. */
enum {
    MARK_NEW_LINE = 0x110000,
    MARK_NEW_PAGE,
    MARK_PAUSE,
    MARK_FIRST_PLACE, /* Plus the number of a place. */
};

enum { NO_BREAK_SPACE = 0xA0 };

typedef struct {
    uint32_t code;
    Span span;
} Mark;

typedef ARRAY(Mark) Marks;

/* Its marks neither start nor end with a space, a new line or a new page. */
typedef struct {
    ArtName name;
    Span span; /* Of its name. */
    Marks marks;
} Passage;

typedef struct {
    const char *path;
    ARRAY(Passage) passages;
    ArtNames names; /* Of the passages. */
    Table by_key;
    ArtNames places;
} TextScript;

/* The file joins the sources, so that diagnostics can show its lines. A failure adds at least one. */
bool text_script_read(ArtFiles *files, const char *path, TextScript *script);
/* NULL if there is none. */
const Passage *text_script_find(const TextScript *script, ArtName name);
Span text_script_first_use(const TextScript *script, uint32_t place);

/* A text of the program's own. It has no markup, but #10 and #13 start a new line. */
Marks marks_of_literal(Arena *arena, Bytes text, Span span);
