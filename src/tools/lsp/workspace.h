/* The files that the editor has open, and the programs that they are part of. */
#pragma once

#include <jansson.h>

#include "tools/lsp/analysis.h"
#include "tools/lsp/host.h"

/* A main file, checked with all that it uses. */
typedef struct Project {
    struct Project *next;
    char *path;
    bool is_program;     /* Not a unit that no program uses. */
    json_t *files;       /* From each path that it reads, or looks for, to the file's stamp. */
    json_t *diagnostics; /* See diagnostics.h. */
    json_t *costs;       /* From the last build that succeeded, or NULL. See costs.h. */
    bool is_stale;       /* A file has changed since `diagnostics` were made. */
    bool awaits_build, has_fresh_costs;
    uint64_t check_number; /* Of the check that made `diagnostics`. No two have the same. */
} Project;

typedef struct Document {
    struct Document *next;
    char *path;
    json_t *uri, *text, *version;
    Project *project;  /* NULL for an include file that nothing includes, and for a file of the library. */
    bool is_placed;    /* `project` is up to date. */
    bool has_searched; /* The folders have been searched for a program that uses it. */
} Document;

/* A text that stands in for a file's, to see what would be. */
typedef struct {
    const char *path;
    Bytes text;
} Draft;
typedef ARRAY(Draft) Drafts;

typedef struct {
    const LspHost *host;
    Document *documents;
    Project *projects;
    struct ImportCache *imports;
    /* The latest analysis is kept until a file changes. */
    Arena empty_arena, arena;
    Analysis *analysis;
    Project *analysed;
    json_t *files_read;
} Workspace;

/* Splits of the arena hold the kept analysis and the imported assets. */
void workspace_start(Workspace *workspace, const LspHost *host, const Arena *arena);
void workspace_end(Workspace *workspace);

bool project_reads(const Project *project, const char *path);
Document *workspace_document(const Workspace *workspace, const char *path);
/* Opens the document if it is not open. */
void workspace_set_text(Workspace *workspace, const char *path, json_t *uri, json_t *text, json_t *version);
void workspace_close(Workspace *workspace, const char *path);
/* Looks for files that have changed on disk. */
void workspace_look(Workspace *workspace);
/* After a save: a program on disk may have begun to use an open file. */
void workspace_search_again(Workspace *workspace);
/* After an arena has run full in the middle of something. */
void workspace_recover(Workspace *workspace);
/* Gives each document its project, and drops the projects that none has. */
void workspace_place_documents(Workspace *workspace, Arena scratch);
/* The file itself, unless it is a part of a program nearby. */
const char *workspace_find_program(Workspace *workspace, Arena *arena, const char *path);
/* The programs in and above the file's folder that use it. */
FileNames workspace_find_users(Workspace *workspace, Arena *arena, const char *path);

/* Valid until the next call. */
Analysis *workspace_analysis(Workspace *workspace, Project *project);
/* Of any main file, and not kept. */
Analysis *workspace_try(Workspace *workspace, Arena *arena, const char *main_path, Drafts drafts);
/* Its flags, and a reader that sees the editor's texts. */
CompileOptions workspace_options(Workspace *workspace, Arena *arena, const char *main_path, Drafts drafts);

/* The compiler's name for a document: that of a file of the library is under lib/. */
const char *workspace_source_path(const Workspace *workspace, Arena *arena, const Document *document);
/* An open document keeps the spelling that the editor gave it. */
json_t *workspace_uri(const Workspace *workspace, Arena scratch, const char *source_path);
