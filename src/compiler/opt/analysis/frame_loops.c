/* Loops in loops usually multiply, but those that wait for a frame do not: a run has only so many frames. Without this,
 * a menu in a dialogue in a game's loop would seem a hundred times as busy as the game, and take its ROM and its place
 * in the fixed bank. */
#include "compiler/opt/analysis/frame_loops.h"

#include "base/numbers.h"
#include "compiler/ir/flow.h"

/* A pause is a loop of frames within another. A scene is a trip of a loop around one. */
static const float FRAMES_OF_SCENE = 60, FRAMES_OF_PAUSE = 10, SCENES = 2;

static Waiting waiting_in(const IrBlock *block, const Waiting *waits) {
    Waiting most = WAITS_NEVER;
    for (const IrValue *value = block->first; value; value = value->next)
        if (value->op == IR_CALL && value->callee) most = MAX(most, waits[value->callee->id]);
    return most;
}

/* The least on any way from the top of the loop back to it, or with NULL through the routine. Blocks are in order, so
 * one pass will do. `loops` has the answers for inner loops, by header. */
static Waiting least_waiting(const IrRoutine *routine, const IrLoop *loop, const Waiting *waits, const Waiting *loops,
                             Waiting *by_block) {
    const IrBlocks *blocks = loop ? &loop->blocks : &routine->blocks;
    Waiting least = WAITS_IN_A_LOOP;
    bool has_end = false;
    ARRAY_FOR (each, blocks) {
        const IrBlock *block = *each;
        Waiting before = each == blocks->items ? WAITS_NEVER : WAITS_IN_A_LOOP;
        ARRAY_FOR (predecessor, &block->predecessors)
            if ((*predecessor)->order < block->order) before = MIN(before, by_block[(*predecessor)->order]);
        by_block[block->order] = loops[block->order] ? WAITS_IN_A_LOOP : MAX(before, waiting_in(block, waits));
        bool is_end = !loop && block->last->op == IR_RETURN;
        ARRAY_FOR (successor, &block->successors) is_end |= loop && *successor == loop->header;
        if (is_end) least = MIN(least, by_block[block->order]);
        has_end |= is_end;
    }
    return has_end ? least : WAITS_NEVER;
}

/* By the order of each loop's header. */
static Waiting *waiting_of_loops(const IrRoutine *routine, const Waiting *waits, Waiting *by_block, Arena *arena) {
    Waiting *loops = ARENA_ARRAY(arena, Waiting, routine->blocks.count);
    ARRAY_FOR (loop, &routine->loops)
        loops[(*loop)->header->order] = least_waiting(routine, *loop, waits, loops, by_block);
    return loops;
}

static bool ever_waits(CallSites sites, const Waiting *waits) {
    ARRAY_FOR (site, &sites)
        if ((*site)->op == IR_CALL && waits[(*site)->callee->id]) return true;
    return false;
}

FrameLoops frame_loops_find(const IrProgram *program, const CallSites *sites, Arena *arena) {
    Waiting *waits = ARENA_ARRAY(arena, Waiting, program->routine_count);
    IR_FOR_ROUTINES (routine, program) {
        if (routine->is_idle) waits[routine->id] = WAITS_A_FRAME;
        if (routine->is_idle || !ever_waits(sites[routine->id], waits)) continue;
        Arena scratch = *arena;
        Waiting *by_block = ARENA_ARRAY(&scratch, Waiting, routine->blocks.count);
        const Waiting *loops = waiting_of_loops(routine, waits, by_block, &scratch);
        waits[routine->id] = least_waiting(routine, NULL, waits, loops, by_block);
    }
    return (FrameLoops){waits, ARENA_ARRAY(arena, bool, program->routine_count)};
}

static bool is_in_play(const IrLoop *loop, const Waiting *loops) {
    while (loop && loops[loop->header->order] != WAITS_A_FRAME) loop = loop->parent;
    return loop;
}

static float entries_of(const IrBlock *header) {
    float entries = 0;
    ARRAY_FOR (predecessor, &header->predecessors)
        if ((*predecessor)->order < header->order) entries += ir_edge_frequency(*predecessor, header);
    return entries;
}

void frame_loops_estimate(FrameLoops *frames, IrRoutine *routine, CallSites sites, Arena scratch) {
    if (frames->waits[routine->id]) routine->frequency = MIN(routine->frequency, FRAMES_IN_A_RUN);
    ir_estimate_frequencies(routine, scratch);
    bool is_called_in_play = frames->is_called_in_play[routine->id];
    ARRAY_FOR (site, &sites)
        if ((*site)->op == IR_CALL) frames->is_called_in_play[(*site)->callee->id] |= is_called_in_play;
    if (!ever_waits(sites, frames->waits)) return;
    Waiting *by_block = ARENA_ARRAY(&scratch, Waiting, routine->blocks.count);
    const Waiting *loops = waiting_of_loops(routine, frames->waits, by_block, &scratch);
    for (uint32_t i = routine->loops.count; i-- > 0;) {
        const IrLoop *loop = routine->loops.items[i];
        Waiting waiting = loops[loop->header->order];
        if (!waiting) continue;
        float most = is_called_in_play || is_in_play(loop->parent, loops) ? FRAMES_OF_PAUSE
                     : ir_loop_has_exit(loop)                             ? FRAMES_OF_SCENE
                                                                          : FRAMES_IN_A_RUN,
              trips = most / MAX(1, routine->frequency * entries_of(loop->header));
        loop->header->waiting_trips = MAX(1, waiting == WAITS_IN_A_LOOP ? MIN(trips, SCENES) : trips);
        ir_estimate_frequencies(routine, scratch);
    }
    ARRAY_FOR (site, &sites)
        if ((*site)->op == IR_CALL && is_in_play((*site)->block->loop, loops))
            frames->is_called_in_play[(*site)->callee->id] = true;
}
