/* `asm` blocks. An instruction names a fixed address, but the locals of a recursive routine are on a stack. So a block
 * works on fixed stand-ins for those:
 *
 *     asm inc T end   =>   Fixed := T;  asm inc Fixed end;  T := Fixed
 *
 * If the block calls a routine, an inner level may run the same block. So the stand-in's old value is put back
 * afterwards. */
#include "compiler/lower/lowerer.h"

static bool needs_zero_page(AddressMode mode) {
    return mode != MODE_IMMEDIATE && mode != MODE_RELATIVE && isa_size(mode) == 2;
}

typedef struct {
    IrObject *local, *fixed;
    IrValue *outer_value; /* The address of what `fixed` held before, or NULL. */
} StandIn;

typedef struct {
    ARRAY(StandIn) stand_ins;
    bool has_call;
} Block;

static void copy(Lowerer *lowerer, IrValue *to, IrValue *from, const IrObject *local) {
    ir_move(lowerer->builder, to, from, local->size);
}

static IrObject *stand_in_for(Lowerer *lowerer, Block *block, IrObject *local) {
    ARRAY_FOR (stand_in, &block->stand_ins)
        if (stand_in->local == local) return stand_in->fixed;
    StandIn stand_in = {local, ir_object_create(lowerer->ir, local->name, IR_LOCAL, local->size, local->span),
                        block->has_call ? temporary(lowerer, local->size) : NULL};
    stand_in.fixed->owner = lowerer->builder->routine;
    stand_in.fixed->is_captured = block->has_call;
    if (block->has_call) copy(lowerer, stand_in.outer_value, address_of(lowerer, stand_in.fixed), local);
    copy(lowerer, address_of(lowerer, stand_in.fixed), address_of(lowerer, local), local);
    ARRAY_PUSH(lowerer->arena, &block->stand_ins, stand_in);
    return stand_in.fixed;
}

static IrAsmLine lower_line(Lowerer *lowerer, Block *block, const AsmLine *line) {
    const AsmNode *node = line->node;
    const Symbol *symbol = line->symbol;
    IrAsmLine result = {
        .mnemonic = node->mnemonic, .mode = line->mode, .number = line->offset, .loop_bound = node->loop_bound};
    result.kind = node->kind == ASM_LABEL ? IR_ASM_LABEL : node->kind == ASM_BYTE ? IR_ASM_BYTE : IR_ASM_INSTRUCTION;
    result.part = node->part == ASM_LOW_BYTE ? IR_ASM_LOW : node->part == ASM_HIGH_BYTE ? IR_ASM_HIGH : IR_ASM_WHOLE;
    result.origin = ir_origin_create(lowerer->ir, node->span, lowerer->builder->routine->name, 0);
    if (symbol && symbol->kind == SYMBOL_ROUTINE) {
        result.routine = lower_routine(lowerer, symbol->routine);
    } else if (symbol) {
        result.object = lower_variable(lowerer, symbol)->object;
        if (symbol_is_on_stack(symbol)) result.object = stand_in_for(lowerer, block, result.object);
        result.object->needs_zero_page |= needs_zero_page(line->mode) && !symbol->is_absolute;
    }
    return result;
}

static bool is_instruction(const IrAsmLine *line, Mnemonic mnemonic) {
    return line->kind == IR_ASM_INSTRUCTION && line->mnemonic == mnemonic;
}

/* An `rts` means "leave the routine", unless the block has subroutines of its own or may have pushed an address. */
static bool returns_plainly(const IrAssembly *assembly) {
    int pushes = 0;
    bool returns = false;
    ARRAY_FOR (line, &assembly->lines) {
        if (is_instruction(line, M_JSR) && line->label) return false;
        pushes += is_instruction(line, M_PHA) - is_instruction(line, M_PLA);
        if (is_instruction(line, M_RTS) && pushes >= 2) return false;
        returns |= is_instruction(line, M_RTS);
    }
    return returns;
}

static bool may_leave(const IrAssembly *assembly) {
    ARRAY_FOR (line, &assembly->lines)
        if (is_instruction(line, M_RTS) || is_instruction(line, M_RTI) ||
            (is_instruction(line, M_JMP) && (!line->label || line->mode != MODE_ABS)))
            return true;
    return false;
}

/* The routine may be inlined, or have a result to load, so `rts` becomes `exit`. Returns the address of a flag that
 * says whether one was reached. */
static IrValue *turn_returns_into_exits(Lowerer *lowerer, IrAssembly *assembly) {
    IrValue *flag = spill(lowerer, constant(lowerer, 8, 0));
    uint32_t leave = ++assembly->label_count, done = ++assembly->label_count, origin = lowerer->builder->origin;
    ARRAY_FOR (line, &assembly->lines)
        if (is_instruction(line, M_RTS))
            *line = (IrAsmLine){.mnemonic = M_JMP, .mode = MODE_ABS, .label = leave, .origin = line->origin};
    const IrAsmLine ending[] = {{.mnemonic = M_JMP, .mode = MODE_ABS, .label = done, .origin = origin},
                                {.kind = IR_ASM_LABEL, .label = leave, .origin = origin},
                                {.mnemonic = M_LDA, .mode = MODE_IMMEDIATE, .number = 1, .origin = origin},
                                {.mnemonic = M_STA, .mode = MODE_ABS, .object = flag->object, .origin = origin},
                                {.kind = IR_ASM_LABEL, .label = done, .origin = origin}};
    for (size_t i = 0; i < COUNT_OF(ending); i++) ARRAY_PUSH(lowerer->arena, &assembly->lines, ending[i]);
    return flag;
}

void lower_assembly(Lowerer *lowerer, const Stmt *statement) {
    IrAssembly *assembly = ARENA_NEW(lowerer->arena, IrAssembly);
    Block block = {0};
    ARRAY_FOR (line, &statement->lines) block.has_call |= line->symbol && line->symbol->kind == SYMBOL_ROUTINE;
    ARRAY_FOR (line, &statement->lines) {
        ARRAY_PUSH(lowerer->arena, &assembly->lines, lower_line(lowerer, &block, line));
        if (line->node->kind == ASM_LABEL) ARRAY_LAST(&assembly->lines).label = ++assembly->label_count;
    }
    for (uint32_t i = 0; i < statement->lines.count; i++)
        if (statement->lines.items[i].label_line >= 0)
            assembly->lines.items[i].label = assembly->lines.items[statement->lines.items[i].label_line].label;
    bool is_users = !lowerer->frame.routine->symbol->module->is_library;
    IrValue *has_returned = is_users && returns_plainly(assembly) ? turn_returns_into_exits(lowerer, assembly) : NULL;
    if (is_users && may_leave(assembly)) {
        /* It needs a return address of its own, and nothing may be left for after the block. */
        lowerer->builder->routine->inlining = IR_INLINE_NEVER;
        ir_observe(lowerer->builder, NULL);
    }
    ir_assembly(lowerer->builder, assembly);
    ARRAY_FOR (each, &block.stand_ins) {
        copy(lowerer, address_of(lowerer, each->local), address_of(lowerer, each->fixed), each->local);
        if (each->outer_value) copy(lowerer, address_of(lowerer, each->fixed), each->outer_value, each->local);
    }
    if (has_returned)
        continue_if(lowerer, ir_binary_constant(lowerer->builder, IR_EQ, ir_load(lowerer->builder, 8, has_returned), 0),
                    lowerer->frame.on_exit);
}
