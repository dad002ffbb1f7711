/* The compiler's dealings with the parts of lib/nes: finding their symbols, and filling in what they mark [generated].
 *
 * A part declares a stand-in, such as `MapCount = 0; [generated];`. The compiler writes a unit with the real
 * declaration, which takes the stand-in's place before anything has been worked out from it. Only numbered names, such
 * as MapPage12, need no stand-in: their number depends on the program, and they are reached through a table. */
#include <assert.h>
#include <ctype.h>
#include <string.h>

#include "compiler/nes/rules.h"

/* Attributes are attached only when a symbol is resolved, so this reads the declaration. */
static bool is_marked(const Symbol *symbol, const char *spelling) {
    ARRAY_FOR (attribute, &symbol->declaration->attributes)
        if (name_is(attribute->name.name, spelling)) return true;
    return false;
}

void nes_find_stand_ins(Checker *checker) {
    NesRules *nes = checker->rules;
    nes->generated = scope_create(checker, SCOPE_MODULE, NULL);
    ARRAY_FOR (part, &nes->unit->parts) {
        (*part)->scope->parent = nes->generated;
        ARRAY_FOR (symbol, &(*part)->symbols) {
            const Name *name = (*symbol)->name;
            if (is_marked(*symbol, "generated"))
                table_add(checker->arena, &nes->stand_ins, &name->key, sizeof name->key, *symbol);
        }
    }
}

static Symbol *stand_in_for(const Checker *checker, const Name *name) {
    return table_find(&checker->rules->stand_ins, &name->key, sizeof name->key);
}

static void replace(Checker *checker, Symbol *stand_in, DeclNode *real) {
    if (stand_in->state != SYMBOL_UNRESOLVED || stand_in->declaration->kind != real->kind)
        report(checker, DIAG_DUPLICATE_NAME, stand_in->span,
               "'%s' is used before it is generated, or is another kind of name", stand_in->name->text);
    real->order = stand_in->declaration->order;
    real->attributes = stand_in->declaration->attributes;
    stand_in->declaration = real;
}

void nes_generate(Checker *checker, Bytes text) {
    const NesRules *nes = checker->rules;
    Sources *sources = checker->diags->sources;
    uint32_t file = sources_add(sources, "lib/(assets)", text);
    sources_file(sources, file)->is_library = true;
    DeclNodes numbered = {0}, all = syntax_parse(checker->syntax, file)->declarations;
    ARRAY_FOR (declaration, &all) {
        const Name *name = (*declaration)->name.name;
        Symbol *stand_in = stand_in_for(checker, name);
        if (stand_in)
            replace(checker, stand_in, *declaration);
        else if (isdigit((unsigned char)name->text[strlen(name->text) - 1]))
            ARRAY_PUSH(checker->arena, &numbered, *declaration);
        else
            report(checker, DIAG_UNKNOWN_NAME, (*declaration)->name.span,
                   "no part of lib/nes declares '%s' as [generated]", name->text);
    }
    Context outer = checker->at;
    checker->at = (Context){.module = nes->unit, .scope = nes->generated};
    declare_all(checker, &numbered, 0);
    checker->at = outer;
}

Symbol *nes_find_generated(Checker *checker, const char *spelling) {
    const Name *name = name_of(checker, spelling);
    Symbol *symbol = stand_in_for(checker, name);
    if (!symbol) symbol = scope_find(checker->rules->generated, name);
    assert(symbol);
    symbol_resolve(checker, symbol);
    return symbol;
}

Symbol *nes_find_in_parts(const Symbol *asker, const Name *name) {
    Symbol *found = scope_find(asker->module->scope, name);
    ARRAY_FOR (part, &asker->module->whole->parts) {
        Symbol *symbol = scope_find((*part)->scope, name);
        if (!found && symbol && symbol->is_exported) found = symbol;
    }
    assert(found);
    return found;
}

Routine *nes_reach_marked(Checker *checker, const char *attribute) {
    ARRAY_FOR (part, &checker->rules->unit->parts) {
        ARRAY_FOR (symbol, &(*part)->symbols) {
            if (!is_marked(*symbol, attribute)) continue;
            symbol_resolve(checker, *symbol);
            routine_reach(checker, (*symbol)->routine);
            return (*symbol)->routine;
        }
    }
    return NULL;
}
