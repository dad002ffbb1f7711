/* Which characters each window call may show, over which scenes and in which fonts. */
#include <string.h>

#include "compiler/nes/scenes/scenes.h"
#include "compiler/nes/text/text.h"

enum { MOST_NESTING = 2 };

typedef struct {
    Checker *checker;
    Texts *texts;
    Printing *printing;
    Showing everywhere;
    Showing *of_texts;  /* By text, and within that by language. */
    Showing *of_places; /* By place: where a passage that has it may show. */
    unsigned *place_languages;
    Showing current; /* Of the string that is being noted. */
} Letters;

static bool is_shown(Showing showing) { return showing.stages.words && bitset_next(showing.stages, 0) != BITSET_END; }

static void show(Letters *letters, Showing *target, Showing showing) {
    if (!target->stages.words) *target = showing_create(letters->checker->arena);
    showing_add(*target, showing);
}

static void show_passages(Letters *letters, const Expr *value, Showing showing, unsigned languages) {
    Passages passages = window_passages_of(letters->checker, value);
    letters->texts->reads_passages = true;
    ARRAY_FOR (number, &passages.numbers)
        for (unsigned language = 0; language < MOST_LANGUAGES; language++)
            if (languages >> language & 1)
                show(letters, &letters->of_texts[*number * MOST_LANGUAGES + language], showing);
}

static bool note_code(void *context, uint32_t font, uint32_t code) {
    Letters *letters = context;
    (void)font;
    return code == '\n' || code == '\r' || alphabet_add(letters->texts->alphabet, code, letters->current);
}

static void show_string(Letters *letters, const NesCall *call, const Expr *text, Showing showing) {
    letters->current = showing;
    printing_note_text(letters->printing, (GlyphNoter){note_code, letters}, showing.fonts, text,
                       call->site->expr->span);
}

static void show_numerals(Letters *letters, const NesCall *call, const Expr *value, Showing showing) {
    const char *numerals = value && value->range.low >= 0 ? "0123456789" : "0123456789-";
    Marks marks = marks_of_literal(letters->checker->arena, (Bytes){(const uint8_t *)numerals, strlen(numerals)},
                                   call->site->expr->span);
    marks = alphabet_spell(letters->texts->alphabet, marks, showing.fonts);
    ARRAY_FOR (mark, &marks) alphabet_add(letters->texts->alphabet, mark->code, showing);
}

static void show_text(Letters *letters, const NesCall *call, Showing showing, unsigned languages) {
    uint32_t at = (uint32_t)window_text_parameter(call->callee);
    const Type *type = call->callee->type->members.items[at]->type;
    const Expr *value = window_argument(call, at);
    letters->texts->reads_lists |= type->kind == TYPE_OPEN_ARRAY;
    if (type->kind == TYPE_OPEN_ARRAY) type = type->element;
    if (type_is_passage(type)) {
        show_passages(letters, value, showing, languages);
    } else if (type->kind == TYPE_INTEGER) {
        show_numerals(letters, call, value, showing);
    } else {
        letters->texts->reads_strings |= !window_call_is(call->callee, "value");
        show_string(letters, call, value && value->kind == EXPR_SLICE ? value->left : value, showing);
    }
}

/* ---- Values ---- */

static void show_places(Letters *letters) {
    const TextSet *set = &letters->texts->set;
    for (uint32_t i = 0; i < set->texts.count * MOST_LANGUAGES; i++) {
        if (!is_shown(letters->of_texts[i])) continue;
        ARRAY_FOR (mark, &set->texts.items[i / MOST_LANGUAGES].marks[i % MOST_LANGUAGES]) {
            if (mark->code < MARK_FIRST_PLACE) continue;
            show(letters, &letters->of_places[mark->code - MARK_FIRST_PLACE], letters->of_texts[i]);
            letters->place_languages[mark->code - MARK_FIRST_PLACE] |= 1U << i % MOST_LANGUAGES;
        }
    }
}

static void show_values(Letters *letters, bool of_passages) {
    ARRAY_FOR (call, &letters->checker->rules->calls) {
        if (!window_call_is(call->callee, "value") ||
            type_is_passage(call->callee->type->members.items[1]->type) != of_passages)
            continue;
        letters->texts->nests_passages |= of_passages;
        const Expr *place = window_argument(call, 0);
        Showing showing = showing_create(letters->checker->arena);
        unsigned languages = 0;
        for (uint32_t i = 0; i < letters->texts->set.places.count; i++) {
            if (place && place->kind == EXPR_CONSTANT && place->value != i) continue;
            showing_add(showing, letters->of_places[i]);
            languages |= letters->place_languages[i];
        }
        if (is_shown(showing)) show_text(letters, call, showing, languages);
    }
}

static void check_place(Letters *letters, Mark mark) {
    TextPlace *place = &letters->texts->set.places.items[mark.code - MARK_FIRST_PLACE];
    if (place->room) return;
    place->room = 1;
    diag_remedy(report(letters->checker, DIAG_PLACE_WITHOUT_VALUE, mark.span, "the program never gives {%s} a value",
                       place->name.title),
                "call nes.set_value(Script.%s, ...) before this is shown, or write \\{ for the sign itself",
                place->name.spelling);
}

/* ---- The whole ---- */

/* A text that no call can show in some language stays empty there, but is checked as an unnamed passage is. */
static void note_texts(Letters *letters) {
    Texts *texts = letters->texts;
    for (uint32_t i = 0; i < texts->set.texts.count * MOST_LANGUAGES; i++) {
        Marks *marks = &texts->set.texts.items[i / MOST_LANGUAGES].marks[i % MOST_LANGUAGES];
        Showing showing = letters->of_texts[i];
        *marks = is_shown(showing) ? alphabet_spell(texts->alphabet, *marks, showing.fonts) : (Marks){0};
        Interner seen = {.arena = letters->checker->arena, .key_bytes = sizeof(uint32_t)};
        ARRAY_FOR (mark, marks) {
            uint32_t known_count = interner_count(&seen);
            if (interner_add(&seen, &mark->code) < known_count) continue;
            if (mark->code < MARK_NEW_LINE) alphabet_add(texts->alphabet, mark->code, showing);
            if (mark->code >= MARK_FIRST_PLACE) check_place(letters, *mark);
        }
    }
}

/* So that a writer hears of a missing glyph before the program comes to use the passage. */
static void check_unshown(Letters *letters) {
    Texts *texts = letters->texts;
    ARRAY_FOR (group, &texts->set.groups)
        for (uint32_t language = 0; language < (*group)->file_count; language++)
            ARRAY_FOR (passage, &(*group)->files[language].passages)
                if (texts->languages >> language & 1 && !letters->checker->diags->error_count)
                    alphabet_spell(texts->alphabet, passage->marks, letters->everywhere.fonts);
}

static Border find_border(Checker *checker) {
    Border border = border_standard();
    ARRAY_FOR (call, &checker->rules->calls) {
        const Expr *path = window_call_is(call->callee, "frame") ? window_argument(call, 0) : NULL;
        uint32_t known_count = checker->diags->list.count;
        if (path && path->kind != EXPR_STRING)
            diag_remedy(report(checker, DIAG_NOT_CONSTANT, path->span, "the compiler must know the name of this file"),
                        "write it in quotes");
        else if (path &&
                 !border_read(catalog_files(checker->rules->catalog), asset_path(checker, call->site->expr), &border))
            diag_note(checker->diags->list.items[known_count], path->span, "the program names it here");
    }
    return border;
}

static void note_cycle(WindowArt *art, const NesCall *call, Bitset stages) {
    const Expr *first = window_argument(call, 0), *last = window_argument(call, 1);
    if (!first || first->kind != EXPR_CONSTANT || last->kind != EXPR_CONSTANT) return;
    for (int64_t entry = first->value; entry <= last->value && entry < PALETTE_ENTRIES; entry++)
        BITSET_FOR (stage, stages) art->cycling_entries[stage] |= (uint16_t)((entry % PALETTE_SLOTS != 0) << entry);
}

static bool opens_or_fills(const Symbol *callee) {
    return window_call_is(callee, "open") || window_call_is(callee, "digits") ||
           (window_text_parameter(callee) >= 0 && !window_call_is(callee, "value"));
}

void text_note_letters(Checker *checker, const Bitset *stages, const Bitset *languages) {
    Texts *texts = nes_texts(checker);
    Letters letters = {.checker = checker,
                       .texts = texts,
                       .printing = printing_create(checker),
                       .everywhere = showing_create(checker->arena),
                       .of_texts =
                           ARENA_ARRAY(checker->arena, Showing, (size_t)texts->set.texts.count * MOST_LANGUAGES),
                       .of_places = ARENA_ARRAY(checker->arena, Showing, texts->set.places.count),
                       .place_languages = ARENA_ARRAY(checker->arena, unsigned, texts->set.places.count)};
    const Bitset *fonts = scenes_fonts_at_calls(checker);
    const NesCalls *calls = &checker->rules->calls;
    for (uint32_t i = 0; i < calls->count; i++) {
        const NesCall *call = &calls->items[i];
        if (opens_or_fills(call->callee)) showing_add(letters.everywhere, (Showing){stages[i], fonts[i]});
    }
    /* A cycle goes on when the scene changes. */
    ARRAY_FOR (call, calls)
        if (name_is(call->callee->name, "cycle_colors"))
            note_cycle(&texts->alphabet->art, call, letters.everywhere.stages);
    Border border = find_border(checker);
    alphabet_add_border(texts->alphabet, &border, letters.everywhere);
    for (uint32_t i = 0; i < calls->count; i++) {
        const NesCall *call = &calls->items[i];
        if (!opens_or_fills(call->callee) || window_call_is(call->callee, "open")) continue;
        Showing showing = {stages[i], fonts[i]};
        alphabet_add(texts->alphabet, ' ', showing);
        if (window_call_is(call->callee, "digits")) {
            show_numerals(&letters, call, window_argument(call, 2), showing);
        } else {
            texts->languages |= (unsigned)languages[i].words[0];
            show_text(&letters, call, showing, (unsigned)languages[i].words[0]);
        }
    }
    for (int level = 0; level < MOST_NESTING; level++) {
        show_places(&letters);
        show_values(&letters, true);
    }
    show_places(&letters);
    show_values(&letters, false);
    note_texts(&letters);
    check_unshown(&letters);
}
