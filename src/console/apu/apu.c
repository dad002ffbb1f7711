/* The parts of the APU that the CPU can see: the frame counter, the status register and the sample reader. */
#include "console/apu/apu_voices.h"

enum { DMC_CONTROL = 0x10, DMC_LEVEL, DMC_START, DMC_LENGTH, APU_STATUS = 0x15, FRAME_CONTROL = 0x17 };
enum { FRAME_STEPS = 6, FRAME_INHIBITS_IRQ = 0x40, FRAME_FIVE_STEPS = 0x80, STATUS_DMC = 0x10 };

/* Cycles from the start of the sequence, by system and mode. The last three of four-step mode set the IRQ flag. */
static const int32_t frame_steps[2][2][FRAME_STEPS] = {
    [TV_NTSC] = {{7457, 14913, 22371, 29828, 29829, 29830}, {7457, 14913, 22371, 29829, 37281, 37282}},
    [TV_PAL] = {{8313, 16627, 24939, 33252, 33253, 33254}, {8313, 16627, 24939, 33253, 41565, 41566}}};

/* The first odd cycle that is at least three after this one. */
static int64_t after_write_delay(int64_t cycle) { return (cycle + 3) | 1; }

static int64_t next_frame_step(const Console *console) {
    const FrameCounter *frame = &console->apu.frame;
    return frame->started_at + frame_steps[console->tv_system][frame->has_five_steps][frame->step];
}

static int64_t next_frame_event(const Console *console) {
    const FrameCounter *frame = &console->apu.frame;
    return MIN(next_frame_step(console), MIN(frame->restart_at, frame->irq_clear_at));
}

static void clock_units(Apu *apu, bool is_half_frame) {
    if (apu->time - apu->frame.last_clock_at < 2) return;
    apu->frame.last_clock_at = apu->time;
    voices_clock_envelopes(apu);
    if (is_half_frame) voices_clock_lengths(apu);
}

static void run_frame_counter(Console *console) {
    Apu *apu = &console->apu;
    FrameCounter *frame = &apu->frame;
    if (frame->irq_clear_at == apu->time) {
        frame->irq_flag = false;
        frame->irq_clear_at = NEVER;
    }
    if (next_frame_step(console) == apu->time) {
        unsigned step = frame->step;
        /* Even with the frame IRQ turned off, its flag in $4015 shows for two cycles. */
        if (step >= 3 && !frame->has_five_steps) frame->irq_flag = step < 5 || !frame->inhibits_irq;
        if (step < 3 || step == 4) clock_units(apu, step == 1 || step == 4);
        frame->step = (uint8_t)((step + 1) % FRAME_STEPS);
        if (!frame->step) frame->started_at = apu->time;
    }
    if (frame->restart_at == apu->time) {
        frame->restart_at = NEVER;
        frame->started_at = apu->time;
        frame->step = 0;
        frame->has_five_steps = frame->written & FRAME_FIVE_STEPS;
        if (frame->inhibits_irq) frame->irq_flag = false;
        if (frame->has_five_steps) clock_units(apu, true);
    }
}

static void schedule(Console *console) {
    Apu *apu = &console->apu;
    const Dmc *dmc = &apu->dmc;
    apu->next_event = next_frame_event(console);
    if (dmc->has_buffer && (dmc->bytes_left || dmc->stop_at > apu->time))
        apu->next_event = MIN(apu->next_event, dmc->next_tick + (dmc->bits_left - 1) * dmc_period(console));
    console->next_event = 0;
}

void apu_catch_up(Console *console) {
    for (int64_t event; (event = next_frame_event(console)) <= console->cycle;) {
        voices_run(console, event);
        run_frame_counter(console);
    }
    voices_run(console, console->cycle);
    schedule(console);
}

void apu_end_frame(Console *console) {
    apu_catch_up(console);
    synth_end_frame(&console->apu.synth, console->cycle);
}

void apu_power_on(Console *console) {
    Apu *apu = &console->apu;
    voices_power_on(apu);
    apu->dmc = (Dmc){.next_tick = 1, .halt_at = NEVER, .bits_left = 8, .is_silent = true, .start = 0xC000, .length = 1};
    apu->frame = (FrameCounter){.started_at = 1, .restart_at = NEVER, .irq_clear_at = NEVER};
    synth_start(&apu->synth, CONSOLE_SAMPLE_RATE / apu_cycles_per_second(console->tv_system));
}

void apu_reset(Console *console) {
    Apu *apu = &console->apu;
    apu_write_register(console, APU_STATUS, 0);
    apu->frame.restart_at = (console->cycle + 1) | 1;
    apu->frame.irq_flag = apu->frame.inhibits_irq = false;
    apu->dmc.level &= 1;
    schedule(console);
}

uint8_t apu_read_status(Console *console) {
    Apu *apu = &console->apu;
    apu_catch_up(console);
    int status = apu->dmc.irq_raised << 7 | apu->frame.irq_flag << 6 | (apu->dmc.bytes_left ? STATUS_DMC : 0);
    for (int i = 0; i < VOICES; i++) status |= (apu->voices[i].length > 0) << i;
    if (apu->frame.irq_flag) apu->frame.irq_clear_at = (console->cycle + 1) | 1;
    schedule(console);
    return (uint8_t)status;
}

static void restart_sample(Dmc *dmc) {
    dmc->address = dmc->start;
    dmc->bytes_left = dmc->length;
}

static void stop_sample(Dmc *dmc, int64_t cycle) {
    dmc->bytes_left = 0;
    dmc->stop_at = (cycle + 3) & ~(int64_t)1;
    if (dmc->halt_at > dmc->stop_at) dmc->halt_at = NEVER;
}

void apu_deliver_dmc_byte(Console *console, uint8_t value) {
    Dmc *dmc = &console->apu.dmc;
    apu_catch_up(console);
    dmc->is_fetching = false;
    dmc->buffer = value;
    dmc->has_buffer = true;
    dmc->address = (uint16_t)(dmc->address + 1) | 0x8000;
    dmc->ready_at = console->cycle + 3;
    if (dmc->bytes_left && !--dmc->bytes_left) {
        if (dmc->control & DMC_LOOPS) {
            restart_sample(dmc);
        } else {
            stop_sample(dmc, console->cycle);
            if (dmc->control & DMC_IRQ) dmc->irq_raised = true;
        }
    }
    schedule(console);
}

void apu_cancel_dmc_fetch(Console *console) {
    Dmc *dmc = &console->apu.dmc;
    dmc->halt_at = NEVER;
    dmc->is_aborted = false;
    if (dmc->bytes_left) dmc_request(dmc, after_write_delay(console->cycle));
}

static void write_status(Console *console, uint8_t value) {
    Apu *apu = &console->apu;
    for (int i = 0; i < VOICES; i++) {
        apu->voices[i].is_enabled = value >> i & 1;
        if (!apu->voices[i].is_enabled) apu->voices[i].length = 0;
    }
    Dmc *dmc = &apu->dmc;
    dmc->irq_raised = false;
    if (!(value & STATUS_DMC)) {
        if (dmc->bytes_left) stop_sample(dmc, console->cycle);
    } else if (!dmc->bytes_left) {
        restart_sample(dmc);
        dmc->ready_at = after_write_delay(console->cycle);
        dmc_request(dmc, dmc->ready_at);
    }
}

void apu_write_register(Console *console, unsigned index, uint8_t value) {
    Apu *apu = &console->apu;
    apu_catch_up(console);
    switch (index) {
    case DMC_CONTROL:
        apu->dmc.control = value;
        if (!(value & DMC_IRQ)) apu->dmc.irq_raised = false;
        break;
    case DMC_LEVEL: apu->dmc.level = value & 0x7F; break;
    case DMC_START: apu->dmc.start = (uint16_t)(0xC000 | value << 6); break;
    case DMC_LENGTH: apu->dmc.length = (uint16_t)(value << 4 | 1); break;
    case APU_STATUS: write_status(console, value); break;
    case FRAME_CONTROL:
        apu->frame.written = value;
        apu->frame.restart_at = after_write_delay(console->cycle);
        apu->frame.inhibits_irq = value & FRAME_INHIBITS_IRQ;
        if (apu->frame.inhibits_irq) apu->frame.irq_flag = false;
        break;
    default: voices_write(console, index, value); break;
    }
    schedule(console);
}
