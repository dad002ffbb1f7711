/* Puts a routine's runs in a line, so that frequent edges fall through, and adds the jumps that remain. A loop is kept
 * together, and turned so that its test comes last. reorder.c then improves on that. */

#include "compiler/gen/layout/reorder.h"
#include "compiler/gen/lines.h"
#include "compiler/ir/flow.h"

enum { LONGEST_COPIED_TAIL = 3 };

typedef struct {
    Work *work;
    Runs runs, order;
    uint32_t *waiting; /* By run: forward predecessors that are not yet placed. */
    uint32_t *arrivals;
    bool *is_placed;
} Layout;

/* A loop keeps its own top, or the bound of a loop inside would be taken for its bound. */
static Run *past_empty(Run *run) {
    for (unsigned steps = 0;
         run && steps < 16 && !run->lines.count && !run->taken && run->otherwise && !ir_is_loop_header(run->block);
         steps++)
        run = run->otherwise;
    return run;
}

static bool is_forward(const Run *from, const Run *to) { return to && to->rank > from->rank; }

static void count_arrivals(Layout *layout, Run *entry) {
    Runs pending = {0};
    ARRAY_PUSH(layout->work->arena, &pending, entry);
    layout->arrivals[entry->id] = 1;
    while (pending.count) {
        Run *run = ARRAY_POP(&pending);
        for (uint32_t i = 0; i < run_way_count(run); i++) *run_way_at(run, i) = past_empty(run_way(run, i));
        if (run->taken == run->otherwise) run->taken = NULL;
        for (uint32_t i = 0; i < run_way_count(run); i++) {
            Run *next = run_way(run, i);
            if (!layout->arrivals[next->id]++) ARRAY_PUSH(layout->work->arena, &pending, next);
            if (is_forward(run, next)) layout->waiting[next->id]++;
        }
    }
}

/* What it saves to have `next` right after `run`. */
static float gain(const Layout *layout, const Run *run, const Run *next) {
    if (!run || !next || (run->otherwise != next && run->taken != next)) return 0;
    const Generator *generator = layout->work->generator;
    if (!run->taken) return JUMP_CYCLES * generator_cycle_price(generator, run->frequency) + JUMP_BYTES;
    float taken = generator_cycle_price(generator, run->taken_frequency),
          other = generator_cycle_price(generator, run->frequency - run->taken_frequency);
    return MAX(taken, other) + JUMP_CYCLES * MIN(taken, other) + JUMP_BYTES - (run->taken == next ? other : taken);
}

static bool is_ready(const Layout *layout, const Run *run, const IrLoop *loop) {
    return run && !layout->is_placed[run->id] && !layout->waiting[run->id] && ir_loop_holds(loop, run->block);
}

/* The cheapest run to start the loop with: best is one that follows an exit test or a jump. */
static void rotate(Layout *layout, uint32_t first) {
    Run **runs = layout->order.items + first, *before = runs[-1], *after = NULL;
    uint32_t count = layout->order.count - first, best = 0;
    const IrLoop *loop = runs[0]->block->loop;
    float best_gain = -1;
    for (uint32_t start = 0; start < count; start++) {
        Run *last = runs[(start + count - 1) % count];
        after = is_ready(layout, last->taken, loop->parent)       ? last->taken
                : is_ready(layout, last->otherwise, loop->parent) ? last->otherwise
                                                                  : NULL;
        float total = gain(layout, before, runs[start]) + gain(layout, last, after) - gain(layout, last, runs[start]) +
                      gain(layout, runs[count - 1], runs[0]);
        if ((!start || last->block->loop == loop || runs[start]->block->loop == loop) && total > best_gain) {
            best_gain = total;
            best = start;
        }
    }
    Arena scratch = *layout->work->arena;
    Run **copy = arena_copy(&scratch, runs, count, sizeof *runs);
    for (uint32_t i = 0; i < count; i++) runs[i] = copy[(best + i) % count];
}

static void place(Layout *layout, Run *run, Runs *ready) {
    layout->is_placed[run->id] = true;
    ARRAY_PUSH(layout->work->arena, &layout->order, run);
    for (uint32_t i = 0; i < run_way_count(run); i++) {
        Run *next = run_way(run, i);
        if (is_forward(run, next) && !--layout->waiting[next->id]) ARRAY_PUSH(layout->work->arena, ready, next);
    }
}

static Run *choose_next(const Layout *layout, const Runs *ready, const IrLoop *loop) {
    const Run *last = ARRAY_LAST(&layout->order);
    Run *first = is_ready(layout, last->taken, loop) ? last->taken : NULL,
        *second = is_ready(layout, last->otherwise, loop) ? last->otherwise : NULL;
    if (first || second) return gain(layout, last, first) > gain(layout, last, second) ? first : second;
    for (uint32_t i = ready->count; i-- > 0;)
        if (is_ready(layout, ready->items[i], loop)) return ready->items[i];
    return NULL;
}

/* Places all of a loop before anything outside it. */
static void place_loop(Layout *layout, Run *first, const IrLoop *loop, Runs *ready) {
    uint32_t start = layout->order.count;
    for (Run *run = first; run; run = choose_next(layout, ready, loop)) {
        const IrLoop *inner = run->block->loop;
        while (inner != loop && inner->parent != loop) inner = inner->parent;
        if (inner != loop)
            place_loop(layout, run, inner, ready);
        else
            place(layout, run, ready);
        while (ready->count && layout->is_placed[ARRAY_LAST(ready)->id]) ready->count--;
    }
    if (loop && start && layout->order.items[start]->block->loop == loop) rotate(layout, start);
}

static void add_line(const Layout *layout, Code *code, const Run *run, IrAsmLine line) {
    if (!line.origin) line.origin = run->origin;
    if (line.frequency == 0) line.frequency = run->frequency;
    ARRAY_PUSH(layout->work->arena, &code->lines, line);
}

static bool is_worth_copying(const Layout *layout, const Run *run, const Run *tail) {
    if (tail->lines.count > LONGEST_COPIED_TAIL || tail == run || (!tail->taken && tail->otherwise)) return false;
    /* The VBlank proof needs every trip of a loop to pass its top. */
    bool is_top = ir_is_loop_header(tail->block);
    if (is_top && (layout->work->routine->context != IR_CONTEXT_MAIN || is_forward(run, tail))) return false;
    ARRAY_FOR (line, &tail->lines)
        if (line->label || line->is_verbatim) return false;
    /* Only a loop's last test gains: its branch back is taken either way. */
    if (tail->taken && !is_top && is_forward(tail, tail->taken) && is_forward(tail, tail->otherwise)) return false;
    if (tail->taken && !run_reaches(run, tail->taken_frequency > tail->frequency / 2 ? tail->taken : tail->otherwise))
        return false;
    float bytes = 2 * (float)tail->lines.count + (tail->taken ? 2 : -4);
    return bytes < 0 || (layout->work->generator->options.level == OPT_SPEED && run->frequency > 20 * bytes);
}

static void add_table(const Layout *layout, Code *code, const Run *run) {
    for (uint32_t half = 0; half < 2; half++) {
        add_line(layout, code, run, (IrAsmLine){.kind = IR_ASM_LABEL, .label = run->table_label + half});
        for (uint32_t i = 0; i < run->table_length; i++)
            add_line(layout, code, run,
                     (IrAsmLine){
                         .kind = IR_ASM_BYTE, .label = run->table[i]->id + 1, .part = half ? IR_ASM_HIGH : IR_ASM_LOW});
    }
}

static void add_exit(const Layout *layout, Code *code, const Run *run, const Run *next, float frequency) {
    const Run *jump = run->otherwise;
    if (run->table) add_table(layout, code, run);
    if (run->taken) {
        bool is_inverted = run_is_better_inverted(run, next);
        float share = run->taken_frequency / MAX(run->frequency, 1e-9f);
        add_line(layout, code, run,
                 (IrAsmLine){.mnemonic = is_inverted ? isa_opposite_branch(run->branch) : run->branch,
                             .mode = MODE_RELATIVE,
                             .label = (is_inverted ? run->otherwise : run->taken)->id + 1,
                             .frequency = frequency * (is_inverted ? 1 - share : share)});
        jump = is_inverted ? run->taken : run->otherwise;
    }
    if (!jump || jump == next) return;
    if (run->taken || !is_worth_copying(layout, run, jump)) {
        add_line(layout, code, run, (IrAsmLine){.mnemonic = M_JMP, .mode = MODE_ABS, .label = jump->id + 1});
        return;
    }
    ARRAY_FOR (line, &jump->lines) add_line(layout, code, run, *line);
    Run copy = *jump;
    copy.offset = run->offset + run->bytes;
    add_exit(layout, code, &copy, next, frequency);
}

void gen_lay_out(Work *work, Runs runs, Code *code) {
    Layout layout = {work,
                     runs,
                     {0},
                     ARENA_ARRAY(work->arena, uint32_t, runs.count),
                     ARENA_ARRAY(work->arena, uint32_t, runs.count),
                     ARENA_ARRAY(work->arena, bool, runs.count)};
    count_arrivals(&layout, runs.items[0]);
    Runs ready = {0};
    place_loop(&layout, runs.items[0], NULL, &ready);
    /* Only a cycle with two ways in leaves any. */
    ARRAY_FOR (run, &runs)
        if (layout.arrivals[(*run)->id] && !layout.is_placed[(*run)->id]) ARRAY_PUSH(work->arena, &layout.order, *run);
    gen_reorder(work, layout.order);
    code->label_count = work->label_count;
    for (uint32_t i = 0; i < layout.order.count; i++) {
        const Run *run = layout.order.items[i];
        add_line(&layout, code, run,
                 (IrAsmLine){.kind = IR_ASM_LABEL, .label = run->id + 1, .loop_bound = run->loop_bound});
        ARRAY_FOR (line, &run->lines) add_line(&layout, code, run, *line);
        add_exit(&layout, code, run, i + 1 < layout.order.count ? layout.order.items[i + 1] : NULL, run->frequency);
    }
    Lines lines = code->lines;
    code->lines = (Lines){0};
    code_keep_lines(code, lines);
}
