/* What to say of a name that means nothing: what was probably meant, or why the language lacks it. */
#include <string.h>

#include "compiler/check/checker.h"

enum { SUGGESTION_LENGTH_LIMIT = 64 };

/* Words of other Pascals for what is not planned. */
static const struct {
    const char *words, *lack, *remedy;
} unsupported[] = {
    {"real single double extended currency comp float", "there is no floating point",
     "use 'fixed', which counts in 256ths from -32768 to 32767.996, or 'shortfixed'"},
    {"int64 qword uint64", "nothing has 64 bits", "use longint or longword, or an array of digits"},
    {"new dispose getmem freemem allocmem", "there is no heap",
     "declare an array of as many as are needed, and keep an index or a pointer (@Pool[I]) to each"},
    {"text textfile file assign assignfile close closefile eof eoln blockread blockwrite", "there are no files",
     "keep data in an array, or in a typed constant, which lives in ROM"},
    {"read readkey keypressed", "there is no keyboard", "read a controller with nes.controller_down"},
    {"format writestr readstr", "text is converted one value at a time",
     "join strings with '+', and convert numbers with str and val; write takes widths, as in X:4"},
    {"tobject", "there are no classes, since there is no heap", "use a record or an object, which can have methods"},
};

/* Insertions, deletions, replacements and swaps of neighbours. */
static size_t edit_distance(const char *a, size_t a_length, const char *b, size_t b_length) {
    size_t rows[3][SUGGESTION_LENGTH_LIMIT + 1] = {0};
    for (size_t j = 0; j <= b_length; j++) rows[0][j] = j;
    for (size_t i = 1; i <= a_length; i++) {
        size_t *row = rows[i % 3], *above = rows[(i + 2) % 3], *two_above = rows[(i + 1) % 3];
        row[0] = i;
        for (size_t j = 1; j <= b_length; j++) {
            row[j] = MIN(MIN(row[j - 1], above[j]) + 1, above[j - 1] + (a[i - 1] != b[j - 1]));
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                row[j] = MIN(row[j], two_above[j - 2] + 1);
        }
    }
    return rows[a_length % 3][b_length];
}

typedef struct {
    const char *wanted;
    DiagKind kind;
    size_t distance; /* A candidate must be nearer than this. */
    const Symbol *best;
} Suggestion;

static bool could_stand(const Symbol *symbol, DiagKind kind) {
    if (kind == DIAG_UNKNOWN_TYPE) return symbol->kind == SYMBOL_TYPE;
    if (kind == DIAG_UNKNOWN_TARGET) return symbol->kind == SYMBOL_VARIABLE || symbol->kind == SYMBOL_FIELD;
    if (kind == DIAG_UNKNOWN_PROCEDURE) return symbol->kind == SYMBOL_ROUTINE || symbol->kind == SYMBOL_INTRINSIC;
    return true;
}

static void consider(Suggestion *suggestion, const Scope *scope, bool exported_only) {
    size_t length = strlen(suggestion->wanted);
    ARRAY_FOR (symbol, &scope->symbols) {
        const char *text = (*symbol)->name->key->text;
        size_t other = strlen(text);
        if ((exported_only && !(*symbol)->is_exported) || (scope->kind != SCOPE_RECORD && symbol_record(*symbol)) ||
            !could_stand(*symbol, suggestion->kind) || MAX(length, other) > SUGGESTION_LENGTH_LIMIT ||
            MAX(length, other) - MIN(length, other) >= suggestion->distance)
            continue;
        size_t distance = edit_distance(suggestion->wanted, length, text, other);
        if (distance == 0 || distance >= suggestion->distance) continue;
        suggestion->distance = distance;
        suggestion->best = *symbol;
    }
}

static const Symbol *nearest_symbol(Checker *checker, DiagKind kind, const Name *name, const Scope *within) {
    size_t length = strlen(name->key->text);
    Suggestion suggestion = {.wanted = name->key->text, .kind = kind, .distance = length / 3 + 1};
    if (checker->diags->error_count >= MESSAGE_LIMIT) return NULL;
    if (within) {
        consider(&suggestion, within, within->kind == SCOPE_MODULE);
        return suggestion.best;
    }
    for (const Scope *scope = checker->at.scope; scope; scope = scope->parent)
        consider(&suggestion, scope->kind == SCOPE_WITH ? scope->record->type->fields : scope, false);
    ARRAY_FOR (unit, &checker->at.module->uses) consider(&suggestion, (*unit)->scope, true);
    consider(&suggestion, checker->universe, false);
    if (checker->program->system) consider(&suggestion, checker->program->system->scope, true);
    return suggestion.best;
}

static bool report_unsupported(Checker *checker, Identifier name) {
    for (size_t i = 0; i < COUNT_OF(unsupported); i++) {
        if (!name_is_among(name.name, unsupported[i].words)) continue;
        diag_remedy(report(checker, DIAG_NOT_SUPPORTED, name.span, "'%s' is not available: %s", name.name->text,
                           unsupported[i].lack),
                    "%s", unsupported[i].remedy);
        return true;
    }
    return false;
}

static const char *remedy_for_unknown(Checker *checker, DiagKind kind, const char *name) {
    switch (kind) {
    case DIAG_UNKNOWN_TYPE:
        return "use a built-in type, such as byte, word, integer or boolean, or declare it under 'type'";
    case DIAG_UNKNOWN_TARGET:
        return string_format(checker->arena, "declare it above the 'begin', as in: var %s: byte;", name);
    case DIAG_UNKNOWN_MEMBER: return "add it to the enumeration's type, or check its spelling";
    case DIAG_UNKNOWN_PROCEDURE:
    case DIAG_UNKNOWN_FUNCTION: return "declare it, or add the unit that has it to 'uses'";
    default: return "declare it under 'const' or 'var', or check its spelling";
    }
}

/* The unit of the library that exports a routine of this name, or NULL. */
static const char *unit_with(Checker *checker, const Name *name) {
    const char *const units[] = {checker->extension->unit_name, "SysUtils", "StrUtils", "Math"};
    for (size_t i = 0; i < COUNT_OF(units); i++) {
        const Module *unit = module_load(checker, (Identifier){.name = name_of(checker, units[i])}, true);
        const Symbol *symbol = unit && unit->is_library ? scope_find(unit->scope, name) : NULL;
        if (symbol && symbol->is_exported && symbol->kind == SYMBOL_ROUTINE) return units[i];
    }
    return NULL;
}

void report_unknown(Checker *checker, DiagKind kind, const char *what, Identifier name, const Scope *within) {
    bool means_integer = kind == DIAG_UNKNOWN_TYPE && name_is(name.name, "int");
    if (!within) {
        if (checker->lacks_a_unit || table_find(&checker->unknown_names, &name.name->key, sizeof name.name->key)) {
            checker->muted_errors++;
            return;
        }
        table_add(checker->arena, &checker->unknown_names, &name.name->key, sizeof name.name->key, checker);
        bool is_0_5_mistake = checker->at.module->node->body && checker->at.module->node->body->switches.is_nsp &&
                              kind != DIAG_UNKNOWN_TYPE;
        if (kind != DIAG_UNKNOWN_TARGET && !is_0_5_mistake && !means_integer && report_unsupported(checker, name))
            return;
    }
    const Symbol *nearest = nearest_symbol(checker, kind, name.name, within);
    bool is_call = kind == DIAG_UNKNOWN_PROCEDURE || kind == DIAG_UNKNOWN_FUNCTION;
    const char *unit = !within && is_call ? unit_with(checker, name.name) : NULL;
    Diag *diag = report(checker, kind, name.span, "there is no %s '%s'", what, name.name->text);
    if (means_integer) {
        diag_remedy(diag, "write 'integer', or 'byte' for 0 to 255, which is faster");
    } else if (unit == checker->extension->unit_name) {
        diag_remedy(diag, "write %s.%s", unit, name.name->key->text);
    } else if (unit) {
        diag_remedy(diag, "add 'uses %s;' below the program's heading", unit);
    } else if (nearest) {
        diag_remedy(diag, "did you mean '%s'?", nearest->name->text);
    } else if (within && within->kind == SCOPE_RECORD && within->symbols.count) {
        Text fields = {.arena = checker->arena};
        for (uint32_t i = 0; i < MIN(within->symbols.count, 12U); i++)
            text_printf(&fields, "%s%s", i ? ", " : "", within->symbols.items[i]->name->text);
        diag_remedy(diag, "%s %s%s", strstr(what, "field") ? "the record has" : "there are", text_string(&fields),
                    within->symbols.count > 12 ? ", ..." : "");
    } else {
        diag_remedy(diag, "%s", within ? "check its spelling" : remedy_for_unknown(checker, kind, name.name->text));
    }
}
