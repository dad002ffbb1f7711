/* The 2A03's sound: two pulses, a triangle, noise, delta-coded samples (the DMC) and the frame counter.
 * Timers are the CPU cycles at which they next expire, so catching up costs only the edges that are heard. */
#pragma once

#include "console/apu/synth.h"
#include "console/console.h"

enum { VOICE_PULSE_1, VOICE_PULSE_2, VOICE_TRIANGLE, VOICE_NOISE, VOICES };

typedef struct {
    int64_t next_tick;
    uint16_t period;
    uint8_t control, step; /* `control` is the voice's first register. */
    bool is_enabled;
    uint8_t length;
    /* A write on the cycle before the length counter is clocked races with that clock. */
    int64_t control_written_at, length_written_at;
    uint8_t earlier_control, earlier_length;
    bool restarts; /* The envelope, or the triangle's linear counter. */
    uint8_t envelope_divider, envelope;
    uint8_t sweep, sweep_divider;
    bool sweep_restarts;
} Voice;

typedef struct {
    int64_t next_tick;
    int64_t halt_at;  /* When its DMA first tries to halt the CPU. */
    int64_t stop_at;  /* A stop takes a moment. A DMA that begins just then is aborted after one cycle. */
    int64_t ready_at; /* No DMA begins before this. */
    bool is_aborted, is_fetching;
    uint8_t control, level, shift, bits_left, buffer;
    bool has_buffer, is_silent, irq_raised;
    uint16_t start, length, address, bytes_left;
} Dmc;

typedef struct {
    int64_t started_at, restart_at, irq_clear_at, last_clock_at;
    uint8_t step, written;
    bool has_five_steps, inhibits_irq, irq_flag;
} FrameCounter;

typedef struct {
    int64_t time, next_event;
    Voice voices[VOICES];
    uint8_t linear_counter;
    uint16_t noise_shift;
    bool noise_is_short;
    Dmc dmc;
    FrameCounter frame;
    float pulse_output, other_output;
    Synth synth;
} Apu;

void apu_power_on(Console *console);
void apu_reset(Console *console);
/* Runs to the CPU's cycle, and sets `next_event`. */
void apu_catch_up(Console *console);
/* Turns the frame's sound into samples. */
void apu_end_frame(Console *console);
/* $4015; and $4000 plus `index`. Both catch up first. */
uint8_t apu_read_status(Console *console);
void apu_write_register(Console *console, unsigned index, uint8_t value);
/* For dma.c: a sample's fetch has ended with this byte, or was aborted. */
void apu_deliver_dmc_byte(Console *console, uint8_t value);
void apu_cancel_dmc_fetch(Console *console);

static inline bool apu_frame_irq_line(const Apu *apu) { return apu->frame.irq_flag && !apu->frame.inhibits_irq; }
static inline bool apu_irq_line(const Apu *apu) { return apu->dmc.irq_raised || apu_frame_irq_line(apu); }

static inline double apu_cycles_per_second(TvSystem tv_system) {
    return tv_system == TV_NTSC ? 236.25e6 / 11 / 12 : 26601712.5 / 16;
}
