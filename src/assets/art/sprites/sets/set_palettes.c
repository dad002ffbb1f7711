/* The palettes of each set.
 *
 * Every sheet is first cut by itself. A set then packs its sheets' palettes into four, by backtracking: two can share
 * one where each slot has the same colour in both, or is free in one. The tiles stay as they are, whichever palette a
 * sheet gets. If there is no such packing, the sheets that are in the fewest sets are cut again together, around the
 * palettes of the rest. That fits any twelve colours, with sprites on top of each other where it must. */
#include <string.h>

#include "assets/art/sprites/sets/planner.h"

enum {
    MOST_PACKING_STEPS = 100000,
    /* Trying every cut takes about 2 ms a frame, and gains little where frames share no tiles. */
    MOST_FRAMES_SEARCHED = 96,
};

static Palettes entries_in_use(const Sheet *sheet, const ShapedFrame *frames, const Palettes *all) {
    Palettes used = palettes_empty();
    for (uint32_t number = 0; number < sheet->frames.count; number++) {
        if (sheet->frames.items[number].is_unused) continue;
        ARRAY_FOR (piece, &frames[number].pieces) {
            unsigned first = (piece->attributes & SPRITE_PALETTE_BITS) * PALETTE_SLOTS;
            for (unsigned half = 0; half < 2; half++) {
                uint64_t low = piece->shape.low[half], high = piece->shape.high[half];
                uint64_t pixels[PALETTE_SLOTS] = {0, low & ~high, high & ~low, low & high};
                for (unsigned slot = 1; slot < PALETTE_SLOTS; slot++)
                    if (pixels[slot]) used.colors[first + slot] = all->colors[first + slot];
            }
        }
    }
    return used;
}

/* The original is cut with every frame that any of its recolourings uses. */
static bool cut_family(Planner *planner, uint32_t original) {
    Sheet whole = *planner_sheet(planner, original);
    whole.frames.items = arena_copy(planner->arena, whole.frames.items, whole.frames.count, sizeof(SheetFrame));
    CutRequest request = {
        .sheets = &whole, .sheet_count = 1, .is_tall = planner->request->is_tall, .fixed = palettes_empty()};
    for (uint32_t sheet = 0; sheet < planner->request->sheet_count; sheet++) {
        if (planner->sheets[sheet].original != original) continue;
        const Sheet *kin = planner_sheet(planner, sheet);
        request.is_thrifty |= planner->sheets[sheet].is_thrifty;
        for (uint32_t i = 0; i < kin->frames.count; i++)
            whole.frames.items[i].is_unused &= kin->frames.items[i].is_unused;
    }
    uint32_t used_count = 0;
    ARRAY_FOR (frame, &whole.frames) used_count += !frame->is_unused;
    request.is_thrifty |= used_count > MOST_FRAMES_SEARCHED;
    SheetCuts cuts;
    if (!sheets_cut(planner->arena, planner->diags, &request, &cuts)) return false;
    for (uint32_t sheet = 0; sheet < planner->request->sheet_count; sheet++) {
        SheetState *state = &planner->sheets[sheet];
        if (state->original != original) continue;
        Palettes all = sheet == original ? cuts.palettes : recolor_palettes(planner, sheet, &cuts.palettes);
        state->own_cut = (SheetCut){cuts.frames[0], entries_in_use(planner_sheet(planner, sheet), cuts.frames[0], &all),
                                    sheet == original && cuts.is_numbered[0]};
        for (uint8_t palette = 0; palette < (uint8_t)PALETTE_COUNT; palette++)
            state->last_palettes[palette] = state->own_cut.is_numbered ? palette : PALETTE_COUNT;
    }
    return true;
}

bool cut_each_sheet(Planner *planner) {
    bool are_cut = true;
    for (uint32_t sheet = 0; sheet < planner->request->sheet_count; sheet++) {
        const SheetState *state = &planner->sheets[sheet];
        if (state->set_count && state->original == sheet && !state->own_cut.frames)
            are_cut &= cut_family(planner, sheet);
    }
    return are_cut;
}

typedef struct {
    const Planner *planner;
    Member *members;
    uint32_t member_count, steps_left;
    Palettes packed;
} Packing;

static bool join_palette(Palettes *palettes, unsigned target, const uint8_t *colors) {
    for (unsigned slot = 1; slot < PALETTE_SLOTS; slot++) {
        uint8_t *entry = &palettes->colors[target * PALETTE_SLOTS + slot];
        if (colors[slot] == NO_COLOR) continue;
        if (*entry != NO_COLOR && *entry != colors[slot]) return false;
        *entry = colors[slot];
    }
    return true;
}

/* Places the palettes from `place` on, counting four to a member. The number that a sheet last had is tried first. */
static bool pack_from(Packing *packing, uint32_t place, Palettes so_far) {
    while (place < packing->member_count * PALETTE_COUNT &&
           !palette_colors(&packing->members[place / PALETTE_COUNT].cut->palettes, place % PALETTE_COUNT))
        place++;
    packing->packed = so_far;
    if (place == packing->member_count * PALETTE_COUNT) return true;
    Member *member = &packing->members[place / PALETTE_COUNT];
    unsigned own = place % PALETTE_COUNT, wanted = packing->planner->sheets[member->sheet].last_palettes[own];
    for (unsigned step = 0; step < PALETTE_COUNT && packing->steps_left; step++) {
        unsigned target = (wanted + step) % PALETTE_COUNT;
        Palettes joined = so_far;
        packing->steps_left--;
        member->palettes[own] = (uint8_t)target;
        if (!join_palette(&joined, target, &member->cut->palettes.colors[own * PALETTE_SLOTS])) continue;
        if (pack_from(packing, place + 1, joined)) return true;
        /* A palette that has these colours already leaves the most room, so no other choice can do better. */
        if (!memcmp(&joined, &so_far, sizeof joined)) return false;
    }
    return false;
}

static bool pack_first(const Planner *planner, Group *group, uint32_t count) {
    Packing packing = {planner, group->members.items, count, MOST_PACKING_STEPS, palettes_empty()};
    bool is_packed = pack_from(&packing, 0, palettes_empty());
    group->palettes = packing.packed;
    return is_packed;
}

static bool cut_rest_again(Planner *planner, Group *group, uint32_t first) {
    ARRAY(Sheet) sheets = {0};
    CutRequest request = {.is_tall = planner->request->is_tall, .fixed = group->palettes};
    for (uint32_t i = first; i < group->members.count; i++) {
        ARRAY_PUSH(planner->arena, &sheets, *planner_sheet(planner, group->members.items[i].sheet));
        request.is_thrifty |= planner->sheets[group->members.items[i].sheet].is_thrifty;
    }
    request.sheets = sheets.items;
    request.sheet_count = sheets.count;
    Diags unseen = {.arena = planner->arena, .sources = planner->diags->sources};
    SheetCuts cuts;
    if (!sheets_cut(planner->arena, &unseen, &request, &cuts)) return false;
    group->palettes = cuts.palettes;
    for (uint32_t i = 0; i < sheets.count; i++) {
        Member *member = &group->members.items[first + i];
        SheetCut cut = {cuts.frames[i], cuts.palettes, cuts.is_numbered[i]};
        *member = (Member){member->sheet, arena_copy(planner->arena, &cut, 1, sizeof cut), {0, 1, 2, 3}};
    }
    return true;
}

static void report_colors(const Planner *planner, const Group *group) {
    ColorSet all = 0;
    ARRAY_FOR (member, &group->members) all |= sheet_colors(planner_sheet(planner, member->sheet));
    const char *why = color_set_size(all) > SPRITE_COLORS
                          ? "and four palettes hold 12"
                          : "which do not fit beside the palettes of the streamed sheets";
    Diag *diag = report_set(planner, group, string_format(planner->arena, "%u colours, %s", color_set_size(all), why));
    ARRAY_FOR (member, &group->members) {
        const Sheet *sheet = planner_sheet(planner, member->sheet);
        diag_note(diag, planner->request->sheets[member->sheet].span, "%s has %s", sheet->drawing.path,
                  color_set_text(planner->arena, sheet_colors(sheet)));
    }
    diag_remedy(diag, "let its sheets share more colours, or move one to another set");
}

bool choose_set_palettes(Planner *planner, Group *group) {
    uint32_t streamed = 0, shared = 0;
    ARRAY_FOR (member, &group->members) {
        const SheetState *state = &planner->sheets[member->sheet];
        member->cut = &state->own_cut;
        streamed += state->is_streamed;
        shared += state->is_streamed || state->set_count > 1;
    }
    uint32_t kept = group->members.count;
    bool is_chosen = pack_first(planner, group, kept);
    for (kept = is_chosen ? kept : MIN(shared + 1, kept); !is_chosen && kept > streamed;) {
        kept--;
        is_chosen = pack_first(planner, group, kept) && cut_rest_again(planner, group, kept);
    }
    if (!is_chosen) {
        report_colors(planner, group);
        return false;
    }
    for (uint32_t i = 0; i < group->members.count; i++) {
        const Member *member = &group->members.items[i];
        SheetState *state = &planner->sheets[member->sheet];
        if (i < kept && !member->cut->is_numbered) memcpy(state->last_palettes, member->palettes, PALETTE_COUNT);
        if (member->cut->is_numbered)
            palettes_fill(&group->palettes, &planner_sheet(planner, member->sheet)->drawing.palettes);
    }
    group->palettes.colors[0] = NO_COLOR;
    palettes_finish(&group->palettes);
    return true;
}
