#include "tools/scripts/test_script.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "base/path.h"
#include "tools/scripts/script_reader.h"

enum { UNTIL_FRAMES = 3600 };

typedef struct {
    const char *path;
    TestScript *script;
    uint64_t frames;
} Parser;

static char *copy_word(const ScriptReader *reader, Span word) {
    Text text = {.arena = reader->diags->arena};
    text_append(&text, reader->chars + word.start, word.end - word.start);
    return text.chars;
}

/* Double quotes keep spaces and '#' in a name. Gives NULL at the end of the line. */
static char *next_name(ScriptReader *reader) {
    Span word = script_next_word(reader);
    if (word_is_empty(word)) return NULL;
    const char *opening = reader->chars + word.start;
    const char *closing = *opening == '"' ? memchr(opening + 1, '"', reader->rest.end - word.start - 1) : NULL;
    if (!closing) return copy_word(reader, word);
    reader->rest.start = (uint32_t)(closing + 1 - reader->chars);
    return copy_word(reader, (Span){word.file, word.start + 1, reader->rest.start - 1});
}

static char *next_path(ScriptReader *reader, const Parser *parser, Span verb) {
    char *name = next_name(reader);
    if (!name || !*name) {
        word_refuse(reader, verb, "needs a file after it", "name the file, by its path from this test's folder");
        return NULL;
    }
    return (char *)path_beside(reader->diags->arena, parser->path, name);
}

static bool parse_number(const char *text, int64_t *number) {
    bool is_negative = *text == '-';
    text += is_negative;
    int base = *text == '$' ? 16 : *text == '%' ? 2 : 10;
    text += base != 10;
    char *end;
    unsigned long long magnitude = strtoull(text, &end, base);
    if (!isxdigit((unsigned char)*text) || end == text || *end || magnitude > UINT32_MAX) return false;
    *number = is_negative ? -(int64_t)magnitude : (int64_t)magnitude;
    return true;
}

static bool read_frames(ScriptReader *reader, Span word, TestStep *step) {
    int64_t frames;
    if (word_is_empty(word))
        return word_refuse(reader, step->span, "needs a number of frames", "write 'wait 60' or 'hold right 60'");
    if (!parse_number(copy_word(reader, word), &frames) || frames < 1 || frames > TEST_MOST_FRAMES)
        return word_refuse(reader, word, "is not a number of frames", "use 1 to 216000; a second has 60");
    step->frames = (uint32_t)frames;
    return true;
}

/* Reads one pad or two, and gives the word that follows them. */
static bool read_pads(ScriptReader *reader, TestStep *step, Span *word) {
    int count = 0;
    for (*word = script_next_word(reader);
         count < 2 && !word_is_empty(*word) && !isdigit((unsigned char)reader->chars[word->start]);
         *word = script_next_word(reader))
        if (!word_read_pad(reader, *word, &step->pads[count++])) return false;
    return count || word_refuse(reader, step->span, "needs buttons", "write 'press start' or 'hold a+right 30'");
}

static unsigned order_of(char c) {
    return c == '<' ? ORDER_LESS : c == '=' ? ORDER_EQUAL : c == '>' ? ORDER_GREATER : 0;
}

/* The next name, comparison or value, which need no spaces between them. */
static Span next_token(ScriptReader *reader) {
    Span word = script_next_word(reader);
    const char *chars = reader->chars;
    for (uint32_t at = word.start + 1; at < word.end; at++)
        if (!order_of(chars[at]) != !order_of(chars[word.start])) word.end = reader->rest.start = at;
    return word;
}

static bool read_comparison(ScriptReader *reader, TestStep *step) {
    static const char form[] = "write a variable, one of = <> < <= > >=, and a value, as in 'expect Lives = 3'";
    Span name = next_token(reader), comparison = next_token(reader), value = next_token(reader);
    if (word_is_empty(value)) return word_refuse(reader, step->span, "lacks a comparison", form);
    for (uint32_t at = comparison.start; at < comparison.end; at++) step->orders |= order_of(reader->chars[at]);
    if (!step->orders || comparison.end - comparison.start > 2)
        return word_refuse(reader, comparison, "is not a comparison", form);
    step->name = copy_word(reader, name);
    step->value = word_is(reader, value, "true");
    return step->value || word_is(reader, value, "false") || parse_number(copy_word(reader, value), &step->value) ||
           word_refuse(reader, value, "is not a value",
                       "write a number such as 12, -3 or $FF, or true or false; an enumeration counts from 0");
}

static bool read_step(ScriptReader *reader, const Parser *parser, TestStep *step) {
    Span verb = step->span, word;
    if (word_is(reader, verb, "wait")) return read_frames(reader, script_next_word(reader), step);
    if (word_is(reader, verb, "hold")) return read_pads(reader, step, &word) && read_frames(reader, word, step);
    if (word_is(reader, verb, "press")) {
        step->kind = STEP_PRESS;
        step->frames = 2;
        return read_pads(reader, step, &word) &&
               (word_is_empty(word) || word_refuse(reader, word, "is one word too many", "use 'hold' to give a time"));
    }
    if (word_is(reader, verb, "expect") || word_is(reader, verb, "until")) {
        step->kind = word_is(reader, verb, "until") ? STEP_UNTIL : STEP_EXPECT;
        step->frames = step->kind == STEP_UNTIL ? UNTIL_FRAMES : 0;
        return read_comparison(reader, step);
    }
    if (word_is(reader, verb, "play") || word_is(reader, verb, "screen")) {
        step->kind = word_is(reader, verb, "play") ? STEP_PLAY : STEP_SCREEN;
        step->name = next_path(reader, parser, verb);
        return step->name != NULL;
    }
    step->kind = STEP_RESET;
    return word_is(reader, verb, "reset") ||
           word_refuse(reader, verb, "is not a step", "use wait, press, hold, until, play, reset, expect or screen");
}

static bool read_line(ScriptReader *reader, void *context) {
    Parser *parser = context;
    TestScript *script = parser->script;
    Arena *arena = reader->diags->arena;
    TestStep step = {.span = script_next_word(reader)};
    if (word_is_empty(step.span)) return true;
    if (!script->game.count) {
        if (!word_is(reader, step.span, "game"))
            return word_refuse(reader, step.span, "comes before the game", "start with a line like 'game ../game.pas'");
        for (char *word = next_path(reader, parser, step.span); word; word = next_name(reader))
            ARRAY_PUSH(arena, &script->game, word);
        return script->game.count > 0;
    }
    if (!read_step(reader, parser, &step)) return false;
    step.span.end = reader->rest.start;
    while (isspace((unsigned char)reader->chars[step.span.end - 1])) step.span.end--;
    Span extra = script_next_word(reader);
    if (!word_is_empty(extra)) return word_refuse(reader, extra, "is one word too many", "write one step on each line");
    parser->frames += step.kind == STEP_UNTIL ? 0 : step.frames;
    if (parser->frames > TEST_MOST_FRAMES)
        return word_refuse(reader, step.span, "takes the test past an hour of play", "split it into several tests");
    ARRAY_PUSH(arena, &script->steps, step);
    return true;
}

bool test_script_parse(Diags *diags, const char *path, Bytes content, TestScript *script) {
    *script = (TestScript){0};
    if (!script_read(diags, DIAG_TEST_SCRIPT, path, content, read_line, &(Parser){path, script, 0})) return false;
    ARRAY_FOR (step, &script->steps)
        if (step->kind == STEP_EXPECT || step->kind == STEP_UNTIL || step->kind == STEP_SCREEN) return true;
    diag_remedy(diag_add_file(diags, DIAG_TEST_SCRIPT, path, "the test checks nothing"),
                "write 'game FILE', some steps, and a line such as 'expect Lives = 3' or 'screen title.png'");
    return false;
}
