#include "assets/text/breaks.h"

#include <string.h>
#include <utf8proc.h>

static bool is_among(const char *characters, uint32_t code) {
    uint8_t bytes[5] = {0};
    return code && code < 0x110000 && utf8proc_encode_char((utf8proc_int32_t)code, bytes) &&
           strstr(characters, (const char *)bytes);
}

bool is_unspaced(uint32_t code) {
    return (code >= 0x3000 && code <= 0x9FFF) || (code >= 0xF900 && code <= 0xFAFF) ||
           (code >= 0xFF00 && code <= 0xFF9F) || (code >= 0x20000 && code <= 0x3FFFF);
}

BreakClass break_class_of(uint32_t code) {
    if (!is_unspaced(code))
        return is_among("-‐–—", code) ? BREAKS_AFTER : is_among(".,:;!?)]…”’»", code) ? BREAKS_TRAILING : BREAKS_NEVER;
    if (is_among("「『（【〈《〔［｛｢", code)) return BREAKS_BEFORE;
    bool follows = is_among("、。，．・：；？！」』）】〉》〕］｝｡｣､ー〜～々ゝゞヽヾ゛゜ﾞﾟ", code) ||
                   is_among("ぁぃぅぇぉっゃゅょゎァィゥェォッャュョヮヵヶ", code);
    return follows ? BREAKS_AFTER : BREAKS_AROUND;
}

bool breaks_between(BreakClass before, BreakClass after, uint32_t length) {
    if (before == BREAKS_BEFORE || after >= BREAKS_AFTER) return false;
    return after != BREAKS_NEVER || before == BREAKS_AROUND || (before == BREAKS_AFTER && length > 1);
}
