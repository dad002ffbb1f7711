/* Tables of the addresses at which the rows of a large array begin, one for the low bytes and one for the high.
 *
 *     &Map + Y * 48          ->          Map_rows_low[Y], Map_rows_high[Y]
 *
 * They cover every row that has a byte inside the array, and the whole program shares them. */
#include "base/numbers.h"
#include "compiler/opt/addresses/addresses.h"

/* Shifts and sums of two bytes, against two reads. */
static const float SAVED_CYCLES = 28, SAVED_BYTES = 14;

struct OptRows {
    IrObject *object, *halves[2];
    uint32_t size, residue;
    int64_t first;
    bool is_main;
    float wished_cycles, wished_bytes; /* What those who went without would have saved. */
    struct OptRows *next;
};

static struct OptRows *find_rows(Optimizer *optimizer, struct OptRows wanted) {
    for (struct OptRows *rows = optimizer->rows; rows; rows = rows->next) {
        if (rows->object != wanted.object || rows->size != wanted.size || rows->residue != wanted.residue ||
            rows->is_main != wanted.is_main || (rows->halves[0] && rows->first > wanted.first))
            continue;
        rows->first = MIN(rows->first, wanted.first);
        return rows;
    }
    wanted.next = optimizer->rows;
    return optimizer->rows = arena_copy(optimizer->program->arena, &wanted, 1, sizeof wanted);
}

static void make_tables(IrProgram *program, struct OptRows *rows, uint32_t count) {
    for (unsigned half = 0; half < 2; half++) {
        IrObject *table = rows->halves[half] = ir_table_create(
            program, string_format(program->arena, "%s_rows_%s", rows->object->name, half ? "high" : "low"),
            ARENA_ARRAY(program->arena, uint8_t, count), count, rows->object->span);
        table->is_laid_out = true;
        for (uint32_t i = 0; i < count; i++)
            ARRAY_PUSH(program->arena, &table->relocations,
                       (IrRelocation){i, rows->object, (int32_t)((rows->first + i) * rows->size + rows->residue),
                                      half ? IR_HIGH_HALF : IR_LOW_HALF});
    }
}

IrValue *address_of_row(Optimizer *optimizer, IrBuilder *builder, IrObject *object, IrValue *row, int64_t first_row,
                        uint32_t size, int32_t offset, float frequency) {
    /* With banks, a constant may have a copy at another address in each. */
    if (object->storage == IR_ROM && optimizer->program->has_banks) return NULL;
    int64_t skipped = floor_divide(offset, size), earliest = -1 - 255 / (int64_t)size;
    struct OptRows *rows =
        find_rows(optimizer, (struct OptRows){.object = object,
                                              .size = size,
                                              .residue = (uint32_t)floor_modulo(offset, size),
                                              .first = MIN(MAX(first_row + skipped, earliest), 0),
                                              .is_main = builder->routine->context == IR_CONTEXT_MAIN});
    int64_t count = floor_divide((int64_t)object->size - 1 - rows->residue, size) + 1 - rows->first;
    if (!rows->halves[0]) {
        rows->wished_cycles += SAVED_CYCLES * frequency;
        rows->wished_bytes += SAVED_BYTES;
        if (count < 1 || count > 256 ||
            !opt_buy(optimizer, rows->wished_cycles, (float)(2 * count) - rows->wished_bytes))
            return NULL;
        make_tables(optimizer->program, rows, (uint32_t)count);
    }
    IrValue *halves[2];
    for (unsigned half = 0; half < 2; half++)
        halves[half] = ir_load_element(builder, 8, rows->halves[half], (int32_t)(skipped - rows->first), row);
    return ir_join_bytes(builder, halves, 2);
}
