#include "compiler/gen/polish/polish.h"

static int compare_ranks(const void *left, const void *right) {
    const Run *a = *(Run *const *)left, *b = *(Run *const *)right;
    return a->rank != b->rank ? (int)a->rank - (int)b->rank : (int)a->id - (int)b->id;
}

void gen_polish(Work *work, Runs runs) {
    runs.items = arena_copy(work->arena, runs.items, runs.count, sizeof *runs.items);
    sort_stably(runs.items, runs.count, sizeof *runs.items, compare_ranks);
    polish_drop_repeats(work, runs, polish_drop_dead(work, runs));
    polish_drop_dead(work, runs);
}
