#include "host/input_script.h"

#include <string.h>
#include <strings.h>

static const char *const button_names[8] = {"a", "b", "select", "start", "up", "down", "left", "right"};
static const char line_form[] = "write 'FRAME PAD1 [PAD2]', such as '120 a+right' or '130 - start'";

typedef struct {
    Diags *diags;
    const char *chars;
    Span rest; /* Of the line. */
} Reader;

static bool is_empty(Span span) { return span.start == span.end; }
static bool is_blank(char c) { return c == ' ' || c == '\t'; }

static Span next_word(Reader *reader) {
    Span *rest = &reader->rest;
    while (!is_empty(*rest) && is_blank(reader->chars[rest->start])) rest->start++;
    Span word = {rest->file, rest->start, rest->start};
    while (word.end < rest->end && !is_blank(reader->chars[word.end]) && reader->chars[word.end] != '#') word.end++;
    rest->start = word.end;
    return word;
}

static bool is_word(const Reader *reader, Span span, const char *word) {
    return strlen(word) == span.end - span.start && !strncasecmp(reader->chars + span.start, word, strlen(word));
}

static bool refuse(const Reader *reader, Span word, const char *problem, const char *remedy) {
    const char *text =
        string_printable(reader->diags->arena, reader->chars + word.start, MIN(word.end - word.start, 40));
    diag_remedy(diag_add(reader->diags, DIAG_INPUT_SCRIPT, word, "'%s' %s", text, problem), "%s", remedy);
    return false;
}

static bool read_frame(const Reader *reader, Span word, uint32_t *frame) {
    uint64_t number = 0;
    for (uint32_t i = word.start; i < word.end; i++) {
        unsigned digit = (unsigned)(reader->chars[i] - '0');
        if (digit > 9) return refuse(reader, word, "is not a frame number", line_form);
        number = number * 10 + digit;
        if (number > INT32_MAX) return refuse(reader, word, "is too large", "use a frame from 0 to 2147483647");
    }
    *frame = (uint32_t)number;
    return true;
}

static bool read_pad(const Reader *reader, Span word, uint8_t *pad) {
    static const char remedy[] = "join a, b, select, start, up, down, left or right with '+', or write '-' for none";
    if (is_word(reader, word, "-")) return true;
    for (Span name = word; name.start <= word.end; name.start = name.end + 1) {
        for (name.end = name.start; name.end < word.end && reader->chars[name.end] != '+';) name.end++;
        if (is_empty(name)) return refuse(reader, word, "lacks a button beside a '+'", remedy);
        unsigned button = 0;
        while (button < 8 && !is_word(reader, name, button_names[button])) button++;
        if (button == 8) return refuse(reader, name, "is not a button", remedy);
        *pad |= (uint8_t)(1 << button);
    }
    return true;
}

static bool read_line(Reader *reader, InputScript *script) {
    Span number = next_word(reader);
    Input input = {0};
    if (is_empty(number)) return true;
    if (!read_frame(reader, number, &input.frame)) return false;
    if (script->count && input.frame < ARRAY_LAST(script).frame)
        return refuse(reader, number, "is an earlier frame than the line before it", "put the lines in order of frame");
    Span word = next_word(reader);
    if (is_empty(word)) return refuse(reader, number, "has no buttons after it", line_form);
    for (int pad = 0; !is_empty(word); word = next_word(reader)) {
        if (is_word(reader, word, "reset"))
            input.resets = true;
        else if (pad == 2)
            return refuse(reader, word, "would be a third pad",
                          "join the buttons of one pad with '+', as in 'a+right'");
        else if (!read_pad(reader, word, &input.pads[pad++]))
            return false;
    }
    ARRAY_PUSH(reader->diags->arena, script, input);
    return true;
}

bool input_script_parse(Diags *diags, const char *path, Bytes content, InputScript *script) {
    *script = (InputScript){0};
    if (content.size && memchr(content.data, 0, content.size)) {
        diag_remedy(diag_add_file(diags, DIAG_INPUT_SCRIPT, path, "the input script is UTF-16, or is not text"),
                    "save it as plain UTF-8 text");
        return false;
    }
    uint32_t file = sources_add(diags->sources, path, content);
    const SourceFile *source = sources_file(diags->sources, file);
    for (uint32_t line = 1; line <= source->line_starts.count; line++)
        if (!read_line(&(Reader){diags, source->chars, sources_line(diags->sources, file, line)}, script)) return false;
    return true;
}

Input input_script_at(const InputScript *script, uint32_t frame) {
    uint32_t begun = 0;
    for (uint32_t end = script->count; begun < end;) {
        uint32_t middle = begun + (end - begun) / 2;
        if (script->items[middle].frame <= frame)
            begun = middle + 1;
        else
            end = middle;
    }
    Input input = begun ? script->items[begun - 1] : (Input){0};
    input.resets &= input.frame == frame;
    input.frame = frame;
    return input;
}

void input_script_record(Arena *arena, InputScript *script, Input input) {
    Input held = input_script_at(script, input.frame);
    if (input.resets || memcmp(held.pads, input.pads, sizeof held.pads) != 0) ARRAY_PUSH(arena, script, input);
}

static void format_pad(Text *text, uint8_t pad) {
    if (!pad) text_printf(text, " -");
    for (int button = 0; button < 8; button++)
        if (pad >> button & 1) text_printf(text, "%c%s", pad & ((1 << button) - 1) ? '+' : ' ', button_names[button]);
}

void input_script_format(Text *text, const InputScript *script) {
    ARRAY_FOR (input, script) {
        text_printf(text, "%u", input->frame);
        format_pad(text, input->pads[0]);
        if (input->pads[1]) format_pad(text, input->pads[1]);
        text_printf(text, "%s\n", input->resets ? " reset" : "");
    }
}

void input_apply(Console *console, Input input) {
    console_set_pads(console, input.pads[0], input.pads[1]);
    if (input.resets) console_press_reset(console);
}
