#include "assets/color/board_file.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { MOST_PROMS = 32, MOST_PINS = 64, MOST_SPLITS = 16, MOST_LINE = 65535, MOST_FAULTS = 20, LONGEST_WORD = 64 };

#define THREE_THREE_TWO                                                                                                \
    "prom p 32\n"                                                                                                      \
    "red   p.0=1000 p.1=470 p.2=220\n"                                                                                 \
    "green p.3=1000 p.4=470 p.5=220\n"                                                                                 \
    "blue  p.6=470 p.7=220\n"

static const char *const built_in_boards[][2] = {
    {"polepos", "prom r 256\nprom g 256\nprom b 256\n"
                "red   r.0=2200 r.1=1000 r.2=470 r.3=220\n"
                "green g.0=2200 g.1=1000 g.2=470 g.3=220\n"
                "blue  b.0=2200 b.1=1000 b.2=470 b.3=220\n"
                "layer alpha clear 15 bit 5\nlayer sprite clear 15 bit 4\nlayer picture\n"
                "split 128 bit 6\nvisible 256 16 239 bit 7\n"},
    {"pacman", THREE_THREE_TWO},
    {"galaxian", THREE_THREE_TWO "pulldown 470\nmaximum 224\n"},
};

static const char *const gun_names[COLOR_BOARD_GUN_COUNT] = {"red", "green", "blue"};

Bytes color_board_built_in(const char *name) {
    for (size_t i = 0; i < COUNT_OF(built_in_boards); i++)
        if (!strcasecmp(name, built_in_boards[i][0]))
            return (Bytes){(const uint8_t *)built_in_boards[i][1], strlen(built_in_boards[i][1])};
    return (Bytes){0};
}

typedef struct {
    Diags *diags;
    ColorBoard *board;
    const char *chars;
    Span rest;        /* Of the line, without its comment. */
    Span keyword;     /* The line's first word. */
    const char *form; /* Of the statement being read: the remedy for most faults. */
    Span last_layer, highest_bit;
    uint32_t address_bits;
} Parser;

PRINTF_LIKE(3, 4) static bool fail(Parser *parser, Span span, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *message = string_vformat(parser->diags->arena, format, arguments);
    va_end(arguments);
    diag_remedy(diag_add(parser->diags, DIAG_COLOR_BOARD_FILE, span, "%s", message), "write %s", parser->form);
    return false;
}

static unsigned blank_here(const Parser *parser) { return blank_size(parser->chars + parser->rest.start); }

static bool at_line_end(Parser *parser) {
    while (parser->rest.start < parser->rest.end && blank_here(parser)) parser->rest.start += blank_here(parser);
    return parser->rest.start == parser->rest.end;
}

/* Empty at the end of the line. */
static Span next_word(Parser *parser) {
    at_line_end(parser);
    Span word = parser->rest;
    while (parser->rest.start < parser->rest.end && !blank_here(parser)) parser->rest.start++;
    word.end = parser->rest.start;
    return word;
}

static const char *spelling(Parser *parser, Span word) {
    return string_printable(parser->diags->arena, parser->chars + word.start,
                            MIN(word.end - word.start, (uint32_t)LONGEST_WORD));
}

static bool fail_expected(Parser *parser, Span word, const char *wanted) {
    if (word.start == word.end) return fail(parser, word, "%s is missing", wanted);
    return fail(parser, word, "expected %s, not '%s'", wanted, spelling(parser, word));
}

static bool read_number(Parser *parser, Span word, const char *what, uint32_t least, uint32_t most, uint32_t *number) {
    const char *digits = spelling(parser, word);
    unsigned long value = strtoul(digits, NULL, 10);
    *number = (uint32_t)value;
    if (*digits && !digits[strspn(digits, "0123456789")] && value >= least && value <= most) return true;
    return fail_expected(parser, word, string_format(parser->diags->arena, "%s from %u to %u", what, least, most));
}

static bool read_ohms(Parser *parser, Span word, double *ohms) {
    const char *digits = spelling(parser, word);
    char *end;
    *ohms = strtod(digits, &end);
    if (!*end && !digits[strspn(digits, "0123456789.")] && *ohms >= 1 && *ohms <= 1e9) return true;
    return fail_expected(parser, word, "a resistance in ohms (1 or more, such as 2200)");
}

static bool read_keyword(Parser *parser, const char *keyword) {
    Span word = next_word(parser);
    return !strcasecmp(spelling(parser, word), keyword) ||
           fail_expected(parser, word, string_format(parser->diags->arena, "'%s'", keyword));
}

static bool read_address_bit(Parser *parser, uint32_t *address) {
    if (!read_keyword(parser, "bit")) return false;
    Span word = next_word(parser);
    uint32_t bit;
    /* Bits 0 to 3 carry a layer's output. */
    if (!read_number(parser, word, "an address bit", 4, 15, &bit)) return false;
    *address = 1U << bit;
    if (*address > parser->address_bits) parser->highest_bit = word;
    parser->address_bits |= *address;
    return true;
}

static bool read_name(Parser *parser, const char **name, Span *word) {
    *word = next_word(parser);
    *name = spelling(parser, *word);
    return (**name && !strpbrk(*name, ".=")) || fail_expected(parser, *word, "a name without '.' or '='");
}

static uint32_t find_prom(const ColorBoard *board, const char *name) {
    uint32_t prom = 0;
    while (prom < board->proms.count && strcasecmp(board->proms.items[prom], name) != 0) prom++;
    return prom;
}

static bool read_prom(Parser *parser) {
    ColorBoard *board = parser->board;
    const char *name;
    Span word;
    if (!read_name(parser, &name, &word)) return false;
    if (find_prom(board, name) < board->proms.count) return fail(parser, word, "there is already a PROM '%s'", name);
    if (board->proms.count == MOST_PROMS) return fail(parser, word, "a board has at most %d PROMs", MOST_PROMS);
    ARRAY_PUSH(parser->diags->arena, &board->proms, name);
    uint32_t entries;
    word = next_word(parser);
    if (!read_number(parser, word, "a number of entries", 1, COLOR_BOARD_MOST_ENTRIES, &entries)) return false;
    if (board->entry_count && entries != board->entry_count)
        return fail(parser, word, "the PROMs share their address lines, so this one too must have %u entries",
                    board->entry_count);
    board->entry_count = entries;
    return true;
}

static bool read_pin(Parser *parser, Span word, ColorBoardPin *pin) {
    const char *start = parser->chars + word.start, *dot = memchr(start, '.', word.end - word.start);
    const char *equals = memchr(start, '=', word.end - word.start);
    if (!dot || !equals || equals < dot) return fail_expected(parser, word, "a pin and its resistor");
    Span name = {word.file, word.start, (uint32_t)(dot - parser->chars)};
    Span bit = {word.file, name.end + 1, (uint32_t)(equals - parser->chars)};
    pin->prom = find_prom(parser->board, spelling(parser, name));
    if (pin->prom == parser->board->proms.count)
        return fail(parser, name, "no line above declares a PROM '%s'", spelling(parser, name));
    return read_number(parser, bit, "a data bit", 0, 7, &pin->bit) &&
           read_ohms(parser, (Span){word.file, bit.end + 1, word.end}, &pin->ohms);
}

static bool fail_repeated(Parser *parser) {
    return fail(parser, parser->keyword, "the board already has a '%s' line", spelling(parser, parser->keyword));
}

static bool read_gun(Parser *parser) {
    unsigned gun = 0;
    while (gun + 1 < COLOR_BOARD_GUN_COUNT && strcasecmp(spelling(parser, parser->keyword), gun_names[gun]) != 0) gun++;
    if (parser->board->guns[gun].count) return fail_repeated(parser);
    do {
        ColorBoardPin pin = {0};
        Span word = next_word(parser);
        if (!read_pin(parser, word, &pin)) return false;
        if (parser->board->guns[gun].count == MOST_PINS)
            return fail(parser, word, "a gun has at most %d pins", MOST_PINS);
        ARRAY_FOR (other, &parser->board->guns[gun])
            if (other->prom == pin.prom && other->bit == pin.bit)
                return fail(parser, word, "this pin is already wired to the %s gun", gun_names[gun]);
        ARRAY_PUSH(parser->diags->arena, &parser->board->guns[gun], pin);
    } while (!at_line_end(parser));
    return true;
}

static bool read_pulldown(Parser *parser) {
    if (parser->board->pulldown_ohms > 0) return fail_repeated(parser);
    return read_ohms(parser, next_word(parser), &parser->board->pulldown_ohms);
}

static bool read_maximum(Parser *parser) {
    if (parser->board->maximum) return fail_repeated(parser);
    return read_number(parser, next_word(parser), "a level", 1, 255, &parser->board->maximum);
}

static bool read_layer(Parser *parser) {
    ColorBoard *board = parser->board;
    ColorBoardLayer layer = {0};
    Span word;
    if (!read_name(parser, &layer.name, &word)) return false;
    ARRAY_FOR (other, &board->layers) {
        if (!strcasecmp(other->name, layer.name))
            return fail(parser, word, "there is already a layer '%s'", layer.name);
        if (!other->address)
            return fail(parser, word, "this layer is behind '%s', which is always opaque", other->name);
    }
    if (board->layers.count == COLOR_BOARD_MOST_LAYERS)
        return fail(parser, word, "a board has at most %d layers", COLOR_BOARD_MOST_LAYERS);
    if (!at_line_end(parser) &&
        !(read_keyword(parser, "clear") && read_number(parser, next_word(parser), "an output", 0, 15, &layer.clear) &&
          read_address_bit(parser, &layer.address)))
        return false;
    parser->last_layer = word;
    ARRAY_PUSH(parser->diags->arena, &board->layers, layer);
    return true;
}

static bool read_split(Parser *parser) {
    ColorBoardSplit split;
    if (parser->board->splits.count == MOST_SPLITS)
        return fail(parser, parser->keyword, "a board has at most %d splits", MOST_SPLITS);
    if (!read_number(parser, next_word(parser), "a scan line", 0, MOST_LINE, &split.line) ||
        !read_address_bit(parser, &split.address))
        return false;
    ARRAY_PUSH(parser->diags->arena, &parser->board->splits, split);
    return true;
}

static bool read_visible(Parser *parser) {
    ColorBoardWindow *window = &parser->board->visible;
    if (window->width) return fail_repeated(parser);
    return read_number(parser, next_word(parser), "a width", 1, MOST_LINE, &window->width) &&
           read_number(parser, next_word(parser), "a first line", 0, MOST_LINE, &window->first_line) &&
           read_number(parser, next_word(parser), "a last line", window->first_line, MOST_LINE, &window->last_line) &&
           read_address_bit(parser, &window->address);
}

static bool read_statement(Parser *parser) {
    static const struct {
        const char *keyword, *form;
        bool (*read)(Parser *parser);
    } statements[] = {
        {"prom", "'prom NAME ENTRIES', as in 'prom p 32'", read_prom},
        {"red", "'red PROM.BIT=OHMS ...', as in 'red p.0=1000 p.1=470'", read_gun},
        {"green", "'green PROM.BIT=OHMS ...', as in 'green p.3=1000 p.4=470'", read_gun},
        {"blue", "'blue PROM.BIT=OHMS ...', as in 'blue p.6=470 p.7=220'", read_gun},
        {"pulldown", "'pulldown OHMS', once", read_pulldown},
        {"maximum", "'maximum LEVEL', once", read_maximum},
        {"layer", "'layer NAME clear OUTPUT bit BIT' from front to back, then 'layer NAME' for the rearmost",
         read_layer},
        {"split", "'split LINE bit BIT'", read_split},
        {"visible", "'visible WIDTH FIRST LAST bit BIT', once", read_visible},
    };
    parser->keyword = next_word(parser);
    const char *keyword = spelling(parser, parser->keyword);
    for (size_t i = 0; i < COUNT_OF(statements); i++) {
        if (strcasecmp(keyword, statements[i].keyword) != 0) continue;
        parser->form = statements[i].form;
        return statements[i].read(parser) &&
               (at_line_end(parser) || fail_expected(parser, next_word(parser), "the end of the line"));
    }
    parser->form = "prom, red, green, blue, pulldown, maximum, layer, split or visible; '#' starts a comment";
    return fail(parser, parser->keyword, "'%s' is not a statement of a board file", keyword);
}

static bool check_whole(Parser *parser, Span end) {
    const ColorBoard *board = parser->board;
    parser->form = "at least one 'prom' line, then a 'red', a 'green' and a 'blue' line";
    for (unsigned gun = 0; gun < COLOR_BOARD_GUN_COUNT; gun++)
        if (!board->guns[gun].count) return fail(parser, end, "nothing drives the %s gun", gun_names[gun]);
    parser->form = "'layer NAME' after it, for the layer that is always opaque";
    if (board->layers.count && ARRAY_LAST(&board->layers).address)
        return fail(parser, parser->last_layer, "nothing is behind this layer where it is clear");
    uint32_t highest = parser->address_bits | (COLOR_BOARD_ROW_ENTRIES - 1);
    parser->form = "lower address bits, or larger PROMs";
    if ((board->layers.count || parser->address_bits) && highest >= board->entry_count)
        return fail(parser, parser->address_bits ? parser->highest_bit : parser->last_layer,
                    "the mixer reaches address %u, but the PROMs have %u entries", highest, board->entry_count);
    return true;
}

bool color_board_parse(Diags *diags, const char *path, Bytes content, ColorBoard *board) {
    *board = (ColorBoard){0};
    uint32_t number = sources_add(diags->sources, path, content), faults = 0;
    const SourceFile *file = sources_file(diags->sources, number);
    Parser parser = {.diags = diags, .board = board, .chars = file->chars};
    const char *zero = memchr(file->chars, 0, file->length);
    if (zero) {
        uint32_t at = (uint32_t)(zero - file->chars);
        parser.form = "the board as plain text, and save it as UTF-8";
        return fail(&parser, (Span){number, at, at}, "this is not UTF-8 text: it has a zero byte");
    }
    for (uint32_t line = 1; line <= file->line_starts.count && faults < MOST_FAULTS; line++) {
        parser.rest = sources_line(diags->sources, number, line);
        const char *comment = memchr(file->chars + parser.rest.start, '#', parser.rest.end - parser.rest.start);
        if (comment) parser.rest.end = (uint32_t)(comment - file->chars);
        if (!at_line_end(&parser) && !read_statement(&parser)) faults++;
    }
    if (!board->maximum) board->maximum = 255;
    return !faults && check_whole(&parser, (Span){number, file->length, file->length});
}
