/* Rules about the cartridge's board. They know no mapper: they try writes and unset bits on copies of the board. */
#include <string.h>

#include "console/cpu/cpu_alu.h"
#include "examine/doctor/doctor_state.h"
#include "examine/doctor/lookahead.h"

enum { ROM = 0x8000, WORK_RAM = 0x6000, RETRY_CYCLES = 500, WAKINGS = 48, DEAD_COUNTER_FRAMES = 3 };

static unsigned window_of(unsigned address) { return (address - ROM) / PRG_WINDOW_BYTES; }

static uint32_t cell_under(const Board *board, const Banks *banks, unsigned address) {
    return banks_prg_cell(board, banks, (int)window_of(address)) + address % PRG_WINDOW_BYTES;
}

static void trap_window(Doctor *doctor, unsigned window) {
    int32_t cell = probe_cell(&doctor->probe, ROM + window * PRG_WINDOW_BYTES);
    memset(doctor->traps + cell, TRAP_RUN | TRAP_READ, PRG_WINDOW_BYTES);
}

/* The banks that the board would show now, had its registers woken up otherwise. */
static Banks banks_on_waking(const Board *board, uint32_t seed) {
    Board other = *board;
    board_scramble(&other, seed);
    return board_banks(&other);
}

/* Finds the windows that hang on unset bits. */
static void find_unset_windows(Doctor *doctor) {
    BoardWatch *watch = &doctor->board;
    const Board *board = doctor->probe.board;
    Banks real = board_banks(board);
    watch->unset_prg = watch->unset_video = 0;
    for (uint32_t seed = 1; seed <= WAKINGS; seed++) {
        Banks other = banks_on_waking(board, seed);
        for (int i = 0; i < PRG_WINDOWS; i++)
            watch->unset_prg |= (unsigned)(banks_prg_cell(board, &real, i) != banks_prg_cell(board, &other, i)) << i;
        for (int i = 0; i < VIDEO_WINDOWS; i++)
            watch->unset_video |= (unsigned)(banks_video_cell(board, &real, i) != banks_video_cell(board, &other, i))
                                  << i;
    }
    for (unsigned window = 0; window < PRG_WINDOWS; window++)
        if (watch->unset_prg >> window & 1 && !watch->awaits_trial) trap_window(doctor, window);
}

void board_start(Doctor *doctor) {
    BoardWatch *watch = &doctor->board;
    watch->before = *doctor->probe.board;
    watch->banks = board_banks(&watch->before);
    watch->awaits_trial = true;
    find_unset_windows(doctor);
    /* Each bank may have start-up code of its own, and only running it shows whether it finds its way. */
    watch->needs_trial = doctor->is_from_power_on && watch->unset_prg >> (PRG_WINDOWS - 1);
    if (!watch->needs_trial) board_end_start_up(doctor);
}

void board_end_start_up(Doctor *doctor) {
    if (!doctor->board.awaits_trial) return;
    doctor->board.awaits_trial = false;
    find_unset_windows(doctor);
}

static void check_unset_prg(Doctor *doctor, unsigned address, uint16_t pc) {
    BoardWatch *watch = &doctor->board;
    const Board *board = doctor->probe.board;
    uint8_t value = console_peek(doctor->console, (uint16_t)address);
    for (uint32_t seed = 1; seed <= WAKINGS; seed++) {
        Banks other = banks_on_waking(board, seed);
        if (doctor->probe.cells[cell_under(board, &other, address)] == value) continue;
        doctor_report(doctor, RULE_UNINITIALIZED_MAPPER, doctor_suspect(doctor, pc),
                      "The program %s $%04X before it had chosen the bank that is there.",
                      address == pc ? "ran the code at" : "read", address)
            ->verdict = VERDICT_ERROR;
        watch->reported_prg |= 1u << window_of(address);
        return;
    }
}

/* Watches for a use of the PRG windows in which `banks` differs from the present ones. */
static void doubt_windows(Doctor *doctor, RuleKind rule, Suspect suspect, const Banks *banks) {
    const Board *board = doctor->probe.board;
    Banks real = board_banks(board);
    Doubt *doubt = &doctor->board.doubt;
    *doubt = (Doubt){.rule = rule, .suspect = suspect, .banks = *banks};
    for (int window = 0; window < PRG_WINDOWS; window++) {
        if (banks_prg_cell(board, banks, window) == banks_prg_cell(board, &real, window)) continue;
        doubt->windows |= 1u << window;
        trap_window(doctor, (unsigned)window);
    }
}

static void check_doubtful_window(Doctor *doctor, unsigned address, uint16_t pc) {
    Doubt *doubt = &doctor->board.doubt;
    uint32_t other = cell_under(doctor->probe.board, &doubt->banks, address);
    if (doctor->probe.cells[other] == console_peek(doctor->console, (uint16_t)address)) return;
    doubt->windows = 0;
    /* A bus conflict is a finding already, and only gets worse. */
    doctor_report(
        doctor, doubt->rule, doubt->suspect,
        "This handler returned with another bank at $%04X, and the code that it interrupted, at $%04X, went on "
        "to %s it.",
        address & ~(PRG_WINDOW_BYTES - 1u), pc, address == pc ? "run" : "read")
        ->verdict = VERDICT_ERROR;
}

void board_see_rom(Doctor *doctor, unsigned address, uint16_t pc) {
    BoardWatch *watch = &doctor->board;
    unsigned window = 1u << window_of(address);
    doctor->traps[probe_cell(&doctor->probe, address)] = 0;
    if (watch->unset_prg & ~watch->reported_prg & window && !watch->awaits_trial) check_unset_prg(doctor, address, pc);
    if (watch->doubt.windows & window) check_doubtful_window(doctor, address, pc);
    if (watch->rom_store.is_set && address == watch->rom_store_address && address != pc)
        doctor_report(doctor, RULE_WRITE_TO_ROM, watch->rom_store,
                      "The program stored to $%04X, which is ROM, and the code at $%04X then read the old value.",
                      address, pc);
}

static void check_rom_store(Doctor *doctor, const BusAccess *access) {
    BoardWatch *watch = &doctor->board;
    if (access->value == console_peek(doctor->console, access->address)) return;
    watch->rom_store = doctor_suspect(doctor, access->pc);
    watch->rom_store_address = access->address;
    doctor->traps[probe_cell(&doctor->probe, access->address)] |= TRAP_READ;
}

/* By now the store has switched banks, perhaps the one that it ran from. */
static Suspect suspect_before_switch(const Doctor *doctor, uint16_t pc) {
    const BoardWatch *watch = &doctor->board;
    Suspect store = doctor_suspect(doctor, pc);
    if (pc < ROM || pc > 0xFFFD) return store;
    store.culprit.prg_offset =
        (int32_t)(cell_under(&watch->before, &watch->banks, pc) - board_first_prg_cell(&watch->before));
    for (unsigned i = 0; i < 3; i++)
        store.culprit.bytes[i] = doctor->probe.cells[cell_under(&watch->before, &watch->banks, pc + i)];
    return store;
}

static bool show_same_video(const Board *board, const Banks *left, const Banks *right) {
    for (int i = 0; i < VIDEO_WINDOWS; i++)
        if (banks_video_cell(board, left, i) != banks_video_cell(board, right, i)) return false;
    return true;
}

static bool show_same_memory(const Board *board, const Banks *left, const Banks *right) {
    for (int i = 0; i < PRG_WINDOWS; i++)
        if (banks_prg_cell(board, left, i) != banks_prg_cell(board, right, i)) return false;
    return show_same_video(board, left, right);
}

static Banks banks_after(Board board, uint16_t address, uint8_t value) {
    board_write(&board, address, value, 0);
    return board_banks(&board);
}

/* If the header does not say that there are conflicts, one is an error only once it would have done harm. */
static void check_bus_conflict(Doctor *doctor, const BusAccess *access) {
    const Board *before = &doctor->board.before;
    uint8_t rom = doctor->probe.cells[cell_under(before, &doctor->board.banks, access->address)];
    if (rom == access->value) return;
    Banks meant = banks_after(*before, access->address, access->value),
          of_rom = banks_after(*before, access->address, rom),
          likely = banks_after(*before, access->address, rom & access->value);
    if (show_same_memory(before, &meant, &of_rom)) return;
    Suspect store = suspect_before_switch(doctor, access->pc);
    Finding *finding = doctor_report(
        doctor, RULE_BUS_CONFLICT, store,
        "The program stored $%02X to $%04X, where the ROM holds $%02X, so the board %s get $%02X.", access->value,
        access->address, rom, show_same_memory(before, &meant, &likely) ? "may not" : "does not", access->value);
    if (before->bus_conflicts == CONFLICTS_CERTAIN || !show_same_video(before, &meant, &likely)) {
        finding->verdict = VERDICT_ERROR;
    } else {
        if (finding->count == 1) finding->verdict = VERDICT_NOTE;
        doubt_windows(doctor, RULE_BUS_CONFLICT, store, &likely);
    }
}

static void report_wrong_landing(Doctor *doctor) {
    Interrupted *interrupted = &doctor->board.interrupted;
    if (!interrupted->landing.is_set) return;
    doctor_report(
        doctor, RULE_MAPPER_WRITE_INTERRUPTED, interrupted->landing,
        "The %s handler used the board's registers in the middle of this series of writes, so the value $%02X "
        "went to the wrong register or was lost.",
        interrupted->handler, interrupted->value);
    interrupted->landing.is_set = false;
}

/* The interrupted code's writes go to a copy of the board too, one whose sequence the handler did not disturb. */
static void follow_interrupted_writes(Doctor *doctor, const BusAccess *access, Suspect store, int set) {
    Interrupted *interrupted = &doctor->board.interrupted;
    const Board *real = doctor->probe.board;
    if (handlers_depth(doctor) != interrupted->depth) return;
    if (interrupted->landing.is_set && set == interrupted->target) {
        bool retries = (interrupted->is_bystander || real->registers[set] == interrupted->value) &&
                       store.moment.cpu_cycles - interrupted->landing.moment.cpu_cycles <= RETRY_CYCLES;
        if (retries) interrupted->landing.is_set = false;
        report_wrong_landing(doctor);
    }
    if (!interrupted->is_pending) return;
    Board *meant = &interrupted->meant;
    int target = board_write(meant, access->address, access->value, doctor_cycle(doctor));
    if (target == NO_REGISTER) return;
    interrupted->is_pending = false;
    if (!memcmp(meant->registers, real->registers, sizeof real->registers)) {
        interrupted->is_pending = memcmp(&meant->sequence, &real->sequence, sizeof real->sequence) != 0;
        return;
    }
    report_wrong_landing(doctor);
    interrupted->landing = store;
    interrupted->value = meant->registers[target];
    /* A handler may finish the job itself. The stray value then only has to be replaced in good time. */
    interrupted->is_bystander = real->registers[target] == interrupted->value;
    interrupted->target = interrupted->is_bystander ? set : target;
}

static void see_write(Doctor *doctor, const BusAccess *access) {
    BoardWatch *watch = &doctor->board;
    const Board *board = doctor->probe.board;
    Board trial = watch->before;
    int set = board_write(&trial, access->address, access->value, doctor_cycle(doctor));
    const Interrupted *interrupted = &watch->interrupted;
    watch->writes++;
    watch->doubt.windows = 0;
    if (access->address >= ROM && board->mapper == MAPPER_NROM && access->kind == BUS_WRITE)
        check_rom_store(doctor, access);
    if (set != NO_REGISTER && board->bus_conflicts != CONFLICTS_NONE && access->address >= ROM)
        check_bus_conflict(doctor, access);
    if (interrupted->is_pending || interrupted->landing.is_set)
        follow_interrupted_writes(doctor, access, suspect_before_switch(doctor, access->pc), set);
}

static void check_open_bus(Doctor *doctor, const BusAccess *access) {
    const Board *board = doctor->probe.board;
    if ((!board->work_ram_bytes && !board->is_nes2) || !lookahead_uses_read(doctor->console, access->pc)) return;
    doctor_report(doctor, RULE_OPEN_BUS, doctor_suspect(doctor, access->pc),
                  "The program read $%04X and used the value, but %s.", access->address,
                  board->work_ram_bytes ? "the board's RAM was turned off"
                                        : "the header says that the cartridge has no RAM");
}

void board_see_register(Doctor *doctor, const BusAccess *access) {
    BoardWatch *watch = &doctor->board;
    const Board *board = doctor->probe.board;
    if (access_writes(access)) see_write(doctor, access);
    if (access->kind == BUS_READ && access->address >= WORK_RAM && access->address < ROM)
        check_open_bus(doctor, access);
    bool sets_new_bits = memcmp(watch->before.unset, board->unset, sizeof board->unset) != 0;
    Banks old = watch->banks;
    watch->before = *board;
    watch->banks = board_banks(board);
    /* A change of mode moves an unset bank to another window. */
    if (sets_new_bits || (watch->unset_prg & ~watch->reported_prg && watch->mode_changes < WAKINGS &&
                          memcmp(old.prg, watch->banks.prg, sizeof old.prg) != 0 && ++watch->mode_changes))
        find_unset_windows(doctor);
}

void board_enter_handler(Doctor *doctor, Handler *handler) {
    BoardWatch *watch = &doctor->board;
    handler->board_writes = watch->writes;
    handler->sequence = watch->interrupted.is_pending ? watch->interrupted.meant.sequence : watch->before.sequence;
    handler->banks = watch->banks;
    if (watch->doubt.rule == RULE_BANK_NOT_RESTORED) watch->doubt.windows = 0;
}

void board_leave_handler(Doctor *doctor, const Handler *handler) {
    BoardWatch *watch = &doctor->board;
    const Board *board = doctor->probe.board;
    if (handler->board_writes == watch->writes) return;
    Interrupted *interrupted = &watch->interrupted;
    interrupted->is_pending = memcmp(&handler->sequence, &board->sequence, sizeof board->sequence) != 0;
    if (interrupted->is_pending) {
        interrupted->meant = *board;
        interrupted->meant.sequence = handler->sequence;
        interrupted->depth = doctor->handlers.count;
        interrupted->handler = handler_name(handler);
    }
    doubt_windows(doctor, RULE_BANK_NOT_RESTORED, doctor_suspect(doctor, probe_instruction_pc(doctor->console)),
                  &handler->banks);
}

void board_see_pixels(Doctor *doctor) {
    BoardWatch *watch = &doctor->board;
    if (!watch->unset_video || watch->drew_from_unset) return;
    watch->drew_from_unset = true;
    suppose_junk_in_board(doctor->gauge, RULE_UNINITIALIZED_MAPPER, doctor->picture.window_written_at);
    doctor_report(doctor, RULE_UNINITIALIZED_MAPPER, doctor->picture.rendering_on,
                  "Rendering was turned on here before the board's %s had been set.",
                  !(watch->unset_video >> 8)  ? "banks of tiles"
                  : watch->unset_video & 0xFF ? "mirroring and banks of tiles"
                                              : "mirroring");
}

/* With sprites and background in one pattern table, address line 12 never rises after a long pause. */
static void check_line_counter(Doctor *doctor) {
    BoardWatch *watch = &doctor->board;
    unsigned tables =
        doctor->probe.ppu->control & (CONTROL_TALL_SPRITES | CONTROL_BACKGROUND_TABLE | CONTROL_SPRITE_TABLE);
    CpuRegisters cpu = console_registers(doctor->console);
    bool is_dead = doctor->probe.board->counter.irq_enabled && doctor->picture.drew && !(cpu.p & FLAG_I) &&
                   (!tables || tables == (CONTROL_BACKGROUND_TABLE | CONTROL_SPRITE_TABLE)) &&
                   doctor->timed_frame != doctor->frame;
    watch->dead_counter_frames = is_dead ? watch->dead_counter_frames + 1 : 0;
    if (watch->dead_counter_frames >= DEAD_COUNTER_FRAMES)
        doctor_report(doctor, RULE_LINE_COUNTER_STOPPED, doctor->address.control_write,
                      "The board's IRQ is on, but this write put sprites and background in the same pattern table.");
}

void board_end_frame(Doctor *doctor) {
    BoardWatch *watch = &doctor->board;
    const Suspect *landing = &watch->interrupted.landing;
    if (landing->is_set && !handlers_depth(doctor) &&
        console_cpu_cycles(doctor->console) - landing->moment.cpu_cycles > RETRY_CYCLES)
        report_wrong_landing(doctor);
    check_line_counter(doctor);
    watch->drew_from_unset = false;
}
