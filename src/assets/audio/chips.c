#include "assets/audio/chips.h"

#include <string.h>

#include "base/array.h"

static const char *const NAMES[] = {"VRC6", "VRC7", "FDS", "MMC5", "N163", "S5B", "EPSM"};

const char *chip_names(Arena *arena, uint32_t chips) {
    Text names = {.arena = arena};
    for (size_t i = 0; i < COUNT_OF(NAMES); i++)
        if (chips >> i & 1) text_printf(&names, "%s%s", names.length ? " and " : "", NAMES[i]);
    return names.length ? text_string(&names) : "unknown";
}

const char *chips_refusal(Arena *arena, uint32_t chips) {
    return string_format(arena, "this needs an expansion chip (%s), and no board here has one",
                         chip_names(arena, chips));
}

uint32_t chips_named(const char *list) {
    uint32_t chips = 0;
    for (size_t i = 0; i < COUNT_OF(NAMES); i++)
        if (strstr(list, NAMES[i])) chips |= 1U << i;
    return chips;
}
