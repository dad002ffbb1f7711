/* Finding the units that a program uses. */
#include <ctype.h>
#include <errno.h>
#include <string.h>

#include "compiler/check/checker.h"

static Routine *declare_block(Checker *checker, const StmtNode *body, const char *name) {
    return body ? routine_for_block(checker, name, body->span) : NULL;
}

static Module *declare_module(Checker *checker, const ModuleNode *node, bool is_library, Module *whole);

/* The parts have names of their own, so that a user's unit may be called the same as one. NULL if there is none. */
static Module *load_part(Checker *checker, Module *whole, const Name *name) {
    ARRAY_FOR (part, &whole->parts)
        if ((*part)->symbol->name->key == name->key) return *part;
    uint32_t file;
    if (syntax_read_library(checker->syntax, whole->symbol->name->text,
                            string_format(checker->arena, "%s.pas", name->text), &file))
        return NULL;
    return declare_module(checker, syntax_parse(checker->syntax, file), true, whole);
}

static Module *load_used(Checker *checker, const Module *user, Identifier name) {
    Module *part = user->whole ? load_part(checker, user->whole, name.name) : NULL;
    return part ? part : module_load(checker, name, user->is_library);
}

/* Those of its parts' names that start with a small letter become the whole's exports. */
static void gather_exports(Checker *checker, Module *whole) {
    ARRAY_FOR (part, &whole->uses) {
        ARRAY_FOR (symbol, &(*part)->symbols) {
            const Name *name = (*symbol)->name;
            if (!(*symbol)->is_exported || !islower((unsigned char)name->text[0])) continue;
            ARRAY_PUSH(checker->arena, &whole->scope->symbols, *symbol);
            if (!scope_find(whole->scope, name))
                table_add(checker->arena, &whole->scope->table, &name->key, sizeof name->key, *symbol);
        }
    }
}

static Module *declare_module(Checker *checker, const ModuleNode *node, bool is_library, Module *whole) {
    Context outer = checker->at;
    Module *module = ARENA_NEW(checker->arena, Module);
    *module = (Module){.node = node, .is_library = is_library, .scope = scope_create(checker, SCOPE_MODULE, NULL)};
    checker->at = (Context){.module = module, .scope = module->scope};
    module->symbol = symbol_create(checker, SYMBOL_UNIT, node->name, checker->types.none);
    const Name *name = module->symbol->name;
    module->whole = is_library && name_is(name, checker->extension->unit_name) ? module : whole;
    if (whole)
        ARRAY_PUSH(checker->arena, &whole->parts, module);
    else if (node->is_unit && !table_find(&checker->units, &name->key, sizeof name->key))
        table_add(checker->arena, &checker->units, &name->key, sizeof name->key, module);

    ARRAY_FOR (used, &node->uses) {
        Module *unit = enter_level(checker, used->span) ? load_used(checker, module, *used) : NULL;
        checker->depth--;
        if (!unit) continue;
        ARRAY_PUSH(checker->arena, &module->uses, unit);
        symbol_use(checker, unit->symbol, used->span);
    }
    declare_all(checker, &node->declarations, node->interface_count);
    if (module->whole == module) gather_exports(checker, module);
    module->symbols = module->scope->symbols;
    module->body = declare_block(checker, node->body, node->is_unit ? name->text : "main");
    module->finalization = declare_block(checker, node->finalization, name->text);
    ARRAY_PUSH(checker->arena, &checker->program->modules, module);
    checker->at = outer;
    return module;
}

Module *module_declare(Checker *checker, const ModuleNode *node, bool is_library) {
    return declare_module(checker, node, is_library, NULL);
}

static int read_unit(Checker *checker, Identifier name, bool from_library, uint32_t *file) {
    const char *const extensions[] = {"pas", "pp", "nsp"};
    int error = ENOENT;
    for (size_t i = 0; i < COUNT_OF(extensions) && error == ENOENT && !from_library; i++)
        error = syntax_read_beside(checker->syntax, name.span.file,
                                   string_format(checker->arena, "%s.%s", name.name->text, extensions[i]), file);
    if (error != ENOENT) return error;
    const char *own = checker->extension->unit_name, *folder = name_is(name.name, own) ? own : "rtl";
    return syntax_read_library(checker->syntax, folder, string_format(checker->arena, "%s.pas", name.name->text), file);
}

Module *module_load(Checker *checker, Identifier name, bool from_library) {
    Module *module = table_find(&checker->units, &name.name->key, sizeof name.name->key);
    if (module) return module;
    uint32_t file;
    int error = read_unit(checker, name, from_library || name_is(name.name, checker->extension->unit_name), &file);
    const ModuleNode *node = error ? NULL : syntax_parse(checker->syntax, file);
    if (node && node->is_unit && node->name.name && node->name.name->key == name.name->key)
        return module_declare(checker, node, sources_file(checker->diags->sources, file)->is_library);

    checker->lacks_a_unit = true;
    if (error) {
        diag_remedy(report(checker, DIAG_BAD_UNIT, name.span, "cannot read the unit '%s': %s", name.name->text,
                           strerror(error)),
                    "put it in %s.pas, beside the file that uses it", name.name->key->text);
    } else if (node) {
        Diag *diag =
            report(checker, DIAG_BAD_UNIT, name.span, "the file for '%s' does not hold that unit", name.name->text);
        diag_note(diag, node->name.span, "it starts here");
        diag_remedy(diag, "start it with 'unit %s;'", name.name->text);
    }
    return NULL;
}
