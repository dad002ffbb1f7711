/* Keeps the findings, lays the measured damage to them, and judges which a player would see. */
#include <string.h>

#include "examine/doctor/doctor_state.h"

/* Start-up is over once the game has shown this many whole pictures in a row. Damage before then is a flash if it is
 * brief. Later, damage is a speck if it all adds up to less than one tile for one frame. */
enum { START_UP_PICTURES = 10, LONGEST_FLASH_FRAMES = 6, LARGEST_SPECK_PIXELS = 63 };
/* When a picture appears after a blank screen, the eye misses this much that is wrong in its first frame alone. */
enum { MOST_PIXELS_LOST_IN_A_CUT = SCREEN_PIXELS / 100 };

const Rule doctor_rules[RULE_COUNT] = {
#define RULE(name, id, verdict, why, fix) {id, VERDICT_##verdict, why, fix},
#include "examine/doctor/rules.def"
#undef RULE
};

static Finding *find(Doctor *doctor, RuleKind rule, const Culprit *culprit) {
    int of_rule = 0;
    ARRAY_FOR (finding, &doctor->findings)
        if (finding->rule == rule &&
            ((finding->culprit.pc == culprit->pc && finding->culprit.prg_offset == culprit->prg_offset) ||
             ++of_rule == DOCTOR_MOST_FINDINGS_PER_RULE))
            return finding;
    return NULL;
}

/* Faults that have let a whole picture pass are not blamed for what follows a new one. */
static void blame(Doctor *doctor, Finding *culprit) {
    if (doctor->was_harmless[culprit->rule])
        ARRAY_FOR (finding, &doctor->findings)
            if (finding->rule == culprit->rule) finding->may_cause_damage = false;
    doctor->was_harmless[culprit->rule] = false;
    culprit->may_cause_damage = true;
}

Finding *doctor_report(Doctor *doctor, RuleKind rule, Suspect suspect, const char *format, ...) {
    Finding *finding = find(doctor, rule, &suspect.culprit);
    if (!finding) {
        va_list arguments;
        va_start(arguments, format);
        const char *what = string_vformat(doctor->arena, format, arguments);
        va_end(arguments);
        ARRAY_PUSH(doctor->arena, &doctor->findings,
                   (Finding){.rule = rule,
                             .verdict = doctor_rules[rule].verdict,
                             .culprit = suspect.culprit,
                             .moment = suspect.moment,
                             .found_in_frame = doctor->frame,
                             .what = what});
        finding = &ARRAY_LAST(&doctor->findings);
    }
    finding->count++;
    finding->last_frame = doctor->frame;
    blame(doctor, finding);
    return finding;
}

static bool is_flash(const Damage *damage) {
    return !damage->is_after_start_up && damage->frames <= LONGEST_FLASH_FRAMES;
}

bool finding_may_be_a_flash(const Finding *finding) {
    return finding->verdict == VERDICT_MEASURED && is_flash(&finding->damage);
}

static bool is_seen(const Finding *finding) { return finding->verdict != VERDICT_MEASURED || finding->damage.frames; }

/* Damage that is still on the screen when the run ends may go on for ever. */
static Severity severity_of(const Doctor *doctor, const Finding *finding) {
    const Damage *damage = &finding->damage;
    if (finding->verdict != VERDICT_MEASURED) return finding->verdict == VERDICT_ERROR ? SEVERITY_ERROR : SEVERITY_NOTE;
    bool is_over = damage->last_frame + 1 < doctor->frame;
    return (is_over && is_flash(damage)) || damage->noticed_pixels <= LARGEST_SPECK_PIXELS ? SEVERITY_NOTE
                                                                                           : SEVERITY_ERROR;
}

static void add_damage(const Doctor *doctor, Damage *damage, PixelCount pixels) {
    bool goes_on = damage->frames && damage->last_frame + 1 == doctor->frame;
    if (!damage->frames++) damage->first_frame = doctor->frame;
    damage->last_frame = doctor->frame;
    damage->most_pixels = MAX(damage->most_pixels, pixels.all);
    damage->pixels_in_view += pixels.in_view;
    if (doctor->showed_something || goes_on || pixels.in_view > MOST_PIXELS_LOST_IN_A_CUT)
        damage->noticed_pixels += pixels.in_view;
    damage->is_after_start_up |= !doctor_is_starting_up(doctor);
}

bool doctor_is_starting_up(const Doctor *doctor) { return doctor->whole_pictures < START_UP_PICTURES; }

uint32_t finding_frame(const Finding *finding) {
    return finding->damage.frames ? finding->damage.first_frame : finding->found_in_frame;
}

static void keep_picture(Doctor *doctor, const Finding *finding) {
    KeptPicture *kept = &doctor->kept[finding->rule];
    if (kept->pixels || !is_seen(finding) || finding_frame(finding) != doctor->frame) return;
    *kept = (KeptPicture){arena_copy(doctor->arena, console_picture(doctor->console), SCREEN_PIXELS, sizeof(uint16_t)),
                          doctor->frame};
}

void findings_end_frame(Doctor *doctor, const PixelCount pixels[RULE_COUNT]) {
    bool shows_something = doctor->picture.drew && !picture_is_one_color(console_picture(doctor->console));
    bool is_whole = shows_something;
    ARRAY_FOR (finding, &doctor->findings) {
        if (finding->may_cause_damage && pixels[finding->rule].all) {
            add_damage(doctor, &finding->damage, pixels[finding->rule]);
            is_whole = false;
        }
        keep_picture(doctor, finding);
    }
    for (RuleKind rule = 0; rule < RULE_COUNT; rule++)
        doctor->was_harmless[rule] |= shows_something && !pixels[rule].all;
    doctor->showed_something = shows_something;
    if (doctor_is_starting_up(doctor)) doctor->whole_pictures = is_whole ? doctor->whole_pictures + 1 : 0;
}

Findings doctor_findings(Arena *arena, const Doctor *doctor) {
    Findings seen = {0};
    ARRAY_FOR (finding, &doctor->findings) {
        if (!is_seen(finding)) continue;
        ARRAY_PUSH(arena, &seen, *finding);
        ARRAY_LAST(&seen).severity = severity_of(doctor, finding);
    }
    return seen;
}

const uint16_t *doctor_picture(const Doctor *doctor, uint32_t *frame) {
    for (Severity severity = SEVERITY_ERROR; severity <= SEVERITY_NOTE; severity++) {
        ARRAY_FOR (finding, &doctor->findings) {
            const KeptPicture *kept = &doctor->kept[finding->rule];
            if (!kept->pixels || !is_seen(finding) || severity_of(doctor, finding) != severity) continue;
            *frame = kept->frame;
            return kept->pixels;
        }
    }
    *frame = MAX(doctor->frame, 1) - 1;
    return console_picture(doctor->console);
}

const char *finding_describe_damage(Arena *arena, const Finding *finding, double frame_rate) {
    const Damage *damage = &finding->damage;
    if (!damage->frames) return NULL;
    Text text = {.arena = arena};
    double share = 100.0 * damage->most_pixels / SCREEN_PIXELS;
    text_printf(&text, "%s%u pixel%s (%.*f%% of the picture) %s wrong ", damage->frames > 1 ? "Up to " : "",
                damage->most_pixels, damage->most_pixels > 1 ? "s" : "",
                share < 0.1                               ? 3
                : share<10, share, damage->most_pixels> 1 ? "are"
                                                          : "is");
    if (damage->frames == 1)
        text_printf(&text, "in frame %u alone", damage->first_frame);
    else
        text_printf(&text, "in %u frames (%.2f s), from frame %u to %u", damage->frames, damage->frames / frame_rate,
                    damage->first_frame, damage->last_frame);
    text_printf(&text, finding->severity == SEVERITY_ERROR ? "."
                       : is_flash(damage)                  ? ": a flash at start-up."
                       : !damage->pixels_in_view ? ": all in the top or bottom 8 lines, which a television hides."
                       : damage->pixels_in_view > LARGEST_SPECK_PIXELS
                           ? ": only as a scene appears, too briefly to notice."
                           : ": too little to notice.");
    return text_string(&text);
}
