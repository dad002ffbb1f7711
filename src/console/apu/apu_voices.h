/* The five channels and their mixer, as apu.c drives them. */
#pragma once

#include "console/machine.h"

enum { DMC_LOOPS = 0x40, DMC_IRQ = 0x80 };

void voices_power_on(Apu *apu);
/* Runs every timer through `cycle`. No register and no counter may change meanwhile. */
void voices_run(Console *console, int64_t cycle);
void voices_clock_envelopes(Apu *apu);
void voices_clock_lengths(Apu *apu);
/* $4000 to $400F. */
void voices_write(Console *console, unsigned index, uint8_t value);
int dmc_period(const Console *console);
/* Asks for a byte, if there is room for one and one is left, halting the CPU no sooner than `cycle`. */
void dmc_request(Dmc *dmc, int64_t cycle);
