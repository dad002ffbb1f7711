/* Chooses one option for each node of a graph so that the costs of the nodes and edges add up to little: a partitioned
 * Boolean quadratic problem (Scholz and Eckstein). The answer is optimal if the graph is series-parallel, as structured
 * code nearly is. */
#pragma once

#include "base/array.h"

typedef struct {
    Arena *arena;
    ARRAY(struct PbqpNode *) nodes;
} Pbqp;

/* Returns the node's number. It keeps and changes `costs`. */
uint32_t pbqp_add_node(Pbqp *problem, uint32_t option_count, float *costs);
/* `costs` has a row for each option of `first`. It keeps and changes them. */
void pbqp_add_edge(Pbqp *problem, uint32_t first, uint32_t second, float *costs);
/* Returns each node's option. */
uint32_t *pbqp_solve(Pbqp *problem);
