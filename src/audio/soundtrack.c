#include "audio/soundtrack.h"

static int pack(Soundtrack *soundtrack, const Part *part, Arena scratch) {
    int place = soundtrack->albums.count ? album_add(ARRAY_LAST(&soundtrack->albums), part, scratch) : -1;
    if (place >= 0) return place;
    ARRAY_PUSH(soundtrack->arena, &soundtrack->albums, album_create(soundtrack->arena));
    return album_add(ARRAY_LAST(&soundtrack->albums), part, scratch);
}

int soundtrack_add(Soundtrack *soundtrack, const Performance *performance, Diags *diags, Span span, Arena scratch) {
    if (soundtrack->tracks.count == SOUNDTRACK_MOST_TRACKS) {
        diag_remedy(diag_add(diags, DIAG_TRACK_TOO_LARGE, span,
                             "a program can play %d tracks and tones, and this is one more", SOUNDTRACK_MOST_TRACKS),
                    "let one effect serve in several places");
        return -1;
    }
    PackedTrack track = {.is_pal = performance->is_pal};
    for (AudioChannel channel = 0; channel < AUDIO_CHANNELS; channel++) {
        Arena own = scratch;
        Part part = part_cut(&own, performance, channel);
        track.parts[channel].place = part.segments.count ? pack(soundtrack, &part, own) : -1;
        track.parts[channel].album = MAX(soundtrack->albums.count, 1U) - 1;
        if (!part.segments.count || track.parts[channel].place >= 0) continue;
        diag_remedy(diag_add(diags, DIAG_TRACK_TOO_LARGE, span,
                             "channel %d of this track takes more than the limit of %d bytes", channel + 1,
                             ALBUM_MOST_BYTES),
                    "shorten the track, or use fewer slides and changes of volume");
        return -1;
    }
    ARRAY_PUSH(soundtrack->arena, &soundtrack->tracks, track);
    return (int)soundtrack->tracks.count - 1;
}
