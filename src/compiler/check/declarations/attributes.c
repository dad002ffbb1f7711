#include <strings.h>

#include "compiler/nes/rules.h"

static const struct {
    const char *spelling;
    bool is_library_only;
} attributes[] = {
#define ATTRIBUTE(name, spelling, is_library_only) {spelling, is_library_only},
#include "compiler/check/declarations/attributes.def"
#undef ATTRIBUTE
};

void attributes_attach(Checker *checker, Symbol *symbol, const AttributeNodes *nodes) {
    ARRAY_FOR (node, nodes) {
        AttributeKind kind = 0;
        while (kind < ATTRIBUTE_KIND_COUNT && !name_is(node->name.name, attributes[kind].spelling)) kind++;
        if (kind == ATTRIBUTE_SAVED) nes_note_saved(checker, symbol, node->name.span);
        if (kind < ATTRIBUTE_KIND_COUNT && (checker->at.module->is_library || !attributes[kind].is_library_only))
            ARRAY_PUSH(checker->arena, &symbol->attributes, (Attribute){kind, node->name.span, node->arguments});
        else
            diag_remedy(report(checker, DIAG_BAD_ATTRIBUTE, node->name.span, "there is no attribute '%s'",
                               node->name.name->text),
                        "remove it, or check its spelling");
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
