/* What the adapter's files share. */
#pragma once

#include "examine/debugger/debugger.h"
#include "tools/cli/dap/adapter.h"
#include "tools/cli/play/game.h"
#include "tools/host/window.h"

enum { THREAD_ID = 1 };

/* A build and its console, in an arena of their own. A restart makes another. */
typedef struct {
    Arena arena;
    Arena build; /* A split, so that a build which does not fit can be dropped. */
    Sources sources;
    Diags diags;
    Invocation invocation;
    CompileOptions options;
    Game game;
    Console *console;
    Debugger *debugger;
    bool follows_breakpoints;      /* Which routines have stops depends on where the breakpoints were. */
    ARRAY(bool) is_late;           /* By frame. */
    uint32_t first_waiting_frame;  /* Or 0. */
    ARRAY(BreakRequest) watchable; /* What dataBreakpointInfo has offered. */
    uint32_t first_watchable;      /* Their numbers go on from the last target's. */
} Target;

typedef enum {
    HANDLE_FRAME,
    HANDLE_LOCALS,
    HANDLE_GLOBALS,
    HANDLE_VALUE,
    HANDLE_CONSOLE,
    HANDLE_PALETTES,
    HANDLE_REGISTERS
} HandleKind;

/* What a frameId or a variablesReference stands for, until the game moves. */
typedef struct {
    HandleKind kind;
    uint32_t call;
    Value value;
    const char *expression; /* That gives the value. For the record of a `with`, "". */
} Handle;

struct Adapter {
    Arena *arena;
    AdapterHost host;
    json_int_t sequence;
    json_t *queued; /* Events that must follow the response that is being made. NULL between requests. */
    const char *refusal;
    bool has_client, is_configured, is_running, has_started, has_ended, is_finished;
    int first_line, first_column;
    bool uses_uris, takes_invalidation;

    json_t *launch;      /* Its arguments. */
    json_t *breakpoints; /* By group: the client's own objects, each with the "id" that it was given. */
    uint32_t last_breakpoint_id;
    unsigned catches;

    Target *target;
    Window *window;
    bool wants_reset, stops_on_entry;
    Halt halt;

    Arena stop_arena, empty_stop_arena; /* Until the game moves. */
    Arena scratch, empty_scratch;       /* Until the next request. */
    ARRAY(Handle) handles;
    json_int_t first_handle;
    json_t *frames; /* The call stack, once it has been asked for. */
};

/* A handler gives the response's body, which may be NULL; or the result of adapter_refuse. */
#define REQUEST(command, handler, needs) json_t *request_##handler(Adapter *adapter, json_t *arguments);
#include "tools/cli/dap/requests.def"
#undef REQUEST

/* adapter.c */
json_t *adapter_refuse(Adapter *adapter, const char *format, ...) PRINTF_LIKE(2, 3);
/* Takes over the body. */
void adapter_notify(Adapter *adapter, const char *event, json_t *body);
void adapter_output(Adapter *adapter, const char *category, const char *text);
json_t *adapter_text(const Adapter *adapter, const char *text);
static inline const char *string_at(const json_t *object, const char *key) {
    return json_string_value(json_object_get(object, key));
}
static inline bool flag_at(const json_t *object, const char *key) { return json_is_true(json_object_get(object, key)); }
/* Within 32 bits, so that sums of them cannot overflow. */
int64_t integer_at(const json_t *object, const char *key, int64_t otherwise);

/* target.c. NULL, having refused, if the game cannot be built. */
Target *target_load(Adapter *adapter, json_t *arguments);
void target_release(Target *target);

/* motion.c */
void adapter_move(Adapter *adapter, Motion motion);
/* For a move that the client does not know to be one. */
void adapter_notify_continued(Adapter *adapter);
void adapter_end_game(Adapter *adapter, int status);

/* sources.c */
json_t *source_json(Adapter *adapter, uint32_t file);
/* Adds a span's lines and columns to a frame or a breakpoint. */
void add_position(const Adapter *adapter, json_t *object, Span span);
/* The first of the sources that is the file which a client calls `path`, or 0. */
uint32_t find_source(const Adapter *adapter, const Sources *sources, const char *path);
/* Where an object's "line" and "column" are. */
Span place_in(const Adapter *adapter, const Sources *sources, uint32_t file, const json_t *object);

/* breakpoints.c. Sets them all on a new target, and tells the client where they now are. */
void adapter_restore_breakpoints(Adapter *adapter);
bool adapter_has_breakpoint_in(const Adapter *adapter, const Sources *sources, Span body, const char *routine);

/* variables.c */
void adapter_forget_handles(Adapter *adapter);
json_int_t handle_add(Adapter *adapter, Handle handle);
/* NULL, having refused, if that key names none. */
const Handle *handle_at(Adapter *adapter, const json_t *arguments, const char *key);
Vantage adapter_vantage(Adapter *adapter, uint32_t call);
/* From an optional "frameId". */
bool vantage_at(Adapter *adapter, const json_t *arguments, Vantage *view);
/* False, having refused, if there is none of that name. */
bool find_child(Adapter *adapter, const Handle *parent, const char *name, Handle *child);

/* memory.c. A reference plus the object's "offset". */
bool read_reference(const json_t *arguments, const char *key, int64_t *address);
json_t *reference_json(uint32_t address);
