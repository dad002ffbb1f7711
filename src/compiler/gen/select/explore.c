/* A block's likely entry states are its predecessors' exits, and for a loop also its busiest indexes in X and Y. Going
 * round a few times lets what a loop ends with become a state that it starts with. */
#include "compiler/gen/select/explore.h"

#include <math.h>

#include "compiler/gen/select/search.h"
#include "compiler/ir/flow.h"

enum { MOST_PROPOSALS = 64, MOST_ACCUMULATORS = 6 };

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
    float least = INFINITY, price = work_cycle_price(selector->work, block) + 0.6f;
    float scale = price / (work_cycle_price(selector->work, from) + 0.6f);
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
    bool is_header = ir_is_loop_header(block);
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

/* A value that each trip of a hot loop works out from the last may do best in A, beside the busiest index. */
static void seed_accumulator(Selector *selector, const IrLoop *loop) {
    if (loop->has_inner_loop || work_effort(selector->work, loop->header).rounds < MOST_SEARCH_ROUNDS) return;
    Choices *choices = &selector->blocks[loop->header->order];
    Cpu cpu = choices->entries.count ? choices->entries.items[0].option.cpu : (Cpu){0};
    cpu.dirty |= KEEP_A;
    unsigned tried = 0;
    for (const IrValue *phi = loop->header->first; phi->op == IR_PHI && tried++ < MOST_ACCUMULATORS; phi = phi->next) {
        cpu.registers[REG_A] = name_of(phi);
        if (cpu.registers[REG_X] != name_of(phi) && !selector->machine.known[name_of(phi)].is_deferred)
            add_entry(selector, choices, (Option){cpu, 0}, 0);
    }
}

/* The entry block's states are the possible calling conventions. */
static void seed_parameters(Selector *selector, const IrBlock *block) {
    static const Register orders[][3] = {
        {REG_A, REG_X, REG_Y},         {REG_X, REG_A, REG_Y},         {REG_Y, REG_A, REG_X},
        {REG_A, REG_Y, REG_X},         {REG_X, REG_Y, REG_A},         {REG_Y, REG_X, REG_A},
        {REG_A, IN_MEMORY, IN_MEMORY}, {IN_MEMORY, REG_A, IN_MEMORY}, {IN_MEMORY, IN_MEMORY, REG_A}};
    Work *work = selector->work;
    if (work->routine->is_recursive) {
        Cpu cpu = {0};
        for (const IrValue *value = block->first; value->op == IR_PARAMETER; value = value->next) {
            cpu.registers[value->constant] = name_of(value);
            cpu.dirty |= (uint8_t)(1u << value->constant);
        }
        add_entry(selector, selector->blocks, (Option){cpu, 0}, 0);
        return;
    }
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

void selector_explore(Selector *selector) {
    IrRoutine *routine = selector->work->routine;
    seed_parameters(selector, routine->blocks.items[0]);
    ARRAY_FOR (loop, &routine->loops) {
        if (selector->work->generator->options.level == OPT_NONE) break;
        seed_loop(selector, *loop);
        seed_accumulator(selector, *loop);
    }
    for (uint32_t round = 0; round < (routine->loops.count ? (uint32_t)MOST_SEARCH_ROUNDS : 1); round++)
        IR_FOR_BLOCKS (block, routine) {
            Effort effort = work_effort(selector->work, block);
            if (block->order && round < effort.rounds) take_proposals(selector, block, effort.entries);
            /* Every edge can reach the state with nothing in registers. */
            if (block->order && !round)
                add_entry(selector, &selector->blocks[block->order],
                          (Option){.score = 4 * work_cycle_price(selector->work, block)}, 0);
            search_new_entries(selector, block);
        }
}
