/* Addresses in the 2A03's unused test range, through which a program talks to whatever runs it.
 * A console ignores them. */
#pragma once

enum {
    PORT_TEXT = 0x4018, /* A byte of standard output. */
    PORT_FAILING =
        0x401A, /* The game has failed with this status. It draws its message for some frames, and then halts. */
    PORT_HALT = 0x401B, /* Ends the run; the byte is the exit status. */
    PORT_LOSS = 0x401E, /* The library could not do what the program asked. The byte is a Loss. */
};

/* As in lib/nes/core/hardware.pas. They are far from 0 and $FF, which other programs sweep over the registers. */
typedef enum {
    LOSS_FIGURE = 0xD1,
    LOSS_TILE,
    LOSS_SCROLL,
    LOSS_HANDLE,
    LOSS_SHEET,
    LOSS_STREAMED_FRAME,
    LOSS_CELL = 0xD8,
    LOSS_CHANGE,
    LOSS_WINDOW,
    LOSS_TEXT,
} Loss;
