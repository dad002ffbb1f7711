/* For the player, whose C library has no setjmp. It sets no Arena.on_full, so nothing ever jumps. */
#pragma once

typedef int jmp_buf[1];

#define longjmp(place, value) __builtin_trap()
