/* film ROM REGION FRAMES [INPUT]: plays a ROM on our console, and writes every frame to stdout for
 * tests/support/film.py. A frame is its colour numbers, each line's emphasis bits, the RAM, a count, and that many
 * Writes. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "tools/host/file.h"
#include "tools/scripts/input_script.h"

enum { MOST_WRITES = 4096, MIXED_EMPHASIS = 0xFF };

/* To a register of the PPU, during the picture. */
typedef struct {
    uint16_t scanline, dot, port, value;
} Write;

typedef struct {
    uint8_t colors[SCREEN_PIXELS], emphasis[SCREEN_HEIGHT], ram[CONSOLE_RAM_BYTES];
    uint32_t count;
    Write writes[MOST_WRITES];
} Frame;

static void note_write(void *context, Console *console, const BusAccess *access) {
    Frame *frame = context;
    if (access->kind != BUS_WRITE || access->address >> 13 != 1 || frame->count == MOST_WRITES) return;
    Beam beam = console_beam(console);
    if (beam.scanline < SCREEN_HEIGHT)
        frame->writes[frame->count++] = (Write){beam.scanline, beam.dot, access->address, access->value};
}

static void take_picture(Frame *frame, const Console *console) {
    const uint16_t *pixel = console_picture(console);
    for (int y = 0; y < SCREEN_HEIGHT; y++, pixel += SCREEN_WIDTH) {
        unsigned differences = 0;
        for (int x = 0; x < SCREEN_WIDTH; x++) {
            frame->colors[y * SCREEN_WIDTH + x] = pixel[x] & 0x3F;
            differences |= pixel[x] ^ pixel[0];
        }
        frame->emphasis[y] = differences >> 6 ? MIXED_EMPHASIS : (uint8_t)(pixel[0] >> 6);
    }
    for (int at = 0; at < CONSOLE_RAM_BYTES; at++) frame->ram[at] = console_peek(console, (uint16_t)at);
}

int main(int count, char **words) {
    Arena arena = arena_create((size_t)1 << 28);
    Diags diags = {.arena = &arena, .sources = &(Sources){.arena = &arena}};
    Bytes rom, text;
    Cartridge cartridge;
    InputScript script = {0};
    if (count < 4 || !file_read(&diags, words[1], CARTRIDGE_MOST_BYTES, &rom) ||
        !cartridge_parse(&diags, words[1], rom, &cartridge))
        return 1;
    if (count > 4 && !(file_read(&diags, words[4], INPUT_SCRIPT_MOST_BYTES, &text) &&
                       input_script_parse(&diags, words[4], text, &script)))
        return 1;
    cartridge.tv_system = strcmp(words[2], "pal") ? TV_NTSC : TV_PAL;
    Console *console = console_create(&arena, &cartridge);
    Frame *frame = ARENA_NEW(&arena, Frame);
    console_observe(console, (Observer){.context = frame, .access = note_write});
    for (uint32_t number = 0; number < strtoul(words[3], NULL, 10); number++) {
        frame->count = 0;
        input_apply(console, input_script_at(&script, number));
        console_run_frame(console);
        take_picture(frame, console);
        fwrite(frame, offsetof(Frame, writes) + frame->count * sizeof(Write), 1, stdout);
    }
    arena_destroy(&arena);
    return 0;
}
