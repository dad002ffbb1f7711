/* The font that nes.print starts with: all of ASCII, in colour 3. */
#pragma once

#include "assets/art/font.h"

Font standard_font(Arena *arena);
