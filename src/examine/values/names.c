/* From a name to its value. */
#include <string.h>
#include <strings.h>

#include "examine/values/value.h"

static const DebugType word_type = {DEBUG_INTEGER, "word", 2, 0, UINT16_MAX, .is_hex = false};

static const Call *own_call(const Vantage *view) {
    const Call *call =
        view->stack && view->call < view->stack->calls.count ? &view->stack->calls.items[view->call] : NULL;
    return call && call->stop ? call : NULL;
}

const Call *vantage_call_of(const Vantage *view, const DebugScope *scope) {
    for (uint32_t i = own_call(view) ? view->call + 1 : 0; i--;) {
        const Call *call = &view->stack->calls.items[i];
        if (call->stop && call->stop->scope == scope) return call;
    }
    return NULL;
}

const Note *vantage_records(const Vantage *view, uint32_t *count) {
    const Call *call = own_call(view);
    *count = call ? call->stop->with_depth : 0;
    return *count ? &view->stack->notes.items[call->first_note + call->stop->scope->slot_count] : NULL;
}

static bool find_home(const Vantage *view, const DebugHome *home, const Call *call, Place *place) {
    if (home->slot != NO_DEBUG_SLOT && call)
        *place = view->stack->notes.items[call->first_note + (uint32_t)home->slot].place;
    else
        *place = (Place){.addresses = home->addresses[call ? call->context : 0]};
    return place->addresses || (home->slot != NO_DEBUG_SLOT && call);
}

Value value_of_name(const Vantage *view, const DebugName *name, const Call *call) {
    if (name->kind == DEBUG_CODE) {
        Value refusal = value_error(view, "'%s' runs the game's code, which cannot be done here", name->name);
        refusal.is_code = true;
        return refusal;
    }
    if (name->kind == DEBUG_CONSTANT) {
        if (!name->constant.data) return value_unavailable(name->type, "it is a constant that holds addresses");
        Value constant = value_of_bytes(view, name->type, name->constant);
        constant.is_constant = true;
        return constant;
    }
    Place place, bound;
    if (!find_home(view, &name->home, call, &place)) return value_unavailable(name->type, "the program never uses it");
    if (name->type->kind == DEBUG_UNTYPED) return value_unavailable(name->type, "it has no type");
    Value value;
    if (name->is_reference) {
        DebugType *pointer = ARENA_NEW(view->arena, DebugType);
        *pointer = pointer_type;
        pointer->element = name->type;
        Value address = value_at(view, pointer, place, NULL);
        value = address.number ? value_target(view, &address) : value_at(view, name->type, (Place){0}, NULL);
        if (!value.why_fixed) value.why_fixed = name->why_fixed;
    } else {
        value = value_at(view, name->type, place, name->why_fixed);
    }
    if (value.error || !name->bound_size) return value;
    if (!find_home(view, &name->bound, call, &bound)) return value_unavailable(name->type, "its length is not kept");
    value.high = name->bound_size == 1 ? value_at(view, &char_type, bound, NULL).number
                                       : (int16_t)value_at(view, &word_type, bound, NULL).number;
    return value;
}

static const DebugField *field_named(const DebugType *record, const char *text) {
    ARRAY_FOR (field, &record->fields)
        if (!strcasecmp(field->name, text)) return field;
    return NULL;
}

static const DebugName *find_in(const DebugScope *scope, const char *text) {
    ARRAY_FOR (name, &scope->names)
        if (!strcasecmp(name->name, text)) return name;
    /* Inside a function, its own name is its result. */
    const char *dot = scope->parent ? strrchr(scope->name, '.') : NULL;
    if (scope->parent && strcasecmp(text, "Result") != 0 && !strcasecmp(dot ? dot + 1 : scope->name, text))
        return find_in(scope, "Result");
    return NULL;
}

bool value_member(const Vantage *view, const Value *whole, const char *text, Value *member, bool *is_type) {
    const DebugType *type = whole->type;
    if (*is_type)
        ARRAY_FOR (each, &type->members) {
            if (strcasecmp(each->name, text) != 0) continue;
            *is_type = false;
            *member = value_number(type, each->value);
            return true;
        }
    const DebugName *name = type->others ? find_in(type->others, text) : NULL;
    const DebugField *field = name ? NULL : field_named(type, text);
    if (!name && !field) return false;
    if (name && name->kind != DEBUG_PROPERTY) {
        *member = name->kind == DEBUG_TYPE ? value_number(name->type, 0) : value_of_name(view, name, NULL);
    } else if (*is_type) {
        *member = value_error(view, "'%s' needs a variable of type %s before it", text, type->name);
    } else if (whole->error) {
        *member = *whole;
    } else {
        *member = value_field(view, whole, field ? field : &(DebugField){name->name, name->offset, name->type});
        if (name && !member->why_fixed) member->why_fixed = name->why_fixed;
    }
    *is_type = name && name->kind == DEBUG_TYPE;
    return true;
}

static bool find_in_records(const Vantage *view, const char *text, Value *value, bool *is_type) {
    uint32_t count;
    const Note *records = vantage_records(view, &count);
    while (count--) {
        const Note *record = &records[count];
        if (!record->type) {
            /* It may be a field of that record, so no other meaning is safe. */
            *value = value_unavailable(NULL, "the record of the 'with' around this is not known");
            return true;
        }
        Value whole = value_at(view, record->type, record->place, record->why_fixed);
        if (value_member(view, &whole, text, value, is_type)) return true;
    }
    return false;
}

static Value value_in(const Vantage *view, const DebugScope *scope, const DebugName *name, bool *is_type) {
    if ((*is_type = name->kind == DEBUG_TYPE)) return value_number(name->type, 0);
    const Call *call = scope->parent ? vantage_call_of(view, scope) : NULL;
    if (scope->parent && !call && name->kind < DEBUG_CONSTANT)
        return value_unavailable(name->type, "its routine has no stops in this build");
    return value_of_name(view, name, call);
}

bool vantage_has_unit(const Vantage *view, const char *name) {
    for (uint32_t i = 0; view->symbols && i < view->symbols->units.count; i++)
        if (!strcasecmp(view->symbols->units.items[i]->name, name)) return true;
    return false;
}

Value value_named(const Vantage *view, const char *unit, const char *text, bool *is_type) {
    Value value;
    *is_type = false;
    if (!unit && find_in_records(view, text, &value, is_type)) return value;
    const DebugName *name;
    for (const DebugScope *scope = !unit && own_call(view) ? own_call(view)->stop->scope : NULL; scope;
         scope = scope->parent) {
        if ((name = find_in(scope, text))) return value_in(view, scope, name, is_type);
        if (!scope->record) continue;
        Value self = scope->has_self ? value_in(view, scope, &scope->names.items[0], is_type) : (Value){0};
        self.type = scope->record;
        *is_type = !scope->has_self;
        if (value_member(view, &self, text, &value, is_type)) return value;
        *is_type = false;
    }
    /* Here one unit's routine does not hide another's variable. */
    const DebugName *routine = NULL;
    for (uint32_t i = 0; view->symbols && i < view->symbols->units.count; i++) {
        const DebugScope *scope = view->symbols->units.items[i];
        if ((unit && strcasecmp(scope->name, unit) != 0) || !(name = find_in(scope, text))) continue;
        if (name->kind != DEBUG_CODE) return value_in(view, scope, name, is_type);
        routine = name;
    }
    if (routine) return value_of_name(view, routine, NULL);
    if (!view->symbols)
        return value_error(view, "a ROM has no names, such as '%s': give the game's source, or write Mem[$0300]", text);
    return value_error(view, "nothing here is called '%s'", text);
}
