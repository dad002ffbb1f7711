/* The code of the helpers that divide unsigned numbers. All do long division: the dividend's bits move into the
 * remainder one by one, and the quotient's bits take their place. Operands are often far smaller than their types
 * allow, so each helper first sees whether a narrower one will do. */
#include "compiler/opt/legalize/arithmetic/helper_kinds.h"

static void go_to_divider(HelperWriter *writer, Mnemonic mnemonic, unsigned left_bytes, unsigned right_bytes) {
    helper_call(writer, mnemonic,
                (HelperKind){HELPER_DIVIDE, (uint8_t)left_bytes, (uint8_t)right_bytes, 0, false, false});
}

static void go_to_digit(HelperWriter *writer, Mnemonic mnemonic) {
    helper_call(writer, mnemonic, (HelperKind){.operation = HELPER_DIVIDE_DIGIT});
}

/* Divides A * 256 + `left` by `right`, which is greater than A. Only a divisor over 128 lets the remainder grow past a
 * byte when it is doubled. */
static void write_digit(HelperWriter *writer) {
    NativeWriter *code = &writer->code;
    bool may_overflow = writer->needs.has_large_divisor;
    native_write(code, "asl left");
    if (writer->needs.is_fast) {
        if (may_overflow) native_write(code, "ldy right; bmi 9f");
        for (unsigned bit = 0; bit < 8; bit++) native_write(code, "rol a; cmp right; bcc 1f; sbc right; 1: rol left");
        native_write(code, "rts");
        if (!may_overflow) return;
    }
    native_write(code, "9: ldy #8");
    native_loop(code, 1, 8);
    native_write(code, may_overflow ? "rol a; bcs 2f; cmp right; bcc 3f; 2: sbc right; sec"
                                    : "rol a; cmp right; bcc 3f; sbc right");
    native_write(code, "3: rol left; dey; bne 1b; rts");
}

static void write_byte_by_byte(HelperWriter *writer) {
    NativeWriter *code = &writer->code;
    /* With no remainder to start from, it cannot overflow. */
    writer->needs.has_large_divisor = false;
    native_write(code, "sty right");
    if (writer->needs.is_fast) native_write(code, "cmp right; bcs 1f; ldy #0; sty left; rts; 1:");
    native_write(code, "sta left; lda #0");
    go_to_digit(writer, M_JMP);
}

static void write_word_by_byte(HelperWriter *writer) {
    NativeWriter *code = &writer->code;
    native_write(code, "sty right; ldy #0; cmp right; bcc 1f; ldy left; sty spare; sta left; lda #0");
    go_to_digit(writer, M_JSR);
    native_write(code, "ldy left; sty left+1; ldy spare; sty left");
    go_to_digit(writer, M_JMP);
    native_write(code, "1: sty left+1");
    go_to_digit(writer, M_JMP);
}

static void write_long_by_byte(HelperWriter *writer) {
    NativeWriter *code = &writer->code;
    native_write(code, "sta left+3; ora left+2; bne 1f; lda left+1");
    go_to_divider(writer, M_JMP, 2, 1);
    native_write(code, "1: lda left; sta spare+1; lda left+1; sta spare+2; lda left+2; sta left; lda left+3");
    go_to_divider(writer, M_JSR, 2, 1);
    native_write(code, "ldy left; sty left+2; ldy left+1; sty left+3; ldy spare+2; sty left");
    go_to_digit(writer, M_JSR);
    native_write(code, "ldy left; sty left+1; ldy spare+1; sty left");
    go_to_digit(writer, M_JMP);
}

static void try_narrower(HelperWriter *writer) {
    NativeWriter *code = &writer->code;
    unsigned count = writer->kind.left_bytes, size = writer->kind.right_bytes;
    native_write(code, "sta left+%u; lda right+%u", count - 1, size - 1);
    native_write(code, size == 2 ? "bne 1f; sta rest+1" : "ora right+2; bne 1f; sta rest+2; sta rest+3");
    native_write(code, "lda left+%u", count - 1);
    writer->needs.has_large_divisor = true;
    go_to_divider(writer, M_JMP, count, size / 2);
    native_write(code, "1:");
    if (count > size && writer->needs.is_fast) {
        native_write(code, "lda left+3; ora left+2; bne 1f; lda left+1");
        go_to_divider(writer, M_JMP, 2, 2);
        native_write(code, "1:");
    }
}

/* One step. The remainder's top byte is in A, and usually decides whether the divisor fits. */
static void subtract_if_it_fits(NativeWriter *code, unsigned top, bool may_overflow) {
    for (unsigned i = 0; i < top; i++) native_write(code, "rol rest+%u", i);
    native_write(code, "rol a; %s; cmp right+%u; bcc 3f; bne 2f", may_overflow ? "bcs 2f" : "", top);
    native_write(code, top == 1 ? "ldx rest; cpx right" : "tax; lda rest; cmp right");
    for (unsigned i = 1; i < top; i++) native_write(code, "lda rest+%u; sbc right+%u", i, i);
    native_write(code, "%s; bcc 3f; 2: tax", top == 1 ? "" : "txa");
    for (unsigned i = 0; i < top; i++) native_write(code, "lda rest+%u; sbc right+%u; sta rest+%u", i, i, i);
    native_write(code, "txa; sbc right+%u; %s; 3:", top, may_overflow ? "sec" : "");
}

/* The divisor's upper half is not zero here, so that many of the dividend's bytes go straight to the remainder. */
static void write_by_wide(HelperWriter *writer) {
    NativeWriter *code = &writer->code;
    unsigned size = writer->kind.right_bytes, half = size / 2, digits = writer->kind.left_bytes - half;
    try_narrower(writer);
    native_write(code, "sty right");
    for (unsigned i = 0; i < half; i++) native_write(code, "lda left+%u; sta rest+%u", digits + i, i);
    native_write(code, "lda #0; ldy #%u; asl left", 8 * digits);
    for (unsigned i = 1; i < digits; i++) native_write(code, "rol left+%u", i);
    for (unsigned i = 0; i < half; i++) native_write(code, "sta left+%u", digits + i);
    if (size == 4) native_write(code, "sta rest+2");
    native_loop(code, 1, 8 * digits);
    subtract_if_it_fits(code, size - 1, writer->kind.left_bytes > size);
    for (unsigned i = 0; i < digits; i++) native_write(code, "rol left+%u", i);
    native_write(code, "dey; bne 1b; sta rest+%u; lda rest; rts", size - 1);
}

void helper_write_division(HelperWriter *writer) {
    HelperKind kind = writer->kind;
    (kind.operation == HELPER_DIVIDE_DIGIT ? write_digit
     : kind.right_bytes > 1                ? write_by_wide
     : kind.left_bytes == 1                ? write_byte_by_byte
     : kind.left_bytes == 2                ? write_word_by_byte
                                           : write_long_by_byte)(writer);
}
