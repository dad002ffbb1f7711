/* The VBlank proof: no NMI of the linked program makes its last PPU access later than `worst_cycles`. */
#pragma once

#include "compiler/link/link.h"

typedef struct {
    bool is_bounded;
    uint64_t worst_cycles; /* From the NMI's first cycle; 0 if the program has no NMI. */
    uint32_t budget;
    bool is_late;   /* It has no bound, or overruns VBlank, or the splits leave it too little of the frame. */
    bool has_queue; /* The update queue takes what the rest leaves. */
} VblankProof;

/* Warns of an overrun, and of whatever has no bound. The cycles that are left go to the update queue, in the ROM. */
VblankProof timing_prove_vblank(const Image *image, Diags *diags, Arena scratch);
