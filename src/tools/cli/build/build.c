/* nespas build and nespas check. */
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "base/path.h"
#include "compiler/emit/emit.h"
#include "tools/cli/build/build_options.h"
#include "tools/host/file.h"
#include "tools/host/relative_path.h"
#include "tools/web/page.h"

typedef enum { EMIT_ASM, EMIT_MAP, EMIT_MLB, EMIT_DBG, EMIT_NL, EMIT_IR, EMIT_HTML, EMIT_KIND_COUNT } EmitKind;

static const char *const emit_names[EMIT_KIND_COUNT] = {"asm", "map", "mlb", "dbg", "nl", "ir", "html"};

static const Option own_options[] = {
    {"output", 'o', "ROM", "where to write it (default: the source's name with .nes)"},
    {"emit", 0, "html,asm,map,mlb,dbg,nl,ir", "also write these beside the ROM; html plays in a browser"},
    {"json", 0, NULL, "print the sizes and the VBlank proof as JSON"},
    {0}};

static bool read_emit_kinds(const Invocation *invocation, bool *wanted) {
    ARRAY_FOR (given, &invocation->options)
        for (const char *word = given->value; !strcmp(given->option->name, "emit") && *word; word += *word == ',') {
            size_t length = strcspn(word, ","), kind = 0;
            while (kind < EMIT_KIND_COUNT &&
                   (strlen(emit_names[kind]) != length || strncmp(word, emit_names[kind], length) != 0))
                kind++;
            if (kind == EMIT_KIND_COUNT) {
                command_misuse(invocation, "'--emit' takes %s, not '%.*s'", given->option->values, (int)length, word);
                return false;
            }
            wanted[kind] = true;
            word += length;
        }
    return true;
}

typedef ARRAY(OutputFile) Outputs;

static const char *const *source_paths_from(Arena *arena, const char *rom, const Sources *sources) {
    const char **paths = ARENA_ARRAY(arena, const char *, sources->files.count + 1);
    for (uint32_t file = 1; file <= sources->files.count; file++)
        paths[file] = path_from_folder_of(arena, rom, sources_file(sources, file)->path);
    return paths;
}

static void add_name_lists(const Invocation *invocation, const Image *image, Outputs *outputs, Arena scratch) {
    Arena *arena = invocation->arena;
    const char *rom = outputs->items[0].path;
    Text ram = {.arena = arena}, banks[MOST_BANKS];
    for (unsigned bank = 0; bank < MOST_BANKS; bank++) banks[bank] = ram;
    emit_name_lists(&ram, banks, image, invocation->diags->sources, scratch);
    ARRAY_PUSH(arena, outputs, (OutputFile){string_format(arena, "%s.ram.nl", rom), text_bytes(&ram)});
    for (unsigned bank = 0; bank < MOST_BANKS; bank++) {
        const char *path = string_format(arena, "%s.%X.nl", rom, bank);
        /* An earlier build's list would name what is no longer there. */
        if (banks[bank].length || file_exists(path))
            ARRAY_PUSH(arena, outputs, (OutputFile){path, text_bytes(&banks[bank])});
    }
}

static GamePage describe_page(const Invocation *invocation, const Build *build) {
    const char *title = path_with_extension(invocation->arena, path_name(invocation->operands.items[0]), "");
    const char *program_name = build->compiled.name;
    return (GamePage){.title = title, .save_name = program_name ? program_name : title, .rom = build->rom};
}

static void add_emitted(const Invocation *invocation, const Build *build, EmitKind kind, Outputs *outputs,
                        Arena scratch) {
    const Image *image = &build->compiled.image;
    const char *rom = outputs->items[0].path;
    Text text = {.arena = invocation->arena}, configuration = {.arena = invocation->arena};
    switch (kind) {
    case EMIT_ASM:
        emit_assembly(&text, image, invocation->diags->sources, scratch);
        emit_linker_configuration(&configuration, image, scratch);
        ARRAY_PUSH(invocation->arena, outputs,
                   (OutputFile){path_with_extension(invocation->arena, rom, ".cfg"), text_bytes(&configuration)});
        break;
    case EMIT_MAP: emit_map(&text, image, scratch); break;
    case EMIT_MLB: emit_mesen_labels(&text, image, scratch); break;
    case EMIT_DBG:
        emit_debug_file(&text, image, invocation->diags->sources,
                        source_paths_from(invocation->arena, rom, invocation->diags->sources), scratch);
        break;
    case EMIT_NL: add_name_lists(invocation, image, outputs, scratch); return;
    case EMIT_IR: text_append(&text, build->compiled.optimized_ir.data, build->compiled.optimized_ir.size); break;
    case EMIT_HTML: page_write(&text, describe_page(invocation, build), scratch); break;
    case EMIT_KIND_COUNT: break;
    }
    ARRAY_PUSH(invocation->arena, outputs,
               (OutputFile){path_with_extension(invocation->arena, rom,
                                                string_format(invocation->arena, ".%s", emit_names[kind])),
                            text_bytes(&text)});
}

static bool spares_inputs(Diags *diags, const Outputs *outputs, const Watch *inputs) {
    ARRAY_FOR (output, outputs)
        ARRAY_FOR (input, &inputs->paths)
            if (!file_is_spared(diags, *input, output->path)) return false;
    return true;
}

static void print_json(const Compiled *compiled) {
    const Image *image = &compiled->image;
    json_t *report =
        json_pack("{s:i, s:i, s:i, s:i}", "prg_bytes", (int)image->prg_bytes, "ram_bytes", (int)image->ram_bytes,
                  "zero_page_bytes", (int)image->zero_page_bytes, "stack_bytes", (int)image->stack_bytes);
    const VblankProof *vblank = &compiled->vblank;
    json_object_set_new(report, "vblank",
                        json_pack("{s:o, s:i}", "worst_cycles",
                                  vblank->is_bounded ? json_integer((json_int_t)vblank->worst_cycles) : json_null(),
                                  "budget", (int)vblank->budget));
    json_t *splits = json_array();
    ARRAY_FOR (split, &image->program->splits)
        json_array_append_new(splits, json_pack("{s:i, s:i, s:i}", "line", (int)split->line, "blank_lines",
                                                (int)split->blank_lines, "cycles", (int)split->cpu_cycles));
    json_object_set_new(report, "splits", splits);
    command_print_json(report, 0);
}

static void print_timing(const Compiled *compiled) {
    const VblankProof *vblank = &compiled->vblank;
    if (vblank->is_bounded && vblank->worst_cycles)
        printf("VBlank: at most %" PRIu64 " of %u cycles%s\n", vblank->worst_cycles, vblank->budget,
               vblank->has_queue ? ", with the update queue full" : "");
    ARRAY_FOR (split, &compiled->image.program->splits)
        printf("Split at line %u: %u blank lines, %u cycles in each frame\n", split->line, split->blank_lines,
               split->cpu_cycles);
}

static int build_with(Invocation *invocation, bool *wanted) {
    const char *source = invocation->operands.items[0];
    if (!read_emit_kinds(invocation, wanted)) return STATUS_MISUSE;
    Build build;
    int status = build_source(invocation, source, (BuildExtras){.keeps_ir = wanted[EMIT_IR]}, &build);
    if (status) return status;
    Outputs outputs = {0};
    ARRAY_PUSH(invocation->arena, &outputs,
               (OutputFile){option_value(invocation, "output", path_with_extension(invocation->arena, source, ".nes")),
                            build.rom});
    Arena scratch = arena_split(invocation->arena);
    for (EmitKind kind = 0; kind < EMIT_KIND_COUNT; kind++)
        if (wanted[kind]) add_emitted(invocation, &build, kind, &outputs, scratch);
    if (spares_inputs(invocation->diags, &outputs, &build.files) &&
        files_write(invocation->diags, outputs.items, outputs.count))
        (option_given(invocation, "json") ? print_json : print_timing)(&build.compiled);
    return STATUS_DONE;
}

static int run_build(Invocation *invocation) { return build_with(invocation, (bool[EMIT_KIND_COUNT]){0}); }
static int run_old_spelling(Invocation *invocation) {
    return build_with(invocation, (bool[EMIT_KIND_COUNT]){[EMIT_ASM] = true, [EMIT_MAP] = true});
}

static int run_check(Invocation *invocation) {
    CompileOptions options;
    if (!build_options_read(invocation, invocation->operands.items[0], &options)) return STATUS_MISUSE;
    /* Only the back end knows whether it fits. */
    options.accepts_unit = true;
    compile(invocation->arena, invocation->diags, &options, &(Compiled){0});
    build_apply_werror(invocation);
    return STATUS_DONE;
}

const Command build_command = {
    .name = "build",
    .operands = "SOURCE",
    .least_operands = 1,
    .most_operands = 1,
    .summary = "Compile a Pascal program to a ROM",
    .example = "nespas build game.pas -Os --emit asm,map",
    .options = {own_options, build_options},
    .run = run_build,
};

const Command old_build_command = {
    .name = "build",
    .operands = "SOURCE",
    .least_operands = 1,
    .most_operands = 1,
    .summary = "Compile as NES Pascal 0.5 does, with .asm, .cfg and .map files beside the ROM",
    .example = "nespas game.nsp -o game.nes --chr tiles.chr",
    .options = {own_options, build_options},
    .run = run_old_spelling,
};

const Command check_command = {
    .name = "check",
    .operands = "SOURCE",
    .least_operands = 1,
    .most_operands = 1,
    .summary = "Report a program's errors and warnings, and write nothing",
    .example = "nespas check game.pas",
    .options = {build_options},
    .run = run_check,
};
