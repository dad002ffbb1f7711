/* A hash table from bytes to a pointer, in an arena. A zeroed one is empty. */
#pragma once

#include "base/arena.h"

typedef struct {
    struct TableEntry *entries;
} Table;

/* NULL if the key is absent. */
void *table_find(const Table *table, const void *key, size_t key_size);
/* The key must be absent, and must outlive the table. */
void table_add(Arena *arena, Table *table, const void *key, size_t key_size, void *value);
