#define _XOPEN_SOURCE 700 /* NOLINT(bugprone-reserved-identifier): for setrlimit */
#include "platform/process.h"

#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <sys/resource.h>
#include <time.h>
#include <unistd.h>

#include "platform/posix/program_name.h"

const char *posix_program_name = "nespas";

/* Passes recurse along chains of blocks, calls and pointers, which only the limit on tokens bounds. */
static void deepen_stack(void) {
    struct rlimit limit;
    if (getrlimit(RLIMIT_STACK, &limit) || limit.rlim_cur >= NESPAS_STACK_BYTES) return;
    limit.rlim_cur = limit.rlim_max < NESPAS_STACK_BYTES ? limit.rlim_max : NESPAS_STACK_BYTES;
    setrlimit(RLIMIT_STACK, &limit);
}

void platform_start(int *argc, char ***argv) {
    if (*argc) posix_program_name = **argv;
    /* Past `ulimit -f`, a write then fails as on a full disk, and its draft is removed. */
    signal(SIGXFSZ, SIG_IGN);
    deepen_stack();
}

void platform_survive_closed_output(void) { signal(SIGPIPE, SIG_IGN); }

unsigned long platform_process_number(void) { return (unsigned long)getpid(); }

bool platform_is_terminal(FILE *stream) { return isatty(fileno(stream)); }

long platform_read_input(void *buffer, size_t capacity, int wait_ms) {
    if (poll(&(struct pollfd){.fd = STDIN_FILENO, .events = POLLIN}, 1, wait_ms) <= 0) return 0;
    ssize_t count = read(STDIN_FILENO, buffer, capacity);
    if (count > 0) return count;
    return count < 0 && (errno == EINTR || errno == EAGAIN) ? 0 : PLATFORM_INPUT_CLOSED;
}

void platform_without_interrupts(void (*work)(void *context), void *context) {
    static const int numbers[] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT};
    sigset_t interrupts, before;
    sigemptyset(&interrupts);
    for (size_t i = 0; i < sizeof numbers / sizeof *numbers; i++) sigaddset(&interrupts, numbers[i]);
    sigprocmask(SIG_BLOCK, &interrupts, &before);
    work(context);
    sigprocmask(SIG_SETMASK, &before, NULL);
}

int64_t platform_milliseconds(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (int64_t)time.tv_sec * 1000 + time.tv_nsec / 1000000;
}

void platform_sleep(int milliseconds) {
    nanosleep(&(struct timespec){.tv_sec = milliseconds / 1000, .tv_nsec = milliseconds % 1000 * 1000000L}, NULL);
}
