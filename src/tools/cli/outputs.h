/* Checks on the files that a command's options would write, made before the work. Each adds a diagnostic, and gives
 * false, if it fails. */
#pragma once

#include "tools/cli/command.h"

/* None of them is this file. */
bool outputs_spare(const Invocation *invocation, const char *input);
/* None of them is a file that the command line names as an input. Every command is checked for this. */
bool outputs_spare_inputs(const Invocation *invocation);
/* The same, for an output that no option names in full. */
bool output_spares_inputs(const Invocation *invocation, const char *output);
bool outputs_can_be_written(const Invocation *invocation);
