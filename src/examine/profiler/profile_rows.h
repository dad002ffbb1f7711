/* A profile added up by routine, by source line and by address. Each list has the most cycles first. */
#pragma once

#include "examine/profiler/profiler.h"

typedef struct {
    const char *name; /* A routine's name, "file:line", or an address. */
    const char *text; /* A line's source, or an address's instruction. */
    const char *path; /* Of a line. */
    uint32_t line;
    uint16_t address;
    uint64_t cycles;       /* Its own, waiting included. */
    uint64_t total_cycles; /* With what it called, and what was inlined into it. */
    uint64_t idle_cycles;
    uint64_t count; /* A routine's calls, inlined ones apart; an address's runs. */
} ProfileRow;

typedef ARRAY(ProfileRow) ProfileRows;

/* Inlined code counts for the routine in which it was written. With no `debug`, a routine is whatever a JSR or an
 * interrupt entered. */
ProfileRows profile_by_routine(Arena *arena, const Profile *profile, const DebugInfo *debug);
/* Library code that was inlined counts for the line that called it. */
ProfileRows profile_by_line(Arena *arena, const Profile *profile, const DebugInfo *debug);
ProfileRows profile_by_address(Arena *arena, const Profile *profile);
