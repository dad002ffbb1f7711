/* This program, run again beside this process: work that may be slow, and can be stopped at any point. */
#pragma once

#include <stdbool.h>
#include <stdio.h>

typedef struct Job Job;

/* `words` follow the program's name and end with NULL: at most eight, with no space or quote.
 * The job must read all of `input` before it writes. Returns NULL if it cannot start. */
Job *platform_start_job(const char *const *words, const void *input, size_t size);
/* Its standard output, once it has begun to write or has ended. Until then NULL. */
FILE *platform_job_output(Job *job);
/* Ends it if it still runs, and releases it. */
void platform_stop_job(Job *job);
