/* Compiler directives: conditionals, includes and switches. */
#include <ctype.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "compiler/syntax/lexer.h"

enum { INCLUDE_COUNT_LIMIT = 2000 };

/* Those that only Free Pascal, Delphi or Turbo Pascal need. */
static const char ignored_directives[] =
    "align apptype asmmode bitpacking calling checkpointer codepage coperators debuginfo description endregion "
    "extendedsyntax fputype goto hint hints implicitexceptions includepath info inline iochecks librarypath "
    "localsymbols macro maxfpuregisters maxstacksize memory message minenumsize minstacksize modeswitch "
    "note notes objectchecks openstrings optimization overflowchecks packenum packrecords packset pointermath region "
    "resource smartlink stackframes static typedaddress typeinfo unitpath varstringchecks wait warn "
    "warning";

/* Those that later stages read from ModuleNode.directives. */
static const char deferred_directives[] = "board changed_cells mirroring sprites window_tiles";

static const char *skip_spaces(const char *text) { return text + strspn(text, " \t\r\n"); }

static const Name *take_word(Lexer *lexer, const char **text) {
    const char *start = skip_spaces(*text), *end = start;
    while (isalnum((unsigned char)*end) || *end == '_') end++;
    *text = skip_spaces(end);
    return names_intern(&lexer->syntax->names, start, (size_t)(end - start));
}

static bool take_character(const char **text, char character) {
    if (**text != character) return false;
    *text = skip_spaces(*text + 1);
    return true;
}

static bool *find_define(const Lexer *lexer, const Name *name) {
    return table_find(&lexer->defines, &name->key, sizeof name->key);
}

bool directive_is_defined(const Lexer *lexer, const Name *name) {
    const bool *flag = find_define(lexer, name);
    return flag && *flag;
}

void directive_define(Lexer *lexer, const char *name, bool is_defined) {
    const Name *word = take_word(lexer, &name);
    bool *flag = find_define(lexer, word);
    if (!flag) {
        flag = ARENA_NEW(lexer->syntax->arena, bool);
        table_add(lexer->syntax->arena, &lexer->defines, &word->key, sizeof word->key, flag);
    }
    *flag = is_defined;
}

bool lexer_is_active(const Lexer *lexer) {
    return !lexer->conditionals.count || ARRAY_LAST(&lexer->conditionals).is_active;
}

static bool switch_is_on(Switches switches, int letter) {
    return letter == 'r'   ? switches.checks_ranges
           : letter == 'b' ? switches.full_booleans
           : letter == 'h' ? switches.long_strings
           : letter == 'j' ? switches.writes_constants
                           : letter == 'c' && !switches.skips_asserts;
}

static void set_switch(Switches *switches, int letter, bool is_on) {
    if (letter == 'r') switches->checks_ranges = is_on;
    if (letter == 'b') switches->full_booleans = is_on;
    if (letter == 'h') switches->long_strings = is_on;
    if (letter == 'j') switches->writes_constants = is_on;
    if (letter == 'c') switches->skips_asserts = !is_on;
}

static bool holds(Lexer *lexer, const Name *directive, const char *text, Span span) {
    if (name_is(directive, "else")) return true;
    if (name_is(directive, "ifdef")) return directive_is_defined(lexer, take_word(lexer, &text));
    if (name_is(directive, "ifndef")) return !directive_is_defined(lexer, take_word(lexer, &text));
    if (name_is(directive, "ifopt"))
        return text[0] && switch_is_on(lexer->switches, tolower((unsigned char)text[0])) == (text[1] == '+');
    return condition_holds(lexer, span);
}

static bool obey_conditional(Lexer *lexer, const Name *name, const char *text, Span span) {
    if (name_is_among(name, "if ifdef ifndef ifopt")) {
        ARRAY_PUSH(lexer->syntax->arena, &lexer->conditionals,
                   (Conditional){.span = span, .is_settled = !lexer_is_active(lexer)});
    } else if (!name_is_among(name, "else elseif endif ifend")) {
        return false;
    } else if (!lexer->conditionals.count) {
        diag_remedy(lexer_report(lexer, DIAG_BAD_DIRECTIVE, span, "no conditional is open here"),
                    "remove it, or add the {$ifdef NAME} that it belongs to");
        return true;
    } else if (name_is_among(name, "endif ifend")) {
        lexer->conditionals.count--;
        return true;
    }
    Conditional *conditional = &ARRAY_LAST(&lexer->conditionals);
    conditional->is_active = !conditional->is_settled && holds(lexer, name, text, span);
    conditional->is_settled |= conditional->is_active;
    return true;
}

/* The text without the spaces and quotes around it. */
static const char *bare_argument(Lexer *lexer, const char *text) {
    text += *text == '\'' || *text == '"';
    size_t length = strlen(text);
    while (length && strchr(" \t\r\n'\"", text[length - 1])) length--;
    return string_format(lexer->syntax->arena, "%.*s", (int)length, text);
}

static bool is_being_read(const Lexer *lexer, uint32_t file) {
    const Sources *sources = lexer->syntax->diags->sources;
    const char *path = sources_file(sources, file)->path;
    ARRAY_FOR (input, &lexer->suspended)
        if (!strcmp(sources_file(sources, input->file)->path, path)) return true;
    return !strcmp(sources_file(sources, lexer->input.file)->path, path);
}

static void include(Lexer *lexer, const char *name, Span span) {
    Syntax *syntax = lexer->syntax;
    uint32_t file = 0;
    const char *const extensions[] = {"", ".inc", ".pp", ".pas"};
    int error = ENOENT;
    for (size_t i = 0; i < COUNT_OF(extensions) && error == ENOENT; i++)
        error = syntax_read_beside(syntax, lexer->input.file, string_format(syntax->arena, "%s%s", name, extensions[i]),
                                   &file);
    if (error) {
        diag_remedy(lexer_report(lexer, DIAG_BAD_INCLUDE, span, "cannot include '%s': %s", name, strerror(error)),
                    "the path is relative to the file that names it");
        if (syntax->is_editing) return;
    } else if (lexer->suspended.count >= INCLUDE_DEPTH_LIMIT) {
        diag_remedy(
            is_being_read(lexer, file)
                ? lexer_report(lexer, DIAG_BAD_INCLUDE, span, "'%s' includes itself", name)
                : lexer_report(lexer, DIAG_BAD_INCLUDE, span, "includes nest over %d deep", INCLUDE_DEPTH_LIMIT),
            "include each file once, from the main one");
    } else if (++lexer->include_count > INCLUDE_COUNT_LIMIT) {
        diag_remedy(lexer_report(lexer, DIAG_BAD_INCLUDE, span, "there are over %d includes", INCLUDE_COUNT_LIMIT),
                    "put what is repeated in a routine");
    } else {
        ARRAY_PUSH(syntax->arena, &lexer->suspended, lexer->input);
        lexer_open(lexer, file);
        return;
    }
    lexer->has_given_up = true;
}

static void set_mode(Lexer *lexer, const Name *mode, Span span) {
    if (!name_is_among(mode, "nsp objfpc fpc default tp delphi iso"))
        diag_remedy(lexer_report(lexer, DIAG_BAD_DIRECTIVE, span, "there is no mode '%s'", mode->text),
                    "write {$mode objfpc} or {$mode nsp}");
    switches_set_nsp(&lexer->switches, name_is(mode, "nsp"));
    lexer->switches.is_turbo = name_is_among(mode, "tp delphi iso");
    lexer->switches.long_strings = name_is(mode, "delphi");
    lexer->comments_nest = !lexer->switches.is_turbo;
}

static void set_loop_bound(Lexer *lexer, const char *text, Span span) {
    char *end;
    long bound = strtol(text, &end, 10);
    if (bound > 0 && bound <= UINT16_MAX && !*end)
        lexer->loop_bound = (uint32_t)bound;
    else
        diag_remedy(lexer_report(lexer, DIAG_BAD_DIRECTIVE, span, "a bound is a number from 1 to 65535"),
                    "write {$bound 8} before a loop that runs at most 8 times");
}

/* {$R+,B-} */
static void set_switches(Lexer *lexer, const char *text) {
    while (isalpha((unsigned char)text[0]) && (text[1] == '+' || text[1] == '-')) {
        set_switch(&lexer->switches, tolower((unsigned char)text[0]), text[1] == '+');
        text = skip_spaces(text + 2);
        take_character(&text, ',');
    }
}

void directive_obey(Lexer *lexer, const char *text, Span span) {
    const char *rest = text;
    const Name *name = take_word(lexer, &rest);
    if (obey_conditional(lexer, name, rest, span) || !lexer_is_active(lexer)) return;
    const char *argument = bare_argument(lexer, rest);
    bool is_on = !strcasecmp(argument, "on") || !strcmp(argument, "+");
    bool is_letter = isalpha((unsigned char)text[0]) && !isalpha((unsigned char)text[1]);

    if (is_letter && (text[1] == '+' || text[1] == '-')) {
        set_switches(lexer, text);
    } else if (name_is(name, "i") || name_is(name, "include")) {
        include(lexer, argument, span);
    } else if (name_is(name, "define") || name_is(name, "undef")) {
        directive_define(lexer, argument, name_is(name, "define"));
    } else if (name_is(name, "mode")) {
        set_mode(lexer, take_word(lexer, &rest), span);
    } else if (name_is(name, "rangechecks")) {
        set_switch(&lexer->switches, 'r', is_on);
    } else if (name_is(name, "assertions")) {
        set_switch(&lexer->switches, 'c', is_on);
    } else if (name_is(name, "longstrings")) {
        set_switch(&lexer->switches, 'h', is_on);
    } else if (name_is(name, "writeableconst")) {
        set_switch(&lexer->switches, 'j', is_on);
    } else if (name_is(name, "scopedenums")) {
        lexer->switches.scopes_enums = is_on;
    } else if (name_is(name, "booleval")) {
        set_switch(&lexer->switches, 'b', is_on);
    } else if (name_is(name, "warnings")) {
        lexer->switches.hides_warnings = !is_on;
    } else if (name_is(name, "push")) {
        ARRAY_PUSH(lexer->syntax->arena, &lexer->pushed_switches, lexer->switches);
    } else if (name_is(name, "pop")) {
        if (lexer->pushed_switches.count) lexer->switches = ARRAY_POP(&lexer->pushed_switches);
    } else if (name_is(name, "bound")) {
        set_loop_bound(lexer, argument, span);
    } else if (name_is(name, "error") || name_is(name, "fatal")) {
        lexer_report(lexer, DIAG_BAD_DIRECTIVE, span, "%s", argument);
    } else if (name_is_among(name, "l link linklib") && *argument) {
        diag_remedy(lexer_report(lexer, DIAG_NOT_SUPPORTED, span, "'%s' cannot be linked: " NO_OBJECT_FILES, argument),
                    NO_OBJECT_FILES_REMEDY);
        lexer->has_given_up = true;
    } else if (name_is_among(name, deferred_directives)) {
        ARRAY_PUSH(lexer->syntax->arena, &lexer->directives, (Directive){name, argument, span});
    } else if (!is_letter && !name_is_among(name, ignored_directives) && !lexer->switches.hides_warnings &&
               lexer->syntax->diags->warning_count < MESSAGE_LIMIT) {
        diag_remedy(lexer_report(lexer, DIAG_UNKNOWN_DIRECTIVE, span,
                                 "the directive '%s' is unknown, and has no effect", name->text),
                    "check its spelling; for a comment, put a space before the '$'");
    }
}
