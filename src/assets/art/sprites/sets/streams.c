/* The tiles of streamed sheets: where they are in the pattern table, and the loads that take turns there. */
#include <string.h>

#include "assets/art/sprites/sets/planner.h"

static int find_shape(const Planner *planner, const Patterns *load, Shape shape) {
    uint32_t size = tiles_in_shape(planner);
    Pattern halves[2] = {shape_pattern(shape, 0), shape_pattern(shape, 1)};
    for (uint32_t at = 0; at < load->count; at += size)
        if (!memcmp(&load->items[at], halves, size * sizeof(Pattern))) return (int)at;
    return NO_TILE;
}

static void add_frame(const Planner *planner, Arena *arena, Patterns *load, const ShapedFrame *frame) {
    ARRAY_FOR (piece, &frame->pieces) {
        if (find_shape(planner, load, piece->shape) != NO_TILE) continue;
        for (uint32_t half = 0; half < tiles_in_shape(planner); half++)
            ARRAY_PUSH(arena, load, shape_pattern(piece->shape, half));
    }
}

uint32_t stream_most_shapes(const Planner *planner, uint32_t sheet) {
    uint32_t most = 0;
    const Sheet *source = planner_sheet(planner, sheet);
    for (uint32_t frame = 0; frame < source->frames.count; frame++) {
        if (source->frames.items[frame].is_unused) continue;
        Arena scratch = *planner->arena;
        Patterns load = {0};
        add_frame(planner, &scratch, &load, &planner->sheets[sheet].own_cut.frames[frame]);
        most = MAX(most, load.count / tiles_in_shape(planner));
    }
    return most;
}

/* In ROM, frames that follow each other share a load while it has room, since each load takes a whole window. */
static void fill_loads(Planner *planner, Stream *stream) {
    const Sheet *sheet = planner_sheet(planner, stream->sheet);
    stream->load_of_frame = ARENA_ARRAY(planner->arena, uint32_t, sheet->frames.count);
    ARRAY_PUSH(planner->arena, &stream->loads, (Patterns){0});
    for (uint32_t number = 0; number < sheet->frames.count; number++) {
        if (sheet->frames.items[number].is_unused) continue;
        const ShapedFrame *frame = &planner->sheets[stream->sheet].own_cut.frames[number];
        Patterns *load = &ARRAY_LAST(&stream->loads);
        uint32_t count_before = load->count;
        add_frame(planner, planner->arena, load, frame);
        if (planner->request->hardware.has_ram || load->count > stream->tile_count) {
            load->count = count_before;
            ARRAY_PUSH(planner->arena, &stream->loads, (Patterns){0});
            add_frame(planner, planner->arena, &ARRAY_LAST(&stream->loads), frame);
        }
        stream->load_of_frame[number] = stream->loads.count - 1;
    }
}

static bool is_free_in_its_sets(const Planner *planner, uint32_t sheet, uint32_t first, uint32_t count) {
    uint32_t window = planner->request->hardware.window_tiles;
    if (window && first / window != (first + count - 1) / window) return false;
    for (uint32_t set = 0; set < planner->groups.count; set++) {
        const Group *group = &planner->groups.items[set];
        if (!group_member(group, sheet)) continue;
        for (uint32_t tile = first; tile < first + count; tile++)
            if (planner->plan->sets.items[set].table.states[tile] != TILE_FREE) return false;
        ARRAY_FOR (other, &planner->plan->streams)
            if (window && other->first_tile / window == first / window && group_member(group, other->sheet))
                return false;
    }
    return true;
}

/* By set, `spare` has the tiles that nothing needs. In ROM a stream takes what it can of its window, for with fewer
 * tiles it has more loads, and each of them repeats whatever else is in the window. */
static uint32_t tiles_to_ask(const Planner *planner, uint32_t sheet, uint32_t least, const uint32_t *spare) {
    if (planner->request->hardware.has_ram) return least;
    uint32_t count = planner->request->hardware.window_tiles;
    for (uint32_t set = 0; set < planner->groups.count; set++) {
        const Group *group = &planner->groups.items[set];
        uint32_t unplaced = 0;
        ARRAY_FOR (member, &group->members)
            unplaced += planner->sheets[member->sheet].is_streamed && member->sheet >= sheet;
        if (group_member(group, sheet)) count = MIN(count, least + spare[set] / MAX(unplaced, 1U));
    }
    return count - count % tiles_in_shape(planner);
}

static bool find_place(const Planner *planner, Stream *stream, uint32_t least, uint32_t most) {
    uint32_t step = tiles_in_shape(planner);
    for (stream->tile_count = most; stream->tile_count >= least; stream->tile_count -= step)
        for (stream->first_tile = 0; stream->first_tile + stream->tile_count <= TABLE_TILES; stream->first_tile += step)
            if (is_free_in_its_sets(planner, stream->sheet, stream->first_tile, stream->tile_count)) return true;
    return false;
}

static void report_no_place(const Planner *planner, uint32_t sheet, uint32_t least) {
    uint32_t window = planner->request->hardware.window_tiles;
    Diag *diag = diag_add(planner->diags, DIAG_SPRITE_SET_TOO_LARGE, planner->request->sheets[sheet].span,
                          "streaming %s takes %u tiles in one stretch, and none is free in all of its sets",
                          planner_sheet(planner, sheet)->drawing.path, least);
    if (window)
        diag_note(diag, (Span){0},
                  "this board switches sprites' tiles in %u part%s of %u, and each streamed sheet needs its own",
                  TABLE_TILES / window, window == TABLE_TILES ? "" : "s", window);
    diag_remedy(diag, "stream fewer sheets together, or make the frames smaller");
}

bool place_streams(Planner *planner) {
    uint32_t *spare = ARENA_ARRAY(planner->arena, uint32_t, planner->groups.count);
    for (uint32_t set = 0; set < planner->groups.count && planner->plan->changes_tiles; set++) {
        const Group *group = &planner->groups.items[set];
        spare[set] = planner->room - count_set_tiles(planner, group->members.items, group->members.count);
    }
    for (uint32_t sheet = 0; sheet < planner->request->sheet_count; sheet++) {
        if (!planner->sheets[sheet].is_streamed || !planner->sheets[sheet].set_count) continue;
        Stream stream = {.sheet = sheet};
        uint32_t least = count_member_tiles(planner, &(Member){.sheet = sheet});
        if (!find_place(planner, &stream, least, tiles_to_ask(planner, sheet, least, spare))) {
            report_no_place(planner, sheet, least);
            return false;
        }
        for (uint32_t set = 0; set < planner->groups.count; set++) {
            if (!group_member(&planner->groups.items[set], sheet)) continue;
            memset(planner->plan->sets.items[set].table.states + stream.first_tile, TILE_RESERVED, stream.tile_count);
            spare[set] -= stream.tile_count - least;
        }
        stream.tile_count /= planner->request->hardware.has_ram ? 2 : 1;
        fill_loads(planner, &stream);
        ARRAY_PUSH(planner->arena, &planner->plan->streams, stream);
    }
    return true;
}

const Stream *stream_of(const SpritePlan *plan, uint32_t sheet) {
    ARRAY_FOR (stream, &plan->streams)
        if (stream->sheet == sheet) return stream;
    return NULL;
}

uint32_t stream_tile(const Planner *planner, const Stream *stream, uint32_t frame, Shape shape) {
    return stream->first_tile +
           (uint32_t)find_shape(planner, &stream->loads.items[stream->load_of_frame[frame]], shape);
}
