/* Shares out the 64 hardware sprites: first the numbers in the source, then the calls that create a sprite, then those
 * that create a metasprite. Each such call becomes its number, so no optimisation can change one. */
#include "assets/catalog/table_text.h"
#include "compiler/nes/rules.h"

enum { MAX_INSTANCES = 256 };

void nes_note_sprite_number(Checker *checker, const Expr *value) {
    if (value->kind == EXPR_CONVERT && value->type->kind == TYPE_DISTINCT && !checker->at.module->is_library &&
        value->type->base->named && symbol_attribute(value->type->base->named, ATTRIBUTE_OAM_SLOT))
        checker->rules->computes_sprites = true;
    if (value->kind != EXPR_CONSTANT || value->type->kind != TYPE_DISTINCT || checker->at.module->is_library) return;
    const Symbol *type = value->type->base->named;
    if (type && symbol_attribute(type, ATTRIBUTE_OAM_SLOT) && value->value < ASSETS_OAM_SLOTS)
        checker->rules->named_sprites |= UINT64_C(1) << value->value;
}

static uint8_t take_slot(uint64_t *free_slots) {
    uint8_t slot = (uint8_t)__builtin_ctzll(*free_slots);
    *free_slots &= *free_slots - 1;
    return slot;
}

static bool has_room(Checker *checker, const NesCall *call, uint64_t free_slots, uint32_t needed) {
    uint32_t left = (uint32_t)__builtin_popcountll(free_slots);
    if (left >= needed) return true;
    Diag *diag = report(checker, DIAG_OAM_FULL, call->site->expr->span,
                        "this needs %u hardware sprite%s, and %u of the %d %s left", needed, needed == 1 ? "" : "s",
                        left, ASSETS_OAM_SLOTS, left == 1 ? "is" : "are");
    diag_remedy(diag, "create fewer, and reuse them: each call in the source keeps its sprites for good");
    return false;
}

static void become_number(Checker *checker, Expr *call, uint32_t number) {
    *call = *expr_constant(checker, call->type, number, call->span);
    call->is_folded = true;
}

static bool creates(Checker *checker, const NesCall *call, const char *what) {
    if (!attribute_says(call->callee, ATTRIBUTE_PER_SITE, what)) return false;
    if (call->site->expr->kind == EXPR_CALL) return true;
    diag_remedy(report(checker, DIAG_COMMAND_AS_VALUE, call->site->expr->span,
                       "nes.%s has no address: the compiler gives each call its own result", call->callee->name->text),
                "call it directly");
    return false;
}

static bool create_metasprite(Checker *checker, const NesCall *call, uint64_t *free_slots) {
    NesRules *nes = checker->rules;
    const Expr *frame = call->site->expr->items.items[0];
    if (frame->kind != EXPR_CONSTANT || frame->value >= nes->assets.frames.count) {
        diag_remedy(report(checker, DIAG_METASPRITE_FRAME, frame->span,
                           "the first frame must be named, since it decides how many sprites are set aside"),
                    "pass a frame such as hero.idle_0, and change it afterwards with nes.metasprite_set_frame");
        return true;
    }
    if (nes->instances.count == MAX_INSTANCES) {
        diag_remedy(report(checker, DIAG_METASPRITE_FRAME, call->site->expr->span,
                           "a program can create %d metasprites", MAX_INSTANCES),
                    "create fewer, and reuse them");
        return false;
    }
    uint32_t needed = nes->assets.sheets.items[nes->assets.frames.items[frame->value].sheet].most_parts;
    if (!has_room(checker, call, *free_slots, needed)) return false;
    MetaspriteInstance instance = {.frame = (uint32_t)frame->value};
    for (uint32_t part = 0; part < needed; part++) instance.slots[part] = take_slot(free_slots);
    become_number(checker, call->site->expr, nes->instances.count);
    ARRAY_PUSH(checker->arena, &nes->instances, instance);
    return true;
}

/* A variable that one assignment writes is taken to hold that value. */
static const Expr *look_through(const Expr *value) {
    const Symbol *variable = value->kind == EXPR_VARIABLE ? value->symbol : NULL;
    bool is_known =
        variable && variable->sole_value && !variable->is_address_taken && !variable->is_parameter && !variable->data;
    return is_known ? variable->sole_value : value;
}

/* Where a call's metasprite is known, its frame or animation must come from the same asset. */
static void check_same_asset(Checker *checker, const NesCall *call) {
    const NesRules *nes = checker->rules;
    const Expr *expr = call->site->expr;
    if (expr->kind != EXPR_CALL || expr->items.count != 2) return;
    const Symbol *parameter = call->callee->type->members.items[1];
    const Expr *which = look_through(expr->items.items[0]), *member = expr->items.items[1];
    if (!symbol_attribute(parameter, ATTRIBUTE_SAME_ASSET) || which->kind != EXPR_CONSTANT ||
        member->kind != EXPR_CONSTANT || which->value >= nes->instances.count)
        return;
    const Assets *assets = &nes->assets;
    bool is_frame = attribute_says(parameter->type->named, ATTRIBUTE_NAMES, "frames");
    if (member->value >= (is_frame ? assets->frames.count : assets->animations.count)) return;
    uint32_t own = assets->frames.items[nes->instances.items[which->value].frame].sheet;
    uint32_t given =
        is_frame ? assets->frames.items[member->value].sheet : assets->animations.items[member->value].sheet;
    if (own == given) return;
    const char *message =
        string_format(checker->arena, "this belongs to '%s', and the metasprite was created from '%s'",
                      assets->sheets.items[given].name, assets->sheets.items[own].name);
    /* 0.5 builds the call if it names a variable. */
    Diag *diag = which == expr->items.items[0]
                     ? report(checker, attribute_code(parameter, ATTRIBUTE_SAME_ASSET, DIAG_FRAME_OF_ANOTHER_ASSET),
                              member->span, "%s", message)
                     : warn(checker, member->switches, DIAG_VARIABLE_OF_ANOTHER_ASSET, member->span, "%s", message);
    diag_remedy(diag, "choose one of '%s'", assets->sheets.items[own].name);
}

static bool draws_list(const NesRules *nes) {
    ARRAY_FOR (call, &nes->calls)
        if (symbol_attribute(call->callee, ATTRIBUTE_DRAWS)) return true;
    return false;
}

/* draw_sprite needs its slots in one stretch, so the handles move down to the lowest, in their order. */
static void gather_handles(Checker *checker) {
    NesRules *nes = checker->rules;
    uint64_t taken = ~nes->free_slots;
    if (!draws_list(nes) || !(taken & (taken + 1))) return;
    nes->handle_slots = ARENA_ARRAY(checker->arena, uint8_t, ASSETS_OAM_SLOTS);
    uint8_t taken_count = (uint8_t)__builtin_popcountll(taken), next_taken = 0, next_free = taken_count;
    for (uint32_t handle = 0; handle < ASSETS_OAM_SLOTS; handle++)
        nes->handle_slots[handle] = taken >> handle & 1 ? next_taken++ : next_free++;
    ARRAY_FOR (instance, &nes->instances)
        for (uint32_t part = 0; part < ASSETS_OAM_SLOTS; part++)
            instance->slots[part] = nes->handle_slots[instance->slots[part]];
    nes->free_slots = UINT64_MAX << taken_count;
}

void nes_share_oam(Checker *checker) {
    const NesRules *nes = checker->rules;
    uint64_t free_slots = ~nes->named_sprites;
    ARRAY_FOR (call, &nes->calls)
        if (symbol_attribute(call->callee, ATTRIBUTE_OWNS_SPRITE_ZERO)) free_slots &= ~UINT64_C(1);
    ARRAY_FOR (call, &nes->calls) {
        if (!creates(checker, call, "sprite")) continue;
        if (!has_room(checker, call, free_slots, 1)) return;
        become_number(checker, call->site->expr, take_slot(&free_slots));
    }
    ARRAY_FOR (call, &nes->calls)
        if (creates(checker, call, "metasprite") && !create_metasprite(checker, call, &free_slots)) return;
    checker->rules->free_slots = free_slots;
    gather_handles(checker);
    ARRAY_FOR (call, &nes->calls) check_same_asset(checker, call);
}

Bytes nes_oam_tables(Checker *checker) {
    const NesRules *nes = checker->rules;
    Text text = {.arena = checker->arena};
    start_unit(&text, "nes_oam");
    int first = nes->free_slots ? __builtin_ctzll(nes->free_slots) : ASSETS_OAM_SLOTS;
    text_printf(&text, "  FirstListSlot = %d;\n  ListSlotsEnd = %d;\n", first,
                first + __builtin_popcountll(nes->free_slots));
    Ids offsets = {0};
    for (uint32_t handle = 0; nes->handle_slots && handle < ASSETS_OAM_SLOTS; handle++)
        ARRAY_PUSH(checker->arena, &offsets, nes->handle_slots[handle] * 4U);
    write_flag(&text, "AreHandlesGathered", offsets.count);
    write_table(&text, "HandleOffsets", "byte", &offsets);
    write_flag(&text, "MayHandlesStray", nes->computes_sprites && draws_list(nes));
    return finish_unit(&text);
}
