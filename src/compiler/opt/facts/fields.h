/* Fields: the program's variables, cut into sets of scalars that no access tells apart. `Ships[I].X` for every I is
 * one field, with `Ships[3].X` in it, and so is the X of any record that is moved whole to or from a ship. */
#pragma once

#include "compiler/opt/facts/facts.h"

#define NO_FIELD UINT32_MAX

typedef struct {
    uint8_t size;
    bool is_unknown;    /* Something writes it unseen, or reaches a part of it. Nothing below is true then. */
    bool is_read_whole; /* Something that cannot be changed reads all its bytes. */
    bool has_start;
    Fact start; /* What it holds other than by stores: the first zeros, and what is filled in or copied from ROM. */
} Field;

typedef struct {
    ARRAY(Field) list;
    Ids parents;                 /* A union-find forest over the list. */
    struct FieldByte **of_bytes; /* By object; NULL for one that has no fields. */
} Fields;

/* Needs memory_analyze. */
Fields fields_find(IrProgram *program, Arena *arena);
/* NO_FIELD unless it is known. */
uint32_t fields_of_access(const Fields *fields, const IrValue *access);
/* The same for the one that starts at that byte. */
uint32_t fields_at(const Fields *fields, const IrObject *object, uint32_t offset);

/* Of a direct load from ROM: the fact of all that it can read. */
Fact fields_fact_of_constants(const IrValue *load);
