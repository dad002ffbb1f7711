/* The game that the debugger's fuzzers look at. */
#pragma once

#include <string.h>

#include "base/file_reader.h"

static const char DEBUGGEE[] =
    "{$R+} type TMode = (Idle, Busy); PActor = ^TActor;\n"
    "TActor = record X: integer; Speed: fixed; Mode: TMode; Name: string[3]; Next: PActor; const G = 0.3; property W: "
    "integer read X end;\n"
    "var A: array[1..3] of TActor; S: set of TMode; C: set of char; L: longint; P: PActor; R: procedure; I: byte;\n"
    "const K: array[boolean] of char = ('n', 'y');\n"
    "procedure Tick; begin inc(L) end;\n"
    "function Deep(N: byte; var T: string; const V: array of char): byte;\n"
    "begin Result := N; if N > 0 then\n"
    "Result := Deep(N - 1, T, V) else\n"
    "with P^ do\n"
    "X := ord(V[0]) end;\n"
    "begin P := @A[2]; P^.Next := P; P^.Name := 'ab'; R := @Tick; S := [Busy]; C := ['a'..'z'];\n"
    "repeat R;\n"
    "I := Deep(2, P^.Name, K);\n"
    "A[1 + L div 400].X := I until false end.\n";
enum { DEBUGGEE_DEEPEST_LINE = 10 };

static int read_debuggee(void *context, Arena *arena, const char *path, size_t limit_bytes, Bytes *content) {
    (void)context, (void)arena, (void)path, (void)limit_bytes;
    *content = (Bytes){(const uint8_t *)DEBUGGEE, strlen(DEBUGGEE)};
    return 0;
}
