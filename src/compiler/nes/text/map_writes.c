/* Whether a map can have anything on it but its own cells. What is written in its status bar does not count. */
#include "compiler/nes/scenes/flow.h"
#include "compiler/nes/text/text.h"

enum { SPLITS_ON, SPLITS_OFF, SPLIT_STATE_COUNT };

static bool sets_splits(Checker *checker, const Expr *call, Bitset states) {
    if (call->symbol->module->whole != checker->rules->unit || !name_is(call->symbol->name, "show_splits"))
        return false;
    Range enabled = call->items.items[0]->range;
    if (enabled.high) bitset_add(states, SPLITS_ON);
    if (!enabled.low) bitset_add(states, SPLITS_OFF);
    return true;
}

static Range rows_of_bar(const Checker *checker) {
    ARRAY_FOR (split, &checker->rules->game.splits.list)
        if (split->applies_camera)
            return split->starts_bar ? (Range){split->line / TILE_SIDE, INT32_MAX}
                                     : (Range){0, split->line / TILE_SIDE - 1};
    return (Range){0, -1};
}

/* The rows that a call may reach, whose second argument is its Y. */
static Range rows_of_call(Checker *checker, const NesCall *call) {
    const Name *name = call->callee->name;
    const Expr *top = window_argument(call, 1);
    if (!top || name_is_among(name, "set_tile set_attribute put_column")) return (Range){-1, SCREEN_ROWS};
    int64_t height = name_is(name, "fill_tiles")   ? window_argument(call, 3)->range.high
                     : name_is(name, "draw_image") ? window_image_sizes(checker, call).height.high
                                                   : 1;
    return (Range){top->range.low, top->range.high + height - 1};
}

bool window_may_cover_writing(Checker *checker, const Bitset *stages) {
    const NesCalls *calls = &checker->rules->calls;
    const Bitset *splits = flow_of_setting(checker, (Setting){SPLIT_STATE_COUNT, sets_splits});
    uint32_t first_map = catalog_stage(checker->rules->catalog, ART_MAP, 0);
    for (uint32_t i = 0; i < calls->count; i++) {
        const NesCall *call = &calls->items[i];
        if (bitset_next(stages[i], first_map) == BITSET_END ||
            !name_is_among(call->callee->name, "print print_number draw_image fill_tiles put_row put_column "
                                               "set_cell_palette set_tile set_attribute"))
            continue;
        if (bitset_has(splits[i], SPLITS_OFF) || !range_within(rows_of_call(checker, call), rows_of_bar(checker)))
            return true;
    }
    return false;
}
