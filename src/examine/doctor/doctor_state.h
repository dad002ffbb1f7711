/* What the doctor remembers, shared by the files that hold its rules. */
#pragma once

#include "console/probe.h"
#include "examine/doctor/gauge.h"

enum { NO_FRAME = -1, DEEPEST_HANDLERS = 16, MOST_WAITS = 8 };

/* An instruction that may turn out to be at fault. */
typedef struct {
    bool is_set;
    Culprit culprit;
    Moment moment;
} Suspect;

/* An interrupt in progress, and how things stood when it came. */
typedef struct {
    InterruptKind kind;
    CpuRegisters on_entry;
    uint16_t return_address;
    bool was_uploading;
    uint16_t upload_address;
    uint32_t board_writes;
    BoardSequence sequence;
    Banks banks;
} Handler;

static inline const char *handler_name(const Handler *handler) {
    return handler->kind == INTERRUPT_NMI ? "NMI" : "IRQ";
}

typedef struct {
    Handler handlers[DEEPEST_HANDLERS];
    int count;
    int64_t irq_left_at;
    uint32_t irqs_in_a_row;
} HandlerWatch;

/* What last set a field of the scroll: $2000 or $2005; one write to $2006; both; both, and then $2007 used it. */
typedef enum { FROM_SCROLL, FROM_HALF_ADDRESS, FROM_ADDRESS, FROM_USED_ADDRESS } ScrollSource;
enum { FIELD_X, FIELD_Y, FIELD_NAMETABLE, SCROLL_FIELDS };

typedef struct {
    ScrollSource sources[SCROLL_FIELDS];
    uint16_t wanted;  /* The scroll as $2000 and $2005 alone would have it. */
    uint16_t address; /* The last that $2006 set. */
    Suspect address_write, control_write, scroll_write;
    uint16_t mended_scroll;
    bool is_wrong_in_this_frame, started_wrong;
    uint16_t start;         /* The scroll that this picture began with. */
    int64_t scrolled_frame; /* The last in which $2005 was written before the picture. */

    uint16_t written_pair; /* The last two bytes written to $2006. */
    uint16_t meant;        /* Where $2007 would point if the PPU did not draw. */
    bool is_uploading;     /* With rendering off, an address was set, and the scroll has not been since. */
    Suspect interrupter;   /* The return of a handler that moved an upload's address. */
    uint16_t interrupted_address;
    int interrupted_depth;

    uint32_t chr_rom_writes; /* In this run, of bytes that the ROM does not hold. */
    uint32_t address_writes; /* Since $2007 was last used. */
    bool toggle_was_clear, toggle_is_from_address;
    uint32_t run_length; /* Uses of $2007 since the address was set. */
    bool stepped_32_in_nametable;
    int run_backdrop; /* What this run stored in $3F00, or -1. */
    Suspect odd_palette_run;
    uint16_t odd_palette_start, last_data_address;
    uint8_t last_data;

    Suspect stale_read;
    int stale_copy; /* Where it was stored, or -1. */
    uint16_t stale_address;

    Suspect early_address, early_switch;
    bool address_began_in_time;
} AddressWatch;

/* An instruction that reads $2002. */
typedef struct {
    Suspect read;
    bool waits_for_hit, waits_for_overflow, waits_for_vblank, may_end_otherwise;
    uint32_t reads, starved_frames;
} Wait;

typedef struct {
    Wait waits[MOST_WAITS];
    int wait_count, last_wait;
    uint32_t skipped_reads;
    Suspect disturbed_pad_read;
    uint32_t pad_strobes, stuck_frames;
    uint32_t pad_bits, earlier_pad_bits; /* What the pads gave after the last strobe, and after the one before. */
} WaitWatch;

/* A byte of the stack's page. */
typedef struct {
    bool holds_variable; /* An ordinary store wrote it last, not a push. */
    bool was_read, was_stored_over_stack, was_pushed;
    Suspect store, overrun; /* `overrun` is the push that replaced the variable. */
} StackSlot;

typedef struct {
    bool *is_written;     /* By cell, for RAM and work RAM. */
    Suspect *first_reads; /* Of cells that had not been written. */
    StackSlot slots[256];
} MemoryWatch;

/* A series of writes to the board that a handler has broken into. */
typedef struct {
    bool is_pending;
    Board meant;
    int depth;
    const char *handler;
    Suspect landing; /* The write that should have put `value` in the register `target`. A retry clears it. */
    int target;
    bool is_bystander; /* Instead, `target` is the register that it hit, and any new value there clears it. */
    uint8_t value;
} Interrupted;

/* Until the board is next written, these PRG windows show other banks than `banks`, which is a fault if they are used.
 */
typedef struct {
    unsigned windows;
    Banks banks;
    RuleKind rule;
    Suspect suspect;
} Doubt;

typedef struct {
    Board before; /* The access that is being seen. */
    Banks banks;
    uint32_t writes, mode_changes, dead_counter_frames;
    unsigned unset_prg, unset_video, reported_prg; /* A bit for each window. */
    bool needs_trial, awaits_trial, drew_from_unset;
    Interrupted interrupted;
    Doubt doubt;
    Suspect rom_store;
    uint16_t rom_store_address;
} BoardWatch;

typedef struct {
    const char *symptom;
    uint64_t cycle;
    uint16_t pc;
    bool is_reported;
} CrashWatch;

typedef struct {
    bool *is_written;                           /* By cell, for nametables and CHR. */
    uint32_t *written_in;                       /* The frame of the first write: see suppose_junk_in_video. */
    int64_t window_written_at[VIDEO_WINDOWS];   /* The cycle of the last write through each, or 0. */
    Suspect palette_writes[32];                 /* Those that stored $0D. */
    int uniform_table;                          /* A pattern table that this frame found to hold one tile, or -1. */
    uint32_t unwritten_colors, too_dark_colors; /* A bit for each pixel value. */
    int sound_row;                              /* The last row of tiles that was found to be all written, or -1. */
    bool oam_is_known[OAM_BYTES], oam_has_decayed[OAM_BYTES], oam_is_checked;
    bool known_before_transfer[OAM_BYTES], decayed_before_transfer[OAM_BYTES];
    uint8_t transferred; /* The OAM address of the transfer's next byte. */
    int64_t dark_cycles; /* How long rendering had been off when OAM decayed. */
    uint64_t line_sprites[SCREEN_HEIGHT + 32];
    Suspect oam_write, rendering_on, sprites_on, unsafe_stop, stripe, late_start;
    uint64_t stopped_at; /* When rendering was last turned off. */
    int64_t transfer_reported_at;
    int doubtful_line;               /* Its tiles were not fetched from where the address now says. */
    int sprite_line;                 /* The last whose sprites were checked. */
    bool drew, reported[RULE_COUNT]; /* In this frame. */
} PictureWatch;

typedef struct {
    const uint16_t *pixels;
    uint32_t frame;
} KeptPicture;

struct Doctor {
    Arena *arena;
    Console *console;
    Probe probe;
    uint8_t *traps;
    Gauge *gauge;

    /* What is needed to run the game again. */
    const Console *origin;
    bool is_from_power_on;
    ARRAY(FrameInput) inputs;
    uint8_t *snapshots[2]; /* From the start of this frame, and of the last. */
    uint32_t frame, resets;

    uint8_t mask; /* $2001, before the access that is being seen. */
    /* The last frame in which the program met a sprite 0 hit or an IRQ, and in which it started rendering late. */
    int64_t timed_frame, late_start_frame;
    int64_t overflow_seen_frame, clocked_frame; /* The overflow flag was read as set in VBlank; then as clear. */
    AddressWatch address;
    WaitWatch waits;
    HandlerWatch handlers;
    PictureWatch picture;
    MemoryWatch memory;
    BoardWatch board;
    CrashWatch crash;

    Findings findings;
    bool was_harmless[RULE_COUNT]; /* A picture has been shown unharmed since the rule last fired. */
    bool showed_something;         /* In the frame before. */
    uint32_t whole_pictures;       /* In a row, until start-up is over. */
    KeptPicture kept[RULE_COUNT];  /* The first that shows each rule. */
};

Moment doctor_now(const Doctor *doctor);
/* The instruction at `pc`, now. */
Suspect suspect_in(Console *console, uint16_t pc);
static inline Suspect doctor_suspect(const Doctor *doctor, uint16_t pc) { return suspect_in(doctor->console, pc); }
static inline bool doctor_has_met_timer(const Doctor *doctor) {
    return doctor->timed_frame == doctor->probe.ppu->frames;
}
bool doctor_is_on_drawn_line(const Doctor *doctor);
bool doctor_is_drawing(const Doctor *doctor);

static inline int64_t doctor_cycle(const Doctor *doctor) { return (int64_t)console_cpu_cycles(doctor->console); }

/* findings.c. Adds a finding, or counts the rule's earlier one at that instruction. A MEASURED rule must also tell the
 * gauge what to suppose. The result is good until the next report. */
Finding *doctor_report(Doctor *doctor, RuleKind rule, Suspect suspect, const char *format, ...) PRINTF_LIKE(4, 5);
bool doctor_is_starting_up(const Doctor *doctor);
void findings_end_frame(Doctor *doctor, const PixelCount pixels[RULE_COUNT]);

/* rules/address.c */
void address_start(Doctor *doctor);
void address_see_register(Doctor *doctor, const BusAccess *access);
void address_enter_handler(Doctor *doctor, Handler *handler);
void address_leave_handler(Doctor *doctor, const Handler *handler);
void address_start_picture(Doctor *doctor);
void address_see_pixels(Doctor *doctor, const PixelSpan *span);
void address_end_frame(Doctor *doctor);

/* rules/waits.c */
void waits_see_status_read(Doctor *doctor, const BusAccess *access);
void waits_see_pad(Doctor *doctor, const BusAccess *access);
void waits_end_frame(Doctor *doctor);

/* rules/handlers.c */
void handlers_see_interrupt(Doctor *doctor, InterruptKind kind);
int handlers_depth(Doctor *doctor);
bool handlers_are_in_nmi(Doctor *doctor);

/* rules/losses.c */
void losses_see_write(Doctor *doctor, const BusAccess *access);

/* rules/memory.c */
void memory_start(Doctor *doctor);
void memory_see_ram(Doctor *doctor, const BusAccess *access);
void memory_see_register(Doctor *doctor, const BusAccess *access);
bool memory_is_written(const Doctor *doctor, unsigned address);

/* rules/board.c */
void board_start(Doctor *doctor);
/* The program has got as far as using the PPU. */
void board_end_start_up(Doctor *doctor);
void board_see_register(Doctor *doctor, const BusAccess *access);
/* A trapped byte of ROM was read, or run if `address` is `pc`. */
void board_see_rom(Doctor *doctor, unsigned address, uint16_t pc);
void board_enter_handler(Doctor *doctor, Handler *handler);
void board_leave_handler(Doctor *doctor, const Handler *handler);
void board_see_pixels(Doctor *doctor);
void board_end_frame(Doctor *doctor);

/* rules/crash.c */
void crash_see_register(Doctor *doctor, const BusAccess *access);
void crash_see_break(Doctor *doctor);
void crash_end_frame(Doctor *doctor);

/* rules/picture.c */
void picture_start(Doctor *doctor);
bool picture_is_one_color(const uint16_t *picture);
void picture_check_frame(Doctor *doctor);
void picture_see_video_write(Doctor *doctor, const BusAccess *access);
void picture_see_pixels(Doctor *doctor, const PixelSpan *span);
void picture_end_frame(Doctor *doctor);
/* Reports a rule about pixels, at the pixel, at most once a frame. */
void picture_report(Doctor *doctor, RuleKind rule, Suspect suspect, unsigned x, unsigned y, const char *what);
void picture_report_unwritten(Doctor *doctor, unsigned x, unsigned y, const char *memory, unsigned address);
bool picture_is_written(const Doctor *doctor, unsigned address);
/* Whether the pattern table at `start` is known to hold one tile 256 times. */
bool picture_table_is_uniform(const Doctor *doctor, unsigned start);

/* rules/sprites.c */
void sprites_see_oam_write(Doctor *doctor, const BusAccess *access);
void sprites_see_transfer(Doctor *doctor, const BusAccess *access);
void sprites_see_mask(Doctor *doctor, const BusAccess *access);
void sprites_see_pixels(Doctor *doctor, const PixelSpan *span);
