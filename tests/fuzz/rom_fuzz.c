// ROM headers, and what the ROM then does: the fast console must agree with the reference one.
#include <string.h>

#include "console/console.h"
#include "examine/doctor/doctor.h"
#include "examine/profiler/profiler.h"
#include "fuzz.h"

enum { HEADER_BYTES = 16, PADDED_BYTES = HEADER_BYTES + (160 << 10), BLOCK_BYTES = 2048, FRAMES = 3 };

/* Repeats the body in every block, and points the vectors into it, so that a short input is a program in any bank. */
static Bytes pad(Arena *arena, Bytes file) {
    static const uint8_t vectors[] = {0x40, 0x80, 0x00, 0x80, 0x80, 0x80};
    uint8_t *rom = arena_alloc(arena, PADDED_BYTES, 1);
    memcpy(rom, file.data, HEADER_BYTES);
    for (uint8_t *block = rom + HEADER_BYTES; block < rom + PADDED_BYTES; block += BLOCK_BYTES) {
        memcpy(block, file.data + HEADER_BYTES, MIN(file.size - HEADER_BYTES, (size_t)BLOCK_BYTES));
        memcpy(block + BLOCK_BYTES - sizeof vectors, vectors, sizeof vectors);
    }
    return (Bytes){rom, PADDED_BYTES};
}

static void assert_agree(const Console *fast, const Console *reference) {
    assert(console_cpu_cycles(fast) == console_cpu_cycles(reference));
    for (unsigned address = 0; address < CONSOLE_RAM_BYTES; address++)
        assert(console_peek(fast, (uint16_t)address) == console_peek(reference, (uint16_t)address));
    if (console_state(fast) != CONSOLE_RUNNING) return;
    assert(!memcmp(console_picture(fast), console_picture(reference), SCREEN_PIXELS * sizeof(uint16_t)));
}

void fuzz_one(const Fuzz *fuzz) {
    Cartridge cartridge;
    if (!cartridge_parse(fuzz->diags, fuzz->path, fuzz->content, &cartridge) &&
        (fuzz->content.size <= HEADER_BYTES ||
         !cartridge_parse(fuzz->diags, fuzz->path, pad(fuzz->arena, fuzz->content), &cartridge)))
        return;
    Console *fast = console_create(fuzz->arena, &cartridge), *reference = console_create(fuzz->arena, &cartridge);
    console_use_reference(reference);
    Doctor *doctor = fuzz->content.size % 4 == 1 ? doctor_attach(fuzz->arena, fast) : NULL;
    Profiler *profiler = fuzz->content.size % 4 == 2 ? profiler_attach(fuzz->arena, fast, NULL) : NULL;
    for (int frame = 0; frame < FRAMES; frame++) {
        ConsoleState state = console_run_frame(fast), expected = console_run_frame(reference);
        assert(state == expected);
        assert_agree(fast, reference);
        if (doctor) doctor_end_frame(doctor);
        if (profiler) profiler_end_frame(profiler);
        if (state != CONSOLE_RUNNING) break;
    }
    if (profiler) profiler_finish(profiler);
}
