/* nespas doctor. */
#include <stdio.h>
#include <string.h>

#include "assets/art/formats/png.h"
#include "examine/doctor/fault_map.h"
#include "examine/raster_map.h"
#include "examine/symbols.h"
#include "hardware/opcodes.h"
#include "tools/cli/build/build_options.h"
#include "tools/cli/play/game.h"
#include "tools/host/file.h"

enum { DEFAULT_FRAMES = 600, TEXT_COLUMNS = 100, LABEL_COLUMNS = 9, MOST_SHOWN_PER_RULE = 5 };

static const Option options[] = {{"frames", 0, "N", "how many frames to watch (default: 600)"},
                                 {"screenshot", 0, "PNG", "save the frame of the first fault, with its place marked"},
                                 {"json", 0, NULL, "print the findings as one JSON object"},
                                 {0}};

/* A finding's instruction, and its source line if there is one. */
typedef struct {
    char instruction[32];
    const char *path, *text, *routine;
    Position position;
} Place;

static Place place_of(Arena *arena, const Game *game, const Finding *finding) {
    Place place = {0};
    isa_disassemble(place.instruction, sizeof place.instruction, finding->culprit.bytes, finding->culprit.pc);
    const Origin *origin =
        symbols_user_caller(game->debug, game->cartridge.prg, finding->culprit.prg_offset, finding->stack);
    if (!origin) return place;
    const Sources *sources = game->debug->sources;
    const char *path = sources_file(sources, origin->span.file)->path;
    place.path = string_printable(arena, path, strlen(path));
    place.text = symbols_line_text(arena, sources, origin->span);
    place.routine = origin->routine;
    place.position = sources_position(sources, origin->span);
    return place;
}

static const char *severity_name(Severity severity) { return severity == SEVERITY_ERROR ? "error" : "note"; }

static double frame_rate(const Game *game) { return game->cartridge.tv_system == TV_NTSC ? 60.1 : 50; }

static json_t *damage_json(Arena *arena, const Game *game, const Finding *finding) {
    const Damage *damage = &finding->damage;
    return json_pack("{sI sI sI sI ss}", "pixels", (json_int_t)damage->most_pixels, "frames",
                     (json_int_t)damage->frames, "first_frame", (json_int_t)damage->first_frame, "last_frame",
                     (json_int_t)damage->last_frame, "text", finding_describe_damage(arena, finding, frame_rate(game)));
}

static void print_json(Arena *arena, const Game *game, const Findings *findings) {
    json_t *list = json_array();
    ARRAY_FOR (finding, findings) {
        const Rule *rule = &doctor_rules[finding->rule];
        Place place = place_of(arena, game, finding);
        json_t *object = json_pack("{ss ss si sI si si sI ss ss ss ss* ss*}", "rule", rule->id, "severity",
                                   severity_name(finding->severity), "pc", finding->culprit.pc, "frame",
                                   (json_int_t)finding->moment.frame, "scanline", finding->moment.beam.scanline, "dot",
                                   finding->moment.beam.dot, "count", (json_int_t)finding->count, "message",
                                   string_format(arena, "%s %s", finding->what, rule->why), "fix", rule->fix,
                                   "instruction", place.instruction, "file", place.path, "routine", place.routine);
        if (place.path) json_object_set_new(object, "line", json_integer(place.position.line));
        if (finding->damage.frames) json_object_set_new(object, "damage", damage_json(arena, game, finding));
        if (finding->culprit.prg_offset >= 0)
            json_object_set_new(object, "prg_offset", json_integer(finding->culprit.prg_offset));
        json_array_append_new(list, object);
    }
    json_t *root = json_pack("{so}", "findings", list);
    command_print_json(root, 2);
}

static void print_paragraph(const char *label, const char *text) {
    printf("  %-*s", LABEL_COLUMNS - 2, label);
    for (size_t column = LABEL_COLUMNS; *text; text += strspn(text, " ")) {
        size_t length = strcspn(text, " ");
        if (column > LABEL_COLUMNS && column + 1 + length > TEXT_COLUMNS) {
            printf("\n%*s", LABEL_COLUMNS, "");
            column = LABEL_COLUMNS;
        }
        column += (size_t)printf("%s%.*s", column > LABEL_COLUMNS ? " " : "", (int)length, text);
        text += length;
    }
    putchar('\n');
}

static const char *part_of_frame(const Game *game, Beam beam) {
    if (beam.scanline < SCREEN_HEIGHT)
        return beam.dot > SCREEN_WIDTH ? "between two lines of the picture" : "in the picture";
    if (beam.scanline == raster_lines(game->cartridge.tv_system) - 1) return "on the line that prepares the picture";
    return beam.scanline == SCREEN_HEIGHT ? "just below the picture" : "in VBlank";
}

static void print_finding(Arena *arena, const Game *game, const Finding *finding, bool explains) {
    const Rule *rule = &doctor_rules[finding->rule];
    Place place = place_of(arena, game, finding);
    Moment moment = finding->moment;
    if (place.path)
        printf("%s:%u:%u", place.path, place.position.line, place.position.column);
    else
        printf("%s", string_printable(arena, game->path, strlen(game->path)));
    printf(": %s[%s]\n", severity_name(finding->severity), rule->id);
    print_paragraph("What:", finding->what);
    printf("  Where: $%04X  %s%s%s\n", finding->culprit.pc, place.instruction, place.routine ? ", in " : "",
           place.routine ? place.routine : "");
    if (place.path) printf("  %5u | %s\n", place.position.line, place.text);
    printf("  When:  frame %u, scanline %u, dot %u (%s)", moment.frame, moment.beam.scanline, moment.beam.dot,
           part_of_frame(game, moment.beam));
    if (finding->count > 1) printf("; %llu times in all", (unsigned long long)finding->count);
    putchar('\n');
    if (finding->damage.frames) print_paragraph("Seen:", finding_describe_damage(arena, finding, frame_rate(game)));
    if (explains) {
        print_paragraph("Why:", rule->why);
        print_paragraph("Fix:", rule->fix);
    }
    putchar('\n');
}

static const char *plural(uint32_t count) { return count == 1 ? "" : "s"; }

static void print_text(Arena *arena, const Game *game, const Findings *findings, uint32_t frames, bool has_stopped) {
    uint32_t totals[2] = {0}, of_rule[RULE_COUNT] = {0}, hidden = 0;
    for (Severity severity = SEVERITY_ERROR; severity <= SEVERITY_NOTE; severity++) {
        ARRAY_FOR (finding, findings) {
            if (finding->severity != severity) continue;
            totals[severity]++;
            if (++of_rule[finding->rule] <= MOST_SHOWN_PER_RULE)
                print_finding(arena, game, finding, of_rule[finding->rule] == 1);
            else
                hidden++;
        }
    }
    if (hidden) printf("%u more of the same kinds are not shown; --json lists them.\n", hidden);
    if (findings->count)
        printf("%u error%s and %u note%s", totals[SEVERITY_ERROR], plural(totals[SEVERITY_ERROR]),
               totals[SEVERITY_NOTE], plural(totals[SEVERITY_NOTE]));
    else
        printf(has_stopped ? "Nothing else wrong" : "Nothing wrong");
    printf(" in %u frame%s.\n", frames, plural(frames));
}

static int run(Invocation *invocation) {
    Arena *arena = invocation->arena;
    Game game;
    int status = game_load(invocation, DEFAULT_FRAMES, &game);
    if (status) return status;
    Console *console = game_power_on(arena, &game);
    Doctor *doctor = doctor_attach(arena, console);
    for (Playback playback = game_start(invocation->diags, &game, console); game_play_frame(&playback);)
        doctor_end_frame(doctor);
    game_report_failure(invocation->diags, &game, console);
    int stop_status = command_report(invocation->diags);

    doctor_finish(doctor);
    Findings all = doctor_findings(arena, doctor), *findings = &all;
    if (option_given(invocation, "json"))
        print_json(arena, &game, findings);
    else
        print_text(arena, &game, findings, console_frames(console), stop_status != STATUS_DONE);
    const char *screenshot = option_value(invocation, "screenshot", NULL);
    if (screenshot) {
        Canvas map = fault_map_draw(arena, doctor, game.cartridge.tv_system, game.colors);
        if (!file_write(invocation->diags, screenshot,
                        png_encode_rgb(arena, (uint32_t)map.width, (uint32_t)map.height, map.pixels)))
            return STATUS_MISUSE;
    }
    ARRAY_FOR (finding, findings)
        if (finding->severity == SEVERITY_ERROR) return STATUS_FAULT;
    return stop_status;
}

const Command doctor_command = {
    .name = "doctor",
    .operands = "FILE",
    .least_operands = 1,
    .most_operands = 1,
    .summary = "Find out why a picture breaks, or would on a console",
    .example = "nespas doctor game.nes --input level1.txt --screenshot fault.png",
    .options = {options, game_options, build_options},
    .run = run,
};
