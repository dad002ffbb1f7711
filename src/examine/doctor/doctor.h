/* The doctor watches a console, says where the program misuses the hardware, and measures what that does to the
 * picture.
 *
 *     Doctor *doctor = doctor_attach(arena, console);
 *     for (...) { console_run_frame(console); doctor_end_frame(doctor); }
 *     doctor_finish(doctor);
 *     Findings findings = doctor_findings(arena, doctor); */
#pragma once

#include "console/console.h"

typedef enum {
#define RULE(name, id, verdict, why, fix) RULE_##name,
#include "examine/doctor/rules.def"
#undef RULE
    RULE_COUNT
} RuleKind;

typedef enum { SEVERITY_ERROR, SEVERITY_NOTE } Severity;

/* A MEASURED rule's finding is an error, a note or nothing, by how much of it a player would see. */
typedef enum { VERDICT_ERROR, VERDICT_NOTE, VERDICT_MEASURED } Verdict;

typedef struct {
    const char *id;
    Verdict verdict;
    const char *why, *fix;
} Rule;

extern const Rule doctor_rules[RULE_COUNT];

/* Past this many instructions, a rule's further findings are counted with its last. */
enum { DOCTOR_MOST_FINDINGS_PER_RULE = 64 };

typedef struct {
    uint16_t pc;
    int32_t prg_offset; /* -1 for code in RAM. */
    uint8_t bytes[3];
} Culprit;

typedef struct {
    uint32_t frame;
    Beam beam;
    uint64_t cpu_cycles;
} Moment;

/* The pictures that differ from what they would be without the fault. */
typedef struct {
    uint32_t frames, first_frame, last_frame;
    uint32_t most_pixels;                    /* In one frame. */
    uint64_t pixels_in_view, noticed_pixels; /* In all: outside the hidden lines, and of those, not lost in a cut. */
    bool is_after_start_up;
} Damage;

/* One rule at one instruction. The moment and the sentence are those of the first time. */
typedef struct {
    RuleKind rule;
    Verdict verdict; /* The rule's, unless this case of it is known to be worse or milder. */
    Severity severity;
    Culprit culprit;
    Moment moment;
    uint32_t found_in_frame; /* Some faults are proved only after the moment that caused them. */
    uint32_t last_frame;     /* In which it happened. */
    uint64_t count;
    const char *what;
    Bytes stack; /* Where the culprit is the library's: the CPU's stack from its top, which leads to the user's call. */
    Damage damage;
    bool may_cause_damage; /* The damage that its rule's faults do is laid to it for now. */
} Finding;

typedef ARRAY(Finding) Findings;
typedef struct Doctor Doctor;

/* Becomes the console's observer, between two frames. After power-on, it takes all memory to have been written. */
Doctor *doctor_attach(Arena *arena, Console *console);
/* Call after each console_run_frame. */
void doctor_end_frame(Doctor *doctor);
/* Call once, after the last frame. It plays the game again from other power-on states, if those could matter. */
void doctor_finish(Doctor *doctor);
/* As things stand, in order of discovery, without the faults that nobody could see. */
Findings doctor_findings(Arena *arena, const Doctor *doctor);
/* The picture of the first frame that shows an error, else a note, else the last one; and its number. */
const uint16_t *doctor_picture(const Doctor *doctor, uint32_t *frame);
/* Whether an error could yet turn out to be a flash at start-up. */
bool finding_may_be_a_flash(const Finding *finding);
/* The frame that shows a finding. */
uint32_t finding_frame(const Finding *finding);
/* A sentence on how much a player sees and for how long, or NULL if that was not measured. */
const char *finding_describe_damage(Arena *arena, const Finding *finding, double frame_rate);
