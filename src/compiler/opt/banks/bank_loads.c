/* Makes each far load see its bank. A routine in the fixed bank selects it, before the loop if one bank serves for all
 * of that; any other routine would switch itself out of view, so it calls a helper in the fixed bank.
 *
 *     for I := 0 to 99 do Sum := Sum + P[I]    ->    select(bank of P);  for I := 0 to 99 do Sum := Sum + P[I]
 *
 * Selections and far loads are volatile, so later passes keep their order. */
#include "compiler/ir/board.h"
#include "compiler/ir/edit.h"
#include "compiler/ir/flow.h"
#include "compiler/opt/banks/banks.h"
#include "compiler/opt/counted_loop.h"

enum { READER_WIDTHS = 4 };

/* Made on first use, for one context. */
typedef struct {
    IrRoutine *select, *readers[2][READER_WIDTHS], /* For a whole bank, and for its first part. */
        *piece_reader;
} Helpers;

typedef struct {
    Banks *banks;
    Helpers helpers[IR_CONTEXT_COUNT];
    IrObject *registers;
    FarLoad **of_value; /* In the routine at hand. */
    uint32_t value_count;
} Loader;

static IrValue *read_variable(IrBuilder *builder, IrObject *variable) {
    IrValue *load = ir_load_element(builder, 8, variable, 0, NULL);
    load->is_volatile = true;
    return load;
}

/* The variable comes before the board, so that an interrupt in the middle ends by selecting the new bank. */
static void write_variable(IrBuilder *builder, IrObject *variable, IrValue *bank) {
    ir_store_element(builder, variable, 0, NULL, bank)->is_volatile = true;
    ir_observe(builder, variable);
}

static IrObject *current_bank(const IrBuilder *builder) {
    return ir_current_bank(builder->routine->program, builder->routine->context);
}

static void write_selection(const Loader *loader, IrBuilder *builder, BoardWrites writes, IrValue *bank) {
    write_variable(builder, current_bank(builder), bank);
    ir_write_board(builder, loader->registers, writes, bank);
}

/* The builder stands before its return, which has no argument yet. */
static IrBuilder start_helper(const IrBuilder *user, const char *name, unsigned pointer_count) {
    IrProgram *program = user->routine->program;
    IrRoutine *helper = ir_routine_create(program, name, user->routine->span);
    helper->context = user->routine->context;
    helper->is_resident = true;
    if (pointer_count) ARRAY_PUSH(program->arena, &helper->parameters, 16);
    ARRAY_PUSH(program->arena, &helper->parameters, 8);
    IrBuilder builder = ir_builder(helper);
    builder.before = ir_emit(&builder, IR_RETURN, 0, 0, NULL);
    return builder;
}

static IrRoutine *finish_helper(IrBuilder *builder, IrValue *result) {
    ARRAY_PUSH(builder->routine->program->arena, &builder->routine->results, result->width);
    ir_set_args(builder->routine, builder->before, 1, &result);
    return builder->routine;
}

/* For a board that takes several writes. It skips those that would change nothing. */
static IrRoutine *make_select(const Loader *loader, const IrBuilder *user) {
    IrBuilder builder = start_helper(user, "select_bank", 0);
    const BoardBanks *board = loader->banks->program->board->banks;
    IrValue *bank = ir_parameter(&builder, 0);
    IrObject *rest = builder.routine->context == IR_CONTEXT_NMI ? NULL : loader->banks->program->current_rest;
    /* An interrupt may have come in the middle of a selection. */
    bool may_skip = builder.routine->context == IR_CONTEXT_MAIN;
    Fork fork = {0};
    if (may_skip)
        fork = fork_open(
            &builder, ir_binary(&builder, IR_NE, bank, read_variable(&builder, rest ? rest : current_bank(&builder))));
    write_variable(&builder, rest ? rest : current_bank(&builder), bank);
    ir_write_board(&builder, loader->registers, rest ? board->select_rest : board->select, bank);
    if (may_skip) fork_close(&builder, fork, bank, bank);
    if (rest) write_selection(loader, &builder, board->select_part, bank);
    return builder.routine;
}

/* Beside a pointer to RAM there may be any byte, and then `is_selector` is false. */
static void select_bank(Loader *loader, IrBuilder *builder, IrValue *bank, bool is_selector, bool needs_only_part) {
    const BoardBanks *board = loader->banks->program->board->banks;
    if (!is_selector && board->selector_mask != UINT8_MAX)
        bank = ir_binary_constant(builder, IR_AND, bank, board->selector_mask);
    if (needs_only_part || board->select.count == 1) {
        write_selection(loader, builder, needs_only_part ? board->select_part : board->select, bank);
        return;
    }
    IrRoutine **select = &loader->helpers[builder->routine->context].select;
    if (!*select) *select = make_select(loader, builder);
    ir_call(builder, *select, &bank);
}

static IrRoutine *reader(Loader *loader, const IrBuilder *user, unsigned width, bool needs_only_part) {
    IrRoutine **routine = &loader->helpers[user->routine->context].readers[needs_only_part][width / 8 - 1];
    if (*routine) return *routine;
    IrBuilder builder = start_helper(user, string_format(loader->banks->program->arena, "far_read_%u", width), 1);
    IrValue *pointer = ir_parameter(&builder, 0), *bank = ir_parameter(&builder, 1),
            *outer = read_variable(&builder, current_bank(&builder));
    select_bank(loader, &builder, bank, false, needs_only_part);
    IrValue *load = ir_load(&builder, width, pointer);
    load->is_volatile = true;
    select_bank(loader, &builder, outer, true, needs_only_part);
    return *routine = finish_helper(&builder, load);
}

static IrValue *piece_field(Loader *loader, IrBuilder *builder, unsigned width, int32_t offset, IrValue *piece) {
    IrValue *load = ir_load_element(builder, width, loader->banks->pieces, offset, piece);
    load->scale = 4;
    return load;
}

static IrRoutine *piece_reader(Loader *loader, const IrBuilder *user) {
    IrRoutine **routine = &loader->helpers[user->routine->context].piece_reader;
    if (*routine) return *routine;
    IrBuilder builder = start_helper(user, "far_read_piece", 1);
    IrValue *pointer = ir_parameter(&builder, 0), *bank = ir_parameter(&builder, 1);
    Fork fork = fork_open(&builder, ir_binary_constant(&builder, IR_UGE, bank, CUT_MARK));
    IrValue *piece = ir_binary(&builder, IR_ADD, ir_binary_constant(&builder, IR_AND, bank, CUT_MARK - 1),
                               ir_binary_constant(&builder, IR_SHR, ir_byte(&builder, pointer, 1), PIECE_BITS - 8));
    IrValue *moved = ir_binary(&builder, IR_ADD, pointer, piece_field(loader, &builder, 16, 0, piece)),
            *own_bank = piece_field(loader, &builder, 8, 2, piece);
    IrValue *args[] = {fork_close(&builder, fork, moved, pointer), fork_close(&builder, fork, own_bank, bank)};
    return *routine = finish_helper(&builder, ir_call(&builder, reader(loader, user, 8, false), args));
}

static void call_reader(Loader *loader, IrRoutine *routine, const FarLoad *far) {
    IrValue *load = far->load;
    IrBuilder builder = ir_builder_before(routine, load);
    IrValue *base = ir_is_indirect(load) ? load->args[1] : ir_address(routine, load->object, 0),
            *step = ir_binary_constant(&builder, IR_MUL, ir_resize(&builder, ir_index(load), 16, false), load->scale);
    IrValue *pointer =
        ir_binary(&builder, IR_ADD, ir_binary_constant(&builder, IR_ADD, base, (uint32_t)load->offset), step);
    if (!far->may_read_pieces) {
        ir_replace(load, ir_call(&builder, reader(loader, &builder, load->width, far->needs_only_part),
                                 (IrValue *[]){pointer, far->bank}));
        return;
    }
    IrValue *bytes[4];
    for (uint32_t i = 0; i < ir_access_bytes(load); i++)
        bytes[i] = ir_call(&builder, piece_reader(loader, &builder),
                           (IrValue *[]){ir_binary_constant(&builder, IR_ADD, pointer, i), far->bank});
    ir_replace(load, ir_join_bytes(&builder, bytes, ir_access_bytes(load)));
}

static IrValue *bank_read_by(const Loader *loader, const IrValue *value) {
    const FarLoad *far = value->id < loader->value_count ? loader->of_value[value->id] : NULL;
    return far ? ir_resolved(far->bank) : NULL;
}

/* One selection may serve any of the routine's loads from that bank. */
static bool is_only_for_parts(const Loader *loader, const IrRoutine *routine, const IrValue *bank) {
    ARRAY_FOR (far, &loader->banks->loads[routine->id])
        if (!far->needs_only_part && ir_resolved(far->bank) == bank) return false;
    return true;
}

static bool may_switch(const IrRoutine *routine, const IrValue *value) {
    return value->op == IR_ASSEMBLY ||
           (value->op == IR_CALL && (value->callee->switches_banks || value->callee->component == routine->component));
}

/* Whether one bank serves all of the loop. It is left in `bank`, unless the loop has no far load. */
static bool keeps_one_bank(const Loader *loader, const IrRoutine *routine, const IrLoop *loop, IrValue **bank) {
    *bank = NULL;
    ARRAY_FOR (block, &loop->blocks)
        for (const IrValue *value = (*block)->first; value; value = value->next) {
            IrValue *read = bank_read_by(loader, value);
            if (may_switch(routine, value) || (read && (!ir_is_invariant(loop, read) || (*bank && *bank != read))))
                return false;
            if (read) *bank = read;
        }
    return true;
}

static IrValue *bank_on_entry(Loader *loader, IrRoutine *routine, const IrBlock *block, IrValue **at_ends) {
    const IrBlock *preheader = ir_is_loop_header(block) ? ir_preheader(block->loop) : NULL;
    IrValue *bank;
    if (preheader && keeps_one_bank(loader, routine, block->loop, &bank)) {
        IrBuilder builder = ir_builder_before(routine, preheader->last);
        if (bank && bank != at_ends[preheader->order])
            select_bank(loader, &builder, bank, !bank->block, is_only_for_parts(loader, routine, bank));
        return bank ? bank : at_ends[preheader->order];
    }
    bank = block->predecessors.count ? at_ends[block->predecessors.items[0]->order] : NULL;
    ARRAY_FOR (predecessor, &block->predecessors)
        if (at_ends[(*predecessor)->order] != bank) return NULL;
    return bank;
}

static void select_banks(Loader *loader, IrRoutine *routine) {
    ir_analyze_flow(routine, *loader->banks->arena);
    IrValue **at_ends = ARENA_ARRAY(loader->banks->arena, IrValue *, routine->blocks.count);
    IR_FOR_BLOCKS (block, routine) {
        IrValue *selected = bank_on_entry(loader, routine, block, at_ends);
        IR_FOR_VALUES (value, block) {
            if (may_switch(routine, value)) selected = NULL;
            IrValue *bank = bank_read_by(loader, value);
            if (!bank) continue;
            IrBuilder builder = ir_builder_before(routine, value);
            if (bank != selected)
                select_bank(loader, &builder, selected = bank, !bank->block, is_only_for_parts(loader, routine, bank));
            value->is_volatile = routine->switches_banks = true;
        }
        at_ends[block->order] = selected;
    }
}

void banks_make_loads(Banks *banks) {
    Loader loader = {.banks = banks, .registers = ir_board_registers(banks->program)};
    /* Callees come first, so each routine knows which of its calls switch. */
    for (uint32_t i = 0, count = banks->program->routines.count; i < count; i++) {
        IrRoutine *routine = banks->program->routines.items[i];
        if (!banks->loads[routine->id].count) continue;
        loader.of_value = ARENA_ARRAY(banks->arena, FarLoad *, loader.value_count = routine->value_count);
        ARRAY_FOR (far, &banks->loads[routine->id]) {
            if (far->object) far->bank = banks_companion_of(banks, routine, far->object);
            if (routine->is_resident && !far->may_read_pieces)
                loader.of_value[far->load->id] = far;
            else
                call_reader(&loader, routine, far);
        }
        ir_resolve_all(routine);
        if (routine->is_resident) select_banks(&loader, routine);
    }
}
