/* Lays a song's patterns end to end, and times their rows. */
#include "assets/audio/famistudio/famistudio_channel.h"
#include "assets/audio/row_clock.h"

typedef struct {
    const FsProject *project;
    const FsSong *song;
    Performance *performance;
    FsRows rows;
    uint32_t *ticks; /* By row. */
    int speed;
    FsChannel channels[AUDIO_CHANNELS];
} Player;

static void place_notes(Arena *arena, Player *player) {
    const FsSong *song = player->song;
    FsRows *rows = &player->rows;
    rows->times = ARENA_ARRAY(arena, double, rows->count + 1);
    player->ticks = ARENA_ARRAY(arena, uint32_t, rows->count);
    for (uint32_t channel = 0; channel < COUNT_OF(rows->notes); channel++) {
        const FsNote **notes = rows->notes[channel] = ARENA_ARRAY(arena, const FsNote *, rows->count);
        for (const FsBar *bar = song->bars; bar < song->bars + song->bar_count; notes += bar++->rows) {
            if (!bar->patterns[channel]) continue;
            ARRAY_FOR (note, bar->patterns[channel])
                if ((uint32_t)note->row < bar->rows) notes[note->row] = note;
        }
    }
}

static void time_by_groove(Player *player, const FsBar *bar, uint32_t first_row) {
    uint32_t step = 0, tick = 0;
    for (uint32_t row = first_row; row < first_row + bar->rows; row++) {
        player->ticks[row] = 0;
        do {
            player->ticks[row]++;
            if (++tick < bar->groove.items[step]) continue;
            tick = 0;
            step = (step + 1) % bar->groove.count;
        } while (bar->groove.items[step] > bar->note_length && tick == bar->padded_tick);
        player->rows.times[row + 1] = player->rows.times[row] + player->ticks[row];
    }
}

static void time_by_speed(Player *player, const FsBar *bar, uint32_t first_row, RowClock *clock) {
    FsRows *rows = &player->rows;
    uint32_t rate = performance_rate(player->performance), end = first_row + bar->rows;
    for (uint32_t row = first_row; row < end; row++) {
        for (uint32_t channel = 0; channel < COUNT_OF(rows->notes); channel++)
            if (rows->notes[channel][row] && rows->notes[channel][row]->speed > 0)
                player->speed = rows->notes[channel][row]->speed;
        player->ticks[row] = row_clock_next(clock, player->speed, player->song->tempo, rate, row + 1 == end);
        rows->times[row + 1] = rows->times[row] + player->speed * 2.5 * rate / player->song->tempo;
    }
}

/* Plays from a bar to the end of the song. */
static bool play_from(Player *player, uint32_t first_bar, uint32_t first_row, Diags *diags) {
    const FsSong *song = player->song;
    RowClock clock = {0};
    for (uint32_t bar = first_bar, row = first_row; bar < song->bar_count; row += song->bars[bar++].rows) {
        if (row == player->rows.loop_row) clock = (RowClock){0};
        if (player->project->has_famitracker_tempo)
            time_by_speed(player, &song->bars[bar], row, &clock);
        else
            time_by_groove(player, &song->bars[bar], row);
    }
    for (uint32_t row = first_row, total = 0; row < player->rows.count; row++) {
        if (!performance_allows(player->performance, total += player->ticks[row], diags, song->span)) return false;
        for (FsChannel *channel = player->channels; channel < player->channels + AUDIO_CHANNELS; channel++) {
            fs_channel_read(channel, row);
            for (uint32_t tick = 0; tick < player->ticks[row]; tick++) fs_channel_tick(channel, player->performance);
        }
    }
    return true;
}

const Performance *famistudio_play(Arena *arena, Diags *diags, const FsProject *project, uint32_t number) {
    const FsSong *song = project->songs.items[number];
    Player player = {project, song, performance_create(arena, project->is_pal), .speed = song->speed};
    for (uint32_t bar = 0; bar < song->bar_count; bar++) {
        player.rows.count += song->bars[bar].rows;
        if (song->loop_bar < 0 || (int)bar < song->loop_bar) player.rows.loop_row = player.rows.count;
    }
    if (!performance_allows(player.performance, player.rows.count, diags, song->span)) return NULL;
    place_notes(arena, &player);
    for (AudioChannel kind = 0; kind < AUDIO_CHANNELS; kind++)
        fs_channel_start(&player.channels[kind], project, &player.rows, kind);
    if (!play_from(&player, 0, 0, diags)) return NULL;
    if (song->loop_bar < 0) return player.performance;
    player.performance->repeat_start = player.performance->ticks[0].count;
    return play_from(&player, (uint32_t)song->loop_bar, player.rows.loop_row, diags) ? player.performance : NULL;
}
