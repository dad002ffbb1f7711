/* The CPU an instruction at a time, for the long stretches in which nothing can tell the difference.
 *
 *     lda $0300      four cycles are added at once         lda $2007      is left to cpu_exact.c
 *
 * That is safe while an instruction touches only memory and no event is due, since no device then looks at the bus.
 * Each function declines anything else before it has changed anything. */
#include "console/machine.h"

enum { LONGEST_INSTRUCTION_CYCLES = 8 };

typedef struct {
    Console *console;
    Registers cpu;
    int64_t cycle;
    const uint8_t *code; /* The instruction's bytes. */
    bool has_traps;      /* A constant in each of the two copies of this interpreter. */
} Core;

FORCE_INLINE bool is_trapped(const Core *core, unsigned cell, unsigned traps) {
    return core->has_traps && core->console->observer.traps[cell] & traps;
}

FORCE_INLINE void push(Core *core, uint8_t value, uint32_t mark) {
    core->console->stack_marks[core->cpu.s] = mark;
    core->console->memory[STACK_PAGE | core->cpu.s--] = value;
}

FORCE_INLINE bool is_memory(const Core *core, unsigned address) {
    return core->console->read_pages[address >> CPU_PAGE_BITS] != NO_CELL;
}

FORCE_INLINE uint16_t operand_word(const Core *core) { return (uint16_t)(core->code[1] | core->code[2] << 8); }
FORCE_INLINE unsigned stack_at(const Core *core, int depth) { return STACK_PAGE | (uint8_t)(core->cpu.s + depth); }

FORCE_INLINE bool read_quiet_status(Core *core, Mnemonic mnemonic) {
    QuietStatus *quiet = &core->console->quiet_status;
    if (core->cycle + LONGEST_INSTRUCTION_CYCLES >= quiet->until || core->cpu.pc != quiet->pc) return false;
    quiet->skipped_reads++;
    alu_consume(&core->cpu, mnemonic, quiet->value);
    return true;
}

FORCE_INLINE bool access_memory(Core *core, Mnemonic mnemonic, unsigned offset) {
    OperandUse use = alu_operand_use(mnemonic);
    if (is_trapped(core, offset, (use != OPERAND_WRITTEN ? TRAP_READ : 0u) | (use != OPERAND_READ ? TRAP_WRITE : 0u)))
        return false;
    uint8_t value = use == OPERAND_WRITTEN ? alu_stored(&core->cpu, mnemonic) : core->console->memory[offset];
    if (use == OPERAND_MODIFIED) value = alu_modify(&core->cpu, mnemonic, value);
    if (use != OPERAND_READ) core->console->memory[offset] = value;
    alu_consume(&core->cpu, mnemonic, value);
    return true;
}

FORCE_INLINE bool access_absolute(Core *core, Mnemonic mnemonic, uint16_t address) {
    const Console *console = core->console;
    bool reads = alu_operand_use(mnemonic) == OPERAND_READ;
    int32_t page = (reads ? console->read_pages : console->write_pages)[address >> CPU_PAGE_BITS];
    if (page == NO_CELL) return false;
    return access_memory(core, mnemonic, (unsigned)page + (address & (CPU_PAGE_BYTES - 1)));
}

FORCE_INLINE bool access_indexed(Core *core, Mnemonic mnemonic, uint16_t base, uint8_t index, int page_cycles) {
    bool crosses = (base & 0xFF) + index > 0xFF;
    if (!is_memory(core, base) || !access_absolute(core, mnemonic, (uint16_t)(base + index))) return false;
    core->cycle += crosses * page_cycles;
    return true;
}

FORCE_INLINE bool access_indirect(Core *core, Mnemonic mnemonic, uint8_t at, uint8_t index, int page_cycles) {
    const uint8_t *ram = core->console->memory;
    uint8_t next = (uint8_t)(at + 1);
    if (is_trapped(core, at, TRAP_READ) || is_trapped(core, next, TRAP_READ)) return false;
    return access_indexed(core, mnemonic, (uint16_t)(ram[at] | ram[next] << 8), index, page_cycles);
}

FORCE_INLINE bool access_operand(Core *core, Mnemonic mnemonic, AddressMode mode, int page_cycles) {
    Registers *cpu = &core->cpu;
    uint8_t byte = core->code[1];
    switch (mode) {
    case MODE_IMMEDIATE: alu_consume(cpu, mnemonic, byte); return true;
    case MODE_ZP: return access_memory(core, mnemonic, byte);
    case MODE_ZP_X: return access_memory(core, mnemonic, (uint8_t)(byte + cpu->x));
    case MODE_ZP_Y: return access_memory(core, mnemonic, (uint8_t)(byte + cpu->y));
    case MODE_ABS_X: return access_indexed(core, mnemonic, operand_word(core), cpu->x, page_cycles);
    case MODE_ABS_Y: return access_indexed(core, mnemonic, operand_word(core), cpu->y, page_cycles);
    case MODE_INDIRECT_X: return access_indirect(core, mnemonic, (uint8_t)(byte + cpu->x), 0, 0);
    case MODE_INDIRECT_Y: return access_indirect(core, mnemonic, byte, cpu->y, page_cycles);
    default:
        if (access_absolute(core, mnemonic, operand_word(core))) return true;
        return alu_operand_use(mnemonic) == OPERAND_READ && (operand_word(core) & 0xE007) == 0x2002 &&
               read_quiet_status(core, mnemonic);
    }
}

/* A jump to an address with no memory is declined: what runs there is the last value on the bus. */
FORCE_INLINE bool jump(Core *core, uint16_t target) {
    if (!is_memory(core, target)) return false;
    core->cpu.pc = target;
    return true;
}

FORCE_INLINE bool branch(Core *core, Mnemonic mnemonic) {
    uint16_t next = (uint16_t)(core->cpu.pc + 2);
    if (!alu_branch_taken(&core->cpu, mnemonic)) {
        core->cpu.pc = next;
        return true;
    }
    uint16_t target = (uint16_t)(next + alu_signed(core->code[1]));
    if (!jump(core, target)) return false;
    core->cycle += (target ^ next) >> 8 ? 2 : 1;
    return true;
}

FORCE_INLINE bool call(Core *core) {
    uint16_t last_byte = (uint16_t)(core->cpu.pc + 2);
    /* Code in RAM could be overwritten by the pushes, before its last byte is fetched. */
    if (last_byte < 0x2000 || is_trapped(core, stack_at(core, 0), TRAP_PUSH) ||
        is_trapped(core, stack_at(core, -1), TRAP_PUSH) || !jump(core, operand_word(core)))
        return false;
    push(core, (uint8_t)(last_byte >> 8), stack_mark(PUSHED_DATA, NO_CELL));
    push(core, (uint8_t)last_byte, stack_mark(PUSHED_BY_CALL, (int32_t)(core->code - core->console->memory)));
    return true;
}

FORCE_INLINE bool return_from_call(Core *core) {
    const uint8_t *ram = core->console->memory;
    uint16_t last_byte = (uint16_t)(ram[stack_at(core, 1)] | ram[stack_at(core, 2)] << 8);
    if (is_trapped(core, stack_at(core, 1), TRAP_PULL) || is_trapped(core, stack_at(core, 2), TRAP_PULL)) return false;
    if (!is_memory(core, last_byte) || !jump(core, (uint16_t)(last_byte + 1))) return false;
    core->cpu.s = (uint8_t)(core->cpu.s + 2);
    return true;
}

FORCE_INLINE bool run_implied(Core *core, Mnemonic mnemonic) {
    Registers *cpu = &core->cpu;
    switch (mnemonic) {
    case M_BRK:
    case M_RTI:
    case M_PLP:
    case M_CLI: return false;
    case M_RTS: return return_from_call(core);
    case M_PHA:
    case M_PHP:
        if (is_trapped(core, stack_at(core, 0), TRAP_PUSH)) return false;
        push(core, mnemonic == M_PHA ? cpu->a : alu_flags(cpu) | FLAG_B, stack_mark(PUSHED_DATA, NO_CELL));
        break;
    case M_PLA:
        if (is_trapped(core, stack_at(core, 1), TRAP_PULL)) return false;
        cpu->a = alu_result(cpu, core->console->memory[STACK_PAGE | ++cpu->s]);
        break;
    default: alu_implied(cpu, mnemonic); break;
    }
    cpu->pc++;
    return true;
}

FORCE_INLINE bool run_on_accumulator(Core *core, Mnemonic mnemonic) {
    core->cpu.a = alu_modify(&core->cpu, mnemonic, core->cpu.a);
    core->cpu.pc++;
    return true;
}

FORCE_INLINE bool run_with_operand(Core *core, Mnemonic mnemonic, AddressMode mode, int page_cycles) {
    if (mnemonic == M_JMP) return mode == MODE_ABS && jump(core, operand_word(core));
    if (mnemonic == M_JSR) return call(core);
    if (!access_operand(core, mnemonic, mode, page_cycles)) return false;
    core->cpu.pc = (uint16_t)(core->cpu.pc + (mode == MODE_ABS || mode == MODE_ABS_X || mode == MODE_ABS_Y ? 3 : 2));
    return true;
}

FORCE_INLINE void run(Console *console, int64_t limit, bool has_traps) {
    Core core = {console, console->cpu.registers, console->cycle, NULL, has_traps};
    while (core.cycle < limit) {
        int32_t page = console->read_pages[core.cpu.pc >> CPU_PAGE_BITS];
        unsigned within = core.cpu.pc & (CPU_PAGE_BYTES - 1);
        if (page == NO_CELL || within >= CPU_PAGE_BYTES - 3 || is_trapped(&core, (unsigned)page + within, TRAP_RUN))
            break;
        core.code = console->memory + page + within;
        switch (*core.code) {
#define RUN(name, mode, page)                                                                                          \
    (mode == MODE_IMPLIED       ? run_implied(&core, name)                                                             \
     : mode == MODE_RELATIVE    ? branch(&core, name)                                                                  \
     : mode == MODE_ACCUMULATOR ? run_on_accumulator(&core, name)                                                      \
                                : run_with_operand(&core, name, mode, page))
#define OPCODE(name, mode, byte, cycles, page, status, reads, writes)                                                  \
    case byte:                                                                                                         \
        if (OPCODE_##status == OPCODE_UNSTABLE || !RUN(M_##name, MODE_##mode, page)) break;                            \
        core.cycle += cycles;                                                                                          \
        continue;
#include "hardware/opcodes.def" /* NOLINT(misc-redundant-expression) */
#undef OPCODE
#undef RUN
        }
        break;
    }
    console->cpu.registers = core.cpu;
    console->cycle = core.cycle;
}

__attribute__((noinline)) static void run_with_traps(Console *console, int64_t limit) { run(console, limit, true); }

void cpu_run_fast(Console *console, int64_t last_cycle) {
    const Cpu *cpu = &console->cpu;
    if (cpu->interrupt_polled || cpu->interrupt_sampled || (cpu->irq_line && !cpu->registers.masks_irq)) return;
    int64_t limit = MIN(console->next_event, last_cycle) - LONGEST_INSTRUCTION_CYCLES;
    if (console->observer.traps)
        run_with_traps(console, limit);
    else
        run(console, limit, false);
}
