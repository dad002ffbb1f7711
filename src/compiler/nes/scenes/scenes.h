/* What the program may print and draw, and over which scenes. That decides which tiles each scene must leave free. */
#pragma once

#include "compiler/nes/rules.h"

/* By call, as in LibraryRules.calls: the stages at which it may run. See catalog_stage. */
const Bitset *scenes_at_calls(Checker *checker);

/* Before the catalog is built, these tell it what may show. Each may report. */
void scenes_note_printing(Checker *checker, const Bitset *stages);
void scenes_note_images(Checker *checker, const Bitset *stages);
/* After: warns of an image that can only be drawn in the wrong colours. */
void scenes_check_images(Checker *checker, const Bitset *stages);
