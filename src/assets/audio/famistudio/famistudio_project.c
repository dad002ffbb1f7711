/* What a project may hold, whichever kind of file it is read from. */
#include "assets/audio/famistudio/famistudio.h"

const FsNote FS_BLANK_NOTE = {
    .value = FS_ABSENT,
    .duration = FS_ABSENT,
    .release = FS_ABSENT,
    .slide_target = FS_ABSENT,
    .volume = FS_ABSENT,
    .volume_target = FS_ABSENT,
    .vibrato_speed = FS_ABSENT,
    .vibrato_depth = FS_ABSENT,
    .speed = FS_ABSENT,
    .fine_pitch = FS_ABSENT,
    .duty = FS_ABSENT,
    .delay = FS_ABSENT,
    .cut_delay = FS_ABSENT,
    .delta_counter = FS_ABSENT,
};

const FsEnvelope *famistudio_keep_envelope(Arena *arena, FsEnvelope envelope, FsEnvelopeKind kind) {
    if (envelope.loop < 0 || envelope.loop >= envelope.count) envelope.loop = -1;
    if (envelope.loop < 0 || envelope.release <= envelope.loop || envelope.release >= envelope.count)
        envelope.release = -1;
    for (int i = 0; i < envelope.count; i++)
        if (envelope.steps[i] != (kind == FS_VOLUME ? AUDIO_LOUDEST : 0))
            return arena_copy(arena, &envelope, 1, sizeof envelope);
    return NULL;
}

FsKey *famistudio_key(Arena *arena, FsInstrument *instrument, int note) {
    if (!instrument->keys) instrument->keys = ARENA_ARRAY(arena, FsKey, AUDIO_NOTES);
    return &instrument->keys[note];
}

static void drop_ignored(const FsProject *project, int channel, FsNote *note) {
    if (!project->has_famitracker_tempo) note->speed = note->delay = note->cut_delay = FS_ABSENT;
    if (channel >= AUDIO_NOISE) note->fine_pitch = note->vibrato_speed = note->vibrato_depth = FS_ABSENT;
    if (channel == AUDIO_TRIANGLE || channel == AUDIO_DPCM) note->duty = FS_ABSENT;
    if (channel == AUDIO_DPCM) note->volume = note->slide_target = note->release = FS_ABSENT;
    if (channel != AUDIO_DPCM) note->delta_counter = FS_ABSENT;
    if (channel > AUDIO_PULSE2) note->resets_phase = false;
    if (!famistudio_is_musical(note->value) || note->slide_target == note->value) note->slide_target = FS_ABSENT;
}

static bool is_empty(const FsNote *note) {
    const int fields[] = {note->value,     note->volume,       note->vibrato_speed, note->vibrato_depth,
                          note->speed,     note->fine_pitch,   note->duty,          note->delay,
                          note->cut_delay, note->delta_counter};
    for (size_t i = 0; i < COUNT_OF(fields); i++)
        if (fields[i] != FS_ABSENT) return false;
    return !note->resets_phase;
}

bool famistudio_add_note(Arena *arena, FsProject *project, FsPattern *pattern, int channel, FsNote note) {
    drop_ignored(project, channel, &note);
    pattern->needs_channel |= famistudio_is_musical(note.value) || note.speed != FS_ABSENT;
    if (channel >= AUDIO_ALL_CHANNELS || is_empty(&note)) return true;
    if (project->note_count == FS_MOST_NOTES) return false;
    project->note_count++;
    ARRAY_PUSH(arena, &pattern->notes, note);
    return true;
}

void famistudio_place_pattern(FsSong *song, FsBar *bar, int channel, const FsPattern *pattern) {
    if (channel < AUDIO_ALL_CHANNELS)
        bar->patterns[channel] = pattern;
    else
        song->needs_chip |= pattern && pattern->needs_channel;
}
