/* A game as one web page that asks for nothing else: the ROM, our console, and the script of web/player. */
#pragma once

#include "base/text.h"

typedef struct {
    const char *title;
    const char *save_name; /* Pages with the same one are versions of one game, and share its save. */
    Bytes rom;
} GamePage;

void page_write(Text *text, GamePage page, Arena scratch);
