/* What a built ROM says about its source, as plain data for the profiler, the doctor and tests. */
#pragma once

#include "base/source.h"

/* A place in the source, and the chain of inlined calls that led to it. Origin 0 is nowhere. */
typedef struct {
    Span span;
    const char *routine; /* The routine whose text holds the span. */
    uint32_t caller;     /* The origin of the call that was inlined, or 0. */
} Origin;

typedef ARRAY(Origin) Origins;

typedef struct {
    uint32_t prg_offset; /* From the first byte of PRG ROM. */
    uint16_t address, size;
    uint32_t origin;
    bool is_idle; /* Part of a loop that only waits for the next frame. */
} DebugInstruction;

typedef struct {
    const char *name;
    uint32_t prg_offset;
    uint16_t address, size;
    bool is_helper; /* The compiler made it, for all the lines that need it. */
} DebugRoutine;

typedef struct {
    const Sources *sources;
    Origins origins;
    ARRAY(DebugInstruction) instructions; /* By prg_offset. */
    ARRAY(DebugRoutine) routines;         /* By prg_offset. */
    /* On some boards, the last bytes of the ROM are repeated at the end of each 32 KiB. */
    uint32_t prg_size, repeated_bytes;
} DebugInfo;

/* The offset by which the lists know a byte that may be in such a copy. */
static inline int32_t debug_original_offset(const DebugInfo *debug, int32_t prg_offset) {
    uint32_t to_end = 0x8000 - (uint32_t)prg_offset % 0x8000;
    return prg_offset >= 0 && to_end <= debug->repeated_bytes ? (int32_t)(debug->prg_size - to_end) : prg_offset;
}
