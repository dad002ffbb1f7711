#include <string.h>

#include "console/mappers/mapper.h"
#include "console/noise.h"

enum { FIRST_NAMETABLE_WINDOW = 8 };

static const MapperSpec *spec_of(Mapper mapper) {
    switch (mapper) {
#define MAPPER(NAME, number, title, spec)                                                                              \
    case MAPPER_##NAME:                                                                                                \
        return &spec##_mapper;
#include "console/mappers/mappers.def"
#undef MAPPER
    }
    return &nrom_mapper;
}

const char *mapper_title(unsigned number) {
    switch (number) {
#define MAPPER(NAME, ines_number, title, spec)                                                                         \
    case ines_number:                                                                                                  \
        return title;
#include "console/mappers/mappers.def"
#undef MAPPER
    default: return NULL;
    }
}

void mapper_complete(Cartridge *cartridge) {
    const MapperSpec *spec = spec_of(cartridge->mapper);
    if (spec->complete) spec->complete(cartridge);
}

Board board_power_on(const Cartridge *cartridge) {
    Board board = {.mapper = cartridge->mapper,
                   .submapper = cartridge->submapper,
                   .nametables = cartridge->nametables,
                   .bus_conflicts = cartridge->bus_conflicts,
                   .prg_bytes = (uint32_t)cartridge->prg.size,
                   .chr_bytes = (uint32_t)cartridge->chr.size + cartridge->chr_ram_bytes,
                   .work_ram_bytes = cartridge->work_ram_bytes,
                   .has_chr_ram = !cartridge->chr.size,
                   .has_battery = cartridge->has_battery,
                   .has_flash = cartridge->has_flash,
                   .is_nes2 = cartridge->is_nes2};
    memset(board.unset, 0xFF, sizeof board.unset);
    const MapperSpec *spec = spec_of(board.mapper);
    if (spec->power_on) spec->power_on(&board);
    return board;
}

void board_scramble(Board *board, uint32_t seed) {
    for (uint32_t i = 0; i < BOARD_REGISTERS; i++) board->registers[i] ^= board->unset[i] & noise_byte(seed, i);
}

int board_write(Board *board, uint16_t address, uint8_t value, int64_t cycle) {
    const MapperSpec *spec = spec_of(board->mapper);
    return spec->write && !board_writes_flash(board, address) ? spec->write(board, address, value, cycle) : NO_REGISTER;
}

int board_read(Board *board, uint16_t address, uint8_t open_bus) {
    const MapperSpec *spec = spec_of(board->mapper);
    return spec->read ? spec->read(board, address, open_bus) : NO_REGISTER;
}

Banks board_banks(const Board *board) {
    Banks banks = {.prg = {0, 1, 2, 3}, .video = {0, 1, 2, 3, 4, 5, 6, 7}, .work_ram_access = RAM_ON};
    select_nametables(&banks, board->nametables);
    spec_of(board->mapper)->select(board, &banks);
    if (!board->work_ram_bytes) banks.work_ram_access = RAM_OFF;
    return banks;
}

bool board_writes_flash(const Board *board, uint16_t address) {
    return board->has_flash && address >= 0x8000 && address < spec_of(board->mapper)->flash_end;
}

bool board_has_registers_in_ram(const Board *board) {
    const MapperSpec *spec = spec_of(board->mapper);
    return spec->has_registers_in_ram && spec->has_registers_in_ram(board);
}

void select_nametables(Banks *banks, NametableLayout layout) {
    static const int32_t tables[][8] = {[NAMETABLES_HORIZONTAL] = {0, 0, 1, 1, 0, 0, 1, 1},
                                        [NAMETABLES_VERTICAL] = {0, 1, 0, 1, 0, 1, 0, 1},
                                        [NAMETABLES_FIRST_ONLY] = {0, 0, 0, 0, 0, 0, 0, 0},
                                        [NAMETABLES_SECOND_ONLY] = {1, 1, 1, 1, 1, 1, 1, 1},
                                        [NAMETABLES_FOUR] = {0, 1, 2, 3, 0, 1, 2, 3}};
    memcpy(&banks->video[FIRST_NAMETABLE_WINDOW], tables[layout], sizeof *tables);
}

void select_nametables_in_chr(Banks *banks, int bank) {
    select_chr(banks, 0x2000, 8, bank);
    banks->nametables_are_in_chr = true;
}

int write_latch(Board *board, uint16_t address, uint8_t value, int64_t cycle) {
    (void)cycle;
    return address >= 0x8000 ? set_register(board, LATCH, value) : NO_REGISTER;
}

void complete_bus_conflicts(Cartridge *cartridge) {
    if (cartridge->submapper == SUBMAPPER_BUS_CONFLICTS)
        cartridge->bus_conflicts = CONFLICTS_CERTAIN;
    else if (cartridge->submapper != SUBMAPPER_NO_BUS_CONFLICTS)
        cartridge->bus_conflicts = CONFLICTS_UNSTATED;
}
