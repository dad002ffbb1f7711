/* The values with homes that are live at a point, for walking a block backwards. */
#pragma once

#include "compiler/gen/work.h"

typedef struct {
    Work *work;
    IrValues members;
    uint32_t *positions; /* By value: its place among the members, plus one. */
} LiveSet;

LiveSet live_set_create(Work *work);
void live_set_at_end(LiveSet *set, const IrBlock *block);
/* These two take it from after the value to before it. */
void live_set_remove(LiveSet *set, const IrValue *value);
void live_set_add_operands(LiveSet *set, const IrValue *value);
