/* All the texts of one program: its scripts with their translations, and what it writes in its source.
 *
 * A passage gets its number when the program first names it, and one that is never named takes no ROM. */
#pragma once

#include "assets/text/script.h"

enum { MOST_LANGUAGES = 8, NO_TEXT = -1 };

typedef struct {
    TextScript files[MOST_LANGUAGES];
    uint32_t file_count;
    Ids place_numbers[MOST_LANGUAGES]; /* By place of each file: its number in the set. */
    int32_t *text_numbers;             /* By passage of the first file, or NO_TEXT. */
} ScriptGroup;

/* A passage in every language. Its places have their numbers in the set. */
typedef struct {
    const char *title; /* NULL for a text of the source. */
    Marks marks[MOST_LANGUAGES];
} NumberedText;

typedef struct {
    ArtName name;
    uint32_t room;  /* The most bytes that a value may take. 0 until the program gives it one. */
    uint32_t width; /* The most characters that it may show. */
} TextPlace;

typedef struct {
    ArtFiles *files;
    ARRAY(ScriptGroup *) groups;
    ARRAY(NumberedText) texts;
    ARRAY(TextPlace) places;
    uint32_t language_count;
} TextSet;

/* The paths after the first are translations. Returns the group's number, or NO_TEXT after a report. */
int text_set_add(TextSet *set, Strings paths, Span span);
/* One of the first file's, with whatever the translations have for it. */
NumberedText text_set_translations(const TextSet *set, const ScriptGroup *group, const Passage *passage);
/* The same, as the number of a text. */
uint32_t text_set_name(TextSet *set, ScriptGroup *group, const Passage *passage);
