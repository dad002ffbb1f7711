/* Errors and warnings as values. Anything may add one; only the command line prints them. */
#pragma once

#include "base/source.h"

typedef enum {
#define DIAGNOSTIC(name, code) DIAG_##name,
#include "base/diagnostics/diagnostics.def"
#undef DIAGNOSTIC
    DIAG_KIND_COUNT
} DiagKind;

typedef struct {
    Span span; /* May be nowhere. */
    const char *message;
} DiagNote;

typedef struct {
    Arena *arena;
    DiagKind kind;
    Span span;
    const char *path; /* Names the file when the span is nowhere. May be NULL. */
    const char *message, *remedy;
    ARRAY(DiagNote) notes;
    bool is_access_failure; /* A file could not be read or written: exit status 2, not 1. */
} Diag;

/* Start with `(Diags){.arena = arena, .sources = sources}`. */
typedef struct {
    Arena *arena;
    Sources *sources;
    ARRAY(Diag *) list;
    uint32_t error_count, warning_count;
} Diags;

Diag *diag_add(Diags *diags, DiagKind kind, Span span, const char *format, ...) PRINTF_LIKE(4, 5);
Diag *diag_vadd(Diags *diags, DiagKind kind, Span span, const char *format, va_list arguments) PRINTF_LIKE(4, 0);
/* One that is in no list, for a caller that goes on to add notes to what it has decided not to show. */
Diag *diag_unseen(Arena *arena);
/* For a file that has no lines, such as a picture or a ROM. */
Diag *diag_add_file(Diags *diags, DiagKind kind, const char *path, const char *format, ...) PRINTF_LIKE(4, 5);
void diag_note(Diag *diag, Span span, const char *format, ...) PRINTF_LIKE(3, 4);
void diag_remedy(Diag *diag, const char *format, ...) PRINTF_LIKE(2, 3);

const char *diag_code(DiagKind kind);
bool diag_is_warning(DiagKind kind);
