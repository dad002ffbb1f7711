/* The font that nes.print starts with: ASCII, the letters of Latin-1 and some more signs, in colour 3. */
#pragma once

#include "assets/art/font.h"

Font standard_font(Arena *arena);
