#include "examine/profiler/profile_rows.h"

#include <stdlib.h>
#include <string.h>

#include "examine/symbols.h"
#include "hardware/opcodes.h"

enum { LARGEST_UNBANKED_PRG = 0x8000 };

static int by_name(const void *left, const void *right) {
    return strcmp(((const ProfileRow *)left)->name, ((const ProfileRow *)right)->name);
}

static uint64_t busy_cycles(const ProfileRow *row) { return row->cycles - row->idle_cycles; }

static int by_cycles(const void *left, const void *right) {
    uint64_t first = busy_cycles(left), second = busy_cycles(right);
    return first != second ? (first < second) - (first > second) : by_name(left, right);
}

/* Adds up the rows that share a name. */
static ProfileRows merged(ProfileRows rows, const Profile *profile) {
    if (!rows.count) return rows;
    sort_stably(rows.items, rows.count, sizeof *rows.items, by_name);
    ProfileRow *last = rows.items;
    for (const ProfileRow *row = last + 1; row < rows.items + rows.count; row++) {
        if (by_name(last, row)) {
            *++last = *row;
            continue;
        }
        last->address = MIN(last->address, row->address);
        last->cycles += row->cycles;
        /* Routines that call each other in a ring would count the inner calls twice. */
        last->total_cycles = MIN(last->total_cycles + row->total_cycles, profile->cycles);
        last->idle_cycles += row->idle_cycles;
        last->count += row->count;
    }
    rows.count = (uint32_t)(last - rows.items) + 1;
    sort_stably(rows.items, rows.count, sizeof *rows.items, by_cycles);
    return rows;
}

static ProfileRow row_of(const ProfileSite *site, const char *name) {
    return (ProfileRow){.name = name,
                        .address = site->address,
                        .cycles = site->cycles,
                        .total_cycles = site->cycles + site->callee_cycles,
                        .idle_cycles = site->idle_cycles};
}

static const char *address_name(Arena *arena, const Profile *profile, const ProfileSite *site) {
    if (site->prg_offset < 0 || profile->prg_bytes <= LARGEST_UNBANKED_PRG)
        return string_format(arena, "$%04X", site->address);
    return string_format(arena, "$%04X@%05X", site->address, (unsigned)site->prg_offset);
}

static const char *routine_holding(Arena *arena, const Profile *profile, const DebugInfo *debug,
                                   const ProfileSite *site) {
    const DebugRoutine *routine = symbols_routine(debug, site->prg_offset);
    if (routine) return routine->name;
    const ProfileSite *entry = &profile->sites.items[site->routine];
    const char *name = address_name(arena, profile, entry);
    return entry->vector ? string_format(arena, "%s (%s)", name, entry->vector) : name;
}

ProfileRows profile_by_routine(Arena *arena, const Profile *profile, const DebugInfo *debug) {
    ProfileRows rows = {0};
    ARRAY_FOR (site, &profile->sites) {
        const DebugInstruction *instruction = symbols_instruction(debug, site->prg_offset);
        ProfileRow row = row_of(site, NULL);
        for (uint32_t id = instruction ? instruction->origin : 0; id; id = debug->origins.items[id].caller) {
            const char *name = debug->origins.items[id].routine;
            if (!name || (row.name && !strcmp(name, row.name))) continue;
            row.name = name;
            ARRAY_PUSH(arena, &rows, row);
            row.cycles = row.idle_cycles = 0;
        }
        if (!row.name) {
            row.name = routine_holding(arena, profile, debug, site);
            ARRAY_PUSH(arena, &rows, row);
        }
        ARRAY_LAST(&rows).count = site->calls;
    }
    return merged(rows, profile);
}

ProfileRows profile_by_line(Arena *arena, const Profile *profile, const DebugInfo *debug) {
    ProfileRows rows = {0};
    ARRAY_FOR (site, &profile->sites) {
        const Origin *origin = symbols_user_origin(debug, site->prg_offset);
        const DebugRoutine *routine = symbols_routine(debug, site->prg_offset);
        if (!origin || (routine && routine->is_helper)) continue;
        ProfileRow row = row_of(site, NULL);
        const char *path = sources_file(debug->sources, origin->span.file)->path;
        row.path = string_printable(arena, path, strlen(path));
        row.line = sources_position(debug->sources, origin->span).line;
        row.name = string_format(arena, "%s:%u", row.path, row.line);
        row.text = symbols_line_text(arena, debug->sources, origin->span);
        ARRAY_PUSH(arena, &rows, row);
    }
    return merged(rows, profile);
}

ProfileRows profile_by_address(Arena *arena, const Profile *profile) {
    ProfileRows rows = {0};
    ARRAY_FOR (site, &profile->sites) {
        char instruction[32];
        isa_disassemble(instruction, sizeof instruction, site->bytes, site->address);
        ProfileRow row = row_of(site, address_name(arena, profile, site));
        row.text = string_format(arena, "%s", instruction);
        row.count = site->runs;
        ARRAY_PUSH(arena, &rows, row);
    }
    return merged(rows, profile);
}
