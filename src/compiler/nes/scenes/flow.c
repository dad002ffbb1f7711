/* Reaching definitions, over the user's checked statements.
 *
 *     nes.show_screen(Title);
 *     WaitForStart;
 *     nes.show_map(World);
 *     repeat nes.print(1, 1, Name); ... until false;      only World can be on show here
 *
 * Each routine is walked with a value of its own, ENTRY, that stands for whatever its caller had. What is left at its
 * end then tells any caller both what it may set and whether it may leave the setting alone. The walks repeat until
 * nothing grows. No condition is looked into, and a call whose target or order is unknown may do anything that any
 * could, so a set can be too large but never too small. */
#include "compiler/nes/scenes/flow.h"

enum { MOST_VALUES = 2 * CATALOG_MOST_OF_A_KIND + 1, ENTRY = MOST_VALUES, WORDS = ENTRY / 64 + 1 };

/* Empty where the program cannot be. */
typedef struct {
    uint64_t words[WORDS];
} Values;

/* What is known at a call, a loop's head or a label. */
typedef struct {
    const void *place;
    const Routine *routine;
    Values values;
} Note;

/* The state at a call of a user's routine, in terms of the caller's ENTRY. */
typedef struct {
    const Note *note;
    const Routine *callee;
} Edge;

typedef struct {
    Checker *checker;
    Setting setting;
    Table notes;
    ARRAY(Edge) edges;
    ARRAY(const Routine *) pointed_to; /* The routines whose addresses are taken. */
    Values *at_end, *at_entry;         /* By routine. */
    bool has_grown;

    /* Of the routine being walked. */
    const Routine *routine;
    Values *breaks, *continues;
} Walk;

static Bitset as_bitset(Values *values) { return (Bitset){values->words, WORDS}; }
static bool add_values(Values *into, Values from) { return bitset_union(as_bitset(into), as_bitset(&from)); }

static Values only(uint32_t value) {
    Values values = {0};
    bitset_add(as_bitset(&values), value);
    return values;
}

static Values with_entry(Values values, Values entry) {
    if (!bitset_has(as_bitset(&values), ENTRY)) return values;
    bitset_remove(as_bitset(&values), ENTRY);
    add_values(&values, entry);
    return values;
}

static Note *note_at(Walk *walk, const void *place, bool *is_new) {
    Note *note = table_find(&walk->notes, &place, sizeof place);
    if (is_new) *is_new = !note;
    if (note) return note;
    note = ARENA_NEW(walk->checker->arena, Note);
    *note = (Note){.place = place, .routine = walk->routine};
    table_add(walk->checker->arena, &walk->notes, &note->place, sizeof place, note);
    return note;
}

/* Joins the state into what is known at a place, and gives all of that. */
static Values meet_at(Walk *walk, const void *place, Values state) {
    Note *note = note_at(walk, place, NULL);
    walk->has_grown |= add_values(&note->values, state);
    return note->values;
}

static bool is_users(const Routine *routine) {
    return routine && routine->body && !routine->symbol->module->is_library;
}

static Values after_unknown_call(Walk *walk, const void *place, Values state) {
    bool is_new;
    const Note *note = note_at(walk, place, &is_new);
    meet_at(walk, place, state);
    Values after = state;
    ARRAY_FOR (callee, &walk->pointed_to) {
        if (is_new) ARRAY_PUSH(walk->checker->arena, &walk->edges, (Edge){note, *callee});
        add_values(&after, with_entry(walk->at_end[(*callee)->id], state));
    }
    return after;
}

static Values after_call(Walk *walk, const Expr *call, Values state) {
    if (!call->symbol) return after_unknown_call(walk, call, state);
    const Routine *callee = call->symbol->routine;
    bool is_new;
    const Note *note = note_at(walk, call, &is_new);
    meet_at(walk, call, state);
    if (is_users(callee)) {
        if (is_new) ARRAY_PUSH(walk->checker->arena, &walk->edges, (Edge){note, callee});
        return with_entry(walk->at_end[callee->id], state);
    }
    Values set = {0};
    return walk->setting.is_set_by(walk->checker, call, as_bitset(&set)) ? set : state;
}

/* Any of the calls inside may run or not. */
static void add_calls_inside(Walk *walk, const Expr *expr, Values *state, bool counts_itself) {
    if (!expr) return;
    add_calls_inside(walk, expr->left, state, true);
    add_calls_inside(walk, expr->right, state, true);
    ARRAY_FOR (item, &expr->items) add_calls_inside(walk, *item, state, true);
    if (expr->kind == EXPR_CALL && counts_itself) add_values(state, after_call(walk, expr, *state));
}

/* They may also run in any order, so each must see what the others set. */
static Values after_expressions(Walk *walk, const Stmt *stmt, Values state) {
    bool ends_in_call = stmt->value && stmt->value->kind == EXPR_CALL && !stmt->limit &&
                        (!stmt->target || stmt->target->kind == EXPR_VARIABLE);
    for (Values before = {0}; add_values(&before, state);) {
        add_calls_inside(walk, stmt->target, &state, true);
        add_calls_inside(walk, stmt->value, &state, !ends_in_call);
        add_calls_inside(walk, stmt->limit, &state, true);
    }
    return ends_in_call ? after_call(walk, stmt->value, state) : state;
}

static Values after(Walk *walk, const Stmt *stmt, Values state);

static Values after_all(Walk *walk, const Stmts *statements, Values state) {
    ARRAY_FOR (each, statements) state = after(walk, *each, state);
    return state;
}

static bool is_always(const Expr *condition, bool value) {
    return condition->kind == EXPR_CONSTANT && !!condition->value == value;
}

static Values after_loop(Walk *walk, const Stmt *loop, Values state) {
    Values *outer_breaks = walk->breaks, *outer_continues = walk->continues, leaving = {0}, again = {0};
    walk->breaks = &leaving;
    walk->continues = &again;
    if (loop->kind == STMT_FOR || loop->kind == STMT_FOR_IN) state = after_expressions(walk, loop, state);
    state = meet_at(walk, loop, state);
    if (loop->kind == STMT_WHILE) state = after_expressions(walk, loop, state);
    if (loop->kind != STMT_REPEAT && !(loop->kind == STMT_WHILE && is_always(loop->value, true))) leaving = state;
    state = after_all(walk, &loop->statements, after(walk, loop->body, state));
    add_values(&state, again);
    if (loop->kind == STMT_REPEAT) state = after_expressions(walk, loop, state);
    if (loop->kind == STMT_REPEAT && !is_always(loop->value, false)) add_values(&leaving, state);
    meet_at(walk, loop, state);
    walk->breaks = outer_breaks;
    walk->continues = outer_continues;
    return leaving;
}

static Values after_choice(Walk *walk, const Stmt *stmt, Values state) {
    state = after_expressions(walk, stmt, state);
    Values joined = after(walk, stmt->otherwise, state);
    if (stmt->kind == STMT_IF) add_values(&joined, after(walk, stmt->body, state));
    ARRAY_FOR (arm, &stmt->statements) add_values(&joined, after(walk, *arm, state));
    return joined;
}

static Values after(Walk *walk, const Stmt *stmt, Values state) {
    if (!stmt) return state;
    switch (stmt->kind) {
    case STMT_BLOCK: return after_all(walk, &stmt->statements, state);
    case STMT_ASSIGN:
    case STMT_UPDATE:
    case STMT_CALL: return after_expressions(walk, stmt, state);
    case STMT_WITH: return after(walk, stmt->body, after_expressions(walk, stmt, state));
    case STMT_IF:
    case STMT_CASE: return after_choice(walk, stmt, state);
    case STMT_WHILE:
    case STMT_REPEAT:
    case STMT_FOR:
    case STMT_FOR_IN: return after_loop(walk, stmt, state);
    case STMT_LABEL: return after(walk, stmt->body, meet_at(walk, stmt->label, state));
    case STMT_GOTO: meet_at(walk, stmt->label, state); break;
    case STMT_BREAK: add_values(walk->breaks, state); break;
    case STMT_CONTINUE: add_values(walk->continues, state); break;
    case STMT_EXIT:
        walk->has_grown |= add_values(&walk->at_end[walk->routine->id], after(walk, stmt->body, state));
        break;
    case STMT_ASM: /* It may make many calls. */
        return after_unknown_call(walk, stmt, after_unknown_call(walk, stmt, state));
    }
    return (Values){0};
}

static void walk_routines(Walk *walk) {
    do {
        walk->has_grown = false;
        ARRAY_FOR (routine, &walk->checker->program->routines) {
            if (!is_users(*routine)) continue;
            walk->routine = *routine;
            Values end = after(walk, (*routine)->body, only(ENTRY));
            walk->has_grown |= add_values(&walk->at_end[(*routine)->id], end);
        }
    } while (walk->has_grown);
}

static Values run_root(Walk *walk, const Routine *routine, Values state) {
    if (!is_users(routine)) return state;
    add_values(&walk->at_entry[routine->id], state);
    return with_entry(walk->at_end[routine->id], state);
}

/* The units start, the main block runs, the units end, and then the update callback runs for ever. */
static void find_entries(Walk *walk) {
    const Program *program = walk->checker->program;
    Values state = only(0);
    ARRAY_FOR (module, &program->modules)
        if (*module != program->main) state = run_root(walk, (*module)->body, state);
    state = run_root(walk, program->main->body, state);
    for (Values before = {0}; add_values(&before, state);) {
        ARRAY_FOR (module, &program->modules) add_values(&state, run_root(walk, (*module)->finalization, state));
        ARRAY_FOR (hook, &walk->checker->rules->hooks)
            if (attribute_says(hook->registrar, ATTRIBUTE_HOOK, "update"))
                add_values(&state, run_root(walk, hook->callback, state));
    }
    for (bool has_grown = true; has_grown;) {
        has_grown = false;
        ARRAY_FOR (edge, &walk->edges)
            has_grown |= add_values(&walk->at_entry[edge->callee->id],
                                    with_entry(edge->note->values, walk->at_entry[edge->note->routine->id]));
    }
}

/* False if the address of a routine that sets it is taken, so that nothing can be known. */
static bool find_pointed_to(Walk *walk) {
    Checker *checker = walk->checker;
    ARRAY_FOR (site, &checker->program->calls) {
        const Routine *callee = (*site)->callee;
        if ((*site)->expr->kind == EXPR_CALL) continue;
        if (is_users(callee)) ARRAY_PUSH(checker->arena, &walk->pointed_to, callee);
        if (symbol_attribute(callee->symbol, ATTRIBUTE_SHOWS) || symbol_attribute(callee->symbol, ATTRIBUTE_PRINTS))
            return false;
    }
    return true;
}

Bitset *flow_of_setting(Checker *checker, Setting setting) {
    uint32_t routine_count = checker->program->routines.count;
    Walk walk = {.checker = checker,
                 .setting = setting,
                 .at_end = ARENA_ARRAY(checker->arena, Values, routine_count),
                 .at_entry = ARENA_ARRAY(checker->arena, Values, routine_count)};
    if (setting.value_count > 1 && find_pointed_to(&walk)) {
        walk_routines(&walk);
        find_entries(&walk);
    }
    const NesCalls *calls = &checker->rules->calls;
    Bitset *sets = ARENA_ARRAY(checker->arena, Bitset, calls->count);
    for (uint32_t i = 0; i < calls->count; i++) {
        const Note *note = table_find(&walk.notes, &calls->items[i].site->expr, sizeof(void *));
        Values *values = ARENA_NEW(checker->arena, Values);
        if (note) *values = with_entry(note->values, walk.at_entry[note->routine->id]);
        sets[i] = as_bitset(values);
        /* No way to it was found, which may be because it lies outside what was looked at. */
        if (bitset_next(sets[i], 0) == BITSET_END)
            for (uint32_t value = 0; value < setting.value_count; value++) bitset_add(sets[i], value);
    }
    return sets;
}

void flow_add_assets(const Expr *value, uint32_t count, uint32_t offset, Bitset values) {
    const Symbol *root = value && value->kind == EXPR_INDEX && expr_is_place(value) ? expr_root(value) : NULL;
    const Type *element = root ? root->type : NULL;
    while (element && element->kind == TYPE_ARRAY) element = element->element;
    if (value && value->kind == EXPR_CONSTANT) {
        if (value->value < count) bitset_add(values, offset + (uint32_t)value->value);
    } else if (root && root->is_read_only && !root->is_parameter && root->data && element->kind == TYPE_DISTINCT) {
        for (uint32_t i = 0; i < root->type->size; i++)
            if (root->data->bytes[i] < count) bitset_add(values, offset + root->data->bytes[i]);
    } else {
        for (uint32_t number = 0; number < count; number++) bitset_add(values, offset + number);
    }
}
