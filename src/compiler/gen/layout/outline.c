/* Makes a routine of each sequence of instructions that the program repeats, where the bytes saved are worth the call's
 * cycles. The repeats are found as in a suffix array: every position is sorted by the lines that start there.
 *
 * The registers and flags pass through such a call untouched, which a call to another bank would not allow. So with
 * banks, the new routine lies beside its only caller, or else in the fixed bank. */
#include <stdlib.h>

#include "compiler/gen/layout/shrink.h"
#include "compiler/gen/lines.h"
#include "compiler/ir/build.h"

enum { LONGEST_SEQUENCE = 24, CALL_BYTES = 3, CALL_CYCLES = 12, TAIL_CALL_CYCLES = 3, MOST_FIXED_BYTES = 256 };

typedef struct {
    IrAsmLine *line;
    uint32_t code, position;
    uint32_t room; /* How many lines from here can be moved. */
} Start;

/* The starts from `first` to before `end` share `length` lines. */
typedef struct {
    uint32_t first, end, length;
    float gain;
} Repeat;

typedef ARRAY(Code) Codes;

typedef struct {
    const Generator *generator;
    Code *codes;
    ARRAY(Start) starts;
    bool **is_taken; /* By code and line. */
    Codes *made;     /* By code: the new routines that it is the first to call. */
    bool has_banks;
    int32_t fixed_room; /* What it may still put in the fixed bank. */
    Arena *arena;
} Outliner;

static bool can_move(const Outliner *outliner, const IrAsmLine *line) {
    return line_is_plain(line) && !line_ends_flow(line) && line->mnemonic != M_PHA && line->mnemonic != M_PLA &&
           !(line->routine && (line->routine->is_recursive || outliner->has_banks));
}

static int64_t target_of(const IrAsmLine *line) {
    return line->object ? (int64_t)line->object->id + 1 : line->routine ? -1 - (int64_t)line->routine->id : 0;
}

static int compare_lines(const IrAsmLine *a, const IrAsmLine *b) {
    int64_t differences[] = {(int64_t)a->mnemonic - b->mnemonic, (int64_t)a->mode - b->mode,
                             (int64_t)a->number - b->number, (int64_t)a->part - b->part, target_of(a) - target_of(b)};
    for (unsigned i = 0; i < COUNT_OF(differences); i++)
        if (differences[i]) return differences[i] < 0 ? -1 : 1;
    return 0;
}

static uint32_t shared_length(const Start *a, const Start *b) {
    uint32_t length = 0;
    while (length < MIN(a->room, b->room) && lines_equal(a->line + length, b->line + length)) length++;
    return length;
}

static int compare_starts(const void *left, const void *right) {
    const Start *a = left, *b = right;
    uint32_t length = shared_length(a, b);
    if (length < MIN(a->room, b->room)) return compare_lines(a->line + length, b->line + length);
    return a->room != b->room   ? (int)a->room - (int)b->room
           : a->code != b->code ? (int)a->code - (int)b->code
                                : (int)a->position - (int)b->position;
}

static int compare_gains(const void *left, const void *right) {
    const Repeat *a = left, *b = right;
    return a->gain != b->gain     ? (a->gain < b->gain) - (a->gain > b->gain)
           : a->first != b->first ? (int)a->first - (int)b->first
                                  : (int)a->length - (int)b->length;
}

static void list_starts(Outliner *outliner, uint32_t code) {
    Lines lines = outliner->codes[code].lines;
    outliner->is_taken[code] = ARENA_ARRAY(outliner->arena, bool, lines.count);
    for (uint32_t i = shrink_applies_to(&outliner->codes[code]) ? lines.count : 0, room = 0; i-- > 0;) {
        /* No sequence here could be long enough to pay for its call. */
        bool is_too_hot =
            TAIL_CALL_CYCLES * generator_cycle_price(outliner->generator, lines.items[i].frequency) > LONGEST_SEQUENCE;
        room = !is_too_hot && can_move(outliner, &lines.items[i]) ? MIN(room + 1, (uint32_t)LONGEST_SEQUENCE) : 0;
        if (room > 1) ARRAY_PUSH(outliner->arena, &outliner->starts, (Start){&lines.items[i], code, i, room});
    }
}

static bool is_free(const Outliner *outliner, const Start *start, uint32_t length) {
    for (uint32_t i = 0; i < length; i++)
        if (outliner->is_taken[start->code][start->position + i]) return false;
    return true;
}

static void set_taken(const Outliner *outliner, const Start *start, uint32_t length, bool is_taken) {
    for (uint32_t i = 0; i < length; i++) outliner->is_taken[start->code][start->position + i] = is_taken;
}

typedef ARRAY(const Start *) Sites;

static int32_t sequence_bytes(const Start *start, uint32_t length) {
    int32_t bytes = 0;
    for (uint32_t i = 0; i < length; i++) bytes += line_bytes(start->line + i);
    return bytes;
}

/* The fixed bank is scarce, and sees only some tables. */
static bool may_serve_all_banks(const Outliner *outliner, Repeat repeat) {
    const Start *start = &outliner->starts.items[repeat.first];
    for (uint32_t i = 0; i < repeat.length; i++)
        if (start->line[i].object && start->line[i].object->storage == IR_ROM) return false;
    return repeat.end - repeat.first >= 4 && sequence_bytes(start, repeat.length) < outliner->fixed_room;
}

/* Lists the places that are still free and gain by a call. Returns what making the routine gains. */
static float choose_sites(const Outliner *outliner, Repeat repeat, Sites *sites, Arena *arena) {
    float gain = 0, bytes = (float)sequence_bytes(&outliner->starts.items[repeat.first], repeat.length);
    bool has_one_caller = outliner->has_banks && !may_serve_all_banks(outliner, repeat);
    for (uint32_t at = repeat.first; at < repeat.end; at++) {
        const Start *start = &outliner->starts.items[at];
        if (has_one_caller && sites->count && sites->items[0]->code != start->code) continue;
        if (!is_free(outliner, start, repeat.length)) continue;
        bool ends_with_call = line_is(start->line + repeat.length - 1, M_JSR);
        float saved = bytes - CALL_BYTES -
                      (ends_with_call ? TAIL_CALL_CYCLES : CALL_CYCLES) *
                          generator_cycle_price(outliner->generator, start->line->frequency);
        if (saved <= 0) continue;
        gain += saved - (sites->count ? 0 : bytes + !ends_with_call);
        set_taken(outliner, start, repeat.length, true);
        ARRAY_PUSH(arena, sites, start);
    }
    ARRAY_FOR (site, sites) set_taken(outliner, *site, repeat.length, false);
    return gain;
}

static void make_routine(Outliner *outliner, Sites sites, uint32_t length) {
    const Start *first = sites.items[0];
    ARRAY_FOR (site, &sites)
        if ((*site)->code < first->code) first = *site;
    const IrRoutine *caller = outliner->codes[first->code].routine;
    IrProgram *program = caller->program;
    Code code = {
        .routine = ir_routine_create(program, string_format(program->arena, "%s_shared", caller->name), caller->span)};
    ARRAY_FOR (site, &sites) code.routine->is_resident |= outliner->has_banks && (*site)->code != first->code;
    if (code.routine->is_resident)
        outliner->fixed_room -= sequence_bytes(first, length) + 1;
    else if (outliner->has_banks)
        code.host = caller;
    for (uint32_t i = 0; i < length; i++) {
        ARRAY_PUSH(program->arena, &code.lines, first->line[i]);
        ARRAY_LAST(&code.lines).frequency *= (float)sites.count;
    }
    IrAsmLine *last = &ARRAY_LAST(&code.lines),
              leave = {.mnemonic = M_RTS, .mode = MODE_IMPLIED, .origin = last->origin};
    if (!line_absorbs_return(last, &leave)) ARRAY_PUSH(program->arena, &code.lines, leave);
    ARRAY_PUSH(outliner->arena, &outliner->made[first->code], code);
    ARRAY_FOR (site, &sites) {
        IrAsmLine *line = (*site)->line;
        set_taken(outliner, *site, length, true);
        *line = (IrAsmLine){.mnemonic = M_JSR,
                            .mode = MODE_ABS,
                            .routine = code.routine,
                            .origin = line->origin,
                            .frequency = line->frequency};
        for (uint32_t i = 1; i < length; i++) line[i] = (IrAsmLine){.kind = IR_ASM_LABEL};
    }
}

static void outline_repeats(Outliner *outliner) {
    const Start *starts = outliner->starts.items;
    uint32_t count = outliner->starts.count, firsts[LONGEST_SEQUENCE + 1] = {0};
    ARRAY(Repeat) repeats = {0};
    for (uint32_t end = 1; end <= count; end++)
        for (uint32_t length = (end < count ? shared_length(&starts[end - 1], &starts[end]) : 0) + 1;
             length <= LONGEST_SEQUENCE; length++) {
            Repeat repeat = {firsts[length], end, length, 0};
            firsts[length] = end;
            if (length < 2 || end - repeat.first < 2) continue;
            Arena scratch = *outliner->arena;
            repeat.gain = choose_sites(outliner, repeat, &(Sites){0}, &scratch);
            if (repeat.gain > 0) ARRAY_PUSH(outliner->arena, &repeats, repeat);
        }
    if (repeats.count) sort_stably(repeats.items, repeats.count, sizeof(Repeat), compare_gains);
    ARRAY_FOR (repeat, &repeats) {
        Sites sites = {0};
        if (choose_sites(outliner, *repeat, &sites, outliner->arena) > 0) make_routine(outliner, sites, repeat->length);
    }
}

/* What was moved has left labels with no number. */
static void close_gaps(Code *code) {
    uint32_t count = 0;
    ARRAY_FOR (line, &code->lines) {
        if (count && line_absorbs_return(&code->lines.items[count - 1], line)) continue;
        if (line->kind != IR_ASM_LABEL || line->label) code->lines.items[count++] = *line;
    }
    code->lines.count = count;
}

Code *shrink_outline(const Generator *generator, IrProgram *program, Code *codes, Arena scratch) {
    uint32_t count = program->routines.count;
    Outliner outliner = {.generator = generator,
                         .codes = codes,
                         .is_taken = ARENA_ARRAY(&scratch, bool *, count),
                         .made = ARENA_ARRAY(&scratch, Codes, count),
                         .has_banks = program->has_banks,
                         .fixed_room = generator->options.spares_fixed_bank ? 0 : MOST_FIXED_BYTES,
                         .arena = &scratch};
    for (uint32_t i = 0; i < count; i++) list_starts(&outliner, i);
    if (outliner.starts.count) sort_stably(outliner.starts.items, outliner.starts.count, sizeof(Start), compare_starts);
    outline_repeats(&outliner);

    /* Callees stay before their callers. */
    Codes all = {0};
    for (uint32_t i = 0, added = 0; i < count; i++) {
        ARRAY_FOR (made, &outliner.made[i]) {
            made->routine->component = codes[i].routine->component + added++;
            ARRAY_PUSH(program->arena, &all, *made);
        }
        codes[i].routine->component += added;
        close_gaps(&codes[i]);
        ARRAY_PUSH(program->arena, &all, codes[i]);
    }
    for (uint32_t i = 0; i < all.count; i++) program->routines.items[i] = all.items[i].routine;
    return all.items;
}
