/* Records what a frame writes, and what each of its lines is drawn from. */
#include <string.h>

#include "examine/inspector/inspector_state.h"

static void forget_old_frame(Inspector *inspector) {
    if (!inspector->frame_has_ended) return;
    inspector->frame_has_ended = false;
    inspector->writes.count = 0;
    memset(inspector->lines, 0, sizeof inspector->lines);
}

static void see_access(void *context, Console *console, const BusAccess *access) {
    Inspector *inspector = context;
    unsigned address = access->address;
    if (access->kind != BUS_WRITE && access->kind != BUS_DUMMY_WRITE) return;
    if (address >= 0x4000 && address != 0x4014 && address < 0x4020) return;
    forget_old_frame(inspector);
    uint8_t kind = address < 0x4000 ? address & 7 : address == 0x4014 ? OAM_TRANSFER : BOARD_WRITE;
    ARRAY_PUSH(inspector->arena, &inspector->writes, (Write){console_beam(console), kind});
}

void inspector_note_look(LineScroll *line, const Probe *probe) {
    unsigned first_page = ppu_tile_row_address(probe->ppu, 0, 0) / VIDEO_WINDOW_BYTES;
    memcpy(line->pattern_pages, &probe->video_pages[first_page], sizeof line->pattern_pages);
    memcpy(line->palette, probe->ppu->palette, sizeof line->palette);
}

static void see_pixels(void *context, const Console *console, const PixelSpan *span) {
    Inspector *inspector = context;
    (void)console;
    forget_old_frame(inspector);
    int address = span->ppu_address, column = (address & 31) | (address >> 5 & 32);
    if (span->x) return;
    LineScroll *line = &inspector->lines[span->scanline];
    line->is_drawn = true;
    line->x = ((column - 2) * 8 + inspector->probe.ppu->fine_x) & 511;
    line->y = (address >> 11 & 1) * SCREEN_HEIGHT + (address >> 5 & 31) * 8 + (address >> 12);
    inspector_note_look(line, &inspector->probe);
}

Inspector *inspector_attach(Arena *arena, Console *console) {
    Inspector *inspector = ARENA_NEW(arena, Inspector);
    *inspector = (Inspector){.arena = arena, .console = console, .probe = probe_attach(console)};
    console_observe(console, (Observer){.context = inspector, .access = see_access, .pixels = see_pixels});
    return inspector;
}

void inspector_end_frame(Inspector *inspector) {
    forget_old_frame(inspector);
    inspector->frame_has_ended = true;
}
