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

/* Each track has four parts, and a bit for each that is used. */
static void write_parts(Writer *writer) {
    Text *text = &writer->text;
    const Soundtrack *soundtrack = writer->soundtrack;
    Ids channels = {0}, albums = {0}, counts = {0}, events = {0}, phrases = {0};
    ARRAY_FOR (track, &soundtrack->tracks) {
        ARRAY_PUSH(text->arena, &channels, 0);
        for (AudioChannel channel = 0; channel < AUDIO_CHANNELS; channel++) {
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
        int period = audio_period(MAX(i % AUDIO_NOTES, AUDIO_LOWEST_NOTE), i >= AUDIO_NOTES);
        ARRAY_PUSH(text->arena, &periods, (uint16_t)(period - NO_BEND));
    }
    write_table(text, "NotePeriods", "word", &periods);
}

bool sound_tables(Soundtrack *soundtrack, const BoardSpec *board, Diags *diags, SoundTables *tables, Arena scratch) {
    uint32_t lone_bytes = board_has_banks(board) ? LONE_ALBUM_BYTES : FLAT_ALBUM_BYTES;
    if (!soundtrack_pack(soundtrack, lone_bytes,
                         board->banks->select_part.count ? WINDOW_BYTES : SOUNDTRACK_ALBUM_BYTES, diags, scratch))
        return false;
    bool fit_window = soundtrack->album_bytes <= WINDOW_BYTES, has_pal = false;
    Writer writer = {{.arena = soundtrack->arena}, soundtrack, board, fit_window ? 2 : 1};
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
    write_parts(&writer);
    ARRAY_FOR (track, &soundtrack->tracks) has_pal |= track->performance.is_pal;
    WRITE_COLUMN(text, "IsTrackPal", &soundtrack->tracks, item->performance.is_pal);
    write_flag(text, "HasPalTracks", has_pal);
    write_index_type(text, "TTrackPart", (size_t)soundtrack->tracks.count * AUDIO_CHANNELS);
    write_periods(text);
    tables->unit = finish_unit(text);
    return true;
}
