#include "tools/scripts/script_reader.h"

#include <string.h>
#include <strings.h>

const char *const button_names[8] = {"a", "b", "select", "start", "up", "down", "left", "right"};

Span script_next_word(ScriptReader *reader) {
    Span *rest = &reader->rest;
    while (!word_is_empty(*rest) && blank_size(reader->chars + rest->start))
        rest->start += blank_size(reader->chars + rest->start);
    Span word = {rest->file, rest->start, rest->start};
    while (word.end < rest->end && !blank_size(reader->chars + word.end) && reader->chars[word.end] != '#') word.end++;
    rest->start = word.end;
    return word;
}

bool word_is(const ScriptReader *reader, Span word, const char *text) {
    return strlen(text) == word.end - word.start && !strncasecmp(reader->chars + word.start, text, strlen(text));
}

bool word_refuse(const ScriptReader *reader, Span word, const char *problem, const char *remedy) {
    const char *text =
        string_printable(reader->diags->arena, reader->chars + word.start, MIN(word.end - word.start, 40));
    diag_remedy(diag_add(reader->diags, reader->fault, word, "'%s' %s", text, problem), "%s", remedy);
    return false;
}

bool word_read_pad(const ScriptReader *reader, Span word, uint8_t *pad) {
    static const char remedy[] = "join a, b, select, start, up, down, left or right with '+', or write '-' for none";
    if (word_is(reader, word, "-")) return true;
    for (Span name = word; name.start <= word.end; name.start = name.end + 1) {
        for (name.end = name.start; name.end < word.end && reader->chars[name.end] != '+';) name.end++;
        if (word_is_empty(name)) return word_refuse(reader, word, "lacks a button beside a '+'", remedy);
        unsigned button = 0;
        while (button < 8 && !word_is(reader, name, button_names[button])) button++;
        if (button == 8) return word_refuse(reader, name, "is not a button", remedy);
        *pad |= (uint8_t)(1 << button);
    }
    return true;
}

bool script_read(Diags *diags, DiagKind fault, const char *path, Bytes content,
                 bool (*read_line)(ScriptReader *reader, void *context), void *context) {
    if (content.size && memchr(content.data, 0, content.size)) {
        diag_remedy(diag_add_file(diags, fault, path, "the script is UTF-16, or is not text"),
                    "save it as plain UTF-8 text");
        return false;
    }
    uint32_t file = sources_add(diags->sources, path, content);
    const SourceFile *source = sources_file(diags->sources, file);
    for (uint32_t line = 1; line <= source->line_starts.count; line++)
        if (!read_line(&(ScriptReader){diags, fault, source->chars, sources_line(diags->sources, file, line)}, context))
            return false;
    return true;
}
