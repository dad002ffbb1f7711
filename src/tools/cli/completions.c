/* nespas completions: scripts for bash, zsh and fish, written from the tables of commands. */
#include <stdio.h>
#include <string.h>

#include "tools/cli/command.h"

/* The words that can stand for a value such as "ntsc|pal", with spaces between; NULL if it is no choice. */
static const char *choices_in(Arena *arena, const char *values) {
    if (!values || (!strchr(values, '|') && (!strchr(values, ',') || strchr(values, '=')))) return NULL;
    Text words = {.arena = arena};
    for (size_t length; (length = strcspn(values, "|,")); values += length + (values[length] != 0))
        if (*values < 'A' || *values > 'Z') text_printf(&words, "%s%.*s", words.length ? " " : "", (int)length, values);
    return text_string(&words);
}

/* For the inside of a shell's single quotes. Each of `special` gets a backslash, for what reads the word next. */
static const char *quoted(Arena *arena, const char *text, const char *special) {
    Text out = {.arena = arena};
    for (; *text; text++) {
        if (*text == '\'')
            text_printf(&out, "'\\''");
        else
            text_printf(&out, "%s%c", strchr(special, *text) ? "\\" : "", *text);
    }
    return text_string(&out);
}

/* A word that can come next: after "nespas", or after the first word of a command that has two. */
typedef struct {
    const char *group, *word, *summary;
} NextWord;

typedef ARRAY(NextWord) NextWords;

static NextWords list_words(Arena *arena) {
    NextWords words = {0};
    for (const Command *const *command = all_commands; *command; command++) {
        const char *name = (*command)->name, *space = strchr(name, ' ');
        const char *group = space ? string_format(arena, "%.*s", (int)(space - name), name) : "";
        if (space && (!words.count || strcmp(ARRAY_LAST(&words).group, group) != 0))
            ARRAY_PUSH(arena, &words, ((NextWord){"", group, "Several commands"}));
        ARRAY_PUSH(arena, &words, ((NextWord){group, space ? space + 1 : name, (*command)->summary}));
    }
    return words;
}

static void print_bash(Arena *arena) {
    puts("_nespas() {\n"
         "    local word=${COMP_WORDS[COMP_CWORD]} last=${COMP_WORDS[COMP_CWORD - 1]} choices=\n"
         "    local typed=\"${COMP_WORDS[*]:1:COMP_CWORD - 1}\"");
    NextWords words = list_words(arena);
    ARRAY_FOR (next, &words) printf("    [[ $typed == '%s' ]] && choices+=' %s'\n", next->group, next->word);
    puts("    case \"$typed \" in");
    for (const Command *const *command = all_commands; *command; command++) {
        const char *operands = choices_in(arena, (*command)->operands);
        printf("    '%s '*)\n        choices='%s'\n        [[ $word == -* ]] && choices='", (*command)->name,
               operands ? operands : "");
        OptionList options = command_options(arena, *command);
        ARRAY_FOR (option, &options) printf(" --%s", (*option)->name);
        puts("'");
        ARRAY_FOR (option, &options) {
            const char *choices = choices_in(arena, (*option)->values);
            if (choices) printf("        [[ $last == --%s ]] && choices='%s'\n", (*option)->name, choices);
        }
        puts("        ;;");
    }
    puts("    esac\n"
         "    read -rd '' -a COMPREPLY <<< \"$(compgen -W \"$choices\" -- \"$word\")\" || true\n"
         "}\n"
         "complete -o default -F _nespas nespas");
}

static void print_zsh_option(Arena *arena, const Option *option) {
    const char *choices = choices_in(arena, option->values);
    const char *value = !option->values ? "" : choices ? string_format(arena, ":value:(%s)", choices) : ":value:_files";
    const char *help = quoted(arena, option->help, "[]:\\");
    printf(" \\\n        '*--%s[%s]%s'", option->name, help, value);
    if (option->letter) printf(" '*-%c%s[%s]%s'", option->letter, *value ? "+" : "", help, value);
}

static void print_zsh(Arena *arena) {
    puts("#compdef nespas\n"
         "local typed=\"${words[2,CURRENT-1]}\" next=()");
    NextWords words = list_words(arena);
    ARRAY_FOR (next, &words)
        printf("[[ $typed == '%s' ]] && next+=('%s:%s')\n", next->group, next->word, quoted(arena, next->summary, ""));
    puts("case \"$typed \" in");
    for (const Command *const *command = all_commands; *command; command++) {
        int word_count = strchr((*command)->name, ' ') ? 2 : 1;
        const char *operands = choices_in(arena, (*command)->operands);
        printf("'%s '*)\n    shift %d words\n    ((CURRENT -= %d))\n    _arguments '*:operand:%s'", (*command)->name,
               word_count, word_count, operands ? string_format(arena, "(%s)", operands) : "_files");
        OptionList options = command_options(arena, *command);
        ARRAY_FOR (option, &options) print_zsh_option(arena, *option);
        puts("\n    ;;");
    }
    puts("*) _describe command next ;;\nesac");
}

static void print_fish(Arena *arena) {
    puts("function __nespas_typed\n"
         "    set -l words (commandline -opc)\n"
         "    string match -q -- $argv[1] \"$words[2..] \"\n"
         "end");
    NextWords words = list_words(arena);
    ARRAY_FOR (next, &words)
        printf("complete -c nespas -n '__nespas_typed \"%s \"' -f -a %s -d '%s'\n", next->group, next->word,
               quoted(arena, next->summary, "\\"));
    for (const Command *const *command = all_commands; *command; command++) {
        const char *start = string_format(arena, "complete -c nespas -n '__nespas_typed \"%s *\"'", (*command)->name);
        const char *operands = choices_in(arena, (*command)->operands);
        if (operands) printf("%s -f -a '%s'\n", start, operands);
        OptionList options = command_options(arena, *command);
        ARRAY_FOR (each, &options) {
            const Option *option = *each;
            const char *choices = choices_in(arena, option->values);
            printf("%s -l %s -d '%s'", start, option->name, quoted(arena, option->help, "\\"));
            if (option->letter) printf(" -s %c", option->letter);
            puts(choices ? string_format(arena, " -x -a '%s'", choices) : option->values ? " -r" : "");
        }
    }
}

static int run(Invocation *invocation) {
    static const struct {
        const char *name;
        void (*print)(Arena *arena);
    } shells[] = {{"bash", print_bash}, {"zsh", print_zsh}, {"fish", print_fish}};
    for (size_t i = 0; i < COUNT_OF(shells); i++) {
        if (strcmp(invocation->operands.items[0], shells[i].name) != 0) continue;
        shells[i].print(invocation->arena);
        return STATUS_DONE;
    }
    return command_misuse(invocation, "the shell is bash, zsh or fish, not '%s'", invocation->operands.items[0]);
}

const Command completions_command = {
    .name = "completions",
    .operands = "bash|zsh|fish",
    .least_operands = 1,
    .most_operands = 1,
    .summary = "Print a script that lets a shell complete nespas's commands and options",
    .example = "source <(nespas completions bash)",
    .run = run,
};
