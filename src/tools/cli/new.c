/* nespas new. */
#include <ctype.h>
#include <stdio.h>
#include <string.h>

#include "base/embedded.h"
#include "base/path.h"
#include "platform/paths.h"
#include "tools/cli/command.h"
#include "tools/host/file.h"
#include "tools/scripts/test_files.h"

/* The template's files of this name take the game's. */
static const char stem[] = "game.";

/* `hello/` and `hello.pas` both mean `hello`. */
static const char *folder_of(Arena *arena, const char *word) {
    const char *folder = path_trimmed(arena, word);
    return path_has_extension(word, ".pas") ? path_with_extension(arena, folder, "") : folder;
}

/* The test names the game between double quotes, on one line, where a leading dash would make it a flag. */
static bool is_usable(const char *name) {
    for (const char *at = name; *at; at++)
        if ((unsigned char)*at < ' ' || *at == '"') return false;
    return *name && *name != '.' && *name != '-';
}

/* Games of one name share their saves in a browser, so each gets its own. The ending keeps it from being a keyword. */
static const char *heading_for(Arena *arena, const char *name) {
    Text heading = {.arena = arena};
    for (const char *at = name; *at; at++)
        if (heading.length ? isalnum((unsigned char)*at) : isalpha((unsigned char)*at))
            text_printf(&heading, "%c", heading.length && isalnum((unsigned char)at[-1]) ? *at : toupper(*at));
    return string_format(arena, "program %sGame;", heading.length ? text_string(&heading) : "My");
}

static const char *replaced(Arena *arena, const char *text, const char *old, const char *new) {
    const char *place = strstr(text, old);
    return place ? string_format(arena, "%.*s%s%s", (int)(place - text), text, new, place + strlen(old)) : text;
}

static OutputFile instantiate(Arena *arena, const EmbeddedFile *file, const char *folder, const char *name) {
    if (strncmp(file->name, stem, strlen(stem)) != 0)
        return (OutputFile){path_join(arena, folder, file->name), file->content};
    const char *text = replaced(arena, (const char *)file->content.data, "program Starfall;", heading_for(arena, name));
    text = replaced(arena, text, "\"game.pas\"", string_format(arena, "\"%s.pas\"", name));
    return (OutputFile){string_format(arena, "%s/%s%s", folder, name, path_extension(file->name)),
                        {(const uint8_t *)text, strlen(text)}};
}

static const char *as_shell_word(Arena *arena, const char *path) {
    if (!platform_shell_has_single_quotes)
        return strpbrk(path, " &()^;,='`$") ? string_format(arena, "\"%s\"", path) : path;
    if (!strpbrk(path, " \t\n!\"#$&'()*;<>?[\\]^`{|}~")) return path;
    Text word = {.arena = arena};
    text_printf(&word, "'");
    for (; *path; path++) text_append(&word, *path == '\'' ? "'\\''" : path, *path == '\'' ? 4 : 1);
    text_printf(&word, "'");
    return text_string(&word);
}

static int run_new(Invocation *invocation) {
    Arena *arena = invocation->arena;
    const char *folder = folder_of(arena, invocation->operands.items[0]), *name = path_name(folder);
    if (!is_usable(name))
        return command_misuse(invocation,
                              "a game's name cannot be empty, start with '.' or '-', or hold a double quote "
                              "or a control character");
    if (is_test_name(string_format(arena, "%s.pas", name)))
        return command_misuse(invocation,
                              "'nespas test' would take %s.pas for a test; choose a name that does not "
                              "start with 'test_' or end with '_test'",
                              name);
    ARRAY(OutputFile) files = {0};
    for (const EmbeddedFile *file = template_files; file->name; file++) {
        ARRAY_PUSH(arena, &files, instantiate(arena, file, folder, name));
        if (!file_exists(ARRAY_LAST(&files).path)) continue;
        return command_misuse(invocation, "%s exists already, so nothing was written; choose another name",
                              ARRAY_LAST(&files).path);
    }
    if (!files_write(invocation->diags, files.items, files.count)) return command_report(invocation->diags);
    const char *source = string_format(arena, "%s/%s.pas", folder, name);
    printf("Made %s, with its art and a test.\n\nPlay it:  nespas run %s --watch\nTest it:  nespas test %s\n", source,
           as_shell_word(arena, source), as_shell_word(arena, folder));
    return STATUS_DONE;
}

const Command new_command = {
    .name = "new",
    .operands = "NAME",
    .least_operands = 1,
    .most_operands = 1,
    .summary = "Start a game: a folder with a small program, its art and a test",
    .example = "nespas new hello",
    .run = run_new,
};
