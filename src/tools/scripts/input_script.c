#include "tools/scripts/input_script.h"

#include <string.h>

#include "tools/scripts/script_reader.h"

static const char line_form[] = "write 'FRAME PAD1 [PAD2]', such as '120 a+right' or '130 - start'";

static bool read_frame(const ScriptReader *reader, Span word, uint32_t *frame) {
    uint64_t number = 0;
    for (uint32_t i = word.start; i < word.end; i++) {
        unsigned digit = (unsigned)(reader->chars[i] - '0');
        if (digit > 9) return word_refuse(reader, word, "is not a frame number", line_form);
        number = number * 10 + digit;
        if (number > INT32_MAX) return word_refuse(reader, word, "is too large", "use a frame from 0 to 2147483647");
    }
    *frame = (uint32_t)number;
    return true;
}

static bool read_line(ScriptReader *reader, void *context) {
    InputScript *script = context;
    Span number = script_next_word(reader);
    Input input = {0};
    if (word_is_empty(number)) return true;
    if (!read_frame(reader, number, &input.frame)) return false;
    if (script->count && input.frame < ARRAY_LAST(script).frame)
        return word_refuse(reader, number, "is an earlier frame than the line before it",
                           "put the lines in order of frame");
    Span word = script_next_word(reader);
    if (word_is_empty(word)) return word_refuse(reader, number, "has no buttons after it", line_form);
    for (int pad = 0; !word_is_empty(word); word = script_next_word(reader)) {
        if (word_is(reader, word, "reset"))
            input.resets = true;
        else if (pad == 2)
            return word_refuse(reader, word, "would be a third pad",
                               "join the buttons of one pad with '+', as in 'a+right'");
        else if (!word_read_pad(reader, word, &input.pads[pad++]))
            return false;
    }
    /* A later line for the same frame replaces the pads, but must not lose the reset. */
    if (script->count && ARRAY_LAST(script).frame == input.frame) input.resets |= ARRAY_POP(script).resets;
    ARRAY_PUSH(reader->diags->arena, script, input);
    return true;
}

bool input_script_parse(Diags *diags, const char *path, Bytes content, InputScript *script) {
    *script = (InputScript){0};
    return script_read(diags, DIAG_INPUT_SCRIPT, path, content, read_line, script);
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
