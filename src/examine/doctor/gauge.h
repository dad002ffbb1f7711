/* Measures what a fault does to the picture.
 *
 * The frame's accesses to the PPU and the board are logged. A rule that fires also says what to suppose instead: that
 * the late write had come in time, say, or that the unwritten memory had held something else. When the frame ends, the
 * log is replayed with that change on a second console, the rule's shadow, and the two pictures are compared. A shadow
 * has no CPU, so the game cannot take another course in it, and every pixel that differs is due to the fault. */
#pragma once

#include "examine/doctor/doctor.h"

typedef struct Gauge Gauge;

/* It keeps `origin`, a copy of the console as it is now. */
Gauge *gauge_create(Arena *arena, Console *console, const Console *origin);

/* Logs an access to a register. `is_timed`: the program has met a sprite 0 hit or an IRQ in this picture. */
void gauge_see_access(Gauge *gauge, const BusAccess *access, bool is_drawing, bool is_timed);

/* These are about the access that was logged last. */
void suppose_ignored(Gauge *gauge, RuleKind rule);
void suppose_address(Gauge *gauge, RuleKind rule, uint16_t address);
void suppose_oam_address_0(Gauge *gauge, RuleKind rule);
/* It came before the drawing began, and so did the accesses that belong with it. A store to $2007 went to `address`,
 * and the picture started from `scroll` unless those accesses set another. */
void suppose_in_time(Gauge *gauge, RuleKind rule, uint16_t address, uint16_t scroll);

/* These are about the picture that is being drawn. */
void suppose_scroll(Gauge *gauge, RuleKind rule, uint16_t scroll);
void suppose_junk_in_oam(Gauge *gauge, RuleKind rule, const bool is_junk[256]);
/* Junk is whatever `written_in` does not give an earlier frame for. The palette's 32 entries stand in for cells 0-31.
 */
void suppose_junk_in_video(Gauge *gauge, RuleKind rule, const uint32_t *written_in);
/* `written_at` gives, for each of the PPU's windows, the cycle of the last write through it, or 0. */
void suppose_junk_in_board(Gauge *gauge, RuleKind rule, const int64_t *written_at);

/* An NTSC television hides this many lines at the top of the picture, and at the bottom. */
enum { HIDDEN_LINES = 8 };

typedef struct {
    uint32_t all, in_view;
} PixelCount;

/* Gives the pixels of this frame that each rule's faults have changed, now or earlier. `snapshot` is from its start. */
void gauge_end_frame(Gauge *gauge, const uint8_t *snapshot, PixelCount pixels[RULE_COUNT]);
/* Drops the frame's log, and all that earlier faults have left. */
void gauge_forget(Gauge *gauge);
