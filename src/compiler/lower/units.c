/* The initialization and finalization parts of units. `halt` may come at any point among them. */
#include "compiler/lower/lowerer.h"

static void call_block(Lowerer *lowerer, const Routine *block) {
    if (block) ir_call(lowerer->builder, lower_routine(lowerer, block), NULL);
}

static bool has_users_finalization(const Module *module) { return module->finalization && !module->is_library; }

static void set_started(Lowerer *lowerer, uint32_t count) {
    ir_store(lowerer->builder, address_of(lowerer, lowerer->started_units), constant(lowerer, 16, count));
}

void lower_initializations(Lowerer *lowerer) {
    const Program *program = lowerer->program;
    ARRAY_FOR (module, &program->modules) {
        if ((*module)->is_library) call_block(lowerer, (*module)->body);
        if (has_users_finalization(*module) && !lowerer->started_units)
            lowerer->started_units =
                ir_object_create(lowerer->ir, "started_units", IR_GLOBAL, 2, (*module)->symbol->span);
    }
    for (uint32_t i = 0; i < program->modules.count; i++) {
        const Module *module = program->modules.items[i];
        if (module != program->main && !module->is_library) call_block(lowerer, module->body);
        if (has_users_finalization(module)) set_started(lowerer, i + 1);
    }
}

void lower_finalizations(Lowerer *lowerer) {
    for (uint32_t i = lowerer->program->modules.count; i--;) {
        const Module *module = lowerer->program->modules.items[i];
        if (!has_users_finalization(module)) continue;
        IrBlock *done = new_block(lowerer);
        IrValue *started = ir_load(lowerer->builder, 16, address_of(lowerer, lowerer->started_units));
        continue_if(lowerer, ir_binary(lowerer->builder, IR_ULT, constant(lowerer, 16, i), started), done);
        set_started(lowerer, i);
        call_block(lowerer, module->finalization);
        continue_in(lowerer, done);
    }
}

void lower_library_finalizations(Lowerer *lowerer) {
    for (uint32_t i = lowerer->program->modules.count; i--;)
        if (lowerer->program->modules.items[i]->is_library)
            call_block(lowerer, lowerer->program->modules.items[i]->finalization);
}
