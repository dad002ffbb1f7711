#include "compiler/driver/compile.h"

#include "compiler/driver/back_end.h"
#include "compiler/lower/front_end.h"
#include "compiler/timing/stack.h"

IrProgram *compile_to_ir(Arena *arena, Diags *diags, const CompileOptions *options) {
    return front_end_compile(
        arena, diags,
        &(FrontEndOptions){options->source_path, &options->assets, options->reader, options->accepts_unit});
}

/* Returns whether there is something more frugal to try. */
static bool economize(BackEndOptions *options, LinkResult failure, const IrProgram *program, uint32_t prg_bytes) {
    uint32_t rom_bytes = program->board->rom->most_bytes;
    if (failure == LINK_ROM_FULL && !program->has_banks && rom_bytes > FLAT_BYTES)
        return options->opt.needs_banks = true;
    if (failure == LINK_BANK_FULL && options->opt.bank_caution < MOST_BANK_CAUTION) return ++options->opt.bank_caution;
    if (failure == LINK_ROM_FULL && prg_bytes > 2 * rom_bytes) return false;
    if (failure == LINK_ZERO_PAGE_FULL && options->zero_page < ZERO_PAGE_LENT) return ++options->zero_page;
    if (failure != LINK_ROM_FULL || options->opt.level != OPT_SPEED) return false;
    if (options->opt.spare_bytes)
        options->opt.spare_bytes = 0;
    else
        options->opt.level = OPT_SIZE;
    return true;
}

static bool build(Arena *arena, Diags *diags, const CompileOptions *options, Compiled *compiled, Arena scratch) {
    Text ir;
    BackEndOptions back_end = {.opt = {.level = options->level, .spare_bytes = INT32_MAX},
                               .allows_unofficial_opcodes = options->allows_unofficial_opcodes,
                               .optimized_ir = options->keeps_ir ? &ir : NULL};
    /* The back end uses up the IR, so each attempt starts from the source, and forgets all of the last one. */
    Arena empty = *arena;
    Sources sources = *diags->sources;
    for (Diags before = *diags;; *diags = before, *diags->sources = sources, *arena = empty) {
        IrProgram *program = compile_to_ir(arena, diags, options);
        if (!program) return false;
        ir = (Text){.arena = arena};
        compiled->image = (Image){0};
        LinkResult result = back_end_run(program, back_end, &compiled->image, diags, scratch);
        if (result == LINK_DONE) break;
        if (!economize(&back_end, result, program, compiled->image.prg_bytes)) return false;
    }
    compiled->optimized_ir = text_bytes(&ir);
    timing_check_stacks(&compiled->image, diags, scratch);
    compiled->vblank = timing_prove_vblank(&compiled->image, diags, scratch);
    return !diags->error_count;
}

bool compile(Arena *arena, Diags *diags, const CompileOptions *options, Compiled *compiled) {
    Arena scratch = arena_split(arena);
    bool is_built = build(arena, diags, options, compiled, scratch);
    arena_destroy(&scratch);
    return is_built;
}
