/* Lays a song's patterns end to end, and hands their rows to the channels. */
#include "assets/audio/chips.h"
#include "assets/audio/conductor.h"
#include "assets/audio/famistudio/famistudio_channel.h"

typedef struct {
    const FsProject *project;
    const FsSong *song;
    Performance *performance;
    FsRows rows;
    Pace *paces; /* By row. A speed of 0 is the last one that a note has set. */
    int timed_speed, played_speed;
    FsChannel channels[AUDIO_ALL_CHANNELS];
} Player;

static bool is_playable(const Player *player, Diags *diags, Span place) {
    const FsSong *song = player->song;
    if (song->needs_chip) {
        diag_remedy(diag_add(diags, DIAG_AUDIO_UNSUPPORTED, place, "song \"%s\": %s", song->name,
                             chips_refusal(diags->arena, player->project->chips)),
                    CHIPS_REMEDY);
        return false;
    }
    for (const FsBar *bar = song->bars; bar < song->bars + song->bar_count; bar++)
        for (int channel = 0; channel < AUDIO_ALL_CHANNELS; channel++) {
            if (!bar->patterns[channel] || !bar->patterns[channel]->unknown_effect.file) continue;
            diag_remedy(diag_add(diags, DIAG_AUDIO_UNSUPPORTED, bar->patterns[channel]->unknown_effect,
                                 "song \"%s\": this effect is not one of FamiStudio 4's", song->name),
                        "remove it from the note");
            return false;
        }
    return true;
}

static void place_notes(Arena *arena, Player *player) {
    const FsSong *song = player->song;
    FsRows *rows = &player->rows;
    for (int channel = 0; channel < AUDIO_ALL_CHANNELS; channel++) {
        const FsNote **notes = rows->notes[channel] = ARENA_ARRAY(arena, const FsNote *, rows->count);
        for (const FsBar *bar = song->bars; bar < song->bars + song->bar_count; notes += bar++->rows) {
            if (!bar->patterns[channel]) continue;
            ARRAY_FOR (note, &bar->patterns[channel]->notes)
                if ((uint32_t)note->row < bar->rows) notes[note->row] = note;
        }
    }
}

/* A row is a tick, but the one before a lengthened note's added tick has two. */
static void pace_by_groove(const FsBar *bar, Pace *paces) {
    uint32_t added_tick = bar->padding * bar->note_length / FS_PADS_END, step = 0, tick = 0;
    for (uint32_t row = 0; row < bar->rows; row++) {
        do {
            paces[row].speed++;
            if (++tick < bar->groove.items[step]) continue;
            tick = 0;
            step = (step + 1) % bar->groove.count;
        } while (bar->groove.items[step] > bar->note_length && tick == added_tick);
    }
}

static void pace_by_speed(const Player *player, const FsBar *bar, uint32_t first_row) {
    for (uint32_t row = first_row; row < first_row + bar->rows; row++) {
        player->paces[row].tempo = (uint8_t)player->song->tempo;
        for (int channel = 0; channel < AUDIO_ALL_CHANNELS; channel++) {
            const FsNote *note = player->rows.notes[channel][row];
            if (note && note->speed > 0) player->paces[row].speed = (uint8_t)note->speed;
        }
    }
}

static void find_paces(Arena *arena, Player *player) {
    const FsSong *song = player->song;
    player->paces = ARENA_ARRAY(arena, Pace, player->rows.count);
    for (uint32_t bar = 0, row = 0; bar < song->bar_count; row += song->bars[bar++].rows) {
        if (player->project->has_famitracker_tempo)
            pace_by_speed(player, &song->bars[bar], row);
        else
            pace_by_groove(&song->bars[bar], player->paces + row);
    }
}

static Pace take_pace(const Player *player, uint32_t row, int *speed) {
    Pace pace = player->paces[row];
    if (pace.speed) *speed = pace.speed;
    pace.speed = (uint8_t)*speed;
    return pace;
}

static Pace pace_of(void *context, uint32_t row) {
    Player *player = context;
    return take_pace(player, row, &player->timed_speed);
}

static void estimate_times(Player *player, uint32_t first_row) {
    FsRows *rows = &player->rows;
    int speed = player->played_speed;
    for (uint32_t row = first_row; row < rows->count; row++) {
        Pace pace = take_pace(player, row, &speed);
        double ticks = pace.tempo ? pace.speed * 2.5 * performance_rate(player->performance) / pace.tempo : pace.speed;
        rows->times[row + 1] = rows->times[row] + ticks;
    }
}

static void play_row(void *context, uint32_t row, uint32_t ticks) {
    Player *player = context;
    if (!row || row == player->rows.loop_row) estimate_times(player, row);
    take_pace(player, row, &player->played_speed);
    for (FsChannel *channel = player->channels; channel < player->channels + AUDIO_ALL_CHANNELS; channel++) {
        fs_channel_read(channel, row);
        for (uint32_t tick = 0; tick < ticks; tick++) fs_channel_tick(channel, player->performance);
    }
}

const Performance *famistudio_play(Arena *arena, Diags *diags, const FsProject *project, uint32_t number, Span place) {
    const FsSong *song = project->songs.items[number];
    Performance *performance = performance_create(arena, project->is_pal);
    Player player = {project, song, performance, .timed_speed = song->speed, .played_speed = song->speed};
    FsRows *rows = &player.rows;
    for (uint32_t bar = 0; bar < song->bar_count; bar++) {
        rows->count += song->bars[bar].rows;
        if (song->loop_bar < 0 || (int)bar < song->loop_bar) rows->loop_row = rows->count;
    }
    if (!is_playable(&player, diags, place) || !performance_allows(performance, rows->count, diags, place)) return NULL;
    rows->times = ARENA_ARRAY(arena, double, rows->count + 1);
    place_notes(arena, &player);
    find_paces(arena, &player);
    for (int kind = 0; kind < AUDIO_ALL_CHANNELS; kind++) fs_channel_start(&player.channels[kind], project, rows, kind);
    if (!conduct(&(Score){rows->count, rows->loop_row, &player, pace_of, play_row}, performance, diags, place))
        return NULL;
    if (!performance->repeat_start)
        performance_add_hit(performance,
                            (Hit){.tick = performance_length(performance), .stops = true, .level = AUDIO_SAME_LEVEL});
    return performance;
}
