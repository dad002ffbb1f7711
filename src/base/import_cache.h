/* Assets that have been read, kept from one check of a program to the next. An editor checks at every keystroke. */
#pragma once

#include "base/diagnostics/diag.h"
#include "base/file_reader.h"

typedef struct ImportCache ImportCache;

/* The cache takes over the arena. */
ImportCache *import_cache_create(Arena arena, size_t most_bytes);
/* Forgets everything once it holds `most_bytes`. No earlier result may be in use. */
void import_cache_make_room(ImportCache *cache);

typedef struct {
    const char *key; /* With the files that it reads, this must decide the result. */
    Span span;       /* Where the program names the asset: the only place in the source that a diagnostic may have. */
    /* Fills in `value`, whose earlier content it may read, using nothing but what it is given. */
    bool (*run)(Arena *arena, Diags *diags, FileReader reader, void *value);
    void *value;
    size_t size;
} Import;

/* Runs the import, or repeats its result and diagnostics if the cache has them and the files are the same. `cache` may
 * be NULL. What a repeated `value` points to must not be changed, and any span in it is out of date. */
bool import_cached(ImportCache *cache, Arena *arena, Diags *diags, FileReader reader, Import import);
