#include "base/diagnostics/diag.h"

const char *diag_code(DiagKind kind) {
    static const char *const codes[] = {
#define DIAGNOSTIC(name, code) code,
#include "base/diagnostics/diagnostics.def"
#undef DIAGNOSTIC
    };
    return codes[kind];
}

bool diag_is_warning(DiagKind kind) { return diag_code(kind)[0] == 'W'; }

static Diag *append(Diags *diags, Diag value) {
    Diag *diag = arena_copy(diags->arena, &value, 1, sizeof value);
    diag->arena = diags->arena;
    ARRAY_PUSH(diags->arena, &diags->list, diag);
    if (diag_is_warning(diag->kind))
        diags->warning_count++;
    else
        diags->error_count++;
    return diag;
}

Diag *diag_vadd(Diags *diags, DiagKind kind, Span span, const char *format, va_list arguments) {
    return append(diags,
                  (Diag){.kind = kind, .span = span, .message = string_vformat(diags->arena, format, arguments)});
}

Diag *diag_add(Diags *diags, DiagKind kind, Span span, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    Diag *diag = diag_vadd(diags, kind, span, format, arguments);
    va_end(arguments);
    return diag;
}

Diag *diag_unseen(Arena *arena) { return arena_copy(arena, &(Diag){.arena = arena}, 1, sizeof(Diag)); }

Diag *diag_add_file(Diags *diags, DiagKind kind, const char *path, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *message = string_vformat(diags->arena, format, arguments);
    va_end(arguments);
    return append(
        diags, (Diag){.kind = kind, .path = path ? string_format(diags->arena, "%s", path) : NULL, .message = message});
}

void diag_note(Diag *diag, Span span, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    ARRAY_PUSH(diag->arena, &diag->notes, (DiagNote){span, string_vformat(diag->arena, format, arguments)});
    va_end(arguments);
}

void diag_remedy(Diag *diag, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    diag->remedy = string_vformat(diag->arena, format, arguments);
    va_end(arguments);
}
