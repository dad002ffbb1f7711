/* The code of the helpers that multiply unsigned numbers. */
#include "compiler/opt/legalize/arithmetic/helper_kinds.h"

/* The low byte of A times Y. It stops at A's highest bit, so small numbers are quick. It changes only `spare`. */
static void write_low_byte(HelperWriter *writer) {
    NativeWriter *code = &writer->code;
    /* The high byte of a small negative word. */
    if (writer->needs.is_fast) native_write(code, "cmp #255; bne 1f; dey; tya; eor #255; rts; 1:");
    native_write(code, "sta spare; sty spare+1; lda #0; jmp 3f; 1: clc; adc spare+1; 2: asl spare+1");
    native_loop(code, 3, 9);
    native_write(code, "lsr spare; bcs 1b; bne 2b; rts");
}

/* A times Y. Each step adds Y to the high byte if the multiplier's next bit is set, and shifts both bytes right: the
 * product's low byte moves into `rest` as the multiplier moves out. It changes only `rest` and `spare`. */
static void write_bytes(HelperWriter *writer) {
    NativeWriter *code = &writer->code;
    if (!writer->needs.is_fast) {
        native_write(code, "sty spare; lsr a; sta rest; lda #0; ldy #8");
        native_loop(code, 1, 8);
        native_write(code, "bcc 2f; clc; adc spare; 2: ror a; ror rest; dey; bne 1b; rts");
        return;
    }
    /* The carry is set at each addition, so the addend is one less. */
    native_write(code, "lsr a; sta rest; tya; beq 9f; dey; sty spare; bcs 1f; lda #0; 1: lsr a; ror rest");
    for (unsigned bit = 1; bit < 8; bit++) native_write(code, "bcc 1f; adc spare; 1: ror a; ror rest");
    native_write(code, "rts; 9: sta rest; rts");
}

/* Adds `left` for each set bit of `right`, doubling it, until no bit is left. The product's top byte stays in A. */
static void write_by_bits(HelperWriter *writer) {
    NativeWriter *code = &writer->code;
    HelperKind kind = writer->kind;
    unsigned top = kind.product_bytes - 1u;
    native_write(code, "lda #0");
    for (unsigned i = kind.left_bytes; i <= top; i++) native_write(code, "sta left+%u", i);
    for (unsigned i = 0; i < top; i++) native_write(code, "sta rest+%u", i);
    native_write(code, "jmp 3f; 1: tay; clc");
    for (unsigned i = 0; i < top; i++) native_write(code, "lda rest+%u; adc left+%u; sta rest+%u", i, i, i);
    native_write(code, "tya; adc left+%u; 2: asl left", top);
    for (unsigned i = 1; i <= top; i++) native_write(code, "rol left+%u", i);
    native_loop(code, 3, 8u * kind.right_bytes + 1);
    for (unsigned i = kind.right_bytes; i-- > 0;)
        native_write(code, "%s right+%u", i + 1 == kind.right_bytes ? "lsr" : "ror", i);
    native_write(code, "bcs 1b; bne 2b");
    for (unsigned i = 1; i < kind.right_bytes; i++) native_write(code, "ldy right+%u; bne 2b", i);
    native_write(code, "rts");
}

static void multiply_bytes(HelperWriter *writer, uint8_t product_bytes) {
    helper_call(writer, M_JSR, (HelperKind){HELPER_MULTIPLY, 1, 1, product_bytes, false, false});
}

/* Adds the product of one byte of each operand, unless an upper byte is zero, as it often is. */
static void add_piece(HelperWriter *writer, unsigned left, unsigned right) {
    NativeWriter *code = &writer->code;
    unsigned at = left + right, top = writer->kind.product_bytes - 1u;
    if (left)
        native_write(code, "lda left+%u; beq 1f; ldy right+%u; %s", left, right, right ? "beq 1f" : "");
    else
        native_write(code, "lda right+%u; beq 1f; ldy left", right);
    multiply_bytes(writer, at == top ? 1 : 2);
    if (at == top)
        native_write(code, "clc; adc rest+%u; sta rest+%u", top, top);
    else
        native_write(code, "tay; lda rest; clc; adc rest+%u; sta rest+%u; tya; adc rest+%u; sta rest+%u", at, at,
                     at + 1, at + 1);
    if (at + 2 <= top) native_write(code, "bcc 1f; inc rest+%u", at + 2);
    native_write(code, "1:");
}

/* Long multiplication with bytes as digits. Each piece passes through the low byte of `rest`, so that of the first,
 * which is the result's, waits meanwhile. */
static void write_by_bytes(HelperWriter *writer) {
    NativeWriter *code = &writer->code;
    HelperKind kind = writer->kind;
    native_write(code, "lda left");
    multiply_bytes(writer, 2);
    native_write(code, "sta rest+1");
    if (kind.product_bytes > 2) native_write(code, "lda rest; sta spare+2; lda #0");
    for (unsigned i = 2; i < kind.product_bytes; i++) native_write(code, "sta rest+%u", i);
    for (unsigned at = 1; at < kind.product_bytes; at++)
        for (unsigned left = 0; left <= at && left < kind.left_bytes; left++)
            if (at - left < kind.right_bytes) add_piece(writer, left, at - left);
    if (kind.product_bytes > 2) native_write(code, "lda spare+2; sta rest");
    native_write(code, "lda rest+%u; rts", kind.product_bytes - 1u);
}

void helper_write_product(HelperWriter *writer) {
    HelperKind kind = writer->kind;
    if (kind.left_bytes == 1 && kind.right_bytes == 1) {
        (kind.product_bytes == 1 ? write_low_byte : write_bytes)(writer);
        return;
    }
    native_write(&writer->code, "sta left+%u; sty right", kind.left_bytes - 1u);
    (writer->needs.is_fast ? write_by_bytes : write_by_bits)(writer);
}
