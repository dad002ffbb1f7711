#include "tools/cli/test/printout.h"

enum { LAST_LINES_SHOWN = 5, MOST_LINE_SHOWN = 300 };

static void keep_byte(void *context, uint8_t byte) {
    Text *printout = context;
    if (printout->length < PRINTOUT_MOST_BYTES) text_append(printout, &byte, 1);
}

void printout_listen(Text *printout, Console *console) {
    console_observe(console, (Observer){.context = printout, .text = keep_byte});
}

const char *printout_line(Diags *diags, uint32_t file, uint32_t number) {
    Span line = sources_line(diags->sources, file, number);
    return string_printable(diags->arena, sources_file(diags->sources, file)->chars + line.start,
                            MIN(line.end - line.start, MOST_LINE_SHOWN));
}

uint32_t printout_line_count(const Sources *sources, uint32_t file) {
    const SourceFile *source = sources_file(sources, file);
    return source->line_starts.count - (ARRAY_LAST(&source->line_starts) == source->length);
}

void printout_note_end(Diags *diags, Diag *diag, const Text *printout) {
    uint32_t file = sources_add(diags->sources, "output", text_bytes(printout));
    uint32_t count = printout_line_count(diags->sources, file);
    for (uint32_t line = count - MIN(count, LAST_LINES_SHOWN) + 1; line <= count; line++)
        diag_note(diag, (Span){0}, "it printed: %s", printout_line(diags, file, line));
}
