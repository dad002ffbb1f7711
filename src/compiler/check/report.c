/* Wording and adding the checker's diagnostics. */
#include <inttypes.h>

#include "compiler/check/checker.h"

enum { EXCERPT_LIMIT = 60 };

Diag *report(Checker *checker, DiagKind kind, Span span, const char *format, ...) {
    if (checker->diags->error_count >= MESSAGE_LIMIT) {
        checker->muted_errors += !diag_is_warning(kind);
        return diag_unseen(checker->arena);
    }
    va_list arguments;
    va_start(arguments, format);
    Diag *diag = diag_vadd(checker->diags, kind, span, format, arguments);
    va_end(arguments);
    return diag;
}

Diag *warn(Checker *checker, Switches switches, DiagKind kind, Span span, const char *format, ...) {
    bool is_users = span.file && !sources_file(checker->diags->sources, span.file)->is_library;
    if (!is_users || switches.hides_warnings || checker->diags->warning_count >= MESSAGE_LIMIT)
        return diag_unseen(checker->arena);
    va_list arguments;
    va_start(arguments, format);
    Diag *diag = diag_vadd(checker->diags, kind, span, format, arguments);
    va_end(arguments);
    return diag;
}

Diag *report_count(Checker *checker, DiagKind kind, Span span, const char *callee, Range wanted, uint32_t count) {
    int64_t nearest = count < wanted.low ? wanted.low : wanted.high;
    return report(checker, kind, span, "'%s' takes %s%d argument%s, and is given %u", callee,
                  wanted.low == wanted.high ? ""
                  : count < wanted.low      ? "at least "
                                            : "at most ",
                  (int)nearest, nearest == 1 ? "" : "s", count);
}

bool enter_level(Checker *checker, Span span) {
    /* The parser has bounded each declaration, but one can lead to another. */
    if (++checker->depth <= NESTING_LIMIT + 100) return true;
    diag_remedy(report(checker, DIAG_NESTED_TOO_DEEPLY, span, "declarations depend on each other too deeply here"),
                "declare each name above its first use");
    return false;
}

const char *describe(Checker *checker, const Type *type) { return type_describe(checker->arena, type); }

const char *describe_value(Checker *checker, const Type *type, int64_t value, bool in_hex) {
    if (type->kind == TYPE_FIXED) return describe_256ths(checker, value);
    if (type->kind == TYPE_BOOLEAN) return value ? "true" : "false";
    if (type->kind == TYPE_CHAR && value >= ' ' && value < 0x7F)
        return string_format(checker->arena, "'%c'", (int)value);
    if (type->kind == TYPE_ENUM) {
        ARRAY_FOR (member, &type->base->members)
            if ((*member)->value->value == value) return (*member)->name->text;
    }
    if (in_hex && value >= 0) return string_format(checker->arena, "$%02" PRIX64, (uint64_t)value);
    return string_format(checker->arena, "%s%" PRId64, type->kind == TYPE_CHAR ? "#" : "", value);
}

const char *source_text(Checker *checker, Span span) {
    if (!span.file) return "";
    const char *chars = sources_file(checker->diags->sources, span.file)->chars + span.start;
    uint32_t length = 0;
    while (length < MIN(span.end - span.start, (uint32_t)EXCERPT_LIMIT) && chars[length] != '\n' &&
           chars[length] != '\r')
        length++;
    return string_format(checker->arena, "%.*s%s", (int)length, chars, length < span.end - span.start ? "..." : "");
}
