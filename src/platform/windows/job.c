#include "platform/job.h"

#include <fcntl.h>
#include <io.h>
#include <stdlib.h>
#include <string.h>

#include "platform/windows/wide.h"

struct Job {
    HANDLE process; /* NULL if it could not start. */
    HANDLE pipe;    /* Under `output`. */
    FILE *output;
};

/* Closes the job's ends of the pipes. */
static HANDLE spawn(const char *const *words, HANDLE input, HANDLE output) {
    char line[PLATFORM_PATH_BYTES] = "nespas";
    for (; *words; words++) snprintf(line + strlen(line), sizeof line - strlen(line), " %s", *words);
    WidePath program, wide_line = wide_path(line);
    GetModuleFileNameW(NULL, program.chars, PLATFORM_PATH_BYTES);
    SetHandleInformation(input, HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT);
    SetHandleInformation(output, HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT);
    STARTUPINFOW streams = {.cb = sizeof streams,
                            .dwFlags = STARTF_USESTDHANDLES,
                            .hStdInput = input,
                            .hStdOutput = output,
                            .hStdError = GetStdHandle(STD_ERROR_HANDLE)};
    PROCESS_INFORMATION started = {0};
    if (CreateProcessW(program.chars, wide_line.chars, NULL, NULL, TRUE, DETACHED_PROCESS, NULL, NULL, &streams,
                       &started))
        CloseHandle(started.hThread);
    CloseHandle(input);
    CloseHandle(output);
    return started.hProcess;
}

Job *platform_start_job(const char *const *words, const void *input, size_t size) {
    HANDLE its_input, to_job, from_job, its_output;
    if (!CreatePipe(&its_input, &to_job, NULL, 0)) return NULL;
    if (!CreatePipe(&from_job, &its_output, NULL, 0)) {
        CloseHandle(its_input);
        CloseHandle(to_job);
        return NULL;
    }
    Job *job = malloc(sizeof *job);
    if (!job) abort();
    *job = (Job){spawn(words, its_input, its_output), from_job,
                 _fdopen(_open_osfhandle((intptr_t)from_job, _O_BINARY), "rb")};
    if (!job->output) abort();
    if (job->process) WriteFile(to_job, input, (DWORD)size, &(DWORD){0}, NULL);
    CloseHandle(to_job);
    if (job->process) return job;
    platform_stop_job(job);
    return NULL;
}

FILE *platform_job_output(Job *job) {
    DWORD waiting;
    bool is_open = PeekNamedPipe(job->pipe, NULL, 0, NULL, &waiting, NULL);
    return !is_open || waiting ? job->output : NULL;
}

void platform_stop_job(Job *job) {
    if (job->process) {
        TerminateProcess(job->process, 1);
        CloseHandle(job->process);
    }
    fclose(job->output);
    free(job);
}
