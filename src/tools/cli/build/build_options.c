#include "tools/cli/build/build_options.h"

#include <string.h>

#include "compiler/emit/emit.h"
#include "tools/host/file.h"

const Option build_options[] = {
    {"optimize", 'O', "0|s|2", "optimise little, for size, or for speed (default: 2)"},
    {"unofficial-opcodes", 0, NULL, "also use the 6502's stable unofficial opcodes"},
    {"werror", 0, NULL, "fail if there is a warning"},
    {"chr", 0, "FILE", "8 KiB of tiles; this path and those below are relative to the source"},
    {"metasprite", 0, "JSON", "a metasprite's frames and animations; may be repeated"},
    {"nametable", 0, "FILE", "1024 bytes for nes.load_background"},
    {"nametable-tiles", 0, "FILE", "the first 960 of them"},
    {"nametable-attributes", 0, "FILE", "the last 64 of them"},
    {"collision-map", 0, "FILE", "30 rows of 32 digits for nes.background_collision"},
    {"mirroring", 0, "horizontal|vertical", "how the nametables repeat (default: horizontal)"},
    {0}};

bool build_options_read(const Invocation *invocation, const char *source_path, CompileOptions *options) {
    const char *level = option_value(invocation, "optimize", "2");
    if (strlen(level) != 1 || !strchr("0s2", *level)) {
        command_misuse(invocation, "the levels are -O0, -Os and -O2, not '-O%s'", level);
        return false;
    }
    *options = (CompileOptions){
        .source_path = source_path,
        .reader = file_reader(),
        .level = *level == '0'   ? OPT_NONE
                 : *level == 's' ? OPT_SIZE
                                 : OPT_SPEED,
        .allows_unofficial_opcodes = option_given(invocation, "unofficial-opcodes"),
        .assets = {.chr = option_value(invocation, "chr", NULL),
                   .nametable = option_value(invocation, "nametable", NULL),
                   .nametable_tiles = option_value(invocation, "nametable-tiles", NULL),
                   .nametable_attributes = option_value(invocation, "nametable-attributes", NULL),
                   .collision_map = option_value(invocation, "collision-map", NULL),
                   .mirroring = option_value(invocation, "mirroring", NULL)},
    };
    ARRAY_FOR (given, &invocation->options)
        if (!strcmp(given->option->name, "metasprite"))
            ARRAY_PUSH(invocation->arena, &options->assets.metasprites, given->value);
    return true;
}

typedef struct {
    FileReader disk;
    Watch *files;
    Arena *arena;
} Recorder;

static int read_and_record(void *context, Arena *arena, const char *path, size_t limit_bytes, Bytes *content) {
    Recorder *recorder = context;
    watch_add(recorder->arena, recorder->files, path);
    return recorder->disk.read(recorder->disk.context, arena, path, limit_bytes, content);
}

void build_apply_werror(const Invocation *invocation) {
    Diags *diags = invocation->diags;
    if (!diags->warning_count || diags->error_count || !option_given(invocation, "werror")) return;
    diag_remedy(diag_add_file(diags, DIAG_WARNINGS_ARE_ERRORS, NULL, "--werror makes an error of %u warning%s",
                              diags->warning_count, diags->warning_count == 1 ? "" : "s"),
                "mend what they point to, or leave out --werror");
}

int build_source(Invocation *invocation, const char *source_path, BuildExtras extras, Build *build) {
    *build = (Build){0};
    CompileOptions options;
    if (!build_options_read(invocation, source_path, &options)) return STATUS_MISUSE;
    options.keeps_ir = extras.keeps_ir;
    options.debug = extras.debug;
    Arena paths = arena_split(invocation->arena);
    options.reader = (FileReader){read_and_record, &(Recorder){options.reader, &build->files, &paths}};
    compile(invocation->arena, invocation->diags, &options, &build->compiled);
    build_apply_werror(invocation);
    if (invocation->diags->error_count) return command_report(invocation->diags);
    Text rom = {.arena = invocation->arena};
    emit_rom(&rom, &build->compiled.image);
    build->rom = text_bytes(&rom);
    return STATUS_DONE;
}
