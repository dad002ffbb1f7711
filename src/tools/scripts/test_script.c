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

/* The rest of the line, up to a comment. */
static Span rest_of_line(ScriptReader *reader) {
    Span text = script_next_word(reader);
    bool is_quoted = false;
    for (text.end = text.start; text.end < reader->rest.end && (is_quoted || reader->chars[text.end] != '#');
         text.end++)
        is_quoted ^= reader->chars[text.end] == '\'';
    reader->rest.start = text.end;
    return text;
}

/* A number that stands first and is compared, as in `$0300 = 5`, is the byte at that address. */
static const Term *with_address(Arena *arena, const char *text, const Term *term) {
    if (term->kind != TERM_NUMBER || text[term->start] != '$') return term;
    Term memory = {TERM_NAME, "Mem", .left = NULL}, byte = *term;
    byte.kind = TERM_INDEX;
    byte.left = arena_copy(arena, &memory, 1, sizeof memory);
    byte.right = term;
    return arena_copy(arena, &byte, 1, sizeof byte);
}

static bool read_expression(ScriptReader *reader, TestStep *step) {
    Arena *arena = reader->diags->arena;
    const char *form = step->kind == STEP_SET ? "write a variable, '=' and a value, as in 'set Lives = 1'"
                                              : "write a condition in Pascal, as in 'expect Lives = 3'";
    Span span = rest_of_line(reader);
    if (word_is_empty(span))
        return word_refuse(reader, step->span, step->kind == STEP_SET ? "needs a variable" : "lacks a comparison",
                           form);
    char *text = copy_word(reader, span), *sign = step->kind == STEP_SET ? strchr(text, '=') : NULL;
    const char *error = step->kind == STEP_SET && !sign ? "there is no '='" : NULL;
    step->name = text;
    if (sign) {
        int length = (int)(sign - text) - (sign > text && sign[-1] == ':');
        const Term *target = expression_parse(arena, string_format(arena, "%.*s", length, text), &error);
        if (target) step->target = with_address(arena, text, target);
    }
    const Term *term = error ? NULL : expression_parse(arena, sign ? sign + 1 : text, &error);
    if (!term) {
        diag_remedy(diag_add(reader->diags, reader->fault, span, "%s", error), "%s", form);
        return false;
    }
    Term *whole = arena_copy(arena, term, 1, sizeof *term);
    if (!sign && term_is_comparison(term)) whole->left = with_address(arena, text, term->left);
    step->expression = whole;
    return true;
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
        return read_expression(reader, step);
    }
    if (word_is(reader, verb, "set")) {
        step->kind = STEP_SET;
        return read_expression(reader, step);
    }
    if (word_is(reader, verb, "play") || word_is(reader, verb, "screen")) {
        step->kind = word_is(reader, verb, "play") ? STEP_PLAY : STEP_SCREEN;
        step->name = next_path(reader, parser, verb);
        return step->name != NULL;
    }
    step->kind = STEP_RESET;
    return word_is(reader, verb, "reset") ||
           word_refuse(reader, verb, "is not a step",
                       "use wait, press, hold, until, play, reset, set, expect or screen");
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
    bool is_save = word_is(reader, step.span, "save");
    if (is_save && (script->steps.count || script->save.name))
        return word_refuse(reader, step.span, "comes too late", "name one save, on the line after the game");
    if (is_save ? !(step.name = next_path(reader, parser, step.span)) : !read_step(reader, parser, &step)) return false;
    step.span.end = reader->rest.start;
    while (isspace((unsigned char)reader->chars[step.span.end - 1])) step.span.end--;
    Span extra = script_next_word(reader);
    if (!word_is_empty(extra)) return word_refuse(reader, extra, "is one word too many", "write one step on each line");
    parser->frames += step.kind == STEP_UNTIL ? 0 : step.frames;
    if (parser->frames > TEST_MOST_FRAMES)
        return word_refuse(reader, step.span, "takes the test past an hour of play", "split it into several tests");
    if (is_save)
        script->save = step;
    else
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
