// The debug adapter: an editor's messages, one a line, to a game that has just stopped at its first statement.
#include <jansson.h>

#include "debuggee.h"
#include "fuzz.h"
#include "tools/cli/dap/adapter.h"

enum { FRAMES_PER_MESSAGE = 6 };

static void check_sent(void *context, const char *content) {
    (void)context;
    json_t *message = json_loads(content, JSON_ALLOW_NUL, NULL);
    assert(json_object_get(message, "seq") &&
           !json_object_get(message, "event") != !json_object_get(message, "command"));
    json_decref(message);
}

/* A restart could name a file on this machine. */
static bool is_restart(const char *line) {
    json_t *message = json_loads(line, 0, NULL);
    const char *command = json_string_value(json_object_get(message, "command"));
    bool is_one = command && !strcmp(command, "restart") && json_object_get(message, "arguments");
    json_decref(message);
    return is_one;
}

static void deliver(Adapter *adapter, const char *line) {
    if (adapter_is_finished(adapter) || is_restart(line)) return;
    adapter_receive(adapter, (Bytes){(const uint8_t *)line, strlen(line)});
    for (int i = 0; i < FRAMES_PER_MESSAGE; i++) adapter_work(adapter);
}

void fuzz_one(const Fuzz *fuzz) {
    Adapter *adapter = adapter_create(fuzz->arena, (AdapterHost){NULL, check_sent, {read_debuggee, NULL}});
    deliver(adapter, "{\"seq\":1,\"type\":\"request\",\"command\":\"initialize\"}");
    deliver(adapter,
            "{\"seq\":2,\"type\":\"request\",\"command\":\"launch\",\"arguments\":{\"program\":\"/p/game.pas\","
            "\"args\":[\"-O0\"],\"stopOnEntry\":true,\"window\":false}}");
    deliver(adapter, "{\"seq\":3,\"type\":\"request\",\"command\":\"configurationDone\"}");
    for (char *line = (char *)fuzz->content.data, *end; *line; line = end) {
        end = line + strcspn(line, "\n");
        if (*end) *end++ = 0;
        deliver(adapter, line);
    }
    adapter_destroy(adapter);
}
