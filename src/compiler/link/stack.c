/* Bounds the hardware stack: return addresses and pushes along the deepest chain of calls, in every context at once. */
#include "compiler/link/steps.h"

enum { RETURN_ADDRESS_BYTES = 2, INTERRUPT_BYTES = 3, FAR_CALL_BYTES = 3 };

bool link_measure_stack(Image *image, const Code *codes, Diags *diags, Arena scratch) {
    IrProgram *program = image->program;
    /* A selection that shifts keeps the carry on the stack. */
    uint32_t kept_carry = board_writes_shift(program->board->banks->select),
             far_call_bytes = FAR_CALL_BYTES + kept_carry;
    uint32_t *depths = ARENA_ARRAY(&scratch, uint32_t, program->routine_count);
    /* Twice, so that each member of a cycle sees the others. A recursive routine takes its return address off the
     * stack, so the calls within a cycle add nothing. */
    for (int round = 0; round < 2; round++)
        for (uint32_t i = 0; i < program->routines.count; i++) {
            const IrRoutine *routine = codes[i].routine;
            uint32_t pushes = 0, deepest = 0, in_cycle = 0;
            ARRAY_FOR (line, &codes[i].lines) {
                if (line->kind != IR_ASM_INSTRUCTION) continue;
                pushes += (line->mnemonic == M_PHA || line->mnemonic == M_PHP) &&
                          (line->is_verbatim || !routine->is_recursive);
                /* The splits' handler lets itself in once more, with its three registers. */
                if (line->mnemonic == M_CLI && routine == program->entries[IR_CONTEXT_IRQ])
                    pushes += INTERRUPT_BYTES + 3;
                if (line->mnemonic == M_JSR) deepest = MAX(deepest, (uint32_t)RETURN_ADDRESS_BYTES);
                if (line->routine && line->routine->component == routine->component)
                    in_cycle = MAX(in_cycle, depths[line->routine->id]);
                else if (line->routine)
                    deepest =
                        MAX(deepest, depths[line->routine->id] + (line->mnemonic == M_JMP ? 0 : RETURN_ADDRESS_BYTES) +
                                         (link_is_far_call(image, routine, line->routine) ? far_call_bytes : 0));
            }
            /* Selecting a bank for a call within a cycle takes two calls. */
            if (program->has_banks && routine->is_recursive)
                deepest = MAX(deepest, 2u * RETURN_ADDRESS_BYTES + kept_carry);
            depths[routine->id] = MAX(pushes + deepest, in_cycle);
        }
    image->stack_bytes = link_is_far_call(image, NULL, program->entries[IR_CONTEXT_MAIN]) ? far_call_bytes : 0;
    for (unsigned context = 0; context < IR_CONTEXT_COUNT; context++)
        if (program->entries[context])
            image->stack_bytes +=
                depths[program->entries[context]->id] + (context == IR_CONTEXT_MAIN ? 0 : INTERRUPT_BYTES);
    if (program->rescue_save)
        image->stack_bytes =
            MAX(image->stack_bytes, depths[program->rescue_save->id] + RETURN_ADDRESS_BYTES + far_call_bytes);
    if (image->stack_bytes <= STACK_BYTES || (program->has_banks && !image->of_routine)) return true;
    Diag *diag = diag_add(diags, DIAG_STACK_FULL, program->entries[IR_CONTEXT_MAIN]->span,
                          "calls nest so deeply that they need %u bytes of stack, and the 6502 has %d",
                          image->stack_bytes, STACK_BYTES);
    diag_remedy(diag, "shorten the longest chain of routines that call each other; each level takes %d bytes",
                RETURN_ADDRESS_BYTES);
    return false;
}
