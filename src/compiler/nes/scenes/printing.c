/* The characters that each call may print, in which fonts, and whether those have them. */
#include <string.h>

#include "compiler/nes/scenes/flow.h"
#include "compiler/nes/scenes/scenes.h"
#include "compiler/nes/scenes/texts.h"

struct Printing {
    Checker *checker;
    Catalog *catalog;
    TextFlow *texts;
    bool reads_utf8;
    Ids written_codes; /* Those outside ASCII that the program has anywhere. Found when first needed. */
    bool has_written_codes;
    Interner reported; /* The places of missing glyphs. */

    /* Of one call. */
    Bitset stages, fonts;
    GlyphNoter noter;
    bool has_met_utf8; /* Some character has taken more than one byte. */
};

static bool sets_font(Checker *checker, const Expr *call, Bitset fonts) {
    if (!attribute_says(call->symbol, ATTRIBUTE_PRINTS, "font")) return false;
    flow_add_assets(call->items.items[0], checker->rules->catalog->totals[ART_FONT], 0, fonts);
    return true;
}

/* A program that is all ASCII spells its own glyphs with codes such as #200#160, which must stay two. */
static bool has_utf8_source(const Sources *sources) {
    ARRAY_FOR (file, &sources->files)
        for (uint32_t i = 0; !(*file)->is_library && i < (*file)->length; i++)
            if ((*file)->chars[i] & 0x80) return true;
    return false;
}

static uint32_t take_character(Printing *printing, Bytes *text) {
    size_t size = 1;
    uint32_t code = printing->reads_utf8 ? character_at(*text, &size) : text->data[0];
    printing->has_met_utf8 |= size > 1;
    *text = (Bytes){text->data + size, text->size - size};
    return code;
}

/* The first place, from the origin's on, where the character stands inside quotes. */
static Span find_in_source(const Printing *printing, Span origin, Bytes character) {
    const SourceFile *file = sources_file(printing->checker->diags->sources, origin.file);
    bool is_quoted = false;
    for (uint32_t at = origin.start; at + character.size <= file->length && character.data[0] >= ' '; at++) {
        if (is_quoted && !memcmp(file->chars + at, character.data, character.size))
            return (Span){origin.file, at, at + (uint32_t)character.size};
        is_quoted = file->chars[at] != '\n' && is_quoted != (file->chars[at] == '\'');
    }
    return origin;
}

static void report_missing(Printing *printing, const TextOrigin *origin, Bytes character, uint32_t code, Span call) {
    Checker *checker = printing->checker;
    bool is_own_line =
        origin->span.file == call.file && origin->span.start >= call.start && origin->span.end <= call.end;
    Span span = find_in_source(printing, origin->span, character);
    if (is_own_line && span.end > origin->span.end) span = origin->span;
    uint32_t known_count = interner_count(&printing->reported);
    if (interner_add(&printing->reported, &origin->span) < known_count) return;
    uint32_t font = bitset_next(printing->fonts, 0);
    Diag *diag =
        report(checker, origin->is_sure ? DIAG_MISSING_GLYPH : DIAG_TEXT_LOST, span, "%s has no glyph for %s%s",
               bitset_next(printing->fonts, font + 1) == BITSET_END ? catalog_font(printing->catalog, font)->path
                                                                    : "each of the fonts that may be in use",
               character_text(checker->arena, code), origin->is_sure ? "" : ", which would show as a space");
    if (!is_own_line) diag_note(diag, call, "the text %s printed here", origin->is_sure ? "is" : "may be");
    diag_remedy(diag,
                code < ' ' ? "a control code does nothing on the screen; print each row by itself"
                : character_is_accent(code)
                    ? "the accent is stored apart from its letter; type the two again as one character"
                    : "draw it in a font of your own, and list that font's characters: nes.font('f.png', 'ABCé')");
}

/* Returns whether any of the fonts has it. */
static bool note_code(Printing *printing, uint32_t code) {
    bool is_shown = false;
    BITSET_FOR (font, printing->fonts) is_shown |= printing->noter.note(printing->noter.context, font, code);
    return is_shown;
}

static void note_origin(Printing *printing, const TextOrigin *origin, Span call) {
    for (Bytes rest = origin->bytes; rest.size;) {
        const uint8_t *start = rest.data;
        uint32_t code = take_character(printing, &rest);
        /* Text that goes through variables often has marks of its own among the control codes. */
        if (note_code(printing, code) || !origin->span.file || (code < ' ' && !origin->is_sure)) continue;
        report_missing(printing, origin, (Bytes){start, (size_t)(rest.data - start)}, code, call);
    }
}

static void find_written_codes(Printing *printing) {
    if (printing->has_written_codes) return;
    printing->has_written_codes = true;
    Interner codes = {.arena = printing->checker->arena, .key_bytes = sizeof(uint32_t)};
    TextOrigins all = text_flow_all(printing->texts);
    ARRAY_FOR (origin, &all.list)
        for (Bytes rest = origin->bytes; rest.size;) {
            uint32_t code = take_character(printing, &rest);
            if (code >= 0x80) interner_add(&codes, &code);
        }
    printing->written_codes = codes.words;
}

/* Any glyph of a font of the user's. Of the standard font, ASCII and whatever else the program has written anywhere. */
static void note_open_text(Printing *printing) {
    find_written_codes(printing);
    ARRAY_FOR (code, &printing->written_codes) note_code(printing, *code);
    for (uint32_t code = ' '; code < 0x80; code++) note_code(printing, code);
    BITSET_FOR (number, printing->fonts) {
        const ArtAsset *font = catalog_font(printing->catalog, number);
        for (uint32_t i = 0; number && i < font->font.glyphs.count; i++) {
            uint32_t code = font->font.glyphs.items[i].code;
            printing->noter.note(printing->noter.context, number, code);
            printing->has_met_utf8 |= font->characters && code >= 0x80 && printing->reads_utf8;
        }
    }
}

static void check_width(Printing *printing, const Expr *call) {
    const Expr *column = call->items.items[0], *text = ARRAY_LAST(&call->items);
    while (text->kind == EXPR_CONVERT) text = text->left;
    if (text->kind != EXPR_STRING || !name_is(call->symbol->name, "print")) return;
    int count = 0, room = SCREEN_COLUMNS - (column->kind == EXPR_CONSTANT ? (int)column->value : 0);
    for (Bytes rest = text->bytes; rest.size; count++) take_character(printing, &rest);
    if (count > room)
        diag_remedy(report(printing->checker, DIAG_TEXT_LOST, text->span,
                           "this text has %d characters, and the row has room for %d", count, room),
                    "start further left, or print the rest on another row");
}

void printing_note_text(Printing *printing, GlyphNoter noter, Bitset fonts, const Expr *text, Span call) {
    printing->noter = noter;
    printing->fonts = fonts;
    if (!printing->texts) printing->texts = text_flow_create(printing->checker);
    TextOrigins origins = text_flow_origins(printing->texts, text);
    ARRAY_FOR (origin, &origins.list) note_origin(printing, origin, call);
    if (!origins.is_open) return;
    note_open_text(printing);
    if (!printing->catalog->open_text.file) printing->catalog->open_text = text ? text->span : call;
}

static void note_text(Printing *printing, const Expr *call) {
    printing_note_text(printing, printing->noter, printing->fonts,
                       call->kind == EXPR_CALL ? ARRAY_LAST(&call->items) : NULL, call->span);
    if (call->kind == EXPR_CALL) check_width(printing, call);
}

static void note_digits(Printing *printing, const NesCall *call) {
    if (attribute_says(call->callee, ATTRIBUTE_PRINTS, "signed")) note_code(printing, '-');
    Span span = call->site->expr->span;
    for (uint32_t code = '0'; code <= '9'; code++)
        if (!note_code(printing, code))
            report_missing(printing, &(TextOrigin){.span = span, .is_sure = true}, (Bytes){(const uint8_t *)"", 1},
                           code, span);
}

const Bitset *scenes_fonts_at_calls(Checker *checker) {
    return flow_of_setting(checker, (Setting){checker->rules->catalog->totals[ART_FONT], sets_font});
}

Printing *printing_create(Checker *checker) {
    Printing printing = {.checker = checker,
                         .catalog = checker->rules->catalog,
                         .reads_utf8 = has_utf8_source(checker->diags->sources),
                         .reported = {.arena = checker->arena, .key_bytes = sizeof(Span)}};
    return arena_copy(checker->arena, &printing, 1, sizeof printing);
}

static bool note_printed(void *context, uint32_t font, uint32_t code) {
    const Printing *printing = context;
    return catalog_note_printed(printing->catalog, font, code, printing->stages);
}

void scenes_note_printing(Checker *checker, const Bitset *stages) {
    Printing *printing = NULL;
    const Bitset *fonts = NULL;
    ARRAY_FOR (call, &checker->rules->calls) {
        if (!symbol_attribute(call->callee, ATTRIBUTE_PRINTS) || attribute_says(call->callee, ATTRIBUTE_PRINTS, "font"))
            continue;
        if (!printing) {
            printing = printing_create(checker);
            printing->noter = (GlyphNoter){note_printed, printing};
            fonts = scenes_fonts_at_calls(checker);
        }
        printing->stages = stages[call - checker->rules->calls.items];
        printing->fonts = fonts[call - checker->rules->calls.items];
        note_code(printing, ' ');
        if (attribute_says(call->callee, ATTRIBUTE_PRINTS, "text"))
            note_text(printing, call->site->expr);
        else
            note_digits(printing, call);
    }
    checker->rules->catalog->prints_utf8 = printing && printing->has_met_utf8;
}
