/* How TMX writes its values: a layer's tiles in each encoding, and colours. */
#define ZLIB_CONST
#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <zlib.h>
#include <zstd.h>

#include "assets/maps/tiled/tiled_parts.h"
#include "base/base64.h"

enum { TILE_NUMBER_BYTES = 4, ZLIB_OR_GZIP = 32 };

static const char SAVE_AGAIN[] = "save the map again from Tiled";
static const char SPACE[] = " \t\r\n";

bool tiled_decode_bytes(Tiled *tiled, const XmlNode *data, Bytes *bytes) {
    return base64_decode(tiled->arena, text_string(&data->text), bytes) ||
           xml_refuse(&tiled->xml, data->span, SAVE_AGAIN, "this data is not base64, or is cut short");
}

static bool unpack(Tiled *tiled, const XmlNode *data, size_t size, Bytes *bytes) {
    const char *method = xml_text(data, "compression", "");
    if (!*method) return true;
    uint8_t *plain = ARENA_ARRAY(tiled->arena, uint8_t, size);
    bool is_whole;
    if (!strcmp(method, "zstd")) {
        size = ZSTD_decompress(plain, size, bytes->data, bytes->size);
        is_whole = !ZSTD_isError(size);
    } else if (!strcmp(method, "zlib") || !strcmp(method, "gzip")) {
        z_stream stream = {
            .next_in = bytes->data, .avail_in = (uInt)bytes->size, .next_out = plain, .avail_out = (uInt)size};
        is_whole =
            inflateInit2(&stream, MAX_WBITS + ZLIB_OR_GZIP) == Z_OK && inflate(&stream, Z_FINISH) == Z_STREAM_END;
        size = stream.total_out;
        inflateEnd(&stream);
    } else {
        return xml_refuse(&tiled->xml, data->span, SAVE_AGAIN, "'%.40s' is not one of Tiled's compressions", method);
    }
    *bytes = (Bytes){plain, size};
    return is_whole || xml_refuse(&tiled->xml, data->span, SAVE_AGAIN,
                                  "this %s data is damaged, or holds more tiles than its layer", method);
}

static void read_base64(Tiled *tiled, const XmlNode *data, const XmlNode *holder, size_t count, Ids *tiles) {
    Bytes bytes;
    if (!tiled_decode_bytes(tiled, holder, &bytes) || !unpack(tiled, data, count * TILE_NUMBER_BYTES, &bytes)) return;
    for (size_t at = 0; at + TILE_NUMBER_BYTES <= bytes.size; at += TILE_NUMBER_BYTES) {
        const uint8_t *low = bytes.data + at;
        ARRAY_PUSH(tiled->arena, tiles,
                   low[0] | (uint32_t)low[1] << 8 | (uint32_t)low[2] << 16 | (uint32_t)low[3] << 24);
    }
}

static void read_csv(Tiled *tiled, const XmlNode *holder, Ids *tiles) {
    const char *at = text_string(&holder->text);
    for (at += strspn(at, SPACE); *at; at += strspn(at, SPACE)) {
        char *end;
        unsigned long long number = strtoull(at, &end, 10);
        if (!isdigit((unsigned char)*at) || number > UINT32_MAX) {
            xml_refuse(&tiled->xml, holder->span, SAVE_AGAIN, "value %u of this data is not a tile's number: '%.*s'",
                       tiles->count + 1, (int)MIN(strcspn(at, ",\r\n"), 20U), at);
            return;
        }
        ARRAY_PUSH(tiled->arena, tiles, (uint32_t)number);
        at = end + strspn(end, SPACE);
        at += *at == ',';
    }
}

const uint32_t *tiled_decode_tiles(Tiled *tiled, const XmlNode *data, const XmlNode *holder, size_t count) {
    tiled->layer_tiles += count;
    if (tiled->layer_tiles > MOST_LAYER_TILES)
        xml_refuse(&tiled->xml, holder->span, "merge some layers, or split the map",
                   "with this the layers have places for over %d tiles, which is the limit", MOST_LAYER_TILES);
    if (tiled->xml.has_failed) return NULL;
    const char *encoding = xml_text(data, "encoding", "");
    Ids tiles = {0};
    if (!strcmp(encoding, "csv")) {
        read_csv(tiled, holder, &tiles);
    } else if (!strcmp(encoding, "base64")) {
        read_base64(tiled, data, holder, count, &tiles);
    } else if (*encoding) {
        xml_refuse(&tiled->xml, data->span, SAVE_AGAIN, "'%.40s' is not one of Tiled's encodings", encoding);
    } else {
        XML_CHILDREN (tile, holder)
            if (xml_is(tile, "tile"))
                ARRAY_PUSH(tiled->arena, &tiles, (uint32_t)xml_integer(&tiled->xml, tile, "gid", 0, UINT32_MAX, 0));
    }
    if (tiles.count != count)
        xml_refuse(&tiled->xml, holder->span, SAVE_AGAIN, "this data has %u tiles, but its size calls for %zu",
                   tiles.count, count);
    return tiled->xml.has_failed ? NULL : tiles.items;
}

Rgba tiled_color(Tiled *tiled, const XmlNode *node, const char *name) {
    const char *text = xml_text(node, name, ""), *digits = text + (*text == '#');
    size_t count = strspn(digits, "0123456789abcdefABCDEF");
    if (!digits[count] && (count == 6 || count == 8))
        return (Rgba)strtoul(digits, NULL, 16) | (count == 6 ? 0xFF000000 : 0);
    if (*text) xml_refuse(&tiled->xml, node->span, "write #RRGGBB", "'%s' is \"%.40s\", not a colour", name, text);
    return 0;
}
