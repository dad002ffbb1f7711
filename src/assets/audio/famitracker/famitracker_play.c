/* Takes a track's rows in the order that its jumps give, and times them. */
#include "assets/audio/famitracker/famitracker_channel.h"
#include "assets/audio/row_clock.h"

enum { DEFAULT_SPEED = 6 };

typedef struct {
    FtRow row;
    bool ends_pattern;
} Step;

/* Each row that is played, once. Jumps do not depend on what came before, so the first row to recur starts the loop. */
typedef struct {
    ARRAY(Step) steps;
    bool loops;
    uint32_t loop_start;
} Route;

typedef struct {
    const FtModule *module;
    Performance *performance;
    FtChannel channels[AUDIO_CHANNELS];
    RowClock clock;
    int speed, tempo;
    const Ids *groove;
    uint32_t groove_step;
} Player;

#define FOR_EFFECTS(effect, row)                                                                                       \
    for (const FtCell *const *cell = (row)->cells; cell < (row)->cells + FT_COLUMNS; cell++)                           \
        for (const FtEffect *effect = *cell ? (*cell)->effects : NULL;                                                 \
             effect && effect < (*cell)->effects + (*cell)->effect_count; effect++)

/* The value of the row's last such effect, or -1. */
static int find_effect(const FtRow *row, char letter) {
    int value = -1;
    FOR_EFFECTS(effect, row)
    if (effect->letter == letter) value = effect->value;
    return value;
}

static Route find_route(Arena *arena, const FtTrack *track) {
    Route route = {0};
    uint32_t rows = (uint32_t)track->rows, orders = track->orders.count, order = 0, row = 0;
    uint32_t *steps_after = ARENA_ARRAY(arena, uint32_t, (size_t)orders * rows);
    while (!steps_after[order * rows + row]) {
        Step step = {0};
        for (uint32_t column = 0; column < FT_COLUMNS; column++)
            step.row.cells[column] = famitracker_cell(track, track->orders.items[order].patterns[column], row, column);
        int jump = find_effect(&step.row, 'B'), skip = find_effect(&step.row, 'D');
        step.ends_pattern = jump >= 0 || skip >= 0 || row + 1 == rows;
        ARRAY_PUSH(arena, &route.steps, step);
        steps_after[order * rows + row] = route.steps.count;
        if (find_effect(&step.row, 'C') >= 0) return route;
        if (step.ends_pattern) order = jump >= 0 ? MIN((uint32_t)jump, orders - 1) : (order + 1) % orders;
        row = !step.ends_pattern ? row + 1 : jump < 0 && skip >= 0 ? MIN((uint32_t)skip, rows - 1) : 0;
    }
    route.loops = true;
    route.loop_start = steps_after[order * rows + row] - 1;
    return route;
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

static void play_step(Player *player, const Step *step) {
    FOR_EFFECTS(effect, &step->row) {
        if (effect->letter == 'F') set_speed(player, MAX(effect->value, 1));
        if (effect->letter == 'O') choose_groove(player, effect->value);
    }
    if (player->groove) player->speed = (int)player->groove->items[player->groove_step++ % player->groove->count];
    uint32_t ticks = row_clock_next(&player->clock, player->speed, player->tempo, performance_rate(player->performance),
                                    step->ends_pattern);
    for (AudioChannel kind = 0; kind < AUDIO_CHANNELS; kind++) {
        if (step->row.cells[kind]) ft_channel_read(&player->channels[kind], step->row.cells[kind]);
        for (uint32_t tick = 0; tick < ticks; tick++) ft_channel_tick(&player->channels[kind], player->performance);
    }
}

static bool play_steps(Player *player, const Step *step, const Step *end, Diags *diags, Span track) {
    const Performance *performance = player->performance;
    player->clock = (RowClock){0};
    for (; step < end; step++) {
        play_step(player, step);
        if (!performance_allows(performance, performance->ticks[0].count - performance->repeat_start, diags, track))
            return false;
    }
    return true;
}

const Performance *famitracker_play(Arena *arena, Diags *diags, const FtModule *module, uint32_t number) {
    const FtTrack *track = module->tracks.items[number];
    Player player = {module, performance_create(arena, module->is_pal), .speed = track->speed, .tempo = track->tempo};
    if (module->speed_is_groove[number] || !track->speed) player.speed = DEFAULT_SPEED;
    if (module->speed_is_groove[number]) choose_groove(&player, track->speed);
    for (AudioChannel kind = 0; kind < AUDIO_CHANNELS; kind++) player.channels[kind] = ft_channel_create(module, kind);

    Route route = find_route(arena, track);
    const Step *loop = route.steps.items + route.loop_start, *end = route.steps.items + route.steps.count;
    if (!play_steps(&player, route.steps.items, loop, diags, track->span)) return NULL;
    Player at_loop = player;
    if (!play_steps(&player, loop, end, diags, track->span)) return NULL;
    if (!route.loops) return player.performance;

    player.performance->repeat_start = player.performance->ticks[0].count;
    for (AudioChannel kind = 0; kind < AUDIO_CHANNELS; kind++)
        player.channels[kind].phases = at_loop.channels[kind].phases;
    return play_steps(&player, loop, end, diags, track->span) ? player.performance : NULL;
}
