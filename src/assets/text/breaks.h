/* Where a line may break besides at a space: after a dash, and between the characters of Japanese and Chinese, which
 * have no spaces. lib/nes/text/typing.pas applies the same rule to the same classes. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef enum {
    BREAKS_NEVER,    /* a */
    BREAKS_BEFORE,   /* 「 never ends a line. */
    BREAKS_AROUND,   /* あ */
    BREAKS_AFTER,    /* 。 and - never start one. */
    BREAKS_TRAILING, /* ! never starts one, and allows no break of its own. */
    BREAK_CLASS_COUNT,
} BreakClass;

BreakClass break_class_of(uint32_t code);
/* `length` counts the characters since the last break, `before` included. A lone dash is a minus sign. */
bool breaks_between(BreakClass before, BreakClass after, uint32_t length);
/* Of a script that puts no spaces between its words. */
bool is_unspaced(uint32_t code);
