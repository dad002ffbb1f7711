/* Plays the game again from other power-on states, for the faults that only the game's own course can show. */
#include <string.h>

#include "console/noise.h"
#include "examine/doctor/doctor_state.h"
#include "hardware/opcodes.h"

enum { BOARD_SEEDS = 48, RAM_SEEDS = 3, FEWEST_PICTURES = 20, GAME_STARTS_WITHIN_FRAMES = 120 };

typedef struct {
    bool has_crashed;
    uint32_t pictures; /* Frames that show more than one colour. */
    uint64_t *hashes;  /* Of each frame. */
    Suspect first_address_write;
    uint8_t last_ram[CONSOLE_RAM_BYTES];
    uint32_t changes[CONSOLE_RAM_BYTES]; /* In how many frames each byte of RAM changed. */
} Outcome;

static void see_access(void *context, Console *console, const BusAccess *access) {
    Outcome *outcome = context;
    outcome->has_crashed |= access->kind == BUS_FETCH && access->address < 0x8000;
    if (access->address == 0x2006 && access->kind == BUS_WRITE && !outcome->first_address_write.is_set)
        outcome->first_address_write = suspect_in(console, access->pc);
}

static uint64_t hash_picture(const uint16_t *picture) {
    uint64_t hash = 0, word;
    for (size_t at = 0; at < SCREEN_PIXELS; at += sizeof word / sizeof *picture) {
        memcpy(&word, picture + at, sizeof word);
        hash = (hash << 5 | hash >> 59) + word * UINT64_C(0x9E3779B97F4A7C15);
    }
    return hash;
}

static void count_changes(Outcome *outcome, const uint8_t *ram) {
    for (int cell = 0; cell < CONSOLE_RAM_BYTES; cell++) outcome->changes[cell] += ram[cell] != outcome->last_ram[cell];
    memcpy(outcome->last_ram, ram, CONSOLE_RAM_BYTES);
}

/* With `hashes`, plays all the frames. Without, only until the program first sets the PPU's address. */
static Outcome play(const Doctor *doctor, Console *console, uint32_t frames, uint64_t *hashes) {
    Outcome outcome = {.hashes = hashes};
    console_observe(console, (Observer){.context = &outcome, .access = see_access});
    for (uint32_t frame = 0; frame < frames && (hashes || !outcome.first_address_write.is_set); frame++) {
        frame_input_apply(console, doctor->inputs.items[frame]);
        outcome.has_crashed |= console_run_frame(console) == CONSOLE_JAMMED;
        outcome.pictures += !picture_is_one_color(console_picture(console));
        count_changes(&outcome, probe_attach(console).cells);
        if (hashes) hashes[frame] = hash_picture(console_picture(console));
    }
    return outcome;
}

/* Every bank that the reset vector may be read from must lead to the same code. */
static void try_other_banks(Doctor *doctor, Console *console) {
    uint32_t frames = MIN(doctor->inputs.count, GAME_STARTS_WITHIN_FRAMES);
    console_copy(console, doctor->origin);
    int32_t usual_offset = console_prg_offset(console, 0xFFFC);
    Suspect start = suspect_in(console, console_registers(console).pc);
    Suspect usual = play(doctor, console, frames, NULL).first_address_write;
    for (uint32_t seed = 1; seed <= BOARD_SEEDS; seed++) {
        console_copy(console, doctor->origin);
        console_wake_board_at_random(console, seed);
        int32_t offset = console_prg_offset(console, 0xFFFC);
        if (offset == usual_offset) continue;
        Suspect other = play(doctor, console, frames, NULL).first_address_write;
        if (other.is_set == usual.is_set && other.culprit.pc == usual.culprit.pc &&
            !memcmp(other.culprit.bytes, usual.culprit.bytes, sizeof usual.culprit.bytes))
            continue;
        doctor_report(doctor, RULE_UNINITIALIZED_MAPPER, start,
                      "The board may wake with any bank over the reset vector. With the one at $%05X of PRG ROM, the "
                      "game does not start as it does here.",
                      (unsigned)offset)
            ->verdict = VERDICT_ERROR;
        return;
    }
}

typedef struct {
    Doctor *doctor;
    Console *console;
    Outcome usual;
    uint64_t *hashes;
    Ids cells; /* Read before they were written. */
} Trial;

typedef enum { GOES_THE_SAME, LOOKS_DIFFERENT, SHOWS_NOTHING, CRASHES } Effect;

static const char *const effect_texts[] = {[LOOKS_DIFFERENT] = "the picture is different",
                                           [SHOWS_NOTHING] = "the game never shows a picture",
                                           [CRASHES] = "the game crashes"};

/* Plays the trial's console, which has just been switched on. */
static Effect compare_with_usual(const Trial *trial) {
    uint32_t frames = trial->doctor->inputs.count;
    Outcome outcome = play(trial->doctor, trial->console, frames, trial->hashes);
    if (outcome.has_crashed && !trial->usual.has_crashed) return CRASHES;
    if (trial->usual.pictures >= FEWEST_PICTURES && outcome.pictures < FEWEST_PICTURES / 2) return SHOWS_NOTHING;
    return memcmp(trial->hashes, trial->usual.hashes, frames * sizeof *trial->hashes) ? LOOKS_DIFFERENT : GOES_THE_SAME;
}

/* A write that the PPU ignores may be the one that turns the NMI on, and then the game waits for ever. */
static void try_cold_ppu(const Trial *trial, Finding *early_write) {
    console_copy(trial->console, trial->doctor->origin);
    console_warm_up_slowly(trial->console);
    Effect effect = compare_with_usual(trial);
    if (effect < SHOWS_NOTHING) return;
    early_write->verdict = VERDICT_ERROR;
    early_write->what =
        string_format(trial->doctor->arena, "%s If the PPU ignores that, %s.", early_write->what, effect_texts[effect]);
}

/* Seed 0 is $FF everywhere, which many consoles and flash cartridges give. */
static uint8_t junk(uint32_t seed, uint32_t cell) { return seed ? noise_byte(seed, cell) : 0xFF; }

/* What junk in the first `count` cells does. The cells that the game writes before reading get junk too, since it may
 * now skip those writes. */
static Effect try_junk(const Trial *trial, uint32_t seed, uint32_t count) {
    console_copy(trial->console, trial->doctor->origin);
    Probe probe = probe_attach(trial->console);
    for (uint32_t cell = 0; cell < board_first_chr_cell(probe.board); cell++)
        if ((cell < CELL_NAMETABLES || cell >= CELL_WORK_RAM) && !probe.cells[cell] &&
            !trial->doctor->memory.first_reads[cell].is_set)
            console_poke_cell(trial->console, cell, junk(seed, cell));
    for (uint32_t i = 0; i < count; i++)
        console_poke_cell(trial->console, trial->cells.items[i], junk(seed, trial->cells.items[i]));
    return compare_with_usual(trial);
}

/* A binary search for the first cell whose junk, with that of the cells before it, has the effect. */
static uint32_t find_guilty_cell(const Trial *trial, uint32_t seed, Effect effect) {
    uint32_t harmless = 0, harmful = trial->cells.count;
    while (harmful - harmless > 1) {
        uint32_t middle = (harmless + harmful) / 2;
        *(try_junk(trial, seed, middle) >= effect ? &harmful : &harmless) = middle;
    }
    return trial->cells.items[harmless];
}

static void report_ram(const Trial *trial, uint32_t seed, Effect effect) {
    uint32_t cell = find_guilty_cell(trial, seed, effect);
    unsigned address = cell < CELL_WORK_RAM ? cell : 0x6000 + (cell - CELL_WORK_RAM) % PRG_WINDOW_BYTES;
    doctor_report(trial->doctor, RULE_UNINITIALIZED_RAM, trial->doctor->memory.first_reads[cell],
                  "The program read $%04X before anything had been stored there. If that byte wakes up as $%02X, %s.",
                  address, junk(seed, cell), effect_texts[effect])
        ->verdict = effect == LOOKS_DIFFERENT ? VERDICT_NOTE : VERDICT_ERROR;
}

/* A byte that is counted up, or that changes all the time, keeps time or makes random numbers, and may start anywhere.
 */
static bool is_counter(const Trial *trial, uint32_t cell) {
    return isa_opcodes[trial->doctor->memory.first_reads[cell].culprit.bytes[0]].writes & CPU_MEMORY ||
           (cell < CONSOLE_RAM_BYTES && trial->usual.changes[cell] >= trial->doctor->inputs.count / 4);
}

/* What a battery has kept is there to change the game. */
static bool is_saved(const Trial *trial, uint32_t cell) {
    return cell >= CELL_WORK_RAM && trial->doctor->probe.board->has_battery;
}

static void leave_out_what_may_vary(Trial *trial) {
    uint32_t kept = 0;
    ARRAY_FOR (cell, &trial->cells)
        if (!is_counter(trial, *cell) && !is_saved(trial, *cell)) trial->cells.items[kept++] = *cell;
    trial->cells.count = kept;
}

static void try_other_ram(Trial *trial) {
    bool looks_different = false;
    for (uint32_t seed = 0; seed < RAM_SEEDS; seed++) {
        Effect effect = try_junk(trial, seed, trial->cells.count);
        looks_different |= effect == LOOKS_DIFFERENT;
        if (effect < SHOWS_NOTHING) continue;
        report_ram(trial, seed, effect);
        return;
    }
    leave_out_what_may_vary(trial);
    for (uint32_t seed = 0; seed < RAM_SEEDS && looks_different && trial->cells.count; seed++) {
        if (try_junk(trial, seed, trial->cells.count) == GOES_THE_SAME) continue;
        report_ram(trial, seed, LOOKS_DIFFERENT);
        return;
    }
}

static Finding *find_early_write(const Doctor *doctor) {
    ARRAY_FOR (finding, &doctor->findings)
        if (finding->rule == RULE_PPU_NOT_READY) return finding;
    return NULL;
}

void doctor_finish(Doctor *doctor) {
    if (!doctor->is_from_power_on) return;
    Arena scratch = arena_split(doctor->arena);
    uint32_t frames = doctor->inputs.count;
    Trial *trial = ARENA_NEW(&scratch, Trial);
    *trial =
        (Trial){doctor, console_clone(&scratch, doctor->origin), .hashes = ARENA_ARRAY(&scratch, uint64_t, frames)};
    for (uint32_t cell = 0; cell < board_first_chr_cell(doctor->probe.board); cell++)
        if (doctor->memory.first_reads[cell].is_set) ARRAY_PUSH(&scratch, &trial->cells, cell);
    Finding *early_write = find_early_write(doctor);
    if (trial->cells.count || early_write)
        trial->usual = play(doctor, trial->console, frames, ARENA_ARRAY(&scratch, uint64_t, frames));
    if (early_write) try_cold_ppu(trial, early_write);
    if (trial->cells.count) try_other_ram(trial);
    if (doctor->board.needs_trial) try_other_banks(doctor, trial->console);
    arena_destroy(&scratch);
}
