/* A call that may come back into this routine reuses its homes, so what is live waits in its stack frame meanwhile. */
#include "compiler/gen/prepare/live_set.h"
#include "compiler/ir/build.h"
#include "compiler/ir/edit.h"

enum { FIRST_POINTER = 1 << 20, LARGEST_INDEX = 255 };

typedef struct {
    IrValue *call;
    IrValues live;
} Site;

static void pin_frame(IrBuilder *builder, IrValue **halves, uint32_t page, uint32_t *pin_count) {
    for (uint32_t half = 0; half < 2; half++) {
        IrValue *byte = ir_load_element(
            builder, 8, builder->routine->program->stack_pointers[builder->routine->context], (int32_t)half, NULL);
        if (half && page)
            byte = IR_EMIT(builder, IR_ADC, 8, byte, ir_constant(builder->routine, 8, page),
                           ir_constant(builder->routine, 1, 0));
        halves[half] = IR_EMIT(builder, IR_COPY, 8, byte);
        halves[half]->constant = ++*pin_count;
    }
}

static void save_at(IrRoutine *routine, const Site *site, uint32_t *pin_count) {
    IrValue *halves[2];
    for (int restores = 0; restores < 2; restores++) {
        IrBuilder builder = ir_builder_before(routine, restores ? ir_after(site->call) : site->call);
        for (uint32_t i = 0; i < site->live.count; i++) {
            if (i % (LARGEST_INDEX + 1) == 0) pin_frame(&builder, halves, i / (LARGEST_INDEX + 1), pin_count);
            IrValue *index = ir_constant(routine, 8, i), *value = site->live.items[i];
            if (restores)
                IR_EMIT(&builder, IR_COPY, 0, IR_EMIT(&builder, IR_LOAD, 8, index, halves[0], halves[1]), value);
            else
                IR_EMIT(&builder, IR_STORE, 0, value, index, halves[0], halves[1]);
        }
    }
}

/* The call's arguments are where gen_prepare put them: in registers, or stored just before it. */
static void set_frame_size(Work *work, IrValue *call, uint32_t size) {
    const Convention *convention = &work->generator->conventions[call->callee->id];
    IrBuilder builder = ir_builder_before(work->routine, call);
    for (uint32_t i = 0, position = 0; i < 2; i++) {
        struct Passing passing = convention->parameters[i];
        IrValue *byte = ir_constant(work->routine, 8, size >> 8 * i);
        if (passing.how == IN_MEMORY)
            ir_store_element(&builder, passing.place.object, passing.place.offset, NULL, byte);
        else if (passing.how < IN_MEMORY)
            call->args[position++] = byte;
    }
}

static bool may_come_back(const IrRoutine *routine, const IrValue *value) {
    if (value->op != IR_ASSEMBLY) return value->op == IR_CALL && value->callee->component == routine->component;
    ARRAY_FOR (line, &value->assembly->lines)
        if (line->routine && line->routine->component == routine->component) return true;
    return false;
}

void gen_save_across_recursion(Work *work) {
    IrRoutine *routine = work->routine;
    gen_find_liveness(work);
    LiveSet live = live_set_create(work);
    ARRAY(Site) sites = {0};
    IrValues movers = {0};
    uint32_t size = 0, pin_count = FIRST_POINTER;
    IR_FOR_BLOCKS (block, routine) {
        live_set_at_end(&live, block);
        for (IrValue *value = block->last; value; value = value->previous) {
            live_set_remove(&live, value);
            if (value->sizes_frame) ARRAY_PUSH(work->arena, &movers, value);
            if (may_come_back(routine, value)) {
                IrValues saved = {arena_copy(work->arena, live.members.items, live.members.count, sizeof(IrValue *)),
                                  live.members.count, live.members.count};
                ARRAY_PUSH(work->arena, &sites, (Site){value, saved});
                size = MAX(size, saved.count);
            }
            live_set_add_operands(&live, value);
        }
    }
    ARRAY_FOR (site, &sites) save_at(routine, site, &pin_count);
    ARRAY_FOR (call, &movers) set_frame_size(work, *call, size);
}
