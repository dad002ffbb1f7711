/* Every kind of trampoline keeps A, X, Y and the carry in both directions, and returns with N and Z describing A. This
 * is a direct one, for a call from bank 2 to Draw in bank 5:
 *
 *     far_Draw:  sta kept;  select bank 5;  lda kept;  jsr Draw;  jmp enter_bank_2 */
#include "compiler/link/trampolines.h"

#include "compiler/ir/build.h"
#include "compiler/link/writer.h"

/* The bytes of a context's scratch. Only main has the pointers. */
enum { KEPT_A, KEPT_INDEX, INTERRUPT_SCRATCH_BYTES, OUTER_BANK = 2, STUB = 2, TARGET = 4, MAIN_SCRATCH_BYTES = 6 };
enum { JUMP_LABEL = 1, SELECT_LABEL };

static void keep_variable(IrProgram *program, IrObject *variable) {
    if (!variable->is_used) ARRAY_PUSH(program->arena, &program->objects, variable);
    variable->is_used = variable->is_pinned = true;
}

void link_add_bank_variables(Image *image) {
    IrProgram *program = image->program;
    if (program->current_rest) keep_variable(program, program->current_rest);
    for (IrContext context = 0; context < IR_CONTEXT_COUNT; context++) {
        if (!program->entries[context]) continue;
        keep_variable(program, ir_current_bank(program, context));
        uint32_t size =
            context == IR_CONTEXT_MAIN ? MAIN_SCRATCH_BYTES : INTERRUPT_SCRATCH_BYTES + 2 * (context == IR_CONTEXT_IRQ);
        IrObject *scratch = image->far_scratch[context] =
            ir_object_create(program, "far_scratch", IR_GLOBAL, size, (Span){0});
        scratch->is_pinned = scratch->needs_zero_page = true;
    }
}

static Writer open_routine(const Bridge *bridge, const char *name, IrContext context, Span span) {
    IrRoutine *routine = ir_routine_create(bridge->program, name, span);
    routine->context = context;
    return writer_open(routine, name);
}

static IrRoutine *close_routine(const Bridge *bridge, const Writer *writer, uint8_t bank) {
    IrRoutine *routine = writer->code->routine;
    link_size_code(
        bridge->image,
        link_add_fragment(bridge->image, (Fragment){.name = routine->name, .code = writer->code, .bank = bank}),
        bridge->diags);
    return routine;
}

static void implied(const Writer *writer, Mnemonic mnemonic) { writer_add(writer, mnemonic, MODE_IMPLIED, 0); }
static void go(const Writer *writer, Mnemonic mnemonic, IrRoutine *routine) {
    writer_add(writer, mnemonic, MODE_ABS, 0)->routine = routine;
}

static IrAsmLine *use_scratch(const Bridge *bridge, const Writer *writer, Mnemonic mnemonic, int32_t byte) {
    IrAsmLine *line = writer_add(writer, mnemonic, MODE_ABS, byte);
    line->object = bridge->image->far_scratch[writer->code->routine->context];
    return line;
}

static IrObject *current_bank(const Writer *writer) {
    return ir_current_bank(writer->code->routine->program, writer->code->routine->context);
}

static void use_variable(const Writer *writer, Mnemonic mnemonic, IrObject *variable) {
    writer_add(writer, mnemonic, MODE_ABS, 0)->object = variable;
}

/* It changes only A, N and Z. */
static void write_board(const Bridge *bridge, const Writer *writer, BoardWrites writes, IrObject *variable,
                        bool is_in_a) {
    writer_pass_to_board(writer, writes, variable, is_in_a, bridge->image->far_scratch[writer->code->routine->context],
                         KEPT_INDEX);
}

/* The variables come before the board, so that an interrupt in the middle ends by selecting the new bank. */
static void note_bank_in_a(const Bridge *bridge, const Writer *writer) {
    use_variable(writer, M_STA, current_bank(writer));
    if (bridge->program->current_rest && writer->code->routine->context != IR_CONTEXT_NMI)
        use_variable(writer, M_STA, bridge->program->current_rest);
}

/* Selects the bank in A. */
static void write_selection(const Bridge *bridge, const Writer *writer) {
    note_bank_in_a(bridge, writer);
    write_board(bridge, writer, bridge->program->board->banks->select, current_bank(writer), true);
}

static void write_known_selection(const Bridge *bridge, const Writer *writer, uint8_t bank) {
    uint8_t selector = board_selector(bridge->program->board, bank);
    writer_add(writer, M_LDA, MODE_IMMEDIATE, selector);
    note_bank_in_a(bridge, writer);
    writer_tell_board(writer, bridge->program->board->banks->select, selector, selector);
}

static Writer open_shared(const Bridge *bridge, const char *name, IrContext context) {
    return open_routine(bridge, name, context, (Span){0});
}

static void write_selection_of(Bridge *bridge, const Writer *writer, uint8_t bank) {
    IrContext context = writer->code->routine->context;
    if (bridge->program->board->banks->select.count == 1) {
        write_known_selection(bridge, writer, bank);
        return;
    }
    writer_add(writer, M_LDA, MODE_IMMEDIATE, board_selector(bridge->program->board, bank));
    IrRoutine **select = &bridge->shared[context].select;
    if (!*select) {
        Writer own = open_shared(bridge, "far_select", context);
        write_selection(bridge, &own);
        implied(&own, M_RTS);
        *select = close_routine(bridge, &own, FIXED_BANK);
    }
    go(writer, M_JSR, *select);
}

/* Goes back to the bank that is on the stack, and returns. */
static IrRoutine *leave(Bridge *bridge, IrContext context) {
    IrRoutine **routine = &bridge->shared[context].leave;
    if (*routine) return *routine;
    Writer writer = open_shared(bridge, "far_return", context);
    use_scratch(bridge, &writer, M_STA, KEPT_A);
    implied(&writer, M_PLA);
    write_selection(bridge, &writer);
    use_scratch(bridge, &writer, M_LDA, KEPT_A);
    implied(&writer, M_RTS);
    return *routine = close_routine(bridge, &writer, FIXED_BANK);
}

static Writer open_for(const Bridge *bridge, const IrRoutine *callee) {
    return open_routine(bridge, string_format(bridge->program->arena, "far_%s", callee->name), callee->context,
                        callee->span);
}

IrRoutine *trampoline_quick(Bridge *bridge, IrRoutine *callee) {
    Writer writer = open_for(bridge, callee);
    use_scratch(bridge, &writer, M_STA, KEPT_A);
    use_variable(&writer, M_LDA, current_bank(&writer));
    implied(&writer, M_PHA);
    if (bank_of(bridge->image, callee) != FIXED_BANK)
        write_selection_of(bridge, &writer, bank_of(bridge->image, callee));
    use_scratch(bridge, &writer, M_LDA, KEPT_A);
    go(&writer, M_JSR, callee);
    go(&writer, M_JMP, leave(bridge, callee->context));
    return close_routine(bridge, &writer, FIXED_BANK);
}

IrRoutine *trampoline_one_way(Bridge *bridge, IrRoutine *callee) {
    if (bank_of(bridge->image, callee) == FIXED_BANK) return callee;
    Writer writer = open_for(bridge, callee);
    use_scratch(bridge, &writer, M_STA, KEPT_A);
    write_selection_of(bridge, &writer, bank_of(bridge->image, callee));
    use_scratch(bridge, &writer, M_LDA, KEPT_A);
    go(&writer, M_JMP, callee);
    return close_routine(bridge, &writer, FIXED_BANK);
}

/* Called by a stub, in which the callee's address and bank follow the call. It returns to the stub's caller. */
static IrRoutine *small_call(Bridge *bridge) {
    if (bridge->small_call) return bridge->small_call;
    Writer writer = open_shared(bridge, "far_call", IR_CONTEXT_MAIN);
    use_scratch(bridge, &writer, M_STA, KEPT_A);
    use_scratch(bridge, &writer, M_STY, KEPT_INDEX);
    for (int32_t half = 0; half < 2; half++) {
        implied(&writer, M_PLA);
        use_scratch(bridge, &writer, M_STA, STUB + half);
    }
    use_variable(&writer, M_LDA, current_bank(&writer));
    implied(&writer, M_PHA);
    for (int32_t byte = 0; byte < 3; byte++) {
        writer_add(&writer, M_LDY, MODE_IMMEDIATE, byte + 1);
        use_scratch(bridge, &writer, M_LDA, STUB)->mode = MODE_INDIRECT_Y;
        if (byte < 2) use_scratch(bridge, &writer, M_STA, TARGET + byte);
    }
    use_scratch(bridge, &writer, M_LDY, KEPT_INDEX);
    write_selection(bridge, &writer);
    use_scratch(bridge, &writer, M_LDA, KEPT_A);
    writer_add(&writer, M_JSR, MODE_ABS, 0)->label = JUMP_LABEL;
    go(&writer, M_JMP, leave(bridge, IR_CONTEXT_MAIN));
    writer_label(&writer, JUMP_LABEL);
    use_scratch(bridge, &writer, M_JMP, TARGET)->mode = MODE_INDIRECT;
    return bridge->small_call = close_routine(bridge, &writer, FIXED_BANK);
}

IrRoutine *trampoline_stub(Bridge *bridge, IrRoutine *callee, uint8_t own_bank) {
    Writer writer = open_for(bridge, callee);
    go(&writer, M_JSR, small_call(bridge));
    for (unsigned half = 0; half < 2; half++) {
        IrAsmLine *line = writer_add(&writer, 0, 0, 0);
        line->kind = IR_ASM_BYTE;
        line->routine = callee;
        line->part = half ? IR_ASM_HIGH : IR_ASM_LOW;
    }
    uint8_t bank = bank_of(bridge->image, callee);
    writer_add(&writer, 0, 0, bank == FIXED_BANK ? 0 : board_selector(bridge->program->board, bank))->kind =
        IR_ASM_BYTE;
    return close_routine(bridge, &writer, own_bank);
}

static void write_whole_entry(const Bridge *bridge, const Writer *writer, uint8_t bank) {
    use_scratch(bridge, writer, M_STA, KEPT_A);
    write_known_selection(bridge, writer, bank);
    use_scratch(bridge, writer, M_LDA, KEPT_A);
}

/* Selects one bank, and returns. */
static IrRoutine *enter(Bridge *bridge, IrContext context, uint8_t bank) {
    IrRoutine **routine = &bridge->shared[context].enter[bank];
    if (*routine) return *routine;
    Writer writer = open_shared(bridge, string_format(bridge->program->arena, "enter_bank_%u", bank), context);
    write_whole_entry(bridge, &writer, bank);
    implied(&writer, M_RTS);
    return *routine = close_routine(bridge, &writer, FIXED_BANK);
}

/* The same, and quicker if only the first part of the bank has been switched since. */
static IrRoutine *reenter(Bridge *bridge, uint8_t bank) {
    IrRoutine **routine = &bridge->shared[IR_CONTEXT_MAIN].reenter[bank];
    if (*routine) return *routine;
    IrRoutine *whole = enter(bridge, IR_CONTEXT_MAIN, bank);
    Writer writer =
        open_shared(bridge, string_format(bridge->program->arena, "reenter_bank_%u", bank), IR_CONTEXT_MAIN);
    uint8_t selector = board_selector(bridge->program->board, bank);
    use_scratch(bridge, &writer, M_STA, KEPT_A);
    writer_add(&writer, M_LDA, MODE_IMMEDIATE, selector);
    use_variable(&writer, M_STA, current_bank(&writer));
    writer_tell_board(&writer, bridge->program->board->banks->select_part, selector, selector);
    use_variable(&writer, M_EOR, bridge->program->current_rest);
    writer_add(&writer, M_BNE, MODE_RELATIVE, 0)->label = JUMP_LABEL;
    use_scratch(bridge, &writer, M_LDA, KEPT_A);
    implied(&writer, M_RTS);
    writer_label(&writer, JUMP_LABEL);
    use_scratch(bridge, &writer, M_LDA, KEPT_A);
    go(&writer, M_JMP, whole);
    return *routine = close_routine(bridge, &writer, FIXED_BANK);
}

static void write_entry(Bridge *bridge, const Writer *writer, uint8_t bank) {
    if (bank != FIXED_BANK) go(writer, M_JSR, enter(bridge, writer->code->routine->context, bank));
}

/* It does not come back here. Where a selection takes several writes, it first looks whether the bank is in view. */
static IrRoutine *make_careless_call(Bridge *bridge, IrRoutine *callee) {
    const IrProgram *program = bridge->program;
    uint8_t bank = bank_of(bridge->image, callee);
    Writer writer = open_for(bridge, callee);
    use_scratch(bridge, &writer, M_STA, KEPT_A);
    if (program->board->banks->select.count > 1) {
        writer_add(&writer, M_LDA, MODE_IMMEDIATE, board_selector(program->board, bank));
        use_variable(&writer, M_EOR, current_bank(&writer));
        if (program->current_rest) {
            writer_add(&writer, M_BNE, MODE_RELATIVE, 0)->label = SELECT_LABEL;
            use_variable(&writer, M_LDA, current_bank(&writer));
            use_variable(&writer, M_EOR, program->current_rest);
        }
        writer_add(&writer, M_BEQ, MODE_RELATIVE, 0)->label = JUMP_LABEL;
        writer_label(&writer, SELECT_LABEL);
    }
    write_known_selection(bridge, &writer, bank);
    writer_label(&writer, JUMP_LABEL);
    use_scratch(bridge, &writer, M_LDA, KEPT_A);
    go(&writer, M_JMP, callee);
    return close_routine(bridge, &writer, FIXED_BANK);
}

IrRoutine *trampoline_direct(Bridge *bridge, Route route) {
    uint8_t bank = bank_of(bridge->image, route.callee);
    if (route.bank == FIXED_BANK) return make_careless_call(bridge, route.callee);
    Writer writer = open_for(bridge, route.callee);
    if (bank != FIXED_BANK) write_whole_entry(bridge, &writer, bank);
    go(&writer, M_JSR, route.callee);
    go(&writer, M_JMP,
       bank == FIXED_BANK && bridge->program->current_rest ? reenter(bridge, route.bank)
                                                           : enter(bridge, IR_CONTEXT_MAIN, route.bank));
    return close_routine(bridge, &writer, FIXED_BANK);
}

/* A member of a cycle that is in the fixed bank expects any bank afterwards. */
void trampoline_within_cycle(Bridge *bridge, const Fragment *caller, uint32_t at) {
    IrAsmLine *line = &caller->code->lines.items[at];
    Writer writer = open_for(bridge, line->routine);
    writer.code->routine->is_recursive = true;
    write_entry(bridge, &writer, bank_of(bridge->image, line->routine));
    go(&writer, M_JSR, line->routine);
    write_entry(bridge, &writer, caller->bank);
    if (line->mnemonic == M_JSR)
        writer_add(&writer, M_JMP, MODE_ABS, caller->line_offsets[at + 1])->routine = caller->code->routine;
    else
        implied(&writer, M_RTS);
    line->mnemonic = M_JMP;
    line->routine = close_routine(bridge, &writer, FIXED_BANK);
}

/* The NMI has a variable of its own, so it spends no time of VBlank on saving the bank that it found. */
void trampoline_end_interrupt(Bridge *bridge, IrContext context) {
    Fragment *handler = bridge->image->of_routine[bridge->program->entries[context]->id];
    IrObject *outers[] = {ir_current_bank(bridge->program, IR_CONTEXT_MAIN), bridge->program->current_rest};
    Writer last = open_shared(bridge, "far_end_interrupt", context);
    /* A handler that ends by pulling A can leave that to the end. */
    bool pulls_a = true;
    ARRAY_FOR (line, &handler->code->lines)
        if (is_instruction(line, M_RTI))
            pulls_a &= line != handler->code->lines.items && is_instruction(line - 1, M_PLA);
    if (!pulls_a) implied(&last, M_PHA);
    for (int32_t i = 0; context == IR_CONTEXT_IRQ && i < 2 && outers[i]; i++) {
        use_scratch(bridge, &last, M_LDA, OUTER_BANK + i);
        use_variable(&last, M_STA, outers[i]);
    }
    const BoardBanks *board = bridge->program->board->banks;
    if (outers[1]) write_board(bridge, &last, board->select_rest, outers[1], false);
    write_board(bridge, &last, outers[1] ? board->select_part : board->select, outers[0], false);
    implied(&last, M_PLA);
    implied(&last, M_RTI);
    IrRoutine *end = close_routine(bridge, &last, FIXED_BANK);

    Lines lines = handler->code->lines;
    Writer writer = {handler->code, lines.items[0].origin};
    handler->code->lines = (Lines){0};
    if (context == IR_CONTEXT_IRQ) {
        implied(&writer, M_PHA);
        for (int32_t i = 0; i < 2 && outers[i]; i++) {
            use_variable(&writer, M_LDA, outers[i]);
            use_scratch(bridge, &writer, M_STA, OUTER_BANK + i);
        }
        implied(&writer, M_PLA);
    }
    ARRAY_FOR (line, &lines) {
        if (pulls_a && line != &ARRAY_LAST(&lines) && is_instruction(line + 1, M_RTI)) continue;
        if (is_instruction(line, M_RTI))
            go(&writer, M_JMP, end);
        else
            ARRAY_PUSH(bridge->program->arena, &handler->code->lines, *line);
    }
    link_size_code(bridge->image, handler, bridge->diags);
}
