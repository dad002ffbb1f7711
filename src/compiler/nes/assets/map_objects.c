#include "compiler/nes/assets/map_objects.h"

#include <string.h>
#include <strings.h>

#include "compiler/nes/rules.h"

typedef struct {
    const ObjectField *field;
    Symbol *constant;
} FieldTexts;

struct ObjectTexts {
    ARRAY(FieldTexts) list;
};

static bool has_field(const ObjectFields *fields, const char *written) {
    ARRAY_FOR (field, &fields->list)
        if (!strcasecmp(field->written, written)) return true;
    return false;
}

static void forget_diags(Diags *diags, uint32_t first, uint32_t past) {
    for (uint32_t i = first; i < past; i++) {
        bool is_warning = diag_is_warning(diags->list.items[i]->kind);
        diags->warning_count -= is_warning;
        diags->error_count -= !is_warning;
    }
    memmove(diags->list.items + first, diags->list.items + past, (diags->list.count - past) * sizeof(Diag *));
    diags->list.count -= past - first;
}

/* The word that an error about an unknown name points at. Inside a `with`, a field is a name like any other. */
static const char *unknown_word(Checker *checker, const Diag *diag) {
    bool is_unknown = diag->kind == DIAG_UNKNOWN_FIELD || diag->kind == DIAG_UNKNOWN_NAME ||
                      diag->kind == DIAG_UNKNOWN_TARGET || diag->kind == DIAG_UNKNOWN_MEMBER;
    if (!is_unknown || !sources_is_users(checker->diags->sources, diag->span)) return NULL;
    const char *chars = sources_file(checker->diags->sources, diag->span.file)->chars + diag->span.start;
    const char *word = string_format(checker->arena, "%.*s", (int)(diag->span.end - diag->span.start), chars);
    return strcmp(art_name(checker->arena, word).spelling, word) ? NULL : word;
}

bool map_objects_find_fields(Checker *checker, const MapSet *set, uint32_t first_diag, ObjectFields *fields) {
    Diags *diags = checker->diags;
    ArtNames properties = object_property_names(set);
    uint32_t past = diags->list.count, known_count = fields->list.count;
    for (uint32_t i = first_diag; i < past && properties.count; i++) {
        const Diag *diag = diags->list.items[i];
        const char *word = unknown_word(checker, diag);
        bool is_ambiguous = false;
        const ArtName *name = word && !has_field(fields, word)
                                  ? art_names_find(diags, &properties, word, diag->span, &is_ambiguous)
                                  : NULL;
        if (!is_ambiguous && (!name || object_fields_add(set, fields, word, *name, diag->span))) continue;
        forget_diags(diags, first_diag, past);
        return false;
    }
    if (fields->list.count == known_count) return false;
    forget_diags(diags, first_diag, past);
    return true;
}

static const char *type_name(const ObjectField *field) {
    switch (field->type) {
    case PROPERTY_BOOLEAN: return "boolean";
    case PROPERTY_INTEGER: return field->size == sizeof(int16_t) ? "integer" : "longint";
    case PROPERTY_REAL: return "fixed";
    case PROPERTY_TEXT: return "word";
    case PROPERTY_FILE: return "background_map";
    case PROPERTY_CHOICE:
    case PROPERTY_OBJECT:
    case PROPERTY_OTHER: break;
    }
    return "byte";
}

static Type *type_of(Checker *checker, const ObjectField *field) {
    if (field->type == PROPERTY_TEXT) return checker->types.string;
    if (field->type == PROPERTY_FILE) return nes_member_type(checker, "maps", (Span){0});
    return scope_find(checker->universe, name_of(checker, type_name(field)))->type;
}

void map_objects_add_fields(Checker *checker, const Symbol *record) {
    const ObjectFields *fields = checker->rules->options->object_fields;
    if (!fields || !fields->list.count) return;
    Text text = {.arena = checker->arena};
    text_printf(&text, "unit nes_objects;\ninterface\ntype Fields = record\n");
    ARRAY_FOR (field, &fields->list) text_printf(&text, "  %s: %s;\n", field->written, type_name(field));
    text_printf(&text, "end;\nimplementation\nend.\n");
    Sources *sources = checker->diags->sources;
    uint32_t file = sources_add(sources, "lib/(objects)", text_bytes(&text));
    sources_file(sources, file)->is_library = true;
    const DeclNode *written = syntax_parse(checker->syntax, file)->declarations.items[0];
    ARRAY_FOR (field, &written->type->fields.fields)
        ARRAY_PUSH(checker->arena, &record->declaration->type->fields.fields, *field);
}

Symbols map_objects_unnamed_fields(Checker *checker, const Symbol *type) {
    Symbols members = {0};
    if (!attribute_says(type, ATTRIBUTE_NAMES, "objects")) return members;
    const MapSet *set = nes_map_set(checker);
    ArtNames names = object_property_names(set);
    ARRAY_FOR (name, &names) {
        ObjectFields alone = {0};
        uint32_t first_diag = checker->diags->list.count;
        if (!has_field(checker->rules->options->object_fields, name->spelling) &&
            object_fields_add(set, &alone, name->spelling, *name, (Span){0}))
            query_add_member(checker, &members, name->spelling, type_of(checker, alone.list.items));
        forget_diags(checker->diags, first_diag, checker->diags->list.count);
    }
    return members;
}

/* The texts, with room after the last for a string of the field's type. */
static Symbol *constant_of(Checker *checker, const ObjectField *field, Identifier name, Span span) {
    NesRules *nes = checker->rules;
    if (!nes->object_texts) nes->object_texts = ARENA_NEW(checker->arena, struct ObjectTexts);
    ARRAY_FOR (known, &nes->object_texts->list)
        if (known->field == field) return known->constant;
    uint8_t *bytes = ARENA_ARRAY(checker->arena, uint8_t, field->texts.length + field->longest + 1);
    memcpy(bytes, field->texts.chars, field->texts.length);
    Bytes padded = {bytes, field->texts.length + field->longest + 1};
    Symbol *constant = constant_array(checker, name, checker->types.byte, padded, span)->symbol;
    ARRAY_PUSH(checker->arena, &nes->object_texts->list, (FieldTexts){field, constant});
    return constant;
}

const ObjectField *map_objects_field_of(Checker *checker, const Symbol *constant) {
    if (checker->rules->object_texts)
        ARRAY_FOR (known, &checker->rules->object_texts->list)
            if (known->constant == constant) return known->field;
    return NULL;
}

static Expr *wrap(Checker *checker, ExprKind kind, Expr *left, Type *type, Span span) {
    Expr *expr = expr_create(checker, kind, type, span);
    expr->left = left;
    expr->has_call = left->has_call;
    return expr;
}

/* The field holds a place in a constant, and reads as the string that stands there. */
Expr *map_objects_text(Checker *checker, const Expr *object, Identifier name, Span span) {
    const ObjectFields *fields = checker->rules->options->object_fields;
    const Type *record = object->type->kind == TYPE_POINTER ? object->type->element : object->type;
    if (!fields || !record->named || !attribute_says(record->named, ATTRIBUTE_NAMES, "objects")) return NULL;
    ARRAY_FOR (field, &fields->list) {
        if (field->type != PROPERTY_TEXT || strcasecmp(field->written, name.name->text) != 0) continue;
        Expr *whole = (Expr *)object;
        if (record != object->type) {
            note_read(checker, whole);
            whole = check_deref(checker, whole, whole->span);
        }
        Symbol *member = scope_find(record->fields, name.name);
        symbol_use(checker, member, name.span);
        Expr *place = wrap(checker, EXPR_FIELD, whole, member->type, span);
        place->symbol = member;
        place->range = (Range){0, (int64_t)field->texts.length - 1};
        note_read(checker, place);
        Expr *texts = expr_variable(checker, constant_of(checker, field, name, span), span);
        Expr *first = wrap(checker, EXPR_INDEX, texts, checker->types.byte, span);
        first->right = place;
        first->has_call = place->has_call;
        return wrap(checker, EXPR_VIEW, first, type_string(checker->arena, &checker->types, MAX(field->longest, 1U)),
                    span);
    }
    return NULL;
}
