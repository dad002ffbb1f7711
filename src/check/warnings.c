/* Code that is legal, and probably not what was meant. */
#include "check/checker.h"

static bool is_literal(const Expr *expr) {
    return expr->kind == EXPR_CONSTANT && expr->is_untyped && !expr->symbol && !expr->is_folded;
}

/* 1 or 0 if `A operation B` is always that, or else -1. */
static int fixed_outcome(TokenKind operation, Range a, Range b) {
    bool differ = a.high < b.low || b.high < a.low;
    switch (operation) {
    case TOKEN_EQUAL: return differ ? 0 : -1;
    case TOKEN_NOT_EQUAL: return differ ? 1 : -1;
    case TOKEN_LESS: return a.high < b.low ? 1 : a.low >= b.high ? 0 : -1;
    case TOKEN_GREATER_EQUAL: return a.high < b.low ? 0 : a.low >= b.high ? 1 : -1;
    case TOKEN_GREATER: return fixed_outcome(TOKEN_LESS, b, a);
    default: return fixed_outcome(TOKEN_GREATER_EQUAL, b, a);
    }
}

void warn_of_comparison(Checker *checker, const Expr *comparison) {
    const Expr *left = comparison->left, *right = comparison->right, *variable = is_literal(left) ? right : left;
    if (left->type->kind != TYPE_INTEGER) return;
    if (left->type->size != right->type->size && (left->range.high > UINT8_MAX || right->range.high > UINT8_MAX))
        warn_of_wrapping(checker, left->range.high > UINT8_MAX ? right : left, checker->types.word);
    /* A named constant may be changed later, and a test against one is written for any value. */
    int outcome =
        is_literal(left) || is_literal(right) ? fixed_outcome(comparison->operation, left->range, right->range) : -1;
    if (outcome < 0) return;
    Diag *diag = warn(checker, comparison->switches, DIAG_CONSTANT_COMPARISON, comparison->span,
                      "this comparison is always %s", outcome ? "true" : "false");
    diag_note(diag, (Span){0}, "'%s' can only be %s to %s", source_text(checker, variable->span),
              describe_value(checker, variable->type, variable->range.low, false),
              describe_value(checker, variable->type, variable->range.high, false));
    diag_remedy(diag, "test before the value wraps, or give it a wider or signed type, such as integer");
}

void warn_of_wrapping(Checker *checker, const Expr *value, const Type *wider) {
    bool is_sum = value->kind == EXPR_BINARY && (value->operation == TOKEN_PLUS || value->operation == TOKEN_MINUS);
    if (!is_sum || value->type != checker->types.byte || wider->size == 1) return;
    Range a = value->left->range, b = value->right->range;
    if (value->operation == TOKEN_PLUS ? a.high + b.high <= UINT8_MAX : a.low >= b.high) return;
    diag_remedy(
        warn(checker, value->switches, DIAG_BYTE_SUM_WRAPS, value->span, "this wraps at 256 before it becomes wider"),
        "widen an operand first, as in word(A) + B, or write byte(A + B) if the wrap is meant");
}

static void warn_of_member(Checker *checker, const Expr *member) {
    if (member->kind != EXPR_CONSTANT || range_within(member->range, (Range){0, UINT8_MAX})) return;
    diag_remedy(warn(checker, member->switches, DIAG_MEMBER_LOST, member->span, "a set holds only 0 to 255, not %s",
                     describe_value(checker, member->type, member->value, member->is_hex)),
                "list the values in a constant array, or count with 'for ... to'");
}

void warn_of_lost_members(Checker *checker, const Expr *set) {
    if (set->kind != EXPR_SET) return;
    ARRAY_FOR (item, &set->items) {
        warn_of_member(checker, (*item)->kind == EXPR_RANGE ? (*item)->left : *item);
        if ((*item)->kind == EXPR_RANGE) warn_of_member(checker, (*item)->right);
    }
}

static void warn_of_symbol(Checker *checker, const Symbol *symbol) {
    const DeclNode *declaration = symbol->declaration;
    /* An included file serves several programs, each of which uses a part of it. */
    bool is_shared = symbol->is_exported || symbol->span.file != symbol->module->node->end.file;
    if (symbol->is_parameter || symbol->is_absolute) return;
    if (!symbol->is_used && !is_shared &&
        (symbol->kind == SYMBOL_ROUTINE || (symbol->kind == SYMBOL_VARIABLE && !symbol->is_read_only)))
        diag_remedy(warn(checker, declaration->switches, DIAG_UNUSED, symbol->span, "'%s' is never %s",
                         symbol->name->text, symbol->kind == SYMBOL_ROUTINE ? "called" : "used"),
                    "%s it, or remove it", symbol->kind == SYMBOL_ROUTINE ? "call" : "use");
    if (symbol->kind != SYMBOL_VARIABLE || !symbol->first_read.file || symbol->is_written || symbol->is_address_taken ||
        symbol->data)
        return;
    Diag *diag = symbol->owner ? report(checker, DIAG_READ_BEFORE_ASSIGNMENT, symbol->first_read,
                                        "'%s' is read, but nothing assigns it", symbol->name->text)
                               : warn(checker, declaration->switches, DIAG_NEVER_ASSIGNED, symbol->first_read,
                                      "'%s' is always zero: nothing assigns it", symbol->name->text);
    diag_note(diag, symbol->span, "declared here");
    diag_remedy(diag, "assign it, or give it a first value where it is declared");
}

typedef struct {
    const Symbol *counter;
    const Access **found; /* By routine: a write that it can reach. */
    bool *is_visited;
} CounterSearch;

static const Access *find_write(CounterSearch *search, const Routine *routine, uint32_t depth) {
    if (search->is_visited[routine->id] || routine == search->counter->owner || depth > NESTING_LIMIT)
        return search->found[routine->id];
    search->is_visited[routine->id] = true;
    const Access **found = &search->found[routine->id];
    ARRAY_FOR (access, &routine->accesses)
        if (!*found && access->is_write && access->variable == search->counter) *found = access;
    ARRAY_FOR (site, &routine->calls)
        if (!*found && (*site)->expr->kind == EXPR_CALL && !(*site)->callee->symbol->module->is_library)
            *found = find_write(search, (*site)->callee, depth + 1);
    return *found;
}

static void warn_of_counters(Checker *checker) {
    const Program *program = checker->program;
    CounterSearch *searches = ARENA_ARRAY(checker->arena, CounterSearch, program->symbol_count);
    const Routine **writers = ARENA_ARRAY(checker->arena, const Routine *, program->symbol_count);
    bool *has_several = ARENA_ARRAY(checker->arena, bool, program->symbol_count);
    ARRAY_FOR (routine, &program->routines) {
        ARRAY_FOR (access, &(*routine)->accesses) {
            uint32_t id = access->variable->id;
            if (!access->is_write) continue;
            has_several[id] |= access->variable->owner || (writers[id] && writers[id] != *routine);
            writers[id] = *routine;
        }
    }
    ARRAY_FOR (call, &checker->loop_calls) {
        CounterSearch *search = &searches[call->counter->id];
        if (!has_several[call->counter->id] && call->site->callee != writers[call->counter->id]) continue;
        if (!search->counter)
            *search =
                (CounterSearch){call->counter, ARENA_ARRAY(checker->arena, const Access *, program->routines.count),
                                ARENA_ARRAY(checker->arena, bool, program->routines.count)};
        const Access *write = find_write(search, call->site->callee, 0);
        if (!write) continue;
        call->counter->is_disturbed = true;
        Diag *diag = warn(checker, call->site->expr->switches, DIAG_CALLEE_CHANGES_COUNTER, call->site->expr->span,
                          "this call changes '%s', which counts the loop around it", call->counter->name->text);
        diag_note(diag, write->span, "it is changed here");
        diag_remedy(diag, "give each routine a counter of its own, under its own 'var'");
    }
}

void warn_of_program(Checker *checker) {
    ARRAY_FOR (module, &checker->program->modules) {
        if ((*module)->is_library) continue;
        ARRAY_FOR (symbol, &(*module)->symbols) warn_of_symbol(checker, *symbol);
    }
    ARRAY_FOR (routine, &checker->program->routines) {
        if ((*routine)->symbol->module->is_library || !(*routine)->declaration || !(*routine)->scope) continue;
        ARRAY_FOR (symbol, &(*routine)->scope->symbols) warn_of_symbol(checker, *symbol);
    }
    warn_of_counters(checker);
}
