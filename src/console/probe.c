#include "console/probe.h"

#include "console/machine.h"

Probe probe_attach(const Console *console) {
    return (Probe){&console->ppu, &console->board, console->memory, console->pages, console->video_pages};
}

uint16_t probe_instruction_pc(const Console *console) { return console->cpu.instruction_pc; }
uint32_t probe_skipped_status_reads(const Console *console) { return console->quiet_status.skipped_reads; }
bool probe_is_fetching_sample(const Console *console) { return console->apu.dmc.halt_at <= console->cycle; }
uint32_t probe_resets(const Console *console) { return console->resets; }
uint8_t probe_pad(const Console *console, int port) { return console->pads.buttons[port]; }
uint32_t probe_pad_strobes(const Console *console) { return console->pads.strobes; }
bool probe_takes_interrupt(const Console *console) { return console->cpu.interrupt_polled; }

unsigned probe_irq_sources(const Console *console) {
    return (console->board.counter.irq_raised ? IRQ_FROM_BOARD : 0u) |
           (apu_frame_irq_line(&console->apu) ? IRQ_FROM_FRAME_COUNTER : 0u) |
           (console->apu.dmc.irq_raised ? IRQ_FROM_SAMPLE : 0u);
}

Pushed probe_pushed(const Console *console, uint8_t slot) {
    uint32_t mark = console->stack_marks[slot];
    return (Pushed){(PushKind)(mark % PUSH_KINDS), (int32_t)(mark / PUSH_KINDS) - 1};
}
