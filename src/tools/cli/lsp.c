/* nespas lsp: the language server, on standard input and output. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "platform/job.h"
#include "platform/process.h"
#include "tools/cli/lsp_host.h"
#include "tools/lsp/build.h"
#include "tools/lsp/server.h"

enum { PAUSE_BEFORE_BUILD_MS = 200, LOOK_AT_FILES_MS = 500, LOOK_AT_BUILD_MS = 10, CHUNK_BYTES = 1 << 16 };

/* A build is a job of its own, so that it can be stopped as soon as the text changes. */
typedef struct {
    uint64_t wanted;
    int64_t due_ms;
    Job *job; /* NULL if none runs. */
} Builder;

static void stop_build(Builder *builder) {
    if (builder->job) platform_stop_job(builder->job);
    builder->job = NULL;
}

static void start_build(Builder *builder, Server *server) {
    json_t *order = server_order_build(server);
    char *text = json_dumps(order, JSON_COMPACT);
    if (text) builder->job = platform_start_job((const char *[]){"lsp", "--build", NULL}, text, strlen(text));
    free(text);
    json_decref(order);
    if (!builder->job) server_finish_build(server, NULL);
}

/* Starts a build once the text has stood still for a moment. Returns how long it is until the next thing to do. */
static int tend_build(Builder *builder, Server *server) {
    FILE *result =
        builder->job && builder->wanted == server_wanted_build(server) ? platform_job_output(builder->job) : NULL;
    if (result) server_finish_build(server, json_loadf(result, 0, NULL));
    if (builder->wanted != server_wanted_build(server)) {
        stop_build(builder);
        *builder =
            (Builder){.wanted = server_wanted_build(server), .due_ms = platform_milliseconds() + PAUSE_BEFORE_BUILD_MS};
    }
    if (!builder->wanted) return LOOK_AT_FILES_MS;
    int64_t wait_ms = builder->due_ms - platform_milliseconds();
    if (wait_ms > 0) return (int)wait_ms;
    if (!builder->job) start_build(builder, server);
    return LOOK_AT_BUILD_MS;
}

/* Reads all that has arrived, so that a cancellation or a newer text is seen before the work is done. Returns whether
 * the input is still open. */
static bool read_input(uint8_t *buffer, size_t capacity, size_t *size, int wait_ms) {
    for (long count = 1; count && *size < capacity; wait_ms = 0) {
        count = platform_read_input(buffer + *size, MIN(capacity - *size, (size_t)CHUNK_BYTES), wait_ms);
        if (count == PLATFORM_INPUT_CLOSED) return false;
        *size += (size_t)count;
    }
    return true;
}

static int serve(Server *server, Builder *builder, uint8_t *buffer, size_t capacity) {
    size_t size = 0;
    int64_t looked_ms = platform_milliseconds();
    for (bool is_open = true; is_open && server_exit_status(server) < 0 && !ferror(stdout);) {
        size_t old_size = size;
        is_open = read_input(buffer, capacity, &size, tend_build(builder, server));
        Bytes input = {buffer, size};
        if (size != old_size && !server_receive(server, &input)) {
            fprintf(stderr,
                    "nespas lsp: a message has no 'Content-Length' header, or one over %d bytes.\nAn editor starts "
                    "this command: see 'nespas lsp --help'.\n",
                    MESSAGE_LIMIT_BYTES);
            return STATUS_FAULT;
        }
        if (input.data != buffer) memmove(buffer, input.data, size = input.size);
        if (platform_milliseconds() - looked_ms >= LOOK_AT_FILES_MS) {
            server_look(server);
            looked_ms = platform_milliseconds();
        }
    }
    return server_exit_status(server) ? STATUS_FAULT : STATUS_DONE;
}

static int build_for_server(const Invocation *invocation, const LspHost *host) {
    json_t *order = json_loadf(stdin, JSON_ALLOW_NUL, NULL),
           *result = build_fulfil(host, order, NULL, *invocation->arena);
    json_decref(order);
    if (!result) return command_misuse(invocation, "'--build' is for the server itself, which sends it an order");
    json_dumpf(result, stdout, JSON_COMPACT);
    json_decref(result);
    return STATUS_DONE;
}

static int run_lsp(Invocation *invocation) {
    platform_survive_closed_output();
    const LspHost *host = lsp_host_create(invocation->arena);
    if (option_given(invocation, "build")) return build_for_server(invocation, host);
    size_t capacity = HEADER_LIMIT_BYTES + MESSAGE_LIMIT_BYTES;
    uint8_t *buffer = malloc(capacity);
    if (!buffer) abort();
    Server *server = server_create(host, *invocation->arena);
    server_warm_up(server);
    Builder builder = {0};
    int status = serve(server, &builder, buffer, capacity);
    stop_build(&builder);
    server_destroy(server);
    free(buffer);
    return status;
}

static const Option options[] = {{"stdio", 0, NULL, "changes nothing; some editors pass it"},
                                 {"build", 0, NULL, "do one build for a running server, which passes this itself"},
                                 {0}};

const Command lsp_command = {
    .name = "lsp",
    .operands = "",
    .summary = "Serve an editor with errors, completion, docs, costs and colours, by the Language Server Protocol",
    .example = "nespas lsp",
    .options = {options},
    .run = run_lsp,
};
