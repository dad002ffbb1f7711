/* The base protocol, and a session's beginning and end. */
#include <stdlib.h>
#include <string.h>

#include "tools/cli/dap/adapter_state.h"
#include "tools/lsp/transport.h"

typedef enum { NEEDS_NOTHING, NEEDS_CLIENT, NEEDS_GAME, NEEDS_STOP } Needs;

static const struct {
    const char *command;
    json_t *(*handler)(Adapter *adapter, json_t *arguments);
    Needs needs;
} requests[] = {
#define REQUEST(command, handler, needs) {command, request_##handler, needs},
#include "tools/cli/dap/requests.def"
#undef REQUEST
};

Adapter *adapter_create(Arena *arena, AdapterHost host) {
    Adapter *adapter = ARENA_NEW(arena, Adapter);
    *adapter = (Adapter){.arena = arena,
                         .host = host,
                         .breakpoints = json_object(),
                         .first_handle = 1,
                         .catches = CATCH_FAILURES | CATCH_DOCTOR_ERRORS};
    adapter->stop_arena = adapter->empty_stop_arena = arena_split(arena);
    adapter->scratch = adapter->empty_scratch = arena_split(arena);
    return adapter;
}

void adapter_destroy(Adapter *adapter) {
    if (adapter->window) window_close(adapter->window);
    target_release(adapter->target);
    json_decref(adapter->launch);
    json_decref(adapter->breakpoints);
    json_decref(adapter->frames);
    arena_destroy(&adapter->empty_stop_arena);
    arena_destroy(&adapter->empty_scratch);
}

bool adapter_is_finished(const Adapter *adapter) { return adapter->is_finished; }
json_t *adapter_text(const Adapter *adapter, const char *text) { return json_text(adapter->scratch, text); }

int64_t integer_at(const json_t *object, const char *key, int64_t otherwise) {
    const json_t *value = json_object_get(object, key);
    return json_is_integer(value) ? MAX(MIN(json_integer_value(value), INT32_MAX), INT32_MIN) : otherwise;
}

static void send_message(Adapter *adapter, json_t *message) {
    json_object_set_new(message, "seq", json_integer(++adapter->sequence));
    char *content = json_dumps(message, JSON_COMPACT);
    json_decref(message);
    if (content) adapter->host.send(adapter->host.context, content);
    free(content);
}

void adapter_notify(Adapter *adapter, const char *event, json_t *body) {
    json_t *message = json_pack("{ss ss so*}", "type", "event", "event", event, "body", body);
    if (adapter->queued && strcmp(event, "output") != 0)
        json_array_append_new(adapter->queued, message);
    else
        send_message(adapter, message);
}

void adapter_output(Adapter *adapter, const char *category, const char *text) {
    adapter_notify(adapter, "output",
                   json_pack("{ss so}", "category", category, "output", adapter_text(adapter, text)));
}

json_t *adapter_refuse(Adapter *adapter, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    adapter->refusal = string_vformat(&adapter->scratch, format, arguments);
    va_end(arguments);
    return NULL;
}

static json_t *dispatch(Adapter *adapter, const char *command, json_t *arguments) {
    for (size_t i = 0; i < COUNT_OF(requests); i++) {
        if (strcmp(requests[i].command, command) != 0) continue;
        Needs needs = requests[i].needs;
        if (arguments && !json_is_object(arguments) && !json_is_null(arguments))
            return adapter_refuse(adapter, "'arguments' must be an object");
        if (needs >= NEEDS_CLIENT && !adapter->has_client)
            return adapter_refuse(adapter, "'initialize' must come first");
        if (needs >= NEEDS_GAME && !adapter->target) return adapter_refuse(adapter, "no game has been launched");
        if (needs >= NEEDS_STOP && (adapter->is_running || !adapter->has_started))
            return adapter_refuse(adapter, "notStopped");
        return requests[i].handler(adapter, arguments);
    }
    return adapter_refuse(adapter, "this adapter has no request called '%s'", command);
}

/* In a format, the protocol takes braces for a variable, so the text is passed as one. */
static json_t *refusal_body(const Adapter *adapter, const char *command) {
    const char *text = strcmp(adapter->refusal, "notStopped") ? adapter->refusal : "the game must be stopped for that";
    bool needs_dialog = command && (!strcmp(command, "launch") || !strcmp(command, "restart"));
    return json_pack("{s{si sb ss s{so}}}", "error", "id", 1, "showUser", needs_dialog, "format", "{_text}",
                     "variables", "_text", adapter_text(adapter, text));
}

static void answer(Adapter *adapter, const json_t *request) {
    const char *command = string_at(request, "command");
    adapter->refusal = NULL;
    adapter->queued = json_array();
    json_t *body = command ? dispatch(adapter, command, json_object_get(request, "arguments"))
                           : adapter_refuse(adapter, "'command' is missing");
    if (adapter->refusal) {
        json_decref(body);
        body = refusal_body(adapter, command);
    }
    send_message(adapter, json_pack("{ss sI sb ss so* so*}", "type", "response", "request_seq",
                                    (json_int_t)integer_at(request, "seq", 0), "success", !adapter->refusal, "command",
                                    command ? command : "", "message",
                                    adapter->refusal ? adapter_text(adapter, adapter->refusal) : NULL, "body", body));
    for (size_t i = 0; i < json_array_size(adapter->queued); i++)
        send_message(adapter, json_incref(json_array_get(adapter->queued, i)));
    json_decref(adapter->queued);
    adapter->queued = NULL;
}

/* A response needs the request's number, so without one the error is shown as output. */
void adapter_receive(Adapter *adapter, Bytes content) {
    adapter->scratch = adapter->empty_scratch;
    json_error_t error;
    json_t *message = json_loadb((const char *)content.data, content.size, 0, &error);
    const char *type = string_at(message, "type");
    if (!type || !json_is_integer(json_object_get(message, "seq")))
        adapter_output(adapter, "stderr",
                       string_format(&adapter->scratch, "The editor sent a message that is not a request: %s\n",
                                     message ? "it needs 'seq' and 'type'" : error.text));
    else if (strcmp(type, "response") != 0 && strcmp(type, "event") != 0)
        answer(adapter, message);
    json_decref(message);
}

static json_t *filter(const char *id, const char *label, const char *description, bool is_on) {
    return json_pack("{ss ss ss sb}", "filter", id, "label", label, "description", description, "default", is_on);
}

json_t *request_initialize(Adapter *adapter, json_t *arguments) {
    static const char *const capabilities[] = {"supportsConfigurationDoneRequest",
                                               "supportsFunctionBreakpoints",
                                               "supportsConditionalBreakpoints",
                                               "supportsHitConditionalBreakpoints",
                                               "supportsLogPoints",
                                               "supportsDataBreakpoints",
                                               "supportsInstructionBreakpoints",
                                               "supportsBreakpointLocationsRequest",
                                               "supportsEvaluateForHovers",
                                               "supportsStepBack",
                                               "supportsSteppingGranularity",
                                               "supportsSetVariable",
                                               "supportsSetExpression",
                                               "supportsValueFormattingOptions",
                                               "supportsExceptionInfoRequest",
                                               "supportsDelayedStackTraceLoading",
                                               "supportsReadMemoryRequest",
                                               "supportsWriteMemoryRequest",
                                               "supportsDisassembleRequest",
                                               "supportsRestartRequest",
                                               "supportsTerminateRequest"};
    if (adapter->has_client) return adapter_refuse(adapter, "'initialize' may come only once");
    adapter->has_client = true;
    adapter->first_line = !json_is_false(json_object_get(arguments, "linesStartAt1"));
    adapter->first_column = !json_is_false(json_object_get(arguments, "columnsStartAt1"));
    adapter->uses_uris = string_at(arguments, "pathFormat") && !strcmp(string_at(arguments, "pathFormat"), "uri");
    adapter->takes_invalidation = flag_at(arguments, "supportsInvalidatedEvent");
    json_t *body = json_pack(
        "{s[ooo]}", "exceptionBreakpointFilters",
        filter("failure", "Failed checks", "A failed assert or range check, a call of nil, or a stack that overflows",
               true),
        filter("doctor", "The doctor's errors", "Misuse of the hardware that damages the picture", true),
        filter("doctorNotes", "The doctor's notes", "Lesser findings, such as a ninth sprite on a line", false));
    for (size_t i = 0; i < COUNT_OF(capabilities); i++) json_object_set_new(body, capabilities[i], json_true());
    adapter_notify(adapter, "initialized", NULL);
    return body;
}

static void open_window(Adapter *adapter) {
    Target *target = adapter->target;
    if (adapter->window || target->game.cartridge.is_console_program ||
        json_is_false(json_object_get(adapter->launch, "window")))
        return;
    Diags ignored = {.arena = &adapter->scratch, .sources = &target->sources};
    adapter->window = window_open(adapter->arena, &ignored, 0, false);
    if (!adapter->window)
        adapter_output(adapter, "console", "There is no display, so the game runs without a window.\n");
}

static void start(Adapter *adapter) {
    adapter->has_started = true;
    adapter->has_ended = false;
    adapter->stops_on_entry = flag_at(adapter->launch, "stopOnEntry") && !flag_at(adapter->launch, "noDebug");
    open_window(adapter);
    adapter_move(adapter, adapter->stops_on_entry ? MOTION_TO_FIRST_STATEMENT : MOTION_ON);
}

/* After a failed build the old game stays. */
static bool load(Adapter *adapter, json_t *arguments) {
    Target *target = target_load(adapter, arguments);
    if (!target) return false;
    json_incref(arguments);
    json_decref(adapter->launch);
    adapter->launch = arguments;
    if (adapter->target) target->first_watchable = adapter->target->first_watchable + adapter->target->watchable.count;
    target_release(adapter->target);
    adapter->target = target;
    adapter->has_started = adapter->is_running = false;
    adapter_forget_handles(adapter);
    adapter_restore_breakpoints(adapter);
    return true;
}

json_t *request_launch(Adapter *adapter, json_t *arguments) {
    if (adapter->target) return adapter_refuse(adapter, "a game has been launched already");
    if (load(adapter, arguments) && (adapter->is_configured || flag_at(arguments, "noDebug"))) start(adapter);
    return NULL;
}

json_t *request_restart(Adapter *adapter, json_t *arguments) {
    json_t *newer = json_object_get(arguments, "arguments");
    bool was_stopped = adapter->has_started && !adapter->is_running;
    if (!load(adapter, json_is_object(newer) ? newer : adapter->launch)) return NULL;
    if (was_stopped) adapter_notify_continued(adapter);
    start(adapter);
    return NULL;
}

json_t *request_configuration_done(Adapter *adapter, json_t *arguments) {
    (void)arguments;
    adapter->is_configured = true;
    if (!adapter->target || adapter->has_started) return NULL;
    if (adapter->target->follows_breakpoints && json_object_size(adapter->breakpoints)) load(adapter, adapter->launch);
    start(adapter);
    return NULL;
}

json_t *request_terminate(Adapter *adapter, json_t *arguments) {
    (void)arguments;
    adapter_end_game(adapter, 0);
    return NULL;
}

json_t *request_disconnect(Adapter *adapter, json_t *arguments) {
    (void)arguments;
    adapter->is_finished = true;
    return NULL;
}

json_t *request_threads(Adapter *adapter, json_t *arguments) {
    (void)adapter, (void)arguments;
    return json_pack("{s[{si ss}]}", "threads", "id", THREAD_ID, "name", "6502");
}
