/* The properties of Tiled's objects as fields of nes.map_object.
 *
 * A record's size must be known before the maps are, and a program must not pay for properties that it never names. So
 * the program is first checked with no such fields. If that fails on names that are properties, it is checked again
 * with those fields in the record. */
#pragma once

#include "assets/maps/object_fields.h"
#include "compiler/check/checker.h"

/* After a check that had errors. Adds to `fields`, and returns whether the program should be checked again. A property
 * that cannot be a field takes the place of the errors from `first_diag` on. */
bool map_objects_find_fields(Checker *checker, const MapSet *set, uint32_t first_diag, ObjectFields *fields);
/* Before the record's declaration is worked out. */
void map_objects_add_fields(Checker *checker, const Symbol *record);
/* For an editor: the properties that are not fields yet, if the type is nes.map_object. */
Symbols map_objects_unnamed_fields(Checker *checker, const Symbol *type);
/* `Object.Name`, if that is a field of text. NULL otherwise. */
Expr *map_objects_text(Checker *checker, const Expr *object, Identifier name, Span span);
/* The field whose texts that constant holds, or NULL. */
const ObjectField *map_objects_field_of(Checker *checker, const Symbol *constant);

/* maps.c */
MapSet *nes_map_set(Checker *checker);
/* An argument such as `World.Chest`, for a parameter of the type nes.map_cell. NULL if it is no member of a map. */
Expr *nes_check_cell(Checker *checker, const ExprNode *node, Type *type);
