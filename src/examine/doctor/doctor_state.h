/* What the doctor remembers, shared by the files that hold its rules. */
#pragma once

#include "console/probe.h"
#include "examine/doctor/doctor.h"

enum { NO_FRAME = -1, DEEPEST_HANDLERS = 16, MOST_WAITS = 8 };

/* An instruction that may turn out to be at fault. */
typedef struct {
    bool is_set;
    Culprit culprit;
    Moment moment;
} Suspect;

typedef struct {
    InterruptKind kind;
    CpuRegisters on_entry;
    uint16_t return_address;
} Handler;

/* What last set a field of the scroll: $2000 or $2005; one write to $2006; both; both, and then $2007 used it. */
typedef enum { FROM_SCROLL, FROM_HALF_ADDRESS, FROM_ADDRESS, FROM_USED_ADDRESS } ScrollSource;
enum { FIELD_X, FIELD_Y, FIELD_NAMETABLE, SCROLL_FIELDS };

typedef struct {
    ScrollSource sources[SCROLL_FIELDS];
    uint16_t wanted;  /* The scroll as $2000 and $2005 alone would have it. */
    uint16_t address; /* The last that $2006 set. */
    Suspect address_write;
    bool is_wrong_in_this_frame;

    uint32_t address_writes; /* Since $2007 was last used. */
    bool toggle_was_clear, toggle_is_from_address;
    uint32_t run_length; /* Uses of $2007 since the address was set. */
    bool stepped_32_in_nametable;
    int run_backdrop; /* What this run stored in $3F00, or -1. */
    Suspect odd_palette_run;
    uint16_t odd_palette_start, last_data_address;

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
    Handler handlers[DEEPEST_HANDLERS];
    int handler_count;
    Wait waits[MOST_WAITS];
    int wait_count, last_wait;
    uint32_t skipped_reads;
    Suspect disturbed_pad_read;
    uint32_t pad_strobes;
} ProgramWatch;

typedef struct {
    bool *is_written;                           /* By offset in Console.memory, for nametables and CHR. */
    Suspect palette_writes[32];                 /* Those that stored $0D. */
    int uniform_table;                          /* A pattern table that this frame found to hold one tile, or -1. */
    uint32_t unwritten_colors, too_dark_colors; /* A bit for each pixel value. */
    int sound_row;                              /* The last row of tiles that was found to be all written, or -1. */
    bool oam_is_known[OAM_BYTES], oam_is_checked;
    uint64_t line_sprites[SCREEN_HEIGHT + 32];
    Suspect oam_write, rendering_on, sprites_on, unsafe_stop;
    int64_t transfer_reported_at;
    int doubtful_line;               /* Its tiles were not fetched from where the address now says. */
    int sprite_line;                 /* The last whose sprites were checked. */
    bool drew, reported[RULE_COUNT]; /* In this frame. */
} PictureWatch;

struct Doctor {
    Arena *arena;
    Console *console;
    Probe probe;
    uint8_t *traps;
    Findings findings;
    uint8_t mask; /* $2001, before the access that is being seen. */
    /* The last frame in which the program met a sprite 0 hit or an IRQ, and in which it started rendering late. */
    int64_t timed_frame, late_start_frame;
    int64_t overflow_seen_frame, clocked_frame; /* The overflow flag was read as set in VBlank; then as clear. */
    AddressWatch address;
    ProgramWatch program;
    PictureWatch picture;
    uint16_t kept_picture[SCREEN_PIXELS];
    uint32_t kept_frame, findings_seen;
    bool keeps_error, keeps_note;
};

Moment doctor_now(const Doctor *doctor);
/* The instruction at `pc`, now. */
Suspect doctor_suspect(const Doctor *doctor, uint16_t pc);
/* Adds a finding, or counts the rule's earlier one at that instruction. */
void doctor_report(Doctor *doctor, RuleKind rule, Suspect suspect, const char *format, ...) PRINTF_LIKE(4, 5);
bool doctor_is_on_drawn_line(const Doctor *doctor);
bool doctor_is_drawing(const Doctor *doctor);

static inline int64_t doctor_cycle(const Doctor *doctor) { return (int64_t)console_cpu_cycles(doctor->console); }

static inline bool access_writes(const BusAccess *access) {
    return access->kind == BUS_WRITE || access->kind == BUS_DUMMY_WRITE || access->kind == BUS_DMA_WRITE;
}

/* doctor_address.c: the address and scroll registers. */
void address_see_register(Doctor *doctor, const BusAccess *access);
void address_start_picture(Doctor *doctor);
void address_see_pixels(Doctor *doctor, const PixelSpan *span);
void address_end_frame(Doctor *doctor);

/* doctor_program.c: waits, interrupts and pads. */
void program_see_status_read(Doctor *doctor, const BusAccess *access);
void program_see_pad(Doctor *doctor, const BusAccess *access);
void program_see_interrupt(Doctor *doctor, InterruptKind kind);
bool program_is_in_nmi(Doctor *doctor);
void program_end_frame(Doctor *doctor);

/* doctor_picture.c: what the pixels are made of. */
void picture_see_video_write(Doctor *doctor, const BusAccess *access);
void picture_see_pixels(Doctor *doctor, const PixelSpan *span);
void picture_end_frame(Doctor *doctor);
/* Reports a rule about pixels, at the pixel, at most once a frame. */
void picture_report(Doctor *doctor, RuleKind rule, Suspect suspect, unsigned x, unsigned y, const char *what);
void picture_report_unwritten(Doctor *doctor, unsigned x, unsigned y, const char *memory, unsigned address);
bool picture_is_written(const Doctor *doctor, unsigned address);
/* Whether the pattern table at `start` is known to hold one tile 256 times. */
bool picture_table_is_uniform(const Doctor *doctor, unsigned start);

/* doctor_sprites.c. */
void sprites_see_oam_write(Doctor *doctor, const BusAccess *access);
void sprites_see_transfer(Doctor *doctor, const BusAccess *access);
void sprites_see_mask(Doctor *doctor, const BusAccess *access);
void sprites_see_pixels(Doctor *doctor, const PixelSpan *span);
