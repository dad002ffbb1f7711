/* Base64, by libb64. */
#pragma once

#include "base/text.h"

/* White space is skipped, and padding is optional. Returns whether the rest is base64. */
bool base64_decode(Arena *arena, const char *text, Bytes *bytes);
/* In lines. */
void base64_append(Text *text, Bytes bytes);
