#include <string.h>

#include "assets/art/sprites/sets/planner.h"

Diag *report_set(const Planner *planner, const Group *group, const char *fault) {
    bool is_own = planner->plan->has_own_sets;
    return diag_add(planner->diags, DIAG_SPRITE_SET_TOO_LARGE, is_own ? group->span : planner->request->sheets->span,
                    "%s %s", is_own ? "this set has" : "the program's sprites have", fault);
}

const Member *group_member(const Group *group, uint32_t sheet) {
    ARRAY_FOR (member, &group->members)
        if (member->sheet == sheet) return member;
    return NULL;
}

static uint32_t rank_of(const Planner *planner, uint32_t sheet) {
    return planner->sheets[sheet].is_streamed ? UINT32_MAX : planner->sheets[sheet].set_count;
}

static void add_group(Planner *planner, const PlanSet *set) {
    Group group = {.span = set->span};
    ARRAY_FOR (sheet, &set->sheets) {
        ARRAY_PUSH(planner->arena, &group.members, (Member){0});
        Member *place = &ARRAY_LAST(&group.members);
        for (; place > group.members.items && rank_of(planner, place[-1].sheet) < rank_of(planner, *sheet); place--)
            *place = place[-1];
        *place = (Member){.sheet = *sheet};
    }
    ARRAY_PUSH(planner->arena, &planner->groups, group);
}

static void list_sets(Planner *planner) {
    const PlanRequest *request = planner->request;
    PlanSets sets = request->sets;
    if (!sets.count) ARRAY_PUSH(planner->arena, &sets, (PlanSet){0});
    bool can_change = request->hardware.has_ram || request->hardware.window_tiles;
    planner->plan->changes_tiles = can_change && sets.count > 1;
    for (uint32_t sheet = 0; sheet < request->sheet_count; sheet++) {
        if (!request->sets.count) ARRAY_PUSH(planner->arena, &sets.items->sheets, sheet);
        planner->sheets[sheet] =
            (SheetState){.original = sheet, .is_streamed = can_change && request->sheets[sheet].is_streamed};
        planner->plan->changes_tiles |= planner->sheets[sheet].is_streamed;
    }
    ARRAY_FOR (set, &sets)
        ARRAY_FOR (sheet, &set->sheets) planner->sheets[*sheet].set_count++;
    ARRAY_FOR (set, &sets) add_group(planner, set);
}

static uint32_t count_room(const Planner *planner) {
    const uint8_t *states = planner->request->tables[1].states;
    uint32_t room = 0, size = tiles_in_shape(planner);
    for (uint32_t tile = 0; tile < TABLE_TILES; tile += size)
        room += states[tile] == TILE_FREE && states[tile + size - 1] == TILE_FREE ? size : 0;
    return room;
}

/* Where tiles cannot change, a set has to fit beside all that come before it. */
static Group sharing_with(const Planner *planner, const Group *group) {
    Group sharing = {.span = group->span};
    for (const Group *other = planner->plan->changes_tiles ? group : planner->groups.items; other <= group; other++)
        ARRAY_FOR (member, &other->members) ARRAY_PUSH(planner->arena, &sharing.members, *member);
    return sharing;
}

static void report_tiles(const Planner *planner, const Group *sharing, uint32_t needed) {
    const TileHardware *hardware = &planner->request->hardware;
    bool is_fixed = !hardware->has_ram && !hardware->window_tiles;
    const char *with = is_fixed && planner->groups.count > 1 ? " together with any sets before it" : "";
    Diag *diag =
        report_set(planner, sharing,
                   string_format(planner->arena, "%u tiles%s, and there is room for %u", needed, with, planner->room));
    ARRAY_FOR (member, &sharing->members)
        if (group_member(sharing, member->sheet) == member)
            diag_note(diag, planner->request->sheets[member->sheet].span, "%s takes %u",
                      planner_sheet(planner, member->sheet)->drawing.path, count_member_tiles(planner, member));
    if (is_fixed && hardware->others_that_can)
        diag_remedy(diag, "this board cannot change its sprites' tiles: write %s", hardware->others_that_can);
    else
        diag_remedy(diag, "move a sheet to another set, or add nes.streamed to one that shows a frame at a time");
}

/* Has the sheets cut again on their own grids, which share more tiles. False if they have been already. */
static bool make_thrifty(Planner *planner, const Group *group) {
    bool is_new = false;
    ARRAY_FOR (member, &group->members) {
        SheetState *state = &planner->sheets[member->sheet];
        if (state->is_thrifty) continue;
        is_new = state->is_thrifty = true;
        planner->sheets[state->original].own_cut.frames = NULL;
    }
    return is_new;
}

static bool cut_to_fit(Planner *planner) {
    for (bool is_settled = false; !is_settled;) {
        is_settled = true;
        if (!cut_each_sheet(planner)) return false;
        ARRAY_FOR (group, &planner->groups)
            if (!choose_set_palettes(planner, group)) return false;
        ARRAY_FOR (group, &planner->groups) {
            Group sharing = sharing_with(planner, group);
            uint32_t needed = count_set_tiles(planner, sharing.members.items, sharing.members.count);
            if (needed <= planner->room) continue;
            if (!make_thrifty(planner, &sharing)) {
                report_tiles(planner, &sharing, needed);
                return false;
            }
            is_settled = false;
            break;
        }
    }
    return true;
}

static bool plan_by_sheets(Planner *planner) {
    if (!cut_to_fit(planner) || !number_tiles(planner)) return false;
    for (uint32_t sheet = 0; sheet < planner->request->sheet_count; sheet++)
        if (planner->sheets[sheet].set_count && planner->sheets[sheet].original == sheet)
            sheet_warn_of_full_lines(planner->diags, planner_sheet(planner, sheet),
                                     planner->sheets[sheet].own_cut.frames);
    PatternTable *table = &planner->request->tables[1];
    if (planner->plan->changes_tiles)
        memset(table->states, TILE_RESERVED, TABLE_TILES);
    else
        *table = planner->plan->sets.items->table;
    return true;
}

/* With one set, cutting all sheets together finds the most to share, and tall sprites can go on in the first table. */
static bool plan_together(const Planner *planner) {
    const PlanRequest *request = planner->request;
    Sheet *sheets = ARENA_ARRAY(planner->arena, Sheet, request->sheet_count);
    for (uint32_t i = 0; i < request->sheet_count; i++) sheets[i] = request->sheets[i].sheet;
    SpriteRequest together = {sheets, request->sheet_count, request->is_tall, palettes_empty(), request->tables, 1,
                              true};
    ImportedSprites imported;
    if (!sprites_import(planner->arena, planner->diags, &together, &imported)) return false;
    *planner->plan = (SpritePlan){.can_move = planner->plan->can_move};
    PlannedSet set = {ARENA_ARRAY(planner->arena, uint8_t, request->sheet_count), imported.palettes,
                      request->tables[1]};
    palettes_finish(&set.palettes);
    for (uint32_t i = 0; i < request->sheet_count; i++) {
        set.outfits[i] = (uint8_t)i;
        ARRAY_PUSH(planner->arena, &planner->plan->outfits, (Outfit){i, imported.frames[i], 0});
    }
    ARRAY_PUSH(planner->arena, &planner->plan->sets, set);
    return true;
}

bool sprite_plan_build(Arena *arena, Diags *diags, const PlanRequest *request, SpritePlan *plan) {
    *plan =
        (SpritePlan){.has_own_sets = request->sets.count, .can_move = ARENA_ARRAY(arena, bool, request->sheet_count)};
    Planner planner = {arena, diags, request, ARENA_ARRAY(arena, SheetState, request->sheet_count), .plan = plan};
    planner.room = count_room(&planner);
    list_sets(&planner);
    bool has_recolors = find_recolors(&planner), streams = false;
    for (uint32_t sheet = 0; sheet < request->sheet_count; sheet++) streams |= request->sheets[sheet].is_streamed;
    if (plan->has_own_sets || streams) return plan_by_sheets(&planner);
    if (has_recolors && request->sheet_count <= MOST_OUTFITS) {
        Planner attempt = planner;
        attempt.diags = &(Diags){.arena = arena, .sources = diags->sources};
        if (cut_to_fit(&attempt)) return plan_by_sheets(&planner);
    }
    return plan_together(&planner);
}
