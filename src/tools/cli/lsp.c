/* nespas lsp: the language server, on standard input and output. */
#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include "tools/cli/lsp_host.h"
#include "tools/lsp/server.h"
#include "tools/lsp/transport.h"

enum { PAUSE_BEFORE_BUILD_MS = 200, LOOK_MS = 500, BUILD_LIMIT_SECONDS = 300, CHUNK_BYTES = 1 << 16 };

/* A build runs in a child process: it sees the texts as they were, and can be stopped at any point. */
typedef struct {
    uint64_t wanted;
    int64_t due_ms;
    pid_t child;
    FILE *result; /* NULL if none runs. */
} Builder;

static void stop_build(Builder *builder) {
    if (!builder->result) return;
    kill(builder->child, SIGKILL);
    waitpid(builder->child, NULL, 0);
    fclose(builder->result);
    builder->result = NULL;
}

static void start_build(Builder *builder, Server *server) {
    int ends[2];
    if (pipe(ends)) {
        server_finish_build(server, NULL);
        return;
    }
    pid_t child = fork();
    if (!child) {
        close(ends[0]);
        alarm(BUILD_LIMIT_SECONDS);
        FILE *stream = fdopen(ends[1], "w");
        _exit(!stream || json_dumpf(server_build(server), stream, JSON_COMPACT) || fclose(stream));
    }
    close(ends[1]);
    if (child > 0) {
        builder->child = child;
        builder->result = fdopen(ends[0], "r");
        if (!builder->result) abort();
    } else {
        close(ends[0]);
        server_finish_build(server, NULL);
    }
}

/* Reads all that has arrived, so that a cancellation or a newer text is seen before the work is done. Returns whether
 * the input is still open. */
static bool read_input(uint8_t *buffer, size_t capacity, size_t *size) {
    do {
        ssize_t count = read(STDIN_FILENO, buffer + *size, MIN(capacity - *size, (size_t)CHUNK_BYTES));
        if (count <= 0) return count < 0 && (errno == EINTR || errno == EAGAIN);
        *size += (size_t)count;
    } while (*size < capacity && poll(&(struct pollfd){.fd = STDIN_FILENO, .events = POLLIN}, 1, 0) > 0);
    return true;
}

static int64_t now_ms(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (int64_t)time.tv_sec * 1000 + time.tv_nsec / 1000000;
}

/* Starts a build once the text has stood still for a moment. Returns how long it is until the next thing to do. */
static int tend_build(Builder *builder, Server *server) {
    if (builder->wanted != server_wanted_build(server)) {
        stop_build(builder);
        *builder = (Builder){.wanted = server_wanted_build(server), .due_ms = now_ms() + PAUSE_BEFORE_BUILD_MS};
    }
    if (!builder->wanted || builder->result) return LOOK_MS;
    int64_t wait_ms = builder->due_ms - now_ms();
    if (wait_ms > 0) return (int)wait_ms;
    start_build(builder, server);
    return LOOK_MS;
}

static int serve(Server *server, Builder *builder, uint8_t *buffer, size_t capacity) {
    size_t size = 0;
    for (bool is_open = true; is_open && server_exit_status(server) < 0 && !ferror(stdout);) {
        int wait_ms = tend_build(builder, server);
        struct pollfd inputs[] = {{.fd = STDIN_FILENO, .events = POLLIN},
                                  {.fd = builder->result ? fileno(builder->result) : -1, .events = POLLIN}};
        poll(inputs, COUNT_OF(inputs), wait_ms);
        if (inputs[1].revents) {
            server_finish_build(server, json_loadf(builder->result, 0, NULL));
            stop_build(builder);
        } else if (inputs[0].revents) {
            is_open = read_input(buffer, capacity, &size);
            Bytes input = {buffer, size};
            if (!server_receive(server, &input)) {
                fprintf(stderr,
                        "nespas lsp: a message has no 'Content-Length' header, or one over %d bytes.\nAn editor starts "
                        "this command: see 'nespas lsp --help'.\n",
                        MESSAGE_LIMIT_BYTES);
                return STATUS_FAULT;
            }
            if (input.data != buffer) memmove(buffer, input.data, size = input.size);
        } else {
            server_look(server);
        }
    }
    return server_exit_status(server) ? STATUS_FAULT : STATUS_DONE;
}

static int run_lsp(Invocation *invocation) {
    signal(SIGPIPE, SIG_IGN);
    const LspHost *host = lsp_host_create(invocation->arena);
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

static const Option options[] = {{"stdio", 0, NULL, "changes nothing; some editors pass it"}, {0}};

const Command lsp_command = {
    .name = "lsp",
    .operands = "",
    .summary = "Serve an editor with errors, completion, docs, costs and colours, by the Language Server Protocol",
    .example = "nespas lsp",
    .options = {options},
    .run = run_lsp,
};
