/* Windows cannot wait on a pipe with a time limit. So a thread reads standard input, and hands over a chunk at a time:
 * it owns the chunk while `is_empty` is set, and the caller while `is_full` is. */
#include <stdlib.h>
#include <string.h>

#include "platform/process.h"
#include "platform/windows/wide.h"

static struct {
    HANDLE is_full, is_empty;
    char bytes[1 << 16];
    DWORD size, taken; /* A size of 0 ends the input. */
} chunk;

static DWORD WINAPI read_chunks(void *unused) {
    (void)unused;
    for (DWORD size = 1; size;) {
        WaitForSingleObject(chunk.is_empty, INFINITE);
        if (!ReadFile(GetStdHandle(STD_INPUT_HANDLE), chunk.bytes, sizeof chunk.bytes, &size, NULL)) size = 0;
        chunk.size = size;
        chunk.taken = 0;
        SetEvent(chunk.is_full);
    }
    return 0;
}

static void start_reading(void) {
    chunk.is_full = CreateEventW(NULL, TRUE, FALSE, NULL);
    chunk.is_empty = CreateEventW(NULL, FALSE, TRUE, NULL);
    if (!CreateThread(NULL, 1 << 16, read_chunks, NULL, STACK_SIZE_PARAM_IS_A_RESERVATION, NULL)) abort();
}

long platform_read_input(void *buffer, size_t capacity, int wait_ms) {
    if (!chunk.is_full) start_reading();
    if (WaitForSingleObject(chunk.is_full, (DWORD)wait_ms) != WAIT_OBJECT_0) return 0;
    if (!chunk.size) return PLATFORM_INPUT_CLOSED;
    DWORD count = chunk.size - chunk.taken < capacity ? chunk.size - chunk.taken : (DWORD)capacity;
    memcpy(buffer, chunk.bytes + chunk.taken, count);
    chunk.taken += count;
    if (chunk.taken == chunk.size) {
        ResetEvent(chunk.is_full);
        SetEvent(chunk.is_empty);
    }
    return (long)count;
}
