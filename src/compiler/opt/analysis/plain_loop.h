/* Innermost `for` loops that count up, whose only exit is the test, with no effect after that. */
#pragma once

#include "compiler/ir/uses.h"
#include "compiler/opt/analysis/induction.h"

bool plain_loop_of(IrRoutine *routine, const IrLoop *loop, Counter *counter);
bool plain_loop_is_used_after(const IrLoop *loop, IrUses uses, const IrValue *value);
void plain_loop_replace_after(const IrLoop *loop, IrUses uses, const IrValue *value, IrValue *final);

/* Both return whether they changed anything. A rewrite leaves the edges as they are. */
typedef bool PlainLoopRewrite(IrRoutine *routine, const IrLoop *loop, const Counter *counter, IrUses uses,
                              Arena scratch);
bool plain_loops_rewrite(IrRoutine *routine, PlainLoopRewrite *rewrite, Arena scratch);
