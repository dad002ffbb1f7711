/* The base protocol: JSON-RPC messages, each after a header that gives its length. */
#pragma once

#include <jansson.h>

#include "tools/lsp/host.h"

enum { HEADER_LIMIT_BYTES = 8192, MESSAGE_LIMIT_BYTES = 64 << 20 };

typedef enum {
    ERROR_PARSE = -32700,
    ERROR_INVALID_REQUEST = -32600,
    ERROR_NO_METHOD = -32601,
    ERROR_INVALID_PARAMS = -32602,
    ERROR_INTERNAL = -32603,
    ERROR_NOT_INITIALIZED = -32002,
    ERROR_REQUEST_FAILED = -32803,
    ERROR_CANCELLED = -32800,
} RpcError;

/* After a faulty header nothing tells where the next message starts. */
typedef enum { FRAME_WHOLE, FRAME_INCOMPLETE, FRAME_FAULTY } FrameStatus;

/* Takes the first message off `input`, if all of it is there. */
FrameStatus transport_take(Bytes *input, Bytes *content);

/* These take over `result` and `params`. A NULL id or result is sent as null. */
void transport_reply(const LspHost *host, json_t *id, json_t *result);
void transport_refuse(const LspHost *host, json_t *id, RpcError code, const char *message);
void transport_notify(const LspHost *host, const char *method, json_t *params);

/* A JSON string of any text, such as a Latin-1 comment: what is not UTF-8 becomes '?'. */
json_t *json_text(Arena scratch, const char *text);
