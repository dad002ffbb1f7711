// The language server. A first file that is Pascal is opened and asked everything, at a backquote or else in its
// middle. Any other is the editor's messages: as they arrive if it starts with a header, or else one a line.
// Seed: tests/language/errors/*.pas
// Seed: tests/language/errors/*/*.pas
// Seed: tests/language/run/features/[a-m]*.pas
#include <string.h>

#include "base/path.h"
#include "fuzz.h"
#include "tools/lsp/server.h"
#include "tools/lsp/transport.h"

typedef struct {
    const Fuzz *fuzz;
    size_t sent_count;
} Machine;

static int read_file(void *context, Arena *arena, const char *path, size_t limit_bytes, Bytes *content) {
    FileReader reader = ((Machine *)context)->fuzz->reader;
    return reader.read(reader.context, arena, path, limit_bytes, content);
}

static uint64_t stamp(void *context, const char *path) {
    (void)context, (void)path;
    return 0;
}

static bool read_flags(void *context, Arena *arena, const char *words, CompileOptions *options) {
    (void)context, (void)arena, (void)words, (void)options;
    return false;
}

static bool unpack_library(void *context, Arena scratch) {
    (void)context, (void)scratch;
    return true;
}

static FileNames list(void *context, Arena *arena, const char *folder) {
    (void)context, (void)arena;
    static const char *names[] = {"dice.pas", "game.pas"};
    return (FileNames){names, strcmp(folder, "/p") ? 0 : COUNT_OF(names)};
}

/* A header and its content take turns. */
static void check_sent(void *context, Bytes bytes) {
    if (((Machine *)context)->sent_count++ % 2 == 0) return;
    json_t *message = json_loadb((const char *)bytes.data, bytes.size, JSON_ALLOW_NUL, NULL);
    assert(!json_object_get(message, "id") != !json_object_get(message, "method"));
    json_decref(message);
}

static void add_frame(Text *stream, const char *content, size_t size) {
    text_printf(stream, "Content-Length: %zu\r\n\r\n", size);
    text_append(stream, content, size);
}

static void add_message(Text *stream, const char *content) { add_frame(stream, content, strlen(content)); }

static void ask_everything(const Fuzz *fuzz, Text *stream) {
    static const char *const methods[] = {
#define REQUEST(method, answer, has_position) method,
#include "tools/lsp/requests.def"
#undef REQUEST
    };
    char *text = (char *)fuzz->content.data, *mark = strchr(text, '`');
    size_t cursor = mark ? (size_t)(mark - text) : strlen(text) / 2, line = 0, column = 0;
    if (mark) memmove(mark, mark + 1, strlen(mark));
    for (size_t at = 0; at < cursor; at++) {
        line += text[at] == '\n';
        column = text[at] == '\n' ? 0 : column + 1;
    }
    json_t *string = json_text(*fuzz->arena, text);
    size_t size = json_dumpb(string, NULL, 0, JSON_ENCODE_ANY);
    char *quoted = arena_alloc(fuzz->arena, size + 1, 1);
    json_dumpb(string, quoted, size, JSON_ENCODE_ANY);
    json_decref(string);

    const char *document = string_format(fuzz->arena, "\"textDocument\":{\"uri\":\"file:///p/game.%s\"",
                                         path_has_extension(fuzz->path, ".nsp") ? "nsp" : "pas");
    add_message(stream, "{\"id\":0,\"method\":\"initialize\"}");
    add_message(stream, string_format(fuzz->arena, "{\"method\":\"textDocument/didOpen\",\"params\":{%s,\"text\":%s}}}",
                                      document, quoted));
    for (size_t i = 0; i < COUNT_OF(methods); i++)
        add_message(
            stream,
            string_format(fuzz->arena,
                          "{\"id\":1,\"method\":\"textDocument/"
                          "%s\",\"params\":{%s},\"newName\":\"I\",\"position\":{\"line\":%zu,\"character\":%zu}}}",
                          methods[i], document, line, column));
}

void fuzz_one(const Fuzz *fuzz) {
    Text stream = {.arena = fuzz->arena};
    const char *chars = (const char *)fuzz->content.data;
    if (path_is_source(fuzz->path)) {
        ask_everything(fuzz, &stream);
    } else if (*chars == 'C') {
        text_append(&stream, chars, fuzz->content.size);
    } else {
        for (size_t length; *chars; chars += length + (chars[length] != 0))
            add_frame(&stream, chars, length = strcspn(chars, "\n"));
    }
    LspHost host = {{read_file, &(Machine){fuzz, 0}}, stamp, list, read_flags, unpack_library, "/cache", check_sent};
    Server *server = server_create(&host, *fuzz->arena);
    /* In two parts, so that a message is cut, and the diagnostics are published in between. */
    Bytes input = {text_bytes(&stream).data, stream.length / 2};
    if (server_receive(server, &input)) {
        input.size += stream.length - stream.length / 2;
        server_receive(server, &input);
    }
    if (server_wanted_build(server)) server_finish_build(server, NULL);
    server_destroy(server);
}
