/* Drops or shortens instructions that make true what is true already, and takes branches whose way is known:
 *
 *     stx I;  …  ldx I;  ldy #1          stx I;  …  iny         if X is unchanged, and Y is 0
 *     cmp #5;  bcc;  cmp #5;  beq        cmp #5;  bcc;  beq
 *
 * No change alters what a register or memory holds, so what is known of those stays true. A flag that no one reads may
 * change, so flags are known only from the instructions as they now are, and never round a loop. */
#include "compiler/gen/lines.h"
#include "compiler/gen/polish/knowledge.h"
#include "compiler/gen/polish/polish.h"
#include "compiler/ir/flow.h"

static const Mnemonic from_a[] = {0, M_TAX, M_TAY}, to_a[] = {0, M_TXA, M_TYA}, increments[] = {0, M_INX, M_INY},
                      decrements[] = {0, M_DEX, M_DEY};

static bool is_with_zero(const IrAsmLine *line) {
    return line->mode == MODE_IMMEDIATE && !line->object && !line->number;
}

static bool has_flags_of(const Knowledge *knowledge, Register reg, uint8_t live) {
    return !(live & CPU_NZ) || knowledge->described >> reg & 1;
}

static bool is_repeat(const Knowledge *knowledge, const IrAsmLine *line, uint8_t live) {
    Register to, from;
    if (line_transfers(line, &to, &from)) return knowledge->twins[to] >> from & 1 && has_flags_of(knowledge, to, live);
    if ((to = line_loads(line)) != REG_COUNT)
        return knowledge_find(knowledge, to, line) && has_flags_of(knowledge, to, live);
    if ((from = line_stores(line)) != REG_COUNT) {
        const Source *source = knowledge_find(knowledge, from, line);
        return source && !source->may_be_overwritten;
    }
    if ((from = line_compares(line)) != REG_COUNT)
        return knowledge_has_compared(knowledge, line) || (is_with_zero(line) && has_flags_of(knowledge, from, live) &&
                                                           (!(live & CPU_C) || knowledge->carry == FLAG_SET));
    if (line->mnemonic == M_ORA && is_with_zero(line)) return has_flags_of(knowledge, REG_A, live);
    return (line->mnemonic == M_CLC && knowledge->carry == FLAG_CLEAR) ||
           (line->mnemonic == M_SEC && knowledge->carry == FLAG_SET);
}

/* A load can often be an instruction of one byte. */
static void shorten(const Knowledge *knowledge, IrAsmLine *line) {
    Register reg = line_loads(line);
    Mnemonic shorter = MNEMONIC_COUNT;
    uint8_t number;
    if (reg == REG_COUNT) return;
    if (reg != REG_A && line->mode == MODE_IMMEDIATE && !line->object && knowledge_number(knowledge, reg, &number)) {
        if ((uint8_t)(number + 1) == line->number) shorter = increments[reg];
        if ((uint8_t)(number - 1) == line->number) shorter = decrements[reg];
    }
    for (Register other = 0; other < REG_COUNT; other++)
        if ((other == REG_A) != (reg == REG_A) && knowledge_find(knowledge, other, line))
            shorter = reg == REG_A ? to_a[other] : from_a[reg];
    if (shorter != MNEMONIC_COUNT)
        *line = (IrAsmLine){
            .mnemonic = shorter, .mode = MODE_IMPLIED, .origin = line->origin, .frequency = line->frequency};
}

/* Takes the knowledge past the line at `at`, or the skip that starts there. Returns how many lines that is. */
static uint32_t pass_over(Knowledge *knowledge, const IrAsmLine *line) {
    if (!line_skips(line)) {
        knowledge_step(knowledge, line);
        return 1;
    }
    Knowledge skipped = *knowledge;
    knowledge_assume(&skipped, line->mnemonic, true);
    knowledge_assume(knowledge, line->mnemonic, false);
    knowledge_step(knowledge, line + 1);
    knowledge_meet(knowledge, &skipped);
    return 3;
}

static Knowledge along(const Knowledge *at_end, const Run *run, const Run *next) {
    Knowledge knowledge = *at_end;
    if (run->taken && run->taken != run->otherwise) knowledge_assume(&knowledge, run->branch, next == run->taken);
    return knowledge;
}

/* By run: what holds on the ways into it that go back round a loop. */
static Knowledge *study_loops(Runs runs, Arena *arena) {
    Knowledge *at_starts = ARENA_ARRAY(arena, Knowledge, runs.count),
              *coming_round = ARENA_ARRAY(arena, Knowledge, runs.count);
    bool *is_stale = ARENA_ARRAY(arena, bool, runs.count), goes_round = true;
    at_starts[0].is_reached = is_stale[0] = true;
    while (goes_round) {
        goes_round = false;
        ARRAY_FOR (each, &runs) {
            const Run *run = *each;
            if (!is_stale[run->id]) continue;
            is_stale[run->id] = false;
            Knowledge knowledge = at_starts[run->id];
            for (uint32_t at = 0; at < run->lines.count;) at += pass_over(&knowledge, &run->lines.items[at]);
            for (uint32_t i = 0; i < run_way_count(run); i++) {
                const Run *next = run_way(run, i);
                Knowledge arriving = along(&knowledge, run, next);
                if (next->rank <= run->rank) {
                    knowledge_forget_flags(&arriving);
                    knowledge_meet(&coming_round[next->id], &arriving);
                }
                is_stale[next->id] |= knowledge_meet(&at_starts[next->id], &arriving);
                goes_round |= is_stale[next->id] && next->rank <= run->rank;
            }
        }
    }
    return coming_round;
}

static void improve_lines(const Work *work, Run *run, Knowledge *knowledge, uint8_t live, Arena scratch) {
    IrAsmLine *lines = run->lines.items;
    uint8_t *live_after = ARENA_ARRAY(&scratch, uint8_t, run->lines.count);
    for (uint32_t at = run->lines.count; at-- > 0;) {
        live_after[at] = live;
        live = polish_live_before(work, &lines[at], live, at && line_skips(&lines[at - 1]));
    }
    uint32_t kept = 0;
    for (uint32_t at = 0; at < run->lines.count;) {
        if (line_is_plain(&lines[at]) && is_repeat(knowledge, &lines[at], live_after[at])) {
            at++;
            continue;
        }
        if (line_is_plain(&lines[at])) shorten(knowledge, &lines[at]);
        uint32_t length = pass_over(knowledge, &lines[at]);
        while (length--) lines[kept++] = lines[at++];
    }
    run->lines.count = kept;
}

/* Goes past runs that only branch, where the way is known. A loop's top keeps its bound, so it is not passed. */
static Run *past_known_branches(Run *next, const Knowledge *knowledge, float frequency) {
    while (!next->lines.count && next->taken && !ir_is_loop_header(next->block)) {
        FlagValue is_taken = knowledge_of_branch(knowledge, next->branch);
        Run *after = is_taken == FLAG_SET ? next->taken : next->otherwise;
        if (!is_taken || after->rank <= next->rank) break;
        next->frequency = MAX(next->frequency - frequency, next->frequency / 8);
        next->taken_frequency =
            MIN(MAX(next->taken_frequency - (is_taken == FLAG_SET ? frequency : 0), 0), next->frequency);
        next = after;
    }
    return next;
}

void polish_drop_repeats(Work *work, Runs runs, const uint8_t *live_at_ends) {
    Arena scratch = *work->arena;
    Knowledge *at_starts = study_loops(runs, &scratch);
    at_starts[0].is_reached = true;
    ARRAY_FOR (each, &runs) {
        Run *run = *each;
        Knowledge knowledge = at_starts[run->id];
        if (!knowledge.is_reached) continue;
        improve_lines(work, run, &knowledge, live_at_ends[run->id], scratch);
        for (uint32_t i = 0; i < run_way_count(run); i++) {
            Run **next = run_way_at(run, i);
            if ((*next)->rank <= run->rank) continue;
            Knowledge arriving = along(&knowledge, run, *next);
            *next = past_known_branches(*next, &arriving, run_way_frequency(run, i));
            knowledge_meet(&at_starts[(*next)->id], &arriving);
        }
    }
}
