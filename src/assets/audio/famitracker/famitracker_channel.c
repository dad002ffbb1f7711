/* At each tick the effects move the pitch and the volume, and then the instrument's macros do. That order is the
 * tracker's, and can be heard: an arpeggio macro sets the pitch afresh, and so undoes a slide. */
#include "assets/audio/famitracker/famitracker_channel.h"

#include <math.h>

enum {
    VOLUME_SHIFT = 3,
    FULL_VOLUME = 0x7F,
    NO_FINE_PITCH = 0x80,
    LINEAR_STEPS = 32,
    NOISE_BIAS = 0x100, /* Keeps a noise's pitch from being 0, which stands for none. */
    WAVE_STEPS = 64,
    QUARTER_WAVE = WAVE_STEPS / 4,
    OLD_VIBRATO_START = 48,
    NO_TARGET = -1,
};

static bool is_linear(const FtChannel *channel) {
    return channel->module->has_linear_pitch && channel->kind != AUDIO_NOISE;
}

static int first_vibrato_phase(const FtModule *module) { return module->has_old_vibrato ? OLD_VIBRATO_START : 0; }

FtChannel ft_channel_create(const FtModule *module, AudioChannel kind) {
    FtChannel channel = {module,
                         kind,
                         .volume = FULL_VOLUME,
                         .written_volume = AUDIO_LOUDEST << VOLUME_SHIFT,
                         .volume_target = NO_TARGET,
                         .harmonic = 1,
                         .cells = ft_cells_create(),
                         .counters = ft_counters_create(kind),
                         .instrument = FT_NO_INSTRUMENT,
                         .fine_pitch = NO_FINE_PITCH,
                         .phases.vibrato = first_vibrato_phase(module)};
    for (int note = 0; note < AUDIO_NOTES; note++) {
        int period =
            audio_period(note + module->tuning_semitones, module->is_pal) - module->detune[module->is_pal][note];
        channel.periods[note] = audio_clamp(period, 0, AUDIO_LONGEST_PERIOD);
    }
    return channel;
}

static int pitch_of(FtChannel *channel, int note) {
    channel->sounding_note = note;
    if (channel->kind == AUDIO_NOISE) return note + NOISE_BIAS;
    note = audio_clamp(note, 0, AUDIO_NOTES - 1);
    return is_linear(channel) ? note * LINEAR_STEPS : channel->periods[note];
}

static int limited(const FtChannel *channel, int pitch) {
    if (channel->kind == AUDIO_NOISE) return pitch;
    return audio_clamp(pitch, 0, is_linear(channel) ? (AUDIO_NOTES - 1) * LINEAR_STEPS : AUDIO_LONGEST_PERIOD);
}

static void move_pitch(FtChannel *channel, int by) { channel->pitch = limited(channel, channel->pitch + by); }
static void sound_note(FtChannel *channel, int note) { channel->pitch = pitch_of(channel, note); }
static bool slides_by_notes(const FtChannel *channel) {
    return channel->glide.letter == 'Q' || channel->glide.letter == 'R';
}

static void aim_slide(FtChannel *channel) {
    int semitones = channel->glide.value & 15;
    channel->note += channel->glide.letter == 'Q' ? semitones : -semitones;
    channel->glide_speed = (channel->glide.value >> 4) * 2 + 1;
    channel->glide_target = pitch_of(channel, channel->note);
}

static void start_glide(FtChannel *channel, FtEffect effect) {
    channel->glide = effect;
    if (effect.letter != '0') channel->glide_speed = effect.value;
    if (slides_by_notes(channel)) aim_slide(channel);
    if (effect.letter == '3')
        channel->glide_target = effect.value && channel->is_on ? pitch_of(channel, channel->note) : 0;
}

static void start_volume_slide(FtChannel *channel, FtEffect effect) {
    bool has_target = effect.letter == 'N' && effect.value;
    channel->volume_slide = has_target ? effect.value >> 4 : effect.value;
    channel->volume_target = has_target ? (effect.value & 15) << VOLUME_SHIFT : NO_TARGET;
    if (!effect.value) channel->written_volume = channel->volume;
}

static void end_slide_to_volume(FtChannel *channel) {
    if (channel->volume_target != NO_TARGET) channel->volume_slide = 0;
    channel->volume_target = NO_TARGET;
}

static void start_effect(FtChannel *channel, FtEffect effect) {
    switch (effect.letter) {
    case '0':
    case '1':
    case '2':
    case '3':
    case 'Q':
    case 'R': start_glide(channel, effect); break;
    case '4':
        channel->vibrato = effect.value;
        if (!effect.value) channel->phases.vibrato = first_vibrato_phase(channel->module);
        break;
    case '7':
        channel->tremolo = effect.value;
        if (!effect.value) channel->phases.tremolo = 0;
        break;
    case 'A':
    case 'N': start_volume_slide(channel, effect); break;
    case 'K': channel->harmonic = effect.value; break;
    case 'L':
        if (effect.value <= FT_LONGEST_DELAY) channel->ticks_to_release = effect.value + 1;
        break;
    case 'M':
        if (!(effect.value >> 4) || !(effect.value & 15)) break;
        channel->ticks_to_volume = (effect.value >> 4) + 1;
        channel->delayed_volume = (effect.value & 15) << VOLUME_SHIFT;
        channel->has_delayed_volume = false;
        break;
    case 'P': channel->fine_pitch = effect.value; break;
    case 'S':
        if (effect.value <= FT_LONGEST_DELAY) channel->ticks_to_cut = effect.value + 1;
        break;
    case 'T':
        channel->ticks_to_transposition = (effect.value >> 4 & 7) + 1;
        channel->transposition = ft_transposition(effect);
        break;
    case 'V': channel->duty = channel->default_duty = effect.value; break;
    default: break;
    }
}

static void cut(FtChannel *channel) {
    channel->is_on = false;
    channel->pitch = channel->glide_target = 0;
    channel->mark = MARK_ONSET;
}

static void release(FtChannel *channel) {
    if (channel->is_released) return;
    channel->is_released = true;
    channel->mark = MAX(channel->mark, MARK_CHANGE);
    for (FtMacroPlace *place = channel->macros; place < channel->macros + FT_MACRO_KINDS; place++) {
        if (place->macro && place->state != FT_MACRO_ENDED && place->macro->release >= 0)
            *place = (FtMacroPlace){place->macro, place->macro->release, FT_MACRO_RUNNING};
    }
}

static void start_note(FtChannel *channel, int note) {
    bool glides = channel->glide.letter == '3' && channel->glide_speed && channel->is_on;
    int pitch = pitch_of(channel, note);
    if (glides) channel->glide_target = pitch;
    if (!glides || !channel->pitch) channel->pitch = pitch;
    channel->note = note;
    channel->duty = channel->default_duty;
    channel->is_on = true;
    channel->is_released = false;
    channel->mark = MARK_ONSET;
}

/* A macro that the old instrument shares with the new one goes on from where it is. */
static void change_instrument(FtChannel *channel, int number) {
    const FtInstrument *instrument = &channel->module->instruments[number];
    channel->instrument = number;
    if (!instrument->is_defined) return;
    for (int kind = 0; kind < FT_MACRO_KINDS; kind++) {
        const FtMacro *macro =
            instrument->macros[kind] < 0 ? NULL : channel->module->macros[kind][instrument->macros[kind]];
        if (macro != channel->macros[kind].macro) channel->macros[kind] = (FtMacroPlace){.macro = macro};
    }
}

/* A new note ends Mxy, unless the volume goes on sliding. */
static void restore_volume(FtChannel *channel) {
    if (!channel->has_delayed_volume) return;
    channel->volume = channel->written_volume;
    channel->has_delayed_volume = false;
}

static void set_volume(FtChannel *channel, const FtCell *cell) {
    channel->volume = channel->written_volume = cell->volume << VOLUME_SHIFT;
    if (ft_effect_value(cell, 'N') < 0) end_slide_to_volume(channel);
}

/* An instrument that has been deleted leaves the last one's macros where they are. */
static void restart_macros(FtChannel *channel) {
    if (channel->instrument != FT_NO_INSTRUMENT && !channel->module->instruments[channel->instrument].is_defined)
        return;
    for (int kind = 0; kind < FT_MACRO_KINDS; kind++)
        channel->macros[kind] = (FtMacroPlace){.macro = channel->macros[kind].macro};
    channel->macro_volume = AUDIO_LOUDEST;
}

static void play_cell(FtChannel *channel, const FtCell *cell) {
    int note = ft_cells_note(&channel->cells, cell), first_volume = ft_effect_value(cell, 'E');
    bool triggers = note < AUDIO_NOTES && cell->instrument != FT_HOLD_INSTRUMENT;
    channel->mark = MAX(channel->mark, MARK_CHANGE);
    if (note != FT_NO_NOTE) channel->ticks_to_cut = channel->ticks_to_release = channel->ticks_to_transposition = 0;
    if (triggers && (!channel->volume_slide || ft_effect_value(cell, 'A') == 0)) restore_volume(channel);
    if (triggers && slides_by_notes(channel)) channel->glide.letter = 0;
    for (int i = 0; i < cell->effect_count; i++) start_effect(channel, cell->effects[i]);
    if (cell->volume != FT_NO_VOLUME) set_volume(channel, cell);
    ft_counters_read(&channel->counters, cell, note, !channel->module->is_from_original);
    if (note == FT_CUT) {
        channel->is_released = false;
        cut(channel);
    } else if (note == FT_RELEASE) {
        release(channel);
    } else {
        if (note < AUDIO_NOTES) start_note(channel, note);
        if (cell->instrument < FT_MOST_INSTRUMENTS) change_instrument(channel, cell->instrument);
    }
    if (triggers && slides_by_notes(channel)) aim_slide(channel);
    if (triggers) restart_macros(channel);
    if (channel->module->is_from_original && first_volume >= 0) channel->macro_volume = first_volume;
}

void ft_channel_read(FtChannel *channel, const FtCell *cell) {
    const FtCell *overdue = ft_cells_take_delayed(&channel->cells);
    if (overdue) play_cell(channel, overdue);
    if (cell && !ft_cells_delay(&channel->cells, cell)) play_cell(channel, cell);
}

static void step_volume(FtChannel *channel) {
    if (ft_runs_out(&channel->ticks_to_volume)) {
        channel->volume = channel->delayed_volume;
        channel->has_delayed_volume = true;
        end_slide_to_volume(channel);
    }
    int slide = channel->volume_slide;
    if (channel->volume_target == NO_TARGET) {
        channel->volume = MIN(MAX(channel->volume - (slide & 15), 0) + (slide >> 4), FULL_VOLUME);
        return;
    }
    channel->volume += audio_clamp(channel->volume_target - channel->volume, -slide, slide);
    if (channel->volume == channel->volume_target) end_slide_to_volume(channel);
}

static void step_arpeggio(FtChannel *channel) {
    int first = channel->glide.value >> 4, second = channel->glide.value & 15, *phase = &channel->phases.arpeggio;
    sound_note(channel, channel->note + (*phase == 0 ? 0 : *phase == 1 ? first : second));
    *phase = *phase == 1 && !second ? 0 : (*phase + 1) % 3;
}

static void step_to_target(FtChannel *channel) {
    if (!channel->glide_target || channel->pitch == channel->glide_target) return;
    move_pitch(channel,
               audio_clamp(channel->glide_target - channel->pitch, -channel->glide_speed, channel->glide_speed));
    if (channel->pitch != channel->glide_target || !slides_by_notes(channel)) return;
    channel->glide.letter = 0;
    channel->glide_speed = channel->glide_target = 0;
}

static void step_glide(FtChannel *channel) {
    int upwards = is_linear(channel) ? channel->glide_speed : -channel->glide_speed;
    if (channel->glide.letter == '0' && channel->glide.value) step_arpeggio(channel);
    if (channel->glide.letter == '1') move_pitch(channel, upwards);
    if (channel->glide.letter == '2') move_pitch(channel, -upwards);
    if (channel->glide.letter == '3' || slides_by_notes(channel)) step_to_target(channel);
}

/* A step is six bits of offset, and two that add a digit of the 0xy effect. */
static int scheme_offset(const FtChannel *channel, uint8_t step) {
    enum { OFFSETS = 64, HIGHEST_OFFSET = 36 };
    int digits = channel->glide.letter == '0' ? channel->glide.value : 0, offset = step % OFFSETS;
    int added[] = {0, digits >> 4, digits & 15, -(digits & 15)};
    return (offset > HIGHEST_OFFSET ? offset - OFFSETS : offset) + added[step / OFFSETS];
}

static void apply_step(FtChannel *channel, FtMacroKind kind, int setting, int step) {
    switch (kind) {
    case FT_VOLUME: channel->macro_volume = step; break;
    case FT_ARPEGGIO:
        if (setting == FT_ARPEGGIO_RELATIVE) sound_note(channel, channel->note += step);
        if (setting == FT_ARPEGGIO_ABSOLUTE) sound_note(channel, channel->note + step);
        if (setting == FT_ARPEGGIO_FIXED) sound_note(channel, step);
        if (setting == FT_ARPEGGIO_SCHEME) sound_note(channel, channel->note + scheme_offset(channel, (uint8_t)step));
        break;
    case FT_PITCH:
        if (setting == FT_PITCH_ABSOLUTE) sound_note(channel, channel->note);
        move_pitch(channel, step);
        break;
    case FT_HIGH_PITCH: move_pitch(channel, step * 16); break;
    case FT_DUTY: channel->duty = step; break;
    case FT_MACRO_KINDS: break;
    }
}

static void step_macro(FtChannel *channel, FtMacroKind kind) {
    FtMacroPlace *place = &channel->macros[kind];
    const FtMacro *macro = place->macro;
    if (!macro || place->state == FT_MACRO_ENDED) return;
    if (place->state == FT_MACRO_JUST_ENDED) {
        if (kind == FT_ARPEGGIO && macro->setting == FT_ARPEGGIO_FIXED) sound_note(channel, channel->note);
        place->state = FT_MACRO_ENDED;
        return;
    }
    apply_step(channel, kind, macro->setting, macro->steps[place->step++]);
    bool is_at_end = place->step == macro->count, loops_while_held = macro->loop < macro->release;
    if (!is_at_end && place->step != macro->release + 1) return;
    if (macro->loop >= 0 && (loops_while_held ? !channel->is_released : is_at_end))
        place->step = macro->loop;
    else if (is_at_end)
        place->state = FT_MACRO_JUST_ENDED;
    else if (!channel->is_released)
        place->step--;
}

/* Vibrato and tremolo share one wave. */
static int wave(const FtChannel *channel, int effect, int phase) {
    static const double depths[] = {1, 1.5, 2.5, 4, 5, 7, 10, 12, 14, 17, 22, 30, 44, 64, 96, 128};
    static const int old_depths[] = {1, 1, 2, 3, 4, 7, 8, 15, 16, 31, 32, 63, 64, 127, 128, 255};
    int rise = phase & QUARTER_WAVE ? ~phase & (QUARTER_WAVE - 1) : phase & (QUARTER_WAVE - 1);
    int height = channel->module->has_old_vibrato ? rise * old_depths[effect & 15] / QUARTER_WAVE + 1
                                                  : (int)(sin(rise * acos(0) / QUARTER_WAVE) * depths[effect & 15]);
    return phase < WAVE_STEPS / 2 ? height : -height;
}

static int vibrato_of(const FtChannel *channel) {
    int height = wave(channel, channel->vibrato, channel->phases.vibrato);
    return channel->module->has_old_vibrato ? (height + wave(channel, channel->vibrato, QUARTER_WAVE) + 1) / 2 : height;
}

static int fundamental_of(const FtChannel *channel) {
    int upwards = vibrato_of(channel) + channel->fine_pitch - NO_FINE_PITCH;
    if (!is_linear(channel)) return limited(channel, channel->pitch - upwards);
    int pitch = limited(channel, channel->pitch + upwards), steps = pitch % LINEAR_STEPS;
    const int *period = &channel->periods[pitch / LINEAR_STEPS];
    return steps ? *period - MAX(1, (period[0] - period[1]) * steps / LINEAR_STEPS) : *period;
}

/* Kxx plays a harmonic of the note. */
static int period_of(const FtChannel *channel) {
    if (channel->kind == AUDIO_NOISE) return fundamental_of(channel);
    return channel->harmonic ? fundamental_of(channel) / channel->harmonic : AUDIO_LONGEST_PERIOD;
}

static int volume_of(const FtChannel *channel) {
    if (!channel->is_on || channel->macro_volume <= 0 || !channel->volume) return 0;
    int tremolo = wave(channel, channel->tremolo, channel->phases.tremolo / 2) / 2;
    return MAX(1, channel->macro_volume * (channel->volume >> VOLUME_SHIFT) / AUDIO_LOUDEST - tremolo);
}

void ft_channel_tick(FtChannel *channel, Performance *performance) {
    if (ft_runs_out(&channel->cells.ticks_to_delayed)) play_cell(channel, ft_cells_take_delayed(&channel->cells));
    if (ft_runs_out(&channel->ticks_to_cut)) cut(channel);
    if (ft_runs_out(&channel->ticks_to_release)) release(channel);
    if (ft_runs_out(&channel->ticks_to_transposition)) sound_note(channel, channel->note += channel->transposition);
    step_volume(channel);
    channel->phases.vibrato = (channel->phases.vibrato + (channel->vibrato >> 4)) % WAVE_STEPS;
    channel->phases.tremolo = (channel->phases.tremolo + (channel->tremolo >> 4)) % WAVE_STEPS;
    step_glide(channel);
    for (FtMacroKind kind = 0; channel->is_on && kind < FT_MACRO_KINDS; kind++) step_macro(channel, kind);
    ChannelOutput output = {.volume = volume_of(channel),
                            .duty = channel->duty,
                            .note = channel->sounding_note,
                            .period = period_of(channel)};
    performance_add(performance, channel->kind, ft_counters_tick(&channel->counters, output, channel->is_on),
                    channel->mark);
    channel->mark = MARK_NONE;
}
