/* From a place in PRG ROM to the source that it was compiled from. `debug` may be NULL throughout. */
#pragma once

#include "base/debug_info.h"

/* NULL unless an instruction starts at that offset. */
const DebugInstruction *symbols_instruction(const DebugInfo *debug, int32_t prg_offset);
const DebugRoutine *symbols_routine(const DebugInfo *debug, int32_t prg_offset);
/* The instruction's own origin; or, for library code inlined into the user's, the user's call. NULL if it has none. */
const Origin *symbols_user_origin(const DebugInfo *debug, int32_t prg_offset);
/* The same, but for library code that was called, the innermost call of the user's that `stack` shows. */
const Origin *symbols_user_caller(const DebugInfo *debug, Bytes prg, int32_t prg_offset, Bytes stack);
/* The line that holds a span, without its indentation. */
const char *symbols_line_text(Arena *arena, const Sources *sources, Span span);
