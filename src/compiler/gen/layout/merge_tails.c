/* Equal lines before jumps to the same place are kept once (cross-jumping):
 *
 *     lda #1;  sta N;  jmp done   …   lda #2;  sta N;  done:          lda #1;  jmp tail   …   lda #2;  tail: sta N;
 * done: */
#include "compiler/gen/layout/shrink.h"
#include "compiler/gen/lines.h"

enum { MOST_TAILS_TRIED = 32 };

typedef ARRAY(uint32_t) Positions;

typedef struct {
    Code *code;
    bool *is_gone;
    uint32_t *new_labels; /* By line: a label to put before it. */
    Positions *ends;      /* By label, with 0 for leaving the routine: where the kept tails end. */
} Merger;

bool shrink_applies_to(const Code *code) {
    ARRAY_FOR (line, &code->lines)
        if (line->is_timed) return false;
    return code->routine->context == IR_CONTEXT_MAIN && !code->routine->is_idle && !code->routine->native;
}

/* How many lines before `end` equal those before `other`. */
static uint32_t common_length(const Merger *merger, uint32_t end, uint32_t other, int32_t *bytes) {
    const IrAsmLine *lines = merger->code->lines.items;
    uint32_t length = 0;
    for (*bytes = 0; length < MIN(end, other); length++) {
        uint32_t mine = end - length - 1, theirs = other - length - 1;
        if (!line_is_plain(&lines[mine]) || !line_is_plain(&lines[theirs]) || line_ends_flow(&lines[mine]) ||
            merger->is_gone[theirs] || !lines_equal(&lines[mine], &lines[theirs]))
            break;
        *bytes += line_bytes(&lines[mine]);
    }
    return length;
}

static bool merge(Merger *merger, const Generator *generator, uint32_t end) {
    IrAsmLine *lines = merger->code->lines.items, *last = &lines[end];
    const Positions *ends = &merger->ends[last->label];
    uint32_t best_length = 0, target = 0;
    float best_gain = 0;
    for (uint32_t i = 0; i < MIN(ends->count, (uint32_t)MOST_TAILS_TRIED); i++) {
        uint32_t other = ends->items[i];
        bool jumps_again = lines[other].kind != IR_ASM_LABEL;
        if (jumps_again && !lines_equal(last, &lines[other])) continue;
        int32_t bytes;
        uint32_t length = common_length(merger, end, other, &bytes);
        /* If nothing is left before the jump, it goes too. */
        bool is_whole = end - length >= 2 && lines[end - length - 1].kind == IR_ASM_LABEL &&
                        line_ends_flow(&lines[end - length - 2]);
        float gain = (float)(bytes + line_bytes(last) - (is_whole ? 0 : JUMP_BYTES)) -
                     (jumps_again && !is_whole ? JUMP_CYCLES * generator_cycle_price(generator, last->frequency) : 0);
        if (!length || gain <= best_gain) continue;
        best_gain = gain;
        best_length = length;
        target = other - length;
    }
    if (!best_length) return false;
    if (!merger->new_labels[target]) merger->new_labels[target] = ++merger->code->label_count;
    for (uint32_t i = 1; i <= best_length; i++) merger->is_gone[end - i] = true;
    *last = (IrAsmLine){.mnemonic = M_JMP,
                        .mode = MODE_ABS,
                        .label = merger->new_labels[target],
                        .origin = last->origin,
                        .frequency = last->frequency};
    return true;
}

/* Whatever goes to a lone jump goes where that does. */
static void remove_lone_jumps(Code *code, Arena scratch) {
    uint32_t *targets = ARENA_ARRAY(&scratch, uint32_t, code->label_count + 1), count = 0;
    bool *is_final = ARENA_ARRAY(&scratch, bool, code->label_count + 1);
    IrAsmLine *lines = code->lines.items;
    for (uint32_t i = 0; i < code->lines.count; i++) {
        const IrAsmLine *jump = i + 1 < code->lines.count ? &lines[i + 1] : NULL;
        if (count && jump && lines[i].kind == IR_ASM_LABEL && !lines[i].is_verbatim &&
            line_ends_flow(&lines[count - 1]) && line_is(jump, M_JMP) && jump->label && jump->label != lines[i].label &&
            !targets[jump->label] && !is_final[lines[i].label]) {
            is_final[targets[lines[i++].label] = jump->label] = true;
            continue;
        }
        lines[count++] = lines[i];
    }
    code->lines.count = count;
    ARRAY_FOR (line, &code->lines)
        if (targets[line->label]) line->label = targets[line->label];
}

void shrink_merge_tails(const Generator *generator, Code *code, Arena scratch) {
    Lines lines = code->lines;
    Merger merger = {code, ARENA_ARRAY(&scratch, bool, lines.count), ARENA_ARRAY(&scratch, uint32_t, lines.count),
                     ARENA_ARRAY(&scratch, Positions, code->label_count + 1)};
    for (uint32_t i = 0; i < lines.count; i++)
        if (lines.items[i].kind == IR_ASM_LABEL) ARRAY_PUSH(&scratch, &merger.ends[lines.items[i].label], i);
    for (uint32_t i = 0; i < lines.count; i++)
        if (line_ends_flow(&lines.items[i]) && !merge(&merger, generator, i))
            ARRAY_PUSH(&scratch, &merger.ends[lines.items[i].label], i);
    Lines rewritten = {0};
    ARRAY_RESERVE(&scratch, &rewritten, lines.count);
    for (uint32_t i = 0; i < lines.count; i++) {
        if (merger.new_labels[i])
            ARRAY_PUSH(
                &scratch, &rewritten,
                (IrAsmLine){.kind = IR_ASM_LABEL, .label = merger.new_labels[i], .origin = lines.items[i].origin});
        if (!merger.is_gone[i]) ARRAY_PUSH(&scratch, &rewritten, lines.items[i]);
    }
    code_keep_lines(code, rewritten);
    remove_lone_jumps(code, scratch);
}
