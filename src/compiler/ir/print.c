#include "compiler/ir/print.h"

#include <ctype.h>

/* Names are not unique, so the id comes first, and whatever could end the word is left out. */
static void print_name(Text *out, char sigil, uint32_t id, const char *name) {
    text_printf(out, " %c%u.", sigil, id);
    for (; *name; name++) text_append(out, isalnum((unsigned char)*name) || *name == '.' ? name : "_", 1);
}

static void print_operand(Text *out, const IrValue *value) {
    if (value->op == IR_CONSTANT) {
        text_printf(out, " %u:%u", value->constant, value->width);
    } else if (value->op == IR_ADDRESS) {
        print_name(out, "&<>"[value->width == 16 ? 0 : 1 + value->constant], value -> object -> id,
                   value -> object -> name);
        if (value->offset) text_printf(out, "%+d", value->offset);
    } else {
        text_printf(out, " v%u", value->id);
    }
}

static void print_value(Text *out, const IrValue *value) {
    text_printf(out, "    ");
    if (value->width || value->op == IR_CALL) text_printf(out, "v%u:%u = ", value->id, value->width);
    text_printf(out, "%s", ir_ops[value->op].spelling);
    for (uint32_t i = 0; i < value->arg_count; i++) print_operand(out, value->args[i]);
    if (value->op == IR_CALL && value->callee) print_name(out, '!', value->callee->id, value->callee->name);
    if (value->object && value->op != IR_PHI) print_name(out, '@', value->object->id, value->object->name);
    if (value->offset && value->op != IR_PHI) text_printf(out, " offset=%d", value->offset);
    if (value->scale > 1) text_printf(out, " scale=%u", value->scale);
    if (value->constant) text_printf(out, " number=%u", value->constant);
    if (value->op == IR_ASSUME) text_printf(out, " least=%u span=%u", value->least, value->span);
    if (value->is_volatile) text_printf(out, " volatile");
    if (value->is_counted) text_printf(out, " counted");
    if (value->op == IR_SWITCH)
        ARRAY_FOR (each, value->cases) text_printf(out, " case=%u,%u,%u", each->low, each->high, each->successor);
    if (ir_has(value, IR_TRAIT_TERMINATES))
        ARRAY_FOR (successor, &value->block->successors) text_printf(out, " b%u", (*successor)->id);
    if (value->name) text_printf(out, " ; %s", value->name);
    text_printf(out, "\n");
}

static void print_routine(Text *out, const IrRoutine *routine) {
    text_printf(out, "\nroutine");
    print_name(out, '!', routine->id, routine->name);
    ARRAY_FOR (width, &routine->parameters) text_printf(out, " parameter=%u", *width);
    ARRAY_FOR (width, &routine->results) text_printf(out, " result=%u", *width);
    if (routine->handle) text_printf(out, " handle=%u", routine->handle);
    for (unsigned context = 0; context < IR_CONTEXT_COUNT; context++)
        if (routine->program->entries[context] == routine) text_printf(out, " entry=%u", context);
    text_printf(out, "\n");
    IR_FOR_BLOCKS (block, routine) {
        text_printf(out, "block b%u", block->id);
        ARRAY_FOR (predecessor, &block->predecessors) text_printf(out, " b%u", (*predecessor)->id);
        if (block->loop_bound) text_printf(out, " bound=%u", block->loop_bound);
        text_printf(out, "\n");
        for (const IrValue *value = block->first; value; value = value->next) print_value(out, value);
    }
}

static void print_object(Text *out, const IrObject *object) {
    text_printf(out, "object");
    print_name(out, '@', object->id, object->name);
    text_printf(out, " %s size=%u", (const char *[]){"global", "local", "rom", "hardware", "slot"}[object->storage],
                object->size);
    if (object->owner) print_name(out, '!', object->owner->id, object->owner->name);
    if (object->storage == IR_HARDWARE) text_printf(out, " address=%u", object->address);
    if (object->is_observed) text_printf(out, " observed");
    if (object->is_captured) text_printf(out, " captured");
    if (object->is_page_aligned) text_printf(out, " aligned");
    for (uint32_t i = 0; object->data && i < object->size; i++)
        text_printf(out, i ? "%02X" : " data=%02X", object->data[i]);
    ARRAY_FOR (relocation, &object->relocations)
        text_printf(out, " points=%u,%u,%d", relocation->offset, relocation->target->id, relocation->addend);
    text_printf(out, "\n");
}

void ir_print_program(Text *out, const IrProgram *program) {
    ARRAY_FOR (object, &program->objects)
        if ((*object)->is_used && (*object)->storage != IR_SLOT) print_object(out, *object);
    IR_FOR_ROUTINES (routine, program) print_routine(out, routine);
}
