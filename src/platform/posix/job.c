#include "platform/job.h"

#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

#include "platform/posix/program_name.h"

extern char **environ;

struct Job {
    pid_t process;
    FILE *output;
};

enum { READ_END, WRITE_END };
enum { MOST_WORDS = 8 };

/* Closes the job's ends of the pipes. Returns 0 if it could not start. */
static pid_t spawn(const char *const *words, const int to_job[2], const int from_job[2]) {
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, to_job[READ_END], STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, from_job[WRITE_END], STDOUT_FILENO);
    posix_spawn_file_actions_addclose(&actions, to_job[WRITE_END]);
    posix_spawn_file_actions_addclose(&actions, from_job[READ_END]);
    const char *line[MOST_WORDS + 2] = {posix_program_name};
    for (int i = 0; i < MOST_WORDS && words[i]; i++) line[i + 1] = words[i];
    pid_t process;
    if (posix_spawnp(&process, line[0], &actions, NULL, (char *const *)line, environ)) process = 0;
    posix_spawn_file_actions_destroy(&actions);
    close(to_job[READ_END]);
    close(from_job[WRITE_END]);
    return process;
}

Job *platform_start_job(const char *const *words, const void *input, size_t size) {
    int to_job[2], from_job[2];
    if (pipe(to_job)) return NULL;
    if (pipe(from_job)) {
        close(to_job[READ_END]);
        close(to_job[WRITE_END]);
        return NULL;
    }
    Job *job = malloc(sizeof *job);
    if (!job) abort();
    *job = (Job){spawn(words, to_job, from_job), fdopen(from_job[READ_END], "r")};
    FILE *stream = fdopen(to_job[WRITE_END], "w");
    if (!stream || !job->output) abort();
    if (job->process) fwrite(input, 1, size, stream);
    fclose(stream);
    if (job->process) return job;
    platform_stop_job(job);
    return NULL;
}

FILE *platform_job_output(Job *job) {
    return poll(&(struct pollfd){.fd = fileno(job->output), .events = POLLIN}, 1, 0) > 0 ? job->output : NULL;
}

void platform_stop_job(Job *job) {
    if (job->process) {
        kill(job->process, SIGKILL);
        waitpid(job->process, NULL, 0);
    }
    fclose(job->output);
    free(job);
}
