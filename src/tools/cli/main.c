#include <ctype.h>
#include <stdio.h>
#include <string.h>

#include "platform/process.h"
#include "tools/cli/command.h"

static bool starts_with_word(const char *name, const char *word) {
    size_t length = strcspn(name, " ");
    return strlen(word) == length && !strncmp(name, word, length);
}

/* Lists the commands whose first word is `group`, or all of them. */
static void print_commands(FILE *stream, const char *group) {
    fprintf(stream, "Usage: nespas COMMAND ...\n\n");
    const char *example = group ? NULL : "nespas run game.pas";
    for (const Command *const *command = all_commands; *command; command++) {
        if (group && !starts_with_word((*command)->name, group)) continue;
        fprintf(stream, "  %-16s %s\n", (*command)->name, (*command)->summary);
        if (!example) example = (*command)->example;
    }
    fprintf(stream, "\n'nespas COMMAND --help' gives a command's options.\n\nExample:\n  %s\n", example);
}

static bool asks_for_help(const char *word) {
    return !strcmp(word, "--help") || !strcmp(word, "-h") || !strcmp(word, "help");
}

static int dispatch(int argc, char **argv) {
    if (argc > 2 && !strcmp(argv[1], "help") && isalpha((unsigned char)*argv[2]) && !asks_for_help(argv[2]))
        return argc > 3 ? dispatch(4, (char *[]){argv[0], argv[2], argv[3], "--help", NULL})
                        : dispatch(3, (char *[]){argv[0], argv[2], "--help", NULL});
    if (argc < 2 || asks_for_help(argv[1])) {
        print_commands(argc < 2 ? stderr : stdout, NULL);
        return argc < 2 ? STATUS_MISUSE : STATUS_DONE;
    }
    if (!strcmp(argv[1], "--version")) {
        puts("nespas " NESPAS_VERSION);
        return STATUS_DONE;
    }
    bool is_group = false;
    for (const Command *const *command = all_commands; *command; command++) {
        if (!starts_with_word((*command)->name, argv[1])) continue;
        const char *space = strchr((*command)->name, ' ');
        if (!space) return command_execute(*command, argc - 1, argv + 1);
        if (argc > 2 && !strcmp(space + 1, argv[2])) return command_execute(*command, argc - 2, argv + 2);
        is_group = true;
    }
    if (!is_group && strpbrk(argv[1], "./-")) return command_execute(&old_build_command, argc, argv);
    if (is_group && argc > 2 && asks_for_help(argv[2])) {
        print_commands(stdout, argv[1]);
        return STATUS_DONE;
    }
    if (is_group)
        fprintf(stderr, "nespas: '%s' needs one of these second words\n", argv[1]);
    else
        fprintf(stderr, "nespas: unknown command '%s'\n", argv[1]);
    print_commands(stderr, is_group ? argv[1] : NULL);
    return STATUS_MISUSE;
}

int main(int argc, char **argv) {
    platform_start(&argc, &argv);
    int status = dispatch(argc, argv);
    if (!fflush(stdout) && !ferror(stdout)) return status;
    fputs("nespas: cannot write to standard output; check that its disk has room\n", stderr);
    return STATUS_MISUSE;
}
