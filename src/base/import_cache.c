#include "base/import_cache.h"

#include <string.h>

typedef struct {
    const char *path;
    size_t limit_bytes;
    int error;
    Bytes content;
} Reading;

typedef struct Entry {
    struct Entry *next;
    Arena *arena;
    const char *key;
    FileReader reader; /* While the import runs. */
    ARRAY(Reading) readings;
    Sources sources; /* Those of the program that first asked, then the import's own. */
    uint32_t borrowed_count;
    Diags diags;
    void *value;
    bool has_succeeded;
} Entry;

struct ImportCache {
    Arena empty, arena;
    size_t most_bytes;
    Entry *entries; /* The newest first. */
};

ImportCache *import_cache_create(Arena arena, size_t most_bytes) {
    ImportCache *cache = ARENA_NEW(&arena, ImportCache);
    cache->most_bytes = most_bytes;
    cache->empty = cache->arena = arena;
    return cache;
}

void import_cache_make_room(ImportCache *cache) {
    if (arena_used_bytes(&cache->arena) < cache->most_bytes) return;
    arena_destroy_splits(&cache->arena);
    cache->arena = cache->empty;
    cache->entries = NULL;
}

static int read_and_keep(void *context, Arena *arena, const char *path, size_t limit_bytes, Bytes *content) {
    Entry *entry = context;
    Reading reading = {string_format(entry->arena, "%s", path), limit_bytes, 0, {0}};
    reading.error = entry->reader.read(entry->reader.context, arena, path, limit_bytes, content);
    if (!reading.error)
        reading.content = (Bytes){arena_copy(entry->arena, content->data, content->size, 1), content->size};
    ARRAY_PUSH(entry->arena, &entry->readings, reading);
    return reading.error;
}

static bool is_current(const Entry *entry, FileReader reader, Arena scratch) {
    ARRAY_FOR (reading, &entry->readings) {
        Bytes content;
        int error = reader.read(reader.context, &scratch, reading->path, reading->limit_bytes, &content);
        if (error != reading->error) return false;
        if (error) continue;
        if (content.size != reading->content.size) return false;
        if (content.size && memcmp(content.data, reading->content.data, content.size) != 0) return false;
    }
    return true;
}

static Entry *run_import(ImportCache *cache, const Sources *sources, FileReader reader, Import import) {
    Arena *arena = &cache->arena;
    Entry *entry = ARENA_NEW(arena, Entry);
    *entry = (Entry){.next = cache->entries,
                     .arena = arena,
                     .key = string_format(arena, "%s", import.key),
                     .reader = reader,
                     .sources = {.arena = arena},
                     .borrowed_count = sources->files.count,
                     .diags = {.arena = arena, .sources = &entry->sources},
                     .value = arena_copy(arena, import.value, 1, import.size)};
    ARRAY_FOR (file, &sources->files) ARRAY_PUSH(arena, &entry->sources.files, *file);
    entry->has_succeeded = import.run(arena, &entry->diags, (FileReader){read_and_keep, entry}, entry->value);
    return cache->entries = entry;
}

static Span moved(const Entry *entry, Span span, uint32_t files_before, Span named_at) {
    if (span.file <= entry->borrowed_count) return span.file ? named_at : span;
    return (Span){span.file - entry->borrowed_count + files_before, span.start, span.end};
}

static void repeat_diagnostics(const Entry *entry, Diags *diags, Span named_at) {
    Sources *sources = diags->sources;
    uint32_t files_before = sources->files.count;
    for (uint32_t i = entry->borrowed_count; i < entry->sources.files.count; i++)
        ARRAY_PUSH(sources->arena, &sources->files, entry->sources.files.items[i]);
    ARRAY_FOR (each, &entry->diags.list) {
        const Diag *old = *each;
        Diag *diag = diag_add(diags, old->kind, moved(entry, old->span, files_before, named_at), "%s", old->message);
        diag->path = old->path;
        diag->remedy = old->remedy;
        diag->is_access_failure = old->is_access_failure;
        ARRAY_FOR (note, &old->notes)
            diag_note(diag, moved(entry, note->span, files_before, named_at), "%s", note->message);
    }
}

bool import_cached(ImportCache *cache, Arena *arena, Diags *diags, FileReader reader, Import import) {
    if (!cache) return import.run(arena, diags, reader, import.value);
    Entry *entry = cache->entries;
    while (entry && strcmp(entry->key, import.key) != 0) entry = entry->next;
    if (!entry || !is_current(entry, reader, *arena)) entry = run_import(cache, diags->sources, reader, import);
    repeat_diagnostics(entry, diags, import.span);
    memcpy(import.value, entry->value, import.size);
    return entry->has_succeeded;
}
