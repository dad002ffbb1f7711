#include "platform/process.h"

#include <fcntl.h>
#include <io.h>
#include <stdlib.h>

#include "platform/windows/wide.h"

#include <shellapi.h>

/* The console and its handler of Ctrl+C belong to the process, so these do too. */
static UINT outer_code_page;
static SRWLOCK uninterrupted = SRWLOCK_INIT;

static void restore_code_page(void) { SetConsoleOutputCP(outer_code_page); }

/* Windows calls it on a thread of its own, and ends the process when it returns. The lock is never given back. */
static BOOL WINAPI await_uninterrupted_work(DWORD event) {
    (void)event;
    AcquireSRWLockExclusive(&uninterrupted);
    restore_code_page();
    return FALSE;
}

static void read_words(int *argc, char ***argv) {
    wchar_t **words = CommandLineToArgvW(GetCommandLineW(), argc);
    if (!words || !(*argv = calloc((size_t)*argc + 1, sizeof **argv))) abort();
    for (int i = 0; i < *argc; i++) {
        int size = WideCharToMultiByte(CP_UTF8, 0, words[i], -1, NULL, 0, NULL, NULL);
        if (!((*argv)[i] = malloc((size_t)size))) abort();
        WideCharToMultiByte(CP_UTF8, 0, words[i], -1, (*argv)[i], size, NULL, NULL);
    }
    LocalFree(words);
}

/* The linker sets the stack's size. */
void platform_start(int *argc, char ***argv) {
    read_words(argc, argv);
    FILE *streams[] = {stdin, stdout, stderr};
    for (int i = 0; i < 3; i++) _setmode(_fileno(streams[i]), _O_BINARY);
    /* Microsoft's C library would hold messages back from a pipe. */
    if (!_isatty(_fileno(stderr))) setvbuf(stderr, NULL, _IONBF, 0);
    outer_code_page = GetConsoleOutputCP();
    SetConsoleOutputCP(CP_UTF8);
    atexit(restore_code_page);
    SetConsoleCtrlHandler(await_uninterrupted_work, TRUE);
}

/* Windows has no SIGPIPE: the write fails. */
void platform_survive_closed_output(void) {}

unsigned long platform_process_number(void) { return GetCurrentProcessId(); }

bool platform_is_terminal(FILE *stream) {
    HANDLE console = GetStdHandle(stream == stdout ? STD_OUTPUT_HANDLE : STD_ERROR_HANDLE);
    DWORD mode;
    return GetConsoleMode(console, &mode) &&
           SetConsoleMode(console, mode | ENABLE_PROCESSED_OUTPUT | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
}

void platform_without_interrupts(void (*work)(void *context), void *context) {
    AcquireSRWLockExclusive(&uninterrupted);
    work(context);
    ReleaseSRWLockExclusive(&uninterrupted);
}

int64_t platform_milliseconds(void) {
    LARGE_INTEGER count, frequency;
    QueryPerformanceCounter(&count);
    QueryPerformanceFrequency(&frequency);
    return count.QuadPart / (frequency.QuadPart / 1000);
}

void platform_sleep(int milliseconds) { Sleep((DWORD)milliseconds); }
