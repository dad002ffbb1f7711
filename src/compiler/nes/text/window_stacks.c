/* Which windows may be open at each call. That tells how wide a text may be, and how much RAM the windows need.
 *
 *     procedure Talk; begin nes.open_window(2, 20, 28, 8); nes.say(...); nes.close_window end;
 *     ...  Talk; nes.open_window(2, 2, 12, 10); Talk;       Talk is walked twice: over no window, and over that one
 *
 * A value is a whole stack of windows, and a routine is walked once for each stack that it may start with. No condition
 * is looked into, so a loop that opens a window only `if not nes.window_busy` seems to open it again and again. A stack
 * therefore has the same window twice at most, and the second gets only RAM that is left over. The library refuses a
 * window that finds no room. */
#include "compiler/nes/scenes/walk.h"
#include "compiler/nes/text/text.h"

enum {
    NO_WINDOW,
    NO_WINDOW_ON_PLAIN_MAP,
    MOST_DEPTH = 8,
    MOST_TWINS = 2,
    MOST_WANDERING_TWINS = 4, /* Windows of one size whose places are not known. */
    PALETTE_BYTES = 4,
    MOST_OWN_LINES = 10, /* As in lib/nes/text/menus.pas. */
};

static const OpenWindow STANDARD_WINDOW = {.x = 2, .y = 20, .width = 28, .height = 8, .is_sure = true};

typedef struct {
    const Routine *routine;
    uintptr_t entry;
    Values at_end;
} Visit;

typedef struct {
    Walk walk; /* First, so that a Walk is also its Search. */
    WindowStacks stacks;
    Table visits_by_key, calls_by_expr;
    ARRAY(Visit *) visits;
    ARRAY(const Routine *) pointed_to;
    bool *matters;     /* By routine: it may lead to a call that is followed here. */
    OpenWindow *menus; /* By call: the window of its own that it may open. */
    bool spaces_lines;
} Search;

static uint8_t whole_cells(int64_t first_parity, int64_t count, int64_t most) {
    return (uint8_t)MIN(MAX((MIN(count, most) + first_parity + 1) & ~1, 4), most);
}

static OpenWindow window_of_call(const NesCall *call) {
    const Expr *x = window_argument(call, 0), *y = window_argument(call, 1), *width = window_argument(call, 2),
               *height = window_argument(call, 3);
    if (!x) return (OpenWindow){.x = UNKNOWN_PLACE, .y = UNKNOWN_PLACE, .width = SCREEN_COLUMNS, .height = SCREEN_ROWS};
    bool knows_x = x->kind == EXPR_CONSTANT, knows_y = y->kind == EXPR_CONSTANT;
    return (OpenWindow){.x = knows_x ? (uint8_t)x->value : UNKNOWN_PLACE,
                        .y = knows_y ? (uint8_t)y->value : UNKNOWN_PLACE,
                        .width = whole_cells(!knows_x || x->value & 1, width->range.high, SCREEN_COLUMNS),
                        .height = whole_cells(!knows_y || y->value & 1, height->range.high, SCREEN_ROWS),
                        .is_sure = width->kind == EXPR_CONSTANT && height->kind == EXPR_CONSTANT};
}

static OpenWindow menu_of_call(const Search *search, const NesCall *call) {
    Checker *checker = search->walk.checker;
    const TextSet *set = &nes_texts(checker)->set;
    const Expr *value = window_argument(call, 0);
    const Type *type = call->callee->type->members.items[0]->type;
    bool is_list = type->kind == TYPE_OPEN_ARRAY, has_passages = type_is_passage(is_list ? type->element : type);
    const Type *given = !value ? type : value->kind == EXPR_SLICE ? value->left->type : value->type;
    uint32_t widest = 0, count = has_passages && !is_list ? 1 : MOST_OWN_LINES;
    if (is_list && given->kind == TYPE_ARRAY) count = given->size / given->element->size;
    if (value && value->kind == EXPR_ARRAY) count = value->items.count;
    if (!has_passages) widest = (uint32_t)(is_list && given->kind != TYPE_STRING ? given->element : given)->high;
    Passages passages = has_passages ? window_passages_of(checker, value) : (Passages){0};
    ARRAY_FOR (number, &passages.numbers)
        for (unsigned language = 0; language < MOST_LANGUAGES; language++) {
            Lines lines = measure_lines(set->texts.items[*number].marks[language], set->places.items);
            widest = MAX(widest, is_list ? lines.count * (lines.longest.width + 1) - 1 : lines.longest.width);
            if (!is_list) count = MAX(count, lines.count);
        }
    if (search->spaces_lines && count) count = 2 * count - 1;
    return (OpenWindow){.width = whole_cells(0, (int64_t)widest + 3, SCREEN_COLUMNS),
                        .height = whole_cells(0, MIN(count, (uint32_t)MOST_OWN_LINES) + 2, SCREEN_ROWS),
                        .is_sure = has_passages && !passages.is_open};
}

/* ---- Stacks ---- */

static uint32_t bytes_beneath(const OpenWindow *window) {
    return window->height / 2U * (2U * window->width + PALETTE_BYTES);
}

static void count_room(WindowStacks *stacks, OpenWindow window, uint32_t below) {
    uint32_t sure = 0, most = 0;
    window.below = below;
    for (const OpenWindow *each = &window; each->width; each = window_stacks_at(stacks, each->below)) {
        if (window_stacks_at(stacks, each->below)->is_plain_map) continue;
        most += bytes_beneath(each);
        sure += each->is_sure ? bytes_beneath(each) : 0;
    }
    stacks->most_depth = MAX(stacks->most_depth, window_stacks_at(stacks, below)->depth + 1U);
    stacks->sure_bytes = MAX(stacks->sure_bytes, sure);
    stacks->most_bytes = MAX(stacks->most_bytes, most);
}

/* When no more stacks can be told apart, it gives `otherwise`. */
static uint32_t number_of(WindowStacks *stacks, OpenWindow window, uint32_t otherwise) {
    bool is_full = interner_count(&stacks->windows) == WALK_MOST_VALUES;
    return is_full && interner_find(&stacks->windows, &window) == INTERNER_ABSENT
               ? otherwise
               : interner_add(&stacks->windows, &window);
}

static uint32_t push(WindowStacks *stacks, OpenWindow window, uint32_t top) {
    uint32_t twins = 0;
    for (const OpenWindow *each = window_stacks_at(stacks, top); each->depth;
         each = window_stacks_at(stacks, each->below))
        twins +=
            each->x == window.x && each->y == window.y && each->width == window.width && each->height == window.height;
    bool wanders = window.x == UNKNOWN_PLACE || window.y == UNKNOWN_PLACE;
    window.below = top;
    window.depth = (uint8_t)(window_stacks_at(stacks, top)->depth + 1);
    if (twins >= (wanders ? MOST_WANDERING_TWINS : MOST_TWINS) || window.depth > MOST_DEPTH) return top;
    window.is_sure &= !twins;
    count_room(stacks, window, top);
    return number_of(stacks, window, top);
}

static uint32_t after_window_call(Search *search, const NesCall *call, uint32_t top) {
    WindowStacks *stacks = &search->stacks;
    const Symbol *callee = call->callee;
    if (attribute_says(callee, ATTRIBUTE_SHOWS, "screen")) return NO_WINDOW;
    if (attribute_says(callee, ATTRIBUTE_SHOWS, "map"))
        return nes_texts(search->walk.checker)->writes_on_maps ? NO_WINDOW : NO_WINDOW_ON_PLAIN_MAP;
    bool writes_at_once =
        !window_call_is(callee, "open") && !window_call_is(callee, "close") && window_text_parameter(callee) != 0;
    while (!writes_at_once && window_stacks_at(stacks, top)->is_leaving) top = window_stacks_at(stacks, top)->below;
    if (window_call_is(callee, "open")) return push(stacks, window_of_call(call), top);
    if (!window_stacks_at(stacks, top)->depth && (window_call_is(callee, "say") || window_call_is(callee, "ask"))) {
        OpenWindow borrowed = STANDARD_WINDOW;
        borrowed.is_borrowed = true;
        top = push(stacks, borrowed, top);
    }
    OpenWindow window = *window_stacks_at(stacks, top);
    bool chooses = window_call_is(callee, "choose");
    if (chooses && (!window.depth || window.has_text || search->stacks.selects))
        count_room(stacks, search->menus[call - search->walk.checker->rules->calls.items], top);
    if (!window.depth) return top;
    if (window_call_is(callee, "close") || (window.is_borrowed && (chooses || window_call_is(callee, "say")))) {
        window.is_leaving = true;
        return window_call_waits(callee) ? window.below : number_of(stacks, window, window.below);
    }
    if (chooses || search->stacks.selects) return top;
    if (window_call_is(callee, "portrait")) {
        window.indent = (uint8_t)((window_image_sizes(search->walk.checker, call).width.low + 3) & ~1);
    } else if (window_call_is(callee, "clear")) {
        window.indent = 0;
        window.has_text = false;
    } else {
        window.has_text = true;
    }
    return number_of(stacks, window, top);
}

/* ---- The walks ---- */

static bool is_followed(const Symbol *callee) {
    static const char *const words[] = {"open",  "close",  "say",   "ask",      "choose",
                                        "print", "digits", "image", "portrait", "clear"};
    for (size_t i = 0; i < COUNT_OF(words); i++)
        if (window_call_is(callee, words[i])) return true;
    return attribute_says(callee, ATTRIBUTE_SHOWS, "screen") || attribute_says(callee, ATTRIBUTE_SHOWS, "map");
}

static Values after_routine(Walk *walk, const Routine *routine, Values state) {
    Search *search = (Search *)walk;
    if (!routine_is_users(routine) || !search->matters[routine->id]) return state;
    Values after = {0};
    BITSET_FOR (entry, values_bitset(&state)) {
        Visit wanted = {routine, entry, {{0}}};
        Visit *visit = table_find(&search->visits_by_key, &wanted, offsetof(Visit, at_end));
        if (!visit) {
            visit = arena_copy(walk->checker->arena, &wanted, 1, sizeof wanted);
            table_add(walk->checker->arena, &search->visits_by_key, visit, offsetof(Visit, at_end), visit);
            ARRAY_PUSH(walk->checker->arena, &search->visits, visit);
            walk->has_grown = true;
        }
        values_add(&after, visit->at_end);
    }
    return after;
}

static Values after_library_call(Search *search, const NesCall *call, Values state) {
    bitset_union(search->stacks.at_calls[call - search->walk.checker->rules->calls.items], values_bitset(&state));
    if (!is_followed(call->callee)) return state;
    Values after = {0};
    BITSET_FOR (top, values_bitset(&state)) bitset_add(values_bitset(&after), after_window_call(search, call, top));
    return after;
}

static Values after_call(Walk *walk, const Expr *call, Values state) {
    Search *search = (Search *)walk;
    const NesCall *known = table_find(&search->calls_by_expr, &call, sizeof(const Expr *));
    return known ? after_library_call(search, known, state) : after_routine(walk, call->symbol->routine, state);
}

static Values after_unknown_call(Walk *walk, const void *place, Values state) {
    Search *search = (Search *)walk;
    (void)place;
    Values after = state;
    ARRAY_FOR (callee, &search->pointed_to) values_add(&after, after_routine(walk, *callee, state));
    ARRAY_FOR (call, &walk->checker->rules->calls)
        if (call->site->expr->kind != EXPR_CALL) values_add(&after, after_library_call(search, call, state));
    return after;
}

static void find_what_matters(Search *search) {
    const Program *program = search->walk.checker->program;
    ARRAY_FOR (routine, &program->routines) search->matters[(*routine)->id] = (*routine)->calls_indirectly;
    for (bool has_grown = true; has_grown;) {
        has_grown = false;
        ARRAY_FOR (site, &program->calls) {
            const Routine *caller = (*site)->caller, *callee = (*site)->callee;
            if (!caller || search->matters[caller->id] || !(search->matters[callee->id] || is_followed(callee->symbol)))
                continue;
            has_grown = search->matters[caller->id] = true;
        }
    }
    ARRAY_FOR (site, &program->calls)
        if ((*site)->expr->kind != EXPR_CALL)
            ARRAY_PUSH(search->walk.checker->arena, &search->pointed_to, (*site)->callee);
}

/* There were too many stacks to tell apart, so nothing is known at any call. */
static void give_up(WindowStacks *stacks, uint32_t call_count) {
    for (uint32_t i = 0; i < call_count; i++) bitset_clear(stacks->at_calls[i]);
    stacks->most_depth = MOST_DEPTH;
    stacks->most_bytes = UINT32_MAX;
    stacks->sure_bytes = 0;
}

WindowStacks window_stacks_find(Checker *checker) {
    const NesCalls *calls = &checker->rules->calls;
    Search search = {.walk = {.checker = checker, .after_call = after_call, .after_unknown_call = after_unknown_call},
                     .stacks = {.windows = {.arena = checker->arena, .key_bytes = sizeof(OpenWindow)},
                                .at_calls = ARENA_ARRAY(checker->arena, Bitset, calls->count)},
                     .matters = ARENA_ARRAY(checker->arena, bool, checker->program->routines.count),
                     .menus = ARENA_ARRAY(checker->arena, OpenWindow, calls->count)};
    interner_add(&search.stacks.windows, &(OpenWindow){0});
    interner_add(&search.stacks.windows, &(OpenWindow){.is_plain_map = true});
    ARRAY_FOR (call, calls) {
        search.stacks.selects |= window_call_is(call->callee, "select");
        search.spaces_lines |= name_is(call->callee->name, "set_line_spacing");
    }
    for (uint32_t i = 0; i < calls->count; i++) {
        NesCall *call = &calls->items[i];
        search.stacks.at_calls[i] = bitset_create(checker->arena, WALK_MOST_VALUES);
        table_add(checker->arena, &search.calls_by_expr, &call->site->expr, sizeof(const Expr *), call);
        if (window_call_is(call->callee, "choose")) search.menus[i] = menu_of_call(&search, call);
    }
    find_what_matters(&search);
    do {
        search.walk.has_grown = false;
        walk_roots(&search.walk, after_routine);
        for (uint32_t i = 0; i < search.visits.count; i++) {
            Visit *visit = search.visits.items[i];
            walk_routine(&search.walk, visit->routine, values_only((uint32_t)visit->entry), &visit->at_end);
        }
    } while (search.walk.has_grown);
    if (interner_count(&search.stacks.windows) == WALK_MOST_VALUES) give_up(&search.stacks, calls->count);
    return search.stacks;
}
