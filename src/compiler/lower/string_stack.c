/* The string arguments of recursive calls, as in `Walk(Path + '/')`. In the routine's frame, each would take its whole
 * capacity at every level: 256 bytes, where the text has ten. So a console program builds them on a stack in
 * lib/rtl/system.pas, where each takes only its length, and drops them when the call returns. */
#include "compiler/lower/lowerer.h"

/* That stack takes 2.5 KiB, so it is only for programs that leave much RAM free. */
enum { MOST_GLOBAL_BYTES = 4096, LEAST_CAPACITY = 64 };

static bool leaves_room(const Lowerer *lowerer) {
    uint64_t bytes = 0;
    ARRAY_FOR (object, &lowerer->ir->objects) bytes += (*object)->is_observed ? (*object)->size : 0;
    return lowerer->ir->is_console_program && bytes <= MOST_GLOBAL_BYTES;
}

bool goes_on_string_stack(const Lowerer *lowerer, const Expr *call, uint32_t index) {
    if (!call->symbol) return false;
    const Expr *argument = call->items.items[index];
    const Symbol *parameter = call->symbol->type->members.items[index];
    /* A call inside the argument might use the stack while the argument is half built. */
    bool is_built_here = (argument->kind == EXPR_BINARY || argument->kind == EXPR_INTRINSIC) && !argument->has_call;
    return parameter->type->kind == TYPE_STRING && parameter->type->high >= LEAST_CAPACITY && is_built_here &&
           lowerer->frame.routine->cycle && call->symbol->routine->cycle == lowerer->frame.routine->cycle &&
           leaves_room(lowerer);
}

IrValue *string_stack_push(Lowerer *lowerer, const Type *type, const Expr *value) {
    IrValue *address = call_system(lowerer, "OpenStackedString", NULL);
    lower_store(lowerer, address, type, NULL, value);
    call_system(lowerer, "CloseStackedString", NULL);
    return address;
}

void string_stack_pop(Lowerer *lowerer, IrValue *first) { CALL_SYSTEM(lowerer, "DropStackedStrings", first); }
