/* A loop whose counter is too large for a byte becomes one loop for each page, which an index register can count.
 *
 *     for I := 0 to 299 do A[I] := B[I] + 1      ->      for X := 0 to 149 do A[X] := B[X] + 1;
 *                                                        for X := 0 to 149 do (A + 150)[X] := (B + 150)[X] + 1
 *
 * The same trips run in the same order, and the loop's other variables pass from each copy to the next. */
#include "compiler/ir/build.h"
#include "compiler/ir/clone.h"
#include "compiler/ir/edit.h"
#include "compiler/opt/analysis/plain_loop.h"
#include "compiler/opt/analysis/size.h"
#include "compiler/opt/passes.h"

enum { PAGE_TRIPS = 256, MOST_PAGES = 4, MOST_LOOPS = 24 };
static const float TRIP_SAVES_CYCLES = 7, ACCESS_SAVES_CYCLES = 3, ACCESS_SAVES_BYTES = 10, COUNTER_SAVES_BYTES = 14,
                   LEAST_GAIN = 0.1f;

/* One of the loops that stand for the old one. */
typedef struct {
    IrValue *phi;
    IrBlock *test, *latch;
} Page;

static bool follows_counter(const IrLoop *loop, const IrValue *index, const IrValue *counter) {
    return index == counter ||
           (index->op == IR_ADD && ((index->args[0] == counter && ir_is_invariant(loop, index->args[1])) ||
                                    (index->args[1] == counter && ir_is_invariant(loop, index->args[0]))));
}

static bool pays(Optimizer *optimizer, const IrRoutine *routine, const IrLoop *loop, const Counter *counter,
                 uint32_t pages) {
    float cycles = TRIP_SAVES_CYCLES * loop->header->frequency, bytes = size_of_blocks(loop->blocks), spared = 0;
    ARRAY_FOR (block, &loop->blocks)
        for (const IrValue *value = (*block)->first; value; value = value->next) {
            if (!ir_is_access(value) || ir_is_indirect(value) || value->scale != 1 ||
                !follows_counter(loop, ir_index(value), counter->induction.phi))
                continue;
            cycles += ACCESS_SAVES_CYCLES * (*block)->frequency;
            spared += ACCESS_SAVES_BYTES;
        }
    float share = cycles / cycles_of_blocks(loop->blocks);
    return spared > 0 && share >= LEAST_GAIN &&
           opt_buy(optimizer, cycles * routine->frequency,
                   (bytes - spared - COUNTER_SAVES_BYTES) * (float)pages - bytes);
}

/* Puts a copy of the loop between `from` and the loop. Where the copy ends, the loop takes its next trip. */
static Page copy_before(IrCloner *cloner, const IrLoop *loop, Page last, IrBlock *from, IrBlock *exit) {
    ir_clone_blocks(cloner, loop->blocks);
    ir_enter_copy(cloner, from, loop->header);
    Page page = {ir_cloned(cloner, last.phi), ir_cloned_block(cloner, last.test), ir_cloned_block(cloner, last.latch)};
    ir_redirect(cloner->into, page.test, exit, loop->header, last.latch);
    for (IrValue *phi = loop->header->first; phi->op == IR_PHI; phi = phi->next)
        *ir_phi_arg(phi, page.test) = ir_cloned(cloner, *ir_phi_arg(phi, page.test));
    ir_cloner_forget(cloner, loop->blocks);
    return page;
}

static void count_by_byte(IrRoutine *routine, Page page, uint32_t first, uint32_t trips, bool stays_if_set) {
    IrBlock *header = page.phi->block;
    IrValue *byte = ir_phi(routine, header, 8, page.phi->origin);
    IrBuilder top = ir_builder_before(routine, ir_block_body(header)),
              test = ir_builder_before(routine, page.test->last), bottom = ir_builder_before(routine, page.latch->last);
    for (uint32_t i = 0; i < byte->arg_count; i++) byte->args[i] = ir_constant(routine, 8, 0);
    *ir_phi_arg(byte, page.latch) = ir_binary_constant(&bottom, IR_ADD, byte, 1);
    page.test->last->args[0] = ir_binary_constant(&test, stays_if_set ? IR_ULT : IR_UGE, byte, trips - 1);
    ir_replace(page.phi, ir_binary_constant(&top, IR_ADD, ir_resize(&top, byte, 16, false), first));
    header->loop_bound = trips;
    header->loop_trips = (float)trips;
}

static void split(IrRoutine *routine, const IrLoop *loop, const Counter *counter, uint32_t count, Arena scratch) {
    Page pages[MOST_PAGES], last = pages[count - 1] = (Page){counter->induction.phi, counter->block, ir_latch(loop)};
    uint32_t first = counter->induction.first->constant;
    bool stays_if_set = last.test->successors.items[0] != counter->exit;
    /* The steps are pure, and a copy's last trip needs them too. */
    while (last.latch != last.test && last.latch->first != last.latch->last)
        ir_move_before(last.latch->first, last.test->last);
    IrCloner cloner = ir_cloner_create(routine, routine, &scratch);
    IrBlock *from = ir_preheader(loop);
    for (uint32_t i = 0; i + 1 < count; i++)
        from = (pages[i] = copy_before(&cloner, loop, last, from, counter->exit)).test;
    ir_cloner_repair(&cloner, scratch);
    for (uint32_t i = 0, done = 0; i < count; i++) {
        uint32_t trips = (counter->trips - done) / (count - i);
        count_by_byte(routine, pages[i], first + done, trips, stays_if_set);
        done += trips;
    }
    ir_resolve_all(routine);
}

static bool split_one(Optimizer *optimizer, IrRoutine *routine, Arena scratch) {
    ir_estimate_frequencies(routine, scratch);
    ARRAY_FOR (loop, &routine->loops) {
        Counter counter;
        if (!plain_loop_of(routine, *loop, &counter) || counter.induction.phi->width != 16 || counter.trips < 2)
            continue;
        uint32_t pages = (counter.trips + PAGE_TRIPS - 1) / PAGE_TRIPS;
        if (pages > MOST_PAGES || !pays(optimizer, routine, *loop, &counter, pages)) continue;
        split(routine, *loop, &counter, pages, scratch);
        return true;
    }
    return false;
}

bool opt_split_pages(Optimizer *optimizer, IrRoutine *routine, Arena scratch) {
    unsigned count = 0;
    for (; routine->loops.count && count < MOST_LOOPS && split_one(optimizer, routine, scratch); count++)
        opt_add_preheaders(optimizer, routine, scratch);
    return count;
}
