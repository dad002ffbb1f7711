/* Stands in for libFuzzer in the tests: runs the target once on each file named. */
#include <stdio.h>

#include "fuzz.h"
#include "tools/host/file.h"

int main(int argc, char **argv) {
    Arena arena = arena_create(MEBIBYTES(16));
    int error = 0;
    for (int i = 1; i < argc && !error; i++) {
        Arena scratch = arena;
        Bytes input;
        fprintf(stderr, "%s\n", argv[i]);
        error = file_reader().read(NULL, &scratch, argv[i], MEBIBYTES(4), &input);
        if (!error) LLVMFuzzerTestOneInput(input.data, input.size);
    }
    arena_destroy(&arena);
    return error;
}
