#include "assets/catalog/sound_tables.h"

#include "assets/catalog/table_text.h"

enum {
    WINDOW_BYTES = 0x2000,
    FLAT_ALBUM_BYTES = 0x7F00,
    LONE_ALBUM_BYTES = 0x3000, /* With more, the whole driver may find no room in the same bank. */
};

typedef struct {
    Text text;
    const Soundtrack *soundtrack;
    const BoardSpec *board;
    uint32_t albums_in_volume;
    int channels; /* With the DPCM channel, if any track has it. */
} Writer;

static void write_lone_album(Writer *writer, Ids *addresses) {
    const Soundtrack *soundtrack = writer->soundtrack;
    Arena *arena = soundtrack->arena;
    Bytes bytes = soundtrack->albums.count ? album_bytes(arena, soundtrack->albums.items[0], addresses) : (Bytes){0};
    uint8_t *from_zero = arena_copy(arena, bytes.data, bytes.size, 1);
    ARRAY_FOR (offset, addresses) from_zero[*offset + 1] -= ALBUM_ORIGIN >> 8;
    write_bytes(&writer->text, "Volume0", (Bytes){from_zero, bytes.size});
}

/* A second album starts the second window. Returns the number of volumes. */
static uint32_t write_volumes(Writer *writer) {
    const Soundtrack *soundtrack = writer->soundtrack;
    Arena *arena = soundtrack->arena;
    uint32_t count = 0;
    for (uint32_t album = 0; album < soundtrack->albums.count; count++) {
        Text volume = {.arena = arena};
        for (uint32_t i = 0; i < writer->albums_in_volume && album < soundtrack->albums.count; i++) {
            while (volume.length < i * (size_t)WINDOW_BYTES) text_append(&volume, "", 1);
            Bytes bytes = album_bytes(arena, soundtrack->albums.items[album++], &(Ids){0});
            text_append(&volume, bytes.data, bytes.size);
        }
        write_bytes(&writer->text, string_format(arena, "Volume%u", count), text_bytes(&volume));
    }
    return count;
}

/* What the board takes to bring an album to ALBUM_ORIGIN. */
static uint32_t selector_of(const Writer *writer, uint32_t album) {
    return board_selector(writer->board, FIRST_VOLUME_BANK + album / writer->albums_in_volume) +
           album % writer->albums_in_volume;
}

/* Each track has a part for each channel, and a bit for each that is used. */
static void write_parts(Writer *writer) {
    Text *text = &writer->text;
    const Soundtrack *soundtrack = writer->soundtrack;
    Ids channels = {0}, albums = {0}, counts = {0}, events = {0}, phrases = {0};
    ARRAY_FOR (track, &soundtrack->tracks) {
        ARRAY_PUSH(text->arena, &channels, 0);
        for (int channel = 0; channel < writer->channels; channel++) {
            uint32_t album = track->parts[channel].album;
            int place = track->parts[channel].place;
            PartStart start = place < 0 ? (PartStart){0} : album_start(soundtrack->albums.items[album], place);
            ARRAY_LAST(&channels) |= (uint32_t)(place >= 0) << channel;
            ARRAY_PUSH(text->arena, &albums, (uint8_t)selector_of(writer, album));
            ARRAY_PUSH(text->arena, &counts, start.event_count);
            ARRAY_PUSH(text->arena, &events, start.events);
            ARRAY_PUSH(text->arena, &phrases, start.next_phrase);
        }
    }
    write_table(text, "TrackChannels", "byte", &channels);
    write_table(text, "PartAlbum", "byte", &albums);
    write_table(text, "PartEventCount", "byte", &counts);
    write_table(text, "PartEvents", "word", &events);
    write_table(text, "PartNextPhrase", "word", &phrases);
}

/* NTSC's and then PAL's, each less NO_BEND, since a bend is added to it. */
static void write_periods(Text *text) {
    Ids periods = {0};
    for (int i = 0; i < 2 * AUDIO_NOTES; i++) {
        int period = audio_period(MAX(i % AUDIO_NOTES, AUDIO_LOWEST_NOTE - 1), i >= AUDIO_NOTES);
        ARRAY_PUSH(text->arena, &periods, (uint16_t)(period - NO_BEND));
    }
    write_table(text, "NotePeriods", "word", &periods);
}

/* By 16 times how far a voice is turned down, plus a channel's volume: the bits of that volume that change. What is
 * heard at all stays heard, as under a tracker's volume column. */
static void write_volume_changes(Text *text) {
    Ids changes = {0};
    for (uint32_t gain = AUDIO_LOUDEST + 1; gain--;)
        for (uint32_t volume = 0; volume <= AUDIO_LOUDEST; volume++) {
            uint32_t turned = gain && volume ? MAX(1U, (gain * volume + AUDIO_LOUDEST / 2) / AUDIO_LOUDEST) : 0;
            ARRAY_PUSH(text->arena, &changes, volume ^ turned);
        }
    write_table(text, "VolumeChanges", "byte", &changes);
}

static bool write_samples(Text *text, const SampleBank *bank, Diags *diags) {
    Bytes block;
    Ids starts = {0};
    if (!sample_bank_lay_out(text->arena, bank, diags, &block, &starts)) return false;
    write_flag(text, "HasSamples", bank->samples.count);
    write_bytes(text, "Samples", block);
    write_table(text, "SampleStarts", "byte", &starts);
    WRITE_COLUMN(text, "SampleLengths", &bank->samples, (uint32_t)(item->bytes.size / DPCM_LENGTH_UNIT));
    WRITE_COLUMN(text, "SampleRates", &bank->samples, item->rate);
    return true;
}

static bool restarts_a_wave(const Performance *performance) {
    for (AudioChannel channel = AUDIO_PULSE1; channel <= AUDIO_PULSE2; channel++)
        ARRAY_FOR (tick, &performance->ticks[channel])
            if (!(tick->control & AUDIO_KEEPS_PHASE)) return true;
    return false;
}

/* The driver leaves out what no track needs. */
static void write_needs(Writer *writer) {
    const Soundtrack *soundtrack = writer->soundtrack;
    bool has_pal = false, has_hits = false, has_restarts = false;
    ARRAY_FOR (track, &soundtrack->tracks) {
        has_pal |= track->performance.is_pal;
        has_hits |= track->parts[AUDIO_DPCM].place >= 0;
        has_restarts |= restarts_a_wave(&track->performance);
    }
    writer->channels = has_hits ? AUDIO_ALL_CHANNELS : AUDIO_CHANNELS;
    write_flag(&writer->text, "HasPalTracks", has_pal);
    write_flag(&writer->text, "HasOwnSamples", soundtrack->has_own_samples);
    write_flag(&writer->text, "HasHits", has_hits);
    write_flag(&writer->text, "HasWaveRestarts", has_restarts);
}

bool sound_tables(Soundtrack *soundtrack, const BoardSpec *board, Diags *diags, SoundTables *tables, Arena scratch) {
    uint32_t lone_bytes = board_has_banks(board) ? LONE_ALBUM_BYTES : FLAT_ALBUM_BYTES;
    if (!soundtrack_pack(soundtrack, lone_bytes, board_switches_parts(board) ? WINDOW_BYTES : SOUNDTRACK_ALBUM_BYTES,
                         diags, scratch))
        return false;
    bool fit_window = soundtrack->album_bytes <= WINDOW_BYTES;
    Writer writer = {{.arena = soundtrack->arena}, soundtrack, board, .albums_in_volume = fit_window ? 2 : 1};
    Text *text = &writer.text;
    *tables = (SoundTables){0};
    start_unit(text, "nes_soundtrack");
    if (soundtrack->album_bytes == lone_bytes)
        write_lone_album(&writer, &tables->addresses);
    else
        tables->volume_count = write_volumes(&writer);
    write_pointers(text, "Volumes", "Volume", NULL, MAX(tables->volume_count, 1U));
    write_flag(text, "HasOneAlbum", !tables->volume_count);
    write_flag(text, "AlbumsFitWindow", fit_window);
    write_needs(&writer);
    write_parts(&writer);
    WRITE_COLUMN(text, "IsTrackPal", &soundtrack->tracks, item->performance.is_pal);
    write_index_type(text, "TTrackPart", (size_t)soundtrack->tracks.count * (size_t)writer.channels);
    write_periods(text);
    write_volume_changes(text);
    if (!write_samples(text, &soundtrack->samples, diags)) return false;
    tables->unit = finish_unit(text);
    return true;
}
