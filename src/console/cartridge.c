#include "console/cartridge.h"

#include <string.h>

#include "console/mappers/board.h"

enum { HEADER_BYTES = 16, TRAINER_BYTES = 512, PRG_UNIT = 0x4000, CHR_UNIT = 0x2000, MOST_RAM_BYTES = 0x8000 };
enum { FLAG_VERTICAL = 1, FLAG_BATTERY = 2, FLAG_TRAINER = 4, FLAG_FOUR_SCREENS = 8 };

static const char console_program_mark[] = "NESPASCP";
enum { MARK_BYTES = sizeof console_program_mark - 1, MARK_FROM_END = 0x10000 - 0xFFF2 };

static uint64_t rom_bytes(unsigned low, unsigned high, unsigned unit) {
    if (high != 0xF) return (uint64_t)(high << 8 | low) * unit;
    return ((uint64_t)1 << MIN(low >> 2, 40)) * ((low & 3) * 2 + 1);
}

/* NES 2.0 gives a volatile and a battery-backed size, each as a shift. */
static uint32_t ram_bytes(uint8_t shifts) {
    unsigned shift = (unsigned)MAX(shifts & 15, shifts >> 4);
    if (!shift) return 0;
    return MIN(64u << (shift + ((shifts & 15) == shifts >> 4)), (uint32_t)MOST_RAM_BYTES);
}

static NametableLayout layout(uint8_t flags) {
    if (flags & FLAG_FOUR_SCREENS) return NAMETABLES_FOUR;
    return flags & FLAG_VERTICAL ? NAMETABLES_VERTICAL : NAMETABLES_HORIZONTAL;
}

static void refuse_mapper(Diags *diags, const char *path, unsigned mapper) {
    Text known = {.arena = diags->arena};
#define MAPPER(NAME, number, title, spec) text_printf(&known, "%s%d (%s)", known.length ? ", " : "", number, title);
#include "console/mappers/mappers.def"
#undef MAPPER
    diag_remedy(
        diag_add_file(diags, DIAG_ROM_MAPPER, path, "the header asks for mapper %u, which is not supported", mapper),
        "use one of the mappers %s", text_string(&known));
}

static bool has_header(Diags *diags, const char *path, Bytes file) {
    if (file.size >= 4 && !memcmp(file.data, "NES\x1A", 4)) {
        if (file.size >= HEADER_BYTES) return true;
        diag_remedy(diag_add_file(diags, DIAG_ROM_TRUNCATED, path,
                                  "the ROM is truncated: it ends at byte %zu of its 16-byte header", file.size),
                    "build or copy it again");
        return false;
    }
    Diag *diag = diag_add_file(diags, DIAG_ROM_HEADER, path, "this is not an NES ROM: %s",
                               file.size ? "it does not begin with the iNES header 'NES' $1A" : "the file is empty");
    bool is_zip = file.size >= 4 && !memcmp(file.data, "PK\3\4", 4);
    diag_remedy(diag, is_zip ? "it is a ZIP archive: unpack it and give the .nes file inside"
                             : "give an iNES or NES 2.0 file (.nes), or a Pascal source file");
    return false;
}

static void read_ram_sizes(const uint8_t *header, bool is_nes2, Cartridge *cartridge) {
    /* iNES 1 cannot say whether there is RAM at $6000, and programs count on it. */
    cartridge->work_ram_bytes = is_nes2 ? ram_bytes(header[10]) : 0x2000;
    if (cartridge->work_ram_bytes || cartridge->trainer.size)
        cartridge->work_ram_bytes = MAX(cartridge->work_ram_bytes, 0x2000);
    if (cartridge->chr.size) return;
    cartridge->chr_ram_bytes = MAX(is_nes2 ? ram_bytes(header[11]) : 0, CHR_UNIT);
}

bool cartridge_parse(Diags *diags, const char *path, Bytes file, Cartridge *cartridge) {
    if (!has_header(diags, path, file)) return false;
    uint8_t header[HEADER_BYTES];
    memcpy(header, file.data, sizeof header);
    bool is_nes2 = (header[7] & 0x0C) == 0x08;
    /* Old tools signed their name from byte 7 on. */
    if (!is_nes2 && (header[12] | header[13] | header[14] | header[15])) memset(header + 7, 0, sizeof header - 7);

    unsigned mapper = (unsigned)(header[6] >> 4 | (header[7] & 0xF0) | (is_nes2 ? (header[8] & 15) << 8 : 0));
    uint64_t prg_size = rom_bytes(header[4], is_nes2 ? header[9] & 15 : 0, PRG_UNIT);
    uint64_t chr_size = rom_bytes(header[5], is_nes2 ? header[9] >> 4 : 0, CHR_UNIT);
    size_t trainer_size = header[6] & FLAG_TRAINER ? TRAINER_BYTES : 0;
    uint64_t needed = HEADER_BYTES + trainer_size + prg_size + chr_size;
    if (!prg_size || prg_size % 0x2000 || chr_size % 0x400) {
        diag_remedy(diag_add_file(diags, DIAG_ROM_HEADER, path,
                                  "the header gives %llu bytes of PRG ROM and %llu of CHR ROM, which no board has",
                                  (unsigned long long)prg_size, (unsigned long long)chr_size),
                    "set byte 4 to the number of 16 KiB PRG banks, and byte 5 to the number of 8 KiB CHR banks");
        return false;
    }
    if (!mapper_title(mapper)) {
        refuse_mapper(diags, path, mapper);
        return false;
    }
    if (file.size < needed) {
        diag_remedy(diag_add_file(diags, DIAG_ROM_TRUNCATED, path,
                                  "the ROM is truncated: it has %zu bytes, and its header promises %llu "
                                  "(%llu KiB of PRG ROM and %llu KiB of CHR ROM)",
                                  file.size, (unsigned long long)needed, (unsigned long long)prg_size / 1024,
                                  (unsigned long long)chr_size / 1024),
                    "build or copy it again, or correct the sizes in bytes 4 and 5 of the header");
        return false;
    }

    const uint8_t *prg = file.data + HEADER_BYTES + trainer_size;
    *cartridge = (Cartridge){
        .trainer = {file.data + HEADER_BYTES, trainer_size},
        .prg = {prg, (size_t)prg_size},
        .chr = {prg + prg_size, (size_t)chr_size},
        .mapper = (Mapper)mapper,
        .submapper = is_nes2 ? header[8] >> 4 : 0,
        .nametables = layout(header[6]),
        .tv_system = (is_nes2 ? (header[12] & 3) == 1 : header[9] == 1) ? TV_PAL : TV_NTSC,
        .has_battery = header[6] & FLAG_BATTERY,
        .is_nes2 = is_nes2,
        .has_vertical_bit = header[6] & FLAG_VERTICAL,
        .is_console_program = !memcmp(prg + prg_size - MARK_FROM_END, console_program_mark, MARK_BYTES),
    };
    read_ram_sizes(header, is_nes2, cartridge);
    mapper_complete(cartridge);
    if (cartridge->has_battery) cartridge->work_ram_bytes = MAX(cartridge->work_ram_bytes, 0x2000);
    return true;
}
