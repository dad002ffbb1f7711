#include "assets/catalog/tables.h"

#include <string.h>

#include "assets/catalog/table_text.h"

enum {
    OFFSET_BIAS = 128,
    LONGEST_LEAD = 0x7F,
    LEAD_REPEATS = 0x80,
    UNPACKER_BYTES = 32, /* What UnpackNametable takes beyond a plain copy. */
};

static uint8_t commonest_byte(Bytes bytes) {
    uint32_t counts[UINT8_MAX + 1] = {0};
    uint8_t best = 0;
    for (size_t at = 0; at < bytes.size; at++)
        if (++counts[bytes.data[at]] > counts[best]) best = bytes.data[at];
    return best;
}

/* The format is described above UnpackNametable in lib/nes/tiles/background.pas. */
static void write_nametable(Text *text, Bytes nametable) {
    uint8_t common = commonest_byte(nametable);
    Ids leads = {0}, tiles = {0};
    for (size_t at = 0; at < nametable.size;) {
        uint8_t first = nametable.data[at];
        uint32_t lead = 0;
        while (lead < LONGEST_LEAD && at + lead + 1 < nametable.size &&
               nametable.data[at + lead + (first != common)] == first)
            lead++;
        ARRAY_PUSH(text->arena, &leads, first == common ? lead : lead | LEAD_REPEATS);
        ARRAY_PUSH(text->arena, &tiles, nametable.data[at + lead]);
        at += lead + 1;
    }
    bool is_packed = leads.count + tiles.count + UNPACKER_BYTES < nametable.size;
    write_flag(text, "NametableIsPacked", is_packed);
    text_printf(text, "  NametableCommonTile = %u;\n", common);
    write_table(text, "NametableLeads", "byte", is_packed ? &leads : &(Ids){0});
    if (is_packed)
        write_table(text, "NametableTiles", "byte", &tiles);
    else
        write_bytes(text, "NametableTiles", nametable);
}

static bool have_same_parts(const MetaspriteFrame *a, const MetaspriteFrame *b) {
    return a->part_count == b->part_count && !memcmp(a->parts, b->parts, a->part_count * sizeof *a->parts);
}

/* Frames that look the same share their parts. */
static void write_parts(Text *text, const Assets *assets) {
    ARRAY(MetaspritePart) parts = {0};
    Ids firsts = {0}, ends = {0};
    ARRAY_FOR (frame, &assets->frames) {
        const MetaspriteFrame *twin = assets->frames.items;
        while (!have_same_parts(twin, frame)) twin++;
        uint32_t first = twin == frame ? parts.count : firsts.items[twin - assets->frames.items];
        for (uint32_t part = 0; twin == frame && part < frame->part_count; part++)
            ARRAY_PUSH(text->arena, &parts, frame->parts[part]);
        ARRAY_PUSH(text->arena, &firsts, first);
        ARRAY_PUSH(text->arena, &ends, first + frame->part_count);
    }
    write_index_type(text, "TPartIndex", parts.count);
    write_table(text, "FrameFirstPart", "TPartIndex", &firsts);
    write_table(text, "FrameEndPart", "TPartIndex", &ends);
    WRITE_COLUMN(text, "PartX", &parts, item->x + OFFSET_BIAS);
    WRITE_COLUMN(text, "PartY", &parts, item->y + OFFSET_BIAS);
    WRITE_COLUMN(text, "PartTile", &parts, item->tile);
    WRITE_COLUMN(text, "PartAttributes", &parts, item->attributes);
}

static void write_frames(Text *text, const Assets *assets) {
    text_printf(text, "  SheetCount = %u;\n", assets->sheets.count);
    WRITE_COLUMN(text, "FrameSheet", &assets->frames, item->sheet);
    WRITE_COLUMN(text, "FrameDuration", &assets->frames, item->duration_frames);
    WRITE_COLUMN(text, "FrameBoxX", &assets->frames, item->box.x + OFFSET_BIAS);
    WRITE_COLUMN(text, "FrameBoxY", &assets->frames, item->box.y + OFFSET_BIAS);
    WRITE_COLUMN(text, "FrameBoxWidth", &assets->frames, item->box.width);
    WRITE_COLUMN(text, "FrameBoxHeight", &assets->frames, item->box.height);
    WRITE_COLUMN(text, "AnimationFirstFrame", &assets->animations, item->first_frame);
    WRITE_COLUMN(text, "AnimationLastFrame", &assets->animations, item->last_frame);
    WRITE_COLUMN(text, "AnimationLoops", &assets->animations, item->loops);
}

/* Each instance has a stretch of SlotOffset, which holds offsets in OAM. */
static void write_instances(Text *text, const Assets *assets, const MetaspriteInstances *instances) {
    Ids offsets = {0}, firsts = {0}, ends = {0};
    ARRAY_FOR (instance, instances) {
        const MetaspriteSheet *sheet = &assets->sheets.items[assets->frames.items[instance->frame].sheet];
        ARRAY_PUSH(text->arena, &firsts, offsets.count);
        for (uint32_t part = 0; part < sheet->most_parts; part++)
            ARRAY_PUSH(text->arena, &offsets, instance->slots[part] * 4U);
        ARRAY_PUSH(text->arena, &ends, offsets.count);
    }
    write_table(text, "SlotOffset", "byte", &offsets);
    write_table(text, "InstanceFirstSlot", "byte", &firsts);
    write_table(text, "InstanceEndSlot", "byte", &ends);
    WRITE_COLUMN(text, "InstanceFrame", instances, item->frame);
    WRITE_COLUMN(text, "InstanceSheet", instances, assets->frames.items[item->frame].sheet);
}

Bytes assets_tables(const Assets *assets, const MetaspriteInstances *instances, Arena *arena) {
    Text text = {.arena = arena};
    start_unit(&text, "nes_tables");
    write_nametable(&text, assets->nametable);
    write_bytes(&text, "CollisionMap", assets->collision_map);
    write_frames(&text, assets);
    write_parts(&text, assets);
    write_instances(&text, assets, instances);
    return finish_unit(&text);
}
