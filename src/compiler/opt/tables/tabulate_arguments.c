/* Where every call of a routine passes several constants, they go in tables, and a call passes only its row.
 *
 *     Box(2, 3, 10, 4);  Box(5, 1, 8, 8)          ->          Box(0);  Box(1), which reads X[Row], Y[Row] and so on
 *
 * Every call is known, and the tables give each the constants that it passed. */
#include <string.h>

#include "compiler/ir/build.h"
#include "compiler/ir/edit.h"
#include "compiler/opt/passes.h"

enum { MOST_COLUMNS = 16, MOST_ROWS = 256, REGISTERS = 3 };

typedef struct {
    IrValue *parameters[MOST_COLUMNS];
    uint32_t column_count, row_count;
    uint8_t rows[MOST_ROWS][MOST_COLUMNS];
} Table;

static void find_columns(Table *table, const IrRoutine *routine, IrValues calls) {
    for (IrValue *value = routine->blocks.items[0]->first; value->op == IR_PARAMETER; value = value->next) {
        bool is_constant = value->width == 8 && table->column_count < MOST_COLUMNS;
        ARRAY_FOR (call, &calls) is_constant &= ir_is_constant((*call)->args[value->constant]);
        if (is_constant) table->parameters[table->column_count++] = value;
    }
}

static uint32_t row_of(Table *table, const IrValue *call) {
    uint8_t row[MOST_COLUMNS] = {0};
    for (uint32_t i = 0; i < table->column_count; i++)
        row[i] = (uint8_t)call->args[table->parameters[i]->constant]->constant;
    uint32_t at = 0;
    while (at < table->row_count && memcmp(table->rows[at], row, sizeof row) != 0) at++;
    if (at == table->row_count) memcpy(table->rows[table->row_count++], row, sizeof row);
    return at;
}

/* An argument takes two bytes in a register and four in memory. Reading a column takes about three more than a
 * parameter. */
static bool pays(const Table *table, uint32_t call_count) {
    uint32_t columns = table->column_count, in_memory = columns - MIN(columns, (uint32_t)REGISTERS);
    return columns >= REGISTERS && call_count * 2 * (columns - 1 + in_memory) > (table->row_count + 3) * columns;
}

static void read_from_tables(const Table *table, IrRoutine *routine) {
    IrProgram *program = routine->program;
    IrBuilder builder = ir_builder_before(routine, ir_block_body(routine->blocks.items[0]));
    IrValue *row = ir_value_clone(routine, table->parameters[0]);
    row->span = 0;
    ir_insert(routine->blocks.items[0], table->parameters[0], row);
    for (uint32_t i = 0; i < table->column_count; i++) {
        uint8_t *data = ARENA_ARRAY(program->arena, uint8_t, table->row_count);
        for (uint32_t at = 0; at < table->row_count; at++) data[at] = table->rows[at][i];
        IrObject *column = ir_table_create(program, string_format(program->arena, "%s_arguments", routine->name), data,
                                           table->row_count, routine->span);
        column->is_laid_out = true;
        ir_replace(table->parameters[i], ir_load_element(&builder, 8, column, 0, row));
    }
    ir_resolve_all(routine);
}

static void tabulate(IrRoutine *routine, IrValues calls, IrRoutines callers, Arena scratch) {
    if (routine->is_recursive || routine->is_called_by_assembly || routine->context != IR_CONTEXT_MAIN ||
        calls.count < 2 || calls.count > MOST_ROWS)
        return;
    Table *table = ARENA_NEW(&scratch, Table);
    find_columns(table, routine, calls);
    ARRAY_FOR (call, &calls) row_of(table, *call);
    if (!pays(table, calls.count)) return;
    for (uint32_t i = 0; i < calls.count; i++)
        calls.items[i]->args[table->parameters[0]->constant] =
            ir_constant(callers.items[i], 8, row_of(table, calls.items[i]));
    read_from_tables(table, routine);
}

void opt_tabulate_arguments(Optimizer *optimizer, Arena scratch) {
    IrProgram *program = optimizer->program;
    IrValues *calls = ARENA_ARRAY(&scratch, IrValues, program->routine_count);
    IrRoutines *callers = ARENA_ARRAY(&scratch, IrRoutines, program->routine_count);
    IR_FOR_ROUTINES (routine, program)
        IR_FOR_BLOCKS (block, routine)
            for (IrValue *value = block->first; value; value = value->next) {
                if (value->op != IR_CALL) continue;
                ARRAY_PUSH(&scratch, &calls[value->callee->id], value);
                ARRAY_PUSH(&scratch, &callers[value->callee->id], routine);
            }
    IR_FOR_ROUTINES (routine, program) tabulate(routine, calls[routine->id], callers[routine->id], scratch);
}
