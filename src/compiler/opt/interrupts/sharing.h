/* What the user's variables that main shares with the NMI look like from main. It serves opt_make_whole. */
#pragma once

#include "compiler/ir/uses.h"
#include "compiler/opt/analysis/pointer_targets.h"

/* Some bytes that the NMI reads or writes. */
typedef struct {
    const IrRoutine *routine;
    const IrValue *value;
    Grid start;
    uint32_t bytes;
    bool is_write;
} Touch;

typedef ARRAY(Touch) Touches;

typedef struct {
    IrProgram *program;
    Arena *arena;
    PointerFlow flow;
    Touches *touches;     /* By object. */
    bool *runs_live;      /* By routine: main may call it once the NMI is on. */
    const IrValue *start; /* The call in the main block that turns the NMI on. */
    bool *follows_start;  /* By block of the main block. */
} Sharing;

/* What the NMI does with the bytes that one of main's operations reaches. */
typedef struct {
    IrObject *object;
    const Touch *read, *write; /* One of each kind, or NULL. */
} Conflict;

/* False if the NMI touches none of the user's variables. */
bool sharing_analyze(Sharing *sharing, IrProgram *program, Arena *arena);
/* Whether main may get there with the NMI on. */
bool sharing_is_live(const Sharing *sharing, const IrRoutine *routine, const IrValue *value);
/* What a load, store, move or fill reads, or what it writes. It must do that. */
Reach sharing_reach(const Sharing *sharing, const IrRoutine *routine, const IrValue *value, bool is_write);
uint32_t sharing_bytes(const IrValue *value);
bool sharing_overlap(Grid a, uint32_t a_bytes, Grid b, uint32_t b_bytes);
Conflict sharing_conflict(const Sharing *sharing, Reach reach, uint32_t bytes);
/* Whether the program keeps the NMI away from `object` by a flag, which main sets before `value` or right after it. */
bool sharing_is_guarded(const Sharing *sharing, const IrRoutine *routine, const IrValue *value, const IrObject *object);
/* Notes a race for a warning, once for each object. */
void sharing_report(const Sharing *sharing, IrRaceKind kind, const IrValue *value, Conflict conflict);

/* commits.c */

/* Main's stores that the NMI knows how to finish. */
typedef struct {
    IrProgram *program;
    Arena *arena;
    IrObject *ticks;
    struct Journal {
        ARRAY(struct Entry) entries;
        IrObject *which; /* The number of the entry that is being stored. */
        IrObject *state;
    } for_readers, for_writers;
} Commits;

/* `read` is a load or a move. */
void commit_whole_read(Commits *commits, IrRoutine *routine, IrValue *read);
/* `write` is a store, a move or a fill. If `first_read` is not NULL, main starts again from there when an NMI has come
 * since. False if there is no room for another kind of store. */
bool commit_whole_write(Commits *commits, IrRoutine *routine, IrValue *write, bool nmi_writes, IrValue *first_read);
/* Gives the NMI its side of the above. */
void commit_finish(Commits *commits);
