/* Joins the searches of single blocks. Each block is searched from a few likely states, taken from how its
 * predecessors end; then one entry and one exit are chosen for every block at once, counting the moves on each edge. */
#include <assert.h>
#include <math.h>

#include "gen/pbqp.h"
#include "gen/search.h"
#include "ir/flow.h"

enum { MOST_ENTRIES = 24, MOST_EXITS = 40, MOST_PROPOSALS = 64, MOST_EXITS_OF_AN_ENTRY = 8 };
/* Far above any real cost, yet finite, so that sums still compare. */
static const float IMPOSSIBLE = 1e25f;

typedef struct {
    Cpu cpu;
    float score; /* About what it costs to get here, beyond the cheapest way. */
} Option;

typedef struct {
    Option option;
    float own_cost;
    uint32_t exit_count;
    struct {
        uint32_t exit;
        float cost;
    } exits[MOST_EXITS_OF_AN_ENTRY];
} Entry;

typedef struct {
    ARRAY(Entry) entries;
    ARRAY(Option) exits;
    uint32_t searched;   /* Entries so far. */
    uint32_t exits_seen; /* Of its predecessors, at the last visit. */
    Run *run;
} Choices;

typedef struct {
    Work *work;
    Machine machine;
    Choices *blocks; /* By order. */
    Beam beam;
} Selector;

static bool add_entry(Selector *selector, Choices *choices, Option option, float own_cost) {
    ARRAY_FOR (entry, &choices->entries)
        if (cpu_equal(&entry->option.cpu, &option.cpu)) return false;
    if (choices->entries.count == MOST_ENTRIES) return false;
    ARRAY_PUSH(selector->work->arena, &choices->entries, (Entry){.option = option, .own_cost = own_cost});
    return true;
}

static void search_new_entries(Selector *selector, const IrBlock *block) {
    Choices *choices = &selector->blocks[block->order];
    Effort effort = work_effort(selector->work, block);
    if (choices->searched < choices->entries.count) search_prepare(&selector->machine, block);
    for (; choices->searched < choices->entries.count; choices->searched++) {
        Entry *entry = &choices->entries.items[choices->searched];
        search_block(&selector->machine, block, entry->option.cpu, effort.beam, &selector->beam);
        for (uint32_t i = 0; i < selector->beam.count && entry->exit_count < MOST_EXITS_OF_AN_ENTRY; i++) {
            const State *end = &selector->beam.items[i];
            uint32_t at = 0;
            while (at < choices->exits.count && !cpu_equal(&choices->exits.items[at].cpu, &end->cpu)) at++;
            if (at == choices->exits.count && (i >= effort.exits || (i && at >= MOST_EXITS))) continue;
            if (at == choices->exits.count)
                ARRAY_PUSH(selector->work->arena, &choices->exits, (Option){end->cpu, INFINITY});
            choices->exits.items[at].score = MIN(choices->exits.items[at].score, entry->option.score + end->cost);
            entry->exits[entry->exit_count].exit = at;
            entry->exits[entry->exit_count++].cost = end->cost;
        }
    }
}

typedef struct {
    Option items[MOST_PROPOSALS];
    uint32_t count;
} Proposals;

static void propose(Proposals *proposals, Cpu cpu, float score) {
    uint32_t at = 0;
    while (at < proposals->count && !cpu_equal(&proposals->items[at].cpu, &cpu)) at++;
    if (at == proposals->count && at < MOST_PROPOSALS)
        proposals->count++;
    else if (score >= proposals->items[at = MIN(at, MOST_PROPOSALS - 1u)].score)
        return;
    for (; at > 0 && proposals->items[at - 1].score > score; at--) proposals->items[at] = proposals->items[at - 1];
    proposals->items[at] = (Option){cpu, score};
}

static void propose_from(Selector *selector, const IrBlock *from, const IrBlock *block, Proposals *proposals) {
    Machine *machine = &selector->machine;
    const Choices *before = &selector->blocks[from->order];
    search_prepare_edge(machine, from, block);
    float least = INFINITY, price = generator_cycle_price(selector->work->generator,
                                                          selector->work->routine->frequency * block->frequency) +
                                    0.6f;
    float scale =
        price /
        (generator_cycle_price(selector->work->generator, selector->work->routine->frequency * from->frequency) + 0.6f);
    ARRAY_FOR (exit, &before->exits) least = MIN(least, exit->score);
    ARRAY_FOR (exit, &before->exits) {
        Cpu cpu = search_rename(machine, search_along_edge(machine, exit->cpu, from, block), from, block, true);
        /* What is in a register will probably be wanted there. */
        float score = (exit->score - least) * MIN(scale, 1) - 1.5f * price * (float)cpu_count_held(cpu) +
                      3 * price * (1 - ir_edge_frequency(from, block) / block->frequency);
        propose(proposals, cpu, score);
        if (block->predecessors.count == 1) continue;
        /* Other predecessors are likelier to agree on less. */
        cpu.flags = cpu.carry = 0;
        propose(proposals, cpu, score + 0.1f * price);
        Cpu only_a = {.registers = {cpu.registers[REG_A]}, .dirty = cpu.dirty & KEEP_A};
        if (only_a.registers[REG_A]) propose(proposals, only_a, score + 0.3f * price);
        cpu.registers[REG_A] = 0;
        cpu.dirty &= (uint8_t)~KEEP_A;
        propose(proposals, cpu, score + 0.2f * price);
    }
}

static void take_proposals(Selector *selector, const IrBlock *block, uint32_t quota) {
    Choices *choices = &selector->blocks[block->order];
    uint32_t exits = 0;
    ARRAY_FOR (from, &block->predecessors) exits += selector->blocks[(*from)->order].exits.count;
    if (exits == choices->exits_seen) return;
    choices->exits_seen = exits;
    Proposals proposals;
    proposals.count = 0;
    ARRAY_FOR (from, &block->predecessors) propose_from(selector, *from, block, &proposals);
    bool is_header = block->loop && block->loop->header == block;
    for (uint32_t i = 0; i < MIN(proposals.count, quota * (block->predecessors.count > 1 ? 2 : 1)); i++)
        add_entry(selector, choices,
                  (Option){proposals.items[i].cpu, is_header ? 0 : proposals.items[i].score - proposals.items[0].score},
                  0);
}

typedef struct {
    Name name;
    float weight;
} Favourite;

static bool is_live_at_top(const Selector *selector, const IrBlock *header, const IrValue *value) {
    ARRAY_FOR (live, &selector->work->live_in[header->order])
        if (*live == value) return true;
    return value->op == IR_PHI && value->block == header;
}

/* A loop would like its busiest indexes and counters in X and Y from the top. */
static void seed_loop(Selector *selector, const IrLoop *loop) {
    Favourite favourites[8] = {0};
    ARRAY_FOR (block, &loop->blocks)
        for (const IrValue *value = (*block)->first; value; value = value->next) {
            bool is_step =
                value->op == IR_ADC && ir_is_constant(value->args[1]) && (uint8_t)(value->args[1]->constant + 1) <= 2;
            const IrValue *wanted = ir_is_access(value) && !ir_is_fixed(value) ? ir_index(value)
                                    : is_step                                  ? value->args[0]
                                                                               : NULL;
            uint32_t at = 0;
            while (wanted && at < COUNT_OF(favourites) && favourites[at].name && favourites[at].name != name_of(wanted))
                at++;
            if (!wanted || at == COUNT_OF(favourites) || selector->machine.known[name_of(wanted)].is_deferred ||
                !is_live_at_top(selector, loop->header, wanted))
                continue;
            Favourite favourite = {name_of(wanted), favourites[at].weight + (*block)->frequency};
            for (; at > 0 && favourites[at - 1].weight < favourite.weight; at--) favourites[at] = favourites[at - 1];
            favourites[at] = favourite;
        }
    for (unsigned variant = 0; variant < (favourites[1].name ? 4u : favourites[0].name ? 2 : 0); variant++) {
        Cpu cpu = {0};
        for (unsigned i = 0; i <= variant / 2; i++) {
            Register reg = REG_X + ((variant ^ i) & 1);
            cpu.registers[reg] = favourites[i].name;
            cpu.dirty |= (uint8_t)((selector->machine.known[favourites[i].name].value->block == loop->header) << reg);
        }
        add_entry(selector, &selector->blocks[loop->header->order], (Option){cpu, 0}, 0);
    }
}

/* The entry block's states are the possible calling conventions. */
static void seed_parameters(Selector *selector, const IrBlock *block) {
    static const Register orders[][3] = {
        {REG_A, REG_X, REG_Y},         {REG_X, REG_A, REG_Y},         {REG_Y, REG_A, REG_X},
        {REG_A, REG_Y, REG_X},         {REG_X, REG_Y, REG_A},         {REG_Y, REG_X, REG_A},
        {REG_A, IN_MEMORY, IN_MEMORY}, {IN_MEMORY, REG_A, IN_MEMORY}, {IN_MEMORY, IN_MEMORY, REG_A}};
    Work *work = selector->work;
    Name names[REG_COUNT] = {0};
    unsigned count = 0;
    for (const IrValue *value = block->first; value->op == IR_PARAMETER; value = value->next)
        if (count < REG_COUNT && !work_web(work, value)->partner) names[count++] = name_of(value);
    float cycle = generator_cycle_price(work->generator, work->routine->frequency),
          sites = (float)work->routine->call_count;
    for (uint32_t i = 0; i < (work_effort(work, block).entries > 1 ? COUNT_OF(orders) : 1); i++) {
        Cpu cpu = {0};
        float cost = 0;
        for (unsigned j = 0; j < count; j++) {
            /* A caller's index registers are worth more to it than A is. */
            cost += orders[i][j] == IN_MEMORY ? 3 * cycle + 2 * sites
                    : orders[i][j] == REG_A   ? 0
                                              : cycle + 0.3f * sites;
            if (orders[i][j] == IN_MEMORY) continue;
            cpu.registers[orders[i][j]] = names[j];
            cpu.dirty |= (uint8_t)(1u << orders[i][j]);
        }
        add_entry(selector, selector->blocks, (Option){cpu, cost}, cost);
    }
}

static void explore(Selector *selector) {
    IrRoutine *routine = selector->work->routine;
    seed_parameters(selector, routine->blocks.items[0]);
    ARRAY_FOR (loop, &routine->loops)
        if (selector->work->generator->options.level != OPT_NONE) seed_loop(selector, *loop);
    for (uint32_t round = 0; round < (routine->loops.count ? 3u : 1); round++)
        IR_FOR_BLOCKS (block, routine) {
            Effort effort = work_effort(selector->work, block);
            if (block->order && round < effort.rounds) take_proposals(selector, block, effort.entries);
            /* Every edge can reach the state with nothing in registers. */
            if (block->order && !round)
                add_entry(selector, &selector->blocks[block->order],
                          (Option){.score = 4 * generator_cycle_price(selector->work->generator,
                                                                      routine->frequency * block->frequency)},
                          0);
            search_new_entries(selector, block);
        }
}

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
                 .rank = 2 * block->order};
    ARRAY_PUSH(selector->work->arena, runs, run);
    return run;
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
    if (block->loop && block->loop->header == block) run->loop_bound = block->loop_bound;
    if (block->last->op == IR_STOP) {
        Run *idle = run->otherwise = add_run(selector, runs, block, 0);
        idle->otherwise = idle;
        idle->rank++;
    }
    if (block->last->op == IR_RETURN)
        selector->work->generator->conventions[selector->work->routine->id].tests_result &= exit.extra;
    run->branch = exit.extra;
    run->taken_frequency = run->frequency * block->first_share;
    for (uint32_t i = 0; i < block->successors.count; i++) {
        const IrBlock *to = block->successors.items[i];
        Run *target = selector->blocks[to->order].run;
        search_prepare_edge(machine, block, to);
        State moves = cross_edge(selector, exit, chosen_entry(selector, chosen, to), block, to);
        if (moves.trail && block->successors.count > 1) {
            Run *detour =
                add_run(selector, runs, ir_loop_holds(block->loop, to) ? block : to, ir_edge_frequency(block, to));
            detour->origin = run->origin;
            detour->rank = run->rank + 1;
            detour->otherwise = target;
            target = detour;
        }
        if (moves.trail) machine_lines(machine, moves, block->successors.count > 1 ? &target->lines : &run->lines);
        *(i + 1 < block->successors.count ? &run->taken : &run->otherwise) = target;
    }
}

static void set_convention(Work *work, Cpu entry) {
    IrRoutine *routine = work->routine;
    Convention *convention = &work->generator->conventions[routine->id];
    convention->parameters = ARENA_ARRAY(routine->program->arena, struct Passing, routine->parameters.count);
    for (uint32_t i = 0; i < routine->parameters.count; i++) convention->parameters[i].how = NOT_PASSED;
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

static void find_tested(Work *work) {
    IR_FOR_BLOCKS (block, work->routine)
        for (const IrValue *value = block->first; value; value = value->next) {
            bool tests_first = value->op == IR_BRANCH ? value->constant == TEST_NEGATIVE ||
                                                            (value->constant == TEST_EQUAL && ir_is(value->args[1], 0))
                                                      : value->op == IR_RETURN && value->arg_count == 1;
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
    explore(selector);
    uint32_t *chosen = choose(selector);
    mend_choices(selector, chosen);
    set_convention(work, chosen_entry(selector, chosen, routine->blocks.items[0]));

    Runs runs = {0};
    IR_FOR_BLOCKS (block, routine)
        selector->blocks[block->order].run = add_run(selector, &runs, block, block->frequency);
    selector->machine.is_recording = true;
    /* The runs' own labels come first. There is at most one for each block and edge. */
    selector->machine.label_count = 3 * routine->blocks.count;
    work->generator->conventions[routine->id].tests_result = !routine->is_recursive;
    IR_FOR_BLOCKS (block, routine) record_block(selector, chosen, block, &runs);
    work->label_count = selector->machine.label_count;
    return runs;
}
