/* From the checked tree and the linked image to the plain data of base/debug/symbols.h. */
#include <string.h>

#include "base/table.h"
#include "compiler/check/checker.h"
#include "compiler/debug/debug.h"
#include "compiler/ir/storage.h"

_Static_assert((int)IR_CONTEXT_COUNT == (int)DEBUG_CONTEXTS, "a home has addresses for each context");

typedef struct {
    Arena *arena;
    const Image *image;
    const StopPlan *plan;
    Table types;
    DebugScope **of_routine;
    ARRAY(DebugScope *) of_module; /* In the program's order. */
} Exporter;

static DebugTypeKind kind_of(const Type *type) {
    switch (type->kind) {
    case TYPE_INTEGER:
    case TYPE_DISTINCT: return DEBUG_INTEGER;
    case TYPE_FIXED: return DEBUG_FIXED;
    case TYPE_REAL: return DEBUG_REAL;
    case TYPE_BOOLEAN: return DEBUG_BOOLEAN;
    case TYPE_CHAR: return DEBUG_CHAR;
    case TYPE_ENUM: return DEBUG_ENUM;
    case TYPE_POINTER: return DEBUG_POINTER;
    case TYPE_ROUTINE: return DEBUG_ROUTINE;
    case TYPE_SET: return DEBUG_SET;
    case TYPE_STRING: return DEBUG_STRING;
    case TYPE_ARRAY: return DEBUG_ARRAY;
    case TYPE_OPEN_ARRAY: return DEBUG_OPEN_ARRAY;
    case TYPE_RECORD: return DEBUG_RECORD;
    case TYPE_ERROR:
    case TYPE_VOID: break;
    }
    return DEBUG_UNTYPED;
}

static void export_name(Exporter *exporter, DebugScope *scope, const Symbol *symbol, const char *text);

static const DebugScope *export_others(Exporter *exporter, const Type *record) {
    DebugScope *scope = ARENA_NEW(exporter->arena, DebugScope);
    scope->name = record->name;
    ARRAY_FOR (member, &record->fields->symbols)
        if ((*member)->kind != SYMBOL_FIELD) export_name(exporter, scope, *member, NULL);
    return scope;
}

static const DebugType *export_type(Exporter *exporter, const Type *type) {
    if (!type) return NULL;
    Arena *arena = exporter->arena;
    DebugType *result = table_find(&exporter->types, &type, sizeof type);
    if (result) return result;
    table_add(arena, &exporter->types, arena_copy(arena, &type, 1, sizeof type), sizeof type,
              result = ARENA_NEW(arena, DebugType));
    *result = (DebugType){.kind = kind_of(type),
                          .name = type_describe(arena, type),
                          .size = type->kind == TYPE_REAL ? sizeof(double) : type->size,
                          .low = type->low,
                          .high = type->high,
                          .is_hex = type->kind == TYPE_DISTINCT};
    result->element = export_type(exporter, type->element);
    result->index = export_type(exporter, type->index);
    if (type->kind == TYPE_RECORD)
        ARRAY_FOR (field, &type->members)
            if ((*field)->kind == SYMBOL_FIELD)
                ARRAY_PUSH(arena, &result->fields,
                           (DebugField){(*field)->name->text, (*field)->offset, export_type(exporter, (*field)->type)});
    if (type->kind == TYPE_RECORD && type->fields) result->others = export_others(exporter, type);
    if (type->kind == TYPE_ENUM)
        ARRAY_FOR (member, &type->base->members)
            ARRAY_PUSH(arena, &result->members, (DebugMember){(*member)->name->text, (*member)->value->value});
    return result;
}

static const uint16_t *addresses_of(Arena *arena, const IrObject *object, uint32_t size) {
    uint16_t *addresses = ARENA_ARRAY(arena, uint16_t, size + 1);
    for (uint32_t i = 0; i < size; i++) {
        IrBytePlace place = ir_locate_byte(object, i);
        addresses[i] = (uint16_t)(place.object->address + place.offset);
    }
    return addresses;
}

/* `size` is as declared. Each context's copy of a local has the name and the place in the source of the original. */
static DebugHome home_of(const Exporter *exporter, const IrObject *original, uint32_t size, int slot) {
    DebugHome home = {.slot = slot};
    if (original->storage != IR_LOCAL) {
        home.addresses[0] = addresses_of(exporter->arena, original, size);
        for (int context = 1; context < DEBUG_CONTEXTS; context++) home.addresses[context] = home.addresses[0];
        return home;
    }
    ARRAY_FOR (each, &exporter->image->program->objects) {
        const IrObject *object = *each;
        if (slot == NO_DEBUG_SLOT && object->is_used && object->storage == IR_LOCAL && object->name == original->name &&
            !memcmp(&object->span, &original->span, sizeof object->span))
            home.addresses[object->owner->context] = addresses_of(exporter->arena, object, size);
    }
    return home;
}

static const char *why_fixed(const Exporter *exporter, const PlannedVariable *variable) {
    const DebugRequest *request = &exporter->plan->request;
    if (variable->symbol->is_read_only) return "it is a constant parameter";
    if (!request->has_stops) return NULL;
    if (variable->is_counter) return "it is the counter of a 'for' loop";
    return request->allows_setting ? NULL : "this build had no time or room to allow for that";
}

static void export_storage(const Exporter *exporter, const PlannedVariable *variable, DebugName *name) {
    const Type *type = variable->symbol->type;
    uint32_t size = variable->is_reference ? 2 : type->kind == TYPE_OPEN_ARRAY ? variable->object->size : type->size;
    name->home = home_of(exporter, variable->object, size, variable->slot);
    name->is_reference = variable->is_reference;
    name->why_fixed = why_fixed(exporter, variable);
    if (!variable->bound) return;
    name->bound_size = variable->bound->size;
    name->bound = home_of(exporter, variable->bound, name->bound_size,
                          variable->slot == NO_DEBUG_SLOT ? NO_DEBUG_SLOT : variable->slot + 1);
}

/* `X: byte absolute Y` is a part of Y's home. */
static void export_alias(const Exporter *exporter, const Symbol *symbol, DebugName *name) {
    int64_t offset = 0;
    const Symbol *root = expr_fixed_root(symbol->alias, &offset);
    const PlannedVariable *variable = root ? exporter->plan->variables[root->id] : NULL;
    if (!variable || offset < 0 || offset + symbol->type->size > root->type->size ||
        (offset && (variable->is_reference || variable->slot != NO_DEBUG_SLOT)))
        return;
    export_storage(exporter, variable, name);
    for (int context = 0; context < DEBUG_CONTEXTS; context++)
        if (name->home.addresses[context]) name->home.addresses[context] += offset;
}

static Bytes constant_bytes(Arena *arena, const Expr *value) {
    if (value->kind == EXPR_REAL) return (Bytes){arena_copy(arena, &value->real, 1, sizeof(double)), sizeof(double)};
    if (value->kind == EXPR_SET && !value->items.count) return value->bytes;
    if (value->kind != EXPR_CONSTANT && (value->kind != EXPR_STRING || value->bytes.size > STRING_CAPACITY_LIMIT))
        return (Bytes){0};
    Text bytes = {.arena = arena};
    for (unsigned i = 0; i < (value->kind == EXPR_CONSTANT ? sizeof value->value : 1); i++)
        text_append(
            &bytes,
            &(uint8_t){(uint8_t)(value->kind == EXPR_CONSTANT ? (uint64_t)value->value >> 8 * i : value->bytes.size)},
            1);
    if (value->kind == EXPR_STRING) text_append(&bytes, value->bytes.data, value->bytes.size);
    return text_bytes(&bytes);
}

static void export_property(const Symbol *property, DebugName *name) {
    const Symbol *field = property->reader;
    name->kind = field && field->kind == SYMBOL_FIELD ? DEBUG_PROPERTY : DEBUG_CODE;
    name->offset = field ? field->offset : 0;
    if (property->writer != field) name->why_fixed = "the property does not write the field that it reads";
}

/* `text` is NULL for the symbol's own name. */
static void export_name(Exporter *exporter, DebugScope *scope, const Symbol *symbol, const char *text) {
    if (!symbol || !symbol->type || symbol->state != SYMBOL_RESOLVED) return;
    DebugName name = {.name = text                ? text
                              : symbol->is_result ? "Result"
                                                  : symbol->name->text,
                      .home.slot = NO_DEBUG_SLOT,
                      .bound.slot = NO_DEBUG_SLOT};
    const PlannedVariable *variable = exporter->plan->variables[symbol->id];
    if (symbol->kind == SYMBOL_TYPE) {
        name.kind = DEBUG_TYPE;
    } else if (symbol->kind == SYMBOL_CONSTANT && symbol->value) {
        name.kind = DEBUG_CONSTANT;
        name.constant = constant_bytes(exporter->arena, symbol->value);
    } else if (symbol->kind == SYMBOL_PROPERTY) {
        export_property(symbol, &name);
    } else if (symbol->kind == SYMBOL_ROUTINE && !scope->is_library) {
        name.kind = DEBUG_CODE;
    } else if (symbol->kind != SYMBOL_VARIABLE || scope->is_library) {
        return;
    } else if (symbol->is_read_only && !symbol->is_parameter && symbol->data) {
        name.kind = DEBUG_CONSTANT;
        if (!symbol->data->addresses.count)
            name.constant = (Bytes){symbol->data->bytes, symbol->type->kind == TYPE_STRING ? symbol->data->bytes[0] + 1u
                                                                                           : symbol->type->size};
    } else {
        name.kind = symbol->is_parameter ? DEBUG_PARAMETER : symbol->is_result ? DEBUG_RESULT : DEBUG_VARIABLE;
        if (variable) export_storage(exporter, variable, &name);
        if (symbol->alias) export_alias(exporter, symbol, &name);
    }
    name.type = export_type(exporter, symbol->type);
    ARRAY_PUSH(exporter->arena, &scope->names, name);
}

/* A block lists its records' members too. Of those, a class variable is shown with the block's own. */
static void export_declared(Exporter *exporter, DebugScope *scope, const Symbol *symbol) {
    const Symbol *record = symbol_record(symbol);
    if (!record)
        export_name(exporter, scope, symbol, NULL);
    else if (symbol->kind == SYMBOL_VARIABLE)
        export_name(exporter, scope, symbol,
                    string_format(exporter->arena, "%s.%s", record->name->text, symbol->name->text));
}

static const DebugScope *scope_of_module(const Exporter *exporter, const Module *module) {
    uint32_t at = 0;
    while (exporter->plan->program->modules.items[at] != module) at++;
    return exporter->of_module.items[at];
}

static const DebugScope *export_routine(Exporter *exporter, const Routine *routine) {
    if (exporter->of_routine[routine->id]) return exporter->of_routine[routine->id];
    const PlannedRoutine *planned = &exporter->plan->routines[routine->id];
    DebugScope *scope = exporter->of_routine[routine->id] = ARENA_NEW(exporter->arena, DebugScope);
    *scope = (DebugScope){.name = planned->code ? planned->code->name : routine->symbol->name->text,
                          .parent = routine->parent ? export_routine(exporter, routine->parent)
                                                    : scope_of_module(exporter, routine->symbol->module),
                          .rereads_variables = !planned->is_in_interrupt,
                          .slot_count = planned->slot_count};
    export_name(exporter, scope, routine->self, NULL);
    scope->has_self = routine->self;
    if (symbol_record(routine->symbol)) scope->record = export_type(exporter, symbol_record(routine->symbol)->type);
    ARRAY_FOR (parameter, &routine->parameters) export_name(exporter, scope, *parameter, NULL);
    export_name(exporter, scope, routine->result, NULL);
    if (routine->declaration)
        ARRAY_FOR (symbol, &routine->scope->symbols)
            if (!(*symbol)->is_parameter && !(*symbol)->is_result) export_declared(exporter, scope, *symbol);
    return scope;
}

static void export_units(Exporter *exporter, DebugSymbols *symbols) {
    const Program *program = exporter->plan->program;
    ARRAY_FOR (each, &program->modules) {
        const Module *module = *each;
        DebugScope *scope = ARENA_NEW(exporter->arena, DebugScope);
        const Symbol *named = (module->whole ? module->whole : module)->symbol;
        *scope = (DebugScope){.name = named->name->text, .is_library = module->is_library};
        ARRAY_FOR (symbol, &module->symbols)
            if (!module->is_library || (*symbol)->is_exported) export_declared(exporter, scope, *symbol);
        ARRAY_PUSH(exporter->arena, &exporter->of_module, scope);
    }
    for (int is_library = 0; is_library < 2; is_library++)
        for (uint32_t i = exporter->of_module.count; i--;)
            if (exporter->of_module.items[i]->is_library == is_library)
                ARRAY_PUSH(exporter->arena, &symbols->units, exporter->of_module.items[i]);
}

static void add_site(const Exporter *exporter, DebugSymbols *symbols, DebugSite site) {
    for (int32_t at = (int32_t)site.prg_offset; at >= 0; at = debug_earlier_copy(symbols, (uint32_t)at))
        ARRAY_PUSH(exporter->arena, &symbols->sites, (DebugSite){(uint32_t)at, site.stop, site.context});
}

static void export_sites(const Exporter *exporter, DebugSymbols *symbols) {
    ARRAY_FOR (each, &exporter->image->fragments) {
        const Fragment *fragment = *each;
        for (uint32_t i = 0; fragment->code && i < fragment->code->lines.count; i++) {
            int32_t stop = stop_marked_by(&fragment->code->lines.items[i]);
            if (stop >= 0 && (uint32_t)stop < symbols->stops.count)
                add_site(exporter, symbols,
                         (DebugSite){fragment_prg_offset(fragment) + fragment->line_offsets[i], (uint32_t)stop,
                                     (uint8_t)fragment->code->routine->context});
        }
    }
}

/* Each context has a copy of the slots, which only its own code names. */
static void export_slots(const Exporter *exporter, DebugSymbols *symbols) {
    ARRAY_FOR (fragment, &exporter->image->fragments) {
        const Code *code = (*fragment)->code;
        for (uint32_t i = 0; code && i < code->lines.count; i++) {
            const IrObject *object = code->lines.items[i].object;
            if (object && object->name == exporter->plan->slots->name)
                symbols->slots[code->routine->context] = object->address;
        }
    }
}

static void export_stopless(const Exporter *exporter, DebugSymbols *symbols, const PlannedRoutine *planned) {
    const Routine *routine = planned->routine;
    StoplessRoutine stopless = {planned->body.start, planned->body, planned->code, true};
    if (routine->declaration && routine->declaration->span.file == stopless.body.file)
        stopless.heading = routine->declaration->span.start;
    if (routine->declaration)
        ARRAY_FOR (symbol, &routine->scope->symbols) stopless.is_innermost &= (*symbol)->kind != SYMBOL_ROUTINE;
    ARRAY_PUSH(exporter->arena, &symbols->stopless, stopless);
}

const DebugSymbols *debug_symbols(const Image *image, const StopPlan *plan) {
    Arena *arena = image->program->arena;
    Exporter exporter = {arena, image, plan,
                         .of_routine = ARENA_ARRAY(arena, DebugScope *, plan->program->routines.count)};
    DebugSymbols *symbols = ARENA_NEW(arena, DebugSymbols);
    *symbols = (DebugSymbols){.sources = plan->sources,
                              .has_banks = image->program->has_banks,
                              .repeated_bytes = image_repeated_bytes(image)};
    export_units(&exporter, symbols);
    ARRAY_FOR (planned, &plan->stops) {
        ARRAY_PUSH(arena, &symbols->stops, planned->stop);
        ARRAY_LAST(&symbols->stops).scope = export_routine(&exporter, planned->routine);
    }
    export_sites(&exporter, symbols);
    if (plan->slots) export_slots(&exporter, symbols);
    for (uint32_t id = 0; id < plan->program->routines.count; id++) {
        const PlannedRoutine *planned = &plan->routines[id];
        const IrRoutine *code = planned->code;
        if (planned->body.file && (!code || !planned->has_stops)) export_stopless(&exporter, symbols, planned);
        if (code && code->handle) ARRAY_PUSH(arena, &symbols->routines, (DebugMember){code->name, code->handle});
    }
    return symbols;
}
