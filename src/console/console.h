/* An NES: the 2A03, the PPU, a cartridge and two pads. It knows nothing of files or RGB.
 *
 *     Cartridge cartridge;
 *     if (!cartridge_parse(diags, path, rom, &cartridge)) return;
 *     Console *console = console_create(arena, &cartridge);
 *     while (console_run_frame(console) == CONSOLE_RUNNING) show(console_picture(console));
 *
 * Nothing here can fail, and every call returns whatever the ROM does. */
#pragma once

#include "console/cartridge.h"

typedef struct Console Console;

enum {
    SCREEN_WIDTH = 256,
    SCREEN_HEIGHT = 240,
    SCREEN_PIXELS = SCREEN_WIDTH * SCREEN_HEIGHT,
    CONSOLE_RAM_BYTES = 0x800,
    CONSOLE_SAMPLE_RATE = 48000,
};

/* In the order in which a pad reports them. */
enum {
    PAD_A = 1,
    PAD_B = 2,
    PAD_SELECT = 4,
    PAD_START = 8,
    PAD_UP = 16,
    PAD_DOWN = 32,
    PAD_LEFT = 64,
    PAD_RIGHT = 128
};

/* What the player does before one frame. */
typedef struct {
    uint8_t pads[2];
    bool resets;
} FrameInput;

typedef enum {
    CONSOLE_RUNNING,
    CONSOLE_HALTED, /* The program stored to PORT_HALT. */
    CONSOLE_JAMMED, /* The CPU met a JAM opcode, at its `pc`. Only a reset frees it. */
} ConsoleState;

typedef struct {
    uint16_t pc;
    uint8_t a, x, y, s, p;
} CpuRegisters;

/* The dot that the PPU has just finished. The last scanline of a frame is the pre-render line. */
typedef struct {
    uint16_t scanline, dot;
} Beam;

typedef struct {
    const int16_t *samples; /* Mono. */
    size_t count;
} Sound;

typedef enum {
    BUS_FETCH,
    BUS_READ,
    BUS_DUMMY_READ,
    BUS_WRITE,
    BUS_DUMMY_WRITE,
    BUS_PULL,
    BUS_PUSH,
    BUS_DMA_READ,
    BUS_DMA_WRITE
} BusKind;

typedef struct {
    BusKind kind;
    uint16_t address, pc; /* `pc` is the instruction's first byte. A DMA's is the instruction that started it. */
    uint8_t value;
    bool is_register; /* No memory answered. */
    /* For a PPU register: its address and its write toggle, before the access changed them. */
    uint16_t ppu_address;
    bool ppu_toggle;
} BusAccess;

static inline bool access_writes(const BusAccess *access) {
    return access->kind == BUS_WRITE || access->kind == BUS_DUMMY_WRITE || access->kind == BUS_PUSH ||
           access->kind == BUS_DMA_WRITE;
}

typedef struct {
    uint8_t value;
    int32_t prg_offset; /* Of the instruction. */
    uint32_t frame;
} LossStore;

typedef enum { INTERRUPT_NMI, INTERRUPT_IRQ, INTERRUPT_BRK, INTERRUPT_RETURN } InterruptKind;

/* A run of pixels on one scanline. Each byte's low 5 bits are an address in palette memory. */
typedef struct {
    uint16_t scanline, x, count;
    const uint8_t *background, *mixed;
    uint16_t ppu_address; /* When the run began: two tiles ahead of its first pixel. */
} PixelSpan;

/* Uses of a byte of memory that an observer wants to see. Dummy accesses and a DMA's spring no trap. */
enum { TRAP_RUN = 1, TRAP_READ = 2, TRAP_WRITE = 4, TRAP_PULL = 8, TRAP_PUSH = 16 };

/* Any member may be NULL. An observer never changes what the console does. */
typedef struct {
    void *context;
    void (*text)(void *context, uint8_t byte); /* A store to PORT_TEXT. */
    /* TRAP_ bits for each cell (see cells.h), which may be changed at any time. Code that springs none runs fast. */
    const uint8_t *traps;
    /* Before an instruction that has TRAP_RUN. With no `traps`, before each, which is several times slower. */
    void (*instruction)(void *context, Console *console, uint16_t pc);
    /* After an access to a register, or one that springs a trap. A loop that polls an unchanging $2002 and a whole
     * OAM DMA in VBlank are seen only once. With `sees_every_access`, after every bus cycle, and as slowly. */
    void (*access)(void *context, Console *console, const BusAccess *access);
    bool sees_every_access;
    bool traps_no_reads; /* A promise, which makes trapped instructions quicker. */
    /* After the CPU has entered a handler, or left one by RTI. */
    void (*interrupt)(void *context, Console *console, InterruptKind kind);
    void (*pixels)(void *context, const Console *console, const PixelSpan *span); /* Only while rendering. */
    void (*frame_start)(void *context, const Console *console); /* At dot 304 of a rendered pre-render line. */
} Observer;

/* Switched on, and about to run its first instruction. It keeps no pointer into the cartridge's file. */
Console *console_create(Arena *arena, const Cartridge *cartridge);
Console *console_clone(Arena *arena, const Console *console);
/* Both must come from the same cartridge. The observer is copied too. */
void console_copy(Console *to, const Console *from);
void console_observe(Console *console, Observer observer);
/* Call it at once after console_create, with a seed other than 0. It takes away the mercies that emulators show: memory
 * and the board's registers wake up at random, the PPU ignores writes while it warms up, sprite memory decays, and a
 * board that usually has bus conflicts has them. */
void console_wake_at_random(Console *console, uint32_t seed);
/* Two parts of that, each alone. */
void console_wake_board_at_random(Console *console, uint32_t seed);
void console_warm_up_slowly(Console *console);
/* For other people's ROMs, which may sweep over PORT_HALT by accident. */
void console_ignore_halt(Console *console);
/* A game that fails shows its message for some frames before it halts. With this, it halts when it starts to. */
void console_stop_at_failure(Console *console, bool stops);
/* Meanwhile the picture and the sound are not made, which is faster. The program cannot tell. */
void console_skip_output(Console *console, bool skips);
/* Lends a late program up to OVERTIME_CYCLES in each frame: see overtime.h. `is_waiting` marks, by offset in PRG ROM,
 * the instructions with which it waits for the next frame. */
enum { OVERTIME_CYCLES = 15000 };
void console_allow_overtime(Console *console, const bool *is_waiting);
/* Takes no short cut: a bus cycle and a dot at a time. Slow, and the definition that tests compare with. */
void console_use_reference(Console *console);

/* Runs until the picture is complete, which is just before VBlank and its NMI, or until the CPU stops. */
ConsoleState console_run_frame(Console *console);
/* The same, but it also stops between two instructions once console_time has reached `time`. */
ConsoleState console_run_until(Console *console, uint64_t time);
/* For an observer: ends the run before the next instruction. From `instruction`, that is the one being shown, and the
 * next run shows it again. */
void console_pause(Console *console);
bool console_is_paused(const Console *console);
/* Runs one instruction, or the entry into an interrupt handler. */
ConsoleState console_step(Console *console);
void console_press_reset(Console *console);
/* The next step enters the NMI handler, whatever the PPU is doing. */
void console_raise_nmi(Console *console);
void console_set_pads(Console *console, uint8_t first, uint8_t second);
void frame_input_apply(Console *console, FrameInput input);

ConsoleState console_state(const Console *console);
/* The first few different stores to PORT_LOSS since power-on. NULL past the last. */
const LossStore *console_loss(const Console *console, uint32_t number);
uint8_t console_exit_status(const Console *console); /* Not 0 from the moment that a game starts to fail. */
uint64_t console_cpu_cycles(const Console *console);
uint64_t
console_time(const Console *console); /* The same, with the cycles of overtime. Every instruction adds to it. */
uint32_t console_frames(const Console *console); /* How many are complete. */
TvSystem console_tv_system(const Console *console);
double console_frame_rate(const Console *console);
Beam console_beam(Console *console);
CpuRegisters console_registers(const Console *console);
void console_set_registers(Console *console, CpuRegisters registers);

/* Memory as the CPU and the PPU see it, with no side effect. Registers read as 0. A poke can change ROM. */
uint8_t console_peek(const Console *console, uint16_t address);
void console_poke(Console *console, uint16_t address, uint8_t value);
void console_poke_cell(Console *console, uint32_t cell, uint8_t value);
uint8_t console_peek_video(const Console *console, uint16_t address);
const uint8_t *console_oam(const Console *console);
/* Where an address is in PRG ROM under the present banks, or -1. */
int32_t console_prg_offset(const Console *console, uint16_t address);

/* SCREEN_PIXELS values: the colour number in bits 0-5, and bits 5-7 of $2001 (emphasis) in bits 6-8. */
const uint16_t *console_picture(const Console *console);
/* The sound of the last complete frame. */
Sound console_sound(const Console *console);
/* Makes `factor` (0.9 to 1.1) times as many samples, so that a player can follow its sound card's clock. */
void console_stretch_sound(Console *console, double factor);
