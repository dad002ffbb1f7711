/* The checker with the rules of the `nes` library, and what those rules find out for the rest of the compiler. */
#pragma once

#include "assets/catalog/options.h"
#include "compiler/check/check.h"
#include "compiler/nes/splits/splits.h"
#include "hardware/boards.h"

enum {
    BEFORE_NES_ATTRIBUTES = ATTRIBUTE_KIND_COUNT - 1,
#define ATTRIBUTE(name, spelling, is_library_only) ATTRIBUTE_##name,
#include "compiler/nes/attributes.def"
#undef ATTRIBUTE
};

/* What a program is besides its Pascal. */
typedef struct {
    Routine *nmi; /* NULL in a console program. */
    Bytes chr;
    bool mirrors_vertically;
    const BoardSpec *board;
    uint32_t save_area_bytes;    /* 0 if it keeps no game. */
    Routine *rescue_save;        /* With saves to a battery. */
    uint32_t least_window_bytes; /* See IrShrinking. */
    Splits splits;
} NesGame;

/* As check_source. `assets` may be NULL. */
Checker *nes_check_source(Syntax *syntax, const char *path, const AssetOptions *assets);
const NesGame *nes_checked_game(const Checker *checker);
