#include "examine/doctor/lookahead.h"

#include <string.h>

#include "console/cpu/cpu_alu.h"

enum { MOST_STEPS = 96 };

typedef struct {
    const Console *console;
    Registers cpu;
    uint8_t ram[CONSOLE_RAM_BYTES];
    uint64_t written[CONSOLE_RAM_BYTES / 64];
    bool read_unwritten, has_branched;
} Sandbox;

static void start(Sandbox *box, const Console *console, uint16_t pc) {
    box->console = console;
    CpuRegisters now = console_registers(console);
    box->cpu = (Registers){.a = now.a, .x = now.x, .y = now.y, .s = now.s, .pc = pc};
    alu_set_flags(&box->cpu, now.p);
    box->read_unwritten = box->has_branched = false;
    memcpy(box->ram, probe_attach(console).cells, sizeof box->ram);
    memset(box->written, 0, sizeof box->written);
}

static uint8_t peek(const Sandbox *box, unsigned address) {
    return address < 0x2000 ? box->ram[address % CONSOLE_RAM_BYTES] : console_peek(box->console, (uint16_t)address);
}

static uint16_t peek_word(const Sandbox *box, unsigned low, unsigned high) {
    return (uint16_t)(peek(box, low) | peek(box, high) << 8);
}

static const Opcode *next_opcode(const Sandbox *box) { return &isa_opcodes[peek(box, box->cpu.pc)]; }
static void push(Sandbox *box, int value) { box->ram[STACK_PAGE | box->cpu.s--] = (uint8_t)value; }
static uint8_t pull(Sandbox *box) { return box->ram[STACK_PAGE | ++box->cpu.s]; }

static uint16_t operand_address(const Sandbox *box, AddressMode mode) {
    const Registers *cpu = &box->cpu;
    uint16_t word = peek_word(box, cpu->pc + 1u, cpu->pc + 2u);
    switch (mode) {
    case MODE_IMMEDIATE: return (uint16_t)(cpu->pc + 1);
    case MODE_ZP: return (uint8_t)word;
    case MODE_ZP_X: return (uint8_t)(word + cpu->x);
    case MODE_ZP_Y: return (uint8_t)(word + cpu->y);
    case MODE_ABS_X: return (uint16_t)(word + cpu->x);
    case MODE_ABS_Y: return (uint16_t)(word + cpu->y);
    case MODE_INDIRECT: return peek_word(box, word, (word & 0xFF00u) | (uint8_t)(word + 1));
    case MODE_INDIRECT_X: return peek_word(box, (uint8_t)(word + cpu->x), (uint8_t)(word + cpu->x + 1));
    case MODE_INDIRECT_Y: return (uint16_t)(peek_word(box, (uint8_t)word, (uint8_t)(word + 1)) + cpu->y);
    case MODE_RELATIVE: return (uint16_t)(cpu->pc + 2 + alu_signed((uint8_t)word));
    default: return word;
    }
}

static bool run_implied(Sandbox *box, Mnemonic mnemonic) {
    Registers *cpu = &box->cpu;
    switch (mnemonic) {
    case M_BRK:
    case M_RTI: return false;
    case M_PHA: push(box, cpu->a); break;
    case M_PHP: push(box, alu_flags(cpu) | FLAG_B); break;
    case M_PLA: cpu->a = alu_result(cpu, pull(box)); break;
    case M_PLP: alu_set_flags(cpu, pull(box)); break;
    case M_RTS:
        cpu->pc = pull(box);
        cpu->pc = (uint16_t)(cpu->pc + pull(box) * 256 + 1);
        break;
    default: alu_implied(cpu, mnemonic); break;
    }
    return true;
}

static bool access_memory(Sandbox *box, Mnemonic mnemonic, uint16_t address) {
    OperandUse use = alu_operand_use(mnemonic);
    if (address >= 0x2000 && (address < 0x6000 || use != OPERAND_READ)) return false;
    unsigned cell = address % CONSOLE_RAM_BYTES;
    if (use == OPERAND_READ) {
        box->read_unwritten |= address < 0x2000 && !(box->written[cell / 64] >> cell % 64 & 1);
    } else {
        box->ram[cell] =
            use == OPERAND_WRITTEN ? alu_stored(&box->cpu, mnemonic) : alu_modify(&box->cpu, mnemonic, box->ram[cell]);
        box->written[cell / 64] |= (uint64_t)1 << cell % 64;
    }
    alu_consume(&box->cpu, mnemonic, peek(box, address));
    return true;
}

static bool step(Sandbox *box) {
    Registers *cpu = &box->cpu;
    const Opcode *opcode = next_opcode(box);
    Mnemonic mnemonic = opcode->mnemonic;
    uint16_t address = operand_address(box, opcode->mode);
    cpu->pc = (uint16_t)(cpu->pc + isa_size(opcode->mode));
    box->has_branched |= opcode->mode == MODE_RELATIVE;
    if (opcode->status == OPCODE_UNSTABLE) return false;
    if (opcode->mode == MODE_IMPLIED) return run_implied(box, mnemonic);
    if (mnemonic == M_JSR) {
        push(box, (cpu->pc - 1) >> 8);
        push(box, cpu->pc - 1);
    }
    if (opcode->mode == MODE_ACCUMULATOR)
        cpu->a = alu_modify(cpu, mnemonic, cpu->a);
    else if (opcode->mode != MODE_RELATIVE && mnemonic != M_JMP && mnemonic != M_JSR)
        return access_memory(box, mnemonic, address);
    else if (opcode->mode != MODE_RELATIVE || alu_branch_taken(cpu, mnemonic))
        cpu->pc = address;
    return true;
}

LoopTrial lookahead_loop(const Console *console, uint16_t pc, uint8_t value) {
    Sandbox box;
    start(&box, console, pc);
    const Opcode *read = next_opcode(&box);
    alu_consume(&box.cpu, read->mnemonic, value);
    box.cpu.pc = (uint16_t)(pc + isa_size(read->mode));
    int branches = 0, steps = 0;
    for (; box.cpu.pc != pc; steps++) {
        branches += next_opcode(&box)->mode == MODE_RELATIVE;
        if (steps == MOST_STEPS || !step(&box)) return (LoopTrial){LOOKAHEAD_NEVER, false};
    }
    return (LoopTrial){steps, box.read_unwritten && branches > 1};
}

FirstUse lookahead_first_use(const Console *console, uint16_t pc, unsigned registers) {
    Sandbox box;
    start(&box, console, pc);
    for (int i = 0; i < MOST_STEPS && registers; i++) {
        const Opcode *opcode = next_opcode(&box);
        /* BIT reads A only to set Z, and is mostly used for its other flags. */
        if (opcode->mnemonic != M_BIT && opcode->reads & registers) {
            bool stores = alu_operand_use(opcode->mnemonic) == OPERAND_WRITTEN;
            return (FirstUse){opcode->reads & registers, stores ? operand_address(&box, opcode->mode) : -1};
        }
        registers &= ~(unsigned)opcode->writes;
        if (!step(&box)) break;
    }
    return (FirstUse){0, -1};
}

bool lookahead_uses_read(const Console *console, uint16_t pc) {
    const Opcode *read = &isa_opcodes[console_peek(console, pc)];
    uint16_t next = (uint16_t)(pc + isa_size(read->mode));
    if (read->writes & CPU_MEMORY || isa_opcodes[console_peek(console, next)].mode == MODE_RELATIVE)
        return read->mnemonic != M_NOP;
    if (read->mnemonic == M_CMP || read->mnemonic == M_CPX || read->mnemonic == M_CPY) return true;
    return lookahead_first_use(console, next, read->writes & (CPU_A | CPU_X | CPU_Y)).registers;
}

/* Runs until the code is back at its start. Gives the lowest address on the way, or -1. */
static int run_lap(Sandbox *box) {
    uint16_t start = box->cpu.pc, lowest = start;
    for (int steps = 0; steps < MOST_STEPS && step(box); steps++) {
        if (box->cpu.pc == start) return lowest;
        lowest = MIN(lowest, box->cpu.pc);
    }
    return -1;
}

/* The first lap may still load a register. The second must change nothing. */
Waiting lookahead_wait(const Console *console, uint16_t pc) {
    Sandbox box;
    start(&box, console, pc);
    if (run_lap(&box) < 0) return WAITS_NOT;
    Sandbox before = box;
    if (run_lap(&box) < 0 || box.cpu.a != before.cpu.a || box.cpu.x != before.cpu.x || box.cpu.y != before.cpu.y ||
        alu_flags(&box.cpu) != alu_flags(&before.cpu) || memcmp(box.ram, before.ram, sizeof box.ram) != 0)
        return WAITS_NOT;
    return box.read_unwritten && box.has_branched ? WAITS_FOR_VARIABLE : WAITS_FOR_NOTHING;
}

uint16_t lookahead_loop_start(const Console *console, uint16_t pc) {
    Sandbox box;
    start(&box, console, pc);
    return (uint16_t)run_lap(&box);
}
