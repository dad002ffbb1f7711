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
    TRANSPOSE_DOWN = 0x80,
};

static bool is_linear(const FtChannel *channel) {
    return channel->module->has_linear_pitch && channel->kind != AUDIO_NOISE;
}

static int first_vibrato_phase(const FtModule *module) { return module->has_old_vibrato ? OLD_VIBRATO_START : 0; }

FtChannel ft_channel_create(const FtModule *module, AudioChannel kind) {
    FtChannel channel = {module,
                         kind,
                         .volume = FULL_VOLUME,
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
    case 'A': channel->volume_slide = (effect.value >> 4) - (effect.value & 15); break;
    case 'L': channel->ticks_to_release = effect.value + 1; break;
    case 'P': channel->fine_pitch = effect.value; break;
    case 'S': channel->ticks_to_cut = effect.value + 1; break;
    case 'T':
        channel->ticks_to_transposition = (effect.value >> 4 & 7) + 1;
        channel->transposition = effect.value & TRANSPOSE_DOWN ? -(effect.value & 15) : effect.value & 15;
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
    if (!instrument->is_defined) return;
    channel->instrument = number;
    for (int kind = 0; kind < FT_MACRO_KINDS; kind++) {
        const FtMacro *macro =
            instrument->macros[kind] < 0 ? NULL : channel->module->macros[kind][instrument->macros[kind]];
        if (macro != channel->macros[kind].macro) channel->macros[kind] = (FtMacroPlace){.macro = macro};
    }
}

static void play_cell(FtChannel *channel, const FtCell *cell) {
    bool triggers = cell->note < AUDIO_NOTES && cell->instrument != FT_HOLD_INSTRUMENT;
    channel->mark = MAX(channel->mark, MARK_CHANGE);
    if (cell->note != FT_NO_NOTE)
        channel->ticks_to_cut = channel->ticks_to_release = channel->ticks_to_transposition = 0;
    if (triggers && slides_by_notes(channel)) channel->glide.letter = 0;
    for (int i = 0; i < cell->effect_count; i++) start_effect(channel, cell->effects[i]);
    if (cell->volume != FT_NO_VOLUME) channel->volume = cell->volume << VOLUME_SHIFT;
    if (cell->note == FT_CUT) {
        channel->is_released = false;
        cut(channel);
    } else if (cell->note == FT_RELEASE) {
        release(channel);
    } else {
        if (cell->note < AUDIO_NOTES) start_note(channel, cell->note);
        if (cell->instrument < FT_MOST_INSTRUMENTS) change_instrument(channel, cell->instrument);
    }
    if (!triggers) return;
    if (slides_by_notes(channel)) aim_slide(channel);
    for (int kind = 0; kind < FT_MACRO_KINDS; kind++)
        channel->macros[kind] = (FtMacroPlace){.macro = channel->macros[kind].macro};
    channel->macro_volume = AUDIO_LOUDEST;
}

static void play_delayed(FtChannel *channel) {
    if (channel->delayed) play_cell(channel, channel->delayed);
    channel->delayed = NULL;
}

void ft_channel_read(FtChannel *channel, const FtCell *cell) {
    play_delayed(channel);
    for (const FtEffect *effect = cell->effects; effect < cell->effects + cell->effect_count; effect++) {
        if (effect->letter != 'G' || !effect->value) continue;
        channel->delayed = cell;
        channel->ticks_to_delayed = effect->value + 1;
        return;
    }
    play_cell(channel, cell);
}

static bool runs_out(int *ticks) { return *ticks && !--*ticks; }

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

static int period_of(const FtChannel *channel) {
    int upwards = vibrato_of(channel) + channel->fine_pitch - NO_FINE_PITCH;
    if (!is_linear(channel)) return limited(channel, channel->pitch - upwards);
    int pitch = limited(channel, channel->pitch + upwards), steps = pitch % LINEAR_STEPS;
    const int *period = &channel->periods[pitch / LINEAR_STEPS];
    return steps ? *period - MAX(1, (period[0] - period[1]) * steps / LINEAR_STEPS) : *period;
}

static int volume_of(const FtChannel *channel) {
    if (!channel->is_on || channel->macro_volume <= 0 || !channel->volume) return 0;
    int tremolo = wave(channel, channel->tremolo, channel->phases.tremolo / 2) / 2;
    return MAX(1, channel->macro_volume * (channel->volume >> VOLUME_SHIFT) / AUDIO_LOUDEST - tremolo);
}

void ft_channel_tick(FtChannel *channel, Performance *performance) {
    if (runs_out(&channel->ticks_to_delayed)) play_delayed(channel);
    if (runs_out(&channel->ticks_to_cut)) cut(channel);
    if (runs_out(&channel->ticks_to_release)) release(channel);
    if (runs_out(&channel->ticks_to_transposition)) sound_note(channel, channel->note += channel->transposition);
    channel->volume = audio_clamp(channel->volume + channel->volume_slide, 0, FULL_VOLUME);
    channel->phases.vibrato = (channel->phases.vibrato + (channel->vibrato >> 4)) % WAVE_STEPS;
    channel->phases.tremolo = (channel->phases.tremolo + (channel->tremolo >> 4)) % WAVE_STEPS;
    step_glide(channel);
    for (FtMacroKind kind = 0; channel->is_on && kind < FT_MACRO_KINDS; kind++) step_macro(channel, kind);
    performance_add(performance, channel->kind,
                    (ChannelOutput){volume_of(channel), channel->duty, channel->sounding_note, period_of(channel)},
                    channel->mark);
    channel->mark = MARK_NONE;
}
