/* The operands and addressing modes of `asm` blocks. */
#include "compiler/check/checker.h"
#include "hardware/memory_map.h"

typedef struct {
    Checker *checker;
    Table labels; /* A name's key to its AsmNode. */
    const AsmNode *first;
} Block;

static bool refuse(Checker *checker, Span span, const char *message, const char *remedy) {
    diag_remedy(report(checker, DIAG_BAD_ASSEMBLY, span, "%s", message), "%s", remedy);
    return false;
}

static const AsmNode *label_named(const Block *block, const ExprNode *node) {
    if (node->kind == NODE_ADDRESS) node = node->left;
    return node->kind == NODE_NAME ? table_find(&block->labels, &node->name.name->key, sizeof node->name.name->key)
                                   : NULL;
}

static bool takes_address(const AsmLine *line) { return line->mode == MODE_IMMEDIATE; }
static bool follows_pointer(const AsmLine *line) {
    return line->mode == MODE_INDIRECT_X || line->mode == MODE_INDIRECT_Y;
}

static bool writes_memory(const AsmLine *line) {
    return line->node->kind == ASM_INSTRUCTION &&
           isa_opcodes[isa_encode(line->node->mnemonic, line->mode)].writes & CPU_MEMORY;
}

/* Such a name stands for two bytes that hold the variable's address. */
static bool holds_address(const Symbol *symbol) {
    return symbol->is_parameter ? symbol->passing != PASS_VALUE && parameter_is_address(symbol)
                                : symbol->is_result && !type_is_scalar(symbol->type);
}

static bool refuse_reference(Checker *checker, Span span, const Symbol *symbol) {
    const char *name = symbol->name->text;
    return refuse(checker, span,
                  string_format(checker->arena, "in assembly, '%s' holds only the address of its value", name),
                  string_format(checker->arena,
                                "put the offset in Y and write (%s),y, or copy the value to a local variable", name));
}

static bool take_place(Checker *checker, AsmLine *line, const Expr *place) {
    int64_t offset = 0;
    line->symbol = expr_fixed_root(place, &offset);
    if (!line->symbol)
        return refuse(checker, place->span, "this address is not known until the program runs",
                      "name a variable, and index it with X or Y");
    bool is_indexed = line->node->mode == MODE_ABS_X || line->node->mode == MODE_ABS_Y;
    if (holds_address(line->symbol) && (place->kind != EXPR_VARIABLE || is_indexed))
        return refuse_reference(checker, place->span, line->symbol);
    line->offset += (int32_t)offset;
    line->symbol->is_written |= !line->symbol->is_absolute || writes_memory(line);
    line->symbol->sole_value = NULL;
    note_address_taken(place);
    effects_note_write(checker, place);
    return true;
}

static bool take_routine(Checker *checker, AsmLine *line, Expr *routine) {
    if (routine->type->members.count || routine->type->element->kind != TYPE_VOID)
        return refuse(checker, routine->span, "assembly can call only a procedure with no parameters",
                      "pass values in global variables");
    line->symbol = take_routine_address(checker, routine, NULL)->symbol;
    checker->at.routine->calls_indirectly = true;
    return line->symbol;
}

/* An operand is a constant, or one address plus or minus constants. */
static bool take_operand(const Block *block, AsmLine *line, const ExprNode *node) {
    Checker *checker = block->checker;
    const AsmNode *label = label_named(block, node);
    if (label) {
        line->label_line = (int32_t)(label - block->first);
        return true;
    }
    if (node->kind == NODE_BINARY && (node->operation == TOKEN_PLUS || node->operation == TOKEN_MINUS)) {
        const Expr *addend = check_ordinal_constant(checker, node->right);
        line->offset += (int32_t)value_wrap(node->operation == TOKEN_PLUS ? addend->value : -addend->value, 3, true);
        return take_operand(block, line, node->left) && !expr_failed(addend);
    }
    Expr *value = check_use(checker, node->kind == NODE_ADDRESS ? node->left : node, USE_PLACE, NULL);
    if (expr_failed(value)) return false;
    if (value->kind == EXPR_ROUTINE) return take_routine(checker, line, value);
    /* `lda Speed` reads a typed constant, as it would a variable. */
    if (!takes_address(line) && value->symbol && value->symbol->declaration && value->symbol->declaration->type)
        value = constant_in_memory(checker, value);
    if (value->kind != EXPR_CONSTANT) return take_place(checker, line, value);
    line->offset += (int32_t)MIN(MAX(value->value, -0x20000), 0x20000);
    return true;
}

static AddressMode choose_mode(const AsmNode *node) {
    if (node->mode == MODE_ABS && isa_encode(node->mnemonic, MODE_RELATIVE) != ISA_NO_OPCODE) return MODE_RELATIVE;
    if (isa_encode(node->mnemonic, node->mode) != ISA_NO_OPCODE) return node->mode;
    return node->mode == MODE_ABS_X ? MODE_ZP_X : node->mode == MODE_ABS_Y ? MODE_ZP_Y : node->mode;
}

static void check_operand_size(Checker *checker, const AsmLine *line) {
    const AsmNode *node = line->node;
    bool is_value = node->kind == ASM_BYTE || line->mode == MODE_IMMEDIATE,
         is_address = line->symbol || line->label_line >= 0;
    bool is_short = is_value || isa_size(line->mode) == 2;
    if (line->mode == MODE_RELATIVE && line->label_line < 0)
        refuse(checker, node->span, "a branch goes to a label of its own block",
               "for anywhere else, branch around a 'jmp'");
    else if (is_value && is_address && node->part == ASM_WHOLE)
        refuse(checker, node->span, "an address takes two bytes",
               "write '<' before it for the low byte, or '>' for the high one");
    else if (!is_address && node->part == ASM_WHOLE &&
             (line->offset < (is_value ? INT8_MIN : 0) || line->offset > (is_short ? UINT8_MAX : UINT16_MAX)))
        refuse(checker, node->span, "this operand is out of range",
               is_short ? "it takes one byte" : "an address is $0000 to $FFFF");
}

static void note_number_as_address(Checker *checker, const AsmLine *line) {
    const AsmNode *node = line->node;
    bool is_jump = node->mnemonic == M_JSR || (node->mnemonic == M_JMP && line->mode == MODE_ABS);
    bool is_indexed = node->mode == MODE_ABS_X || node->mode == MODE_ABS_Y || node->mode == MODE_INDIRECT_X;
    /* After `tsx`, an index into the stack's page finds what was pushed. */
    if (line->symbol || line->label_line >= 0 || takes_address(line) || is_jump ||
        (is_indexed && line->offset / PAGE == 1))
        return;
    /* The compiler cannot spare all that an index may reach in zero page. */
    bool is_open_ended = is_indexed && line->offset < PAGE;
    int32_t size = is_indexed && !is_open_ended ? PAGE : follows_pointer(line) || line->mode == MODE_INDIRECT ? 2 : 1;
    note_fixed_address(checker, (FixedAddress){.bytes = {line->offset, line->offset + size - 1},
                                               .span = node->span,
                                               .switches = node->operand->switches,
                                               .is_open_ended = is_open_ended});
}

static AsmLine check_line(const Block *block, const AsmNode *node) {
    AsmLine line = {
        .node = node, .label_line = -1, .mode = node->kind == ASM_INSTRUCTION ? choose_mode(node) : MODE_IMMEDIATE};
    if (node->kind == ASM_INSTRUCTION && isa_encode(node->mnemonic, line.mode) == ISA_NO_OPCODE)
        refuse(
            block->checker, node->span,
            string_format(block->checker->arena, "'%s' has no such addressing mode", isa_mnemonic_name(node->mnemonic)),
            "the forms are #Value, Address, Address,X, Address,Y, (Pointer,X) and (Pointer),Y, and few instructions "
            "have all");
    else if (node->operand && take_operand(block, &line, node->operand)) {
        check_operand_size(block->checker, &line);
        note_number_as_address(block->checker, &line);
        /* The library's assembly stores through a pointer only into what it is given as `var`. */
        if (follows_pointer(&line) && writes_memory(&line) && !block->checker->at.module->is_library)
            block->checker->at.routine->outer_writes = KINDS_ALL;
    }
    return line;
}

/* `inc Count`, of `var Count: byte`, would step the address. A block that means the address uses both of its bytes. */
static void check_references(Checker *checker, const Stmt *block) {
    ARRAY_FOR (line, &block->lines) {
        if (!line->symbol || line->symbol->kind != SYMBOL_VARIABLE || !holds_address(line->symbol)) continue;
        bool means_address = false;
        ARRAY_FOR (other, &block->lines)
            means_address |= other->symbol == line->symbol && (other->offset == 1 || follows_pointer(other));
        if (means_address) continue;
        refuse_reference(checker, line->node->span, line->symbol);
        return;
    }
}

Stmt *check_assembly(Checker *checker, const StmtNode *node) {
    Stmt *statement = stmt_create(checker, STMT_ASM, node);
    Block block = {.checker = checker, .first = node->lines.items};
    ARRAY_FOR (line, &node->lines) {
        if (line->kind != ASM_LABEL) continue;
        const Name *const *key = &line->label.name->key;
        if (table_find(&block.labels, key, sizeof *key))
            refuse(checker, line->span, "this label is in the block twice", "rename one of them");
        else
            table_add(checker->arena, &block.labels, key, sizeof *key, line);
    }
    ARRAY_FOR (line, &node->lines) ARRAY_PUSH(checker->arena, &statement->lines, check_line(&block, line));
    if (!checker->at.module->is_library) {
        check_references(checker, statement);
        ARRAY_PUSH(checker->arena, &checker->asm_blocks, (AsmBlock){statement, checker->at.routine});
    }
    return statement;
}

/* Such a block works on copies of the locals (see lower/assembly.c), so nothing else may reach them meanwhile. */
void check_recursive_assembly(Checker *checker) {
    ARRAY_FOR (block, &checker->asm_blocks) {
        bool may_use_pointers = false;
        ARRAY_FOR (line, &block->statement->lines)
            may_use_pointers |= follows_pointer(line) || (line->symbol && line->symbol->kind == SYMBOL_ROUTINE);
        ARRAY_FOR (line, &block->statement->lines) {
            if (!line->symbol || !symbol_is_on_stack(line->symbol)) continue;
            if (!takes_address(line) &&
                !(may_use_pointers && line->symbol->is_pointed_to && !holds_address(line->symbol)))
                continue;
            refuse(checker, line->node->span,
                   string_format(checker->arena, "'%s' has no fixed address, because '%s' is recursive",
                                 line->symbol->name->text, line->symbol->owner->symbol->name->text),
                   "give its address to a pointer before the block, and reach it only as (Pointer),y");
            break;
        }
    }
}
