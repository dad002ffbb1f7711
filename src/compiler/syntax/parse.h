/* Source files to syntax trees. */
#pragma once

#include "base/diagnostics/diag.h"
#include "base/file_reader.h"
#include "compiler/syntax/tree.h"

enum {
    SOURCE_SIZE_LIMIT = 16 << 20, /* Bytes in all of a program's files. */
    TOKEN_LIMIT = 1000000,        /* In one program or unit. */
    NESTING_LIMIT = 2500,         /* Statements, types, parentheses and chained operators, together. */
    INCLUDE_DEPTH_LIMIT = 32,
    MESSAGE_LIMIT = 50, /* Of errors, and of warnings. Later ones are not shown. */
};

/* What all the files of one compilation share. */
typedef struct {
    Arena *arena;
    Diags *diags;
    FileReader reader;
    Names names;
    size_t bytes_read;
    /* For an editor: get past what is half typed, keep notes for compiler/check/query.h, and leave out all that only a
     * ROM needs. */
    bool is_editing;
    struct ImportCache *imports; /* May be NULL. */
} Syntax;

/* Adds a file to the sources. Returns 0 and its number, or an errno value. */
int syntax_read(Syntax *syntax, const char *path, uint32_t *file);
/* The same for `name`, in any letter case that is usual, beside the file `neighbour`. */
int syntax_read_beside(Syntax *syntax, uint32_t neighbour, const char *name, uint32_t *file);
/* The same for a file at any depth in a folder of lib/, which is part of this program. */
int syntax_read_library(Syntax *syntax, const char *folder, const char *name, uint32_t *file);

/* NULL after reporting that the file is not Pascal text at all. */
ModuleNode *syntax_parse(Syntax *syntax, uint32_t file);

#define NO_OBJECT_FILES "nespas links no object files"
#define NO_OBJECT_FILES_REMEDY "write the routine's instructions in an 'asm' block, or read data with nes.binary"

/* The name of the routines that overload an operator. No source can spell it. */
const Name *operator_routine_name(Syntax *syntax, TokenKind operation);
