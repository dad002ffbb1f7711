#include "assets/audio/famistudio/famistudio_channel.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/numbers.h"

enum { VOLUME_UNIT = 16, LONGEST_SLIDE_ROWS = 256 };

static bool is_given(int number) { return number != FS_ABSENT; }
static bool ends_note(const FsNote *note) {
    return note && (famistudio_is_musical(note->value) || note->value == FS_STOP);
}
static bool runs_out(int *count) { return *count && !--*count; }
static int slide_unit(const FsChannel *channel) { return channel->kind == AUDIO_NOISE ? 16 : 2; }

void fs_channel_start(FsChannel *channel, const FsProject *project, const FsRows *rows, int kind) {
    *channel = (FsChannel){kind, project, rows, .level = AUDIO_SAME_LEVEL, .volume = AUDIO_LOUDEST * VOLUME_UNIT};
    for (int note = 0; note < AUDIO_NOTES; note++)
        channel->periods[note] = kind == AUDIO_NOISE
                                     ? note + 1
                                     : audio_period(note + 12 * log2(project->tuning_hertz / 440.0), project->is_pal);
}

static const FsNote *note_at(const FsChannel *channel, uint32_t row) {
    return row < channel->rows->count ? channel->rows->notes[channel->kind][row] : NULL;
}

/* The step that covers a distance between two rows. */
static int step_for(const FsChannel *channel, int distance, uint32_t from, uint32_t to, int extra_ticks) {
    double ticks = channel->rows->times[to] - channel->rows->times[from] + extra_ticks;
    int step = (int)ceil(abs(distance) / fmax(1, ticks) - 1e-6);
    return audio_clamp(distance < 0 ? -step : step, INT8_MIN, INT8_MAX);
}

static void plan_slide(const FsChannel *channel, FsEvent *event, uint32_t row) {
    const FsNote *note = &event->note;
    event->slide = (channel->periods[note->value] - channel->periods[note->slide_target]) * slide_unit(channel);
    uint32_t end = row, last = MIN(row + (uint32_t)(note->duration > 0 ? MIN(note->duration, LONGEST_SLIDE_ROWS)
                                                                       : LONGEST_SLIDE_ROWS),
                                   channel->rows->count);
    int extra = note->cut_delay;
    if (!is_given(note->cut_delay)) {
        const FsNote *next;
        do next = note_at(channel, ++end);
        while (end < last && !ends_note(next) && !(next && is_given(next->cut_delay)));
        bool both = next && is_given(next->delay) && is_given(next->cut_delay);
        extra = !next ? 0 : both ? MIN(next->delay, next->cut_delay) : MAX(MAX(next->delay, next->cut_delay), 0);
        extra -= MAX(note->delay, 0);
    }
    event->slide_step = step_for(channel, -event->slide, row, end, extra);
}

static void plan_volume_slide(const FsChannel *channel, FsEvent *event, uint32_t row) {
    uint32_t end = row, last = MIN(row + LONGEST_SLIDE_ROWS, channel->rows->count);
    const FsNote *next;
    do next = note_at(channel, ++end);
    while (end < last && !(next && is_given(next->volume)));
    event->volume_step = step_for(channel, (event->note.volume_target - event->note.volume) * VOLUME_UNIT, row, end,
                                  (next ? MAX(next->delay, 0) : 0) - MAX(event->note.delay, 0));
}

static void set_vibrato(FsChannel *channel, int speed, int depth) {
    static const int lengths[FS_MOST_VIBRATO_SPEED + 1] = {1, 64, 32, 21, 16, 13, 11, 9, 8, 7, 6, 5, 4};
    static const int heights[] = {0, 1, 2, 3, 4, 6, 9, 11, 13, 16, 21, 29, 43, 63, 95, 127};
    channel->vibrato = (FsEnvelope){.count = lengths[speed], .release = -1};
    for (int i = 0; i < lengths[speed]; i++)
        channel->vibrato.steps[i] = (int8_t)lrint(-sin(i * 4 * acos(0) / lengths[speed]) * heights[depth]);
    channel->has_vibrato = depth;
    channel->reloads_instrument |= !depth;
    channel->envelopes[FS_PITCH] = (FsEnvelopePlace){.envelope = depth ? &channel->vibrato : NULL};
}

static bool sound_alike(const FsInstrument *a, const FsInstrument *b) {
    for (int kind = 0; a && b && kind < FS_ENVELOPE_KINDS; kind++) {
        const FsEnvelope *left = a->envelopes[kind], *right = b->envelopes[kind];
        if (left != right && !(left && right && left->count == right->count && left->loop == right->loop &&
                               left->release == right->release && left->is_relative == right->is_relative &&
                               !memcmp(left->steps, right->steps, sizeof left->steps)))
            return false;
    }
    return a && b;
}

static void start_note(FsChannel *channel, const FsNote *note) {
    const FsInstrument *instrument = note->instrument ? note->instrument : channel->instrument;
    const FsInstrument *arpeggio = note->arpeggio ? note->arpeggio : instrument;
    bool attacks = note->has_attack || !sound_alike(instrument, channel->instrument);
    bool reloads = instrument != channel->instrument || channel->reloads_instrument;
    if (note->arpeggio != channel->arpeggio)
        channel->envelopes[FS_ARPEGGIO] =
            (FsEnvelopePlace){.envelope = arpeggio ? arpeggio->envelopes[FS_ARPEGGIO] : NULL};
    channel->note = famistudio_is_musical(note->slide_target) ? note->slide_target : note->value;
    channel->instrument = instrument;
    channel->arpeggio = note->arpeggio;
    channel->is_on = instrument || channel->kind == AUDIO_DPCM;
    channel->strikes = true;
    channel->sets_level = note->has_attack;
    if (!attacks) return;
    for (int kind = 0; kind < FS_ENVELOPE_KINDS; kind++) {
        bool is_overridden = kind == FS_PITCH ? channel->has_vibrato : kind == FS_ARPEGGIO && note->arpeggio;
        if (instrument && reloads && !is_overridden) channel->envelopes[kind].envelope = instrument->envelopes[kind];
        channel->envelopes[kind].step = channel->envelopes[kind].value = 0;
    }
    channel->envelopes[FS_DUTY].value = channel->duty;
    channel->reloads_instrument = false;
}

static void release(FsChannel *channel) {
    for (FsEnvelopePlace *place = channel->envelopes; place < channel->envelopes + FS_ENVELOPE_KINDS; place++)
        if (place->envelope && place->envelope->release >= 0) place->step = place->envelope->release;
}

static void play(FsChannel *channel, const FsEvent *event) {
    const FsNote *note = &event->note;
    channel->mark = MAX(channel->mark, ends_note(note) ? MARK_ONSET : MARK_CHANGE);
    if (is_given(note->value)) channel->ticks_to_cut = 0;
    if (ends_note(note)) {
        channel->slide = event->slide;
        channel->slide_step = event->slide_step;
    }
    if (is_given(note->vibrato_speed) || is_given(note->vibrato_depth))
        set_vibrato(channel, MAX(note->vibrato_speed, 0), MAX(note->vibrato_depth, 0));
    if (note->value == FS_STOP) channel->is_on = false;
    if (note->value == FS_RELEASE) release(channel);
    if (famistudio_is_musical(note->value)) start_note(channel, note);
    if (is_given(note->fine_pitch)) channel->fine_pitch = note->fine_pitch;
    if (is_given(note->duty)) channel->duty = channel->envelopes[FS_DUTY].value = note->duty;
    if (is_given(note->delta_counter)) channel->level = note->delta_counter;
    channel->restarts_wave |= note->resets_phase;
    if (is_given(note->cut_delay)) channel->ticks_to_cut = note->cut_delay + 1;
    if (!is_given(note->volume)) return;
    channel->volume = note->volume * VOLUME_UNIT;
    channel->volume_step = event->volume_step;
    channel->volume_target = MAX(note->volume_target, 0) * VOLUME_UNIT;
}

/* A note that is held over the song's end stops when the one that is held into the loop does. */
static void time_held_note(FsChannel *channel, uint32_t row) {
    for (int distance = 1; distance <= (int)row; distance++) {
        const FsNote *note = note_at(channel, row - (uint32_t)distance);
        if (!note) continue;
        if (!famistudio_is_musical(note->value) || note->duration <= distance || channel->rows_to_stop) return;
        channel->rows_to_stop = 1 + note->duration - distance;
        if (note->release >= distance && !channel->rows_to_release)
            channel->rows_to_release = 1 + note->release - distance;
        return;
    }
}

/* Zero for what is not due within the song. */
static int rows_until(const FsChannel *channel, uint32_t row, int distance) {
    return distance > 0 && row + (uint32_t)distance < channel->rows->count ? distance : 0;
}

void fs_channel_read(FsChannel *channel, uint32_t row) {
    if (channel->ticks_to_delayed) play(channel, &channel->delayed);
    channel->ticks_to_delayed = 0;
    const FsNote *written = note_at(channel, row);
    if (row == channel->rows->loop_row && !written && channel->is_on) time_held_note(channel, row);
    FsEvent event = {.note = written ? *written : FS_BLANK_NOTE};
    FsNote *note = &event.note;
    if (runs_out(&channel->rows_to_release) && !ends_note(written)) note->value = FS_RELEASE;
    if (runs_out(&channel->rows_to_stop) && !ends_note(written)) note->value = FS_STOP;
    if (!written && !is_given(note->value)) return;
    if (ends_note(note)) channel->rows_to_release = 0;
    if (famistudio_is_musical(note->value)) {
        channel->rows_to_release = rows_until(channel, row, note->release);
        channel->rows_to_stop = rows_until(channel, row, note->duration);
        if (famistudio_is_musical(note->slide_target)) plan_slide(channel, &event, row);
    }
    if (is_given(note->volume) && is_given(note->volume_target)) plan_volume_slide(channel, &event, row);
    channel->delayed = event;
    channel->ticks_to_delayed = MAX(note->delay, 0) + 1;
}

static void step_envelope(FsEnvelopePlace *place, FsEnvelopeKind kind) {
    const FsEnvelope *envelope = place->envelope;
    if (!envelope && kind != FS_DUTY) place->value = kind == FS_VOLUME ? AUDIO_LOUDEST : 0;
    if (!envelope || place->step < 0 || place->step >= envelope->count) return;
    place->value = (envelope->is_relative ? place->value : 0) + envelope->steps[place->step++];
    if (place->step == envelope->release ||
        (place->step == envelope->count && envelope->loop >= 0 && envelope->release < 0))
        place->step = envelope->loop;
    else if (place->step == envelope->count)
        place->step = envelope->is_relative ? -1 : envelope->count - 1;
}

/* Moves a value by its step, and ends the move at the target. */
static void approach(int *value, int *step, int target) {
    *value += *step;
    if (!*step || (*step > 0 ? *value < target : *value > target)) return;
    *value = target;
    *step = 0;
}

static ChannelOutput output_of(const FsChannel *channel) {
    const FsEnvelopePlace *places = channel->envelopes;
    int note = channel->note + places[FS_ARPEGGIO].value,
        slide = (int)floor_divide(channel->slide, slide_unit(channel));
    int product = channel->volume / VOLUME_UNIT * audio_clamp(places[FS_VOLUME].value, 0, AUDIO_LOUDEST);
    int volume = channel->is_on && product ? MAX(1, (product + AUDIO_LOUDEST / 2) / AUDIO_LOUDEST) : 0;
    int period = channel->kind == AUDIO_NOISE ? note + 1
                                              : channel->periods[audio_clamp(note, 0, AUDIO_NOTES - 1)] +
                                                    channel->fine_pitch + places[FS_PITCH].value;
    return (ChannelOutput){volume, places[FS_DUTY].value, note, period + slide, channel->restarts_wave};
}

/* A note with no sample stops the last one. */
static Hit hit_of(const FsChannel *channel) {
    Hit hit = {.tick = channel->tick, .stops = !channel->is_on || channel->strikes, .level = (uint8_t)channel->level};
    const FsInstrument *instrument =
        channel->project->sample_keys.keys ? &channel->project->sample_keys : channel->instrument;
    const FsKey *key =
        channel->is_on && channel->strikes && instrument && instrument->keys ? &instrument->keys[channel->note] : NULL;
    if (!key || !key->sample || !key->sample->bytes.size) return hit;
    hit.sample = key->sample->bytes;
    hit.rate = (uint8_t)key->rate;
    if (hit.level == AUDIO_SAME_LEVEL && channel->sets_level)
        hit.level = (uint8_t)(2 * (is_given(key->level) ? key->level : key->sample->level));
    return hit;
}

void fs_channel_tick(FsChannel *channel, Performance *performance) {
    if (runs_out(&channel->ticks_to_delayed)) play(channel, &channel->delayed);
    if (runs_out(&channel->ticks_to_cut)) {
        FsEvent stop = {.note = FS_BLANK_NOTE};
        stop.note.value = FS_STOP;
        play(channel, &stop);
    }
    for (FsEnvelopeKind kind = 0; channel->instrument && kind < FS_ENVELOPE_KINDS; kind++)
        step_envelope(&channel->envelopes[kind], kind);
    approach(&channel->slide, &channel->slide_step, 0);
    approach(&channel->volume, &channel->volume_step, channel->volume_target);
    if (channel->kind == AUDIO_DPCM)
        performance_add_hit(performance, hit_of(channel));
    else
        performance_add(performance, (AudioChannel)channel->kind, output_of(channel), channel->mark);
    channel->tick++;
    channel->level = AUDIO_SAME_LEVEL;
    channel->strikes = channel->restarts_wave = false;
    channel->mark = MARK_NONE;
}
