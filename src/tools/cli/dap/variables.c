/* Scopes, the trees of values in them, and expressions. */
#include <inttypes.h>
#include <string.h>

#include "console/probe.h"
#include "tools/cli/dap/adapter_state.h"
#include "tools/scripts/script_reader.h"

/* A row of the tree: a Pascal value, or a fact about the console, which is only text. */
typedef struct {
    const char *name, *text;
    Handle handle;
    bool is_folder;
} Child;

typedef ARRAY(Child) Children;

void adapter_forget_handles(Adapter *adapter) {
    adapter->first_handle = (adapter->first_handle + adapter->handles.count) % (INT32_MAX / 2) + 1;
    adapter->handles.items = NULL;
    adapter->handles.count = adapter->handles.capacity = 0;
    adapter->stop_arena = adapter->empty_stop_arena;
    json_decref(adapter->frames);
    adapter->frames = NULL;
}

json_int_t handle_add(Adapter *adapter, Handle handle) {
    ARRAY_PUSH(&adapter->stop_arena, &adapter->handles, handle);
    return adapter->first_handle + adapter->handles.count - 1;
}

const Handle *handle_at(Adapter *adapter, const json_t *arguments, const char *key) {
    int64_t index = integer_at(arguments, key, 0) - adapter->first_handle;
    if (index >= 0 && index < adapter->handles.count) return &adapter->handles.items[index];
    adapter_refuse(adapter, "'%s' is missing, or is from before the game last moved", key);
    return NULL;
}

Vantage adapter_vantage(Adapter *adapter, uint32_t call) {
    const Target *target = adapter->target;
    return (Vantage){&adapter->stop_arena, target->console, target->game.symbols, debugger_calls(target->debugger),
                     call};
}

bool vantage_at(Adapter *adapter, const json_t *arguments, Vantage *view) {
    const Handle *frame =
        json_is_integer(json_object_get(arguments, "frameId")) ? handle_at(adapter, arguments, "frameId") : NULL;
    *view = adapter_vantage(adapter, frame ? frame->call : NO_CALL);
    return !adapter->refusal;
}

static void add_value(const Vantage *view, Children *children, const char *name, Value value, const char *expression) {
    ARRAY_PUSH(view->arena, children, (Child){name, NULL, {HANDLE_VALUE, view->call, value, expression}, false});
}

static void add_text(const Vantage *view, Children *children, const char *name, const char *text) {
    ARRAY_PUSH(view->arena, children, (Child){name, text, {.value.error = "it is not a variable"}, false});
}

/* A name that means something else here is written with its unit, or has no expression. */
static void add_names(const Vantage *view, Children *children, const DebugScope *scope, const Call *call) {
    ARRAY_FOR (name, &scope->names) {
        if (name->kind >= DEBUG_CONSTANT) continue;
        Value value = value_of_name(view, name, call), meant = expression_value(view, name->name);
        bool is_hidden = meant.type != value.type || value_address(&meant, 0) != value_address(&value, 0);
        const char *expression = !is_hidden ? name->name
                                 : call     ? NULL
                                            : string_format(view->arena, "%s.%s", scope->name, name->name);
        const char *label = is_hidden ? string_format(view->arena, "%s.%s", scope->name, name->name) : name->name;
        add_value(view, children, label, value, expression);
    }
}

static void list_locals(const Vantage *view, Children *children) {
    if (view->call == NO_CALL) return;
    const Call *call = &view->stack->calls.items[view->call];
    for (const DebugScope *scope = call->stop->scope; scope->parent; scope = scope->parent)
        if (vantage_call_of(view, scope)) add_names(view, children, scope, vantage_call_of(view, scope));
    uint32_t count;
    const Note *records = vantage_records(view, &count);
    for (uint32_t i = 0; i < count; i++)
        add_value(view, children, string_format(view->arena, i ? "(with %u)" : "(with)", i + 1),
                  records[i].type ? value_at(view, records[i].type, records[i].place, records[i].why_fixed)
                                  : value_unavailable(NULL, "a function chose this record"),
                  i + 1 == count ? "" : NULL);
}

static int64_t element_count(const Value *value) {
    if (value->error || (value->type->kind != DEBUG_ARRAY && value->type->kind != DEBUG_OPEN_ARRAY)) return 0;
    return MAX(value->high - (value->type->kind == DEBUG_ARRAY ? value->type->low : 0) + 1, 0);
}

static const char *part_expression(const Vantage *view, const char *whole, const char *joint, const char *part) {
    return whole ? string_format(view->arena, "%s%s%s", whole, *whole ? joint : "", part) : NULL;
}

static void list_parts(const Vantage *view, Children *children, const Handle *parent, int64_t first, int64_t count) {
    const Value *value = &parent->value;
    const DebugType *type = value->type;
    if (type->kind == DEBUG_POINTER) {
        Value pointer = value->has_place ? value_at(view, type, value->place, NULL) : *value;
        add_value(view, children, "^", value_target(view, &pointer),
                  part_expression(view, parent->expression, "", "^"));
    }
    ARRAY_FOR (field, &type->fields)
        add_value(view, children, field->name, value_field(view, value, field),
                  part_expression(view, parent->expression, ".", field->name));
    for (int64_t i = first; i < element_count(value) && (!count || i < first + count); i++) {
        int64_t index = i + (type->kind == DEBUG_ARRAY ? type->low : 0);
        Value subscript = value_number(type->kind == DEBUG_ARRAY && type->index ? type->index : &integer_type, index);
        const char *name = string_format(view->arena, "[%s]", value_text(view, &subscript, false));
        add_value(view, children, name, value_element(view, value, index),
                  part_expression(view, parent->expression, "", name));
    }
}

static const char *buttons_text(const Vantage *view, uint8_t pad) {
    Text text = {.arena = view->arena};
    for (int button = 0; button < 8; button++)
        if (pad >> button & 1) text_printf(&text, "%s%s", text.length ? "+" : "", button_names[button]);
    return text.length ? text.chars : "-";
}

static void add_folder(const Vantage *view, Children *children, const char *name, const char *text, HandleKind kind) {
    ARRAY_PUSH(view->arena, children, (Child){name, text, {kind, .value.error = "it is not a variable"}, true});
}

static uint32_t count_late_frames(const Target *target) {
    uint32_t count = 0;
    for (uint32_t frame = 0; frame < MIN(target->is_late.count, console_frames(target->console)); frame++)
        count += target->is_late.items[frame];
    return count;
}

static void list_console(const Vantage *view, Children *children, const Target *target) {
    Console *console = target->console;
    Arena *arena = view->arena;
    Beam beam = console_beam(console);
    add_value(view, children, "Frame", value_number(&integer_type, console_frames(console)), NULL);
    if (target->game.debug)
        add_value(view, children, "Late frames", value_number(&integer_type, count_late_frames(target)), NULL);
    add_value(view, children, "Scanline", value_number(&integer_type, beam.scanline), NULL);
    add_value(view, children, "Dot", value_number(&integer_type, beam.dot), NULL);
    add_value(view, children, "Cycles", value_number(&integer_type, (int64_t)console_cpu_cycles(console)), NULL);
    add_text(view, children, "Pad 1", buttons_text(view, probe_pad(console, 0)));
    add_text(view, children, "Pad 2", buttons_text(view, probe_pad(console, 1)));
    add_folder(view, children, "Palettes",
               string_format(arena, "backdrop $%02X", console_peek_video(console, PALETTE_START)), HANDLE_PALETTES);
    add_folder(view, children, "Registers", string_format(arena, "PC $%04X", console_registers(console).pc),
               HANDLE_REGISTERS);
}

static void list_palettes(const Vantage *view, Children *children) {
    for (unsigned palette = 0; palette < 8; palette++) {
        Text text = {.arena = view->arena};
        for (unsigned color = 0; color < 4; color++)
            text_printf(
                &text, "%s$%02X", color ? " " : "",
                console_peek_video(view->console, (uint16_t)(PALETTE_START + (color ? 4 * palette + color : 0))));
        add_text(view, children,
                 string_format(view->arena, "%s %u", palette < 4 ? "Background" : "Sprites", palette % 4), text.chars);
    }
}

static void list_registers(const Vantage *view, Children *children) {
    CpuRegisters cpu = console_registers(view->console);
    const Ppu *ppu = probe_attach(view->console).ppu;
    const struct {
        const char *name;
        unsigned value;
    } bytes[] = {{"A", cpu.a},
                 {"X", cpu.x},
                 {"Y", cpu.y},
                 {"S", cpu.s},
                 {"P", cpu.p},
                 {"PPU control", ppu->control},
                 {"PPU mask", ppu->mask},
                 {"PPU status", ppu->status}};
    add_text(view, children, "PC", string_format(view->arena, "$%04X", cpu.pc));
    for (size_t i = 0; i < COUNT_OF(bytes); i++)
        add_text(view, children, bytes[i].name, string_format(view->arena, "$%02X", bytes[i].value));
    add_text(view, children, "PPU address", string_format(view->arena, "$%04X", ppu->address));
}

static Children list_children(Adapter *adapter, Handle parent, int64_t first, int64_t count) {
    Vantage view = adapter_vantage(adapter, parent.call);
    Children children = {0};
    switch (parent.kind) {
    case HANDLE_FRAME: break;
    case HANDLE_LOCALS: list_locals(&view, &children); break;
    case HANDLE_GLOBALS:
        ARRAY_FOR (unit, &view.symbols->units)
            if (!(*unit)->is_library) add_names(&view, &children, *unit, NULL);
        break;
    case HANDLE_VALUE: list_parts(&view, &children, &parent, first, count); break;
    case HANDLE_CONSOLE: list_console(&view, &children, adapter->target); break;
    case HANDLE_PALETTES: list_palettes(&view, &children); break;
    case HANDLE_REGISTERS: list_registers(&view, &children); break;
    }
    return children;
}

bool find_child(Adapter *adapter, const Handle *parent, const char *name, Handle *child) {
    Children children = list_children(adapter, *parent, 0, 0);
    ARRAY_FOR (each, &children) {
        if (strcmp(each->name, name) != 0) continue;
        *child = each->handle;
        return true;
    }
    adapter_refuse(adapter, "there is no '%s' here", name);
    return false;
}

static bool has_parts(const Value *value) {
    if (value->error) return false;
    const DebugType *type = value->type;
    return element_count(value) || type->fields.count ||
           (type->kind == DEBUG_POINTER && value->number && type->element && type->element->kind != DEBUG_UNTYPED);
}

/* The members that a Variable, and the answers to evaluating and setting, have in common. */
static json_t *describe(Adapter *adapter, const json_t *arguments, const Handle *handle, const char *text_key) {
    Vantage view = adapter_vantage(adapter, handle->call);
    const Value *value = &handle->value;
    json_t *object =
        json_pack("{so sI}", text_key,
                  adapter_text(adapter, value_text(&view, value, flag_at(json_object_get(arguments, "format"), "hex"))),
                  "variablesReference", has_parts(value) ? handle_add(adapter, *handle) : 0);
    if (value->type) json_object_set_new(object, "type", adapter_text(adapter, value->type->name));
    if (element_count(value)) json_object_set_new(object, "indexedVariables", json_integer(element_count(value)));
    Value address = value->error || value->type->kind == DEBUG_POINTER ? *value : apply_unary(&view, "@", value);
    if (!address.error) json_object_set_new(object, "memoryReference", reference_json((uint32_t)address.number));
    return object;
}

static json_t *child_json(Adapter *adapter, const json_t *arguments, const Child *child) {
    const Handle *handle = &child->handle;
    json_t *object = child->text ? json_pack("{ss sI}", "value", child->text, "variablesReference",
                                             child->is_folder ? handle_add(adapter, *handle) : 0)
                                 : describe(adapter, arguments, handle, "value");
    json_object_set_new(object, "name", adapter_text(adapter, child->name));
    if (handle->expression && *handle->expression)
        json_object_set_new(object, "evaluateName", adapter_text(adapter, handle->expression));
    if (handle->value.error || handle->value.why_fixed)
        json_object_set_new(object, "presentationHint", json_pack("{s[s]}", "attributes", "readOnly"));
    return object;
}

json_t *request_variables(Adapter *adapter, json_t *arguments) {
    const Handle *handle = handle_at(adapter, arguments, "variablesReference");
    if (!handle) return NULL;
    const char *filter = string_at(arguments, "filter");
    bool is_indexed = handle->kind == HANDLE_VALUE && element_count(&handle->value);
    int64_t first = MAX(integer_at(arguments, "start", 0), 0), count = MAX(integer_at(arguments, "count", 0), 0);
    Children children = filter && !strcmp(filter, is_indexed ? "named" : "indexed")
                            ? (Children){0}
                            : list_children(adapter, *handle, first, count);
    json_t *list = json_array();
    for (int64_t i = is_indexed ? 0 : first; i < children.count && (is_indexed || !count || i < first + count); i++)
        json_array_append_new(list, child_json(adapter, arguments, &children.items[i]));
    return json_pack("{so}", "variables", list);
}

static void add_scope(Adapter *adapter, json_t *scopes, const char *name, HandleKind kind, uint32_t call) {
    json_array_append_new(scopes, json_pack("{ss sI sb ss*}", "name", name, "variablesReference",
                                            handle_add(adapter, (Handle){.kind = kind, .call = call}), "expensive",
                                            false, "presentationHint", kind == HANDLE_LOCALS ? "locals" : NULL));
}

/* The main block has no locals, so an editor opens its globals instead. */
json_t *request_scopes(Adapter *adapter, json_t *arguments) {
    const Handle *frame = handle_at(adapter, arguments, "frameId");
    if (!frame) return NULL;
    uint32_t call = frame->call;
    json_t *scopes = json_array();
    if (list_children(adapter, (Handle){.kind = HANDLE_LOCALS, .call = call}, 0, 0).count)
        add_scope(adapter, scopes, "Locals", HANDLE_LOCALS, call);
    if (adapter->target->game.symbols) add_scope(adapter, scopes, "Globals", HANDLE_GLOBALS, call);
    add_scope(adapter, scopes, "Console", HANDLE_CONSOLE, call);
    return json_pack("{so}", "scopes", scopes);
}

static json_t *assign(Adapter *adapter, const json_t *arguments, Handle target, const char *text,
                      const char *text_key) {
    if (!text) return adapter_refuse(adapter, "'value' is missing");
    Vantage view = adapter_vantage(adapter, target.call);
    Value source = expression_value(&view, text);
    const char *refusal = debugger_assign(adapter->target->debugger, &view, &target.value, &source);
    if (refusal) return adapter_refuse(adapter, "%s", refusal);
    target.value.number = value_at(&view, target.value.type, target.value.place, NULL).number;
    /* Other views may show the same bytes. */
    if (adapter->takes_invalidation) adapter_notify(adapter, "invalidated", json_pack("{s[s]}", "areas", "variables"));
    return describe(adapter, arguments, &target, text_key);
}

json_t *request_set_variable(Adapter *adapter, json_t *arguments) {
    const Handle *parent = handle_at(adapter, arguments, "variablesReference");
    const char *name = string_at(arguments, "name");
    Handle child;
    if (!parent || !find_child(adapter, parent, name ? name : "", &child)) return NULL;
    return assign(adapter, arguments, child, string_at(arguments, "value"), "value");
}

static bool evaluate(Adapter *adapter, const json_t *arguments, const char *text, Handle *result) {
    Vantage view;
    if (!text) return adapter_refuse(adapter, "'expression' is missing");
    if (!vantage_at(adapter, arguments, &view)) return false;
    text = string_format(view.arena, "%s", text);
    *result = (Handle){HANDLE_VALUE, view.call, expression_value(&view, text), text};
    if (result->value.error && !result->value.is_unavailable) return adapter_refuse(adapter, "%s", result->value.error);
    return true;
}

json_t *request_set_expression(Adapter *adapter, json_t *arguments) {
    Handle target;
    return evaluate(adapter, arguments, string_at(arguments, "expression"), &target)
               ? assign(adapter, arguments, target, string_at(arguments, "value"), "value")
               : NULL;
}

/* The `:=`, `+=`, `-=` or `*=` of an assignment typed at the prompt, or NULL. */
static const char *find_assignment(const char *text) {
    for (bool is_quoted = false; *text; text++) {
        is_quoted ^= *text == '\'';
        if (!is_quoted && strchr(":+-*", text[0]) && text[1] == '=') return text;
    }
    return NULL;
}

json_t *request_evaluate(Adapter *adapter, json_t *arguments) {
    const char *text = string_at(arguments, "expression"), *context = string_at(arguments, "context");
    const char *sign = text && context && !strcmp(context, "repl") ? find_assignment(text) : NULL;
    if (sign && adapter->is_running) return adapter_refuse(adapter, "notStopped");
    Handle result;
    if (!evaluate(adapter, arguments, sign ? string_format(&adapter->scratch, "%.*s", (int)(sign - text), text) : text,
                  &result))
        return NULL;
    if (!sign) return describe(adapter, arguments, &result, "result");
    int length = (int)strlen(sign + 2) - (sign[strlen(sign) - 1] == ';');
    return assign(adapter, arguments, result,
                  *sign == ':'
                      ? sign + 2
                      : string_format(&adapter->scratch, "%s %c (%.*s)", result.expression, *sign, length, sign + 2),
                  "result");
}
