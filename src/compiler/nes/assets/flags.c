/* Ties the asset flags to the source: the names that a --metasprite file gives, and that every file is used. */
#include "compiler/nes/rules.h"

static const MetaspriteSheet *find_sheet(const Assets *assets, const Name *name) {
    ARRAY_FOR (sheet, &assets->sheets)
        if (name_is(name, sheet->name)) return sheet;
    return NULL;
}

Type *nes_member_type(Checker *checker, const char *what, Span span) {
    const Module *unit = module_load(checker, (Identifier){name_of(checker, "nes"), span}, true);
    ARRAY_FOR (symbol, &unit->symbols) {
        if ((*symbol)->kind != SYMBOL_TYPE || !(*symbol)->is_exported) continue;
        symbol_resolve(checker, *symbol);
        if (attribute_says(*symbol, ATTRIBUTE_NAMES, what)) return (*symbol)->type;
    }
    return checker->types.error;
}

/* Whether the main block hands the name to a call, as an import does. If it is no asset, that call says so. */
static bool is_meant_as_asset(const Checker *checker, const Name *name, bool by_import_only) {
    const StmtNode *body = checker->program->main ? checker->program->main->node->body : NULL;
    if (!body || body->kind != STMT_NODE_BLOCK) return false;
    ARRAY_FOR (statement, &body->statements) {
        const ExprNode *call = (*statement)->kind == STMT_NODE_CALL ? (*statement)->value : NULL;
        if (!call || call->kind != NODE_CALL || call->items.count != 1) continue;
        if (by_import_only && (call->left->kind != NODE_FIELD || !call->left->name.name ||
                               !name_is(call->left->name.name, "import_metasprite")))
            continue;
        const ExprNode *argument = call->items.items[0];
        if (argument->kind == NODE_NAME && argument->name.name->key == name->key) return true;
    }
    return false;
}

static bool may_have_members(Checker *checker, Symbol *symbol) {
    if (symbol->kind == SYMBOL_ROUTINE || symbol->kind == SYMBOL_INTRINSIC) return false;
    if (symbol->kind == SYMBOL_UNIT) return symbol->module != checker->program->main;
    symbol_resolve(checker, symbol);
    return symbol->type && (symbol->type->kind == TYPE_RECORD || symbol->type->kind == TYPE_POINTER);
}

static Expr *unknown_member(Checker *checker, const MetaspriteSheet *sheet, const ExprNode *node, DiagKind kind) {
    const Assets *assets = &checker->rules->assets;
    Diag *diag = report(checker, kind, node->name.span, "'%s' has no animation or frame called '%s'", sheet->name,
                        node->name.name->text);
    Text known = {.arena = checker->arena};
    ARRAY_FOR (animation, &assets->animations) {
        if (&assets->sheets.items[animation->sheet] != sheet) continue;
        text_printf(&known, "%s%s (%s_0 to %s)", known.length ? ", " : "", animation->name, animation->name,
                    assets->frames.items[animation->last_frame].name);
    }
    diag_remedy(diag, "%s has %s", sheet->path, text_string(&known));
    return expr_error(checker, node->span);
}

Expr *nes_check_imported_member(Checker *checker, const ExprNode *node, DiagKind if_unknown) {
    if (node->kind != NODE_FIELD || node->left->kind != NODE_NAME || !node->name.name) return NULL;
    if (checker->at.module->is_library) return NULL;
    const Assets *assets = &checker->rules->assets;
    const Name *root = node->left->name.name;
    const MetaspriteSheet *sheet = find_sheet(assets, root);
    if (!sheet && (name_is(root, "nes") || !is_meant_as_asset(checker, root, false))) return NULL;
    Expr *with = NULL;
    Symbol *other = lookup(checker, root, LOOKUP_ANY, node->switches, &with);
    if (other && may_have_members(checker, other)) return NULL;
    if (!sheet && other && !is_meant_as_asset(checker, root, true)) return NULL;
    if (!sheet || !checker->rules->assets_are_sound) return expr_error(checker, node->span);

    uint32_t number = (uint32_t)(sheet - assets->sheets.items);
    ARRAY_FOR (frame, &assets->frames) {
        if (frame->sheet == number && name_is(node->name.name, frame->name))
            return expr_constant(checker, nes_member_type(checker, "frames", node->span), frame - assets->frames.items,
                                 node->span);
    }
    ARRAY_FOR (animation, &assets->animations) {
        if (animation->sheet == number && name_is(node->name.name, animation->name))
            return expr_constant(checker, nes_member_type(checker, "animations", node->span),
                                 animation - assets->animations.items, node->span);
    }
    return unknown_member(checker, sheet, node, if_unknown);
}

void nes_import(Checker *checker, const ExprNode *name) {
    NesRules *nes = checker->rules;
    if (name->kind != NODE_NAME) {
        diag_remedy(report(checker, DIAG_METASPRITE_IMPORT, name->span, "this is not the name of an asset"),
                    "write the \"name\" that the --metasprite file gives itself, with no quotes and no frame");
        return;
    }
    const MetaspriteSheet *sheet = find_sheet(&nes->assets, name->name.name);
    if (!sheet) {
        nes->has_unknown_import = true;
        if (!nes->assets_are_sound) return;
        Diag *diag = report(checker, DIAG_METASPRITE_IMPORT, name->span, "no --metasprite file is called '%s'",
                            name->name.name->text);
        ARRAY_FOR (other, &nes->assets.sheets)
            diag_note(diag, (Span){0}, "%s is called '%s'", other->path, other->name);
        diag_remedy(diag, "pass --metasprite with a file whose \"name\" is \"%s\"", name->name.name->key->text);
        return;
    }
    Span *import = &nes->imports[sheet - nes->assets.sheets.items];
    if (import->file) {
        Diag *diag = report(checker, DIAG_METASPRITE_IMPORT_TWICE, name->span, "'%s' is imported again", sheet->name);
        diag_note(diag, *import, "the first time is here");
        diag_remedy(diag, "remove one of them");
    }
    *import = name->span;
}

typedef struct {
    const char *word, *flag, *reader;
    bool is_given;
    DiagKind if_missing, if_unused;
} Need;

static void match_need(Checker *checker, Need need) {
    ARRAY_FOR (call, &checker->rules->calls) {
        if (!attribute_says(call->callee, ATTRIBUTE_NEEDS, need.word)) continue;
        if (!need.is_given)
            diag_remedy(report(checker, need.if_missing, call->site->expr->span, "nes.%s has no file to read",
                               call->callee->name->text),
                        "pass one with %s", need.flag);
        return;
    }
    if (need.is_given)
        diag_remedy(report(checker, need.if_unused, checker->program->main->node->end,
                           "%s is given, and the program never uses it", need.flag),
                    "%s, or leave the flag out", need.reader);
}

void nes_match_assets(Checker *checker) {
    const NesRules *nes = checker->rules;
    ARRAY_FOR (sheet, &nes->assets.sheets) {
        if (nes->imports[sheet - nes->assets.sheets.items].file || nes->has_unknown_import) continue;
        diag_remedy(report(checker, DIAG_METASPRITE_IMPORT, checker->program->main->node->end,
                           "%s is given, and the program never imports it", sheet->path),
                    "add 'nes.import_metasprite(%s);' before nes.run, or leave the flag out", sheet->name);
    }
    /* A faulty call may be the one that was meant to use a file. */
    if (checker->diags->error_count) return;
    match_need(checker, (Need){"collision_map", "--collision-map", "ask it with nes.background_collision",
                               nes->assets.collision_map.size, DIAG_COLLISION_MAP_FLAG, DIAG_COLLISION_MAP_FLAG});
    match_need(checker, (Need){"nametable", "--nametable", "call nes.load_background before nes.run",
                               nes->assets.nametable.size, DIAG_NAMETABLE_REQUIRED, DIAG_NAMETABLE_FLAGS});
}

Symbols nes_list_imported_members(Checker *checker, const Name *name) {
    Symbols members = {0};
    const Assets *assets = &checker->rules->assets;
    if (!checker->rules->assets_are_sound) return members;
    ARRAY_FOR (animation, &assets->animations)
        if (name_is(name, assets->sheets.items[animation->sheet].name))
            query_add_member(checker, &members, animation->name, nes_member_type(checker, "animations", (Span){0}));
    ARRAY_FOR (frame, &assets->frames)
        if (name_is(name, assets->sheets.items[frame->sheet].name))
            query_add_member(checker, &members, frame->name, nes_member_type(checker, "frames", (Span){0}));
    return members;
}
