/* Sends each call that needs another bank through the fixed one. Every way keeps A, X, Y and the carry in both
 * directions, and returns with N and Z describing A.
 *
 * - A quick call goes through a trampoline of the callee's own, which the VBlank proof can follow.
 * - The NMI itself need not have its bank back, since it ends by selecting the one that it interrupted.
 * - A small call goes through a stub in the caller's bank, so any number of them fit.
 * - A call within a cycle has a trampoline of its own, which it jumps to and back from. It must leave nothing on the
 *   hardware stack, however deep the recursion goes. */
#include <stdlib.h>

#include "base/numbers.h"
#include "compiler/ir/build.h"
#include "compiler/link/steps.h"
#include "compiler/link/writer.h"

/* The bytes of a context's scratch. Only main has the pointers. */
enum { KEPT_A, KEPT_INDEX, INTERRUPT_SCRATCH_BYTES, OUTER_BANK = 2, STUB = 2, TARGET = 4, MAIN_SCRATCH_BYTES = 6 };
enum { JUMP_LABEL = 1 };

typedef struct {
    IrRoutine *routine, *quick, *stub, *one_way;
    float weight;
    uint8_t stub_bank;
} Callee;

/* Each is made on first use. */
typedef struct {
    IrRoutine *select, *leave, *enter[MOST_BANKS];
} Shared;

typedef struct {
    Image *image;
    IrProgram *program;
    Diags *diags;
    Callee *callees; /* By routine. */
    Shared shared[IR_CONTEXT_COUNT];
    IrRoutine *small_call;
} Bridge;

void link_add_bank_variables(Image *image) {
    IrProgram *program = image->program;
    for (IrContext context = 0; context < IR_CONTEXT_COUNT; context++) {
        if (!program->entries[context]) continue;
        IrObject *current = ir_current_bank(program, context);
        if (!current->is_used) ARRAY_PUSH(program->arena, &program->objects, current);
        uint32_t size =
            context == IR_CONTEXT_MAIN ? MAIN_SCRATCH_BYTES : INTERRUPT_SCRATCH_BYTES + (context == IR_CONTEXT_IRQ);
        IrObject *scratch = image->far_scratch[context] =
            ir_object_create(program, "far_scratch", IR_GLOBAL, size, (Span){0});
        current->needs_console_ram = true;
        current->is_used = current->is_pinned = scratch->is_pinned = scratch->needs_zero_page = true;
    }
}

bool link_needs_quick_call(const IrAsmLine *line) {
    bool is_call = line->kind == IR_ASM_INSTRUCTION && (line->mnemonic == M_JSR || line->mnemonic == M_JMP);
    return !is_call || line->routine->context != IR_CONTEXT_MAIN;
}

static bool is_instruction(const IrAsmLine *line, Mnemonic mnemonic) {
    return line->kind == IR_ASM_INSTRUCTION && line->mnemonic == mnemonic;
}

/* That must be in view while it runs. */
static uint8_t bank_of(const Image *image, const IrRoutine *routine) {
    const IrProgram *program = image->program;
    return routine->is_beside_saves && ir_saves_to(program, SAVES_TO_FLASH) ? program->board->saves->flash_bank
                                                                            : image->of_routine[routine->id]->bank;
}

bool link_is_far_call(const Image *image, const IrRoutine *caller, const IrRoutine *callee) {
    if (!image->program->has_banks) return false;
    if (!image->of_routine) return true;
    if (bank_of(image, callee) != FIXED_BANK) return !caller || bank_of(image, caller) != bank_of(image, callee);
    return (callee->switches_banks || image->of_routine[callee->id]->is_in_split_cycle) &&
           !(caller && caller->switches_banks && callee->switches_banks);
}

void link_find_split_cycles(Image *image) {
    const IrRoutines *routines = &image->program->routines;
    for (uint32_t first = 0, last; first < routines->count; first = last) {
        bool is_split = false;
        const IrRoutine *head = routines->items[first];
        last = ir_component_end(image->program, first);
        for (uint32_t i = first; i < last; i++)
            is_split |=
                routines->items[i]->switches_banks || bank_of(image, routines->items[i]) != bank_of(image, head);
        for (uint32_t i = first; i < last; i++) image->of_routine[routines->items[i]->id]->is_in_split_cycle = is_split;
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

/* Selects the bank that the variable holds. It changes only A, N and Z. */
static void write_board(const Bridge *bridge, const Writer *writer, IrObject *variable, bool is_in_a) {
    writer_pass_to_board(writer, bridge->program->board->banks->select, variable, is_in_a,
                         bridge->image->far_scratch[writer->code->routine->context], KEPT_INDEX);
}

/* Selects the bank in A. */
static void write_selection(const Bridge *bridge, const Writer *writer) {
    use_variable(writer, M_STA, current_bank(writer));
    write_board(bridge, writer, current_bank(writer), true);
}

static Writer open_shared(const Bridge *bridge, const char *name, IrContext context) {
    return open_routine(bridge, name, context, (Span){0});
}

static void write_selection_of(Bridge *bridge, const Writer *writer, uint8_t bank) {
    IrContext context = writer->code->routine->context;
    BoardWrites writes = bridge->program->board->banks->select;
    uint8_t selector = board_selector(bridge->program->board, bank);
    writer_add(writer, M_LDA, MODE_IMMEDIATE, selector);
    if (writes.count == 1 && board_write_byte(writes.items, selector) == selector) {
        use_variable(writer, M_STA, current_bank(writer));
        writer_add(writer, M_STA, MODE_ABS, board_write_address(writes.items, selector));
        return;
    }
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

static IrRoutine *make_quick_call(Bridge *bridge, IrRoutine *callee) {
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

static IrRoutine *make_one_way_call(Bridge *bridge, IrRoutine *callee) {
    if (bank_of(bridge->image, callee) == FIXED_BANK) return callee;
    Writer writer = open_for(bridge, callee);
    use_scratch(bridge, &writer, M_STA, KEPT_A);
    write_selection_of(bridge, &writer, bank_of(bridge->image, callee));
    use_scratch(bridge, &writer, M_LDA, KEPT_A);
    go(&writer, M_JMP, callee);
    return close_routine(bridge, &writer, FIXED_BANK);
}

/* A handler that reads far constants counts on its calls to keep their bank. */
static bool calls_one_way(const Bridge *bridge, const Fragment *caller, const IrAsmLine *line) {
    const IrRoutine *nmi = bridge->program->entries[IR_CONTEXT_NMI];
    return caller != bridge->image->reset && caller->code->routine == nmi && !nmi->switches_banks &&
           is_instruction(line, M_JSR);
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

static IrRoutine *make_stub(Bridge *bridge, IrRoutine *callee, uint8_t own_bank) {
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

static void write_entry(Bridge *bridge, const Writer *writer, uint8_t bank) {
    if (bank == FIXED_BANK) return;
    IrContext context = writer->code->routine->context;
    IrRoutine **enter = &bridge->shared[context].enter[bank];
    if (!*enter) {
        Writer own = open_shared(bridge, string_format(bridge->program->arena, "enter_bank_%u", bank), context);
        use_scratch(bridge, &own, M_STA, KEPT_A);
        write_selection_of(bridge, &own, bank);
        use_scratch(bridge, &own, M_LDA, KEPT_A);
        implied(&own, M_RTS);
        *enter = close_routine(bridge, &own, FIXED_BANK);
    }
    go(writer, M_JSR, *enter);
}

/* A member of a cycle that is in the fixed bank expects any bank afterwards. */
static void redirect_within_cycle(Bridge *bridge, const Fragment *caller, uint32_t at) {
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

static bool is_within_cycle(const Bridge *bridge, const Fragment *caller, const IrAsmLine *line) {
    return caller != bridge->image->reset && line->routine->component == caller->code->routine->component &&
           line->kind == IR_ASM_INSTRUCTION && (line->mnemonic == M_JSR || line->mnemonic == M_JMP);
}

static bool is_far(const Bridge *bridge, const Fragment *caller, const IrAsmLine *line) {
    if (!line->routine) return false;
    if (is_within_cycle(bridge, caller, line)) return caller->bank != bank_of(bridge->image, line->routine);
    /* An address that assembly takes may be called from anywhere. */
    bool is_from_anywhere = caller == bridge->image->reset || line->part != IR_ASM_WHOLE;
    return link_is_far_call(bridge->image, is_from_anywhere ? NULL : caller->code->routine, line->routine);
}

static int compare_weights(const void *left, const void *right) {
    const Callee *a = *(Callee *const *)left, *b = *(Callee *const *)right;
    return heavier_first(a->weight, b->weight, a->routine->id, b->routine->id);
}

static void choose_quick_calls(Bridge *bridge, Fragments callers, int32_t room, Arena *scratch) {
    ARRAY(Callee *) wanted = {0};
    ARRAY_FOR (caller, &callers)
        ARRAY_FOR (line, &(*caller)->code->lines) {
            if (!is_far(bridge, *caller, line) || is_within_cycle(bridge, *caller, line) ||
                calls_one_way(bridge, *caller, line))
                continue;
            Callee *callee = &bridge->callees[line->routine->id];
            if (!callee->routine) ARRAY_PUSH(scratch, &wanted, callee);
            callee->routine = line->routine;
            callee->weight += 1 + line->frequency;
            if (!callee->quick && (link_needs_quick_call(line) || *caller == bridge->image->reset))
                callee->quick = make_quick_call(bridge, line->routine);
        }
    if (wanted.count) qsort(wanted.items, wanted.count, sizeof *wanted.items, compare_weights);
    ARRAY_FOR (callee, &wanted)
        if (!(*callee)->quick && (room -= QUICK_CALL_BYTES) >= 0)
            (*callee)->quick = make_quick_call(bridge, (*callee)->routine);
}

static void redirect_calls(Bridge *bridge, Fragment *caller) {
    for (uint32_t at = 0; at < caller->code->lines.count; at++) {
        IrAsmLine *line = &caller->code->lines.items[at];
        if (!is_far(bridge, caller, line)) continue;
        if (is_within_cycle(bridge, caller, line)) {
            redirect_within_cycle(bridge, caller, at);
            continue;
        }
        Callee *callee = &bridge->callees[line->routine->id];
        if (calls_one_way(bridge, caller, line)) {
            if (!callee->one_way) callee->one_way = make_one_way_call(bridge, line->routine);
            line->routine = callee->one_way;
            continue;
        }
        if (!callee->quick &&
            (!callee->stub || (callee->stub_bank != caller->bank && callee->stub_bank != FIXED_BANK))) {
            callee->stub_bank = caller->stub_count ? caller->bank : FIXED_BANK;
            caller->stub_count -= caller->stub_count > 0;
            callee->stub = make_stub(bridge, line->routine, callee->stub_bank);
        }
        line->routine = callee->quick ? callee->quick : callee->stub;
    }
}

/* Whether the routine, or any that it calls, writes to a register that a selection of a bank depends on. */
static bool disturbs_board(const Image *image, const IrRoutine *routine, bool *is_seen) {
    if (is_seen[routine->id]) return false;
    is_seen[routine->id] = true;
    ARRAY_FOR (line, &image->of_routine[routine->id]->code->lines)
        if (line->routine ? disturbs_board(image, line->routine, is_seen) : link_writes_bank_register(image, line))
            return true;
    return false;
}

/* The NMI has a variable of its own, so it spends no time of VBlank on saving the bank that it found. */
static void restore_after_interrupt(Bridge *bridge, IrContext context) {
    Fragment *handler = bridge->image->of_routine[bridge->program->entries[context]->id];
    IrObject *outer = ir_current_bank(bridge->program, IR_CONTEXT_MAIN);
    Writer last = open_shared(bridge, "far_end_interrupt", context);
    /* A handler that ends by pulling A can leave that to the end. */
    bool pulls_a = true;
    ARRAY_FOR (line, &handler->code->lines)
        if (is_instruction(line, M_RTI))
            pulls_a &= line != handler->code->lines.items && is_instruction(line - 1, M_PLA);
    if (!pulls_a) implied(&last, M_PHA);
    if (context == IR_CONTEXT_IRQ) {
        use_scratch(bridge, &last, M_LDA, OUTER_BANK);
        use_variable(&last, M_STA, outer);
    }
    write_board(bridge, &last, outer, context == IR_CONTEXT_IRQ);
    implied(&last, M_PLA);
    implied(&last, M_RTI);
    IrRoutine *end = close_routine(bridge, &last, FIXED_BANK);

    Lines lines = handler->code->lines;
    Writer writer = {handler->code, lines.items[0].origin};
    handler->code->lines = (Lines){0};
    if (context == IR_CONTEXT_IRQ) {
        implied(&writer, M_PHA);
        use_variable(&writer, M_LDA, outer);
        use_scratch(bridge, &writer, M_STA, OUTER_BANK);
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

void link_add_far_calls(Image *image, int32_t fixed_room, Diags *diags, Arena scratch) {
    IrProgram *program = image->program;
    Bridge bridge = {image, program, diags, .callees = ARENA_ARRAY(&scratch, Callee, program->routine_count)};
    /* Bank by bank, so that the callers in one share their stubs. */
    Fragments callers = {0};
    for (unsigned bank = 0; bank <= MOST_BANKS; bank++)
        ARRAY_FOR (fragment, &image->fragments)
            if ((*fragment)->code && (*fragment)->bank == (bank < MOST_BANKS ? bank : FIXED_BANK))
                ARRAY_PUSH(&scratch, &callers, *fragment);
    choose_quick_calls(&bridge, callers, fixed_room, &scratch);
    ARRAY_FOR (caller, &callers) redirect_calls(&bridge, *caller);
    link_index_routines(image);
    for (IrContext context = IR_CONTEXT_IRQ; context < IR_CONTEXT_COUNT; context++)
        if (program->entries[context] &&
            disturbs_board(image, program->entries[context], ARENA_ARRAY(&scratch, bool, program->routine_count)))
            restore_after_interrupt(&bridge, context);
}
