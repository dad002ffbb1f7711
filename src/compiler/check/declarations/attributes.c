/* Attributes, such as `inline;` and `[range(E3042)]`: finding each in its table, and asking a symbol for one. */
#include <strings.h>

#include "compiler/check/checker.h"

static const AttributeSpec attributes[] = {
#define ATTRIBUTE(name, spelling, is_library_only) {spelling, is_library_only},
#include "compiler/check/declarations/attributes.def"
#undef ATTRIBUTE
};

static const AttributeSpec *spec_of(const Checker *checker, AttributeKind kind) {
    if (kind < ATTRIBUTE_KIND_COUNT) return &attributes[kind];
    kind -= ATTRIBUTE_KIND_COUNT;
    return kind < checker->extension->attribute_count ? &checker->extension->attributes[kind] : NULL;
}

void attributes_attach(Checker *checker, Symbol *symbol, const AttributeNodes *nodes) {
    ARRAY_FOR (node, nodes) {
        Attribute attribute = {.span = node->name.span, .arguments = node->arguments};
        const AttributeSpec *spec;
        while ((spec = spec_of(checker, attribute.kind)) && !name_is(node->name.name, spec->spelling)) attribute.kind++;
        if (spec && (checker->at.module->is_library || !spec->is_library_only)) {
            checker->extension->note_attribute(checker, symbol, &attribute);
            ARRAY_PUSH(checker->arena, &symbol->attributes, attribute);
        } else {
            diag_remedy(report(checker, DIAG_BAD_ATTRIBUTE, node->name.span, "there is no attribute '%s'",
                               node->name.name->text),
                        "remove it, or check its spelling");
        }
    }
}

DiagKind attribute_code(const Symbol *symbol, AttributeKind kind, DiagKind otherwise) {
    const Attribute *attribute = symbol ? symbol_attribute(symbol, kind) : NULL;
    if (!attribute || !attribute->arguments.count || attribute->arguments.items[0]->kind != NODE_NAME) return otherwise;
    for (DiagKind code = 0; code < DIAG_KIND_COUNT; code++)
        if (!strcasecmp(diag_code(code), attribute->arguments.items[0]->name.name->text)) return code;
    return otherwise;
}

bool attribute_says(const Symbol *symbol, AttributeKind kind, const char *word) {
    const Attribute *attribute = symbol_attribute(symbol, kind);
    return attribute && attribute->arguments.count && name_is(attribute->arguments.items[0]->name.name, word);
}
