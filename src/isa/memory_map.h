/* Where things lie in the CPU's address space. */
#pragma once

enum {
    PAGE = 0x100, /* Zero page is the first, and the stack the second. */
    STACK_BYTES = PAGE,
    STACK_END = 0x200,
    RAM_END = 0x800,
    WORK_RAM_START = 0x6000,
    PRG_START = 0x8000,
    FIXED_START = 0xC000, /* Of the last bank. */
    VECTORS = 0xFFFA,
};
