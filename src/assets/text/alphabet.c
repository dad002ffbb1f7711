#include "assets/text/alphabet.h"

#include <utf8proc.h>

enum { MOST_PARTS = 3, VOICED_MARK = 0x3099, SEMI_VOICED_MARK = 0x309A, SPACING_MARK_OFFSET = 2 };

typedef struct {
    uint32_t font, code;
} GlyphKey;

Showing showing_create(Arena *arena) {
    return (Showing){bitset_create(arena, CATALOG_MOST_STAGES + 1), bitset_create(arena, CATALOG_MOST_STAGES + 1)};
}

void showing_add(Showing into, Showing from) {
    bitset_union(into.stages, from.stages);
    bitset_union(into.fonts, from.fonts);
}

Alphabet *alphabet_create(Catalog *catalog) {
    Arena *arena = catalog->files.arena;
    Alphabet *alphabet = ARENA_NEW(arena, Alphabet);
    Showing nowhere = showing_create(arena);
    uint32_t stage_count = catalog_stage_count(catalog);
    *alphabet = (Alphabet){.catalog = catalog,
                           .art = {.stages = nowhere.stages,
                                   .cycling_entries = ARENA_ARRAY(arena, uint16_t, stage_count),
                                   .paper_entries = ARENA_ARRAY(arena, uint8_t, stage_count),
                                   .ink_entries = ARENA_ARRAY(arena, uint8_t, stage_count)},
                           .patterns = {.arena = arena, .key_bytes = sizeof(Pattern)},
                           .codes = {.arena = arena, .key_bytes = sizeof(uint32_t)},
                           .glyphs = {.arena = arena, .key_bytes = sizeof(GlyphKey)},
                           .fonts = nowhere.fonts};
    /* The catalog builds nothing unless it has an entry. */
    catalog_font(catalog, 0);
    interner_add(&alphabet->codes, &(uint32_t){' '});
    return alphabet;
}

static uint32_t add_tile(Alphabet *alphabet, const Pattern *pattern, Bitset stages) {
    Arena *arena = alphabet->catalog->files.arena;
    uint32_t number = interner_add(&alphabet->patterns, pattern);
    if (number == alphabet->art.tiles.count)
        ARRAY_PUSH(arena, &alphabet->art.tiles, (WindowTile){*pattern, .stages = showing_create(arena).stages});
    bitset_union(alphabet->art.tiles.items[number].stages, stages);
    return number;
}

static const Glyph *glyph_in(Alphabet *alphabet, uint32_t font, uint32_t code) {
    return font_find(&catalog_font(alphabet->catalog, font)->font, code);
}

static const Glyph *glyph_in_any(Alphabet *alphabet, Bitset fonts, uint32_t code) {
    BITSET_FOR (font, fonts) {
        const Glyph *glyph = glyph_in(alphabet, font, code);
        if (glyph) return glyph;
    }
    return NULL;
}

void alphabet_add_border(Alphabet *alphabet, const Border *border, Showing showing) {
    static const uint32_t signs[BORDER_TILE_COUNT] = {
        [BORDER_CURSOR] = U'▶', [BORDER_MORE] = U'▼', [BORDER_LESS] = U'▲'};
    for (unsigned i = 0; i < BORDER_TILE_COUNT; i++) {
        const Glyph *sign = signs[i] ? glyph_in_any(alphabet, showing.fonts, signs[i]) : NULL;
        alphabet->border_tiles[i] = add_tile(alphabet, sign ? &sign->pattern : &border->tiles[i], showing.stages);
    }
    for (unsigned role = 0; role < ROLE_COUNT; role++) alphabet->art.colors[role] = border->colors[role];
    bitset_union(alphabet->art.stages, showing.stages);
}

bool alphabet_add(Alphabet *alphabet, uint32_t code, Showing showing) {
    const Glyph *borrowed = glyph_in_any(alphabet, showing.fonts, code);
    bitset_union(alphabet->fonts, showing.fonts);
    if (!borrowed || code == ' ') return borrowed;
    interner_add(&alphabet->codes, &code);
    BITSET_FOR (font, showing.fonts) {
        const Glyph *own = glyph_in(alphabet, font, code);
        uint32_t glyph = interner_add(&alphabet->glyphs, &(GlyphKey){font, code});
        if (glyph == alphabet->glyph_tiles.count)
            ARRAY_PUSH(alphabet->catalog->files.arena, &alphabet->glyph_tiles,
                       add_tile(alphabet, &(own ? own : borrowed)->pattern, showing.stages));
        bitset_union(alphabet->art.tiles.items[alphabet->glyph_tiles.items[glyph]].stages, showing.stages);
    }
    return true;
}

/* Returns how many characters can stand for it, or 0. Many fonts of kana have the voicing marks as glyphs of their own.
 */
static uint32_t parts_of(uint32_t code, uint32_t *parts) {
    static const uint32_t forms[][1 + MOST_PARTS] = {
        {U'…', '.', '.', '.'}, {U'„', '"'}, {U'‚', '\''},     {U'«', '"'},      {U'»', '"'},     {U'‹', '<'},
        {U'›', '>'},           {U'―', '-'}, {U'ß', 's', 's'}, {U'œ', 'o', 'e'}, {U'Œ', 'O', 'E'}};
    uint32_t count = 0;
    for (size_t i = 0; i < COUNT_OF(forms); i++)
        for (; forms[i][0] == code && count < MOST_PARTS && forms[i][1 + count]; count++)
            parts[count] = forms[i][1 + count];
    utf8proc_int32_t split[MOST_PARTS];
    utf8proc_ssize_t size =
        utf8proc_decompose_char((utf8proc_int32_t)code, split, MOST_PARTS, UTF8PROC_DECOMPOSE | UTF8PROC_COMPAT, NULL);
    if (count || size < 1 || size > MOST_PARTS) return count;
    for (; count < (uint32_t)size; count++) {
        parts[count] = (uint32_t)split[count];
        if (parts[count] == VOICED_MARK || parts[count] == SEMI_VOICED_MARK) parts[count] += SPACING_MARK_OFFSET;
    }
    return count;
}

static void report_missing(Alphabet *alphabet, Mark mark, Bitset fonts) {
    enum { MOST_ERRORS = 20 };
    ArtFiles *files = &alphabet->catalog->files;
    if (files->diags->error_count >= MOST_ERRORS) return;
    uint32_t font = bitset_next(fonts, 0);
    diag_remedy(diag_add(files->diags, DIAG_MISSING_GLYPH, mark.span, "%s has no glyph for %s",
                         bitset_next(fonts, font + 1) == BITSET_END ? catalog_font(alphabet->catalog, font)->path
                                                                    : "each of the fonts that may be in use",
                         character_text(files->arena, mark.code)),
                "draw it in a font of your own, list that font's characters, as in nes.font('f.png', 'ABCé'), and "
                "choose it with nes.set_font");
}

Marks alphabet_spell(Alphabet *alphabet, Marks marks, Bitset fonts) {
    Arena *arena = alphabet->catalog->files.arena;
    Marks spelled = {0};
    uint32_t at = 0;
    while (at < marks.count &&
           (marks.items[at].code >= MARK_NEW_LINE || glyph_in_any(alphabet, fonts, marks.items[at].code)))
        at++;
    if (at == marks.count) return marks;
    Interner reported = {.arena = arena, .key_bytes = sizeof(uint32_t)};
    ARRAY_FOR (mark, &marks) {
        uint32_t parts[MOST_PARTS] = {mark->code}, count = 1, known_count = interner_count(&reported);
        if (mark->code < MARK_NEW_LINE && !glyph_in_any(alphabet, fonts, mark->code)) {
            count = parts_of(mark->code, parts);
            for (uint32_t i = 0; i < count; i++)
                if (!glyph_in_any(alphabet, fonts, parts[i])) count = 0;
        }
        if (!count && interner_add(&reported, &mark->code) == known_count) report_missing(alphabet, *mark, fonts);
        for (uint32_t i = 0; i < count; i++) ARRAY_PUSH(arena, &spelled, (Mark){parts[i], mark->span});
    }
    return spelled;
}

/* The space was added first, and is of the first class. */
bool alphabet_finish(Alphabet *alphabet) {
    ArtFiles *files = &alphabet->catalog->files;
    uint32_t count = interner_count(&alphabet->codes);
    alphabet->letters_by_code = (Ids){ARENA_ARRAY(files->arena, uint32_t, count), count, count};
    for (BreakClass kind = 0; kind < BREAK_CLASS_COUNT; kind++) {
        alphabet->class_starts[kind] = LETTER_SPACE + alphabet->letters.count;
        for (uint32_t i = 0; i < count; i++) {
            if (break_class_of(alphabet->codes.words.items[i]) != kind) continue;
            alphabet->letters_by_code.items[i] = LETTER_SPACE + alphabet->letters.count;
            ARRAY_PUSH(files->arena, &alphabet->letters, alphabet->codes.words.items[i]);
        }
    }
    if (LETTER_SPACE + count <= LETTER_COUNT) return true;
    diag_remedy(diag_add(files->diags, DIAG_TOO_MANY_TILES, alphabet->art.span,
                         "the windows may show %u different characters, and the limit is %d", count,
                         LETTER_COUNT - LETTER_SPACE),
                "use fewer, or build one ROM for each language");
    return false;
}

uint32_t alphabet_letter(const Alphabet *alphabet, uint32_t code) {
    int32_t number = interner_find(&alphabet->codes, &code);
    return number == INTERNER_ABSENT ? LETTER_SPACE : alphabet->letters_by_code.items[number];
}

uint32_t alphabet_tile(const Alphabet *alphabet, uint32_t font, uint32_t code) {
    int32_t glyph = interner_find(&alphabet->glyphs, &(GlyphKey){font, code});
    uint32_t number =
        glyph == INTERNER_ABSENT ? alphabet->border_tiles[BORDER_PAPER] : alphabet->glyph_tiles.items[glyph];
    return alphabet->art.tiles.items[number].tile;
}
