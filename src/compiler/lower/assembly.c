#include "compiler/lower/lowerer.h"

static bool needs_zero_page(AddressMode mode) {
    return mode != MODE_IMMEDIATE && mode != MODE_RELATIVE && isa_size(mode) == 2;
}

static IrAsmLine lower_line(Lowerer *lowerer, const AsmLine *line) {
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
        result.object->needs_zero_page |= needs_zero_page(line->mode) && !symbol->is_absolute;
    }
    return result;
}

void lower_assembly(Lowerer *lowerer, const Stmt *block) {
    IrAssembly *assembly = ARENA_NEW(lowerer->arena, IrAssembly);
    ARRAY_FOR (line, &block->lines) {
        ARRAY_PUSH(lowerer->arena, &assembly->lines, lower_line(lowerer, line));
        if (line->node->kind == ASM_LABEL) ARRAY_LAST(&assembly->lines).label = ++assembly->label_count;
    }
    for (uint32_t i = 0; i < block->lines.count; i++)
        if (block->lines.items[i].label_line >= 0)
            assembly->lines.items[i].label = assembly->lines.items[block->lines.items[i].label_line].label;
    ir_assembly(lowerer->builder, assembly);
}
