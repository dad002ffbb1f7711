#include "assets/audio/famistudio/attribute_line.h"

/* A quote within a value is doubled. Returns the end of the line if there is no closing one. */
static uint32_t closing_quote(const char *chars, uint32_t at, uint32_t end) {
    while (at < end && (chars[at] != '"' || (at + 1 < end && chars[at + 1] == '"'))) at += chars[at] == '"' ? 2 : 1;
    return at;
}

void line_read(AttributeLine *line, WordReader *words) {
    line->words = words;
    line->keyword = words_next(words);
    for (line->count = 0; !words_at_end(words); line->count++) {
        Span name = line_take_item(line, &words->rest, '=');
        bool is_quoted = !words_at_end(words) && *word_chars(words, words->rest) == '"';
        Span value = {name.file, words->rest.start + 1, words->rest.end};
        if (is_quoted) value.end = closing_quote(words->source->chars, value.start, value.end);
        if (value.end == words->rest.end) {
            words_refuse(words, span_join(name, words->rest), "expected an attribute, written as Name=\"value\"");
            return;
        }
        if (line->count == LINE_MOST_ATTRIBUTES) {
            words_refuse(words, name, "a line has at most %d attributes", LINE_MOST_ATTRIBUTES);
            return;
        }
        while (word_length(name) && words->source->chars[name.end - 1] == ' ') name.end--;
        line->attributes[line->count].name = name;
        line->attributes[line->count].value = value;
        words->rest.start = value.end + 1;
    }
}

Span line_find(const AttributeLine *line, const char *name) {
    for (uint32_t i = 0; i < line->count; i++)
        if (word_equals(line->words, line->attributes[i].name, name)) return line->attributes[i].value;
    return (Span){0};
}

Span line_need(const AttributeLine *line, const char *name) {
    Span value = line_find(line, name);
    if (!value.file) words_refuse(line->words, line->keyword, "this line has no %s", name);
    return value;
}

int line_number(const AttributeLine *line, const char *name, int low, int high) {
    return word_number(line->words, line_need(line, name), 10, low, high, name);
}

int line_number_or(const AttributeLine *line, const char *name, int low, int high, int if_absent) {
    return line_find(line, name).file ? line_number(line, name, low, high) : if_absent;
}

bool line_says(const AttributeLine *line, const char *name, const char *value) {
    return word_equals(line->words, line_find(line, name), value);
}

Span line_take_item(const AttributeLine *line, Span *list, char separator) {
    Span item = {list->file, list->start, list->start};
    while (item.end < list->end && line->words->source->chars[item.end] != separator) item.end++;
    list->start = MIN(item.end + 1, list->end);
    return item;
}
