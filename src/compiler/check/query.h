/* Questions that an editor asks about a checked program, whose Syntax had `is_editing` set. The program may be faulty.
 * Answering can resolve more of the library, and so add diagnostics that mean nothing to the user. */
#pragma once

#include "compiler/check/check.h"

/* A place in the source, as far as names go. */
typedef struct {
    Module *module;
    Scope *scope;
    const Token *token; /* One of the module's. */
} Viewpoint;

/* What a name means there, or NULL. */
Symbol *query_name(Checker *checker, Viewpoint viewpoint, const Name *name);
/* All that can be named there, the nearest first, and one of each name. */
Symbols query_visible(Checker *checker, Viewpoint viewpoint);
/* What may follow a dot. `symbol` is what stands before it if that is a name, and `type` is its type. Either may be
 * NULL. Members that the Extension adds are made up for the answer, and have no declaration. */
Symbols query_members(Checker *checker, Viewpoint viewpoint, Symbol *symbol, const Type *type);
/* The same for a name that only the Extension knows. */
Symbols query_undeclared_members(Checker *checker, const Name *name);
/* Gives a symbol of the library its type, which it lacks until it is first named. Returns it. */
Symbol *query_resolve(Checker *checker, Symbol *symbol);
const Symbol *query_first_overload(const Symbol *routine);
