#include "tools/web/page.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>
#include <zlib.h>

#include "base/base64.h"
#include "base/embedded.h"

static Bytes player_file(const char *name) {
    const EmbeddedFile *file = player_files;
    while (file->name && strcmp(file->name, name) != 0) file++;
    assert(file->name);
    return file->content;
}

/* Right both between tags and in a quoted attribute. */
static void append_escaped(Text *text, const char *words, Arena scratch) {
    for (const char *at = string_printable(&scratch, words, strlen(words)); *at; at++)
        text_printf(text, strchr("<>&\"'", *at) ? "&#%d;" : "%c", *at);
}

static Bytes deflated(Arena *arena, Bytes bytes) {
    uLongf size = compressBound((uLong)bytes.size);
    uint8_t *data = ARENA_ARRAY(arena, uint8_t, size);
    if (compress2(data, &size, bytes.data, (uLong)bytes.size, Z_BEST_COMPRESSION) != Z_OK) abort();
    return (Bytes){data, size};
}

static void fill_in(Text *text, const char *place, GamePage page, Arena scratch) {
    if (!strcmp(place, "title"))
        append_escaped(text, page.title, scratch);
    else if (!strcmp(place, "save"))
        append_escaped(text, page.save_name, scratch);
    else if (!strcmp(place, "rom"))
        base64_append(text, deflated(&scratch, page.rom));
    else if (!strcmp(place, "console"))
        base64_append(text, player_file("console.wasm.gz"));
    else
        text_append(text, player_file(place).data, player_file(place).size);
}

/* Only the pattern is searched for {{places}}, never what is put into it. */
void page_write(Text *text, GamePage page, Arena scratch) {
    const char *rest = (const char *)player_file("page.html").data;
    for (const char *open; (open = strstr(rest, "{{"));) {
        const char *close = strstr(open, "}}");
        text_append(text, rest, (size_t)(open - rest));
        fill_in(text, string_format(&scratch, "%.*s", (int)(close - open) - 2, open + 2), page, scratch);
        rest = close + 2;
    }
    text_printf(text, "%s", rest);
}
