#include "assets/sound_tables.h"

#include "assets/table_text.h"

typedef enum { COLUMN_ALBUM, COLUMN_EVENT_COUNT, COLUMN_EVENTS, COLUMN_NEXT_PHRASE } Column;

/* A lone album holds true addresses, which saves the driver an addition each time it follows one. */
static void write_albums(Text *text, const Soundtrack *soundtrack, Ids *addresses) {
    uint32_t count = MAX(soundtrack->albums.count, 1U);
    for (uint32_t i = 0; i < count; i++) {
        Ids offsets = {0};
        Bytes bytes =
            soundtrack->albums.count ? album_bytes(text->arena, soundtrack->albums.items[i], &offsets) : (Bytes){0};
        if (count == 1) {
            uint8_t *copy = arena_copy(text->arena, bytes.data, bytes.size, 1);
            ARRAY_FOR (offset, &offsets) copy[*offset + 1] -= ALBUM_ORIGIN >> 8;
            bytes.data = copy;
            *addresses = offsets;
        }
        write_bytes(text, string_format(text->arena, "Album%u", i), bytes);
    }
    text_printf(text, "  HasOneAlbum = %s;\n  Albums: array[0..%u] of pbyte = (", count == 1 ? "true" : "false",
                count - 1);
    for (uint32_t i = 0; i < count; i++) text_printf(text, "%s@Album%u", i ? "," : "", i);
    text_printf(text, ");\n");
}

static uint32_t value_of(const Soundtrack *soundtrack, uint32_t number, AudioChannel channel, Column column) {
    const PackedTrack *track = number < soundtrack->tracks.count ? &soundtrack->tracks.items[number] : NULL;
    if (!track || track->parts[channel].place < 0) return 0;
    uint32_t album = track->parts[channel].album;
    PartStart start = album_start(soundtrack->albums.items[album], track->parts[channel].place);
    uint32_t values[] = {album, start.event_count, start.events, start.next_phrase};
    return values[column];
}

/* Four items for each track. */
static void write_parts(Text *text, const Soundtrack *soundtrack, const char *name, const char *type, Column column) {
    Ids values = {0};
    for (uint32_t number = 0; number < MAX(soundtrack->tracks.count, 1U); number++)
        for (AudioChannel channel = 0; channel < AUDIO_CHANNELS; channel++)
            ARRAY_PUSH(text->arena, &values, value_of(soundtrack, number, channel, column));
    write_table(text, name, type, &values);
}

static void write_periods(Text *text) {
    Ids periods = {0};
    for (int i = 0; i < 2 * AUDIO_NOTES; i++)
        ARRAY_PUSH(text->arena, &periods,
                   (uint32_t)audio_period(MAX(i % AUDIO_NOTES, AUDIO_LOWEST_NOTE), i >= AUDIO_NOTES));
    write_table(text, "NotePeriods", "word", &periods);
}

Bytes sound_tables(const Soundtrack *soundtrack, Ids *addresses) {
    Text text = {.arena = soundtrack->arena};
    text_printf(&text, "unit nes_soundtrack;\ninterface\nimplementation\nconst\n");
    write_albums(&text, soundtrack, addresses);
    write_parts(&text, soundtrack, "PartAlbum", "byte", COLUMN_ALBUM);
    write_parts(&text, soundtrack, "PartEventCount", "byte", COLUMN_EVENT_COUNT);
    write_parts(&text, soundtrack, "PartEvents", "word", COLUMN_EVENTS);
    write_parts(&text, soundtrack, "PartNextPhrase", "word", COLUMN_NEXT_PHRASE);
    bool has_pal = false;
    ARRAY_FOR (track, &soundtrack->tracks) has_pal |= track->is_pal;
    WRITE_COLUMN(&text, "IsTrackPal", &soundtrack->tracks, item->is_pal);
    text_printf(&text, "  HasPalTracks = %s;\n  TrackCount = %u;\n", has_pal ? "true" : "false",
                soundtrack->tracks.count);
    write_periods(&text);
    text_printf(&text, "type\n  TTrackPart = %s;\nend.\n",
                soundtrack->tracks.count * AUDIO_CHANNELS > UINT8_MAX ? "word" : "byte");
    return text_bytes(&text);
}
