#include "base/table.h"

/* uthash expands these where `arena` is in scope. */
#define uthash_malloc(size) arena_alloc(arena, 1, size)
#define uthash_free(pointer, size) ((void)0)
/* Keys are short, and for those it takes half the time of the default. */
#define HASH_FUNCTION HASH_FNV
#include <uthash.h>

typedef struct TableEntry {
    void *value;
    UT_hash_handle hh;
} TableEntry;

void *table_find(const Table *table, const void *key, size_t key_size) {
    TableEntry *entry;
    HASH_FIND(hh, table->entries, key, (unsigned)key_size, entry);
    return entry ? entry->value : NULL;
}

void table_add(Arena *arena, Table *table, const void *key, size_t key_size, void *value) {
    TableEntry *entry = ARENA_NEW(arena, TableEntry);
    entry->value = value;
    HASH_ADD_KEYPTR(hh, table->entries, key, (unsigned)key_size, entry);
}
