/* Assembly whose every instruction ends on a known dot of the picture. Each instruction that is added moves `now` on
 * by its cycles, so a wait can be worked out:
 *
 *     timed_wait(timed, 31, 262, 4);       becomes   ldx #N / dex / bne, and nops for the rest
 *     timed_port(timed, M_STA, PPU_MASK);            sta $2001, whose write falls on dot 262 of line 31
 *
 * That holds only while every path takes the same time. So a branch's two sides are padded to match, and the lines
 * are marked as timed, which makes the linker keep their branches from crossing a page. */
#pragma once

#include "compiler/ir/build.h"
#include "compiler/nes/splits/splits.h"

/* Time is counted in ticks, of which both regions' CPU cycles are a whole number. */
enum { TICKS_PER_DOT = 5, TICKS_PER_LINE = DOTS_PER_LINE * TICKS_PER_DOT, NTSC_CYCLE_TICKS = 15, PAL_CYCLE_TICKS = 16 };

typedef struct {
    Arena *arena;
    IrAssembly *assembly;
    uint32_t origin;
    int32_t cycle_ticks;
    int32_t now;       /* The earliest time of the last cycle so far, counted from the start of line 0. */
    int32_t bias_dots; /* Added to every deadline, by a clock that is steady enough to aim at a window's middle. */
} Timed;

static inline int32_t timed_ticks(int32_t line, int32_t dot) { return line * TICKS_PER_LINE + dot * TICKS_PER_DOT; }

Timed timed_create(Arena *arena, uint32_t origin);
/* An absolute mode stays one, so the cost is known here. A branch counts as not taken. */
IrAsmLine *timed_add(Timed *timed, Mnemonic mnemonic, AddressMode mode, int32_t number);
void timed_implied(Timed *timed, Mnemonic mnemonic);
void timed_immediate(Timed *timed, Mnemonic mnemonic, int32_t number);
void timed_port(Timed *timed, Mnemonic mnemonic, int32_t address);
void timed_memory(Timed *timed, Mnemonic mnemonic, IrObject *object, uint32_t offset);
/* A := table[Y], in the same time whether or not that crosses a page. */
void timed_load_indexed(Timed *timed, IrObject *table);

uint32_t timed_new_label(Timed *timed);
void timed_place(Timed *timed, uint32_t label, uint32_t loop_bound);
/* A branch or a `jmp`. */
void timed_jump(Timed *timed, Mnemonic mnemonic, uint32_t label);
/* Jumps any distance unless `stays` branches. Returns the time at `label`. */
int32_t timed_jump_unless(Timed *timed, Mnemonic stays, uint32_t label);

/* Any number of cycles but 1. It may change X, N, V and Z. */
void timed_delay(Timed *timed, int32_t cycles);
/* The delay after which `lead_cycles` more would end on that dot, or less than a cycle after it. */
int32_t timed_cycles_until(const Timed *timed, uint32_t line, int32_t dot, int32_t lead_cycles);
void timed_wait(Timed *timed, uint32_t line, int32_t dot, int32_t lead_cycles);
