/* Where things lie in the CPU's address space. */
#pragma once

enum {
    PAGE = 0x100, /* Zero page is the first, and the stack the second. */
    STACK_BYTES = PAGE,
    STACK_END = 0x200,
    RAM_END = 0x800,
    REGISTERS_START = 0x2000, /* The PPU's, then those of the APU and the controllers. */
    REGISTERS_END = 0x4020,
    BOARD_REGISTERS_START = 0x5000,
    WORK_RAM_START = 0x6000,
    PRG_START = 0x8000,
    FIXED_START = 0xC000,      /* Of the last bank. */
    DMC_SAMPLE_ALIGNMENT = 64, /* Samples lie from FIXED_START up. */
    VECTORS = 0xFFFA,
};
