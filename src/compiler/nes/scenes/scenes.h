/* What the program may print and draw, and over which scenes. That decides which tiles each scene must leave free. */
#pragma once

#include "compiler/nes/rules.h"

/* By call, as in LibraryRules.calls: the stages at which it may run. See catalog_stage. */
const Bitset *scenes_at_calls(Checker *checker);

/* The same for the fonts that may be in use. */
const Bitset *scenes_fonts_at_calls(Checker *checker);

/* Told of each character that a text may have, in each font. Returns whether that can show it. */
typedef struct {
    bool (*note)(void *context, uint32_t font, uint32_t code);
    void *context;
} GlyphNoter;

typedef struct Printing Printing;
Printing *printing_create(Checker *checker);
/* Follows the text back to where it is written, and reports there what none of the fonts can show. `text` may be NULL.
 */
void printing_note_text(Printing *printing, GlyphNoter noter, Bitset fonts, const Expr *text, Span call);

/* Before the catalog is built, these tell it what may show. Each may report. */
void scenes_note_printing(Checker *checker, const Bitset *stages);
void scenes_note_images(Checker *checker, const Bitset *stages);
/* After: warns of an image that can only be drawn in the wrong colours. */
void scenes_check_images(Checker *checker, const Bitset *stages);
