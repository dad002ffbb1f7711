/* Turns one input into files, and runs the target on them. */
#include "fuzz.h"

#include <errno.h>
#include <string.h>

#include "base/diagnostics/diag_render.h"
#include "base/path.h"

enum { ARENA_MEBIBYTES = 256, MOST_DIAGNOSTICS_RENDERED = 50 };

typedef struct {
    const char *name;
    Bytes content;
} InputFile;

typedef ARRAY(InputFile) InputFiles;

/* The offset of the text, or the size. */
static size_t find(Bytes bytes, const char *text) {
    size_t length = strlen(text);
    for (size_t at = 0; at + length <= bytes.size; at++)
        if (bytes.data[at] == (uint8_t)*text && !memcmp(bytes.data + at, text, length)) return at;
    return bytes.size;
}

static Bytes skip(Bytes bytes, size_t count) {
    count = MIN(count, bytes.size);
    return (Bytes){bytes.data + count, bytes.size - count};
}

static InputFiles split(Arena *arena, Bytes input) {
    InputFiles files = {0};
    while (input.size >= 4 && !memcmp(input.data, "==> ", 4)) {
        size_t name_end = find(input, " <==\n");
        Bytes body = skip(input, name_end + 5);
        size_t size = find(body, "\n==> ");
        const char *name = string_printable(arena, (const char *)input.data + 4, MAX(name_end, 4) - 4);
        ARRAY_PUSH(arena, &files, ((InputFile){name, {body.data, size}}));
        input = skip(body, size + 1);
    }
    if (!files.count) ARRAY_PUSH(arena, &files, ((InputFile){"input", input}));
    return files;
}

/* As from a disk, a NUL follows the content; the sanitizer sees any read past that. */
static Bytes copy(Arena *arena, Bytes content) {
    uint8_t *data = arena_alloc(arena, content.size + 1, 1);
    if (content.size) memcpy(data, content.data, content.size);
    return (Bytes){data, content.size};
}

static int read_file(void *context, Arena *arena, const char *path, size_t limit_bytes, Bytes *content) {
    const char *slash = strrchr(path, '/');
    if (file_name_is_pattern(path_name(path))) {
        Text names = {.arena = arena};
        ARRAY_FOR (file, (InputFiles *)context)
            if (path_has_extension(file->name, path_extension(path)))
                text_append(&names, file->name, strlen(file->name) + 1);
        *content = text_bytes(&names);
        return 0;
    }
    ARRAY_FOR (file, (InputFiles *)context) {
        if (strcmp(file->name, slash ? slash + 1 : path) != 0) continue;
        *content = copy(arena, file->content);
        return content->size > limit_bytes ? EFBIG : 0;
    }
    return ENOENT;
}

static void run(Arena arena, Bytes input) {
    Sources sources = {.arena = &arena};
    Diags diags = {.arena = &arena, .sources = &sources};
    InputFiles files = split(&arena, input);
    fuzz_one(&(Fuzz){&arena, &diags, files.items[0].name, copy(&arena, files.items[0].content), {read_file, &files}});
    for (uint32_t i = 0; i < MIN(diags.list.count, (uint32_t)MOST_DIAGNOSTICS_RENDERED); i++)
        diag_render(&(Text){.arena = &arena}, &sources, diags.list.items[i], i % 2);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    /* Kept between inputs: the sanitizer takes long to hand out large blocks. */
    static Arena arena;
    if (!arena.block) arena = arena_create(MEBIBYTES(ARENA_MEBIBYTES));
    jmp_buf on_full;
    arena.on_full = &on_full;
    if (!setjmp(on_full)) run(arena, (Bytes){data, size});
    arena_destroy_splits(&arena);
    return 0;
}
