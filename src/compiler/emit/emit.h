/* The files made from a linked image. */
#pragma once

#include "compiler/link/link.h"

enum { INES_HEADER_BYTES = 16, CHR_BYTES = 0x2000 };

/* The size of CHR ROM, or 0. */
uint32_t emit_chr_bytes(const Image *image);
/* The .nes file. */
void emit_rom(Text *out, const Image *image);
/* ca65 source and an ld65 configuration, which together give the same bytes as emit_rom. */
void emit_assembly(Text *out, const Image *image, const Sources *sources, Arena scratch);
void emit_linker_configuration(Text *out, const Image *image, Arena scratch);
/* What is where, for people. */
void emit_map(Text *out, const Image *image, Arena scratch);
/* Labels for Mesen. */
void emit_mesen_labels(Text *out, const Image *image, Arena scratch);
/* Labels and source lines for Mesen. `paths`, by file from 1, lead from the folder that this is written to. */
void emit_debug_file(Text *out, const Image *image, const Sources *sources, const char *const *paths, Arena scratch);
/* Labels and source lines for FCEUX: a list for RAM, and one for each 16 KiB of PRG ROM. */
void emit_name_lists(Text *ram, Text *banks, const Image *image, const Sources *sources, Arena scratch);
