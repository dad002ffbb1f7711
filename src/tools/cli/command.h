/* What a command is: one table that parses its options and prints its help, and a function. */
#pragma once

#include <jansson.h>

#include "base/diagnostics/diag.h"

typedef enum { STATUS_DONE = 0, STATUS_FAULT = 1, STATUS_MISUSE = 2 } Status;

/* A list of options ends with a zeroed one. */
typedef struct {
    const char *name;
    char letter;        /* The short form, or 0. */
    const char *values; /* As help shows them: NULL, "FILE", "FILE..." or two words such as "KIND FILE". */
    const char *help;
} Option;

#define JSON_OPTION                                                                                                    \
    { "json", 0, NULL, "print the report as JSON" }

typedef struct {
    const Option *option;
    const char *value, *second_value;
} GivenOption;

typedef struct Command Command;

/* One run of a command. The arena and the diagnostics last until the program ends. */
typedef struct {
    const Command *command;
    Arena *arena;
    Diags *diags;
    ARRAY(GivenOption) options;
    ARRAY(const char *) operands;
} Invocation;

struct Command {
    const char *name;     /* One word, or two such as "art sprites". */
    const char *operands; /* As help shows them. */
    uint32_t least_operands, most_operands;
    const char *summary, *example;
    const Option *options[4]; /* Up to four lists, so that commands can share them. */
    /* Returns the exit status. Diagnostics that it has not printed are printed after it. */
    int (*run)(Invocation *invocation);
};

#define COMMAND(name) extern const Command name##_command;
#include "tools/cli/commands.def"
#undef COMMAND
/* In the order of commands.def, and then NULL. */
extern const Command *const all_commands[];
/* `nespas SOURCE -o ROM`, with no command word. */
extern const Command old_build_command;

typedef ARRAY(const Option *) OptionList;
/* Its lists joined, and then --help. */
OptionList command_options(Arena *arena, const Command *command);

/* Parses the words after the command's name (argv[0] is skipped) and runs it. */
int command_execute(const Command *command, int argc, char **argv);
/* Adds more words, likewise, to an invocation's options and operands. Returns an exit status. */
int command_parse(Invocation *invocation, int argc, char **argv);

bool option_given(const Invocation *invocation, const char *name);
/* The last value given, or `otherwise`. */
const char *option_value(const Invocation *invocation, const char *name, const char *otherwise);
/* Leaves `number` alone if the option is absent. A wrong value is reported as misuse and gives false. */
bool option_integer(const Invocation *invocation, const char *name, long least, long most, long *number);
bool option_real(const Invocation *invocation, const char *name, double least, double most, double *number);

/* Prints the value and releases it. With an indent of 0 it takes one line. */
void command_print_json(json_t *report, size_t indent);
/* Prints what is wrong with the command line, and returns STATUS_MISUSE. */
int command_misuse(const Invocation *invocation, const char *format, ...) PRINTF_LIKE(2, 3);
/* Prints the diagnostics and empties their list. Returns the status that they call for. */
int command_report(Diags *diags);
