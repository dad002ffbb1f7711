#include "compiler/lower/splits/timed.h"

#include <assert.h>

enum { LOOP_CYCLES = 5, MOST_TRIPS = 256, SHORTEST_LOOP = 11 };

Timed timed_create(Arena *arena, uint32_t origin) {
    Timed timed = {arena, ARENA_NEW(arena, IrAssembly), origin, NTSC_CYCLE_TICKS, 0, 0};
    timed.assembly->is_timed = true;
    return timed;
}

IrAsmLine *timed_add(Timed *timed, Mnemonic mnemonic, AddressMode mode, int32_t number) {
    ARRAY_PUSH(timed->arena, &timed->assembly->lines,
               (IrAsmLine){.mnemonic = mnemonic, .mode = mode, .number = number, .origin = timed->origin});
    timed->now += timed->cycle_ticks * isa_opcodes[isa_encode(mnemonic, mode)].cycles;
    return &ARRAY_LAST(&timed->assembly->lines);
}

void timed_implied(Timed *timed, Mnemonic mnemonic) {
    timed_add(timed, mnemonic, mnemonic == M_ASL || mnemonic == M_LSR ? MODE_ACCUMULATOR : MODE_IMPLIED, 0);
}
void timed_immediate(Timed *timed, Mnemonic mnemonic, int32_t number) {
    timed_add(timed, mnemonic, MODE_IMMEDIATE, number);
}
void timed_port(Timed *timed, Mnemonic mnemonic, int32_t address) { timed_add(timed, mnemonic, MODE_ABS, address); }
void timed_memory(Timed *timed, Mnemonic mnemonic, IrObject *object, uint32_t offset) {
    timed_add(timed, mnemonic, MODE_ABS, (int32_t)offset)->object = object;
}

uint32_t timed_new_label(Timed *timed) { return ++timed->assembly->label_count; }

void timed_place(Timed *timed, uint32_t label, uint32_t loop_bound) {
    ARRAY_PUSH(timed->arena, &timed->assembly->lines,
               (IrAsmLine){.kind = IR_ASM_LABEL, .label = label, .loop_bound = loop_bound, .origin = timed->origin});
}

void timed_jump(Timed *timed, Mnemonic mnemonic, uint32_t label) {
    timed_add(timed, mnemonic, mnemonic == M_JMP ? MODE_ABS : MODE_RELATIVE, 0)->label = label;
}

int32_t timed_jump_unless(Timed *timed, Mnemonic stays, uint32_t label) {
    uint32_t after = timed_new_label(timed);
    timed_jump(timed, stays, after);
    int32_t taken = timed->now + timed->cycle_ticks;
    timed_jump(timed, M_JMP, label);
    int32_t arrival = timed->now;
    timed_place(timed, after, 0);
    timed->now = taken;
    return arrival;
}

void timed_load_indexed(Timed *timed, IrObject *table) {
    uint32_t same_page = timed_new_label(timed);
    /* The branch takes a cycle more just when the load does not. */
    timed_implied(timed, M_TYA);
    timed_implied(timed, M_CLC);
    IrAsmLine *addition = timed_add(timed, M_ADC, MODE_IMMEDIATE, 0);
    addition->object = table;
    addition->part = IR_ASM_LOW;
    timed_jump(timed, M_BCC, same_page);
    timed_place(timed, same_page, 0);
    timed_add(timed, M_LDA, MODE_ABS_Y, 0)->object = table;
    timed->now += timed->cycle_ticks;
}

void timed_delay(Timed *timed, int32_t cycles) {
    assert(cycles == 0 || cycles >= 2);
    int32_t end = timed->now + timed->cycle_ticks * cycles;
    while (cycles >= SHORTEST_LOOP) {
        /* N trips take 5N + 1 cycles, and one cycle cannot be left over. */
        int32_t trips = MIN((cycles - 1) / LOOP_CYCLES - (cycles % LOOP_CYCLES == 2), MOST_TRIPS);
        uint32_t top = timed_new_label(timed);
        timed_immediate(timed, M_LDX, (uint8_t)trips);
        timed_place(timed, top, (uint32_t)trips);
        timed_implied(timed, M_DEX);
        timed_jump(timed, M_BNE, top);
        cycles -= trips * LOOP_CYCLES + 1;
    }
    if (cycles % 2) timed_add(timed, M_BIT, MODE_ZP, 0);
    for (cycles -= cycles % 2 * 3; cycles > 0; cycles -= 2) timed_implied(timed, M_NOP);
    timed->now = end;
}

int32_t timed_cycles_until(const Timed *timed, uint32_t line, int32_t dot, int32_t lead_cycles) {
    int32_t ticks = timed_ticks((int32_t)line, dot + timed->bias_dots) - timed->now;
    return (ticks + timed->cycle_ticks - 1) / timed->cycle_ticks - lead_cycles;
}

void timed_wait(Timed *timed, uint32_t line, int32_t dot, int32_t lead_cycles) {
    timed_delay(timed, timed_cycles_until(timed, line, dot, lead_cycles));
}
