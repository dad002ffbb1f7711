#include "tools/lsp/transport.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

static const char length_field[] = "Content-Length:";

/* The value of a header's line if that is the length, or else -1. */
static long length_in(const char *line, size_t size) {
    size_t name_size = strlen(length_field);
    if (size < name_size || strncasecmp(line, length_field, name_size) != 0) return -1;
    char value[32], *end;
    snprintf(value, sizeof value, "%.*s", (int)(size - name_size), line + name_size);
    long length = strtol(value, &end, 10);
    return end == value || end[strspn(end, " \t")] ? -1 : length;
}

FrameStatus transport_take(Bytes *input, Bytes *content) {
    const char *chars = (const char *)input->data;
    size_t at = 0, limit = MIN(input->size, (size_t)HEADER_LIMIT_BYTES);
    long length = -1;
    for (size_t size = 1; size;) {
        const char *end = at < limit ? memchr(chars + at, '\n', limit - at) : NULL;
        if (!end) return limit == HEADER_LIMIT_BYTES ? FRAME_FAULTY : FRAME_INCOMPLETE;
        size = (size_t)(end - chars) - at;
        size -= size && end[-1] == '\r';
        length = MAX(length, length_in(chars + at, size));
        at = (size_t)(end - chars) + 1;
    }
    if (length < 0 || length > MESSAGE_LIMIT_BYTES) return FRAME_FAULTY;
    if (input->size - at < (size_t)length) return FRAME_INCOMPLETE;
    *content = (Bytes){input->data + at, (size_t)length};
    *input = (Bytes){content->data + content->size, input->size - at - content->size};
    return FRAME_WHOLE;
}

static void send_message(const LspHost *host, json_t *message) {
    json_object_set_new(message, "jsonrpc", json_string("2.0"));
    char *content = json_dumps(message, JSON_COMPACT | JSON_REAL_PRECISION(6)), header[48];
    json_decref(message);
    if (!content) return;
    size_t length = strlen(content);
    int header_size = snprintf(header, sizeof header, "%s %zu\r\n\r\n", length_field, length);
    host->send(host->reader.context, (Bytes){(const uint8_t *)header, (size_t)header_size});
    host->send(host->reader.context, (Bytes){(const uint8_t *)content, length});
    free(content);
}

void transport_reply(const LspHost *host, json_t *id, json_t *result) {
    send_message(host, json_pack("{s:O?, s:o?}", "id", id, "result", result));
}

void transport_refuse(const LspHost *host, json_t *id, RpcError code, const char *message) {
    send_message(host, json_pack("{s:O?, s:{s:i, s:s}}", "id", id, "error", "code", code, "message", message));
}

void transport_notify(const LspHost *host, const char *method, json_t *params) {
    send_message(host, json_pack("{s:s, s:o}", "method", method, "params", params));
}

json_t *json_text(Arena scratch, const char *text) {
    json_t *string = json_string(text);
    if (string) return string;
    Text clean = {.arena = &scratch};
    for (size_t length; *text; text += length + (text[length] != 0)) {
        length = strcspn(text, "\n");
        text_printf(&clean, "%s%s", string_printable(&scratch, text, length), text[length] ? "\n" : "");
    }
    return json_string(text_string(&clean));
}
