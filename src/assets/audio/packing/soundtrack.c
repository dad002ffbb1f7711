#include "assets/audio/packing/soundtrack.h"

#include "assets/audio/packing/hits.h"

/* A part that found no room. */
typedef struct {
    const Track *track;
    int channel;
} Misfit;

int soundtrack_add(Soundtrack *soundtrack, const Performance *performance, Diags *diags, Span span) {
    if (soundtrack->tracks.count == SOUNDTRACK_MOST_TRACKS) {
        diag_remedy(diag_add(diags, DIAG_TRACK_TOO_LARGE, span,
                             "a program can play %d tracks and tones, and this is one more", SOUNDTRACK_MOST_TRACKS),
                    "let one effect serve in several places");
        return -1;
    }
    ARRAY_FOR (hit, &performance->hits)
        if (hit->sample.size &&
            sample_bank_add(soundtrack->arena, &soundtrack->samples, (Sample){hit->sample, 0, span}, diags) < 0)
            return -1;
    ARRAY_PUSH(soundtrack->arena, &soundtrack->tracks,
               (Track){.performance = performance_copy(soundtrack->arena, performance), .span = span});
    return (int)soundtrack->tracks.count - 1;
}

static int pack_part(Soundtrack *soundtrack, const Part *part, uint32_t most_albums, Arena scratch) {
    int place = soundtrack->albums.count ? album_add(ARRAY_LAST(&soundtrack->albums), part, scratch) : -1;
    if (place >= 0 || soundtrack->albums.count == most_albums) return place;
    ARRAY_PUSH(soundtrack->arena, &soundtrack->albums, album_create(soundtrack->arena, soundtrack->album_bytes));
    return album_add(ARRAY_LAST(&soundtrack->albums), part, scratch);
}

/* The misfit has no track if all went in. */
static Misfit pack_tracks(Soundtrack *soundtrack, uint32_t album_bytes, uint32_t most_albums, Arena scratch) {
    soundtrack->albums.count = 0;
    soundtrack->album_bytes = album_bytes;
    ARRAY_FOR (track, &soundtrack->tracks)
        for (int channel = 0; channel < AUDIO_ALL_CHANNELS; channel++) {
            Arena own = scratch;
            Part part = channel == AUDIO_DPCM ? part_of_hits(&own, &track->performance, &soundtrack->samples)
                                              : part_cut(&own, &track->performance, (AudioChannel)channel);
            track->parts[channel].place = part.segments.count ? pack_part(soundtrack, &part, most_albums, own) : -1;
            track->parts[channel].album = MAX(soundtrack->albums.count, 1U) - 1;
            if (part.segments.count && track->parts[channel].place < 0) return (Misfit){track, channel};
        }
    return (Misfit){0};
}

bool soundtrack_pack(Soundtrack *soundtrack, uint32_t lone_bytes, uint32_t preferred_bytes, Diags *diags,
                     Arena scratch) {
    Misfit misfit = pack_tracks(soundtrack, lone_bytes, 1, scratch);
    if (misfit.track) misfit = pack_tracks(soundtrack, preferred_bytes, UINT32_MAX, scratch);
    if (misfit.track && preferred_bytes < SOUNDTRACK_ALBUM_BYTES)
        misfit = pack_tracks(soundtrack, SOUNDTRACK_ALBUM_BYTES, UINT32_MAX, scratch);
    if (!misfit.track) return true;
    diag_remedy(diag_add(diags, DIAG_TRACK_TOO_LARGE, misfit.track->span,
                         "channel %d of this track takes more than the limit of %d bytes", misfit.channel + 1,
                         SOUNDTRACK_ALBUM_BYTES),
                "shorten the track, or use fewer slides and changes of volume");
    return false;
}
