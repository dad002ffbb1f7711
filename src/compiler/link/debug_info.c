/* The linked image as plain data, for the tools that watch it run. */
#include "compiler/link/link.h"

static bool jumps_to_itself(const Fragment *fragment, uint32_t at) {
    const IrAsmLine *line = &fragment->code->lines.items[at];
    return line->mnemonic == M_JMP && line->label && fragment->label_offsets[line->label] == fragment->line_offsets[at];
}

uint32_t image_user_origin(const Image *image, const Sources *sources, uint32_t origin) {
    const Origin *origins = image->program->origins.items;
    while (origin && !sources_is_users(sources, origins[origin].span)) origin = origins[origin].caller;
    return origin;
}

DebugInfo image_debug_info(const Image *image, const Sources *sources) {
    Arena *arena = image->program->arena;
    DebugInfo info = {.sources = sources,
                      .origins = image->program->origins,
                      .prg_size = image->prg_size,
                      .repeated_bytes = image_repeated_bytes(image)};
    ARRAY_FOR (each, &image->fragments) {
        const Fragment *fragment = *each;
        if (!fragment->code) continue;
        uint32_t start = fragment_prg_offset(fragment);
        ARRAY_PUSH(arena, &info.routines,
                   (DebugRoutine){fragment->name, start, fragment->address, (uint16_t)fragment->size, false});
        for (uint32_t i = 0; i < fragment->code->lines.count; i++) {
            const IrAsmLine *line = &fragment->code->lines.items[i];
            uint16_t offset = fragment->line_offsets[i];
            if (line->kind != IR_ASM_INSTRUCTION) continue;
            ARRAY_PUSH(arena, &info.instructions,
                       (DebugInstruction){start + offset, (uint16_t)(fragment->address + offset),
                                          (uint16_t)(fragment->line_offsets[i + 1] - offset), line->origin,
                                          fragment->code->routine->is_idle || jumps_to_itself(fragment, i)});
        }
    }
    return info;
}
