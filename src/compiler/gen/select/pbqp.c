/* A node with at most two neighbours is removed exactly: its best cost for each of their options moves to them. Where
 * none is left, one node's option is guessed from its surroundings. The nodes then choose in the reverse order. */
#include "compiler/gen/select/pbqp.h"

#include <math.h>

enum { LOOKAHEAD = 3 };

typedef struct {
    struct PbqpNode *ends[2];
    float *costs;
} Edge;

typedef struct PbqpNode {
    uint32_t id, count;
    float *costs;
    ARRAY(Edge *) edges; /* Once it is reduced: those that it had then. */
    bool is_reduced;
} Node;

typedef ARRAY(Node *) Nodes;

static Node *other_end(const Edge *edge, const Node *node) { return edge->ends[edge->ends[0] == node]; }

static float *cost_at(const Edge *edge, const Node *node, uint32_t own, uint32_t other) {
    return edge->ends[0] == node ? &edge->costs[own * edge->ends[1]->count + other]
                                 : &edge->costs[other * node->count + own];
}

uint32_t pbqp_add_node(Pbqp *problem, uint32_t option_count, float *costs) {
    Node *node = ARENA_NEW(problem->arena, Node);
    *node = (Node){.id = problem->nodes.count, .count = option_count, .costs = costs};
    ARRAY_PUSH(problem->arena, &problem->nodes, node);
    return node->id;
}

void pbqp_add_edge(Pbqp *problem, uint32_t first, uint32_t second, float *costs) {
    Node *a = problem->nodes.items[first], *b = problem->nodes.items[second];
    ARRAY_FOR (edge, &a->edges) {
        if (other_end(*edge, a) != b) continue;
        for (uint32_t i = 0; i < a->count; i++)
            for (uint32_t j = 0; j < b->count; j++) *cost_at(*edge, a, i, j) += costs[i * b->count + j];
        return;
    }
    Edge *edge = arena_copy(problem->arena, &(Edge){{a, b}, costs}, 1, sizeof(Edge));
    ARRAY_PUSH(problem->arena, &a->edges, edge);
    ARRAY_PUSH(problem->arena, &b->edges, edge);
}

static void detach(Node *node) {
    node->is_reduced = true;
    ARRAY_FOR (edge, &node->edges) {
        Node *other = other_end(*edge, node);
        uint32_t at = 0;
        while (other->edges.items[at] != *edge) at++;
        other->edges.items[at] = ARRAY_POP(&other->edges);
    }
}

/* Adds to `into`, for each option of `node`, the least that `edge` and its far end cost. */
static void add_least(float *into, const Node *node, const Edge *edge, const float *far_costs) {
    const Node *far = other_end(edge, node);
    for (uint32_t i = 0; i < node->count; i++) {
        float least = INFINITY;
        for (uint32_t j = 0; j < far->count; j++) least = MIN(least, far_costs[j] + *cost_at(edge, node, i, j));
        into[i] += least;
    }
}

static void reduce_between(Pbqp *problem, Node *node) {
    const Edge *left = node->edges.items[0], *right = node->edges.items[1];
    Node *a = other_end(left, node), *b = other_end(right, node);
    float *costs = ARENA_ARRAY(problem->arena, float, a->count * b->count);
    for (uint32_t i = 0; i < a->count * b->count; i++) costs[i] = INFINITY;
    for (uint32_t i = 0; i < a->count; i++)
        for (uint32_t k = 0; k < node->count; k++) {
            float so_far = node->costs[k] + *cost_at(left, node, k, i);
            for (uint32_t j = 0; so_far < INFINITY && j < b->count; j++)
                costs[i * b->count + j] = MIN(costs[i * b->count + j], so_far + *cost_at(right, node, k, j));
        }
    pbqp_add_edge(problem, a->id, b->id, costs);
}

/* What each option would cost if the graph were a tree that ended `depth` edges away. */
static float *estimate(const Node *node, const Edge *arrival, unsigned depth, Arena *scratch) {
    float *costs = arena_copy(scratch, node->costs, node->count, sizeof *costs);
    for (uint32_t i = 0; depth && i < node->edges.count; i++) {
        const Edge *edge = node->edges.items[i];
        const Node *far = other_end(edge, node);
        if (edge != arrival)
            add_least(costs, node, edge, estimate(far, edge, far->edges.count > 6 ? 0 : depth - 1, scratch));
    }
    return costs;
}

static uint32_t cheapest(const float *costs, uint32_t count) {
    uint32_t best = 0;
    for (uint32_t i = 1; i < count; i++)
        if (costs[i] < costs[best]) best = i;
    return best;
}

static void decide_now(Node *node, Arena scratch) {
    uint32_t choice = cheapest(estimate(node, NULL, LOOKAHEAD, &scratch), node->count);
    for (uint32_t i = 0; i < node->count; i++) node->costs[i] = i == choice ? 0 : INFINITY;
    ARRAY_FOR (edge, &node->edges) {
        Node *other = other_end(*edge, node);
        for (uint32_t j = 0; j < other->count; j++) other->costs[j] += *cost_at(*edge, node, choice, j);
    }
}

static void reduce(Pbqp *problem, Node *node, Nodes *pending) {
    detach(node);
    if (node->edges.count == 1)
        add_least(other_end(node->edges.items[0], node)->costs, other_end(node->edges.items[0], node),
                  node->edges.items[0], node->costs);
    if (node->edges.count == 2) reduce_between(problem, node);
    ARRAY_FOR (edge, &node->edges) ARRAY_PUSH(problem->arena, pending, other_end(*edge, node));
}

uint32_t *pbqp_solve(Pbqp *problem) {
    Nodes pending = {0}, order = {0}, hubs = {0};
    ARRAY_FOR (node, &problem->nodes) ARRAY_PUSH(problem->arena, &pending, *node);
    for (uint32_t next_hub = 0; order.count < problem->nodes.count;) {
        Node *node = pending.count ? ARRAY_POP(&pending) : NULL;
        if (!node) {
            while (hubs.items[next_hub]->is_reduced) next_hub++;
            node = hubs.items[next_hub];
            for (uint32_t i = next_hub; i < MIN(hubs.count, next_hub + 64); i++)
                if (!hubs.items[i]->is_reduced && hubs.items[i]->edges.count > node->edges.count) node = hubs.items[i];
            decide_now(node, *problem->arena);
            detach(node);
            ARRAY_FOR (edge, &node->edges) ARRAY_PUSH(problem->arena, &pending, other_end(*edge, node));
            node->edges.count = 0;
        } else if (node->is_reduced) {
            continue;
        } else if (node->edges.count > 2) {
            ARRAY_PUSH(problem->arena, &hubs, node);
            continue;
        } else {
            reduce(problem, node, &pending);
        }
        ARRAY_PUSH(problem->arena, &order, node);
    }
    uint32_t *choices = ARENA_ARRAY(problem->arena, uint32_t, problem->nodes.count);
    while (order.count) {
        Node *node = ARRAY_POP(&order);
        ARRAY_FOR (edge, &node->edges)
            for (uint32_t i = 0; i < node->count; i++)
                node->costs[i] += *cost_at(*edge, node, i, choices[other_end(*edge, node)->id]);
        choices[node->id] = cheapest(node->costs, node->count);
    }
    return choices;
}
