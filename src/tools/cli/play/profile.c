/* nespas profile. */
#include <stdio.h>
#include <string.h>

#include "examine/profiler/profile_rows.h"
#include "tools/cli/build/build_options.h"
#include "tools/cli/play/game.h"

enum { DEFAULT_FRAMES = 600, DEFAULT_ROWS = 15, LISTED_LATE_FRAMES = 12, CHART_COLUMNS = 60, CHART_ROWS = 8 };
enum { NTSC_FRAME_CYCLES = 29781, NTSC_VBLANK_CYCLES = 2273, PAL_FRAME_CYCLES = 33248, PAL_VBLANK_CYCLES = 7459 };

static const Option options[] = {
    {"frames", 0, "N", "how many frames to run (default: 600; a console program runs to its end)"},
    {"top", 0, "N", "how many rows each table has (default: 15)"},
    {"json", 0, NULL, "print everything as one JSON object"},
    {0}};

typedef struct {
    const Profile *profile;
    ProfileRows routines, lines, addresses;
    uint32_t frame_budget, vblank_budget;
    uint32_t first_counted; /* Start-up is left out of the frame figures, if it ever ends. */
    bool becomes_steady;
    uint32_t worst_frame, worst_vblank_frame;
    uint64_t counted_cycles;
    Ids late_frames;
} Report;

static const ProfileFrame *frame_at(const Report *report, uint32_t frame) {
    return &report->profile->frames.items[frame];
}

static Report make_report(Arena *arena, const Game *game, const Profile *profile) {
    bool is_pal = game->cartridge.tv_system == TV_PAL;
    Report report = {.profile = profile,
                     .routines = profile_by_routine(arena, profile, game->debug),
                     .lines = profile_by_line(arena, profile, game->debug),
                     .addresses = profile_by_address(arena, profile),
                     .frame_budget = is_pal ? PAL_FRAME_CYCLES : NTSC_FRAME_CYCLES,
                     .vblank_budget = is_pal ? PAL_VBLANK_CYCLES : NTSC_VBLANK_CYCLES,
                     .becomes_steady = ARRAY_LAST(&profile->frames).is_steady};
    while (report.becomes_steady && !frame_at(&report, report.first_counted)->is_steady) report.first_counted++;
    report.worst_frame = report.first_counted;
    for (uint32_t number = 0; number < profile->frames.count; number++) {
        const ProfileFrame *frame = frame_at(&report, number);
        if (frame->vblank_cycles > frame_at(&report, report.worst_vblank_frame)->vblank_cycles)
            report.worst_vblank_frame = number;
        if (number < report.first_counted) continue;
        report.counted_cycles += frame->busy_cycles;
        if (frame->busy_cycles > frame_at(&report, report.worst_frame)->busy_cycles) report.worst_frame = number;
        if (frame->is_late) ARRAY_PUSH(arena, &report.late_frames, number);
    }
    return report;
}

static json_t *rows_as_json(const ProfileRows *rows, const char *count_name) {
    json_t *list = json_array();
    ARRAY_FOR (row, rows) {
        json_t *object = json_pack("{ss si sI sI sI ss* ss*}", "name", row->name, "address", row->address, "cycles",
                                   (json_int_t)row->cycles, "total_cycles", (json_int_t)row->total_cycles,
                                   "idle_cycles", (json_int_t)row->idle_cycles, "text", row->text, "file", row->path);
        if (row->path) json_object_set_new(object, "line", json_integer(row->line));
        if (count_name) json_object_set_new(object, count_name, json_integer((json_int_t)row->count));
        json_array_append_new(list, object);
    }
    return list;
}

static void print_json(const Report *report) {
    const Profile *profile = report->profile;
    json_t *loads = json_array(), *vblanks = json_array(), *late = json_array();
    ARRAY_FOR (frame, &profile->frames) {
        json_array_append_new(loads, json_integer(frame->busy_cycles));
        json_array_append_new(vblanks, json_integer(frame->vblank_cycles));
    }
    ARRAY_FOR (frame, &report->late_frames) json_array_append_new(late, json_integer(*frame));
    json_t *root =
        json_pack("{si sI sI si s{si si} so so s{si si si so} so so so}", "frames", profile->frames.count, "cycles",
                  (json_int_t)profile->cycles, "idle_cycles", (json_int_t)profile->idle_cycles, "frame_budget",
                  report->frame_budget, "worst_frame", "frame", report->worst_frame, "cycles",
                  frame_at(report, report->worst_frame)->busy_cycles, "late_frames", late, "frame_cycles", loads,
                  "vblank", "worst_cycles", frame_at(report, report->worst_vblank_frame)->vblank_cycles, "budget",
                  report->vblank_budget, "frame", report->worst_vblank_frame, "frame_cycles", vblanks, "routines",
                  rows_as_json(&report->routines, "calls"), "lines", rows_as_json(&report->lines, NULL), "addresses",
                  rows_as_json(&report->addresses, "runs"));
    command_print_json(root, 0);
}

static double percent(uint64_t part, uint64_t whole) { return whole ? 100.0 * (double)part / (double)whole : 0; }

/* A column for each run of frames, as high as the busiest of them. */
static void print_chart(const Report *report) {
    uint32_t count = report->profile->frames.count - report->first_counted,
             columns = MIN(count, (uint32_t)CHART_COLUMNS);
    uint32_t peaks[CHART_COLUMNS] = {0}, top = MAX(frame_at(report, report->worst_frame)->busy_cycles, 1);
    for (uint32_t i = 0; i < count; i++) {
        uint32_t *peak = &peaks[(uint64_t)i * columns / count];
        *peak = MAX(*peak, frame_at(report, report->first_counted + i)->busy_cycles);
    }
    putchar('\n');
    for (uint32_t row = CHART_ROWS; row > 0; row--) {
        printf(" %5.1f%% |", percent(top * row / CHART_ROWS, report->frame_budget));
        for (uint32_t i = 0; i < columns; i++) putchar(peaks[i] * 2 * CHART_ROWS >= top * (2 * row - 1) ? '#' : ' ');
        putchar('\n');
    }
    printf("         frames %u to %u\n", report->first_counted, report->profile->frames.count - 1);
}

static void print_frames(const Report *report) {
    uint32_t counted = report->profile->frames.count - report->first_counted;
    uint32_t worst = frame_at(report, report->worst_frame)->busy_cycles;
    uint32_t vblank = frame_at(report, report->worst_vblank_frame)->vblank_cycles;
    uint64_t average = report->counted_cycles / counted;
    printf("\nAverage frame  %llu of %u cycles (%.1f%%)\n", (unsigned long long)average, report->frame_budget,
           percent(average, report->frame_budget));
    printf("Worst frame    %u cycles (%.1f%%), in frame %u\n", worst, percent(worst, report->frame_budget),
           report->worst_frame);
    printf("Late frames    %s", !report->becomes_steady     ? "unknown: the program never waited for an NMI"
                                : report->late_frames.count ? ""
                                                            : "none");
    if (report->late_frames.count) printf("%u:", report->late_frames.count);
    for (uint32_t i = 0; i < MIN(report->late_frames.count, (uint32_t)LISTED_LATE_FRAMES); i++)
        printf(" %u", report->late_frames.items[i]);
    printf("%s\nVBlank used    %u of %u cycles at worst (%.1f%%), in frame %u\n",
           report->late_frames.count > LISTED_LATE_FRAMES ? " ..." : "", vblank, report->vblank_budget,
           percent(vblank, report->vblank_budget), report->worst_vblank_frame);
    print_chart(report);
}

static void print_rows(const Report *report, const char *title, const char *count_title, const ProfileRows *rows,
                       uint32_t most) {
    uint64_t busy = report->profile->cycles - report->profile->idle_cycles;
    uint32_t shown = 0;
    int width = (int)strlen(title);
    for (; shown < MIN(rows->count, most) && rows->items[shown].total_cycles > rows->items[shown].idle_cycles; shown++)
        width = MAX(width, (int)strlen(rows->items[shown].name));
    printf("\n%12s %6s %12s %9s  %s\n", "Cycles", "Share", "With calls", count_title ? count_title : "", title);
    for (const ProfileRow *row = rows->items; shown--; row++) {
        uint64_t own = row->cycles - row->idle_cycles;
        printf("%12llu %5.1f%% %12llu %9.0llu  %-*s%s%s\n", (unsigned long long)own, percent(own, busy),
               (unsigned long long)(row->total_cycles - row->idle_cycles), (unsigned long long)row->count,
               row->text ? width : 0, row->name, row->text ? "  " : "", row->text ? row->text : "");
    }
}

static void print_report(const Game *game, const Report *report, uint32_t rows) {
    const Profile *profile = report->profile;
    printf("%u frames, %llu cycles, of which %.1f%% were spent waiting and are left out below.\n",
           profile->frames.count, (unsigned long long)profile->cycles, percent(profile->idle_cycles, profile->cycles));
    if (!game->cartridge.is_console_program) print_frames(report);
    print_rows(report, "Routine", "Calls", &report->routines, rows);
    if (game->debug)
        print_rows(report, "Line", NULL, &report->lines, rows);
    else
        print_rows(report, "Address", "Runs", &report->addresses, rows);
}

static int run(Invocation *invocation) {
    long rows = DEFAULT_ROWS;
    if (!option_integer(invocation, "top", 1, INT32_MAX, &rows)) return STATUS_MISUSE;
    Game game;
    int status = game_load(invocation, DEFAULT_FRAMES, &game);
    if (status) return status;
    Console *console = game_power_on(invocation->arena, &game);
    Profiler *profiler = profiler_attach(invocation->arena, console, game.debug);
    for (Playback playback = game_start(invocation->diags, &game, console); game_play_frame(&playback);)
        profiler_end_frame(profiler);
    game_report_failure(invocation->diags, &game, console);
    Report report = make_report(invocation->arena, &game, profiler_finish(profiler));
    if (option_given(invocation, "json"))
        print_json(&report);
    else
        print_report(&game, &report, (uint32_t)rows);
    return STATUS_DONE;
}

const Command profile_command = {
    .name = "profile",
    .operands = "FILE",
    .least_operands = 1,
    .most_operands = 1,
    .summary = "Show where the cycles go: by routine, by line and by frame",
    .example = "nespas profile game.pas --frames 1200 --input level1.txt",
    .options = {options, game_options, build_options},
    .run = run,
};
