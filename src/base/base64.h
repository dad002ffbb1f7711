/* Base64, by the C library. */
#pragma once

#include "base/text.h"

/* White space is skipped. Returns whether the rest is base64, with its padding. */
bool base64_decode(Arena *arena, const char *text, Bytes *bytes);
