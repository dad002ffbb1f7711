/* What artists call their tags, classes and properties, and how a program writes those titles.
 *
 *     title        spelling     the program may write
 *     Run left     Run_left     Hero.Run_left or Hero['Run left']
 *     1up          _1up         World._1up
 *     壁, 針       ___, ___     World['壁'], World['針']: they are two names, though they are spelled alike */
#pragma once

#include "base/diagnostics/diag.h"

typedef struct {
    const char *title;
    const char *spelling; /* Each byte that Pascal does not allow in an identifier is '_'. */
    /* Two titles are one name if their keys are equal. A key ignores letter case and the way an accent is encoded, and
     * takes a space, a hyphen and a dot for an underscore. */
    const char *key;
} ArtName;

typedef ARRAY(ArtName) ArtNames;

ArtName art_name(Arena *arena, const char *title);
/* For a message: the spelling, or the title in brackets and quotes if the spelling would lose its letters. */
const char *art_name_as_written(Arena *arena, ArtName name);
bool art_name_equals(ArtName first, ArtName second);
bool art_names_have(const ArtNames *names, ArtName wanted);

/* What the program means by `written`: the name that it equals, or else the only one that is spelled so. NULL if there
 * is none, or several; `*is_ambiguous` then tells of the error that has been added. */
const ArtName *art_names_find(Diags *diags, const ArtNames *names, const char *written, Span span, bool *is_ambiguous);
