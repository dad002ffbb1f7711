/* The client's breakpoints are kept as it sent them, so that they can be set again on a new build. */
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "tools/cli/dap/adapter_state.h"

/* Any other group is a file's, and is named by its path after a space. */
static const char ROUTINES[] = "routines", INSTRUCTIONS[] = "instructions", DATA[] = "data";

static BreakKind kind_of(const char *group) {
    return *group == ' '              ? BREAK_AT_STATEMENT
           : !strcmp(group, ROUTINES) ? BREAK_AT_ROUTINE
           : !strcmp(group, DATA)     ? BREAK_ON_CHANGE
                                      : BREAK_AT_INSTRUCTION;
}

/* A global's dataId is its expression, and lasts. A local's is "#" and its number among those offered. */
static const char *find_variable(Adapter *adapter, const char *id, BreakRequest *request) {
    const Target *target = adapter->target;
    if (!id) return "it has no dataId";
    if (*id != '#') {
        Vantage view = adapter_vantage(adapter, NO_CALL);
        request->name = id;
        request->variable = expression_value(&view, id);
        return NULL;
    }
    unsigned long number = strtoul(id + 1, NULL, 10);
    if (number < target->first_watchable || number - target->first_watchable >= target->watchable.count)
        return "that variable belongs to an earlier run";
    const BreakRequest *offered = &target->watchable.items[number - target->first_watchable];
    request->name = offered->name;
    request->variable = offered->variable;
    request->owner = offered->owner;
    return NULL;
}

static const char *read_place(Adapter *adapter, const json_t *object, BreakRequest *request) {
    int64_t address;
    switch (request->kind) {
    case BREAK_AT_STATEMENT:
        if (!request->group) return "this file is not part of the game";
        if (!json_is_integer(json_object_get(object, "line"))) return "it has no line";
        request->place = place_in(adapter, &adapter->target->sources, request->group, object);
        return NULL;
    case BREAK_AT_ROUTINE: request->name = string_at(object, "name"); return NULL;
    case BREAK_ON_CHANGE: return find_variable(adapter, string_at(object, "dataId"), request);
    case BREAK_AT_INSTRUCTION: break;
    }
    if (!read_reference(object, "instructionReference", &address) || address < 0 || address > UINT16_MAX)
        return "that is not an address";
    request->address = (uint16_t)address;
    return NULL;
}

/* Gives the protocol's Breakpoint objects. */
static json_t *set_group(Adapter *adapter, const char *group) {
    Target *target = flag_at(adapter->launch, "noDebug") ? NULL : adapter->target;
    BreakKind kind = kind_of(group);
    uint32_t file = target && kind == BREAK_AT_STATEMENT ? find_source(adapter, &target->sources, group + 1) : 0;
    if (target) debugger_clear_breakpoints(target->debugger, kind, file);
    json_t *objects = json_object_get(adapter->breakpoints, group), *results = json_array();
    for (size_t i = 0; i < json_array_size(objects); i++) {
        const json_t *object = json_array_get(objects, i);
        BreakRequest request = {kind,
                                (uint32_t)integer_at(object, "id", 0),
                                file,
                                string_at(object, "condition"),
                                string_at(object, "hitCondition"),
                                string_at(object, "logMessage"),
                                .name = NULL};
        BreakResult result = {.problem =
                                  target ? read_place(adapter, object, &request) : "no game is being debugged yet"};
        if (!result.problem) result = debugger_add_breakpoint(target->debugger, &request);
        json_t *answer = json_pack("{sI sb}", "id", (json_int_t)request.id, "verified", !result.problem);
        if (result.problem) {
            json_object_set_new(answer, "message", adapter_text(adapter, result.problem));
            json_object_set_new(answer, "reason", json_string(target ? "failed" : "pending"));
        } else if (result.span.file) {
            json_object_set_new(answer, "source", source_json(adapter, result.span.file));
            add_position(adapter, answer, result.span);
            /* Else an editor would mark a plain line's breakpoint as one inside the line. */
            if (!json_object_get(object, "column")) json_object_del(answer, "column");
        }
        json_array_append_new(results, answer);
    }
    return results;
}

static json_t *replace_group(Adapter *adapter, const char *group, json_t *objects) {
    if (objects && !json_is_array(objects)) return adapter_refuse(adapter, "'breakpoints' must be a list");
    json_t *kept = json_array();
    for (size_t i = 0; i < json_array_size(objects); i++) {
        json_t *object =
            json_is_object(json_array_get(objects, i)) ? json_copy(json_array_get(objects, i)) : json_object();
        json_object_set_new(object, "id", json_integer(++adapter->last_breakpoint_id));
        json_array_append_new(kept, object);
    }
    json_object_set_new(adapter->breakpoints, group, kept);
    json_t *body = json_pack("{so}", "breakpoints", set_group(adapter, group));
    if (!json_array_size(kept)) json_object_del(adapter->breakpoints, group);
    return body;
}

void adapter_restore_breakpoints(Adapter *adapter) {
    debugger_catch(adapter->target->debugger, flag_at(adapter->launch, "noDebug") ? 0 : adapter->catches);
    for (void *at = json_object_iter(adapter->breakpoints); at; at = json_object_iter_next(adapter->breakpoints, at)) {
        json_t *results = set_group(adapter, json_object_iter_key(at));
        for (size_t i = 0; i < json_array_size(results); i++)
            adapter_notify(adapter, "breakpoint",
                           json_pack("{ss sO}", "reason", "changed", "breakpoint", json_array_get(results, i)));
        json_decref(results);
    }
}

bool adapter_has_breakpoint_in(const Adapter *adapter, const Sources *sources, Span body, const char *routine) {
    for (void *at = json_object_iter(adapter->breakpoints); at; at = json_object_iter_next(adapter->breakpoints, at)) {
        const char *group = json_object_iter_key(at);
        const json_t *objects = json_object_iter_value(at);
        bool is_in_file = kind_of(group) == BREAK_AT_STATEMENT && find_source(adapter, sources, group + 1) == body.file;
        for (size_t i = 0; i < json_array_size(objects); i++) {
            const json_t *object = json_array_get(objects, i);
            Span place = is_in_file ? place_in(adapter, sources, body.file, object) : (Span){0};
            if (is_in_file ? place.end >= body.start && place.start < body.end
                           : string_at(object, "name") && !strcasecmp(string_at(object, "name"), routine))
                return true;
        }
    }
    return false;
}

json_t *request_set_breakpoints(Adapter *adapter, json_t *arguments) {
    const char *path = string_at(json_object_get(arguments, "source"), "path");
    if (!json_is_object(json_object_get(arguments, "source"))) return adapter_refuse(adapter, "'source' is missing");
    /* Old clients give only line numbers. */
    json_t *lines = json_object_get(arguments, "lines"), *plain = json_array(),
           *objects = json_object_get(arguments, "breakpoints");
    for (size_t i = 0; i < json_array_size(lines); i++)
        json_array_append_new(plain, json_pack("{sO}", "line", json_array_get(lines, i)));
    json_t *body =
        replace_group(adapter, string_format(&adapter->scratch, " %s", path ? path : ""), objects ? objects : plain);
    json_decref(plain);
    return body;
}

json_t *request_set_function_breakpoints(Adapter *adapter, json_t *arguments) {
    return replace_group(adapter, ROUTINES, json_object_get(arguments, "breakpoints"));
}

json_t *request_set_instruction_breakpoints(Adapter *adapter, json_t *arguments) {
    return replace_group(adapter, INSTRUCTIONS, json_object_get(arguments, "breakpoints"));
}

json_t *request_set_data_breakpoints(Adapter *adapter, json_t *arguments) {
    return replace_group(adapter, DATA, json_object_get(arguments, "breakpoints"));
}

json_t *request_set_exception_breakpoints(Adapter *adapter, json_t *arguments) {
    const json_t *filters = json_object_get(arguments, "filters");
    json_t *results = json_array();
    adapter->catches = 0;
    for (size_t i = 0; i < json_array_size(filters); i++) {
        const char *id = json_string_value(json_array_get(filters, i));
        unsigned what = !id                          ? 0
                        : !strcmp(id, "failure")     ? CATCH_FAILURES
                        : !strcmp(id, "doctor")      ? CATCH_DOCTOR_ERRORS
                        : !strcmp(id, "doctorNotes") ? CATCH_DOCTOR_NOTES
                                                     : 0;
        adapter->catches |= what;
        json_array_append_new(results, json_pack("{sb}", "verified", what != 0));
    }
    if (adapter->target && !flag_at(adapter->launch, "noDebug"))
        debugger_catch(adapter->target->debugger, adapter->catches);
    return json_pack("{so}", "breakpoints", results);
}

static bool is_same_place(const Value *left, const Value *right) {
    return !left->error && left->type == right->type && value_address(left, 0) == value_address(right, 0);
}

static bool find_watched(Adapter *adapter, const json_t *arguments, Handle *watched) {
    const char *name = string_at(arguments, "name");
    if (!name) return adapter_refuse(adapter, "'name' is missing");
    if (integer_at(arguments, "variablesReference", 0)) {
        const Handle *parent = handle_at(adapter, arguments, "variablesReference");
        return parent && find_child(adapter, parent, name, watched);
    }
    Vantage view;
    if (!vantage_at(adapter, arguments, &view)) return false;
    *watched = (Handle){.call = view.call, .value = expression_value(&view, name), .expression = name};
    return true;
}

/* Locals share their memory with those of other routines, so one is watched only while its own routine runs. */
static const DebugScope *owner_of(Adapter *adapter, const Value *variable) {
    const CallStack *stack = debugger_calls(adapter->target->debugger);
    int32_t address = value_address(variable, 0);
    for (uint32_t i = 0; i < stack->calls.count; i++) {
        const Call *call = &stack->calls.items[i];
        Vantage view = adapter_vantage(adapter, i);
        for (uint32_t n = 0; call->stop && n < call->stop->scope->names.count; n++) {
            const DebugName *name = &call->stop->scope->names.items[n];
            Value local = name->kind < DEBUG_CONSTANT && !name->is_reference ? value_of_name(&view, name, call)
                                                                             : (Value){.error = ""};
            for (uint32_t at = 0; !local.error && at < value_size(&local); at++)
                if (value_address(&local, at) == address) return call->stop->scope;
        }
    }
    return NULL;
}

json_t *request_data_breakpoint_info(Adapter *adapter, json_t *arguments) {
    Handle watched;
    if (!find_watched(adapter, arguments, &watched)) return NULL;
    const Value *value = &watched.value;
    const char *problem =
        value->error ? value->error
        : !value->type || !value_size(value) || value_address(value, 0) < 0 || value->type == &memory_type
            ? "it is not a variable"
            : NULL;
    if (problem) return json_pack("{sn so}", "dataId", "description", adapter_text(adapter, problem));
    Target *target = adapter->target;
    Vantage globals = adapter_vantage(adapter, NO_CALL);
    const char *name = watched.expression && *watched.expression ? watched.expression : string_at(arguments, "name"),
               *id = name;
    Value global = expression_value(&globals, name);
    /* An index or a pointer may move on, and the breakpoint stays with the bytes that it led to. */
    bool lasts = is_same_place(&global, value) && *name != '#' && expression_is_fixed_place(&globals, name);
    if (!lasts) {
        BreakRequest offer = {
            .name = string_format(&target->arena, "%s", name), .variable = *value, .owner = owner_of(adapter, value)};
        offer.variable.type = arena_copy(&target->arena, value->type, 1, sizeof *value->type);
        id = string_format(&adapter->scratch, "#%u", target->first_watchable + target->watchable.count);
        ARRAY_PUSH(&target->arena, &target->watchable, offer);
    }
    return json_pack("{so so s[s] sb}", "dataId", adapter_text(adapter, id), "description", adapter_text(adapter, name),
                     "accessTypes", "write", "canPersist", lasts);
}

json_t *request_breakpoint_locations(Adapter *adapter, json_t *arguments) {
    const Target *target = adapter->target;
    const DebugSymbols *symbols = target ? target->game.symbols : NULL;
    const char *path = string_at(json_object_get(arguments, "source"), "path");
    uint32_t file = symbols && path ? find_source(adapter, &target->sources, path) : 0;
    int64_t first = integer_at(arguments, "line", 0), last = integer_at(arguments, "endLine", first);
    json_t *locations = json_array(), *seen = json_object();
    for (uint32_t i = 0; file && i < symbols->stops.count; i++) {
        const DebugStop *stop = &symbols->stops.items[i];
        if (stop->kind == STOP_ENTRY || stop->span.file != file) continue;
        int64_t line = (int64_t)sources_line_number(&target->sources, stop->span) - 1 + adapter->first_line;
        const char *key =
            line >= first && line <= last ? string_format(&adapter->scratch, "%u", stop->span.start) : NULL;
        if (!key || json_object_get(seen, key)) continue;
        json_object_set_new(seen, key, json_true());
        json_t *location = json_object();
        add_position(adapter, location, stop->span);
        json_array_append_new(locations, location);
    }
    json_decref(seen);
    return json_pack("{so}", "breakpoints", locations);
}
