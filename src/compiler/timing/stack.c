#include "compiler/timing/stack.h"

enum { FEWEST_LEVELS = 4 };

static int32_t pushes_of(const IrAsmLine *line) {
    if (line->kind != IR_ASM_INSTRUCTION || !line->is_verbatim) return 0;
    return (line->mnemonic == M_PHA || line->mnemonic == M_PHP) - (line->mnemonic == M_PLA || line->mnemonic == M_PLP);
}

/* The linker has counted one trip of each loop. A loop with no bound may well be short, so it is given the benefit of
 * the doubt if the routine has another that pulls. */
static void check_loops(const Image *image, const Code *code, Diags *diags, Arena scratch) {
    const IrAsmLine **tops = ARENA_ARRAY(&scratch, const IrAsmLine *, code->label_count + 1), *unmatched = NULL;
    int32_t *depths = ARENA_ARRAY(&scratch, int32_t, code->label_count + 1), depth = 0;
    ARRAY_FOR (line, &code->lines) {
        depth += pushes_of(line);
        if (line->kind == IR_ASM_LABEL) {
            tops[line->label] = line;
            depths[line->label] = depth;
        }
        if (line->kind != IR_ASM_INSTRUCTION || !tops[line->label] ||
            (line->mode != MODE_RELATIVE && line->mnemonic != M_JMP))
            continue;
        int32_t growth = depth - depths[line->label];
        uint32_t bound = tops[line->label]->loop_bound;
        if (growth < 0) unmatched = NULL;
        if (growth > 0 && !bound && line->is_verbatim) unmatched = line;
        if (growth <= 0 || !bound || image->stack_bytes + (uint64_t)growth * (bound - 1) <= STACK_BYTES) continue;
        diag_remedy(diag_add(diags, DIAG_STACK_MAY_OVERFLOW, image->program->origins.items[line->origin].span,
                             "the stack may overflow: this loop pushes %d on each of %u trips, and %u bytes are free",
                             growth, bound, STACK_BYTES - image->stack_bytes),
                    "keep the bytes in an array");
    }
    if (unmatched)
        diag_remedy(diag_add(diags, DIAG_STACK_MAY_OVERFLOW, image->program->origins.items[unmatched->origin].span,
                             "the stack may overflow: this loop pushes more than it pulls, and has no known bound"),
                    "pull in each trip what it pushes, or write {$bound N} before its label");
}

void timing_check_stacks(const Image *image, Diags *diags, Arena scratch) {
    IR_FOR_ROUTINES (routine, image->program) {
        check_loops(image, image->of_routine[routine->id]->code, diags, scratch);
        const IrObject *stack = image->program->recursion_stacks[routine->context].memory;
        if (!routine->frame_bytes || stack->size / routine->frame_bytes >= FEWEST_LEVELS) continue;
        diag_remedy(diag_add(diags, DIAG_STACK_MAY_OVERFLOW, routine->span,
                             "the stack may overflow: each call of '%s' takes %u bytes, and recursion has %u",
                             routine->name, routine->frame_bytes, stack->size),
                    "make its large variables global or shorter, such as string[20], or use a loop");
    }
}
