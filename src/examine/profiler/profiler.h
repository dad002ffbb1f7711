/* The profiler counts every cycle that a console spends, by instruction and by frame. */
#pragma once

#include "base/debug_info.h"
#include "console/console.h"

/* An instruction that ran. */
typedef struct {
    int32_t prg_offset; /* -1 for code in RAM. */
    uint16_t address;
    uint8_t bytes[3];
    const char *vector;     /* "reset", "NMI" or "IRQ" if that enters here, else NULL. */
    bool is_idle;           /* Part of a loop that only waits. */
    uint32_t routine;       /* The site at which the routine that first ran it was entered. */
    uint64_t cycles;        /* With the OAM DMA that it started, and the interrupt entry that led to it. */
    uint64_t idle_cycles;   /* Those of them since it was found to be waiting. */
    uint64_t callee_cycles; /* Of a JSR: until it returned, without interrupts or waiting. */
    uint64_t runs, calls;
} ProfileSite;

typedef struct {
    uint32_t busy_cycles;
    uint32_t vblank_cycles; /* From the NMI's first cycle to its handler's last access to the PPU. */
    bool is_steady;         /* Start-up is over: an NMI has come, and the program has waited since. */
    bool is_late;           /* It was steady, but had not gone back to waiting when the frame ended. */
} ProfileFrame;

typedef struct {
    ARRAY(ProfileSite) sites;
    ARRAY(ProfileFrame) frames;
    uint64_t cycles, idle_cycles;
    uint32_t prg_bytes;
} Profile;

typedef struct Profiler Profiler;

/* Becomes the console's observer. `debug` may be NULL. */
Profiler *profiler_attach(Arena *arena, Console *console, const DebugInfo *debug);
/* Call after each console_run_frame. */
void profiler_end_frame(Profiler *profiler);
/* Call once, after the last frame. */
const Profile *profiler_finish(Profiler *profiler);
