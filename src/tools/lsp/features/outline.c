/* The declarations of one file, as a tree or, for an editor that takes none, as a list. */
#include "tools/lsp/request.h"

enum { OUTLINE_DEPTH_LIMIT = 32 };

typedef enum {
    OUTLINE_MODULE = 2,
    OUTLINE_CLASS = 5,
    OUTLINE_METHOD = 6,
    OUTLINE_PROPERTY = 7,
    OUTLINE_FIELD = 8,
    OUTLINE_ENUM = 10,
    OUTLINE_FUNCTION = 12,
    OUTLINE_VARIABLE = 13,
    OUTLINE_CONSTANT = 14,
    OUTLINE_ENUM_MEMBER = 22,
    OUTLINE_STRUCT = 23,
} OutlineKind;

typedef struct {
    json_t *list;
    const char *name; /* NULL at the top. */
    int depth;
} Parent;

static OutlineKind kind_of(const DeclNode *node) {
    switch (node->kind) {
    case DECL_CONSTANT: return OUTLINE_CONSTANT;
    case DECL_FIELD: return OUTLINE_FIELD;
    case DECL_MEMBER: return OUTLINE_ENUM_MEMBER;
    case DECL_PROPERTY: return OUTLINE_PROPERTY;
    case DECL_ROUTINE: return node->record.name ? OUTLINE_METHOD : OUTLINE_FUNCTION;
    case DECL_TYPE:
        return node->type->kind == TYPE_NODE_RECORD ? OUTLINE_STRUCT
               : node->type->kind == TYPE_NODE_ENUM ? OUTLINE_ENUM
                                                    : OUTLINE_CLASS;
    default: return OUTLINE_VARIABLE;
    }
}

/* Returns the list for its children. */
static json_t *add_entry(Request *request, Parent parent, const char *name, OutlineKind kind, Span name_span,
                         Span whole) {
    Analysis *analysis = request->analysis;
    if (whole.file != name_span.file) whole = name_span;
    json_t *range =
        analysis_range(analysis, (Span){whole.file, MIN(whole.start, name_span.start), MAX(whole.end, name_span.end)});
    if (!request->abilities.nested_symbols) {
        json_array_append_new(parent.list,
                              json_pack("{s:s, s:i, s:{s:O, s:o}, s:s*}", "name", name, "kind", kind, "location", "uri",
                                        request->document->uri, "range", range, "containerName", parent.name));
        return parent.list;
    }
    json_t *children = json_array();
    json_array_append_new(parent.list,
                          json_pack("{s:s, s:i, s:o, s:o, s:O}", "name", name, "kind", kind, "range", range,
                                    "selectionRange", analysis_range(analysis, name_span), "children", children));
    json_decref(children);
    return children;
}

static void add_declarations(Request *request, Parent parent, const DeclNodes *nodes);

static void add_fields(Request *request, Parent parent, const FieldList *list) {
    add_declarations(request, parent, &list->fields);
    ARRAY_FOR (variant, &list->variants) add_fields(request, parent, variant);
}

static void add_declarations(Request *request, Parent parent, const DeclNodes *nodes) {
    ARRAY_FOR (each, nodes) {
        const DeclNode *node = *each;
        if (!node->name.name || node->kind == DECL_LABEL || node->name.span.file != request->file ||
            parent.depth > OUTLINE_DEPTH_LIMIT)
            continue;
        const char *name = node->name.name->text;
        if (node->record.name) name = string_format(request->arena, "%s.%s", node->record.name->text, name);
        Parent inner = {add_entry(request, parent, name, kind_of(node), node->name.span, node->span), name,
                        parent.depth + 1};
        add_declarations(request, inner, &node->locals);
        if (node->kind != DECL_TYPE) continue;
        add_fields(request, inner, &node->type->fields);
        if (node->type->kind != TYPE_NODE_ROUTINE) add_declarations(request, inner, &node->type->members);
    }
}

json_t *answer_outline(Request *request) {
    Parent top = {.list = json_array()};
    ARRAY_FOR (module, &request->analysis->program->modules) {
        const ModuleNode *node = (*module)->node;
        add_declarations(request, top, &node->declarations);
        if (node->body && node->body->span.file == request->file)
            add_entry(request, top, node->is_unit ? "initialization" : "main block", OUTLINE_MODULE, node->body->span,
                      span_join(node->body->span, node->end));
    }
    return top.list;
}
