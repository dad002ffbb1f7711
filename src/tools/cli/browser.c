/* nespas as a module of WebAssembly, for web/playground/compiler/worker.ts. The project's files are in Emscripten's
 * file system. Each call takes JSON, and any text that it returns lasts until the next call. */
#include <stdlib.h>
#include <string.h>

#include "tools/cli/command.h"
#include "tools/cli/lsp_host.h"
#include "tools/host/file.h"
#include "tools/lsp/build.h"
#include "tools/lsp/server.h"

#define EXPORT(name) __attribute__((used, export_name("web_" #name))) web_##name

enum { ARENA_MEBIBYTES = 900 };

/* A worker has an instance to itself. If the arena fills up it aborts, and the page starts another worker. */
static struct {
    Arena arena;
    LspHost host;
    Server *server;
    Text answer;
} web;

static void add_to_answer(void *context, Bytes message) {
    (void)context;
    text_append(&web.answer, message.data, message.size);
}

static void start_call(void) {
    web.answer.length = 0;
    if (web.arena.block) return;
    web.arena = arena_create(MEBIBYTES(ARENA_MEBIBYTES));
    web.answer.arena = &web.arena;
    web.host = *lsp_host_create(&web.arena);
    web.host.send = add_to_answer;
}

static const char *answer(void) { return web.answer.length ? text_string(&web.answer) : ""; }

/* Takes the words that would follow `nespas`, and returns the exit status. */
int EXPORT(command)(const char *words_json) {
    static const Command *const commands[] = {&build_command, &doctor_command, &profile_command, &inspect_command};
    start_call();
    Arena scratch = web.arena;
    json_t *words = json_loads(words_json, 0, NULL);
    size_t count = json_array_size(words);
    char **argv = ARENA_ARRAY(&scratch, char *, count + 1);
    for (size_t i = 0; i < count; i++) argv[i] = (char *)json_string_value(json_array_get(words, i));
    int status = STATUS_MISUSE;
    for (size_t i = 0; i < COUNT_OF(commands) && count; i++)
        if (!strcmp(commands[i]->name, argv[0])) status = command_execute(commands[i], (int)count, argv);
    json_decref(words);
    fflush(stdout);
    return status;
}

/* Takes an order (see lsp/build.h), and returns its result. The ROM, if there is one, is written to /game.nes. */
const char *EXPORT(build)(const char *order_json) {
    start_call();
    Arena scratch = arena_split(&web.arena), kept = arena_split(&web.arena);
    Text rom = {.arena = &kept};
    json_t *order = json_loads(order_json, JSON_ALLOW_NUL, NULL),
           *result = build_fulfil(&web.host, order, &rom, scratch);
    if (rom.length) file_write(&(Diags){.arena = &kept}, "/game.nes", text_bytes(&rom));
    char *text = json_dumps(result, JSON_COMPACT);
    if (text) text_printf(&web.answer, "%s", text);
    free(text);
    json_decref(order);
    json_decref(result);
    arena_destroy(&scratch);
    arena_destroy(&kept);
    return answer();
}

/* Takes the editor's messages, with their headers, and returns the server's. */
const char *EXPORT(serve)(const char *messages) {
    start_call();
    if (!web.server) web.server = server_create(&web.host, arena_split(&web.arena));
    server_receive(web.server, &(Bytes){(const uint8_t *)messages, strlen(messages)});
    if (!*messages) server_look(web.server);
    return answer();
}

/* Takes the result of building the texts that the server has now, and returns its messages. */
const char *EXPORT(finish_build)(const char *result_json) {
    start_call();
    json_t *result = json_loads(result_json, 0, NULL);
    /* The page builds only its main program. Any other that is open gets no result. */
    while (web.server && server_wanted_build(web.server)) {
        json_t *order = server_order_build(web.server);
        bool is_answered = json_equal(json_object_get(order, "main"), json_object_get(result, "main"));
        server_finish_build(web.server, is_answered ? json_incref(result) : NULL);
        json_decref(order);
    }
    json_decref(result);
    return answer();
}
