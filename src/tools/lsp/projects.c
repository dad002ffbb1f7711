/* Which program a unit or an include file is part of. */
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <utlist.h>

#include "base/path.h"
#include "compiler/syntax/lexer.h"
#include "tools/lsp/workspace.h"

enum { FOLDERS_SEARCHED = 3, CANDIDATE_LIMIT = 300 };

typedef enum { ROLE_PROGRAM, ROLE_UNIT, ROLE_PART } Role;

static Role role_of(Workspace *workspace, const char *path, Arena scratch) {
    Sources sources = {.arena = &scratch};
    Syntax syntax = {.arena = &scratch,
                     .diags = &(Diags){.arena = &scratch, .sources = &sources},
                     .reader = workspace_options(workspace, &scratch, path, (Drafts){0}).reader,
                     .names = names_create(&scratch),
                     .is_editing = true};
    uint32_t file;
    if (syntax_read(&syntax, path, &file)) return ROLE_PART;
    Lexer lexer = lex(&syntax, file);
    const Token *tokens = lexer.tokens.items, *end = &ARRAY_LAST(&lexer.tokens);
    if (tokens->kind == TOKEN_UNIT) return ROLE_UNIT;
    bool ends_as_program = end - tokens >= 2 && end[-1].kind == TOKEN_DOT && end[-2].kind == TOKEN_END;
    return tokens->kind == TOKEN_PROGRAM || (ends_as_program && path_is_module(path)) ? ROLE_PROGRAM : ROLE_PART;
}

/* Only the source is read: the assets of every program nearby could take seconds. */
typedef struct {
    FileReader reader;
    const char *wanted;
    bool is_found;
} Search;

static int read_sources_only(void *context, Arena *arena, const char *path, size_t limit_bytes, Bytes *content) {
    Search *search = context;
    bool is_wanted = path_equals(path_normal(arena, path), search->wanted);
    search->is_found |= is_wanted;
    if (!path_is_source(path)) return ENOENT;
    return search->reader.read(search->reader.context, arena, path, limit_bytes, content);
}

static bool reads(Workspace *workspace, const char *main_path, const char *path, Arena scratch) {
    Search search = {workspace_options(workspace, &scratch, main_path, (Drafts){0}).reader, path, false};
    analysis_create(&scratch, &(CompileOptions){.source_path = main_path, .reader = {read_sources_only, &search}},
                    NULL);
    return search.is_found;
}

static FileNames find_readers(Workspace *workspace, Arena *arena, const char *path, Role role) {
    FileNames found = {0};
    const LspHost *host = workspace->host;
    const char *folder = path;
    for (uint32_t level = 0, tried = 0; level < FOLDERS_SEARCHED && *path_name(folder); level++) {
        folder = path_normal(arena, path_folder(arena, folder));
        FileNames names = host->list(host->reader.context, arena, folder);
        ARRAY_FOR (name, &names) {
            const char *candidate = path_normal(arena, path_join(arena, folder, *name));
            if (path_is_module(candidate) && strcmp(candidate, path) != 0 && tried++ < CANDIDATE_LIMIT &&
                role_of(workspace, candidate, *arena) == role && reads(workspace, candidate, path, *arena))
                ARRAY_PUSH(arena, &found, candidate);
        }
    }
    return found;
}

FileNames workspace_find_users(Workspace *workspace, Arena *arena, const char *path) {
    return find_readers(workspace, arena, path, ROLE_PROGRAM);
}

const char *workspace_find_program(Workspace *workspace, Arena *arena, const char *path) {
    FileNames users = role_of(workspace, path, *arena) == ROLE_PROGRAM ? (FileNames){0}
                                                                       : workspace_find_users(workspace, arena, path);
    return users.count ? users.items[0] : path;
}

static Project *project_for(Workspace *workspace, const char *path, bool is_program) {
    Project *project = workspace->projects;
    while (project && strcmp(project->path, path) != 0) project = project->next;
    if (!project) {
        project = calloc(1, sizeof *project);
        if (!project || !(project->path = strdup(path))) abort();
        project->files = json_object();
        project->is_stale = true;
        LL_APPEND(workspace->projects, project);
    }
    project->is_program = is_program;
    return project;
}

/* The one that it has now comes first, so that a file does not hop between two programs. */
static Project *known_reader(const Workspace *workspace, const Document *document, bool must_be_program) {
    Project *found = NULL;
    for (Project *project = workspace->projects; project; project = project->next)
        if ((project->is_program || !must_be_program) && strcmp(project->path, document->path) != 0 &&
            project_reads(project, document->path) && (!found || project == document->project))
            found = project;
    return found;
}

static Project *choose_project(Workspace *workspace, Document *document, Arena scratch) {
    if (workspace_source_path(workspace, &scratch, document) != document->path) return NULL;
    Role role = role_of(workspace, document->path, scratch);
    if (role == ROLE_PROGRAM) return project_for(workspace, document->path, true);
    Project *known = known_reader(workspace, document, role == ROLE_UNIT);
    if (known) return known;
    if (!document->has_searched) {
        document->has_searched = true;
        FileNames users = workspace_find_users(workspace, &scratch, document->path);
        if (users.count) return project_for(workspace, users.items[0], true);
        if (role == ROLE_PART) users = find_readers(workspace, &scratch, document->path, ROLE_UNIT);
        if (users.count) return project_for(workspace, users.items[0], false);
    }
    bool stands_alone = role == ROLE_UNIT || path_is_module(document->path);
    return stands_alone ? project_for(workspace, document->path, false) : NULL;
}

static void drop_unless_needed(Workspace *workspace, Project *project) {
    for (const Document *document = workspace->documents; document; document = document->next)
        if (document->project == project) return;
    if (workspace->analysed == project) workspace->analysed = NULL;
    LL_DELETE(workspace->projects, project);
    json_decref(project->files);
    json_decref(project->diagnostics);
    json_decref(project->costs);
    free(project->path);
    free(project);
}

/* A program has begun to use it, or its own has ceased to. */
static bool has_moved(const Workspace *workspace, const Document *document) {
    const Project *project = document->project;
    if (!project || !project->is_program) return known_reader(workspace, document, project != NULL);
    return !project->is_stale && !project_reads(project, document->path);
}

void workspace_place_documents(Workspace *workspace, Arena scratch) {
    for (Document *document = workspace->documents; document; document = document->next) {
        if (document->is_placed && !has_moved(workspace, document)) continue;
        document->is_placed = true;
        document->project = choose_project(workspace, document, scratch);
    }
    for (Project *project = workspace->projects, *next; project; project = next) {
        next = project->next;
        drop_unless_needed(workspace, project);
    }
}
