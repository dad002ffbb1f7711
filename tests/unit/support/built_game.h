/* A program, from its source to a console that is about to run it. */
#pragma once

#include "console/console.h"

/* Fails the test if it does not compile. */
Console *build_game(Arena *arena, const char *source);
