#include "compiler/opt/pipeline.h"

#include "compiler/ir/flow.h"
#include "compiler/opt/analysis/calls.h"
#include "compiler/opt/analysis/memory.h"
#include "compiler/opt/analysis/size.h"
#include "compiler/opt/facts/facts.h"

/* A byte is priced by how often the program's code runs on average. So it makes no difference how long the main loop
 * is thought to go on. */
static const float PRICE_OF_MEAN_RUN = 0.09f;
static const float WORTH_FOR_SIZE = 0.02f, PRICELESS = 1e12f;
enum { MOST_ROUNDS = 4, DEEPEST_UNROLLING = 3 };

typedef struct {
    Optimizer optimizer;
    OptOptions options;
    Arena scratch;
    bool may_buy;
} Pipeline;

/* How much a cycle counts. Even -Os buys the few things that save a great deal. */
static float worth_of_cycle(const Optimizer *optimizer) {
    return !optimizer->purse || optimizer->level == OPT_NONE ? 0 : optimizer->level == OPT_SIZE ? WORTH_FOR_SIZE : 1;
}

bool opt_buy(Optimizer *optimizer, float saved_cycles, float bytes) {
    float worth = worth_of_cycle(optimizer);
    return bytes <= 0 || (worth > 0 && opt_purse_pays(optimizer->purse, worth * saved_cycles, bytes));
}

float opt_price(const Optimizer *optimizer) {
    float worth = worth_of_cycle(optimizer);
    return worth > 0 ? opt_purse_price(optimizer->purse) / worth : PRICELESS;
}

const Facts *opt_facts(Optimizer *optimizer, IrRoutine *routine) {
    if (optimizer->facts_routine != routine || optimizer->facts->value_count != routine->value_count) {
        Arena arena = optimizer->facts_arena;
        Facts facts = facts_analyze(routine, &arena);
        optimizer->facts = arena_copy(&arena, &facts, 1, sizeof facts);
        optimizer->facts_routine = routine;
    }
    return optimizer->facts;
}

static bool run(Pipeline *pipeline, IrRoutine *routine, OptPass *pass, const char *name) {
    bool changed = pass(&pipeline->optimizer, routine, pipeline->scratch);
    /* That one gives the values new ids even if it removes none. */
    if (changed || pass == opt_remove_dead_values) pipeline->optimizer.facts_routine = NULL;
    if (changed && pipeline->options.watcher.after_pass)
        pipeline->options.watcher.after_pass(pipeline->options.watcher.context, name, routine);
    return changed;
}

static void analyze(Pipeline *pipeline) {
    IrProgram *program = pipeline->optimizer.program;
    pipeline->optimizer.facts_routine = NULL;
    Arena scratch = pipeline->scratch;
    const CallSites *sites = calls_analyze(program, &scratch);
    memory_analyze(program, scratch);
    calls_estimate_frequencies(program, sites, scratch);
}

static void run_on_program(Pipeline *pipeline, OptProgramPass *pass, const char *name) {
    pass(&pipeline->optimizer, pipeline->scratch);
    analyze(pipeline);
    if (pipeline->options.watcher.after_pass)
        pipeline->options.watcher.after_pass(pipeline->options.watcher.context, name, NULL);
}

#define RUN(pass) run(pipeline, routine, opt_##pass, #pass)
#define RUN_AND_TIDY(pass) (RUN(pass) ? tidy(pipeline, routine) : (void)0)
#define RUN_ON_PROGRAM(pass) run_on_program(pipeline, opt_##pass, #pass)

static bool optimizes(const Pipeline *pipeline) { return pipeline->optimizer.level != OPT_NONE; }

static void tidy(Pipeline *pipeline, IrRoutine *routine) {
    for (unsigned round = 0; round < MOST_ROUNDS; round++) {
        RUN(simplify);
        RUN(remove_dead_values);
        if (!RUN(simplify_flow)) break;
    }
}

static void clean_memory(Pipeline *pipeline, IrRoutine *routine) {
    if (optimizes(pipeline)) RUN(add_preheaders);
    for (unsigned round = 0; round < MOST_ROUNDS; round++) {
        bool changed = RUN(promote_cells);
        changed |= RUN(expand_small_moves);
        changed |= optimizes(pipeline) && RUN(forward_elements);
        if (changed) tidy(pipeline, routine);
        if (!changed || round) break;
    }
    RUN_AND_TIDY(remove_dead_stores);
}

static void clean_values(Pipeline *pipeline, IrRoutine *routine) {
    for (unsigned round = 0; round < MOST_ROUNDS; round++) {
        if (optimizes(pipeline)) RUN_AND_TIDY(fuse_tests);
        RUN_AND_TIDY(apply_facts);
        if (pipeline->optimizer.is_split || !RUN(narrow)) break;
        tidy(pipeline, routine);
    }
    for (unsigned round = 0; optimizes(pipeline) && round < MOST_ROUNDS && RUN(thread_jumps); round++)
        tidy(pipeline, routine);
    if (optimizes(pipeline)) RUN(predict_branches);
}

static void clean(Pipeline *pipeline, IrRoutine *routine) {
    tidy(pipeline, routine);
    clean_memory(pipeline, routine);
    clean_values(pipeline, routine);
}

static OptPurse *purse_of(const Pipeline *pipeline, IrContext context) {
    if (!pipeline->may_buy) return NULL;
    return context == IR_CONTEXT_MAIN ? &pipeline->options.budget->main : &pipeline->options.budget->interrupts;
}

static void for_each_routine(Pipeline *pipeline, void (*stage)(Pipeline *, IrRoutine *)) {
    IR_FOR_ROUTINES (routine, pipeline->optimizer.program) {
        pipeline->optimizer.level = opt_level_of(routine, pipeline->options.level);
        pipeline->optimizer.purse = purse_of(pipeline, routine->context);
        if (!routine->native) stage(pipeline, routine);
        if (!routine->is_recursive) memory_update_effects(routine);
    }
    pipeline->optimizer.level = pipeline->options.level;
    pipeline->optimizer.purse = purse_of(pipeline, IR_CONTEXT_MAIN);
    analyze(pipeline);
}

static void build_ssa(Pipeline *pipeline, IrRoutine *routine) {
    RUN(promote_cells);
    RUN(remove_dead_stores);
    tidy(pipeline, routine);
}

static void shape(Pipeline *pipeline, IrRoutine *routine) {
    if (optimizes(pipeline)) RUN_AND_TIDY(loop_tail_calls);
    if (optimizes(pipeline))
        RUN_AND_TIDY(rotate_loops);
    else
        RUN_AND_TIDY(drop_promises);
    clean_memory(pipeline, routine);
    clean_values(pipeline, routine);
    RUN(count_trips);
}

static void inline_free_calls(Pipeline *pipeline, IrRoutine *routine) {
    if (optimizes(pipeline) && RUN(inline_free_calls)) clean(pipeline, routine);
}

static void clean_and_inline(Pipeline *pipeline, IrRoutine *routine) {
    clean(pipeline, routine);
    RUN(count_trips);
    if (optimizes(pipeline) && RUN(inline_calls)) clean(pipeline, routine);
}

static void clean_accesses(Pipeline *pipeline, IrRoutine *routine) {
    tidy(pipeline, routine);
    clean_memory(pipeline, routine);
}

static void inline_calls(Pipeline *pipeline, IrRoutine *routine) {
    if (optimizes(pipeline) && RUN(inline_calls)) clean(pipeline, routine);
}

static void improve_loops(Pipeline *pipeline, IrRoutine *routine) {
    clean(pipeline, routine);
    if (!optimizes(pipeline)) return;
    if (RUN(drop_promises)) clean(pipeline, routine);
    RUN_AND_TIDY(merge_arms);
    RUN(count_trips);
    for (unsigned depth = 0; depth < DEEPEST_UNROLLING && routine->loops.count; depth++) {
        RUN(add_preheaders);
        RUN(hoist_invariants);
        if (RUN(hoist_choices)) {
            tidy(pipeline, routine);
            RUN(add_preheaders);
            RUN(hoist_invariants);
        }
        if (!RUN(unswitch_loops) && !RUN(unroll_loops)) break;
        clean(pipeline, routine);
        RUN(count_trips);
    }
    /* Tests have shrunk since the first time, and now there is ROM to spend. */
    if (RUN(rotate_loops)) clean(pipeline, routine);
    RUN(add_preheaders);
    if (RUN(sink_stores)) clean_memory(pipeline, routine);
    if (RUN(flatten_loops)) {
        tidy(pipeline, routine);
        clean_values(pipeline, routine);
        RUN(add_preheaders);
    }
    RUN_AND_TIDY(find_block_operations);
    RUN_AND_TIDY(tabulate_switches);
}

static void expand(Pipeline *pipeline, IrRoutine *routine) {
    RUN(tabulate_stores);
    RUN_AND_TIDY(expand_moves);
    RUN(expand_strides);
    RUN(expand_switches);
    tidy(pipeline, routine);
    if (!optimizes(pipeline)) return;
    clean_values(pipeline, routine);
    RUN(add_preheaders);
    if (RUN(split_pages)) {
        tidy(pipeline, routine);
        RUN(add_preheaders);
    }
    RUN_AND_TIDY(hold_wide_indexes);
    RUN_AND_TIDY(reverse_loops);
    RUN_AND_TIDY(walk_pointers);
}

static void legalize(Pipeline *pipeline, IrRoutine *routine) {
    tidy(pipeline, routine);
    RUN(legalize_addresses);
    tidy(pipeline, routine);
    RUN_AND_TIDY(narrow);
    if (optimizes(pipeline)) {
        RUN(add_preheaders);
        RUN_AND_TIDY(reduce_indexes);
        RUN_AND_TIDY(tabulate);
        RUN_AND_TIDY(reduce_inductions);
        RUN_AND_TIDY(share_values);
    }
    RUN(expand_arithmetic);
}

static void finish_wide(Pipeline *pipeline, IrRoutine *routine) {
    tidy(pipeline, routine);
    RUN_AND_TIDY(narrow);
    RUN(count_trips);
    RUN(add_preheaders);
    if (optimizes(pipeline)) RUN(hoist_invariants);
    RUN_AND_TIDY(shape_counters);
    if (optimizes(pipeline)) RUN(sink_values);
    RUN(split_tests);
}

static void finish_bytes(Pipeline *pipeline, IrRoutine *routine) {
    tidy(pipeline, routine);
    tidy(pipeline, routine);
    if (!optimizes(pipeline)) return;
    RUN_AND_TIDY(merge_phis);
    RUN_AND_TIDY(apply_facts);
    RUN_AND_TIDY(thread_jumps);
    RUN_AND_TIDY(merge_arms);
    RUN(add_preheaders);
    RUN(hoist_invariants);
    RUN_AND_TIDY(follow_pages);
    RUN_AND_TIDY(order_tests);
    RUN_AND_TIDY(trim_tests);
    RUN_AND_TIDY(count_first);
    RUN(sink_values);
    RUN(drop_first_clears);
    tidy(pipeline, routine);
}

static void finish_recursion(Pipeline *pipeline, IrRoutine *routine) {
    if (RUN(save_across_recursion) && optimizes(pipeline)) RUN(sink_values);
}

static float estimated_bytes(const IrProgram *program) {
    float used = 0;
    IR_FOR_ROUTINES (routine, program) used += size_of_blocks(routine->blocks);
    ARRAY_FOR (object, &program->objects) used += (*object)->storage == IR_ROM ? (float)(*object)->size : 0;
    return used;
}

static bool gets_banks(const Pipeline *pipeline) {
    const IrProgram *program = pipeline->optimizer.program;
    OptBanks banks = pipeline->options.banks;
    float dispensable = OPT_SHARE_FOR_NO_BANKS * opt_bytes_spent(&pipeline->options.budget->main);
    return board_has_banks(program->board) &&
           (banks == OPT_BANKS_ALWAYS || ir_has_own_banks(program) || ir_saves_to(program, SAVES_TO_FLASH) ||
            (banks == OPT_BANKS_IF_LARGE && estimated_bytes(program) - dispensable > FLAT_BYTES));
}

static void prepare_for_banks(Pipeline *pipeline, IrRoutine *routine) {
    RUN_AND_TIDY(expand_moves);
    RUN(add_preheaders);
}

/* Returns false if the program is hopelessly large. */
static bool prepare(Pipeline *pipeline) {
    IrProgram *program = pipeline->optimizer.program;
    IR_FOR_ROUTINES (routine, program) ir_analyze_flow(routine, pipeline->scratch);
    opt_resolve_handles(&pipeline->optimizer, pipeline->scratch);
    opt_separate_contexts(&pipeline->optimizer, pipeline->scratch);
    analyze(pipeline);
    RUN_ON_PROGRAM(initialize_globals);
    for_each_routine(pipeline, build_ssa);
    for_each_routine(pipeline, build_ssa);
    RUN_ON_PROGRAM(mark_shared);
    if (program->entries[IR_CONTEXT_NMI]) RUN_ON_PROGRAM(make_whole);
    for_each_routine(pipeline, shape);
    return estimated_bytes(program) <= (float)(OPT_HOPELESS_ROMS * board_room_bytes(program->board));
}

/* The program is narrowed before any ROM is spent, so that sizes are true, and again afterwards, when the copies of
 * routines know their arguments. Pools cannot be undone, so those of locals wait for what inlining leaves. */
static void improve(Pipeline *pipeline) {
    IrProgram *program = pipeline->optimizer.program;
    for_each_routine(pipeline, inline_free_calls);
    RUN_ON_PROGRAM(number_pointers);
    for_each_routine(pipeline, clean_accesses);
    RUN_ON_PROGRAM(split_records);
    RUN_ON_PROGRAM(narrow_program);
    program->byte_price = purse_of(pipeline, IR_CONTEXT_MAIN)->price = PRICE_OF_MEAN_RUN * mean_frequency(program);
    for_each_routine(pipeline, clean_and_inline);
    RUN_ON_PROGRAM(pool_pointers);
    for_each_routine(pipeline, clean_accesses);
    uint32_t routine_count = program->routine_count;
    RUN_ON_PROGRAM(specialize);
    pipeline->optimizer.may_mix_records = true;
    if (program->routine_count > routine_count || pipeline->optimizer.has_put_off_pool) {
        RUN_ON_PROGRAM(pool_pointers);
        for_each_routine(pipeline, clean_accesses);
    }
    RUN_ON_PROGRAM(split_records);
    RUN_ON_PROGRAM(narrow_program);
    for_each_routine(pipeline, improve_loops);
    RUN_ON_PROGRAM(loosen_booleans);
    /* Some routines have shrunk to less than their calls. */
    if (pipeline->options.level == OPT_SIZE) for_each_routine(pipeline, inline_calls);
}

static void lower_to_bytes(Pipeline *pipeline) {
    IrProgram *program = pipeline->optimizer.program;
    if (pipeline->options.level == OPT_SIZE) RUN_ON_PROGRAM(tabulate_arguments);
    RUN_ON_PROGRAM(split_arrays);
    if ((program->has_banks = gets_banks(pipeline))) {
        for_each_routine(pipeline, prepare_for_banks);
        RUN_ON_PROGRAM(use_banks);
    }
    for_each_routine(pipeline, expand);
    RUN_ON_PROGRAM(give_recursion_frames);
    for_each_routine(pipeline, legalize);
    for_each_routine(pipeline, finish_wide);
    RUN_ON_PROGRAM(split_bytes);
    for_each_routine(pipeline, finish_bytes);
    for_each_routine(pipeline, finish_recursion);
}

bool opt_program(IrProgram *program, OptOptions options, Arena scratch) {
    Pipeline pipeline = {.optimizer = {.program = program,
                                       .level = options.level,
                                       .bank_caution = options.bank_caution,
                                       .facts_arena = arena_split(&scratch)},
                         .options = options,
                         .scratch = scratch};
    bool may_fit = prepare(&pipeline);
    pipeline.may_buy = true;
    if (may_fit && (optimizes(&pipeline) || program->hurries_interrupts)) improve(&pipeline);
    if (may_fit) lower_to_bytes(&pipeline);
    arena_destroy(&pipeline.optimizer.facts_arena);
    return may_fit;
}
