#include "compiler/check/check.h"

#include <assert.h>
#include <errno.h>
#include <string.h>

#include "compiler/check/checker.h"

static void declare_builtin(Checker *checker, const char *name, Type *type, Expr *value) {
    Identifier identifier = {.name = name_of(checker, name)};
    Symbol *symbol = symbol_create(checker, value ? SYMBOL_CONSTANT : SYMBOL_TYPE, identifier, type);
    symbol->value = value;
    scope_add(checker, checker->universe, symbol);
}

static void declare_universe(Checker *checker) {
    const BasicTypes *basic = &checker->types;
    checker->universe = scope_create(checker, SCOPE_MODULE, NULL);
    Type *const types[] = {basic->boolean,     basic->character,   basic->byte,    basic->shortint,  basic->word,
                           basic->smallint,    basic->longword,    basic->longint, basic->pointer,   basic->string,
                           basic->open_string, basic->long_string, basic->fixed,   basic->shortfixed};
    for (size_t i = 0; i < COUNT_OF(types); i++) declare_builtin(checker, types[i]->name, types[i], NULL);
    declare_builtin(checker, "anyinteger", basic->any_integer, NULL);
    declare_builtin(checker, "false", basic->boolean, expr_constant(checker, basic->boolean, 0, (Span){0}));
    declare_builtin(checker, "true", basic->boolean, expr_constant(checker, basic->boolean, 1, (Span){0}));
    declare_builtin(checker, "nil", basic->pointer, expr_constant(checker, basic->pointer, 0, (Span){0}));
    intrinsics_declare(checker);
}

static void check_module(Checker *checker, Module *module) {
    ARRAY_FOR (symbol, &module->symbols) {
        symbol_resolve(checker, *symbol);
        Routine *routine = (*symbol)->routine;
        if (routine && routine->declaration == (*symbol)->declaration) routine_check(checker, routine);
    }
    if (module->body) routine_check(checker, module->body);
    if (module->finalization) routine_check(checker, module->finalization);
}

/* Lowering calls these by name, for strings, sets and output. */
static void reach_helpers(Checker *checker) {
    ARRAY_FOR (symbol, &checker->program->system->symbols) {
        if ((*symbol)->kind != SYMBOL_ROUTINE || scope_find((*symbol)->scope, (*symbol)->name)->is_exported) continue;
        symbol_resolve(checker, *symbol);
        routine_reach(checker, (*symbol)->routine);
    }
    routines_check_pending(checker);
}

static const ModuleNode *parse_main(Syntax *syntax, const char *path) {
    uint32_t file;
    int error = syntax_read(syntax, path, &file);
    if (!error) return syntax_parse(syntax, file);
    Diag *diag = diag_add_file(syntax->diags, error == EFBIG ? DIAG_SOURCE_TOO_LARGE : DIAG_FILE_ACCESS, path,
                               "cannot read the source: %s", strerror(error));
    diag->is_access_failure = error != EFBIG;
    if (error == EFBIG)
        diag_remedy(diag, "a program's files may hold %d MiB together", SOURCE_SIZE_LIMIT >> 20);
    else
        diag_remedy(diag, "name a Pascal source file that exists and can be read");
    return NULL;
}

Checker *check_source(Syntax *syntax, const char *path, const Extension *extension, const void *options) {
    const ModuleNode *node = parse_main(syntax, path);
    if (!node) return NULL;
    Checker *checker = ARENA_NEW(syntax->arena, Checker);
    *checker = (Checker){.arena = syntax->arena, .diags = syntax->diags, .syntax = syntax, .extension = extension};
    Program *program = checker->program = ARENA_NEW(checker->arena, Program);
    program->types = checker->types = types_create(checker->arena);
    extension->begin(checker, path, options);
    declare_universe(checker);
    program->system = module_load(checker, (Identifier){.name = name_of(checker, "system")}, true);
    program->main = module_declare(checker, node, false);

    /* Checking may load further units of the library, so the list is read by index. */
    for (uint32_t i = 0; i < program->modules.count; i++)
        if (!program->modules.items[i]->is_library) check_module(checker, program->modules.items[i]);
    settle_method_calls(checker);
    extension->settle(checker);
    if (checker->diags->error_count) return checker;
    if (syntax->is_editing) {
        warn_of_declarations(checker);
        find_disturbed_counters(checker);
        return checker;
    }

    for (uint32_t i = 0; i < program->modules.count; i++) {
        const Module *module = program->modules.items[i];
        if (module->body) routine_reach(checker, module->body);
        if (module->finalization) routine_reach(checker, module->finalization);
        routines_check_pending(checker);
    }
    reach_helpers(checker);
    settle_method_calls(checker);
    effects_settle(checker);
    find_cycles(checker);
    check_recursive_assembly(checker);
    settle_fixed_ram(checker);
    if (checker->diags->error_count) return checker;
    warn_of_declarations(checker);
    find_disturbed_counters(checker);
    extension->finish(checker);
    return checker;
}

Program *checked_program(const Checker *checker) { return checker->program; }
