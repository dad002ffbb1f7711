/* The doctor watches a console from power-on, and says where the program misuses the hardware. */
#pragma once

#include "console/console.h"

typedef enum {
#define RULE(name, id, severity, why, fix) RULE_##name,
#include "examine/doctor/rules.def"
#undef RULE
    RULE_COUNT
} RuleKind;

typedef enum { SEVERITY_ERROR, SEVERITY_NOTE } Severity;

typedef struct {
    const char *id;
    Severity severity;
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
} Moment;

/* One rule at one instruction. The moment and the sentence are those of the first time. */
typedef struct {
    RuleKind rule;
    Culprit culprit;
    Moment moment;
    uint32_t found_in_frame; /* Some faults are proved only after the moment that caused them. */
    uint64_t count;
    const char *what;
} Finding;

typedef ARRAY(Finding) Findings;
typedef struct Doctor Doctor;

/* Becomes the console's observer. */
Doctor *doctor_attach(Arena *arena, Console *console);
/* Call after each console_run_frame. */
void doctor_end_frame(Doctor *doctor);
/* In order of discovery. */
const Findings *doctor_findings(const Doctor *doctor);
/* The picture of the frame with the first error, else with the first note, else the last one; and its number. */
const uint16_t *doctor_picture(const Doctor *doctor, uint32_t *frame);
