/* nes.texts: the constant and its members, and the order of the work in text/. */
#include <utf8proc.h>

#include "base/path.h"
#include "compiler/nes/scenes/flow.h"
#include "compiler/nes/scenes/scenes.h"
#include "compiler/nes/text/text.h"

Texts *nes_texts(Checker *checker) {
    Texts *texts = ASSET_STATE(checker, texts, Texts);
    texts->set.files = &checker->rules->catalog->files;
    return texts;
}

static Expr *make_script(Checker *checker, const Expr *call) {
    const char *source = sources_file(checker->diags->sources, call->items.items[0]->span.file)->path;
    Strings paths = {0};
    ARRAY_FOR (argument, &call->items)
        if ((*argument)->bytes.size || !paths.count)
            ARRAY_PUSH(checker->arena, &paths, path_beside(checker->arena, source, asset_text(checker, *argument)));
    int number = text_set_add(&nes_texts(checker)->set, paths, call->span);
    return number == NO_TEXT ? expr_error(checker, call->span) : expr_constant(checker, call->type, number, call->span);
}

static bool is_script(const Expr *expr) {
    return expr->type->named && attribute_says(expr->type->named, ATTRIBUTE_NAMES, "scripts");
}

static ScriptGroup *group_of(Checker *checker, const Expr *owner) {
    const TextSet *set = &nes_texts(checker)->set;
    return owner->kind == EXPR_CONSTANT && owner->value < set->groups.count ? set->groups.items[owner->value] : NULL;
}

/* For an editor. A place is as the script has it. */
static const char *start_of_text(Checker *checker, const TextScript *script, Marks marks) {
    enum { MOST_MARKS = 400 };
    Text text = {.arena = checker->arena};
    for (uint32_t i = 0; i < MIN(marks.count, (uint32_t)MOST_MARKS); i++) {
        uint32_t code = marks.items[i].code;
        uint8_t bytes[4];
        if (code >= MARK_FIRST_PLACE) text_printf(&text, "{%s}", script->places.items[code - MARK_FIRST_PLACE].title);
        if (code == MARK_NEW_LINE || code == MARK_NEW_PAGE) text_printf(&text, "\n\n");
        if (code < MARK_NEW_LINE)
            text_append(&text, bytes, (size_t)utf8proc_encode_char((utf8proc_int32_t)code, bytes));
    }
    return string_format(checker->arena, "%s%s", text_string(&text), marks.count > MOST_MARKS ? "…" : "");
}

/* It is declared in the script, so that an editor can go there. */
static Symbol *member_symbol(Checker *checker, const char *spelling, const char *kind, Span span, const char *purpose) {
    Symbol *symbol = symbol_create(checker, SYMBOL_CONSTANT, (Identifier){name_of(checker, spelling), span},
                                   nes_member_type(checker, kind, (Span){0}));
    symbol->purpose = purpose;
    return symbol;
}

static void list_members(Checker *checker, const Expr *owner, Symbols *members) {
    const ScriptGroup *group = is_script(owner) ? group_of(checker, owner) : NULL;
    if (!group) return;
    ARRAY_FOR (passage, &group->files->passages)
        ARRAY_PUSH(checker->arena, members,
                   member_symbol(checker, passage->name.spelling, "passages", passage->span,
                                 start_of_text(checker, group->files, passage->marks)));
    ARRAY_FOR (place, &group->files->places)
        ARRAY_PUSH(checker->arena, members,
                   member_symbol(checker, place->spelling, "places",
                                 text_script_first_use(group->files, (uint32_t)(place - group->files->places.items)),
                                 "A place for a value: see nes.set_value."));
}

static Expr *refuse_member(Checker *checker, const Expr *owner, Identifier name, Span span) {
    Scope *scope = scope_create(checker, SCOPE_RECORD, NULL);
    Symbols members = {0};
    list_members(checker, owner, &members);
    ARRAY_FOR (member, &members)
        if (!scope_find(scope, (*member)->name)) scope_add(checker, scope, *member);
    report_unknown(checker, DIAG_UNKNOWN_FIELD, "passage or place", name, scope);
    return expr_error(checker, span);
}

static Expr *find_member(Checker *checker, const Expr *owner, Identifier name, Span span) {
    if (!is_script(owner)) return NULL;
    TextSet *set = &nes_texts(checker)->set;
    ScriptGroup *group = group_of(checker, owner);
    if (!group) {
        diag_remedy(report(checker, DIAG_NOT_CONSTANT, owner->span, "only a script that is a constant has members"),
                    "keep a nes.passage in the variable; for another language, call nes.set_language");
        return expr_error(checker, span);
    }
    const char *written = name.name->text;
    const Passage *passage = text_script_find(group->files, art_name(checker->arena, written));
    bool is_ambiguous = false;
    const ArtName *found =
        passage ? NULL : art_names_find(checker->diags, &group->files->names, written, name.span, &is_ambiguous);
    if (found) passage = text_script_find(group->files, *found);
    if (passage)
        return expr_constant(checker, nes_member_type(checker, "passages", span), text_set_name(set, group, passage),
                             span);
    for (uint32_t i = 0; i < group->file_count && !is_ambiguous; i++) {
        const ArtNames *places = &group->files[i].places;
        found = art_names_find(checker->diags, places, written, name.span, &is_ambiguous);
        if (found)
            return expr_constant(checker, nes_member_type(checker, "places", span),
                                 group->place_numbers[i].items[found - places->items], span);
    }
    return is_ambiguous ? expr_error(checker, span) : refuse_member(checker, owner, name, span);
}

/* One that the scripts lack shows as the first. */
static bool sets_language(Checker *checker, const Expr *call, Bitset languages) {
    if (!window_call_is(call->symbol, "language")) return false;
    uint32_t count = nes_texts(checker)->set.language_count;
    Range range = call->items.items[0]->range;
    for (int64_t language = MAX(range.low, 0); language <= range.high && language < MOST_LANGUAGES; language++)
        bitset_add(languages, language < count ? (uint32_t)language : 0);
    return true;
}

static void check_languages(Checker *checker) {
    uint32_t count = MAX(nes_texts(checker)->set.language_count, 1U);
    ARRAY_FOR (call, &checker->rules->calls) {
        const Expr *language = window_call_is(call->callee, "language") ? window_argument(call, 0) : NULL;
        if (language && language->kind == EXPR_CONSTANT && language->value >= count)
            diag_remedy(report(checker, DIAG_WINDOW_CALL, language->span,
                               "there is no language %d: the last that a script has is %u", (int)language->value,
                               count - 1),
                        "name the translations after the script, as in nes.texts('en.txt', 'fr.txt')");
    }
}

static const NesCall *first_window_call(const Checker *checker) {
    ARRAY_FOR (call, &checker->rules->calls)
        if (window_call_is(call->callee, "open") || window_call_is(call->callee, "digits") ||
            window_text_parameter(call->callee) >= 0)
            return call;
    return NULL;
}

static void arrange_texts(Checker *checker) {
    Texts *texts = nes_texts(checker);
    check_languages(checker);
    const NesCall *first = first_window_call(checker);
    if (!first) return;
    texts->alphabet = alphabet_create(checker->rules->catalog);
    texts->alphabet->art.span = first->site->expr->span;
    const Bitset *languages = flow_of_setting(checker, (Setting){MAX(texts->set.language_count, 1U), sets_language});
    text_size_places(checker);
    const Bitset *stages = scenes_at_calls(checker);
    text_note_letters(checker, stages, languages);
    if (checker->diags->error_count || !alphabet_finish(texts->alphabet)) return;
    texts->writes_on_maps = window_may_cover_writing(checker, stages);
    texts->stacks = window_stacks_find(checker);
    text_check_fit(checker, languages);
    checker->rules->catalog->windows = &texts->alphabet->art;
}

const AssetKind texts_kind = {.make = make_script,
                              .member = find_member,
                              .list_members = list_members,
                              .arrange = arrange_texts,
                              .generate = window_tables_generate};
