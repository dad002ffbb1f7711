/* Takes a track's rows in the order that its jumps give, and hands them to the channels. */
#include "assets/audio/conductor.h"
#include "assets/audio/famitracker/famitracker_channel.h"
#include "assets/audio/famitracker/famitracker_samples.h"

enum { DEFAULT_SPEED = 6, MOST_REPORTED = 5 };

/* An empty cell is NULL. */
typedef struct {
    const FtCell *cells[AUDIO_ALL_CHANNELS];
} Row;

typedef struct {
    const FtModule *module;
    const FtTrack *track;
    Performance *performance;
    Row *patterns[FT_MOST_PATTERNS]; /* NULL for one that is empty. */

    /* Each row that is played, once. Jumps do not depend on what came before, so the first to recur starts the loop. */
    ARRAY(Row) route;
    uint32_t loop_row;
    uint32_t *route_places; /* By order and row: the place in the route, counting from 1, or 0. */

    int speed, tempo;
    const Ids *groove;
    uint32_t groove_step;

    FtChannel channels[AUDIO_CHANNELS];
    FtSampleChannel samples;
    bool has_reached_loop;
    FtPhases loop_phases[AUDIO_CHANNELS];
} Player;

static void lay_out_patterns(Arena *arena, Player *player) {
    int rows = player->track->rows;
    ARRAY_FOR (cell, &player->track->cells) {
        if (cell->column >= AUDIO_ALL_CHANNELS || cell->row >= rows) continue;
        Row **pattern = &player->patterns[cell->pattern];
        if (!*pattern) *pattern = ARENA_ARRAY(arena, Row, (size_t)rows);
        (*pattern)[cell->row].cells[cell->column] = cell;
    }
}

/* The value of the row's last such effect, or -1. */
static int find_effect(const Row *row, char letter) {
    int value = -1;
    for (int column = AUDIO_ALL_CHANNELS; value < 0 && column--;)
        if (row->cells[column]) value = ft_effect_value(row->cells[column], letter);
    return value;
}

static void find_route(Arena *arena, Player *player) {
    const FtTrack *track = player->track;
    uint32_t rows = (uint32_t)track->rows, orders = track->orders.count, order = 0, at = 0;
    uint32_t *places = player->route_places = ARENA_ARRAY(arena, uint32_t, (size_t)orders * rows);
    while (!places[order * rows + at]) {
        Row row = {0};
        for (uint32_t column = 0; column < AUDIO_ALL_CHANNELS; column++) {
            const Row *pattern = player->patterns[track->orders.items[order].patterns[column]];
            row.cells[column] = pattern ? pattern[at].cells[column] : NULL;
        }
        int jump = find_effect(&row, 'B'), skip = find_effect(&row, 'D');
        bool ends_pattern = jump >= 0 || skip >= 0 || at + 1 == rows;
        bool halts = find_effect(&row, 'C') >= 0;
        /* FamiTracker falls silent as it reaches the row. Its successors play the row first. */
        if (halts && player->module->is_from_original && player->route.count) return;
        ARRAY_PUSH(arena, &player->route, row);
        player->loop_row = places[order * rows + at] = player->route.count;
        if (halts) return;
        if (ends_pattern) order = jump >= 0 ? MIN((uint32_t)jump, orders - 1) : (order + 1) % orders;
        at = !ends_pattern ? at + 1 : jump < 0 && skip >= 0 ? MIN((uint32_t)skip, rows - 1) : 0;
    }
    player->loop_row = places[order * rows + at] - 1;
}

static bool is_played(const Player *player, const FtCell *cell) {
    const FtTrack *track = player->track;
    for (uint32_t order = 0; cell->row < track->rows && order < track->orders.count; order++)
        if (track->orders.items[order].patterns[cell->column] == cell->pattern &&
            player->route_places[order * (uint32_t)track->rows + cell->row])
            return true;
    return false;
}

/* One message is enough for all of an expansion chip's notes. */
static bool is_playable(const Player *player, Diags *diags, Span place) {
    const FtModule *module = player->module;
    if (module->ticks_per_second && module->ticks_per_second != (int)performance_rate(player->performance)) {
        diag_remedy(diag_add(diags, DIAG_AUDIO_UNSUPPORTED, place,
                             "the module runs at %d Hz, and the driver once a frame", module->ticks_per_second),
                    "choose the default under Tracker, Engine speed");
        return false;
    }
    int faults = 0;
    ARRAY_FOR (cell, &player->track->cells) {
        if (famitracker_can_play(module, cell) || !is_played(player, cell)) continue;
        famitracker_refuse(diags, module, player->track, cell, place);
        if (++faults == MOST_REPORTED || cell->column >= AUDIO_ALL_CHANNELS) break;
    }
    return !faults;
}

static void choose_groove(Player *player, int number) {
    const Ids *groove = &player->module->grooves[number % FT_MOST_GROOVES];
    if (!groove->count) return;
    player->groove = groove;
    player->groove_step = 0;
}

static void set_speed(Player *player, int value) {
    if (player->tempo && value >= player->module->first_tempo) {
        player->tempo = value;
    } else {
        player->speed = value;
        player->groove = NULL;
    }
}

static Pace pace_of(void *context, uint32_t number) {
    Player *player = context;
    const Row *row = &player->route.items[number];
    for (uint32_t column = 0; column < AUDIO_ALL_CHANNELS; column++) {
        const FtCell *cell = row->cells[column];
        for (int i = 0; cell && i < cell->effect_count; i++) {
            if (cell->effects[i].letter == 'F') set_speed(player, MAX(cell->effects[i].value, 1));
            if (cell->effects[i].letter == 'O') choose_groove(player, cell->effects[i].value);
        }
    }
    if (player->groove) player->speed = (int)player->groove->items[player->groove_step++ % player->groove->count];
    return (Pace){(uint8_t)player->speed, (uint8_t)player->tempo};
}

/* Every pass through the loop starts with the phases of the first, so that the passes can share their bytes. */
static void enter_loop(Player *player) {
    for (AudioChannel kind = 0; kind < AUDIO_CHANNELS; kind++) {
        if (!player->has_reached_loop) player->loop_phases[kind] = player->channels[kind].phases;
        player->channels[kind].phases = player->loop_phases[kind];
    }
    player->has_reached_loop = true;
}

static void play_row(void *context, uint32_t number, uint32_t ticks) {
    Player *player = context;
    const Row *row = &player->route.items[number];
    if (number == player->loop_row) enter_loop(player);
    for (AudioChannel kind = 0; kind < AUDIO_CHANNELS; kind++) {
        ft_channel_read(&player->channels[kind], row->cells[kind]);
        for (uint32_t tick = 0; tick < ticks; tick++) ft_channel_tick(&player->channels[kind], player->performance);
    }
    ft_samples_read(&player->samples, row->cells[AUDIO_DPCM]);
    for (uint32_t tick = 0; tick < ticks; tick++) ft_samples_tick(&player->samples, player->performance);
}

const Performance *famitracker_play(Arena *arena, Diags *diags, const FtModule *module, uint32_t number, Span place) {
    const FtTrack *track = module->tracks.items[number];
    Player player = {module,
                     track,
                     performance_create(arena, module->is_pal),
                     .speed = track->speed,
                     .tempo = track->tempo,
                     .samples = ft_samples_create(module)};
    lay_out_patterns(arena, &player);
    find_route(arena, &player);
    if (!is_playable(&player, diags, place)) return NULL;
    if (module->speed_is_groove[number] || !track->speed) player.speed = DEFAULT_SPEED;
    if (module->speed_is_groove[number]) choose_groove(&player, track->speed);
    for (AudioChannel kind = 0; kind < AUDIO_CHANNELS; kind++) player.channels[kind] = ft_channel_create(module, kind);

    Performance *performance = player.performance;
    if (!conduct(&(Score){player.route.count, player.loop_row, &player, pace_of, play_row}, performance, diags, place))
        return NULL;
    if (!performance->repeat_start && performance->hits.count)
        performance_add_hit(performance, (Hit){.tick = performance_length(performance), .stops = true, .level = 0});
    return performance;
}
