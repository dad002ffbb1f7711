#include "tools/lsp/features/describe.h"

#include <inttypes.h>
#include <string.h>

#include "compiler/syntax/real.h"

#include "compiler/check/checker.h"
#include "tools/lsp/features/comments.h"

enum { SOURCE_SHOWN_BYTES = 400, FIELDS_SHOWN = 24 };

static const struct {
    const char *heading, *purpose;
} intrinsics[INTRINSIC_COUNT] = {
#define DOCUMENT(intrinsic, heading, purpose) [INTRINSIC_##intrinsic] = {heading, purpose},
#include "tools/lsp/features/intrinsics.def"
#undef DOCUMENT
};

static const char *excerpt(const Analysis *analysis, Span span) {
    if (span.end - span.start <= SOURCE_SHOWN_BYTES) return analysis_text(analysis, span);
    span.end = span.start + SOURCE_SHOWN_BYTES;
    return string_format(analysis->arena, "%s ...", analysis_text(analysis, span));
}

/* As the user wrote it, where that is short, so that an alias or a named bound is kept. */
static const char *type_text(const Analysis *analysis, const TypeNode *node, const Type *type) {
    bool is_written_out = node && node->span.file && node->kind != TYPE_NODE_ERROR && node->kind != TYPE_NODE_ROUTINE;
    return is_written_out ? excerpt(analysis, node->span) : type_describe(analysis->arena, type);
}

static const char *qualified_name(const Analysis *analysis, const Symbol *symbol) {
    const Module *module = symbol->module;
    if (symbol_record(symbol) && symbol->kind != SYMBOL_FIELD)
        return string_format(analysis->arena, "%s.%s", symbol_record(symbol)->name->text, symbol->name->text);
    bool needs_prefix =
        symbol->is_exported && module->whole && scope_find(module->whole->scope, symbol->name) == symbol;
    return string_format(analysis->arena, "%s%s", needs_prefix ? "nes." : "", symbol->name->text);
}

static Heading intrinsic_heading(const Analysis *analysis, const Symbol *symbol) {
    const char *text = intrinsics[symbol->intrinsic].heading;
    Heading heading = {.text = text ? text : symbol->name->text};
    heading.repeats_last = strstr(heading.text, "...");
    for (size_t at = strcspn(heading.text, "("); heading.text[at] == '(' || heading.text[at] == ';';) {
        size_t start = at + 1 + (heading.text[at] == ';');
        at = start + strcspn(heading.text + start, ";)");
        ARRAY_PUSH(analysis->arena, &heading.parameters, (Extent){(uint32_t)start, (uint32_t)at});
    }
    return heading;
}

Heading describe_heading(const Analysis *analysis, const Symbol *symbol) {
    static const char *const passing[] = {"", "const ", "var ", "out "};
    if (symbol->kind == SYMBOL_INTRINSIC) return intrinsic_heading(analysis, symbol);
    const Type *type = symbol->type;
    bool is_function = type->kind == TYPE_ROUTINE ? type->element->kind != TYPE_VOID
                                                  : symbol->declaration && symbol->declaration->is_function;
    Heading heading = {0};
    Text text = {.arena = analysis->arena};
    bool is_constructor = symbol->declaration && symbol->declaration->is_constructor;
    text_printf(&text, "%s %s",
                is_constructor ? "constructor"
                : is_function  ? "function"
                               : "procedure",
                qualified_name(analysis, symbol));
    for (uint32_t i = 0; i < type->members.count; i++) {
        const Symbol *parameter = type->members.items[i];
        const DeclNode *node = parameter->declaration;
        bool joins_last = i && node->type && type->members.items[i - 1]->declaration->type == node->type;
        bool joins_next =
            i + 1 < type->members.count && node->type && type->members.items[i + 1]->declaration->type == node->type;
        text_printf(&text, "%s%s", joins_last ? ", " : i ? "; " : "(", joins_last ? "" : passing[parameter->passing]);
        uint32_t start = (uint32_t)text.length;
        text_printf(&text, "%s", parameter->name->text);
        if (node->type && !joins_next) text_printf(&text, ": %s", type_text(analysis, node->type, parameter->type));
        if (node->value && !joins_next) text_printf(&text, " = %s", excerpt(analysis, node->value->span));
        ARRAY_PUSH(analysis->arena, &heading.parameters, (Extent){start, (uint32_t)text.length});
    }
    if (type->members.count) text_printf(&text, ")");
    if (is_function && type->element) text_printf(&text, ": %s", type_describe(analysis->arena, type->element));
    heading.text = text_string(&text);
    return heading;
}

static const char *describe_constant(const Analysis *analysis, const Symbol *symbol) {
    const DeclNode *node = symbol->declaration;
    const Expr *value = symbol->value;
    Text text = {.arena = analysis->arena};
    text_printf(&text, "const %s", qualified_name(analysis, symbol));
    bool is_number =
        value && value->kind == EXPR_CONSTANT && (value->type->kind == TYPE_INTEGER || symbol->enumeration);
    if (symbol->type->kind != TYPE_ERROR &&
        !(value && (value->is_untyped || value->kind == EXPR_STRING || value->kind == EXPR_REAL)))
        text_printf(&text, ": %s", type_text(analysis, node ? node->type : NULL, symbol->type));
    bool has_source = node && node->value && node->value->kind != NODE_ERROR;
    if (has_source) text_printf(&text, " = %s", excerpt(analysis, node->value->span));
    if (value && value->kind == EXPR_REAL && has_source && node->value->kind != NODE_REAL)
        text_printf(&text, " { %s }", real_format(analysis->arena, value->real, -1));
    if (value && value->kind == EXPR_CONSTANT && value->type->kind == TYPE_FIXED)
        text_printf(&text, " { %" PRId64 "/256 }", value->value);
    if (is_number && !has_source) text_printf(&text, " = %" PRId64, value->value);
    if (is_number && has_source && (node->value->kind != NODE_NUMBER || value->is_hex))
        text_printf(&text, " { %" PRId64 " }", value->value);
    return text_string(&text);
}

static const char *describe_type(const Analysis *analysis, const Symbol *symbol) {
    Arena *arena = analysis->arena;
    const char *name = qualified_name(analysis, symbol);
    const Type *type = symbol->type;
    if (!symbol->declaration && type->kind == TYPE_INTEGER)
        return string_format(arena, "type %s = %" PRId64 "..%" PRId64, name, type->low, type->high);
    if (!symbol->declaration && type->kind == TYPE_FIXED)
        return string_format(arena, "type %s { %" PRId64 " to %" PRId64 ".996, in 256ths }", name,
                             type->low / FIXED_ONE, type->high / FIXED_ONE);
    if (!symbol->declaration) return string_format(arena, "type %s", name);
    const TypeNode *node = symbol->declaration->type;
    if (node->kind != TYPE_NODE_RECORD || type->kind != TYPE_RECORD || type->has_variants || node->members.count ||
        type->parent)
        return string_format(arena, "type %s = %s", name, excerpt(analysis, node->span));
    Text text = {.arena = arena};
    text_printf(&text, "type %s = record\n", name);
    for (uint32_t i = 0; i < MIN(type->members.count, (uint32_t)FIELDS_SHOWN); i++)
        text_printf(&text, "  %s;\n", describe_declaration(analysis, type->members.items[i]));
    text_printf(&text, "%send", type->members.count > FIELDS_SHOWN ? "  ...\n" : "");
    return text_string(&text);
}

const char *describe_declaration(const Analysis *analysis, const Symbol *symbol) {
    static const char *const passing[] = {"", "const ", "var ", "out "};
    Arena *arena = analysis->arena;
    const DeclNode *node = symbol->declaration;
    switch (symbol->kind) {
    case SYMBOL_ROUTINE:
    case SYMBOL_INTRINSIC: return describe_heading(analysis, symbol).text;
    case SYMBOL_CONSTANT: return describe_constant(analysis, symbol);
    case SYMBOL_TYPE: return describe_type(analysis, symbol);
    case SYMBOL_PROPERTY: return string_format(arena, "property %s", excerpt(analysis, node->span));
    case SYMBOL_LABEL: return string_format(arena, "label %s", symbol->name->text);
    case SYMBOL_UNIT:
        return string_format(arena, "%s %s", symbol->module->node->is_unit ? "unit" : "program", symbol->name->text);
    case SYMBOL_VARIABLE:
    case SYMBOL_FIELD: break;
    }
    if (node && node->kind == DECL_CONSTANT) return describe_constant(analysis, symbol);
    const char *keyword = symbol->kind == SYMBOL_FIELD ? "" : symbol->is_parameter ? passing[symbol->passing] : "var ";
    if (symbol->type->kind == TYPE_VOID) return string_format(arena, "%s%s", keyword, symbol->name->text);
    return string_format(arena, "%s%s: %s", keyword, qualified_name(analysis, symbol),
                         type_text(analysis, node ? node->type : NULL, symbol->type));
}

static const char *comment_at(const Analysis *analysis, Span span) {
    const Word *word = analysis_word_before(analysis, span.file, span.start);
    return word ? comment_of(analysis, word) : "";
}

const char *describe_purpose(const Analysis *analysis, const Symbol *symbol) {
    if (symbol->kind == SYMBOL_INTRINSIC)
        return intrinsics[symbol->intrinsic].purpose ? intrinsics[symbol->intrinsic].purpose : "";
    if (symbol->purpose) return symbol->purpose;
    const char *comment = comment_at(analysis, symbol->span);
    const DeclNode *with_body = symbol->routine && !symbol->module->is_library ? symbol->routine->declaration : NULL;
    return *comment || !with_body ? comment : comment_at(analysis, with_body->name.span);
}
