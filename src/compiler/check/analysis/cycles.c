/* Finds the routines that may be called again while they run: the strongly connected components of the call graph, by
 * Tarjan's algorithm. One more node stands for a call through a variable, and leads to every routine whose address is
 * taken. */
#include "compiler/check/checker.h"

enum { FINISHED = INT32_MAX };

typedef struct {
    const Program *program;
    Arena *arena;
    uint32_t *numbers; /* By node: 0 before its visit, and FINISHED once it is in a component. */
    uint32_t visits;
    Ids stack;
} Search;

static Ids successors_of(const Search *search, uint32_t node) {
    const Program *program = search->program;
    Ids successors = {0};
    if (node == program->routines.count) {
        ARRAY_FOR (routine, &program->routines)
            if ((*routine)->symbol->is_address_taken) ARRAY_PUSH(search->arena, &successors, (*routine)->id);
        return successors;
    }
    const Routine *routine = program->routines.items[node];
    ARRAY_FOR (site, &routine->calls)
        if ((*site)->expr->kind == EXPR_CALL) ARRAY_PUSH(search->arena, &successors, (*site)->callee->id);
    if (routine->calls_indirectly) ARRAY_PUSH(search->arena, &successors, program->routines.count);
    return successors;
}

/* Returns the lowest number that it can reach among the nodes on the stack. */
static uint32_t visit(Search *search, uint32_t node) {
    uint32_t number = search->numbers[node] = ++search->visits, lowest = number, depth = search->stack.count;
    ARRAY_PUSH(search->arena, &search->stack, node);
    bool is_cycle = false;
    Ids successors = successors_of(search, node);
    ARRAY_FOR (next, &successors) {
        uint32_t reached = search->numbers[*next] ? search->numbers[*next] : visit(search, *next);
        is_cycle |= reached == number;
        lowest = MIN(lowest, reached);
    }
    while (lowest == number && search->stack.count > depth) {
        uint32_t member = ARRAY_POP(&search->stack);
        search->numbers[member] = FINISHED;
        if (is_cycle && member < search->program->routines.count)
            search->program->routines.items[member]->cycle = number;
    }
    return lowest == number ? FINISHED : lowest;
}

void find_cycles(Checker *checker) {
    Arena scratch = *checker->arena;
    const Program *program = checker->program;
    Search search = {
        .program = program, .arena = &scratch, .numbers = ARENA_ARRAY(&scratch, uint32_t, program->routines.count + 1)};
    for (uint32_t node = 0; node < program->routines.count; node++)
        if (!search.numbers[node]) visit(&search, node);
}
