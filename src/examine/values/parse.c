/* A recursive-descent parser with Pascal's four levels of precedence. */
#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "examine/values/expression.h"

typedef struct {
    Arena *arena;
    const char *text, *at, *error;
    const char *token_end; /* Of the last one taken. */
    int depth;
} Parser;

/* A longer spelling comes before one that begins it. */
static const char *const comparisons[] = {"<=", ">=", "<>", "<", ">", "=", "in", NULL};
static const char *const sums[] = {"+", "-", "or", "xor", NULL};
static const char *const products[] = {"*", "/", "div", "mod", "and", "shl", "shr", NULL};
static const char *const signs[] = {"-", "+", "@", "not", NULL};
static const char *const *const levels[] = {comparisons, sums, products};

static bool is_name_character(char character) {
    return isalnum((unsigned char)character) || character == '_' || character & 0x80;
}

static void skip_blanks(Parser *parser) {
    for (unsigned size; (size = isspace((unsigned char)*parser->at) ? 1 : blank_size(parser->at));) parser->at += size;
}

static void advance(Parser *parser, size_t count) {
    parser->token_end = parser->at += count;
    skip_blanks(parser);
}

static bool take(Parser *parser, const char *spelling) {
    size_t length = strlen(spelling);
    if (strncasecmp(parser->at, spelling, length) != 0 ||
        (is_name_character(*spelling) && is_name_character(parser->at[length])))
        return false;
    advance(parser, length);
    return true;
}

static const char *take_any(Parser *parser, const char *const *spellings) {
    while (*spellings && !take(parser, *spellings)) spellings++;
    return *spellings;
}

/* What people bring from other languages, and Pascal's way. */
static const char *const foreign[][2] = {{"==", "="},  {"!=", "<>"}, {"&&", "and"}, {"||", "or"},
                                         {"!", "not"}, {"0x", "$"},  {"\"", "'"}};

static bool refuse_foreign(Parser *parser) {
    for (size_t i = 0; i < COUNT_OF(foreign) && !parser->error; i++)
        if (!strncmp(parser->at, foreign[i][0], strlen(foreign[i][0])))
            parser->error = string_format(parser->arena, "in Pascal, %s is written %s", foreign[i][0], foreign[i][1]);
    return parser->error;
}

static const Term *fail(Parser *parser, const char *wanted) {
    if (refuse_foreign(parser)) return NULL;
    parser->error = *parser->at
                        ? string_format(parser->arena, "expected %s, but found '%s'", wanted,
                                        string_printable(parser->arena, parser->at, MIN(strlen(parser->at), 20)))
                        : string_format(parser->arena, "expected %s at the end", wanted);
    return NULL;
}

static const Term *make(Parser *parser, const char *start, Term term) {
    term.start = (uint32_t)(start - parser->text);
    term.end = (uint32_t)(parser->token_end - parser->text);
    return parser->error ? NULL : arena_copy(parser->arena, &term, 1, sizeof term);
}

static int digit_value(char character) {
    return isdigit((unsigned char)character)    ? character - '0'
           : isxdigit((unsigned char)character) ? tolower(character) - 'a' + 10
                                                : 16;
}

static int64_t read_whole_number(Parser *parser) {
    int base = *parser->at == '$' ? 16 : *parser->at == '%' ? 2 : *parser->at == '&' ? 8 : 10;
    parser->at += base != 10;
    if (digit_value(*parser->at) >= base) fail(parser, "a digit");
    int64_t number = 0;
    for (; digit_value(*parser->at) < base && number <= UINT32_MAX; parser->at++) {
        number = number * base + digit_value(*parser->at);
        parser->at += parser->at[1] == '_' && digit_value(parser->at[2]) < base;
    }
    if (number > UINT32_MAX && !parser->error) parser->error = "a number has more than 32 bits";
    return number;
}

static const Term *parse_number(Parser *parser) {
    const char *start = parser->at;
    Term term = {TERM_NUMBER, .number = read_whole_number(parser)};
    bool has_point = parser->at[0] == '.' && isdigit((unsigned char)parser->at[1]);
    if (isdigit((unsigned char)*start) && (has_point || tolower((unsigned char)*parser->at) == 'e')) {
        char *end;
        term = (Term){TERM_REAL, .real = strtod(start, &end)};
        parser->at = end;
    }
    if (is_name_character(*parser->at)) return fail(parser, "a digit");
    advance(parser, 0);
    return make(parser, start, term);
}

static void read_quoted(Parser *parser, Text *characters) {
    for (parser->at++; *parser->at && (*parser->at != '\'' || parser->at[1] == '\''); parser->at++) {
        parser->at += *parser->at == '\'';
        text_append(characters, parser->at, 1);
    }
    if (*parser->at)
        parser->at++;
    else
        fail(parser, "a closing quote");
}

static const Term *parse_string(Parser *parser) {
    const char *start = parser->at;
    Text characters = {.arena = parser->arena};
    while (!parser->error && (*parser->at == '\'' || *parser->at == '#')) {
        if (*parser->at == '\'') {
            read_quoted(parser, &characters);
            continue;
        }
        parser->at++;
        int64_t code = read_whole_number(parser);
        if (code > UINT8_MAX) return fail(parser, "a character from #0 to #255 before this");
        text_append(&characters, &(uint8_t){(uint8_t)code}, 1);
    }
    if (characters.length > UINT8_MAX) return fail(parser, "a string of at most 255 characters before this");
    advance(parser, 0);
    return make(parser, start, (Term){TERM_STRING, text_string(&characters), (int64_t)characters.length, .left = NULL});
}

static const char *parse_name(Parser *parser) {
    size_t length = 0;
    while (is_name_character(parser->at[length]) && !blank_size(parser->at + length)) length++;
    if (!length || isdigit((unsigned char)*parser->at)) fail(parser, "a name or a value");
    const char *name = string_format(parser->arena, "%.*s", (int)length, parser->at);
    advance(parser, length);
    return name;
}

static const Term *parse_level(Parser *parser, size_t level);

static const Term *parse_set(Parser *parser, const char *start) {
    const Term *set = make(parser, start, (Term){.kind = TERM_SET});
    if (take(parser, "]")) return set;
    do {
        const Term *first = parse_level(parser, 0), *last = take(parser, "..") ? parse_level(parser, 0) : NULL;
        set = make(parser, start, (Term){TERM_SET, .left = first, .right = last, .next = set});
    } while (set && take(parser, ","));
    return set && take(parser, "]") ? make(parser, start, *set) : fail(parser, "']'");
}

static const Term *parse_primary(Parser *parser) {
    const char *start = parser->at;
    if (isdigit((unsigned char)*start) || *start == '$' || *start == '%' || *start == '&') return parse_number(parser);
    if (*start == '\'' || *start == '#') return parse_string(parser);
    if (take(parser, "[")) return parse_set(parser, start);
    if (!take(parser, "(")) return make(parser, start, (Term){TERM_NAME, parse_name(parser), .left = NULL});
    const Term *inner = parse_level(parser, 0);
    return inner && take(parser, ")") ? make(parser, start, *inner) : fail(parser, "')'");
}

static const Term *parse_indexes(Parser *parser, const char *start, const Term *term) {
    do {
        const Term *index = parse_level(parser, 0);
        term = make(parser, start, (Term){TERM_INDEX, .left = term, .right = index});
    } while (term && take(parser, ","));
    return term && take(parser, "]") ? make(parser, start, *term) : fail(parser, "']'");
}

static const Term *parse_call(Parser *parser, const char *start, const Term *callee) {
    ARRAY(const Term *) arguments = {0};
    if (*parser->at != ')') do {
            const Term *argument = parse_level(parser, 0);
            ARRAY_PUSH(parser->arena, &arguments, argument);
        } while (!parser->error && take(parser, ","));
    if (!take(parser, ")")) return fail(parser, "')'");
    const Term *rest = NULL;
    while (arguments.count > 1)
        rest = make(parser, start, (Term){TERM_CALL, .right = ARRAY_POP(&arguments), .next = rest});
    return make(parser, start,
                (Term){TERM_CALL, .left = callee, .right = arguments.count ? arguments.items[0] : NULL, .next = rest});
}

static const Term *parse_operand(Parser *parser) {
    const char *start = parser->at, *sign = take_any(parser, signs);
    if (++parser->depth > EXPRESSION_MOST_DEPTH && !parser->error)
        parser->error = "the expression is nested too deeply";
    if (refuse_foreign(parser)) return NULL;
    const Term *term =
        sign ? make(parser, start, (Term){TERM_UNARY, sign, .left = parse_operand(parser)}) : parse_primary(parser);
    while (term && !sign) {
        if (parser->at[0] == '.' && parser->at[1] != '.' && take(parser, "."))
            term = make(parser, start, (Term){TERM_FIELD, parse_name(parser), .left = term});
        else if (take(parser, "["))
            term = parse_indexes(parser, start, term);
        else if (take(parser, "^"))
            term = make(parser, start, (Term){TERM_TARGET, .left = term});
        else if (take(parser, "("))
            term = parse_call(parser, start, term);
        else
            break;
    }
    parser->depth--;
    return term;
}

static const Term *parse_level(Parser *parser, size_t level) {
    if (level == COUNT_OF(levels)) return parse_operand(parser);
    const char *start = parser->at;
    const Term *term = parse_level(parser, level + 1);
    for (bool is_first = true; term && !refuse_foreign(parser); is_first = false) {
        const char *spelling = take_any(parser, levels[level]);
        if (!spelling) break;
        /* `A > 1 and B > 2` would be `(A > (1 and B)) > 2`. */
        if (levels[level] == comparisons && !is_first)
            parser->error = "each comparison needs its own brackets, as in (A > 1) and (B > 2)";
        term =
            make(parser, start, (Term){TERM_BINARY, spelling, .left = term, .right = parse_level(parser, level + 1)});
    }
    return parser->error ? NULL : term;
}

const Term *expression_parse(Arena *arena, const char *text, const char **error) {
    Parser parser = {arena, text, text, .token_end = text};
    if (strlen(text) > EXPRESSION_MOST_BYTES) parser.error = "the expression is longer than 4,096 bytes";
    skip_blanks(&parser);
    const Term *term = parse_level(&parser, 0);
    take(&parser, ";");
    if (*parser.at) term = fail(&parser, "an operator");
    *error = parser.error;
    return term;
}

bool term_is_comparison(const Term *term) {
    for (const char *const *spelling = comparisons; *spelling; spelling++)
        if (term->kind == TERM_BINARY && term->text == *spelling) return true;
    return false;
}
