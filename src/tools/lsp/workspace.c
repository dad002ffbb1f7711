#include "tools/lsp/workspace.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <utlist.h>

#include "base/import_cache.h"
#include "base/path.h"
#include "tools/lsp/uri.h"

enum { FLAGS_LIMIT_BYTES = 1 << 16, IMPORTS_MEBIBYTES = 128 };

void workspace_start(Workspace *workspace, const LspHost *host, const Arena *arena) {
    *workspace = (Workspace){.host = host,
                             .imports = import_cache_create(arena_split(arena), MEBIBYTES(IMPORTS_MEBIBYTES)),
                             .empty_arena = arena_split(arena)};
}

void workspace_end(Workspace *workspace) {
    while (workspace->documents) workspace_close(workspace, workspace->documents->path);
    workspace_place_documents(workspace, workspace->empty_arena);
}

Document *workspace_document(const Workspace *workspace, const char *path) {
    Document *document = workspace->documents;
    while (document && !path_equals(document->path, path)) document = document->next;
    return document;
}

bool project_reads(const Project *project, const char *path) {
    for (void *entry = json_object_iter(project->files); entry; entry = json_object_iter_next(project->files, entry))
        if (path_equals(json_object_iter_key(entry), path)) return true;
    return false;
}

static void mark_stale(Workspace *workspace, Project *project) {
    project->is_stale = true;
    project->has_fresh_costs = false;
    if (workspace->analysed == project) workspace->analysed = NULL;
}

static void note_change(Workspace *workspace, const char *path) {
    for (Project *project = workspace->projects; project; project = project->next)
        if (!strcmp(project->path, path) || project_reads(project, path)) mark_stale(workspace, project);
    for (Document *document = workspace->documents; document; document = document->next)
        document->is_placed &= strcmp(document->path, path) != 0;
}

static void replace(json_t **place, json_t *value) {
    json_incref(value);
    json_decref(*place);
    *place = value;
}

void workspace_set_text(Workspace *workspace, const char *path, json_t *uri, json_t *text, json_t *version) {
    Document *document = workspace_document(workspace, path);
    if (!document) {
        document = calloc(1, sizeof *document);
        if (!document || !(document->path = strdup(path))) abort();
        LL_APPEND(workspace->documents, document);
    }
    replace(&document->uri, uri);
    replace(&document->text, text);
    replace(&document->version, version);
    note_change(workspace, path);
}

void workspace_close(Workspace *workspace, const char *path) {
    Document *document = workspace_document(workspace, path);
    if (!document) return;
    note_change(workspace, path);
    LL_DELETE(workspace->documents, document);
    json_decref(document->uri);
    json_decref(document->text);
    json_decref(document->version);
    free(document->path);
    free(document);
}

static json_int_t stamp_of(const Workspace *workspace, const char *path) {
    return (json_int_t)(workspace->host->stamp(workspace->host->reader.context, path) >> 1);
}

void workspace_look(Workspace *workspace) {
    for (Project *project = workspace->projects; project; project = project->next) {
        const char *path;
        json_t *stamp;
        json_object_foreach(project->files, path, stamp) {
            if (!workspace_document(workspace, path) && json_integer_value(stamp) != stamp_of(workspace, path))
                mark_stale(workspace, project);
        }
    }
}

void workspace_search_again(Workspace *workspace) {
    for (Document *document = workspace->documents; document; document = document->next)
        document->is_placed = document->has_searched = false;
}

void workspace_recover(Workspace *workspace) {
    arena_destroy_splits(&workspace->empty_arena);
    workspace->analysed = NULL;
    workspace->files_read = NULL;
}

typedef struct {
    Workspace *workspace;
    Drafts drafts;
} Overlay;

static int read_overlaid(void *context, Arena *arena, const char *path, size_t limit_bytes, Bytes *content) {
    const Overlay *overlay = context;
    const Workspace *workspace = overlay->workspace;
    const char *normal = path_normal(arena, path);
    const Document *document = workspace_document(workspace, normal);
    if (workspace->files_read)
        json_object_set_new_nocheck(workspace->files_read, normal, json_integer(stamp_of(workspace, normal)));
    Bytes text = {0};
    if (document)
        text = (Bytes){(const uint8_t *)json_string_value(document->text), json_string_length(document->text)};
    ARRAY_FOR (draft, &overlay->drafts)
        if (!strcmp(draft->path, normal)) text = draft->text;
    if (!text.data)
        return workspace->host->reader.read(workspace->host->reader.context, arena, path, limit_bytes, content);
    if (text.size > limit_bytes) return EFBIG;
    /* A byte-order mark in the editor's text takes a column. The compiler drops one, so it is given two. */
    static const char mark[] = "\xEF\xBB\xBF";
    Text copy = {.arena = arena};
    if (path_is_source(path) && text.size >= strlen(mark) && !memcmp(text.data, mark, strlen(mark)))
        text_append(&copy, mark, strlen(mark));
    text_append(&copy, text.data, text.size);
    *content = text_bytes(&copy);
    return 0;
}

CompileOptions workspace_options(Workspace *workspace, Arena *arena, const char *main_path, Drafts drafts) {
    FileReader reader = {read_overlaid, arena_copy(arena, &(Overlay){workspace, drafts}, 1, sizeof(Overlay))};
    CompileOptions options = {.level = OPT_SPEED};
    Bytes flags;
    if (!reader.read(reader.context, arena, path_beside(arena, main_path, "flags"), FLAGS_LIMIT_BYTES, &flags)) {
        Sources sources = {.arena = arena};
        const char *words = sources_file(&sources, sources_add(&sources, "", flags))->chars;
        if (!workspace->host->read_flags(workspace->host->reader.context, arena, words, &options))
            options = (CompileOptions){.level = OPT_SPEED};
    }
    options.source_path = main_path;
    options.reader = reader;
    options.accepts_unit = true;
    return options;
}

Analysis *workspace_try(Workspace *workspace, Arena *arena, const char *main_path, Drafts drafts) {
    CompileOptions options = workspace_options(workspace, arena, main_path, drafts);
    return analysis_create(arena, &options, workspace->imports);
}

Analysis *workspace_analysis(Workspace *workspace, Project *project) {
    if (workspace->analysed == project) return workspace->analysis;
    workspace->analysed = NULL;
    workspace->arena = workspace->empty_arena;
    import_cache_make_room(workspace->imports);
    json_object_clear(project->files);
    workspace->files_read = project->files;
    workspace->analysis = workspace_try(workspace, &workspace->arena, project->path, (Drafts){0});
    workspace->files_read = NULL;
    workspace->analysed = project;
    return workspace->analysis;
}

const char *workspace_source_path(const Workspace *workspace, Arena *arena, const Document *document) {
    size_t length = strlen(workspace->host->library_folder);
    bool is_library =
        path_shared_length(document->path, workspace->host->library_folder) == length && document->path[length] == '/';
    return is_library ? string_format(arena, "lib%s", document->path + length) : document->path;
}

json_t *workspace_uri(const Workspace *workspace, Arena scratch, const char *source_path) {
    const char *path =
        strncmp(source_path, "lib/", strlen("lib/")) != 0
            ? source_path
            : string_format(&scratch, "%s%s", workspace->host->library_folder, source_path + strlen("lib"));
    path = path_normal(&scratch, path);
    const Document *document = workspace_document(workspace, path);
    return document ? json_incref(document->uri) : json_string(path_to_uri(&scratch, path));
}
