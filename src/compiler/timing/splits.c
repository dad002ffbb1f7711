#include "compiler/timing/splits.h"

#include <inttypes.h>

#include "compiler/timing/paths.h"

/* PAL's lines are the shorter. */
enum { LINE_CYCLES = 106, VBLANK_LINE = 241 };

/* Each fetch stalls the CPU for 4 cycles. Only a short count from an IRQ to a wide window can bear that. */
static void refuse_samples(const Image *image, const IrAsmLine *sample, Diags *diags) {
    const IrProgram *program = image->program;
    ARRAY_FOR (split, &program->splits) {
        if (program->entries[IR_CONTEXT_IRQ] && split->is_alone && split->last_line < split->line) continue;
        Diag *diag = diag_add(diags, DIAG_SPLIT_WITH_SAMPLES, split->span,
                              "this split counts %u cycles, and a DMC sample takes 4 at moments that cannot be known",
                              split->cpu_cycles);
        Span start = program->origins.items[image_user_origin(image, diags->sources, sample->origin)].span;
        diag_note(diag, start,
                  start.file ? "a sample is set up here" : "a tune's DPCM channel or nes.play_sample plays one");
        diag_remedy(
            diag, "play no samples; with %s, splits that set only the scroll or a tint, six lines apart, can bear them",
            board_choices(diags->arena, board_counts_lines));
        return;
    }
}

bool timing_check_splits(const Image *image, const IrAsmLine *sample, uint64_t later_cycles, Diags *diags) {
    const IrProgram *program = image->program;
    if (!program->splits.count) return true;
    if (sample) refuse_samples(image, sample, diags);
    if (later_cycles >= PATH_UNBOUNDED / 2) return true;
    const IrSplit *last = &ARRAY_LAST(&program->splits);
    uint64_t held = 0, left = (uint64_t)(VBLANK_LINE - 1 - last->last_line) * LINE_CYCLES;
    ARRAY_FOR (split, &program->splits) held += split->cpu_cycles;
    if (program->entries[IR_CONTEXT_IRQ])
        left = VBLANK_LINE * LINE_CYCLES - MIN(held, (uint64_t)VBLANK_LINE * LINE_CYCLES);
    else
        later_cycles -= MIN(held, later_cycles);
    if (later_cycles <= left) return true;
    diag_remedy(diag_add(diags, DIAG_SPLITS_FILL_FRAME, last->span,
                         "the splits leave %" PRIu64 " cycles before the next NMI, and the library's sound and colour "
                         "effects can take %" PRIu64,
                         left, later_cycles),
                program->entries[IR_CONTEXT_IRQ] ? "use fewer splits or shorter bands"
                                                 : "move the last split up, or write %s",
                board_choices(diags->arena, board_counts_lines));
    return false;
}
