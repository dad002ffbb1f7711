#include "tools/cli/outputs.h"

#include <string.h>

#include "tools/host/file.h"

static bool is_one_of(const GivenOption *given, const char *const *names) {
    while (*names && strcmp(given->option->name, *names) != 0) names++;
    return *names;
}

static const char *file_written_by(const GivenOption *given) {
    static const char *const names[] = {"output", "screenshot", "gif", "wav", "dump", "record", NULL};
    return !is_one_of(given, names) ? NULL : given->second_value ? given->second_value : given->value;
}

/* --tiles and --save are left out: their files are meant to be brought up to date. */
static const char *file_read_by(const GivenOption *given) {
    static const char *const names[] = {"input", "palette", "master", "prom", "chr", "pal", NULL};
    if (!strcmp(given->option->name, "layer") && strchr(given->value, '=')) return strchr(given->value, '=') + 1;
    return is_one_of(given, names) ? given->value : NULL;
}

bool outputs_spare(const Invocation *invocation, const char *input) {
    ARRAY_FOR (given, &invocation->options)
        if (file_written_by(given) && !file_is_spared(invocation->diags, input, file_written_by(given))) return false;
    return true;
}

/* `--input play.txt --record play.txt` goes on with a recording. */
static bool spares_inputs(const Invocation *invocation, const char *output, bool is_recording) {
    ARRAY_FOR (operand, &invocation->operands)
        if (!file_is_spared(invocation->diags, *operand, output)) return false;
    ARRAY_FOR (given, &invocation->options) {
        const char *input = is_recording && !strcmp(given->option->name, "input") ? NULL : file_read_by(given);
        if (input && !file_is_spared(invocation->diags, input, output)) return false;
    }
    return true;
}

bool output_spares_inputs(const Invocation *invocation, const char *output) {
    return spares_inputs(invocation, output, false);
}

bool outputs_spare_inputs(const Invocation *invocation) {
    ARRAY_FOR (given, &invocation->options) {
        const char *output = file_written_by(given);
        if (output && !spares_inputs(invocation, output, !strcmp(given->option->name, "record"))) return false;
    }
    return true;
}

bool outputs_can_be_written(const Invocation *invocation) {
    ARRAY_FOR (given, &invocation->options)
        if (file_written_by(given) && !file_can_be_written(invocation->diags, file_written_by(given))) return false;
    return true;
}
