#include "console/machine.h"

/* The last eight lines leave room for the real time that bank switches take. */
enum { WINDOW_CYCLES = 8 * 114, NTSC_FRAME_CYCLES = 29780, PAL_FRAME_CYCLES = 33247 };

void console_allow_overtime(Console *console, const bool *is_waiting) { console->is_waiting = is_waiting; }

static bool is_in_interrupt(const Console *console) {
    for (unsigned slot = console->cpu.registers.s + 1u; slot <= UINT8_MAX; slot++) {
        PushKind kind = probe_pushed(console, (uint8_t)slot).kind;
        if (kind != PUSHED_DATA && kind != PUSHED_BY_CALL) return true;
    }
    return false;
}

static bool earns_overtime(Console *console) {
    Overtime *overtime = &console->overtime;
    if (console->cycle < overtime->starts_at) return false;
    int32_t offset = console_prg_offset(console, console->cpu.registers.pc);
    if (overtime->lent < overtime->most_lent && console->ppu.mask & MASK_RENDERING &&
        (offset < 0 || !console->is_waiting[offset]))
        return !is_in_interrupt(console);
    overtime->starts_at = NEVER;
    return false;
}

void overtime_step(Console *console) {
    Overtime *overtime = &console->overtime;
    int64_t start = console->cycle, next_event = console->next_event;
    bool is_free = earns_overtime(console);
    console->has_touched_register = false;
    cpu_step(console);
    if (is_free && !console->has_touched_register && console->cycle < next_event) {
        overtime->lent += console->cycle - start;
        console->cycle = start;
    }
    if (overtime->frame == console->frames) return;
    overtime->frame = console->frames;
    overtime->most_lent = overtime->lent + OVERTIME_CYCLES;
    overtime->starts_at =
        console->cycle + (console->tv_system == TV_NTSC ? NTSC_FRAME_CYCLES : PAL_FRAME_CYCLES) - WINDOW_CYCLES;
}
