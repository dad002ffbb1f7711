/* The optimiser's passes. pipeline.c puts them in order. Each leaves arguments resolved.
 * A pass over one routine returns whether it changed anything. */
#pragma once

#include "compiler/ir/ir.h"
#include "compiler/opt/budget.h"

typedef enum { OPT_NONE, OPT_SIZE, OPT_SPEED } OptLevel;

enum { MOST_BANK_CAUTION = 2 };

typedef struct {
    IrProgram *program;
    OptLevel level;
    OptPurse *purse;       /* That pays for the routine at hand. */
    bool knows_sharing;    /* Until then, only locals are promoted. */
    bool is_split;         /* Every value is a byte or a flag by now. */
    bool may_mix_records;  /* A pool may hold arrays of different elements, which can then no longer be split. */
    bool has_put_off_pool; /* For that reason. */
    unsigned bank_caution; /* See OptOptions. */
    struct OptHelpers *helpers;
    struct OptRows *rows;
    /* See opt_facts. */
    const struct Facts *facts;
    const IrRoutine *facts_routine;
    Arena facts_arena;
    IrRoutine *shared_quotients[IR_CONTEXT_COUNT][8]; /* By the bits that each shifts out: see expand_division.c. */
    IrObjects tables;                                 /* That opt_tabulate has made. */
} Optimizer;

/* Spends the bytes if the cycles that they save in a run of the program are worth it. */
bool opt_buy(Optimizer *optimizer, float saved_cycles, float bytes);

/* The cycles that a byte has to save. */
float opt_price(const Optimizer *optimizer);

/* For a pass that has changed nothing yet. Passes that change nothing share one analysis. */
const struct Facts *opt_facts(Optimizer *optimizer, IrRoutine *routine);

typedef bool OptPass(Optimizer *optimizer, IrRoutine *routine, Arena scratch);
typedef void OptProgramPass(Optimizer *optimizer, Arena scratch);

/* Preparing the program. */
OptProgramPass opt_resolve_handles;   /* A call of a handle becomes a choice among direct calls. */
OptProgramPass opt_separate_contexts; /* Each routine belongs to one context. */
OptProgramPass opt_initialize_globals;
OptProgramPass opt_mark_shared; /* Accesses that an interrupt can tell apart become volatile. */
OptProgramPass opt_make_whole;  /* The NMI sees all of a statement's access or none, and loses no update. */

/* Cleaning up. */
OptPass opt_promote_cells;
OptPass opt_remove_dead_stores;
OptPass opt_drop_first_clears;
OptPass opt_simplify; /* Algebra, addresses and value numbering. */
OptPass opt_merge_phis;
OptPass opt_forward_elements;
OptPass opt_remove_dead_values;
OptPass opt_simplify_flow;
OptPass opt_thread_jumps;
OptPass opt_fuse_tests;
OptPass opt_apply_facts;
OptPass opt_narrow;
OptPass opt_predict_branches;

/* Across routines. */
OptPass opt_inline_free_calls; /* Only where the program gets no larger. */
OptPass opt_inline_calls;
OptProgramPass opt_specialize;
OptProgramPass opt_number_pointers;
OptProgramPass opt_pool_pointers; /* The same, and it pools locals and scalars too. */
OptProgramPass opt_narrow_program;
OptPass opt_drop_promises;
OptProgramPass opt_tabulate_arguments;
OptProgramPass opt_loosen_booleans;
OptProgramPass opt_split_records;
OptProgramPass opt_split_arrays;

/* Loops and motion. */
OptPass opt_add_preheaders;
OptPass opt_rotate_loops;
OptPass opt_count_trips;
OptPass opt_hoist_invariants;
OptPass opt_hoist_choices;
OptPass opt_sink_stores;
OptPass opt_unroll_loops;
OptPass opt_unswitch_loops;
OptPass opt_reduce_inductions;
OptPass opt_reduce_indexes;
OptPass opt_find_block_operations;
OptPass opt_split_pages;
OptPass opt_hold_wide_indexes;
OptPass opt_reverse_loops;
OptPass opt_walk_pointers;
OptPass opt_shape_counters;
OptPass opt_follow_pages;
OptPass opt_merge_arms;
OptPass opt_share_values;
OptPass opt_flatten_loops;
OptPass opt_trim_tests;
OptPass opt_count_first;
OptPass opt_order_tests;
OptPass opt_sink_values;
OptPass opt_tabulate;
OptPass opt_tabulate_switches;
OptPass opt_tabulate_stores;

/* Towards the machine. */
OptPass opt_expand_strides;
OptPass opt_expand_small_moves;
OptPass opt_expand_moves;
OptProgramPass opt_use_banks; /* After opt_expand_moves and opt_add_preheaders. */
OptPass opt_expand_switches;
OptPass opt_expand_arithmetic;
OptPass opt_loop_tail_calls;
OptProgramPass opt_give_recursion_frames;
OptPass opt_save_across_recursion; /* Only opt_sink_values may follow. */
OptPass opt_legalize_addresses;
OptPass opt_split_tests;
OptProgramPass opt_split_bytes;
