/* nes.binary: any file, as an array of bytes. */
#include "compiler/nes/rules.h"

static Expr *read_binary(Checker *checker, const Expr *call) {
    const char *path = asset_path(checker, call);
    Bytes content;
    if (!art_read(&checker->rules->catalog->files, path, &content)) {
        diag_note(ARRAY_LAST(&checker->diags->list), call->span, "the program names it here");
    } else if (!content.size || content.size > TYPE_SIZE_LIMIT) {
        diag_remedy(report(checker, DIAG_TYPE_TOO_LARGE, call->span, "%s has %zu bytes, and an array holds 1 to %d",
                           path, content.size, TYPE_SIZE_LIMIT),
                    "check that this is the file you meant");
    } else {
        return asset_array(checker, call, content, NO_ENTRY);
    }
    return expr_error(checker, call->span);
}

const AssetKind binary_kind = {.make = read_binary};
