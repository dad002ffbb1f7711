/* The expansion chips that some Famicom cartridges have for more channels. No board here has one. */
#pragma once

#include "base/text.h"

/* Bits of a set, which both trackers number alike. */
enum { CHIP_VRC6 = 1, CHIP_VRC7 = 2, CHIP_FDS = 4, CHIP_MMC5 = 8, CHIP_N163 = 16, CHIP_S5B = 32, CHIP_EPSM = 64 };

#define CHIPS_REMEDY "move that part to the console's own five channels"

/* Such as "VRC6 and FDS". */
const char *chip_names(Arena *arena, uint32_t chips);
/* Why a tune for them cannot be played. */
const char *chips_refusal(Arena *arena, uint32_t chips);
/* The set that a list such as "VRC6,FDS" names. */
uint32_t chips_named(const char *list);
