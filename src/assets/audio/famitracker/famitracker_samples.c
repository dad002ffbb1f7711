#include "assets/audio/famitracker/famitracker_samples.h"

FtSampleChannel ft_samples_create(const FtModule *module) {
    return (FtSampleChannel){module, ft_cells_create(), .instrument = FT_NO_INSTRUMENT, .level = AUDIO_SAME_LEVEL};
}

static void schedule_retrigger(FtSampleChannel *channel) {
    channel->ticks_to_retrigger = channel->retrigger_period ? channel->retrigger_period + 1 : 0;
}

static void start(FtSampleChannel *channel) {
    channel->is_playing = channel->must_start = true;
    schedule_retrigger(channel);
}

static void start_effect(FtSampleChannel *channel, FtEffect effect) {
    switch (effect.letter) {
    case '=':
        if (!effect.value) start(channel);
        break;
    case 'L':
        if (effect.value <= FT_LONGEST_DELAY) channel->ticks_to_release = effect.value + 1;
        break;
    case 'S':
        if (effect.value <= FT_LONGEST_DELAY) channel->ticks_to_cut = effect.value + 1;
        break;
    case 'X':
        channel->retrigger_period = MAX(effect.value, 1);
        if (!channel->ticks_to_retrigger) schedule_retrigger(channel);
        break;
    case 'Y': channel->offset = effect.value % DPCM_ALIGNMENT; break;
    case 'Z': channel->level = effect.value & INT8_MAX; break;
    default: break;
    }
}

/* A key with no sample lets the last one play on. `rate` is Wxx, or -1. */
static void strike_key(FtSampleChannel *channel, int note, int rate) {
    if (channel->instrument == FT_NO_INSTRUMENT) return;
    const FtKey *key = &channel->module->instruments[channel->instrument].keys[note];
    if (!key->is_assigned || !channel->module->samples[key->sample].size) return;
    channel->sample = channel->module->samples[key->sample];
    channel->rate = rate < 0 ? key->rate : (uint8_t)((key->rate & DPCM_LOOPS) | rate % DPCM_RATES);
    if (channel->level == AUDIO_SAME_LEVEL) channel->level = key->level;
    start(channel);
}

static void play_cell(FtSampleChannel *channel, const FtCell *cell) {
    int note = ft_cells_note(&channel->cells, cell);
    channel->retrigger_period = 0;
    if (note != FT_NO_NOTE) channel->ticks_to_cut = channel->ticks_to_release = 0;
    for (int i = 0; i < cell->effect_count; i++) start_effect(channel, cell->effects[i]);
    if (note != FT_NO_NOTE) channel->must_release = note == FT_RELEASE;
    if (note == FT_CUT) channel->is_on = false;
    if (note == FT_CUT || note == FT_RELEASE) return;
    if (cell->instrument < FT_MOST_INSTRUMENTS) channel->instrument = cell->instrument;
    if (note == FT_NO_NOTE) return;
    channel->is_on = true;
    if (cell->instrument != FT_HOLD_INSTRUMENT) strike_key(channel, note, ft_effect_value(cell, 'W'));
}

void ft_samples_read(FtSampleChannel *channel, const FtCell *cell) {
    const FtCell *overdue = ft_cells_take_delayed(&channel->cells);
    if (overdue) play_cell(channel, overdue);
    if (!cell) channel->retrigger_period = 0;
    if (cell && !ft_cells_delay(&channel->cells, cell)) play_cell(channel, cell);
}

/* Empty if the offset lies beyond its end. */
static Bytes rest_of_sample(const FtSampleChannel *channel) {
    size_t skipped = (size_t)channel->offset * DPCM_ALIGNMENT;
    return skipped < channel->sample.size ? (Bytes){channel->sample.data + skipped, channel->sample.size - skipped}
                                          : (Bytes){0};
}

/* A release only stops the sample. A cut also brings the level to 0, where the triangle and the noise are loudest. */
void ft_samples_tick(FtSampleChannel *channel, Performance *performance) {
    if (ft_runs_out(&channel->cells.ticks_to_delayed)) play_cell(channel, ft_cells_take_delayed(&channel->cells));
    if (ft_runs_out(&channel->ticks_to_cut)) channel->is_on = false;
    if (ft_runs_out(&channel->ticks_to_release)) channel->must_release = true;
    if (channel->retrigger_period && ft_runs_out(&channel->ticks_to_retrigger)) {
        channel->ticks_to_retrigger = channel->retrigger_period;
        channel->is_playing = channel->must_start = true;
    }
    Hit hit = {.tick = channel->tick++, .rate = channel->rate, .level = channel->level};
    if (channel->must_release || (channel->is_playing && !channel->is_on)) {
        if (!channel->must_release) hit.level = 0;
        hit.stops = true;
        channel->is_playing = false;
    } else if (channel->is_playing && channel->must_start) {
        hit.sample = rest_of_sample(channel);
        hit.stops = true;
        channel->must_start = false;
    }
    channel->must_release = false;
    channel->level = AUDIO_SAME_LEVEL;
    performance_add_hit(performance, hit);
}
