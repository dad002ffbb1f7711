/* Decides which large value parameters need a copy. One is passed by its address, which is as good as a copy unless the
 * argument changes during the call:
 *
 *     procedure Show(R: TRec);  begin Global.X := 1;  writeln(R.X) end;     Show(Global) must not print that 1.
 *
 * Memory is told apart only by Kinds: whether it is, holds or lies in a set, a string, an array or a record. Each
 * routine has the kinds that it may write, and each parameter those that its arguments are parts of. A call ties the
 * caller's set to the callee's, and effects_settle lets the kinds flow along those ties until no set grows. A parameter
 * is copied if its routine may write its kind. Too many kinds only cost a copy, so each rule errs on that side. */
#include "compiler/check/checker.h"

typedef ARRAY(Kinds *) Followers;

/* The kinds of aggregate that a value of this type is, or holds. */
static Kinds kinds_within(const Type *type) {
    const Kinds any = 1U << TYPE_SET | 1U << TYPE_STRING | 1U << TYPE_ARRAY | 1U << TYPE_RECORD;
    if (type->kind == TYPE_ARRAY || type->kind == TYPE_OPEN_ARRAY)
        return 1U << TYPE_ARRAY | kinds_within(type->element);
    return type->kind == TYPE_RECORD || type->kind == TYPE_VOID ? any : 1U << type->kind & any;
}

/* Those, and the kinds that it is a part of. */
static Kinds kinds_around(const Expr *place) {
    Kinds kinds = kinds_within(place->type);
    for (; place->kind != EXPR_VARIABLE; place = place->left) {
        const Type *whole = place->left->type;
        if (place->kind == EXPR_VIEW || whole->kind == TYPE_POINTER) return KINDS_ALL;
        kinds |= type_kind_bit(whole) | (whole->has_variants ? KINDS_DISGUISED : 0);
    }
    return kinds;
}

/* From now on `to` holds whatever `from` does. */
static void tie(Checker *checker, Kinds *from, Kinds *to) {
    Followers *followers = table_find(&checker->effects.followers, &from, sizeof from);
    if (!followers) {
        table_add(checker->arena, &checker->effects.followers, arena_copy(checker->arena, &from, 1, sizeof from),
                  sizeof from, followers = ARENA_NEW(checker->arena, Followers));
        ARRAY_PUSH(checker->arena, &checker->effects.unsettled, from);
    }
    ARRAY_PUSH(checker->arena, followers, to);
}

static void add_place(Checker *checker, Kinds *to, const Expr *place) {
    Symbol *root = expr_root(place);
    *to |= kinds_around(place);
    if (root) tie(checker, &root->overlaps, to);
}

void effects_note_write(Checker *checker, const Expr *place) {
    Routine *routine = checker->at.routine;
    const Symbol *root = expr_root(place);
    if (routine && (!root || root->owner != routine))
        add_place(checker, &routine->outer_writes, place);
    else if (routine && root->passing >= PASS_VAR)
        add_place(checker, &routine->parameter_writes, place);
}

static Kinds *passed_indirectly(Checker *checker, const Symbol *parameter) {
    return parameter->passing >= PASS_VAR ? &checker->effects.indirect_variables : &checker->effects.indirect_values;
}

void effects_note_call(Checker *checker, const Expr *call) {
    const Type *signature = call_signature(call);
    if (call->symbol && call->left && expr_is_place(call->left))
        add_place(checker, &call->symbol->routine->self->overlaps, call->left);
    for (uint32_t i = 0; i < call->items.count; i++) {
        const Expr *argument = call->items.items[i];
        Symbol *parameter = signature->members.items[i], *root = expr_root(argument);
        if (!parameter_is_address(parameter) || !expr_is_place(argument)) continue;
        /* An open array also takes a string, or one element alone. */
        bool poses_as_array =
            parameter->type->kind == TYPE_OPEN_ARRAY && type_kind_bit(argument->type) != 1U << TYPE_ARRAY;
        if (root && (poses_as_array || kinds_around(argument) == KINDS_ALL)) root->overlaps |= KINDS_DISGUISED;
        add_place(checker, call->symbol ? &parameter->overlaps : passed_indirectly(checker, parameter), argument);
    }
}

static void tie_routines(Checker *checker) {
    ARRAY_FOR (site, &checker->program->calls)
        if ((*site)->caller) tie(checker, &(*site)->callee->outer_writes, &(*site)->caller->outer_writes);
    ARRAY_FOR (routine, &checker->program->routines) {
        if ((*routine)->calls_indirectly) (*routine)->outer_writes = KINDS_ALL;
        if (!(*routine)->symbol->is_address_taken) continue;
        ARRAY_FOR (parameter, &(*routine)->parameters)
            tie(checker, passed_indirectly(checker, *parameter), &(*parameter)->overlaps);
    }
}

void effects_settle(Checker *checker) {
    tie_routines(checker);
    while (checker->effects.unsettled.count) {
        const Kinds *from = ARRAY_POP(&checker->effects.unsettled);
        const Followers *followers = table_find(&checker->effects.followers, &from, sizeof from);
        for (uint32_t i = 0; followers && i < followers->count; i++) {
            Kinds *to = followers->items[i];
            if (*from & ~*to) ARRAY_PUSH(checker->arena, &checker->effects.unsettled, to);
            *to |= *from;
        }
    }
}
