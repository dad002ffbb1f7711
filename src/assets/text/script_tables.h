/* A program's texts and letters, as the Pascal constants that lib/nes/text reads. */
#pragma once

#include "assets/text/alphabet.h"
#include "assets/text/text_set.h"

/* The catalog is built. `languages` has a bit for each that may be chosen. Adds to the text of a unit; false after a
 * report. */
bool script_tables_write(Text *text, const TextSet *set, const Alphabet *alphabet, unsigned languages);
