/* The CPU a bus cycle at a time: every dummy access happens, and a DMA or an interrupt can fall anywhere. */
#include "console/bus.h"

static uint8_t fetch(Console *console) { return bus_read(console, console->cpu.registers.pc++, BUS_FETCH); }
static void idle(Console *console) { bus_read(console, console->cpu.registers.pc, BUS_DUMMY_READ); }
static void touch_stack(Console *console) { bus_read(console, STACK_PAGE | console->cpu.registers.s, BUS_DUMMY_READ); }
static uint8_t pull(Console *console) { return bus_read(console, STACK_PAGE | ++console->cpu.registers.s, BUS_PULL); }

static void push(Console *console, int value) {
    console->stack_marks[console->cpu.registers.s] = stack_mark(PUSHED_DATA, NO_CELL);
    bus_write(console, STACK_PAGE | console->cpu.registers.s--, (uint8_t)value, BUS_PUSH);
}

static void mark_last_push(Console *console, PushKind kind) {
    console->stack_marks[(uint8_t)(console->cpu.registers.s + 1)] =
        stack_mark(kind, cpu_cell(console->pages, console->cpu.instruction_pc));
}

static uint16_t fetch_word(Console *console) {
    uint8_t low = fetch(console);
    return (uint16_t)(low | fetch(console) << 8);
}

static uint16_t pull_word(Console *console) {
    uint8_t low = pull(console);
    return (uint16_t)(low | pull(console) << 8);
}

/* The second byte comes from the same page: the address's low byte does not carry. */
static uint16_t read_pointer(Console *console, uint16_t address) {
    uint8_t low = bus_read(console, address, BUS_READ);
    return (uint16_t)(low | bus_read(console, (address & 0xFF00) | (uint8_t)(address + 1), BUS_READ) << 8);
}

static uint8_t zero_page_indexed(Console *console, uint8_t index) {
    uint8_t base = fetch(console);
    bus_read(console, base, BUS_DUMMY_READ);
    return (uint8_t)(base + index);
}

static uint16_t indexed(Console *console, uint16_t base, uint8_t index, OperandUse use) {
    uint16_t address = (uint16_t)(base + index);
    if (use != OPERAND_READ || (address ^ base) >> 8)
        bus_read(console, (base & 0xFF00) | (address & 0xFF), BUS_DUMMY_READ);
    return address;
}

static uint16_t operand_address(Console *console, AddressMode mode, OperandUse use) {
    const Registers *cpu = &console->cpu.registers;
    switch (mode) {
    case MODE_ZP: return fetch(console);
    case MODE_ZP_X: return zero_page_indexed(console, cpu->x);
    case MODE_ZP_Y: return zero_page_indexed(console, cpu->y);
    case MODE_ABS_X: return indexed(console, fetch_word(console), cpu->x, use);
    case MODE_ABS_Y: return indexed(console, fetch_word(console), cpu->y, use);
    case MODE_INDIRECT: return read_pointer(console, fetch_word(console));
    case MODE_INDIRECT_X: return read_pointer(console, zero_page_indexed(console, cpu->x));
    case MODE_INDIRECT_Y: return indexed(console, read_pointer(console, fetch(console)), cpu->y, use);
    default: return fetch_word(console);
    }
}

/* SHA, SHX, SHY and TAS mix the address's high byte into the value, unless a DMA halted their dummy read.
 * When the index crosses a page, the value is mixed into that high byte too. */
static void store_unstable(Console *console, Mnemonic mnemonic, AddressMode mode) {
    Registers *cpu = &console->cpu.registers;
    uint16_t base = mode == MODE_INDIRECT_Y ? read_pointer(console, fetch(console)) : fetch_word(console);
    int64_t before = console->cycle;
    uint16_t address = indexed(console, base, mode == MODE_ABS_X ? cpu->x : cpu->y, OPERAND_WRITTEN);
    uint8_t value = alu_stored(cpu, mnemonic);
    if (mnemonic == M_TAS) cpu->s = value;
    if ((address ^ base) >> 8) address &= (uint16_t)(value << 8 | 0xFF);
    if (console->cycle == before + 1) value &= (uint8_t)((base >> 8) + 1);
    bus_write(console, address, value, BUS_WRITE);
}

static void access_operand(Console *console, Mnemonic mnemonic, AddressMode mode) {
    Registers *cpu = &console->cpu.registers;
    OperandUse use = alu_operand_use(mnemonic);
    uint16_t address = operand_address(console, mode, use);
    if (use == OPERAND_WRITTEN) {
        bus_write(console, address, alu_stored(cpu, mnemonic), BUS_WRITE);
        return;
    }
    uint8_t value = bus_read(console, address, BUS_READ);
    if (use == OPERAND_MODIFIED) {
        bus_write(console, address, value, BUS_DUMMY_WRITE);
        value = alu_modify(cpu, mnemonic, value);
        bus_write(console, address, value, BUS_WRITE);
    }
    alu_consume(cpu, mnemonic, value);
}

/* A branch polls for interrupts before its second cycle, and again only if it crosses a page. */
static void branch(Console *console, Mnemonic mnemonic) {
    Registers *cpu = &console->cpu.registers;
    int offset = alu_signed(fetch(console));
    if (!alu_branch_taken(cpu, mnemonic)) return;
    bool polled = console->cpu.interrupt_polled;
    uint16_t target = (uint16_t)(cpu->pc + offset);
    idle(console);
    if ((target ^ cpu->pc) >> 8) {
        bus_read(console, (cpu->pc & 0xFF00) | (target & 0xFF), BUS_DUMMY_READ);
        polled |= console->cpu.interrupt_polled;
    }
    console->cpu.interrupt_polled = polled;
    cpu->pc = target;
}

static void report_interrupt(Console *console, InterruptKind kind) {
    if (console->observer.interrupt) console->observer.interrupt(console->observer.context, console, kind);
}

/* An NMI that arrives before the flags are pushed takes over a BRK or an IRQ. */
static void enter_handler(Console *console, InterruptKind kind) {
    Registers *cpu = &console->cpu.registers;
    push(console, cpu->pc >> 8);
    push(console, cpu->pc);
    bool is_nmi = console->cpu.nmi_pending;
    console->cpu.nmi_pending = false;
    push(console, alu_flags(cpu) | (kind == INTERRUPT_BRK ? FLAG_B : 0));
    mark_last_push(console, is_nmi ? PUSHED_BY_NMI : PUSHED_BY_IRQ);
    cpu->masks_irq = true;
    cpu->pc = read_pointer(console, is_nmi ? VECTOR_NMI : VECTOR_IRQ);
    console->cpu.interrupt_polled = false;
    report_interrupt(console, is_nmi ? INTERRUPT_NMI : kind);
}

static void call(Console *console) {
    Registers *cpu = &console->cpu.registers;
    uint8_t low = fetch(console);
    touch_stack(console);
    push(console, cpu->pc >> 8);
    push(console, cpu->pc);
    mark_last_push(console, PUSHED_BY_CALL);
    cpu->pc = (uint16_t)(low | fetch(console) << 8);
}

static void run_implied(Console *console, Mnemonic mnemonic) {
    Registers *cpu = &console->cpu.registers;
    idle(console);
    switch (mnemonic) {
    case M_PHA: push(console, cpu->a); break;
    case M_PHP: push(console, alu_flags(cpu) | FLAG_B); break;
    case M_PLA:
        touch_stack(console);
        cpu->a = alu_result(cpu, pull(console));
        break;
    case M_PLP:
        touch_stack(console);
        alu_set_flags(cpu, pull(console));
        break;
    case M_RTS:
        touch_stack(console);
        cpu->pc = pull_word(console);
        idle(console);
        cpu->pc++;
        break;
    case M_RTI:
        touch_stack(console);
        alu_set_flags(cpu, pull(console));
        cpu->pc = pull_word(console);
        report_interrupt(console, INTERRUPT_RETURN);
        break;
    case M_BRK:
        cpu->pc++;
        enter_handler(console, INTERRUPT_BRK);
        break;
    case M_JAM:
        cpu->pc--;
        console->state = CONSOLE_JAMMED;
        break;
    default: alu_implied(cpu, mnemonic); break;
    }
}

static void show_instruction(Console *console) {
    const Observer *observer = &console->observer;
    uint16_t pc = console->cpu.registers.pc;
    int32_t cell = cpu_cell(console->pages, pc);
    if (!observer->traps || (cell != NO_CELL && observer->traps[cell] & TRAP_RUN))
        observer->instruction(observer->context, console, pc);
}

void cpu_step(Console *console) {
    Registers *cpu = &console->cpu.registers;
    console->cpu.instruction_pc = cpu->pc;
    if (console->cpu.interrupt_polled) {
        idle(console);
        idle(console);
        enter_handler(console, INTERRUPT_IRQ);
        return;
    }
    if (console->observer.instruction) show_instruction(console);
    if (console->is_paused) return;
    const Opcode *opcode = &isa_opcodes[fetch(console)];
    Mnemonic mnemonic = opcode->mnemonic;
    AddressMode mode = opcode->mode;
    if (mode == MODE_IMPLIED) {
        run_implied(console, mnemonic);
    } else if (mode == MODE_RELATIVE) {
        branch(console, mnemonic);
    } else if (mode == MODE_IMMEDIATE) {
        alu_consume(cpu, mnemonic, fetch(console));
    } else if (mode == MODE_ACCUMULATOR) {
        idle(console);
        cpu->a = alu_modify(cpu, mnemonic, cpu->a);
    } else if (mnemonic == M_JMP) {
        cpu->pc = operand_address(console, mode, OPERAND_READ);
    } else if (mnemonic == M_JSR) {
        call(console);
    } else if (mnemonic == M_SHA || mnemonic == M_SHX || mnemonic == M_SHY || mnemonic == M_TAS) {
        store_unstable(console, mnemonic, mode);
    } else {
        access_operand(console, mnemonic, mode);
    }
}

/* Reset is an interrupt whose three pushes only read. */
void cpu_reset(Console *console) {
    Registers *cpu = &console->cpu.registers;
    idle(console);
    idle(console);
    for (int i = 0; i < 3; i++, cpu->s--) touch_stack(console);
    cpu->masks_irq = true;
    cpu->pc = read_pointer(console, VECTOR_RESET);
    console->cpu.nmi_pending = console->cpu.interrupt_sampled = console->cpu.interrupt_polled = false;
}
