#include <string.h>

#include "console/bus.h"
#include "console/noise.h"
#include "console/puppet.h"
#include "console/slot.h"

Console *console_create(Arena *arena, const Cartridge *cartridge) {
    size_t size = sizeof(Console) + CELL_WORK_RAM + cartridge->work_ram_bytes + cartridge->chr.size +
                  cartridge->chr_ram_bytes + cartridge->prg.size;
    Console *console = arena_alloc(arena, 1, size);
    console->size = size;
    console->tv_system = cartridge->tv_system;
    console->overtime.starts_at = NEVER;
    alu_set_flags(&console->cpu.registers, 0);
    ppu_power_on(console);
    apu_power_on(console);
    slot_insert(console, cartridge);
    cpu_reset(console);
    return console;
}

Console *console_clone(Arena *arena, const Console *console) { return arena_copy(arena, console, 1, console->size); }
void console_copy(Console *to, const Console *from) { memcpy(to, from, from->size); }

void console_observe(Console *console, Observer observer) {
    console->observer = observer;
    console->watches_memory = observer.sees_every_access || (observer.traps && !observer.traps_no_reads);
}

void console_stop_at_failure(Console *console, bool stops) { console->stops_at_failure = stops; }
void console_ignore_halt(Console *console) { console->ignores_halt = true; }

void console_wake_at_random(Console *console, uint32_t seed) {
    Board *board = &console->board;
    console->random_seed = seed;
    uint32_t ram_end = board->has_chr_ram ? board_first_prg_cell(board) : board_first_chr_cell(board);
    /* Work RAM starts as zeros, but for a trainer. */
    for (uint32_t cell = 0; cell < ram_end; cell++)
        if (!console->memory[cell]) console->memory[cell] = noise_byte(seed, cell);
    for (uint32_t i = 0; i < OAM_BYTES; i++) puppet_set_oam(console, (uint8_t)i, noise_byte(seed, ram_end + i));
    for (uint32_t i = 0; i < sizeof console->ppu.palette; i++) puppet_set_color(console, i, noise_byte(~seed, i));
    if (board->bus_conflicts == CONFLICTS_UNSTATED) board->bus_conflicts = CONFLICTS_CERTAIN;
    console_wake_board_at_random(console, seed);
    console_warm_up_slowly(console);
}

void console_warm_up_slowly(Console *console) { console->ppu.ready_at = PPU_WARM_UP_CYCLES; }

void console_wake_board_at_random(Console *console, uint32_t seed) {
    puppet_scramble_board(console, seed);
    console->cpu.registers.pc =
        (uint16_t)(console_peek(console, VECTOR_RESET) | console_peek(console, VECTOR_RESET + 1) << 8);
}

void console_use_reference(Console *console) {
    console->is_reference = true;
    console->next_event = 0;
}

static void step(Console *console) {
    if (console->is_waiting)
        overtime_step(console);
    else
        cpu_step(console);
}

ConsoleState console_run_until(Console *console, uint64_t time) {
    const Observer *observer = &console->observer;
    const Overtime *overtime = &console->overtime;
    bool runs_fast =
        !console->is_reference && (!observer->instruction || observer->traps) && !observer->sees_every_access;
    int64_t end = (int64_t)MIN(time, (uint64_t)NEVER);
    console->is_paused = false;
    for (uint32_t frame = console->frames; console->frames == frame && console->state == CONSOLE_RUNNING &&
                                           console->cycle < end - overtime->lent && !console->is_paused;) {
        if (runs_fast) cpu_run_fast(console, MIN(end - overtime->lent, overtime->starts_at));
        step(console);
    }
    ppu_catch_up(console, PHASE_END);
    return console->state;
}

ConsoleState console_run_frame(Console *console) { return console_run_until(console, UINT64_MAX); }
bool console_is_paused(const Console *console) { return console->is_paused; }
void console_skip_output(Console *console, bool skips) { console->skips_output = skips; }
void console_pause(Console *console) { console->is_paused = true; }

ConsoleState console_step(Console *console) {
    console->is_paused = false;
    if (console->state == CONSOLE_RUNNING) step(console);
    return console->state;
}

void console_press_reset(Console *console) {
    Ppu *ppu = &console->ppu;
    ppu_catch_up(console, PHASE_END);
    ppu_write_register(console, PPU_CONTROL, 0);
    ppu_write_register(console, PPU_MASK, 0);
    ppu->toggle = false;
    ppu->scroll = ppu->fine_x = ppu->read_buffer = 0;
    apu_reset(console);
    console->resets++;
    console->exit_status = 0;
    console->state = CONSOLE_RUNNING;
    cpu_reset(console);
}

void console_raise_nmi(Console *console) {
    console->cpu.nmi_pending = console->cpu.interrupt_sampled = console->cpu.interrupt_polled = true;
}

void console_set_pads(Console *console, uint8_t first, uint8_t second) {
    console->pads.buttons[0] = first;
    console->pads.buttons[1] = second;
}

void frame_input_apply(Console *console, FrameInput input) {
    console_set_pads(console, input.pads[0], input.pads[1]);
    if (input.resets) console_press_reset(console);
}

ConsoleState console_state(const Console *console) { return console->state; }
const LossStore *console_loss(const Console *console, uint32_t number) {
    return number < console->loss_count ? &console->losses[number] : NULL;
}

uint8_t console_exit_status(const Console *console) { return console->exit_status; }
uint64_t console_cpu_cycles(const Console *console) { return (uint64_t)console->cycle; }
uint64_t console_time(const Console *console) { return (uint64_t)(console->cycle + console->overtime.lent); }
uint32_t console_frames(const Console *console) { return console->frames; }
TvSystem console_tv_system(const Console *console) { return console->tv_system; }

double console_frame_rate(const Console *console) {
    return apu_cycles_per_second(console->tv_system) / (console->tv_system == TV_NTSC ? 29780.5 : 33247.5);
}

Beam console_beam(Console *console) {
    const Ppu *ppu = &console->ppu;
    /* An observer of a register is called in mid-cycle, and must not push the PPU past the access. */
    ppu_catch_up(console, PHASE_READ);
    if (ppu->dot) return (Beam){ppu->line, (uint16_t)(ppu->dot - 1)};
    return (Beam){ppu->line ? (uint16_t)(ppu->line - 1) : ppu->pre_render_line, LINE_DOTS - 1};
}

CpuRegisters console_registers(const Console *console) {
    const Registers *cpu = &console->cpu.registers;
    return (CpuRegisters){cpu->pc, cpu->a, cpu->x, cpu->y, cpu->s, alu_flags(cpu)};
}

void console_set_registers(Console *console, CpuRegisters registers) {
    Registers *cpu = &console->cpu.registers;
    *cpu = (Registers){.pc = registers.pc, .a = registers.a, .x = registers.x, .y = registers.y, .s = registers.s};
    alu_set_flags(cpu, registers.p);
    console->state = CONSOLE_RUNNING;
}

uint8_t console_peek(const Console *console, uint16_t address) {
    int32_t cell = cpu_cell(console->pages, address);
    return cell == NO_CELL ? 0 : console->memory[cell];
}

void console_poke(Console *console, uint16_t address, uint8_t value) {
    int32_t cell = cpu_cell(console->pages, address);
    if (cell != NO_CELL) console->memory[cell] = value;
}

void console_poke_cell(Console *console, uint32_t cell, uint8_t value) { console->memory[cell] = value; }

uint8_t console_peek_video(const Console *console, uint16_t address) {
    if ((address & PALETTE_START) == PALETTE_START) return console->ppu.palette[ppu_palette_cell(address)];
    return video_read(console, address);
}

const uint8_t *console_oam(const Console *console) { return console->ppu.oam; }

int32_t console_prg_offset(const Console *console, uint16_t address) {
    return MAX(cpu_cell(console->pages, address) - (int32_t)board_first_prg_cell(&console->board), -1);
}

const uint16_t *console_picture(const Console *console) { return console->ppu.picture; }
Sound console_sound(const Console *console) {
    return (Sound){console->apu.synth.samples, console->apu.synth.sample_count};
}

void console_stretch_sound(Console *console, double factor) {
    double rate = CONSOLE_SAMPLE_RATE * MAX(0.9, MIN(factor, 1.1));
    synth_set_rate(&console->apu.synth, rate / apu_cycles_per_second(console->tv_system));
}
