/* The variables marked [saved]: whether they can be, and the room that their copies take. */
#include <stdlib.h>
#include <strings.h>

#include "compiler/nes/saves/layout.h"
#include "hardware/memory_map.h"

enum { BATTERY_BYTES = PRG_START - WORK_RAM_START, BATTERY_SLOT_ALIGNMENT = 64 };

void nes_note_saved(Checker *checker, Symbol *symbol, Span span) {
    const DeclNode *node = symbol->declaration;
    if (symbol->kind == SYMBOL_VARIABLE && !symbol->owner && !symbol->is_parameter && node && !node->address) {
        if (!symbol_attribute(symbol, ATTRIBUTE_SAVED)) ARRAY_PUSH(checker->arena, &checker->rules->saved, symbol);
        return;
    }
    diag_remedy(report(checker, DIAG_CANNOT_BE_SAVED, span, "only a global variable can be saved"),
                "declare it under the 'var' of the program or of a unit, without 'absolute'");
}

static bool is_dotted_name(const ExprNode *node) {
    while (node->kind == NODE_FIELD && node->name.name) node = node->left;
    return node->kind == NODE_NAME && node->name.name;
}

void nes_check_former_names(Checker *checker, const Symbol *symbol, const Attribute *attribute) {
    bool are_names = attribute->arguments.count;
    ARRAY_FOR (argument, &attribute->arguments) are_names &= is_dotted_name(*argument);
    bool may_be_saved = symbol->kind == SYMBOL_FIELD || symbol->kind == SYMBOL_CONSTANT ||
                        (symbol->kind == SYMBOL_VARIABLE && !symbol->owner && !symbol->is_parameter);
    if (!may_be_saved)
        diag_remedy(report(checker, DIAG_BAD_ATTRIBUTE, attribute->span, "a save does not hold this name"),
                    "remove 'was': it is for saved variables, their fields, and the constants that they hold");
    else if (!are_names)
        diag_remedy(
            report(checker, DIAG_BAD_ATTRIBUTE, attribute->span, "'was' takes the names that earlier saves have"),
            "write them without quotes, as in [was(Lives)] or [was(Progress.Hero.Lives)]");
}

bool nes_is_asset_number(const Type *type) {
    return type->kind == TYPE_DISTINCT && type->named && symbol_attribute(type->named, ATTRIBUTE_OPAQUE);
}

void nes_note_asset_value(Checker *checker, const Expr *value) {
    if (value->kind == EXPR_CONSTANT && !value->symbol && nes_is_asset_number(value->type) &&
        sources_is_users(checker->diags->sources, value->span))
        ARRAY_PUSH(checker->arena, &checker->rules->asset_values, (AssetValue){value->type, value->value, value->span});
}

static int compare_names(const void *left, const void *right) {
    const Symbol *a = *(Symbol *const *)left, *b = *(Symbol *const *)right;
    int order = strcasecmp(a->name->text, b->name->text);
    return order ? order : (int)a->id - (int)b->id;
}

static uint32_t round_up(uint32_t bytes, uint32_t unit) { return (bytes + unit - 1) / unit * unit; }

/* Two copies must fit. Whether the variables then fit in what is left of RAM is the linker's to say. */
static void choose_slots(Checker *checker, SaveLayout *layout) {
    NesGame *game = &checker->rules->game;
    bool is_flash = game->board->saves->medium == SAVES_TO_FLASH;
    uint32_t bytes = SAVE_HEADER_BYTES + layout->value_bytes + (uint32_t)layout->description.size,
             most = (is_flash ? BANK_BYTES : BATTERY_BYTES) / 2;
    layout->slot_bytes = round_up(bytes, is_flash ? SAVE_SECTOR_BYTES : BATTERY_SLOT_ALIGNMENT);
    /* RAM is cleared in whole pages. */
    game->save_area_bytes = is_flash ? BANK_BYTES : round_up(2 * layout->slot_bytes, PAGE);
    if (bytes <= most) return;
    const Symbol *largest = layout->variables.items[0];
    ARRAY_FOR (variable, &layout->variables)
        if ((*variable)->type->size > largest->type->size) largest = *variable;
    diag_remedy(report(checker, DIAG_CANNOT_BE_SAVED, largest->span,
                       "the saved variables take %u bytes and their description %u, and the board '%s' cannot keep two "
                       "copies of that",
                       layout->value_bytes, (uint32_t)layout->description.size, game->board->name),
                "save less: a set takes one bit for each of its members");
}

void nes_plan_saves(Checker *checker) {
    NesRules *nes = checker->rules;
    if (checker->diags->error_count) return;
    SaveLayout *layout = nes->save_layout = ARENA_NEW(checker->arena, SaveLayout);
    if (nes->saved.count) sort_stably(nes->saved.items, nes->saved.count, sizeof *nes->saved.items, compare_names);
    layout->variables = nes->saved;
    ARRAY_FOR (variable, &layout->variables) {
        ARRAY_PUSH(checker->arena, &layout->offsets, layout->value_bytes);
        layout->value_bytes = MIN(layout->value_bytes + (*variable)->type->size, (uint32_t)INT32_MAX);
    }
    saves_find_leaves(checker, layout);
    const NesCall *call = NULL;
    ARRAY_FOR (each, &nes->calls)
        if (!call && symbol_attribute(each->callee, ATTRIBUTE_USES_SAVES)) call = each;
    if (!call || checker->diags->error_count) return;
    layout->description = saves_describe(layout, checker->arena);
    if (!nes->saved.count)
        diag_remedy(report(checker, DIAG_NOTHING_IS_SAVED, call->site->expr->span, "no variable is marked [saved]"),
                    "declare what a game keeps as in 'var Progress: TProgress; [saved];'");
    else if (!board_can_save(nes->game.board))
        diag_remedy(report(checker, DIAG_BOARD_CANNOT_SAVE, call->site->expr->span,
                           "the board '%s' keeps nothing when the power is off", nes->game.board->name),
                    "write %s", board_choices(checker->arena, board_can_save));
    else
        choose_slots(checker, layout);
}
