/* Searches each block from a few likely states, taken from how its predecessors end. select.c chooses among them. */
#pragma once

#include "compiler/gen/select/search.h"

enum { MOST_ENTRIES = 24, MOST_EXITS = 40, MOST_EXITS_OF_AN_ENTRY = 8 };

typedef struct {
    Cpu cpu;
    float score; /* About what it costs to get here, beyond the cheapest way. */
} Option;

typedef struct {
    Option option;
    float own_cost;
    uint32_t exit_count;
    struct {
        uint32_t exit;
        float cost;
    } exits[MOST_EXITS_OF_AN_ENTRY];
} Entry;

typedef struct {
    ARRAY(Entry) entries;
    ARRAY(Option) exits;
    uint32_t searched;   /* Entries so far. */
    uint32_t exits_seen; /* Of its predecessors, at the last visit. */
    Run *run;
} Choices;

typedef struct {
    Work *work;
    Machine machine;
    Choices *blocks; /* By order. */
    Beam beam;
} Selector;

/* Fills in each block's entries and exits. Every block but the first gets the entry with nothing in registers. */
void selector_explore(Selector *selector);
