#include "tools/lsp/server.h"

#include <string.h>

#include "tools/lsp/build.h"
#include "tools/lsp/features/diagnostics.h"
#include "tools/lsp/uri.h"

typedef enum { PHASE_STARTING, PHASE_RUNNING, PHASE_SHUT_DOWN } Phase;

enum { SYNC_WHOLE_TEXT = 1, MESSAGE_ERROR = 1 };

struct Server {
    const LspHost *host;
    Phase phase;
    int exit_status;
    Abilities abilities;
    MasterPalette palette;
    Workspace workspace;
    Arena scratch;
    jmp_buf on_full;
    json_t *published;
    uint64_t check_count;
};

Server *server_create(const LspHost *host, Arena arena) {
    Server *server = ARENA_NEW(&arena, Server);
    arena.on_full = &server->on_full;
    *server =
        (Server){.host = host, .exit_status = -1, .palette = master_palette(PPU_2C02), .published = json_object()};
    server->scratch = arena_split(&arena);
    workspace_start(&server->workspace, host, &arena);
    return server;
}

void server_warm_up(Server *server) {
    static const char text[] = "uses nes; begin end.";
    if (setjmp(server->on_full)) return;
    Draft draft = {"/dev/null/empty.pas", {(const uint8_t *)text, sizeof text - 1}};
    /* In the memory that checks will use, since touching a page for the first time is slow. */
    Arena arena = server->workspace.empty_arena;
    workspace_try(&server->workspace, &arena, draft.path, (Drafts){&draft, 1, 1});
}

void server_destroy(Server *server) {
    workspace_end(&server->workspace);
    json_decref(server->published);
}

int server_exit_status(const Server *server) { return server->exit_status; }

/* Follows a path such as "a.b.c". */
static json_t *member(json_t *object, const char *path) {
    for (size_t length; (length = strcspn(path, ".")); path += length + (path[length] != 0))
        object = json_object_getn(object, path, length);
    return object;
}

static bool is_string(json_t *value, const char *text) {
    return json_is_string(value) && !strcmp(json_string_value(value), text);
}

/* The formats are in the order of the editor's preference. */
static bool prefers_markdown(json_t *formats) { return is_string(json_array_get(formats, 0), "markdown"); }

static json_t *initialize(Server *server, json_t *params) {
    json_t *offered = member(params, "capabilities.textDocument");
    server->abilities = (Abilities){
        .hover_markdown = prefers_markdown(member(offered, "hover.contentFormat")),
        .completion_markdown = prefers_markdown(member(offered, "completion.completionItem.documentationFormat")),
        .signature_markdown =
            prefers_markdown(member(offered, "signatureHelp.signatureInformation.documentationFormat")),
        .label_offsets =
            json_is_true(member(offered, "signatureHelp.signatureInformation.parameterInformation.labelOffsetSupport")),
        .nested_symbols = json_is_true(member(offered, "documentSymbol.hierarchicalDocumentSymbolSupport")),
        .related_information = json_is_true(member(offered, "publishDiagnostics.relatedInformation"))};
    server->phase = PHASE_RUNNING;
    json_t *capabilities = json_pack(
        "{s:s, s:{s:b, s:i, s:b}, s:{s:[s, s]}, s:{s:[s, s]}, s:o}", "positionEncoding", "utf-16", "textDocumentSync",
        "openClose", true, "change", SYNC_WHOLE_TEXT, "save", true, "completionProvider", "triggerCharacters", ".", "$",
        "signatureHelpProvider", "triggerCharacters", "(", ",", "renameProvider",
        json_is_true(member(offered, "rename.prepareSupport")) ? json_pack("{s:b}", "prepareProvider", true)
                                                               : json_true());
    const char *const plain[] = {"hoverProvider",          "definitionProvider",
                                 "referencesProvider",     "documentHighlightProvider",
                                 "documentSymbolProvider", "colorProvider"};
    for (size_t i = 0; i < COUNT_OF(plain); i++) json_object_set_new(capabilities, plain[i], json_true());
    /* For an editor that draws a picker of its own. */
    json_t *palette = json_array();
    for (int color = 0; color < NES_COLOR_COUNT; color++)
        json_array_append_new(palette, color_write(server->palette.colors[color]));
    json_object_set_new(capabilities, "experimental", json_pack("{s:o}", "nesPalette", palette));
    return json_pack("{s:o, s:{s:s, s:s}}", "capabilities", capabilities, "serverInfo", "name", "nespas", "version",
                     NESPAS_VERSION);
}

static void handle_notification(Server *server, const char *method, json_t *params, Arena scratch) {
    Workspace *workspace = &server->workspace;
    if (!strcmp(method, "exit")) server->exit_status = server->phase != PHASE_SHUT_DOWN;
    json_t *uri = member(params, "textDocument.uri"), *text = member(params, "textDocument.text"),
           *version = member(params, "textDocument.version");
    if (server->phase != PHASE_RUNNING || !json_is_string(uri)) return;
    const char *path = uri_to_path(&scratch, json_string_value(uri));
    if (!json_is_integer(version)) version = NULL;
    if (!strcmp(method, "textDocument/didOpen") && json_is_string(text)) {
        workspace_set_text(workspace, path, uri, text, version);
    } else if (!strcmp(method, "textDocument/didChange") && workspace_document(workspace, path)) {
        json_t *changes = member(params, "contentChanges"),
               *last = json_array_get(changes, json_array_size(changes) - 1);
        if (json_is_string(member(last, "text")) && !member(last, "range"))
            workspace_set_text(workspace, path, uri, member(last, "text"), version);
    } else if (!strcmp(method, "textDocument/didClose")) {
        workspace_close(workspace, path);
    } else if (!strcmp(method, "textDocument/didSave")) {
        workspace_search_again(workspace);
    }
}

/* A file of the library is seen through a program that uses it. */
static bool find_file(Request *request) {
    Workspace *workspace = request->workspace;
    const char *path = workspace_source_path(workspace, request->arena, request->document);
    for (Project *project = workspace->projects; project && !request->file; project = project->next) {
        if (project != request->document->project && path == request->document->path) continue;
        request->project = project;
        request->analysis = workspace_analysis(workspace, project);
        request->file = analysis_file(request->analysis, path);
    }
    return request->file && request->analysis->program;
}

static const struct {
    const char *method;
    json_t *(*answer)(Request *request);
    bool has_position;
} requests[] = {
#define REQUEST(method, answer, has_position) {"textDocument/" method, answer, has_position},
#include "tools/lsp/requests.def"
#undef REQUEST
};

static void answer_about_document(Server *server, json_t *id, const char *method, json_t *params, Arena scratch) {
    size_t row = 0;
    while (row < COUNT_OF(requests) && strcmp(requests[row].method, method) != 0) row++;
    const char *uri = json_string_value(member(params, "textDocument.uri"));
    if (row == COUNT_OF(requests) || !uri) {
        if (row == COUNT_OF(requests))
            transport_refuse(server->host, id, ERROR_NO_METHOD, "The server has no such method.");
        else
            transport_refuse(server->host, id, ERROR_INVALID_PARAMS, "The request names no document.");
        return;
    }
    Workspace *workspace = &server->workspace;
    workspace_look(workspace);
    workspace_place_documents(workspace, scratch);
    Request request = {.workspace = workspace,
                       .abilities = server->abilities,
                       .palette = &server->palette,
                       .params = params,
                       .arena = &scratch,
                       .document = workspace_document(workspace, uri_to_path(&scratch, uri))};
    if (!request.document || !find_file(&request)) {
        transport_reply(server->host, id, requests[row].has_position ? NULL : json_array());
    } else if (requests[row].has_position &&
               !position_read(&request.analysis->sources, request.file, member(params, "position"), &request.offset)) {
        transport_refuse(server->host, id, ERROR_INVALID_PARAMS, "The request has no valid position.");
    } else {
        json_t *result = requests[row].answer(&request);
        if (request.refusal)
            transport_refuse(server->host, id, ERROR_REQUEST_FAILED,
                             string_printable(&scratch, request.refusal, strlen(request.refusal)));
        else
            transport_reply(server->host, id, result);
    }
}

static void handle_request(Server *server, json_t *id, const char *method, json_t *params) {
    bool initializes = !strcmp(method, "initialize");
    if (server->phase == PHASE_STARTING && !initializes) {
        transport_refuse(server->host, id, ERROR_NOT_INITIALIZED, "The first request must be 'initialize'.");
    } else if (server->phase == PHASE_STARTING) {
        transport_reply(server->host, id, initialize(server, params));
    } else if (server->phase == PHASE_SHUT_DOWN || initializes) {
        transport_refuse(server->host, id, ERROR_INVALID_REQUEST,
                         server->phase == PHASE_SHUT_DOWN ? "The server is shut down."
                                                          : "The server has started already.");
    } else if (!strcmp(method, "shutdown")) {
        server->phase = PHASE_SHUT_DOWN;
        transport_reply(server->host, id, NULL);
    } else {
        answer_about_document(server, id, method, params, server->scratch);
    }
}

static const char too_large[] = "The program needs more memory than the language server has.";

static void recover(Server *server) {
    arena_destroy_splits(&server->scratch);
    workspace_recover(&server->workspace);
}

/* `message` is NULL if it was not JSON. */
static void handle(Server *server, json_t *message, bool is_cancelled) {
    json_t *id = member(message, "id");
    const char *method = json_string_value(member(message, "method"));
    bool has_valid_id = json_is_integer(id) || json_is_string(id);
    if (setjmp(server->on_full)) {
        recover(server);
        if (id) transport_refuse(server->host, id, ERROR_INTERNAL, too_large);
    } else if (!message) {
        transport_refuse(server->host, NULL, ERROR_PARSE, "The message is not valid JSON.");
    } else if (!method && (member(message, "result") || member(message, "error"))) {
        return;
    } else if (!method || (id && !has_valid_id)) {
        transport_refuse(server->host, has_valid_id ? id : NULL, ERROR_INVALID_REQUEST, "The message is no request.");
    } else if (!id) {
        handle_notification(server, method, member(message, "params"), server->scratch);
    } else if (is_cancelled && server->phase == PHASE_RUNNING) {
        transport_refuse(server->host, id, ERROR_CANCELLED, "The request was cancelled.");
    } else {
        handle_request(server, id, method, member(message, "params"));
    }
}

static void set_diagnostics(Project *project, json_t *diagnostics) {
    json_decref(project->diagnostics);
    project->diagnostics = diagnostics;
}

static void check_stale_projects(Server *server) {
    Workspace *workspace = &server->workspace;
    /* A check can show that a file belongs elsewhere, which may call for another. */
    for (int round = 0; round < 2; round++) {
        workspace_place_documents(workspace, server->scratch);
        for (Project *project = workspace->projects; project; project = project->next) {
            if (!project->is_stale) continue;
            project->is_stale = project->awaits_build = false;
            const Analysis *analysis = workspace_analysis(workspace, project);
            set_diagnostics(project, diagnostics_convert(workspace, server->abilities, &analysis->diags,
                                                         analysis->diag_count, project->path, server->scratch));
            project->awaits_build = !analysis->has_errors;
            project->check_number = ++server->check_count;
        }
    }
}

void server_look(Server *server) {
    if (server->phase != PHASE_RUNNING || server->exit_status >= 0) return;
    if (setjmp(server->on_full)) {
        recover(server);
        transport_notify(server->host, "window/showMessage",
                         json_pack("{s:i, s:s}", "type", MESSAGE_ERROR, "message", too_large));
        return;
    }
    workspace_look(&server->workspace);
    check_stale_projects(server);
    diagnostics_publish(&server->workspace, server->published, server->scratch);
}

/* An id may be a number or a string. */
static void key_of_id(json_t *id, char *key, size_t size) {
    size_t length = id ? json_dumpb(id, key, size - 1, JSON_ENCODE_ANY) : 0;
    key[length < size ? length : 0] = 0;
}

bool server_receive(Server *server, Bytes *input) {
    /* Each message is in a list of its own, which is empty if it was not JSON. */
    json_t *messages = json_array(), *cancelled = json_object();
    char key[128];
    FrameStatus status;
    for (Bytes content; (status = transport_take(input, &content)) == FRAME_WHOLE;) {
        json_t *message = json_loadb((const char *)content.data, content.size, JSON_ALLOW_NUL | JSON_DECODE_ANY, NULL);
        key_of_id(is_string(member(message, "method"), "$/cancelRequest") ? member(message, "params.id") : NULL, key,
                  sizeof key);
        if (*key) json_object_set_new(cancelled, key, json_integer((json_int_t)json_array_size(messages)));
        json_array_append_new(messages, json_pack("[o*]", message));
    }
    for (size_t i = 0; i < json_array_size(messages) && server->exit_status < 0; i++) {
        json_t *message = json_array_get(json_array_get(messages, i), 0);
        key_of_id(member(message, "id"), key, sizeof key);
        handle(server, message, json_integer_value(json_object_get(cancelled, key)) > (json_int_t)i);
    }
    if (json_array_size(messages)) server_look(server);
    json_decref(messages);
    json_decref(cancelled);
    return status != FRAME_FAULTY || server->exit_status >= 0;
}

static Project *project_to_build(const Server *server) {
    Project *project = server->phase == PHASE_RUNNING ? server->workspace.projects : NULL;
    while (project && (!project->awaits_build || project->is_stale)) project = project->next;
    return project;
}

uint64_t server_wanted_build(const Server *server) {
    const Project *project = project_to_build(server);
    return project ? project->check_number : 0;
}

json_t *server_order_build(Server *server) {
    return build_order(&server->workspace, project_to_build(server), server->abilities, server->scratch);
}

void server_finish_build(Server *server, json_t *result) {
    Project *project = project_to_build(server);
    project->awaits_build = false;
    if (result) set_diagnostics(project, json_incref(member(result, "diagnostics")));
    if (member(result, "costs")) {
        json_decref(project->costs);
        project->costs = json_incref(member(result, "costs"));
        project->has_fresh_costs = true;
    }
    json_decref(result);
    server_look(server);
}
