/* Rules about the CPU's side: RAM that was never written, the stack's page, and registers that cannot be read. */
#include <string.h>

#include "console/cpu/cpu_alu.h"
#include "examine/doctor/doctor_state.h"
#include "examine/doctor/lookahead.h"

enum { TSX = 0xBA, TSX_REACH_BYTES = 32, TOP_SLOT = 0xFF, NEAR_TOP = 8 };

static bool is_stack_page(uint32_t cell) { return cell >> 8 == STACK_PAGE >> 8; }

/* Each byte traps only what would change the doctor's view of it, so ordinary calls and variables run at full speed. */
static void arm(Doctor *doctor, uint32_t cell) {
    const MemoryWatch *watch = &doctor->memory;
    unsigned traps =
        watch->is_written[cell] ? 0 : TRAP_WRITE | TRAP_PUSH | (watch->first_reads[cell].is_set ? 0 : TRAP_READ);
    if (is_stack_page(cell)) {
        const StackSlot *slot = &watch->slots[cell - STACK_PAGE];
        traps |= TRAP_WRITE;
        if (slot->holds_variable) traps |= TRAP_PUSH | TRAP_PULL | (slot->was_read ? 0 : TRAP_READ);
        if (!slot->was_pushed) traps |= TRAP_PUSH;
        if (slot->overrun.is_set) traps |= TRAP_READ;
        if (cell == STACK_PAGE) traps |= TRAP_PUSH | TRAP_PULL;
    }
    doctor->traps[cell] = (uint8_t)traps;
}

void memory_start(Doctor *doctor) {
    MemoryWatch *watch = &doctor->memory;
    const Board *board = doctor->probe.board;
    uint32_t end = board_first_chr_cell(board);
    watch->is_written = ARENA_ARRAY(doctor->arena, bool, end);
    watch->first_reads = ARENA_ARRAY(doctor->arena, Suspect, end);
    for (uint32_t cell = 0; cell < end; cell++) {
        /* A trainer's bytes are there from the start, and so is a saved game. */
        watch->is_written[cell] =
            !doctor->is_from_power_on || doctor->probe.cells[cell] || (cell >= CELL_NAMETABLES && cell < CELL_WORK_RAM);
        arm(doctor, cell);
    }
}

bool memory_is_written(const Doctor *doctor, unsigned address) {
    int32_t cell = probe_cell(&doctor->probe, address);
    return address >= 0x8000 || cell == NO_CELL || doctor->memory.is_written[cell];
}

/* As in `tsx` and `lda $0103,x`: the program is looking at what was pushed, and knows it. */
static bool is_relative_to_stack(const Doctor *doctor, const BusAccess *access) {
    CpuRegisters cpu = console_registers(doctor->console);
    AddressMode mode = isa_opcodes[console_peek(doctor->console, access->pc)].mode;
    if (mode != MODE_ABS_X && mode != MODE_ABS_Y && mode != MODE_INDIRECT_Y) return false;
    if (mode == MODE_ABS_X && (uint8_t)(cpu.x - cpu.s) <= NEAR_TOP && (uint8_t)access->address > cpu.s) return true;
    for (unsigned back = 1; back <= TSX_REACH_BYTES; back++)
        if (console_peek(doctor->console, (uint16_t)(access->pc - back)) == TSX) return true;
    return false;
}

/* The loop that clears all of RAM makes no variable of a byte. It shows by storing to the top of the stack too. */
static bool is_variable(const MemoryWatch *watch, const StackSlot *slot) {
    return slot->holds_variable &&
           (slot->was_read || slot->store.culprit.pc != watch->slots[TOP_SLOT].store.culprit.pc);
}

/* Whether the stack has grown down to that slot byte by byte. If not, TXS has pointed it at a buffer, on purpose. */
static bool stack_reaches(const MemoryWatch *watch, unsigned lowest) {
    unsigned top = TOP_SLOT;
    while (top > lowest && !watch->slots[top].was_pushed) top--;
    for (; top > lowest; top--)
        if (!watch->slots[top].was_pushed) return false;
    return watch->slots[lowest + (lowest < TOP_SLOT)].was_pushed;
}

/* Some start-up code clears the page with 256 PHAs. */
static bool is_clearing(const Doctor *doctor) {
    for (unsigned slot = 0; slot <= TOP_SLOT; slot++)
        if (probe_pushed(doctor->console, (uint8_t)slot).kind != PUSHED_DATA ||
            console_peek(doctor->console, (uint16_t)(STACK_PAGE + slot)) != console_peek(doctor->console, STACK_PAGE))
            return false;
    return true;
}

static void see_wrap(Doctor *doctor, const BusAccess *access) {
    if (!is_clearing(doctor))
        doctor_report(doctor, RULE_STACK_OVERFLOW, doctor_suspect(doctor, access->pc),
                      "The stack filled its page here, and began again at $01FF, over the oldest return addresses.");
    for (unsigned slot = 1; slot <= TOP_SLOT; slot++) {
        doctor->memory.slots[slot].was_pushed = false;
        arm(doctor, STACK_PAGE + slot);
    }
}

static void see_push(Doctor *doctor, const BusAccess *access, StackSlot *slot) {
    MemoryWatch *watch = &doctor->memory;
    bool has_grown = stack_reaches(watch, (uint8_t)access->address);
    if (has_grown && is_variable(watch, slot)) slot->overrun = doctor_suspect(doctor, access->pc);
    slot->holds_variable = false;
    slot->was_pushed = true;
    if (has_grown && access->address == STACK_PAGE) see_wrap(doctor, access);
}

static void see_pull(Doctor *doctor, const BusAccess *access, StackSlot *slot) {
    if (slot->holds_variable && slot->was_stored_over_stack && is_variable(&doctor->memory, slot))
        doctor_report(doctor, RULE_STACK_OVERFLOW, slot->store,
                      "The variable at $%04X was written here while the stack reached down to it. The code at $%04X "
                      "then pulled it in place of what had been pushed.",
                      access->address, access->pc);
    else if (access->address == STACK_PAGE && !slot->was_pushed && !is_variable(&doctor->memory, slot))
        doctor_report(doctor, RULE_STACK_OVERFLOW, doctor_suspect(doctor, access->pc),
                      "This pulled from an empty stack, so the stack pointer wrapped from $FF to $00.");
}

static void see_stack_page(Doctor *doctor, const BusAccess *access) {
    StackSlot *slot = &doctor->memory.slots[(uint8_t)access->address];
    if (access->kind == BUS_PUSH) {
        see_push(doctor, access, slot);
    } else if (access->kind == BUS_PULL) {
        see_pull(doctor, access, slot);
    } else if (is_relative_to_stack(doctor, access)) {
        return;
    } else if (access->kind == BUS_WRITE) {
        unsigned pointer = console_registers(doctor->console).s;
        bool is_in_stack = (uint8_t)access->address > pointer && stack_reaches(&doctor->memory, pointer);
        *slot = (StackSlot){.holds_variable = true,
                            .was_read = slot->was_read,
                            .was_pushed = slot->was_pushed && (uint8_t)access->address > pointer,
                            .was_stored_over_stack = is_in_stack,
                            .store = doctor_suspect(doctor, access->pc)};
    } else if (slot->overrun.is_set) {
        doctor_report(doctor, RULE_STACK_OVERFLOW, slot->overrun,
                      "The stack grew down to $%04X here, over a variable, which the code at $%04X then read.",
                      access->address, access->pc);
        slot->overrun.is_set = false;
    } else {
        slot->was_read = slot->holds_variable;
    }
}

void memory_see_ram(Doctor *doctor, const BusAccess *access) {
    MemoryWatch *watch = &doctor->memory;
    uint32_t cell = (uint32_t)probe_cell(&doctor->probe, access->address);
    if (access->kind == BUS_WRITE || access->kind == BUS_PUSH)
        watch->is_written[cell] = true;
    else if (!watch->is_written[cell] && !watch->first_reads[cell].is_set)
        watch->first_reads[cell] = doctor_suspect(doctor, access->pc);
    if (is_stack_page(cell)) see_stack_page(doctor, access);
    arm(doctor, cell);
}

static bool can_be_read(unsigned address) {
    unsigned index = address & 7;
    return address < 0x4000 ? index == PPU_STATUS || index == PPU_OAM_DATA || index == PPU_DATA : address >= 0x4015;
}

void memory_see_register(Doctor *doctor, const BusAccess *access) {
    if (access->kind != BUS_READ || can_be_read(access->address)) return;
    /* A pointer or an index that strays there is another fault, or a loop that reads a byte more than it uses. */
    if (isa_opcodes[console_peek(doctor->console, access->pc)].mode != MODE_ABS ||
        !lookahead_uses_read(doctor->console, access->pc))
        return;
    doctor_report(doctor, RULE_WRITE_ONLY_READ, doctor_suspect(doctor, access->pc),
                  "The program read $%04X and used the value, but that register can only be written.", access->address);
}
