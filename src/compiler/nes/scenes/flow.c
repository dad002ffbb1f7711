/* Reaching definitions, over the user's checked statements.
 *
 *     nes.show_screen(Title);
 *     WaitForStart;
 *     nes.show_map(World);
 *     repeat nes.print(1, 1, Name); ... until false;      only World can be on show here
 *
 * Each routine is walked with a value of its own, ENTRY, that stands for whatever its caller had. What is left at its
 * end then tells any caller both what it may set and whether it may leave the setting alone. The walks repeat until
 * nothing grows. A call whose target or order is unknown may do anything that any could. */
#include "compiler/nes/scenes/flow.h"

#include "compiler/nes/scenes/walk.h"

enum { ENTRY = WALK_MOST_VALUES - 1 };

/* The state at a call of a user's routine, in terms of the caller's ENTRY. */
typedef struct {
    const WalkNote *note;
    const Routine *callee;
} Edge;

typedef struct {
    Walk walk; /* First, so that a Walk is also its Flow. */
    Setting setting;
    ARRAY(Edge) edges;
    ARRAY(const Routine *) pointed_to; /* The routines whose addresses are taken. */
    Values *at_end, *at_entry;         /* By routine. */
} Flow;

static Values with_entry(Values values, Values entry) {
    if (!bitset_has(values_bitset(&values), ENTRY)) return values;
    bitset_remove(values_bitset(&values), ENTRY);
    values_add(&values, entry);
    return values;
}

static Values after_unknown_call(Walk *walk, const void *place, Values state) {
    Flow *flow = (Flow *)walk;
    bool is_new;
    const WalkNote *note = walk_note_at(walk, place, &is_new);
    walk_meet_at(walk, place, state);
    Values after = state;
    ARRAY_FOR (callee, &flow->pointed_to) {
        if (is_new) ARRAY_PUSH(walk->checker->arena, &flow->edges, (Edge){note, *callee});
        values_add(&after, with_entry(flow->at_end[(*callee)->id], state));
    }
    return after;
}

static Values after_call(Walk *walk, const Expr *call, Values state) {
    Flow *flow = (Flow *)walk;
    const Routine *callee = call->symbol->routine;
    bool is_new;
    const WalkNote *note = walk_note_at(walk, call, &is_new);
    walk_meet_at(walk, call, state);
    if (routine_is_users(callee)) {
        if (is_new) ARRAY_PUSH(walk->checker->arena, &flow->edges, (Edge){note, callee});
        return with_entry(flow->at_end[callee->id], state);
    }
    Values set = {0};
    return flow->setting.is_set_by(walk->checker, call, values_bitset(&set)) ? set : state;
}

static void walk_routines(Flow *flow) {
    do {
        flow->walk.has_grown = false;
        ARRAY_FOR (routine, &flow->walk.checker->program->routines)
            if (routine_is_users(*routine))
                walk_routine(&flow->walk, *routine, values_only(ENTRY), &flow->at_end[(*routine)->id]);
    } while (flow->walk.has_grown);
}

static Values run_root(Walk *walk, const Routine *routine, Values state) {
    Flow *flow = (Flow *)walk;
    if (!routine_is_users(routine)) return state;
    values_add(&flow->at_entry[routine->id], state);
    return with_entry(flow->at_end[routine->id], state);
}

static void find_entries(Flow *flow) {
    walk_roots(&flow->walk, run_root);
    for (bool has_grown = true; has_grown;) {
        has_grown = false;
        ARRAY_FOR (edge, &flow->edges)
            has_grown |= values_add(&flow->at_entry[edge->callee->id],
                                    with_entry(edge->note->values, flow->at_entry[edge->note->routine->id]));
    }
}

/* False if the address of a routine that sets it is taken, so that nothing can be known. */
static bool find_pointed_to(Flow *flow) {
    Checker *checker = flow->walk.checker;
    ARRAY_FOR (site, &checker->program->calls) {
        const Routine *callee = (*site)->callee;
        if ((*site)->expr->kind == EXPR_CALL) continue;
        if (routine_is_users(callee)) ARRAY_PUSH(checker->arena, &flow->pointed_to, callee);
        if (symbol_attribute(callee->symbol, ATTRIBUTE_SHOWS) || symbol_attribute(callee->symbol, ATTRIBUTE_PRINTS) ||
            attribute_says(callee->symbol, ATTRIBUTE_WINDOW, "language"))
            return false;
    }
    return true;
}

Bitset *flow_of_setting(Checker *checker, Setting setting) {
    uint32_t routine_count = checker->program->routines.count;
    Flow flow = {.walk = {.checker = checker, .after_call = after_call, .after_unknown_call = after_unknown_call},
                 .setting = setting,
                 .at_end = ARENA_ARRAY(checker->arena, Values, routine_count),
                 .at_entry = ARENA_ARRAY(checker->arena, Values, routine_count)};
    if (setting.value_count > 1 && find_pointed_to(&flow)) {
        walk_routines(&flow);
        find_entries(&flow);
    }
    const NesCalls *calls = &checker->rules->calls;
    Bitset *sets = ARENA_ARRAY(checker->arena, Bitset, calls->count);
    for (uint32_t i = 0; i < calls->count; i++) {
        const CallSite *site = calls->items[i].site;
        const WalkNote *note = walk_find_note(&flow.walk, site->expr, &flow.at_end[site->caller->id]);
        Values *values = ARENA_NEW(checker->arena, Values);
        if (note) *values = with_entry(note->values, flow.at_entry[note->routine->id]);
        sets[i] = values_bitset(values);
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
