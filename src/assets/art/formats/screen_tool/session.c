#include "assets/art/formats/screen_tool/session.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum { SIGNATURE_BYTES = 8, LONGEST_TEXT = 200 };

static const char *const save_again = "open it in NEXXT and save it again";

static const SourceFile *source(const Session *session) {
    return sources_file(session->files->diags->sources, session->file);
}

bool session_open(ArtFiles *files, const char *path, Session *session) {
    Bytes content;
    if (!art_read(files, path, &content)) return false;
    if (content.size >= SIGNATURE_BYTES &&
        (!memcmp(content.data, "NESSTses", SIGNATURE_BYTES) || !memcmp(content.data, "NSTses00", SIGNATURE_BYTES)))
        return art_refuse(files, path, save_again,
                          "this session has the binary format of early versions of NES Screen Tool");
    *session = (Session){files, path, sources_add(files->diags->sources, path, content)};
    const char *chars = source(session)->chars;
    return !strncmp(chars + strspn(chars, " \t\r\n"), "NSTssTXT", SIGNATURE_BYTES) ||
           art_refuse(files, path, "give a session saved by NES Screen Tool or NEXXT",
                      "this is not a session: it does not start with NSTssTXT");
}

/* Nowhere if the name is absent. */
static Span find_value(const Session *session, const char *name) {
    const SourceFile *file = source(session);
    uint32_t length = (uint32_t)strlen(name);
    for (uint32_t line = 0; line < file->line_starts.count; line++) {
        const char *start = file->chars + file->line_starts.items[line];
        if (strncmp(start, name, length) != 0 || start[length] != '=') continue;
        Span value = sources_line(session->files->diags->sources, session->file, line + 1);
        value.start += length + 1;
        while (value.end > value.start && isspace((uint8_t)file->chars[value.end - 1])) value.end--;
        return value;
    }
    return (Span){0};
}

static bool fail(const Session *session, uint32_t at, const char *name, const char *fault) {
    diag_remedy(
        diag_add(session->files->diags, DIAG_ART_FILE_FORMAT, (Span){session->file, at, at}, "%s %s", name, fault),
        "%s", save_again);
    return false;
}

const char *session_text(const Session *session, const char *name) {
    Span value = find_value(session, name);
    return value.file ? string_printable(session->files->arena, source(session)->chars + value.start,
                                         MIN(value.end - value.start, (uint32_t)LONGEST_TEXT))
                      : NULL;
}

bool session_number(const Session *session, const char *name, uint32_t least, uint32_t most, uint32_t *number) {
    const char *text = session_text(session, name);
    if (!text) return true;
    char *end;
    long value = strtol(text, &end, 10);
    if (end == text || *end || value < (long)least || value > (long)most)
        return fail(session, find_value(session, name).start, name,
                    string_format(session->files->arena, "must be a number from %u to %u", least, most));
    *number = (uint32_t)value;
    return true;
}

static bool read_items(const Session *session, const char *name, size_t item_bytes, size_t least, size_t most,
                       Bytes *bytes) {
    Span value = find_value(session, name);
    if (!value.file)
        return art_refuse(session->files, session->path, save_again, "the session has no line '%s='", name);
    const char *chars = source(session)->chars, *next = chars + value.start;
    Text data = {.arena = session->files->arena};
    while (next < chars + value.end && data.length < most) {
        uint8_t item[sizeof(uint32_t)];
        for (size_t i = 0; i < item_bytes; i++, next += 2) {
            if (!isxdigit((uint8_t)next[0]) || !isxdigit((uint8_t)next[1]))
                return fail(session, (uint32_t)(next - chars), name, "has something other than a hexadecimal byte");
            item[i] = (uint8_t)strtoul((char[]){next[0], next[1], 0}, NULL, 16);
        }
        size_t count = 1;
        if (*next == '[') {
            char *end;
            count = strtoul(next + 1, &end, 16);
            if (!isxdigit((uint8_t)next[1]) || *end != ']')
                return fail(session, (uint32_t)(next - chars), name, "has a broken repeat count");
            next = end + 1;
        }
        for (; count && data.length < most; count--) text_append(&data, item, item_bytes);
    }
    *bytes = text_bytes(&data);
    return data.length >= least ||
           fail(session, value.end, name,
                string_format(session->files->arena, "has %zu bytes, but needs %zu", data.length, least));
}

bool session_bytes(const Session *session, const char *name, size_t least, size_t most, Bytes *bytes) {
    return read_items(session, name, 1, least, most, bytes);
}

bool session_longs(const Session *session, const char *name, size_t least, size_t most, Bytes *bytes) {
    return read_items(session, name, sizeof(uint32_t), least * sizeof(uint32_t), most * sizeof(uint32_t), bytes);
}
