/* What a fuzz target is. Each NAME_fuzz.c defines `fuzz_one`, and names its seeds in its first comment:
 *
 *     // Seed: tests/language/run/h*.pas               a seed for each file that matches
 *     // Seed: game.pas game.png              one seed that holds both files
 *
 * cases/NAME/ holds more seeds and every input that once failed, and `make test` replays them. NAME.dict, if there
 * is one, lists words for libFuzzer. A target fails by crashing, or through `assert`.
 *
 * An input may hold several files, each after a line `==> NAME <==`, as `tail -v -n +1 FILE...` prints them. */
#pragma once

#include <assert.h>

#include "base/diagnostics/diag.h"
#include "base/file_reader.h"

typedef struct {
    Arena *arena;      /* Empty at the start. Filling it ends the run, and is no failure. */
    Diags *diags;      /* Every diagnostic is rendered afterwards. */
    const char *path;  /* The first file's name; "input" if the input names none. */
    Bytes content;     /* The first file. */
    FileReader reader; /* Finds each of the input's files by the last part of its path. */
} Fuzz;

void fuzz_one(const Fuzz *fuzz);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);
