/* Joins the searches of single blocks: one entry and one exit are chosen for every block at once, counting the moves on
 * each edge. */
#include <math.h>

#include "compiler/gen/lines.h"
#include "compiler/gen/select/explore.h"
#include "compiler/gen/select/pbqp.h"
#include "compiler/gen/select/search.h"
#include "compiler/ir/edit.h"
#include "compiler/ir/evaluate.h"
#include "compiler/ir/flow.h"

/* Far above any real cost, yet finite, so that sums still compare. */
static const float IMPOSSIBLE = 1e25f;

static State cross_edge(Selector *selector, Cpu exit, Cpu entry, const IrBlock *from, const IrBlock *to) {
    return search_reconcile(&selector->machine, search_along_edge(&selector->machine, exit, from, to),
                            search_rename(&selector->machine, entry, from, to, false));
}

static float *edge_costs(Selector *selector, const IrBlock *from, const IrBlock *to) {
    Machine *machine = &selector->machine;
    const Choices *before = &selector->blocks[from->order], *after = &selector->blocks[to->order];
    uint32_t columns = after->entries.count;
    float *costs = ARENA_ARRAY(selector->work->arena, float, before->exits.count *columns);
    search_prepare_edge(machine, from, to);
    /* Moves on an edge between a fork and a join need a block of their own, and often a jump. */
    float detour = from->successors.count > 1 && to->predecessors.count > 1 ? 1.5f * machine->cycle_price + 2.5f : 0;
    Cpu entries[MOST_ENTRIES], exits[MOST_EXITS + MOST_ENTRIES];
    for (uint32_t j = 0; j < columns; j++)
        entries[j] = search_rename(machine, after->entries.items[j].option.cpu, from, to, false);
    for (uint32_t i = 0; i < before->exits.count; i++) {
        exits[i] = search_along_edge(machine, before->exits.items[i].cpu, from, to);
        uint32_t same = 0;
        while (!cpu_equal(&exits[same], &exits[i])) same++;
        for (uint32_t j = 0; j < columns; j++) {
            float cost = same < i ? 0 : search_reconcile(machine, exits[i], entries[j]).cost;
            costs[i * columns + j] = same < i   ? costs[same * columns + j]
                                     : cost > 0 ? MIN(cost + detour, IMPOSSIBLE)
                                                : 0;
        }
    }
    return costs;
}

/* Block N's entry is node 2N, and its exit is node 2N + 1. */
static uint32_t *choose(Selector *selector) {
    Arena *arena = selector->work->arena;
    Pbqp problem = {.arena = arena};
    IR_FOR_BLOCKS (block, selector->work->routine) {
        const Choices *choices = &selector->blocks[block->order];
        uint32_t rows = choices->entries.count, columns = choices->exits.count;
        float *own = ARENA_ARRAY(arena, float, rows), *through = ARENA_ARRAY(arena, float, rows *columns);
        for (uint32_t i = 0; i < rows; i++) {
            const Entry *entry = &choices->entries.items[i];
            own[i] = entry->own_cost;
            for (uint32_t j = 0; j < columns; j++) through[i * columns + j] = IMPOSSIBLE;
            for (uint32_t j = 0; j < entry->exit_count; j++)
                through[i * columns + entry->exits[j].exit] = entry->exits[j].cost;
        }
        pbqp_add_node(&problem, rows, own);
        pbqp_add_node(&problem, columns, ARENA_ARRAY(arena, float, columns));
        pbqp_add_edge(&problem, 2 * block->order, 2 * block->order + 1, through);
    }
    IR_FOR_BLOCKS (block, selector->work->routine)
        ARRAY_FOR (successor, &block->successors)
            pbqp_add_edge(&problem, 2 * block->order + 1, 2 * (*successor)->order,
                          edge_costs(selector, block, *successor));
    return pbqp_solve(&problem);
}

static Cpu chosen_entry(const Selector *selector, const uint32_t *chosen, const IrBlock *block) {
    return selector->blocks[block->order].entries.items[chosen[2 * block->order]].option.cpu;
}
static Cpu chosen_exit(const Selector *selector, const uint32_t *chosen, const IrBlock *block) {
    return selector->blocks[block->order].exits.items[chosen[2 * block->order + 1]].cpu;
}

/* Where the solver had to guess, its choices may not fit together. The empty entry always does. */
static void mend_choices(Selector *selector, uint32_t *chosen) {
    for (bool changed = true; changed;) {
        changed = false;
        IR_FOR_BLOCKS (block, selector->work->routine) {
            const Choices *choices = &selector->blocks[block->order];
            ARRAY_FOR (from, &block->predecessors) {
                search_prepare_edge(&selector->machine, *from, block);
                if (cross_edge(selector, chosen_exit(selector, chosen, *from), chosen_entry(selector, chosen, block),
                               *from, block)
                        .cost < INFINITY)
                    continue;
                for (chosen[2 * block->order] = 0;
                     !cpu_equal(&choices->entries.items[chosen[2 * block->order]].option.cpu, &(Cpu){0});)
                    chosen[2 * block->order]++;
            }
            const Entry *entry = &choices->entries.items[chosen[2 * block->order]];
            bool is_reached = false;
            for (uint32_t i = 0; i < entry->exit_count; i++)
                is_reached |= entry->exits[i].exit == chosen[2 * block->order + 1];
            if (!is_reached) chosen[2 * block->order + 1] = entry->exits[0].exit;
            changed |= !is_reached;
        }
    }
}

static Run *add_run(Selector *selector, Runs *runs, const IrBlock *block, float frequency) {
    Run *run = ARENA_NEW(selector->work->arena, Run);
    *run = (Run){.block = block,
                 .frequency = frequency * selector->work->routine->frequency,
                 .origin = block->last->origin,
                 .id = runs->count,
                 .rank = 3 * block->order};
    ARRAY_PUSH(selector->work->arena, runs, run);
    return run;
}

/* Puts a run with a BEQ on the way that equal sides must not take. */
static void add_test_for_equal(Selector *selector, Run *run, IfEqual if_equal, Runs *runs) {
    const float EQUAL_SHARE = 0.1f;
    bool is_taken = if_equal == IF_EQUAL_TAKEN;
    float to_target = is_taken ? run->taken_frequency : run->frequency - run->taken_frequency;
    Run *second = add_run(selector, runs, run->block, 0);
    second->rank = run->rank + 1;
    second->branch = M_BEQ;
    second->taken = is_taken ? run->taken : run->otherwise;
    second->otherwise = is_taken ? run->otherwise : run->taken;
    second->taken_frequency = EQUAL_SHARE * to_target;
    second->frequency = run->frequency - to_target + second->taken_frequency;
    run->taken_frequency += is_taken ? -second->taken_frequency : second->taken_frequency;
    *(is_taken ? &run->otherwise : &run->taken) = second;
}

static bool ends_by_skipping_to_its_branch(const Run *run) {
    const IrAsmLine *skip = run->taken && run->lines.count >= 3 ? &ARRAY_LAST(&run->lines) - 2 : NULL;
    return skip && line_is_branch(skip) && !skip->is_verbatim &&
           (skip->mnemonic == run->branch || skip->mnemonic == isa_opposite_branch(run->branch));
}

/* `bmi +; cmp; +: bmi target` becomes `bmi target; cmp; bmi target`. */
static void skip_to_target(Selector *selector, Run *run, Runs *runs) {
    const float SKIPPED_SHARE = 0.3f;
    const IrAsmLine *skip = &run->lines.items[run->lines.count -= 3];
    bool is_taken = skip->mnemonic == run->branch;
    float skipped = SKIPPED_SHARE * run_way_frequency(run, is_taken);
    Run *second = add_run(selector, runs, run->block, 0);
    *second = (Run){.taken = run->taken,
                    .otherwise = run->otherwise,
                    .branch = run->branch,
                    .frequency = run->frequency - skipped,
                    .taken_frequency = run->taken_frequency - (is_taken ? skipped : 0),
                    .block = run->block,
                    .origin = run->origin,
                    .id = second->id,
                    .rank = run->rank + 1};
    ARRAY_PUSH(selector->work->arena, &second->lines, skip[1]);
    run->taken = run_way(run, is_taken);
    run->otherwise = second;
    run->branch = skip->mnemonic;
    run->taken_frequency = skipped;
}

static void set_table(Selector *selector, Run *run, const IrValue *terminator, Run *const *targets) {
    run->table_length = terminator->scale;
    run->table = ARENA_ARRAY(selector->work->arena, Run *, run->table_length);
    for (uint32_t i = 0; i < run->table_length; i++)
        run->table[i] = targets[ir_block_position(&terminator->block->successors,
                                                  ir_switch_target(terminator, terminator->constant + i))];
    run->table_label = ++selector->machine.label_count;
    selector->machine.label_count++;
    uint32_t half = 0;
    ARRAY_FOR (line, &run->lines)
        if (line->label && !line->is_verbatim && (line->mode == MODE_ABS_X || line->mode == MODE_ABS_Y))
            line->label = run->table_label + half++;
}

static void record_block(Selector *selector, const uint32_t *chosen, const IrBlock *block, Runs *runs) {
    Machine *machine = &selector->machine;
    Run *run = selector->blocks[block->order].run;
    Cpu exit = chosen_exit(selector, chosen, block);
    search_prepare(machine, block);
    search_block(machine, block, chosen_entry(selector, chosen, block), work_effort(selector->work, block).beam,
                 &selector->beam);
    FOR_STATES(end, selector->beam)
    if (cpu_equal(&end->cpu, &exit)) machine_lines(machine, *end, &run->lines);
    if (ir_is_loop_header(block)) run->loop_bound = block->loop_bound;
    if (block->last->op == IR_STOP) {
        Run *idle = run->otherwise = add_run(selector, runs, block, 0);
        idle->otherwise = idle;
        idle->rank++;
    }
    if (block->last->op == IR_RETURN)
        selector->work->generator->conventions[selector->work->routine->id].tests_result &= exit.tests_result;
    run->branch = exit.branch;
    run->taken_frequency = run->frequency * block->first_share;
    Run **targets = ARENA_ARRAY(selector->work->arena, Run *, block->successors.count);
    for (uint32_t i = 0; i < block->successors.count; i++) {
        const IrBlock *to = block->successors.items[i];
        Run *target = selector->blocks[to->order].run;
        search_prepare_edge(machine, block, to);
        State moves = cross_edge(selector, exit, chosen_entry(selector, chosen, to), block, to);
        if (moves.trail && block->successors.count > 1) {
            Run *detour =
                add_run(selector, runs, ir_loop_holds(block->loop, to) ? block : to, ir_edge_frequency(block, to));
            detour->origin = run->origin;
            detour->rank = run->rank + 2;
            detour->otherwise = target;
            target = detour;
        }
        if (moves.trail) machine_lines(machine, moves, block->successors.count > 1 ? &target->lines : &run->lines);
        targets[i] = target;
    }
    if (block->last->op == IR_SWITCH) {
        set_table(selector, run, block->last, targets);
        return;
    }
    if (block->successors.count) run->otherwise = targets[block->successors.count - 1];
    if (block->successors.count > 1) run->taken = targets[0];
    if (exit.if_equal)
        add_test_for_equal(selector, run, exit.if_equal, runs);
    else if (ends_by_skipping_to_its_branch(run))
        skip_to_target(selector, run, runs);
}

static void set_convention(Work *work, Cpu entry) {
    IrRoutine *routine = work->routine;
    Convention *convention = &work->generator->conventions[routine->id];
    for (const IrValue *value = routine->blocks.items[0]->first; value->op == IR_PARAMETER; value = value->next) {
        Register reg = 0;
        while (reg < REG_COUNT && entry.registers[reg] != name_of(value)) reg++;
        convention->parameters[value->constant] = (struct Passing){reg, work_home(work, value)};
    }
}

static void mark_tested(Work *work, const IrValue *value) {
    if (work_note(work, value)->is_tested) return;
    work_note(work, value)->is_tested = true;
    for (uint32_t i = 0; (value->op == IR_PHI || value->op == IR_COPY) && i < value->arg_count; i++)
        mark_tested(work, value->args[i]);
    if (value->op == IR_LOAD && value->previous && work_note(work, value->previous)->reload == value)
        mark_tested(work, value->previous->args[0]);
}

static bool wants_flags(const IrValue *branch) {
    return branch->constant == TEST_NEGATIVE || branch->constant == TEST_TRULY_POSITIVE ||
           (branch->constant == TEST_EQUAL && ir_is(branch->args[1], 0)) ||
           (branch->constant == TEST_AT_LEAST_SIGNED && ir_is_constant(branch->args[1]));
}

static void find_tested(Work *work) {
    IR_FOR_BLOCKS (block, work->routine)
        for (const IrValue *value = block->first; value; value = value->next) {
            bool tests_first =
                value->op == IR_BRANCH ? wants_flags(value) : value->op == IR_RETURN && value->arg_count == 1;
            if (tests_first || value->op == IR_ADD_SIGN) mark_tested(work, value->args[!tests_first]);
            if (value->op == IR_CARRY) mark_tested(work, value);
        }
}

Runs gen_select(Work *work) {
    IrRoutine *routine = work->routine;
    find_tested(work);
    Selector *selector = ARENA_NEW(work->arena, Selector);
    *selector = (Selector){.work = work,
                           .machine = machine_create(work),
                           .blocks = ARENA_ARRAY(work->arena, Choices, routine->blocks.count)};
    selector_explore(selector);
    uint32_t *chosen = choose(selector);
    mend_choices(selector, chosen);
    set_convention(work, chosen_entry(selector, chosen, routine->blocks.items[0]));

    Runs runs = {0};
    IR_FOR_BLOCKS (block, routine)
        selector->blocks[block->order].run = add_run(selector, &runs, block, block->frequency);
    selector->machine.is_recording = true;
    /* The runs' own labels come first. A block has at most two, and one for each edge. */
    IR_FOR_BLOCKS (block, routine) selector->machine.label_count += 2 + block->successors.count;
    work->generator->conventions[routine->id].tests_result = !routine->is_recursive;
    IR_FOR_BLOCKS (block, routine) record_block(selector, chosen, block, &runs);
    work->label_count = selector->machine.label_count;
    return runs;
}
