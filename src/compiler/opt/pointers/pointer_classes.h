/* Pointers, sorted into classes that must be kept in the same form, with all the places that each can point to.
 *
 * A holder is a parameter, a result, a phi, a comparison, or a load or store of 16 bits. Holders share a class if one
 * passes its pointer to the other unchanged, or if both reach the same memory (Steensgaard's analysis). A pointer that
 * is moved on the way, as `@Ship.Gun` is made of `Ship`, only passes on its targets (as in Andersen's). */
#pragma once

#include "compiler/opt/analysis/pointer_targets.h"
#include "compiler/opt/facts/linear.h"

enum { MOST_POINTER_TARGETS = 16 };

typedef struct {
    IrObject *object;
    Grid grid;
    Range extent; /* Its least and greatest offset, unless it strays. */
    uint32_t growths;
} PointerTarget;

typedef ARRAY(PointerTarget) PointerTargets;

/* Number `first` stands for the first of the grid's `count` places in a pool. Those below are nil and strays. */
typedef struct {
    Grid grid;
    uint32_t count, first;
} PointerNumbering;

typedef struct PointerClass {
    struct PointerClass *parent; /* The class that it has joined, or NULL. */
    PointerTargets targets;
    bool is_lost; /* It may hold something else too, or something else depends on its form. It stays as it is. */
    bool may_be_nil;
    bool may_stray;  /* It may point a step or two outside its object. */
    bool is_exposed; /* Something takes it as a plain number. */

    /* For number_pointers.c. */
    float gain;
    PointerNumbering numbering;
} PointerClass;

/* A 16-bit value as a base plus a distance, whose terms are strides or numbers of bytes. */
typedef struct {
    IrValue *base; /* An address, a holder or nil; NULL if it is none of those. */
    Linear distance;
} PointerSum;

/* A pointer on its way into a holder, or the address of an access. */
typedef struct {
    IrRoutine *routine;
    IrValue *user;
    uint32_t position;
    PointerClass *into; /* NULL for an address. */
    PointerClass *from; /* Of the base, if that is a holder. */
    PointerSum sum;
} PointerUse;

/* The pointers that lie at these places of an object. */
typedef struct {
    Grid grid;
    PointerClass *class;
} PointerCell;

typedef struct {
    Arena *arena;
    ARRAY(PointerClass *) classes;
    PointerClass ***of_values, ***of_parameters, ***of_results; /* By routine. */
    uint32_t *value_counts;                                     /* By routine. */
    ARRAY(PointerUse) flows;
    ARRAY(PointerUse) accesses; /* Direct and indirect. A direct one has no base. */
    struct PointerCells {
        PointerCell *items;
        uint32_t count, capacity;
    } * cells;        /* By object. */
    bool *is_exposed; /* By object: a pointer that stays as it is may lead there. */
    bool has_changed;
} PointerClasses;

/* Needs calls_analyze and memory_analyze. */
PointerClasses pointer_classes_find(IrProgram *program, Arena *arena);
/* After a class is marked as lost, this works out what else is. */
void pointer_classes_settle(PointerClasses *classes);

PointerClass *pointer_class_root(PointerClass *class);
/* It has targets, and is not lost. */
bool pointer_class_is_known(PointerClass *class);
PointerSum pointer_sum_of(IrValue *value);
/* Those of a use's base, in `room` if need be. */
PointerTargets pointer_base_targets(const PointerUse *use, PointerTarget *room);
/* Where the use points, if its base points there. */
Grid pointer_grid_after(const PointerUse *use, Grid base);
Grid grid_covering(Grid a, Grid b);
