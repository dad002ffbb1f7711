#include "assets/sound_tables.h"

#include "assets/table_text.h"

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

/* Each track has four parts, and a bit for each that is used. */
static void write_parts(Text *text, const Soundtrack *soundtrack) {
    Ids channels = {0}, albums = {0}, counts = {0}, events = {0}, phrases = {0};
    ARRAY_FOR (track, &soundtrack->tracks) {
        ARRAY_PUSH(text->arena, &channels, 0);
        for (AudioChannel channel = 0; channel < AUDIO_CHANNELS; channel++) {
            uint32_t album = track->parts[channel].album;
            int place = track->parts[channel].place;
            PartStart start = place < 0 ? (PartStart){0} : album_start(soundtrack->albums.items[album], place);
            ARRAY_LAST(&channels) |= (uint32_t)(place >= 0) << channel;
            ARRAY_PUSH(text->arena, &albums, album);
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

Bytes sound_tables(const Soundtrack *soundtrack, Ids *addresses) {
    Text text = {.arena = soundtrack->arena};
    text_printf(&text, "unit nes_soundtrack;\ninterface\nimplementation\nconst\n");
    write_albums(&text, soundtrack, addresses);
    write_parts(&text, soundtrack);
    bool has_pal = false;
    ARRAY_FOR (track, &soundtrack->tracks) has_pal |= track->is_pal;
    WRITE_COLUMN(&text, "IsTrackPal", &soundtrack->tracks, item->is_pal);
    text_printf(&text, "  HasPalTracks = %s;\n", has_pal ? "true" : "false");
    write_periods(&text);
    text_printf(&text, "type\n  TTrackPart = %s;\nend.\n",
                soundtrack->tracks.count * AUDIO_CHANNELS > UINT8_MAX ? "word" : "byte");
    return text_bytes(&text);
}
