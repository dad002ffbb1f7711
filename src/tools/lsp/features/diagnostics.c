#include "tools/lsp/features/diagnostics.h"

#include <string.h>

#include "base/path.h"
#include "tools/lsp/uri.h"

enum { SEVERITY_ERROR = 1, SEVERITY_WARNING = 2, TAG_UNNECESSARY = 1, MOST_SENT = 200 };

typedef struct {
    const Workspace *workspace;
    Abilities abilities;
    const Sources *sources;
    ColumnMark mark;
    Arena *arena;
} Converter;

static bool is_users(const Converter *converter, Span span) {
    return span.file && !sources_file(converter->sources, span.file)->is_library;
}

/* An asset's fault is shown where the program names it, since the asset is seldom open. */
static Span place_of(const Converter *converter, const Diag *diag) {
    if (is_users(converter, diag->span) && path_is_source(sources_file(converter->sources, diag->span.file)->path))
        return diag->span;
    ARRAY_FOR (note, &diag->notes)
        if (is_users(converter, note->span) && path_is_source(sources_file(converter->sources, note->span.file)->path))
            return note->span;
    return is_users(converter, diag->span) ? diag->span : (Span){0};
}

static bool same_span(Span a, Span b) { return a.file == b.file && a.start == b.start; }

static const char *place_text(const Converter *converter, Span span, const char *path) {
    if (span.file) path = sources_file(converter->sources, span.file)->path;
    if (!path) return "";
    const char *name = path_name(path);
    if (!span.file) return string_format(converter->arena, "%s: ", name);
    return string_format(converter->arena, "%s:%u: ", name, sources_line_number(converter->sources, span));
}

static void add_related(Converter *converter, json_t *related, Span span, const char *message) {
    json_t *uri =
        workspace_uri(converter->workspace, *converter->arena, sources_file(converter->sources, span.file)->path);
    json_array_append_new(related, json_pack("{s:{s:o, s:o}, s:o}", "location", "uri", uri, "range",
                                             range_write(converter->sources, &converter->mark, span), "message",
                                             json_text(*converter->arena, message)));
}

static json_t *convert(Converter *converter, const Diag *diag, Span place) {
    Text message = {.arena = converter->arena};
    bool is_elsewhere = !place.file || !same_span(place, diag->span);
    text_printf(&message, "%s%s", is_elsewhere ? place_text(converter, diag->span, diag->path) : "", diag->message);
    json_t *related = json_array();
    if (converter->abilities.related_information && is_elsewhere && is_users(converter, diag->span))
        add_related(converter, related, diag->span, diag->message);
    ARRAY_FOR (note, &diag->notes) {
        if (is_elsewhere && place.file && same_span(note->span, place)) continue;
        if (converter->abilities.related_information && is_users(converter, note->span))
            add_related(converter, related, note->span, note->message);
        else
            text_printf(&message, "\nnote: %s%s", place_text(converter, note->span, NULL), note->message);
    }
    if (diag->remedy) text_printf(&message, "\nhelp: %s", diag->remedy);
    if (diag->remedy && !strncmp(diag->remedy, "pass ", strlen("pass ")) && strstr(diag->remedy, " --"))
        text_printf(&message, "\nhelp: for the editor, write the flags in a file called 'flags' beside the program");
    json_t *range = place.file ? range_write(converter->sources, &converter->mark, place)
                               : json_pack("{s:{s:i, s:i}, s:{s:i, s:i}}", "start", "line", 0, "character", 0, "end",
                                           "line", 1, "character", 0);
    json_t *result =
        json_pack("{s:o, s:i, s:s, s:s, s:o}", "range", range, "severity",
                  diag_is_warning(diag->kind) ? SEVERITY_WARNING : SEVERITY_ERROR, "code", diag_code(diag->kind),
                  "source", "nespas", "message", json_text(*converter->arena, text_string(&message)));
    if (json_array_size(related)) json_object_set(result, "relatedInformation", related);
    json_decref(related);
    if (diag->kind == DIAG_UNUSED || diag->kind == DIAG_UNREACHABLE)
        json_object_set_new(result, "tags", json_pack("[i]", TAG_UNNECESSARY));
    return result;
}

static json_t *list_for(json_t *by_path, const char *path) {
    if (!json_object_get(by_path, path)) json_object_set_new_nocheck(by_path, path, json_array());
    return json_object_get(by_path, path);
}

json_t *diagnostics_convert(const Workspace *workspace, Abilities abilities, const Diags *diags, uint32_t count,
                            const char *main_path, Arena scratch) {
    Converter converter = {workspace, abilities, diags->sources, {0}, &scratch};
    json_t *by_uri = json_object();
    for (uint32_t i = 0; i < MIN(count, (uint32_t)MOST_SENT); i++) {
        Span place = place_of(&converter, diags->list.items[i]);
        const char *path =
            place.file ? path_normal(&scratch, sources_file(diags->sources, place.file)->path) : main_path;
        json_array_append_new(list_for(by_uri, path_to_uri(&scratch, path)),
                              convert(&converter, diags->list.items[i], place));
    }
    return by_uri;
}

/* Two programs that share a unit find the same faults in it. */
static void merge(json_t *into, json_t *list) {
    size_t known_count = json_array_size(into);
    for (size_t i = 0; i < json_array_size(list); i++) {
        size_t at = 0;
        while (at < known_count && !json_equal(json_array_get(into, at), json_array_get(list, i))) at++;
        if (at == known_count) json_array_append(into, json_array_get(list, i));
    }
}

void diagnostics_publish(const Workspace *workspace, json_t *published, Arena scratch) {
    json_t *wanted = json_object(), *list;
    const char *uri;
    for (const Document *document = workspace->documents; document; document = document->next)
        list_for(wanted, path_to_uri(&scratch, document->path));
    json_object_foreach(published, uri, list) { list_for(wanted, uri); }
    for (const Project *project = workspace->projects; project; project = project->next)
        json_object_foreach(project->diagnostics, uri, list) { merge(list_for(wanted, uri), list); }

    json_object_foreach(wanted, uri, list) {
        const char *path = uri_to_path(&scratch, uri);
        const Document *document = workspace_document(workspace, path);
        json_t *params = json_pack("{s:o, s:O*, s:O}", "uri", workspace_uri(workspace, scratch, path), "version",
                                   document ? document->version : NULL, "diagnostics", list);
        if (!json_equal(params, json_object_get(published, uri)))
            transport_notify(workspace->host, "textDocument/publishDiagnostics", json_incref(params));
        if (document || json_array_size(list))
            json_object_set(published, uri, params);
        else
            json_object_del(published, uri);
        json_decref(params);
    }
    json_decref(wanted);
}
