/* The language server: bytes from the editor go in, and messages come out through the host.
 *
 * A check takes milliseconds and runs between messages. A whole build takes longer, and finds what only the back end
 * can: a full ROM, a VBlank overrun, the costs. The caller has it done elsewhere (see build.h), and hands back the
 * result.
 */
#pragma once

#include <jansson.h>

#include "tools/lsp/host.h"

typedef struct Server Server;

/* The server takes over the arena. */
Server *server_create(const LspHost *host, Arena arena);
/* Reads the library, which would else be half of the first check. The editor is meanwhile busy starting up. */
void server_warm_up(Server *server);
void server_destroy(Server *server);

/* Handles the whole messages at the start of `input`, takes them off, and publishes the diagnostics. A request is
 * dropped if one of the later messages cancels it. False if a header is faulty. */
bool server_receive(Server *server, Bytes *input);
/* Publishes the diagnostics anew if files have changed on disk. */
void server_look(Server *server);
/* -1 while it runs. */
int server_exit_status(const Server *server);

/* A number for the build that is wanted now, or 0. Once it differs, a build that is under way is of no use. */
uint64_t server_wanted_build(const Server *server);
/* The order for that build. */
json_t *server_order_build(Server *server);
/* Takes over the result, which is NULL if the build failed to give one. */
void server_finish_build(Server *server, json_t *result);
