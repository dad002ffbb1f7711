/* What a library can add to the language. The checker knows Pascal alone, and calls these hooks at the places where a
 * library's own rules have a say. compiler/nes/hooks.c fills them in. Every hook must be there. */
#pragma once

#include "compiler/check/program.h"

typedef struct Checker Checker;

/* The state of the rules, which whoever fills in the hooks defines. */
typedef struct LibraryRules LibraryRules;

typedef struct {
    const char *spelling;
    bool is_library_only;
} AttributeSpec;

typedef struct {
    /* The unit that a program reaches as NAME.x with no `uses`. It is lib/NAME/NAME.pas, and it passes on to the
     * program those exports of the units that it uses that start with a small letter. */
    const char *unit_name;
    /* Further attributes, whose kinds count on from ATTRIBUTE_KIND_COUNT. */
    const AttributeSpec *attributes;
    uint32_t attribute_count;

    /* Before any unit is loaded. It sets Checker.rules. */
    void (*begin)(Checker *checker, const char *source_path, const void *options);
    /* When all of the user's code is checked, and before any body of the library is. */
    void (*settle)(Checker *checker);
    /* When every body that the program reaches is checked, and none had an error. */
    void (*finish)(Checker *checker);

    /* Before the symbol gets the attribute. */
    void (*note_attribute)(Checker *checker, Symbol *symbol, const Attribute *attribute);
    /* Each value that is stored, passed or cast. */
    void (*note_value)(Checker *checker, const Expr *value);

    /* Each of these gives the result in the checker's place, or NULL to leave the matter to it. */
    /* `a.b`, before `a` is looked up. */
    Expr *(*check_qualified)(Checker *checker, const ExprNode *node);
    Expr *(*check_member)(Checker *checker, const Expr *owner, Identifier name, Span span);
    Expr *(*check_element)(Checker *checker, const Expr *array, const Expr *index, Span span);
    /* A call by name, or a cast to a named type, before its arguments are checked. */
    Expr *(*check_call)(Checker *checker, Symbol *callee, const ExprNodes *arguments, Span span);
    /* `callee` is NULL in a call through a variable. */
    Expr *(*check_argument)(Checker *checker, Symbol *callee, const Symbol *parameter, const ExprNode *node);
    /* A call by name that has no fault. The hook may also change it, and give NULL. */
    Expr *(*replace_call)(Checker *checker, Expr *call);

    /* `const Name = value`. True if the hook has given the symbol its meaning. */
    bool (*define_constant)(const Checker *checker, Symbol *constant, const Expr *value);
    /* For a call that stands as a statement. True after reporting that its result must be used. */
    bool (*refuses_dropped_result)(Checker *checker, const Symbol *callee, Span span);

    /* For an editor: what check_member and check_qualified accept after this name. `symbol` is NULL for a name that
     * means nothing in Pascal. For a record's type, it is the fields that a program can have by naming them. */
    Symbols (*list_members)(Checker *checker, const Name *name, const Symbol *symbol);
} Extension;
