/* nespas dap: the debugger, on standard input and output. */
#include <stdio.h>
#include <string.h>

#include "platform/process.h"
#include "tools/cli/command.h"
#include "tools/cli/dap/adapter.h"
#include "tools/host/file.h"
#include "tools/lsp/transport.h"

enum { CHUNK_BYTES = 1 << 16 };

static void send_content(void *context, const char *content) {
    (void)context;
    printf("Content-Length: %zu\r\n\r\n%s", strlen(content), content);
    fflush(stdout);
}

/* Leaves in `pending` what is not yet a whole message. */
static bool take_messages(Adapter *adapter, Text *pending) {
    Bytes input = text_bytes(pending), content;
    FrameStatus status = FRAME_WHOLE;
    while (!adapter_is_finished(adapter) && (status = transport_take(&input, &content)) == FRAME_WHOLE)
        adapter_receive(adapter, content);
    if (input.size != pending->length) memmove(pending->chars, input.data, pending->length = input.size);
    return status != FRAME_FAULTY;
}

static int serve(Adapter *adapter, Arena *arena) {
    Text pending = {.arena = arena};
    uint8_t *chunk = ARENA_ARRAY(arena, uint8_t, CHUNK_BYTES);
    while (!adapter_is_finished(adapter) && !ferror(stdout)) {
        long count = platform_read_input(chunk, CHUNK_BYTES, adapter_work(adapter));
        if (count == PLATFORM_INPUT_CLOSED) break;
        if (!count) continue;
        text_append(&pending, chunk, (size_t)count);
        if (take_messages(adapter, &pending)) continue;
        fprintf(stderr,
                "nespas dap: a message has no 'Content-Length' header, or one over %d bytes.\nAn editor starts this "
                "command: see 'nespas dap --help'.\n",
                MESSAGE_LIMIT_BYTES);
        return STATUS_FAULT;
    }
    /* An editor that has gone is no fault. */
    clearerr(stdout);
    return STATUS_DONE;
}

static int run(Invocation *invocation) {
    platform_survive_closed_output();
    Adapter *adapter = adapter_create(invocation->arena, (AdapterHost){NULL, send_content, file_reader()});
    int status = serve(adapter, invocation->arena);
    adapter_destroy(adapter);
    return status;
}

const Command dap_command = {
    .name = "dap",
    .operands = "",
    .summary = "Debug a game from an editor, forwards and backwards, by the Debug Adapter Protocol",
    .example = "nespas dap",
    .run = run,
};
