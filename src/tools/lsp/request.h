/* A request about a place in a document, and the functions that answer one. */
#pragma once

#include "assets/color/master.h"
#include "tools/lsp/positions.h"
#include "tools/lsp/transport.h"
#include "tools/lsp/workspace.h"

/* What the editor has said that it understands. */
typedef struct {
    bool hover_markdown, completion_markdown, signature_markdown;
    bool label_offsets, nested_symbols, related_information;
} Abilities;

typedef struct {
    Workspace *workspace;
    Abilities abilities;
    const MasterPalette *palette;
    json_t *params;
    Arena *arena; /* Lasts for this request. */
    Document *document;
    Project *project;
    Analysis *analysis; /* It has a program. */
    uint32_t file, offset;
    const char *refusal; /* An answer may set this in place of a result. */
} Request;

/* NULL is the protocol's null. */
#define REQUEST(method, answer, has_position) json_t *answer(Request *request);
#include "tools/lsp/requests.def"
#undef REQUEST

json_t *color_write(Rgb rgb);

static inline Word *request_word(const Request *request) {
    return analysis_word_at(request->analysis, request->file, request->offset);
}
