/* The console through its interface. CONSOLE_SEEDS=N makes the random tests try N programs. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

#include "console/probe.h"
#include "hardware/opcodes.h"

enum { PRG_BYTES = 0x8000, CHR_BYTES = 0x2000, START = 0xE000, HANDLER = 0xFF00, RANDOM_FRAMES = 6 };
enum { LDA = 0xA9, LDX = 0xA2, LDA_ABS = 0xAD, STA_ABS = 0x8D, INC_ZP = 0xE6, JMP = 0x4C, BNE = 0xD0, DEX = 0xCA };

typedef struct {
    Arena arena;
    uint8_t prg[PRG_BYTES], chr[CHR_BYTES];
    unsigned pc;
    uint64_t random;
} Rig;

static int set_up(void **state) {
    Rig *rig = *state = calloc(1, sizeof *rig);
    rig->arena = arena_create(MEBIBYTES(16));
    rig->pc = START;
    static const uint8_t vectors[] = {HANDLER & 0xFF, HANDLER >> 8,   START & 0xFF,
                                      START >> 8,     HANDLER & 0xFF, HANDLER >> 8};
    memcpy(rig->prg + PRG_BYTES - sizeof vectors, vectors, sizeof vectors);
    return 0;
}

static int tear_down(void **state) {
    arena_destroy(&((Rig *)*state)->arena);
    free(*state);
    return 0;
}

static unsigned below(Rig *rig, unsigned limit) {
    rig->random = rig->random * UINT64_C(6364136223846793005) + UINT64_C(1442695040888963407);
    return (unsigned)(rig->random >> 33) % limit;
}

static void emit(Rig *rig, uint8_t opcode, unsigned operand) {
    const uint8_t bytes[] = {opcode, (uint8_t)operand, (uint8_t)(operand >> 8)};
    for (unsigned i = 0; i < isa_size(isa_opcodes[opcode].mode); i++) rig->prg[rig->pc++ % PRG_BYTES] = bytes[i];
}

static void put(Rig *rig, unsigned address, unsigned value) {
    emit(rig, LDA, value);
    emit(rig, STA_ABS, address);
}

static Cartridge cartridge_of(const Rig *rig, Mapper mapper) {
    return (Cartridge){
        .prg = {rig->prg, PRG_BYTES}, .chr = {rig->chr, CHR_BYTES}, .mapper = mapper, .work_ram_bytes = 0x2000};
}

static Console *power_on(Rig *rig, Mapper mapper) {
    emit(rig, JMP, rig->pc);
    Cartridge cartridge = cartridge_of(rig, mapper);
    return console_create(&rig->arena, &cartridge);
}

static unsigned seed_count(unsigned usual) {
    const char *asked = getenv("CONSOLE_SEEDS");
    return asked ? (unsigned)strtoul(asked, NULL, 10) : usual;
}

static const char *output_fault(const Console *fast, const Console *reference) {
    Sound heard = console_sound(fast), wanted = console_sound(reference);
    for (size_t i = 0; i < wanted.count; i++)
        if (abs(heard.samples[i] - wanted.samples[i]) > 1) return "sound";
    return memcmp(console_picture(fast), console_picture(reference), SCREEN_PIXELS * sizeof(uint16_t)) ? "picture"
                                                                                                       : NULL;
}

static void assert_same(Console *fast, Console *reference, unsigned seed, bool has_output) {
    CpuRegisters left = console_registers(fast), right = console_registers(reference);
    const char *fault = has_output ? output_fault(fast, reference) : NULL;
    if (memcmp(console_oam(fast), console_oam(reference), 256) != 0) fault = "OAM";
    for (uint16_t address = 0; address < (uint16_t)CONSOLE_RAM_BYTES; address++)
        if (console_peek(fast, address) != console_peek(reference, address)) fault = "RAM";
    if (left.pc != right.pc || left.a != right.a || left.x != right.x || left.y != right.y || left.s != right.s ||
        left.p != right.p)
        fault = "registers";
    if (console_cpu_cycles(fast) != console_cpu_cycles(reference)) fault = "cycles";
    if (fault) fail_msg("seed %u: %s differ in frame %u", seed, fault, console_frames(fast));
}

static void compare_with_reference(Arena scratch, const Cartridge *cartridge, unsigned seed) {
    Console *fast = console_create(&scratch, cartridge);
    console_ignore_halt(fast);
    Console *reference = console_clone(&scratch, fast);
    /* A third has no output, and traps on a seventh of its memory. */
    Console *blind = console_clone(&scratch, fast);
    uint32_t cells = board_cell_count(probe_attach(fast).board);
    uint8_t *traps = ARENA_ARRAY(&scratch, uint8_t, cells);
    for (uint32_t cell = seed % 7; cell < cells; cell += 7) traps[cell] = UINT8_MAX;
    console_observe(blind, (Observer){.traps = traps});
    console_skip_output(blind, true);
    console_use_reference(reference);
    for (int frame = 0; frame < RANDOM_FRAMES; frame++) {
        assert_int_equal(console_run_frame(fast), console_run_frame(reference));
        assert_same(fast, reference, seed, true);
        console_run_frame(blind);
        assert_same(blind, reference, seed, false);
    }
}

static void emit_copy_loop(Rig *rig, unsigned from, unsigned to, bool is_indexed) {
    emit(rig, LDX, 0);
    emit(rig, 0xBD, from);
    emit(rig, is_indexed ? 0x9D : STA_ABS, to);
    emit(rig, DEX, 0);
    emit(rig, BNE, 0x100 - 9);
}

/* Keeps what a register gave, so that any difference reaches RAM. */
static void emit_logged_read(Rig *rig, unsigned address) {
    emit(rig, LDA_ABS, address);
    emit(rig, STA_ABS, 0x300 + below(rig, 0x400));
}

static void emit_disturbance(Rig *rig) {
    unsigned value = below(rig, 256);
    switch (below(rig, 16)) {
    case 0: put(rig, 0x2000, value); break;
    case 1: put(rig, 0x2001, below(rig, 4) ? value | 0x18 : value); break;
    case 2: put(rig, 0x2003 + below(rig, 5), value); break;
    case 3: put(rig, 0x2005 + below(rig, 2), value); break;
    case 4: put(rig, 0x4000 + below(rig, 0x18), value); break;
    case 5: put(rig, 0x4015, value); break;
    case 6: put(rig, below(rig, 4) ? 0xE001 : 0x4014, 2); break;
    case 7: put(rig, 0xC000 + below(rig, 2), value % 24); break;
    case 8: put(rig, 0x8000 + below(rig, 2) * 0x2000 + below(rig, 2), value & 0x85); break;
    case 9: emit_logged_read(rig, 0x2002 + below(rig, 6)); break;
    case 10: emit_logged_read(rig, 0x4015); break;
    case 11: /* Counts reads of $2002 until a flag is up. */
        emit(rig, LDX, value);
        emit(rig, LDA_ABS, 0x2002);
        emit(rig, 0x29, 0x20u << below(rig, 3));
        emit(rig, BNE, 3);
        emit(rig, DEX, 0);
        emit(rig, BNE, 0x100 - 10);
        emit(rig, 0x86, below(rig, 128));
        break;
    default:
        emit(rig, LDX, value >> below(rig, 6));
        emit(rig, DEX, 0);
        emit(rig, BNE, 0x100 - 3);
        break;
    }
}

static void write_disturbing_program(Rig *rig) {
    for (int i = 0; i < CHR_BYTES; i++) rig->chr[i] = (uint8_t)below(rig, 256);
    /* A narrow range of Y crowds the sprites. */
    for (unsigned i = 0, range = 64 + below(rig, 193); i < 0x6000; i++) rig->prg[i] = (uint8_t)below(rig, range);
    rig->pc = START;
    put(rig, 0x2006, 0x20);
    put(rig, 0x2006, 0);
    for (unsigned page = 0; page < 8; page++) emit_copy_loop(rig, 0x8000 + page * 256, 0x2007, false);
    put(rig, 0x2006, 0x3F);
    put(rig, 0x2006, 0);
    emit_copy_loop(rig, 0x9000, 0x2007, false);
    emit_copy_loop(rig, 0x9100, 0x200, true);
    put(rig, 0x4014, 2);
    put(rig, 0x2001, 0x1E);
    emit(rig, 0x58, 0);
    unsigned loop = rig->pc;
    for (unsigned count = 4 + below(rig, 120); count; count--) emit_disturbance(rig);
    emit(rig, JMP, loop);

    rig->pc = HANDLER;
    emit(rig, 0x48, 0);
    emit(rig, INC_ZP, 0x80);
    emit(rig, 0x86, 0x81);
    emit(rig, STA_ABS, 0xE000);
    emit(rig, STA_ABS, 0xE001);
    put(rig, 0x4010, 0x4F);
    emit(rig, LDA_ABS, 0x4015);
    emit(rig, 0x68, 0);
    emit(rig, 0x40, 0);
}

static void fast_renderer_equals_dot_by_dot(void **state) {
    Rig *rig = *state;
    for (unsigned seed = 0; seed < seed_count(24); seed++) {
        rig->random = seed;
        write_disturbing_program(rig);
        Cartridge cartridge = cartridge_of(rig, seed % 3 ? MAPPER_MMC3 : MAPPER_NROM);
        cartridge.tv_system = seed % 4 == 3 ? TV_PAL : TV_NTSC;
        compare_with_reference(rig->arena, &cartridge, seed);
    }
}

static void random_bytes_run_alike_on_every_board(void **state) {
    static const Mapper mappers[] = {
#define MAPPER(NAME, number, title, spec) MAPPER_##NAME,
#include "console/mappers/mappers.def"
#undef MAPPER
    };
    Rig *rig = *state;
    for (unsigned seed = 0; seed < seed_count(2 * COUNT_OF(mappers)); seed++) {
        rig->random = seed;
        for (int i = 0; i < PRG_BYTES; i++) {
            do rig->prg[i] = (uint8_t)below(rig, 256);
            while (isa_opcodes[rig->prg[i]].mnemonic == M_JAM);
        }
        rig->prg[PRG_BYTES - 1] |= 0x81;
        Cartridge cartridge = cartridge_of(rig, mappers[seed % COUNT_OF(mappers)]);
        cartridge.has_battery = true;
        mapper_complete(&cartridge);
        compare_with_reference(rig->arena, &cartridge, seed);
    }
}

static void every_opcode_takes_the_cycles_of_its_row(void **state) {
    Console *console = power_on(*state, MAPPER_NROM);
    for (unsigned byte = 0; byte < 256; byte++) {
        const Opcode *opcode = &isa_opcodes[byte];
        for (uint8_t index = 0; index < 2 && opcode->mode != MODE_RELATIVE; index++) {
            const uint8_t code[] = {(uint8_t)byte, 0xFF, 0x03};
            for (uint16_t i = 0; i < 3; i++) console_poke(console, START + i, code[i]);
            console_poke(console, 0xFF, 0xFF);
            console_poke(console, 0x00, 0x03);
            console_poke(console, 0x01, 0x03);
            console_set_registers(console, (CpuRegisters){.pc = START, .x = index, .y = index, .s = 0x80, .p = 0x04});
            uint64_t before = console_cpu_cycles(console);
            assert_int_equal(console_step(console), opcode->mnemonic == M_JAM ? CONSOLE_JAMMED : CONSOLE_RUNNING);
            assert_int_equal(console_cpu_cycles(console) - before, opcode->cycles + index * opcode->page_cycles);
        }
    }
}

static void frames_have_the_length_of_their_system(void **state) {
    Rig *rig = *state;
    put(rig, 0x2001, 0x08);
    emit(rig, JMP, rig->pc);
    for (TvSystem tv_system = TV_NTSC; tv_system <= TV_PAL; tv_system++) {
        Cartridge cartridge = cartridge_of(rig, MAPPER_NROM);
        cartridge.tv_system = tv_system;
        Console *console = console_create(&rig->arena, &cartridge);
        console_run_frame(console);
        uint64_t before = console_cpu_cycles(console), wanted = tv_system == TV_NTSC ? 595610 : 664950;
        for (int frame = 0; frame < 20; frame++) console_run_frame(console);
        assert_in_range(console_cpu_cycles(console) - before, wanted - 3, wanted + 3);
    }
}

static void a_copy_goes_its_own_way(void **state) {
    Rig *rig = *state;
    emit(rig, INC_ZP, 0x10);
    Console *console = power_on(rig, MAPPER_NROM), *copy = console_clone(&rig->arena, console);
    console_raise_nmi(copy);
    console_step(copy);
    console_step(console);
    assert_int_equal(console_registers(copy).pc, HANDLER);
    assert_int_equal(console_peek(copy, 0x10), 0);
    console_copy(copy, console);
    assert_int_equal(console_peek(copy, 0x810), 1);
}

typedef struct {
    BusAccess accesses[16];
    int count;
} Log;

static void log_access(void *context, Console *console, const BusAccess *access) {
    (void)console;
    Log *log = context;
    log->accesses[log->count++] = *access;
}

static void an_indexed_increment_makes_its_dummy_accesses(void **state) {
    Rig *rig = *state;
    emit(rig, LDX, 0x20);
    emit(rig, 0xFE, 0x03F0);
    Console *console = power_on(rig, MAPPER_NROM);
    Log log = {0};
    console_step(console);
    console_observe(console, (Observer){.context = &log, .access = log_access, .sees_every_access = true});
    console_step(console);
    const BusAccess wanted[] = {
        {BUS_DUMMY_READ, 0x310}, {BUS_READ, 0x410}, {BUS_DUMMY_WRITE, 0x410}, {BUS_WRITE, 0x410, .value = 1}};
    assert_int_equal(log.count, 7);
    for (int i = 0; i < 4; i++) {
        assert_int_equal(log.accesses[3 + i].kind, wanted[i].kind);
        assert_int_equal(log.accesses[3 + i].address, wanted[i].address);
        assert_int_equal(log.accesses[3 + i].value, wanted[i].value);
    }
}

/* Each 8 KiB of a 128 KiB PRG ROM and each KiB of a 32 KiB CHR ROM begins with its own number. */
static Console *run_banked(Rig *rig, Mapper mapper) {
    enum { BIG_PRG = 4 * PRG_BYTES, BIG_CHR = 4 * CHR_BYTES };
    emit(rig, JMP, rig->pc);
    uint8_t *prg = ARENA_ARRAY(&rig->arena, uint8_t, BIG_PRG), *chr = ARENA_ARRAY(&rig->arena, uint8_t, BIG_CHR);
    memcpy(prg + BIG_PRG - PRG_BYTES, rig->prg, PRG_BYTES);
    for (int bank = 0; bank < 15; bank++) prg[bank * 0x2000] = (uint8_t)bank;
    for (int bank = 0; bank < 32; bank++) chr[bank * 0x400] = (uint8_t)bank;
    Cartridge cartridge = {
        .prg = {prg, BIG_PRG}, .chr = {chr, BIG_CHR}, .mapper = mapper, .has_flash = mapper == MAPPER_UNROM_512};
    Console *console = console_create(&rig->arena, &cartridge);
    console_run_frame(console);
    rig->pc = START;
    return console;
}

static void assert_banks(const Console *console, int at_8000, int at_c000, int at_video_1000) {
    assert_int_equal(console_peek(console, 0x8000), at_8000);
    assert_int_equal(console_peek(console, 0xC000), at_c000);
    assert_int_equal(console_peek_video(console, 0x1000), at_video_1000);
}

static void put_serially(Rig *rig, unsigned address, unsigned value) {
    for (int bit = 0; bit < 5; bit++) put(rig, address, value >> bit & 1);
}

static void boards_switch_banks(void **state) {
    Rig *rig = *state;
    put(rig, 0x8000, 3);
    assert_banks(run_banked(rig, MAPPER_UXROM), 6, 14, 4);
    put(rig, 0x8000, 2);
    assert_banks(run_banked(rig, MAPPER_CNROM), 0, 14, 20);
    put(rig, 0xC000, 0x20 | 5);
    assert_banks(run_banked(rig, MAPPER_UNROM_512), 10, 14, 12);
    put_serially(rig, 0x8000, 0x1C);
    put_serially(rig, 0xC000, 6);
    put_serially(rig, 0xE000, 2);
    assert_banks(run_banked(rig, MAPPER_MMC1), 4, 14, 24);
    put(rig, 0x8000, 0x46);
    put(rig, 0x8001, 9);
    put(rig, 0x8000, 0xC0);
    put(rig, 0x8001, 11);
    assert_banks(run_banked(rig, MAPPER_MMC3), 14, 9, 10);
}

static void mmc3_interrupts_on_the_counted_line(void **state) {
    Rig *rig = *state;
    put(rig, 0x4017, 0x40);
    put(rig, 0x2000, 0x08);
    emit(rig, 0x2C, 0x2002);
    emit(rig, 0x10, 0x100 - 5);
    put(rig, 0xC000, 100);
    put(rig, 0xC001, 0);
    put(rig, 0xE001, 0);
    put(rig, 0x2001, 0x18);
    emit(rig, 0x58, 0);
    Console *console = power_on(rig, MAPPER_MMC3);
    while (console_registers(console).pc != HANDLER && console_frames(console) < 4) console_step(console);
    assert_int_equal(console_beam(console).scanline, 99);
    assert_in_range(console_beam(console).dot, 260 + 21, 260 + 21 + 15);
}

int main(void) {
#define TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)
    const struct CMUnitTest tests[] = {TEST(fast_renderer_equals_dot_by_dot),
                                       TEST(random_bytes_run_alike_on_every_board),
                                       TEST(every_opcode_takes_the_cycles_of_its_row),
                                       TEST(frames_have_the_length_of_their_system),
                                       TEST(a_copy_goes_its_own_way),
                                       TEST(an_indexed_increment_makes_its_dummy_accesses),
                                       TEST(boards_switch_banks),
                                       TEST(mmc3_interrupts_on_the_counted_line)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
