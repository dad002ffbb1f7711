/* What inspector.c records of a frame, for inspector_sheet.c to draw. */
#pragma once

#include "console/probe.h"
#include "examine/inspector/inspector.h"

/* Kinds of write. 0 to 7 are the PPU's registers. */
enum { OAM_TRANSFER = 8, BOARD_WRITE, WRITE_KINDS };

typedef struct {
    Beam beam;
    uint8_t kind;
} Write;

/* Where a line's first pixel is in the four nametables, and the tiles and colours that it was drawn with. */
typedef struct {
    bool is_drawn;
    int x, y;
    int32_t pattern_pages[4];
    uint8_t palette[16];
} LineScroll;

struct Inspector {
    Arena *arena;
    Console *console;
    Probe probe;
    bool frame_has_ended;
    ARRAY(Write) writes;
    LineScroll lines[SCREEN_HEIGHT];
};

/* Fills in the tiles and colours that the console has now. */
void inspector_note_look(LineScroll *line, const Probe *probe);
