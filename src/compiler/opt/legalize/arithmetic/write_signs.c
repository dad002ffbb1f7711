/* The code of the helpers that take signed operands. They go straight to the unsigned helper if neither is negative.
 * Otherwise they give it the magnitudes, and mend the signs of its results. */
#include "compiler/opt/legalize/arithmetic/helper_kinds.h"

static bool has_two_signs(HelperKind kind) { return kind.left_is_signed && kind.right_is_signed; }

static void go_to_unsigned(HelperWriter *writer, Mnemonic mnemonic) {
    HelperKind kind = writer->kind;
    kind.left_is_signed = kind.right_is_signed = false;
    helper_call(writer, mnemonic, kind);
}

/* Where only one operand can be negative, it is, and nothing needs testing. */
static void negate_if(HelperWriter *writer, const char *sign, unsigned sign_byte, const char *variable,
                      unsigned bytes) {
    if (has_two_signs(writer->kind)) native_write(&writer->code, "lda %s+%u; bpl 1f", sign, sign_byte);
    native_negate(&writer->code, variable, bytes);
    native_write(&writer->code, "1:");
}

/* A result can need a byte more than its operand: 255 div -1 is one. */
static void clear_extra_bytes(HelperWriter *writer) {
    HelperKind kind = writer->kind;
    HelperNeeds needs = writer->needs;
    if (needs.quotient_bytes <= kind.left_bytes && needs.remainder_bytes <= kind.right_bytes) return;
    native_write(&writer->code, "ldx #0");
    for (unsigned i = kind.left_bytes; i < needs.quotient_bytes; i++) native_write(&writer->code, "stx left+%u", i);
    for (unsigned i = kind.right_bytes; i < needs.remainder_bytes; i++) native_write(&writer->code, "stx rest+%u", i);
}

static void mend_results(HelperWriter *writer) {
    NativeWriter *code = &writer->code;
    HelperKind kind = writer->kind;
    HelperNeeds needs = writer->needs;
    if (kind.operation == HELPER_MULTIPLY) {
        native_write(code, "sta rest+%u", kind.product_bytes - 1u);
        negate_if(writer, "sign", 0, "rest", kind.product_bytes);
        native_write(code, "lda rest+%u; rts", kind.product_bytes - 1u);
        return;
    }
    if (needs.remainder_bytes) native_write(code, "sta rest");
    if (needs.quotient_bytes) negate_if(writer, "sign", 0, "left", needs.quotient_bytes);
    if (needs.remainder_bytes && kind.left_is_signed) negate_if(writer, "sign", 1, "rest", needs.remainder_bytes);
    native_write(code, needs.remainder_bytes ? "lda rest; rts" : "rts");
}

void helper_write_signed(HelperWriter *writer) {
    NativeWriter *code = &writer->code;
    HelperKind kind = writer->kind;
    unsigned left_top = kind.left_bytes - 1u, right_top = kind.right_bytes - 1u;
    if (kind.operation == HELPER_DIVIDE) clear_extra_bytes(writer);
    if (kind.left_is_signed) native_write(code, "cmp #0; bmi 9f");
    if (kind.right_is_signed) native_write(code, right_top ? "bit right+%u; bmi 9f" : "cpy #%u; bmi 9f", right_top);
    go_to_unsigned(writer, M_JMP);

    native_write(code, "9: sta left+%u; %s", left_top, kind.right_is_signed ? "sty right" : "");
    if (has_two_signs(kind)) native_write(code, "sta sign+1; eor right+%u; sta sign", right_top);
    if (kind.left_is_signed) negate_if(writer, "left", left_top, "left", kind.left_bytes);
    if (kind.right_is_signed) negate_if(writer, "right", right_top, "right", kind.right_bytes);
    /* Negating only the left operand leaves its top byte in A, and Y as it was. */
    if (kind.right_is_signed) native_write(code, "lda left+%u; ldy right", left_top);
    go_to_unsigned(writer, M_JSR);
    mend_results(writer);
}
