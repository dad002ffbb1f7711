/* Rules about interrupt handlers: what they leave changed for the code that they interrupted. */
#include "examine/doctor/doctor_state.h"
#include "examine/doctor/lookahead.h"
#include "hardware/opcodes.h"

enum { TOO_MANY_NMIS = 3, INTERRUPT_BYTES = 3, IRQ_STORM = 200 };

/* Some handlers never return: they drop their return address, or reset the stack. */
static void forget_abandoned_handlers(HandlerWatch *watch, int stack_pointer) {
    while (watch->count && watch->handlers[watch->count - 1].on_entry.s < stack_pointer) watch->count--;
}

static int nmi_depth(const HandlerWatch *watch) {
    int depth = 0;
    for (int i = 0; i < watch->count; i++) depth += watch->handlers[i].kind == INTERRUPT_NMI;
    return depth;
}

int handlers_depth(Doctor *doctor) {
    forget_abandoned_handlers(&doctor->handlers, console_registers(doctor->console).s);
    return doctor->handlers.count;
}

bool handlers_are_in_nmi(Doctor *doctor) { return handlers_depth(doctor) && nmi_depth(&doctor->handlers); }

static void check_registers(Doctor *doctor, const Handler *handler, CpuRegisters now) {
    CpuRegisters before = handler->on_entry;
    unsigned changed =
        (now.a != before.a ? CPU_A : 0u) | (now.x != before.x ? CPU_X : 0u) | (now.y != before.y ? CPU_Y : 0u);
    unsigned used = changed ? lookahead_first_use(doctor->console, now.pc, changed).registers : 0;
    if (used)
        doctor_report(doctor, RULE_NMI_CLOBBERS_REGISTER, doctor_suspect(doctor, probe_instruction_pc(doctor->console)),
                      "The %s handler returned with %s changed, and the code that it interrupted, at $%04X, was "
                      "using it.",
                      handler_name(handler),
                      used & CPU_A   ? "A"
                      : used & CPU_X ? "X"
                                     : "Y",
                      now.pc);
}

static void leave_handler(Doctor *doctor, CpuRegisters now) {
    HandlerWatch *watch = &doctor->handlers;
    uint8_t entry_pointer = (uint8_t)(now.s - INTERRUPT_BYTES);
    forget_abandoned_handlers(watch, entry_pointer);
    if (!watch->count || watch->handlers[watch->count - 1].on_entry.s != entry_pointer) return;
    const Handler *handler = &watch->handlers[--watch->count];
    /* BRK is a call, and a handler that returns elsewhere is switching tasks. Both change things on purpose. */
    if (handler->kind == INTERRUPT_BRK || handler->return_address != now.pc) return;
    check_registers(doctor, handler, now);
    address_leave_handler(doctor, handler);
    board_leave_handler(doctor, handler);
    if (handler->kind == INTERRUPT_IRQ) watch->irq_left_at = doctor_cycle(doctor);
}

/* An IRQ that is still asked for is taken again before the interrupted code has run one instruction. */
static void check_irq(Doctor *doctor, CpuRegisters now) {
    HandlerWatch *watch = &doctor->handlers;
    uint16_t interrupted = probe_instruction_pc(doctor->console);
    watch->irqs_in_a_row = doctor_cycle(doctor) - watch->irq_left_at <= 8 ? watch->irqs_in_a_row + 1 : 0;
    if (watch->irqs_in_a_row != IRQ_STORM || lookahead_wait(doctor->console, interrupted) == WAITS_FOR_NOTHING) return;
    unsigned sources = probe_irq_sources(doctor->console);
    doctor_report(
        doctor, RULE_IRQ_NOT_ACKNOWLEDGED, doctor_suspect(doctor, now.pc),
        "This handler ran %d times in a row, and the program at $%04X got no time at all. The IRQ comes from %s.",
        IRQ_STORM, interrupted,
        sources & IRQ_FROM_BOARD    ? "the cartridge's line counter"
        : sources & IRQ_FROM_SAMPLE ? "the end of a sound sample"
                                    : "the sound chip's frame counter, which is on from power-on");
}

void handlers_see_interrupt(Doctor *doctor, InterruptKind kind) {
    HandlerWatch *watch = &doctor->handlers;
    CpuRegisters now = console_registers(doctor->console);
    if (kind == INTERRUPT_RETURN) {
        leave_handler(doctor, now);
        return;
    }
    if (kind == INTERRUPT_IRQ && doctor_is_on_drawn_line(doctor)) doctor->timed_frame = doctor->probe.ppu->frames;
    if (kind == INTERRUPT_IRQ) check_irq(doctor, now);
    if (kind == INTERRUPT_BRK) crash_see_break(doctor);
    forget_abandoned_handlers(watch, now.s + INTERRUPT_BYTES);
    if (watch->count == DEEPEST_HANDLERS) return;
    Handler *handler = &watch->handlers[watch->count++];
    *handler = (Handler){.kind = kind, .on_entry = now, .return_address = probe_instruction_pc(doctor->console)};
    address_enter_handler(doctor, handler);
    board_enter_handler(doctor, handler);
    if (kind == INTERRUPT_NMI && nmi_depth(watch) >= TOO_MANY_NMIS)
        doctor_report(doctor, RULE_NMI_REENTERED, doctor_suspect(doctor, now.pc),
                      "The NMI handler was entered while two earlier NMIs had still not returned.");
}
