/* nespas color palette. */
#include <stdio.h>
#include <strings.h>

#include "assets/color/master.h"
#include "base/interner.h"
#include "tools/cli/art/color_table.h"

static int run(Invocation *invocation) {
    static const char *const chips[] = {[PPU_2C02] = "2C02", [PPU_2C07] = "2C07", [PPU_2C03] = "2C03"};
    const char *name = option_value(invocation, "ppu", chips[PPU_2C02]);
    unsigned chip = 0;
    while (chip < COUNT_OF(chips) && strcasecmp(name, chips[chip]) != 0) chip++;
    if (chip == COUNT_OF(chips))
        return command_misuse(invocation, "unknown PPU '%s'; choose 2c02 (NTSC), 2c07 (PAL) or 2c03 (RGB)", name);
    Television television = {.saturation = 1};
    if (!option_real(invocation, "hue", -360, 360, &television.hue_degrees) ||
        !option_real(invocation, "saturation", 0, 10, &television.saturation) ||
        !option_real(invocation, "skew", -30, 30, &television.skew_degrees))
        return STATUS_MISUSE;

    MasterPalette master = master_palette_tuned((PpuChip)chip, television);
    uint32_t count = option_given(invocation, "emphasis") ? MASTER_COLOR_COUNT : NES_COLOR_COUNT;
    int status = color_table_write(invocation, chips[chip], master.colors, count);
    if (status) return status;
    Interner distinct = {.arena = invocation->arena, .key_bytes = sizeof(Rgb)};
    for (uint32_t i = 0; i < count; i++) interner_add(&distinct, &master.colors[i]);
    if (option_given(invocation, "json")) {
        command_print_json(color_table_json(master.colors, count, interner_count(&distinct)), 1);
        return STATUS_DONE;
    }
    if (!option_given(invocation, "output")) color_table_print(master.colors, count);
    printf("%s: %u entries, %u distinct colours\n", chips[chip], count, interner_count(&distinct));
    return STATUS_DONE;
}

static const Option options[] = {{"ppu", 0, "CHIP", "2c02 (NTSC, the default), 2c07 (PAL) or 2c03 (RGB)"},
                                 {"emphasis", 0, NULL, "all 512 colours, with every combination of emphasis bits"},
                                 {"hue", 0, "DEGREES", "turn every hue, as a television's tint knob does"},
                                 {"saturation", 0, "X", "scale the saturation (default 1)"},
                                 {"skew", 0, "DEGREES", "turn each brighter row further; a 2C02G has about -5"},
                                 {0}};

const Command color_palette_command = {
    .name = "color palette",
    .operands = "",
    .summary = "Compute a PPU's colours from its video signal",
    .example = "nespas color palette --ppu 2c02 -o nes.gpl",
    .options = {options, color_table_options},
    .run = run,
};
