/* This process: its start, its standard streams and its clock. */
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

/* Call it first. Afterwards the words are UTF-8, the standard streams carry bytes unchanged, a write that cannot be
 * done fails instead of ending the process, and the stack is deep enough for the longest program that is accepted. */
void platform_start(int *argc, char ***argv);
/* For a server, which must outlive its reader in order to tidy up. Other commands end quietly, as in `... | head`. */
void platform_survive_closed_output(void);
unsigned long platform_process_number(void);

/* Of stdout or stderr: whether a person reads it, on a terminal that understands the ANSI codes for colour. */
bool platform_is_terminal(FILE *stream);

enum { PLATFORM_INPUT_CLOSED = -1 };
/* Waits at most that long for standard input, and reads what has arrived. Returns the count, or INPUT_CLOSED. */
long platform_read_input(void *buffer, size_t capacity, int wait_ms);

/* Ctrl+C and its like take effect only once `work` has returned. */
void platform_without_interrupts(void (*work)(void *context), void *context);

/* Since some moment in the past. It never goes back. */
int64_t platform_milliseconds(void);
void platform_sleep(int milliseconds);
