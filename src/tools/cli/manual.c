/* nespas manual: the man page, written from the tables of commands. */
#include <stdio.h>

#include "tools/cli/command.h"

/* Keeps roff from reading requests and escapes in the text, and from printing its hyphens as dashes. */
static void print_text(const char *text) {
    fputs("\\&", stdout);
    for (; *text; text++) {
        if (*text == '\\')
            fputs("\\e", stdout);
        else if (*text == '\'')
            fputs("\\(aq", stdout);
        else if (*text == '-')
            fputs("\\-", stdout);
        else if (*text == '\n')
            fputs("\n\\&", stdout);
        else
            putchar(*text);
    }
}

static void print_option(const Option *option) {
    puts(".TP");
    if (option->letter) printf("\\fB\\-%c\\fR, ", option->letter);
    fputs("\\fB\\-\\-", stdout);
    print_text(option->name);
    fputs("\\fI ", stdout);
    print_text(option->values ? option->values : "");
    puts("\\fR");
    print_text(option->help);
    putchar('\n');
}

static void print_command(const Command *command, Arena scratch) {
    fputs(".SS\n", stdout);
    print_text(string_format(&scratch, "nespas %s %s\n", command->name, command->operands));
    print_text(command->summary);
    putchar('\n');
    OptionList options = command_options(&scratch, command);
    for (uint32_t i = 0; i + 1 < options.count; i++) print_option(options.items[i]);
    puts(".PP\nExample:\n.EX");
    print_text(string_format(&scratch, "  %s", command->example));
    puts("\n.EE");
}

static int run(Invocation *invocation) {
    puts(".TH NESPAS 1 \"\" \"nespas " NESPAS_VERSION "\"\n"
         ".SH NAME\n"
         "nespas \\- Pascal compiler and console for the NES\n"
         ".SH SYNOPSIS\n"
         ".B nespas\n"
         ".IR COMMAND \" [\" OPERAND \"...] [\" OPTION ...]\n"
         ".br\n"
         ".B nespas \\-\\-version\n"
         ".SH DESCRIPTION\n"
         "Compiles Pascal and PNG art to NES ROMs, and plays, profiles and examines them on a built-in console.\n"
         "Every command takes\n"
         ".BR \\-\\-help .\n"
         ".SH COMMANDS");
    for (const Command *const *command = all_commands; *command; command++) print_command(*command, *invocation->arena);
    puts(".SH EXIT STATUS\n"
         ".TP\n0\nDone.\n"
         ".TP\n1\nThe input has a fault: a compile error, a finding or a failed test.\n"
         ".TP\n2\nThe command line is wrong, or a file cannot be read or written.\n"
         ".PP\nA console program that is run gives the status of its\n.BR halt .\n"
         ".SH ENVIRONMENT\n"
         ".TP\n.B NO_COLOR\nIf it is set and not empty, messages have no colour.\n"
         ".SH SEE ALSO\n"
         "The whole manual and the example games are in\n"
         ".IR share/doc/nespas ,\n"
         "under the prefix where nespas is installed.");
    return STATUS_DONE;
}

const Command manual_command = {
    .name = "manual",
    .operands = "",
    .summary = "Print the man page, as roff",
    .example = "nespas manual | man -l -",
    .run = run,
};
