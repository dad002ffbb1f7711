/* The bodies of the library's routines that write to the board. Their attribute says which writes are meant. */
#include "compiler/ir/board.h"
#include "compiler/lower/lowerer.h"

/* The first parameter chooses the window, and the second is the operand. It leaves the board ready to switch part
 * of a bank. */
static void select_tiles(Lowerer *lowerer, IrObject *registers) {
    IrBuilder *builder = lowerer->builder;
    const BoardTiles *tiles = lowerer->ir->board->tiles;
    IrValue *first_kib = ir_parameter(builder, 0), *operand = ir_parameter(builder, 1);
    IrBlock *done = new_block(lowerer);
    for (uint32_t i = 0; i < tiles->window_count; i++) {
        IrBlock *chosen = new_block(lowerer), *next = new_block(lowerer);
        ir_branch(builder, ir_binary_constant(builder, IR_EQ, first_kib, tiles->windows[i].first_kib), chosen, next);
        builder->block = chosen;
        ir_write_board(builder, registers, tiles->windows[i].select, operand);
        ir_jump(builder, done);
        builder->block = next;
    }
    continue_in(lowerer, done);
    ir_write_board(builder, registers, lowerer->ir->board->banks->prepare_part, NULL);
}

void lower_board_writes(Lowerer *lowerer, const Symbol *routine) {
    const BoardSpec *board = lowerer->ir->board;
    const struct {
        const char *name;
        BoardWrites writes;
    } lists[] = {{"select_bank", board->banks->select},
                 {"prepare_part", board->banks->prepare_part},
                 {"select_part", board->banks->select_part},
                 {"start_line_counter", board->line_counter->start},
                 {"stop_line_counter", board->line_counter->stop}};
    const Name *wanted = symbol_attribute(routine, ATTRIBUTE_WRITES_BOARD)->arguments.items[0]->name.name;
    IrBuilder *builder = lowerer->builder;
    IrObject *registers = ir_board_registers(lowerer->ir);
    if (name_is(wanted, "select_tiles")) select_tiles(lowerer, registers);
    for (size_t i = 0; i < COUNT_OF(lists); i++)
        if (name_is(wanted, lists[i].name))
            ir_write_board(builder, registers, lists[i].writes,
                           builder->routine->parameters.count ? ir_parameter(builder, 0) : NULL);
}
