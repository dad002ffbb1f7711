/* Stands for what memory holds at power-on. */
#pragma once

#include <stdint.h>

/* The same for the same arguments, and otherwise patternless: two rounds of multiply and shift. */
static inline uint8_t noise_byte(uint32_t seed, uint32_t place) {
    uint32_t mixed = (place + 1) * 0x9E3779B1u + seed * 0x7FEB352Du;
    mixed = (mixed ^ mixed >> 15) * 0x846CA68Bu;
    return (uint8_t)((mixed ^ mixed >> 13) * 0x2C1B3C6Du >> 24);
}
