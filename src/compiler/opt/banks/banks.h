/* Makes a program right for a ROM with banks. docs/architecture.md gives the scheme, and banks.c lists the steps in
 * order.
 *
 * A bank's number is the address of a stand-in object, which the linker sets. Beside each value that may be the address
 * of a far constant goes a companion byte with that number. Numbers have the companion 0, and so have addresses in RAM,
 * in the fixed bank and in bank 0. */
#pragma once

#include "compiler/ir/build.h"
#include "compiler/opt/analysis/pointer_targets.h"
#include "compiler/opt/passes.h"

enum {
    /* A constant that is cut into pieces has made-up addresses from 1, and as its companion CUT_MARK plus the place of
     * its first piece in a table. */
    CUT_MARK = 0x80,
    PIECE_BITS = 12,
    LARGEST_SHARED_BYTES = BANK_BYTES - 512,
};

/* A load that may need a bank selected. */
typedef struct {
    IrValue *load;
    IrObject *object; /* The only banked constant that it can read, if there is just one. */
    IrValue *bank;    /* Otherwise. */
    bool follows_pointer, may_read_pieces;
    bool is_beside_targets; /* All that it can read lies in its routine's bank. */
    bool needs_only_part;   /* All that it can read lies in the part of a bank that the board can switch alone. */
    Reach reach;
} FarLoad;

typedef ARRAY(FarLoad) FarLoads;

typedef struct {
    Optimizer *optimizer;
    IrProgram *program;
    Arena *arena;
    PointerFlow flow;
    FarLoads *loads;       /* By routine, in the order of its blocks. */
    uint8_t *cuts;         /* By object: its companion if it is cut into pieces, or 0. */
    bool *is_fixed_deeply; /* By object. */
    IrObject *pieces;      /* Two words for each: what to add to a made-up address, and its bank. */
} Banks;

static inline bool is_banked(const IrObject *object) {
    return object->storage == IR_ROM && (object->placement == IR_FAR || object->placement == IR_IN_BANK_0);
}

/* The object whose address is the number of this one's bank. */
IrObject *banks_stand_in(IrProgram *program, IrObject *object);
IrValue *banks_companion_of(Banks *banks, IrRoutine *routine, IrObject *object);

/* Puts it in the fixed bank, with all that its pointers lead to. `origin` is the code that needs this. */
void banks_fix_deeply(Banks *banks, IrObject *object, uint32_t origin);
/* Does so for what a pointer may reach without a companion. */
void banks_fix_lost_targets(Banks *banks);
/* Lists the far loads, and gives each pointer that they follow a companion, in variables and tables too. */
void banks_add_companions(Banks *banks);
/* Chooses the tables that stay beside their readers, and the routines of the fixed bank. It drops the loads that are
 * thereby near. */
void banks_choose_homes(Banks *banks);
/* On a board that can switch part of a bank, chooses the constants that lie there. */
void banks_choose_parts(Banks *banks);
/* A routine of the fixed bank selects banks as it goes. Any other calls a helper for each far load. */
void banks_make_loads(Banks *banks);
