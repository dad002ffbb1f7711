/* The iNES file: a header, PRG ROM, then CHR ROM. */
#include "emit/emit.h"

void emit_rom(Text *out, const Image *image) {
    const IrProgram *program = image->program;
    uint8_t mapper = isa_boards[program->board].mapper;
    uint8_t header[INES_HEADER_BYTES] = {'N',
                                         'E',
                                         'S',
                                         0x1A,
                                         (uint8_t)(image->prg_size / 0x4000),
                                         1,
                                         (uint8_t)(mapper << 4 | program->mirrors_vertically),
                                         mapper & 0xF0};
    text_append(out, header, sizeof header);
    text_append(out, image->prg, image->prg_size);
    size_t chr_size = MIN(program->chr.size, (size_t)CHR_BYTES);
    text_append(out, program->chr.data, chr_size);
    text_append(out, (const uint8_t[CHR_BYTES]){0}, CHR_BYTES - chr_size);
}
