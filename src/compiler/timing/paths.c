/* A routine's lines are the nodes of a graph. Its strongly connected components are its loops, and those of a loop
 * without its top are the loops inside. Longest distances are found innermost first, and a loop then counts as one
 * step.
 *
 *     ldx #4;  top: lda Row,x;  sta $2007;  dex;  bne top        2 + 3 * 13 + 12 cycles, if `top` has the bound 4
 *
 * Each trip but the last is taken to be the longest possible, so the sum is never too low. */
#include "compiler/timing/paths.h"

#include "compiler/gen/lines.h"
#include "compiler/timing/meter.h"

enum { NOWHERE = UINT32_MAX, PPU_FIRST = 0x2000, PPU_LAST = 0x3FFF, OAM_DMA = 0x4014, OAM_DMA_CYCLES = 514 };

typedef struct {
    uint32_t next[2];  /* The following line and the target of a jump, or NOWHERE. */
    uint8_t jump_cost; /* More cycles on the way to the target. */
    Obstacle obstacle;
    uint64_t own, callee; /* Cycles. */

    bool is_reached;
    uint64_t arrival;         /* The latest start. */
    uint32_t previous, latch; /* On the longest way here, and at the end of the longest trip if this is a loop's top. */
    uint32_t region, visit, lowest;
} Node;

typedef struct {
    const Fragment *fragment;
    Node *nodes;
    bool is_finished;
    uint64_t longest[PATH_GOAL_COUNT];
    uint32_t end[PATH_GOAL_COUNT];
    uint64_t runs[PATH_GOAL_COUNT]; /* On the path that is being explained. */
    uint32_t region_count;
} Graph;

struct PathFinder {
    const Image *image;
    const Sources *sources;
    Arena *arena;
    Graph **of_routine;
    ARRAY(Graph *) finished; /* Callees come first. */
};

static uint64_t sum(uint64_t a, uint64_t b) { return MIN(a + b, PATH_UNBOUNDED); }
static uint64_t product(uint64_t a, uint64_t b) { return b && a > PATH_UNBOUNDED / b ? PATH_UNBOUNDED : a * b; }

static const IrAsmLine *line_at(const Graph *graph, uint32_t at) { return &graph->fragment->code->lines.items[at]; }
static const Opcode *opcode_of(const IrAsmLine *line) { return &isa_opcodes[isa_encode(line->mnemonic, line->mode)]; }
static bool is(const IrAsmLine *line, Mnemonic mnemonic) {
    return line->kind == IR_ASM_INSTRUCTION && line->mnemonic == mnemonic;
}
static bool goes_to_routine(const IrAsmLine *line) {
    return (is(line, M_JSR) || is(line, M_JMP)) && line->routine && line->mode == MODE_ABS && !line->number;
}

/* A path that ends the program with a message need not fit in any time. */
static bool is_failure(const IrAsmLine *line) { return goes_to_routine(line) && line->routine->shows_failure; }
static bool is_call(const IrAsmLine *line) { return goes_to_routine(line) && !is_failure(line); }

static bool reaches(const Image *image, const Fragment *fragment, const IrAsmLine *line, int32_t low, int32_t high) {
    if (line->kind != IR_ASM_INSTRUCTION || line->mode < MODE_ABS || line->mode > MODE_ABS_Y || line->label ||
        line->routine || (line->object && line->object->storage != IR_HARDWARE))
        return false;
    int32_t first = image_operand(image, fragment, line), last = first;
    if (line->mode != MODE_ABS)
        last = line->object && !line->is_verbatim ? line->object->address + (int32_t)line->object->size - 1
                                                  : first + UINT8_MAX;
    return first <= high && last >= low;
}

bool line_stores_within(const Image *image, const Fragment *fragment, const IrAsmLine *line, int32_t low,
                        int32_t high) {
    return reaches(image, fragment, line, low, high) && opcode_of(line)->writes & CPU_MEMORY;
}

static bool may_cross_page(const Image *image, const Fragment *fragment, const IrAsmLine *line) {
    if (line->mode == MODE_INDIRECT_Y) return true;
    int32_t base = image_operand(image, fragment, line);
    if (!(base & UINT8_MAX)) return false;
    return !line->object || line->is_verbatim ||
           (line->object->address + (int32_t)line->object->size - 1) >> 8 != base >> 8;
}

static Graph *graph_of(PathFinder *paths, const IrRoutine *routine);

static void describe(PathFinder *paths, const Graph *graph, const uint32_t *label_lines, uint32_t at) {
    const Fragment *fragment = graph->fragment;
    const IrAsmLine *line = line_at(graph, at);
    Node *node = &graph->nodes[at];
    *node = (Node){.next = {at + 1 < fragment->code->lines.count ? at + 1 : NOWHERE, NOWHERE},
                   .previous = NOWHERE,
                   .latch = NOWHERE};
    /* A jump by a table is taken to run on into the table, where each entry is a branch that costs nothing. */
    if (line_is_table_entry(line))
        node->next[1] = label_lines[line->label];
    else if (line->kind == IR_ASM_BYTE)
        node->obstacle = OBSTACLE_OPAQUE;
    if (line_is_table_entry(line) && !(node->next[0] != NOWHERE && line_is_table_entry(line + 1)) &&
        line->part == IR_ASM_LOW)
        node->next[0] = NOWHERE;
    if (line->kind != IR_ASM_INSTRUCTION) return;
    const Opcode *opcode = opcode_of(line);
    node->own = opcode->cycles;
    if (line_jumps_by_table(line) && at + 2 < fragment->code->lines.count && line_is_table_entry(line + 2)) return;
    if (is(line, M_JMP) || is(line, M_RTS) || is(line, M_RTI)) node->next[0] = NOWHERE;
    bool jumps = line->mode == MODE_RELATIVE || (is(line, M_JMP) && line->mode == MODE_ABS);
    if (is_failure(line)) {
        node->next[0] = NOWHERE;
    } else if (is_call(line)) {
        const Graph *callee = graph_of(paths, line->routine);
        node->callee = callee->longest[PATH_TO_RETURN];
        if (!callee->is_finished || line->routine->is_recursive) node->obstacle = OBSTACLE_RECURSION;
    } else if (jumps && line->label && !line->number) {
        node->next[1] = label_lines[line->label];
        int32_t after = fragment->address + fragment->line_offsets[at + 1];
        if (line->mode == MODE_RELATIVE)
            node->jump_cost = image_operand(paths->image, fragment, line) >> 8 == after >> 8 ? 1 : 2;
    } else if (jumps || is(line, M_JMP) || is(line, M_JSR) || is(line, M_BRK)) {
        node->obstacle = OBSTACLE_OPAQUE;
        /* It may well go on from here, so what follows has no bound either. */
        if (at + 1 < fragment->code->lines.count) node->next[0] = at + 1;
    } else {
        if (opcode->page_cycles && may_cross_page(paths->image, fragment, line)) node->own += opcode->page_cycles;
        if (line_stores_within(paths->image, fragment, line, OAM_DMA, OAM_DMA)) node->own += OAM_DMA_CYCLES;
    }
}

static uint64_t departure(const Node *node, unsigned way) {
    return node->obstacle ? PATH_UNBOUNDED : sum(node->arrival, node->own + node->callee + (way ? node->jump_cost : 0));
}

/* Tarjan's algorithm over one region, without the edges back to `top`. Components come out last first, each followed by
 * its size. */
static Ids find_components(Graph *graph, uint32_t top, Arena *scratch) {
    Node *nodes = graph->nodes;
    Ids components = {0}, open = {0}, trail = {0};
    uint32_t region = nodes[top].region, visits = 0;
    ARRAY_PUSH(scratch, &trail, top);
    while (trail.count) {
        uint32_t at = ARRAY_LAST(&trail), depth = trail.count;
        Node *node = &nodes[at];
        if (!node->visit) {
            node->visit = node->lowest = ++visits;
            ARRAY_PUSH(scratch, &open, at);
        }
        for (unsigned way = 0; way < 2 && trail.count == depth; way++) {
            uint32_t next = node->next[way];
            if (next == NOWHERE || next == top || nodes[next].region != region) continue;
            if (nodes[next].visit)
                node->lowest = MIN(node->lowest, nodes[next].lowest);
            else
                ARRAY_PUSH(scratch, &trail, next);
        }
        if (trail.count > depth) continue;
        trail.count--;
        if (node->lowest != node->visit) continue;
        uint32_t size = 0, own_region = ++graph->region_count;
        for (uint32_t member = NOWHERE; member != at; size++) {
            ARRAY_PUSH(scratch, &components, member = ARRAY_POP(&open));
            nodes[member].region = own_region;
            nodes[member].visit = 0;
        }
        ARRAY_PUSH(scratch, &components, size);
    }
    return components;
}

static uint64_t measure_region(Graph *graph, uint32_t top, Arena scratch);

static void measure_loop(Graph *graph, const uint32_t *members, uint32_t count, Arena scratch) {
    Node *nodes = graph->nodes;
    uint32_t top = members[count - 1], entries = 0;
    uint64_t entered = nodes[top].arrival;
    for (uint32_t i = 0; i < count; i++) {
        entries += nodes[members[i]].is_reached;
        nodes[members[i]].is_reached = false;
    }
    uint32_t bound = line_at(graph, top)->loop_bound;
    uint64_t trip = measure_region(graph, top, scratch);
    if (entries > 1 || !bound) nodes[top].obstacle = entries > 1 ? OBSTACLE_TANGLE : OBSTACLE_LOOP;
    uint64_t last_trip_starts = nodes[top].obstacle ? PATH_UNBOUNDED : sum(entered, product(trip, bound - 1));
    uint32_t region = ++graph->region_count;
    for (uint32_t i = 0; i < count; i++) {
        nodes[members[i]].arrival = sum(nodes[members[i]].arrival, last_trip_starts);
        nodes[members[i]].region = region;
    }
}

/* Sets the arrivals in the region of `top`, counted from there. Returns the longest trip back to it. */
static uint64_t measure_region(Graph *graph, uint32_t top, Arena scratch) {
    Node *nodes = graph->nodes;
    uint32_t first_region = graph->region_count + 1;
    Ids components = find_components(graph, top, &scratch);
    uint64_t trip = 0;
    nodes[top].arrival = 0;
    nodes[top].is_reached = true;
    while (components.count) {
        uint32_t count = ARRAY_POP(&components);
        const uint32_t *members = components.items + (components.count -= count);
        if (count > 1) measure_loop(graph, members, count, scratch);
        for (uint32_t i = 0; i < 2 * count; i++) {
            const Node *node = &nodes[members[i / 2]];
            if (node->next[i % 2] == NOWHERE) continue;
            Node *next = &nodes[node->next[i % 2]];
            uint64_t time = departure(node, i % 2);
            if (next == &nodes[top] && time >= trip) {
                trip = time;
                next->latch = members[i / 2];
            } else if (next != &nodes[top] && next->region >= first_region && next->region != node->region &&
                       (!next->is_reached || time > next->arrival)) {
                next->is_reached = true;
                next->arrival = time;
                next->previous = members[i / 2];
            }
        }
    }
    return trip;
}

static void offer_end(Graph *graph, PathGoal goal, uint32_t at, uint64_t time) {
    if (time <= graph->longest[goal]) return;
    graph->longest[goal] = time;
    graph->end[goal] = at;
}

static void find_ends(const PathFinder *paths, Graph *graph, uint32_t at) {
    const Node *node = &graph->nodes[at];
    const IrAsmLine *line = line_at(graph, at);
    bool is_access = reaches(paths->image, graph->fragment, line, PPU_FIRST, PPU_LAST) ||
                     reaches(paths->image, graph->fragment, line, OAM_DMA, OAM_DMA);
    if (node->next[1] == NOWHERE && (node->next[0] == NOWHERE || node->obstacle))
        offer_end(graph, PATH_TO_RETURN, at, departure(node, 0));
    if (is_access && !line->is_timed) offer_end(graph, PATH_TO_PPU_ACCESS, at, departure(node, 0));
    uint64_t inside = is_call(line) ? paths->of_routine[line->routine->id]->longest[PATH_TO_PPU_ACCESS] : 0;
    if (inside) offer_end(graph, PATH_TO_PPU_ACCESS, at, sum(node->arrival, node->own + inside));
}

static Graph *graph_of(PathFinder *paths, const IrRoutine *routine) {
    if (paths->of_routine[routine->id]) return paths->of_routine[routine->id];
    Graph *graph = paths->of_routine[routine->id] = ARENA_NEW(paths->arena, Graph);
    graph->fragment = paths->image->of_routine[routine->id];
    if (routine->meter) {
        for (PathGoal goal = 0; goal <= PATH_TO_PPU_ACCESS; goal++) graph->longest[goal] = meter_cycles(routine->meter);
        graph->is_finished = true;
        return graph;
    }
    const Code *code = graph->fragment->code;
    graph->nodes = ARENA_ARRAY(paths->arena, Node, code->lines.count);
    uint32_t *label_lines = ARENA_ARRAY(paths->arena, uint32_t, code->label_count + 1);
    for (uint32_t at = 0; at < code->lines.count; at++)
        if (line_at(graph, at)->kind == IR_ASM_LABEL) label_lines[line_at(graph, at)->label] = at;
    for (uint32_t at = 0; at < code->lines.count; at++) describe(paths, graph, label_lines, at);

    /* The first line may itself be the top of a loop. */
    uint64_t trip = code->lines.count ? measure_region(graph, 0, *paths->arena) : 0;
    if (trip && !line_at(graph, 0)->loop_bound) graph->nodes[0].obstacle = OBSTACLE_LOOP;
    uint64_t earlier_trips = !trip                      ? 0
                             : graph->nodes[0].obstacle ? PATH_UNBOUNDED
                                                        : product(trip, line_at(graph, 0)->loop_bound - 1);
    for (uint32_t at = 0; at < code->lines.count; at++) {
        graph->nodes[at].arrival = sum(graph->nodes[at].arrival, earlier_trips);
        if (graph->nodes[at].is_reached) find_ends(paths, graph, at);
    }
    graph->is_finished = true;
    ARRAY_PUSH(paths->arena, &paths->finished, graph);
    return graph;
}

PathFinder *paths_create(const Image *image, const Sources *sources, Arena *arena) {
    PathFinder *paths = ARENA_NEW(arena, PathFinder);
    *paths = (PathFinder){image, sources, arena, ARENA_ARRAY(arena, Graph *, image->program->routine_count), {0}};
    return paths;
}

uint64_t paths_longest(PathFinder *paths, const IrRoutine *routine, PathGoal goal) {
    return graph_of(paths, routine)->longest[goal];
}

static void share_line(PathFinder *paths, const Graph *graph, uint32_t at, PathShare share, uint64_t runs,
                       PathGoal goal, PathShares *shares) {
    const IrAsmLine *line = line_at(graph, at);
    if (is_call(line) && !share.obstacle) {
        Graph *callee = paths->of_routine[line->routine->id];
        if (line->routine->meter ||
            (image_user_origin(paths->image, paths->sources, line->origin) &&
             !sources_is_users(paths->sources, line->routine->span) && callee->longest[goal] < PATH_UNBOUNDED))
            share.cycles += callee->longest[goal];
        else
            callee->runs[goal] = sum(callee->runs[goal], runs);
    }
    share.cycles = product(share.cycles, runs);
    ARRAY_PUSH(paths->arena, shares, share);
}

/* Walks back from `last` to `top`. The last line goes on to `after`, or ends the path at its `goal`. */
static void share_path(PathFinder *paths, const Graph *graph, uint32_t last, uint32_t top, uint64_t runs, PathGoal goal,
                       PathShares *shares) {
    for (uint32_t at = last, after = top; at != NOWHERE; after = at, at = graph->nodes[at].previous) {
        const Node *node = &graph->nodes[at];
        const IrAsmLine *line = line_at(graph, at);
        PathShare share = {line->origin, node->own, node->obstacle};
        if (after != NOWHERE && node->next[1] == after) share.cycles += node->jump_cost;
        share_line(paths, graph, at, share, runs, at == last ? goal : PATH_TO_RETURN, shares);
        if (at == top) return;
        if (node->latch != NOWHERE && !node->obstacle && line->loop_bound > 1)
            share_path(paths, graph, node->latch, at, product(runs, line->loop_bound - 1), PATH_TO_RETURN, shares);
    }
}

PathShares paths_explain(PathFinder *paths, const IrRoutine *routine, PathGoal goal) {
    PathShares shares = {0};
    graph_of(paths, routine)->runs[goal] = 1;
    for (uint32_t i = paths->finished.count; i-- > 0;) {
        Graph *graph = paths->finished.items[i];
        for (PathGoal each = 0; each < PATH_GOAL_COUNT; each++) {
            if (graph->runs[each] && graph->longest[each])
                share_path(paths, graph, graph->end[each], NOWHERE, graph->runs[each], each, &shares);
            graph->runs[each] = 0;
        }
    }
    return shares;
}
