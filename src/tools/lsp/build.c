#include "tools/lsp/build.h"

#include "compiler/emit/emit.h"
#include "tools/lsp/features/costs.h"
#include "tools/lsp/features/diagnostics.h"
#include "tools/lsp/uri.h"

json_t *build_order(const Workspace *workspace, const Project *project, Abilities abilities, Arena scratch) {
    json_t *texts = json_object();
    for (const Document *document = workspace->documents; document; document = document->next)
        json_object_set(texts, json_string_value(document->uri), document->text);
    return json_pack("{s:s, s:o, s:b}", "main", path_to_uri(&scratch, project->path), "texts", texts,
                     "relatedInformation", abilities.related_information);
}

static json_t *build(Workspace *workspace, const char *path, Abilities abilities, Text *rom, Arena arena) {
    Sources sources = {.arena = &arena};
    Diags diags = {.arena = &arena, .sources = &sources};
    CompileOptions options = workspace_options(workspace, &arena, path, (Drafts){0});
    Compiled compiled;
    bool is_built = compile(&arena, &diags, &options, &compiled);
    if (is_built && rom) emit_rom(rom, &compiled.image);
    json_t *costs = is_built ? costs_measure(&compiled, &sources, arena) : NULL;
    return json_pack("{s:s, s:o*, s:o}", "main", path_to_uri(&arena, path), "costs", costs, "diagnostics",
                     diagnostics_convert(workspace, abilities, &diags, diags.list.count, path, arena));
}

json_t *build_fulfil(const LspHost *host, json_t *order, Text *rom, Arena scratch) {
    const char *main_uri, *uri;
    json_t *texts, *text;
    int shows_related;
    if (json_unpack(order, "{s:s, s:o, s:b}", "main", &main_uri, "texts", &texts, "relatedInformation", &shows_related))
        return NULL;
    Workspace workspace;
    workspace_start(&workspace, host, &scratch);
    json_object_foreach(texts, uri, text) {
        json_t *name = json_string(uri);
        if (json_is_string(text)) workspace_set_text(&workspace, uri_to_path(&scratch, uri), name, text, NULL);
        json_decref(name);
    }
    const char *path = uri_to_path(&scratch, main_uri);
    json_t *result = build(&workspace, path, (Abilities){.related_information = shows_related}, rom, scratch);
    workspace_end(&workspace);
    return result;
}
