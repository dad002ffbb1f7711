#include "tools/cli/command.h"

#include <errno.h>
#include <getopt.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/diagnostics/diag_render.h"
#include "platform/process.h"
#include "tools/cli/outputs.h"

enum { ARENA_MEBIBYTES = 900, FIRST_LONG_OPTION = 256, MOST_DIAGNOSTICS_SHOWN = 50 };

const Command *const all_commands[] = {
#define COMMAND(name) &name##_command,
#include "tools/cli/commands.def"
#undef COMMAND
    NULL};

static const Option help_option = {"help", 'h', NULL, "show this help"};

OptionList command_options(Arena *arena, const Command *command) {
    OptionList list = {0};
    for (size_t i = 0; i < COUNT_OF(command->options); i++)
        for (const Option *option = command->options[i]; option && option->name; option++)
            ARRAY_PUSH(arena, &list, option);
    ARRAY_PUSH(arena, &list, &help_option);
    return list;
}

static void print_help(const Invocation *invocation) {
    const Command *command = invocation->command;
    printf("%s\n\nUsage: nespas %s %s%s[OPTION...]\n\n", command->summary, command->name, command->operands,
           *command->operands ? " " : "");
    OptionList list = command_options(invocation->arena, invocation->command);
    ARRAY_FOR (each, &list) {
        const Option *option = *each;
        const char *letter = option->letter ? string_format(invocation->arena, "-%c,", option->letter) : "";
        const char *name =
            string_format(invocation->arena, "--%s %s", option->name, option->values ? option->values : "");
        printf("  %-3s %-28s %s\n", letter, name, option->help);
    }
    printf("\nExample:\n  %s\n", command->example);
}

static const Option *find_option(const OptionList *list, int found) {
    if (found >= FIRST_LONG_OPTION) return list->items[found - FIRST_LONG_OPTION];
    ARRAY_FOR (option, list)
        if ((*option)->letter == found) return *option;
    return NULL;
}

int command_parse(Invocation *invocation, int argc, char **argv) {
    OptionList list = command_options(invocation->arena, invocation->command);
    struct option *names = ARENA_ARRAY(invocation->arena, struct option, list.count + 1);
    /* The '-' keeps operands in place, so that an option's second value is the next word. */
    Text letters = {.arena = invocation->arena};
    text_printf(&letters, "-:");
    for (uint32_t i = 0; i < list.count; i++) {
        const Option *option = list.items[i];
        names[i] = (struct option){option->name, option->values ? required_argument : no_argument, NULL,
                                   FIRST_LONG_OPTION + (int)i};
        if (option->letter) text_printf(&letters, "%c%s", option->letter, option->values ? ":" : "");
    }
    optind = 0; /* Starts getopt afresh. */
    for (int found; (found = getopt_long(argc, argv, text_string(&letters), names, NULL)) != -1;) {
        if (found == 1) {
            ARRAY_PUSH(invocation->arena, &invocation->operands, optarg);
            continue;
        }
        if (found == ':') return command_misuse(invocation, "'%s' needs a value", argv[optind - 1]);
        GivenOption given = {find_option(&list, found), optarg, NULL};
        if (!given.option && optopt && optopt < FIRST_LONG_OPTION)
            return command_misuse(invocation, "unknown option '-%c'", optopt);
        if (!given.option) return command_misuse(invocation, "unknown option '%s'", argv[optind - 1]);
        if (given.option->values && strchr(given.option->values, ' ')) {
            if (optind == argc)
                return command_misuse(invocation, "'--%s' needs two values: %s", given.option->name,
                                      given.option->values);
            given.second_value = argv[optind++];
        }
        ARRAY_PUSH(invocation->arena, &invocation->options, given);
        while (given.option->values && strstr(given.option->values, "...") && optind < argc && *argv[optind] != '-')
            ARRAY_PUSH(invocation->arena, &invocation->options, ((GivenOption){given.option, argv[optind++], NULL}));
    }
    for (; optind < argc; optind++) ARRAY_PUSH(invocation->arena, &invocation->operands, argv[optind]);
    return STATUS_DONE;
}

static int parse_and_run(Invocation *invocation, int argc, char **argv) {
    const Command *command = invocation->command;
    if (command_parse(invocation, argc, argv) != STATUS_DONE) return STATUS_MISUSE;
    if (option_given(invocation, help_option.name)) {
        print_help(invocation);
        return STATUS_DONE;
    }
    if (invocation->operands.count < command->least_operands)
        return command_misuse(invocation, "it needs %s", command->operands);
    if (invocation->operands.count > command->most_operands)
        return command_misuse(invocation, "'%s' is one word too many",
                              invocation->operands.items[command->most_operands]);
    if (!outputs_spare_inputs(invocation)) return command_report(invocation->diags);
    int status = command->run(invocation);
    int reported = command_report(invocation->diags);
    return status ? status : reported;
}

int command_execute(const Command *command, int argc, char **argv) {
    jmp_buf on_full;
    Arena arena = arena_create(MEBIBYTES(ARENA_MEBIBYTES));
    arena.on_full = &on_full;
    Sources sources = {.arena = &arena};
    Diags diags = {.arena = &arena, .sources = &sources};
    Invocation invocation = {.command = command, .arena = &arena, .diags = &diags};
    int status;
    if (setjmp(on_full)) {
        fprintf(stderr, "nespas: error[%s]: the input needs more than %d MiB of memory, or more than the system has\n",
                diag_code(DIAG_PROGRAM_TOO_LARGE), ARENA_MEBIBYTES);
        status = STATUS_FAULT;
    } else {
        status = parse_and_run(&invocation, argc, argv);
    }
    arena_destroy(&arena);
    return status;
}

static const GivenOption *last_given(const Invocation *invocation, const char *name) {
    for (uint32_t i = invocation->options.count; i-- > 0;)
        if (!strcmp(invocation->options.items[i].option->name, name)) return &invocation->options.items[i];
    return NULL;
}

bool option_given(const Invocation *invocation, const char *name) { return last_given(invocation, name) != NULL; }

const char *option_value(const Invocation *invocation, const char *name, const char *otherwise) {
    const GivenOption *given = last_given(invocation, name);
    return given ? given->value : otherwise;
}

bool option_integer(const Invocation *invocation, const char *name, long least, long most, long *number) {
    const char *value = option_value(invocation, name, NULL);
    if (!value) return true;
    char *end;
    errno = 0;
    *number = strtol(value, &end, 10);
    if (!errno && end != value && !*end && *number >= least && *number <= most) return true;
    command_misuse(invocation, "'--%s' takes a whole number from %ld to %ld, not '%s'", name, least, most, value);
    return false;
}

bool option_real(const Invocation *invocation, const char *name, double least, double most, double *number) {
    const char *value = option_value(invocation, name, NULL);
    if (!value) return true;
    char *end;
    *number = strtod(value, &end);
    if (end != value && !*end && *number >= least && *number <= most) return true;
    command_misuse(invocation, "'--%s' takes a number from %g to %g, not '%s'", name, least, most, value);
    return false;
}

void command_print_json(json_t *report, size_t indent) {
    json_dumpf(report, stdout, JSON_INDENT(indent) | JSON_REAL_PRECISION(6));
    putchar('\n');
    json_decref(report);
}

int command_misuse(const Invocation *invocation, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *name = invocation->command->name;
    fprintf(stderr, "nespas %s: %s\nSee 'nespas %s --help'.\n", name,
            string_vformat(invocation->arena, format, arguments), name);
    va_end(arguments);
    return STATUS_MISUSE;
}

int command_report(Diags *diags) {
    const char *no_color = getenv("NO_COLOR");
    bool in_color = platform_is_terminal(stderr) && !(no_color && *no_color);
    int status = STATUS_DONE;
    uint32_t shown[2] = {0}, hidden = 0;
    ARRAY_FOR (each, &diags->list) {
        const Diag *diag = *each;
        bool is_warning = diag_is_warning(diag->kind);
        if (!is_warning) status = MAX(status, diag->is_access_failure ? STATUS_MISUSE : STATUS_FAULT);
        if (shown[is_warning]++ >= MOST_DIAGNOSTICS_SHOWN) {
            hidden++;
            continue;
        }
        Text text = {.arena = diags->arena};
        diag_render(&text, diags->sources, diag, in_color);
        fputs(text_string(&text), stderr);
    }
    if (hidden) fprintf(stderr, "nespas: %u more not shown\n", hidden);
    diags->list.count = diags->error_count = diags->warning_count = 0;
    return status;
}
