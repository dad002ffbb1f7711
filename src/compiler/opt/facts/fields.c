#include "compiler/opt/facts/fields.h"

#include "base/numbers.h"
#include "base/table.h"
#include "compiler/opt/analysis/memory.h"

enum { LARGEST_OBJECT_BYTES = 8192, MOST_PLACES = 4096 };

struct FieldByte {
    uint32_t field;   /* Plus one; 0 if nothing reaches the byte. */
    uint8_t position; /* In its scalar. */
};

/* Goes through the places in the object at which an access can begin. */
typedef struct {
    IrFootprint footprint;
    uint32_t numbers[IR_FOOTPRINT_STEPS];
    int64_t last;
    bool is_done;
} Places;

static Places places_of(const IrValue *access) {
    Places places = {memory_footprint(access), .last = (int64_t)access->object->size - ir_access_bytes(access)};
    IrFootprint *footprint = &places.footprint;
    uint64_t count = 1;
    uint32_t period = 0;
    for (unsigned i = 0; i < footprint->step_count; i++) {
        count *= footprint->counts[i];
        period = greatest_common_divisor(period, footprint->sizes[i]);
    }
    if (!count || count > access->object->size)
        *footprint = (IrFootprint){(int32_t)floor_modulo(footprint->first, period),
                                   {period},
                                   {access->object->size / period + 1},
                                   1,
                                   footprint->bytes};
    return places;
}

static bool next_place(Places *places, uint32_t *offset) {
    const IrFootprint *footprint = &places->footprint;
    while (!places->is_done) {
        int64_t place = footprint->first;
        for (unsigned i = 0; i < footprint->step_count; i++) place += (int64_t)places->numbers[i] * footprint->sizes[i];
        unsigned step = 0;
        while (step < footprint->step_count && ++places->numbers[step] == footprint->counts[step])
            places->numbers[step++] = 0;
        places->is_done = step == footprint->step_count;
        *offset = (uint32_t)place;
        if (place >= 0 && place <= places->last) return true;
    }
    return false;
}

static uint32_t bits_at(const uint8_t *bytes, unsigned size) {
    uint32_t bits = 0;
    for (unsigned i = 0; i < size; i++) bits |= (uint32_t)bytes[i] << 8 * i;
    return bits;
}

static bool is_plain_table(const IrObject *object) {
    return object && object->storage == IR_ROM && object->data && !object->relocations.count && !object->own_bank &&
           !object->is_pinned;
}

Fact fields_fact_of_constants(const IrValue *load) {
    Fact fact = fact_unknown(load->width);
    if (!is_plain_table(load->object) || load->is_volatile) return fact;
    Places places = places_of(load);
    uint32_t count = 0;
    for (uint32_t offset; next_place(&places, &offset); count++) {
        if (count == MOST_PLACES) return fact_unknown(load->width);
        Fact one = fact_exactly(bits_at(load->object->data + offset, ir_access_bytes(load)), load->width);
        fact = count ? fact_either(fact, one) : one;
    }
    return fact;
}

static uint32_t root_of(const Fields *fields, uint32_t field) {
    uint32_t *parents = fields->parents.items;
    while (parents[field] != field) field = parents[field] = parents[parents[field]];
    return field;
}

static uint32_t new_field(Fields *fields, unsigned size, Arena *arena) {
    ARRAY_PUSH(arena, &fields->parents, fields->list.count);
    ARRAY_PUSH(arena, &fields->list, (Field){.size = (uint8_t)size});
    return fields->list.count - 1;
}

/* Makes the scalar at that place part of the field. */
static void claim(Fields *fields, uint32_t field, unsigned size, const IrObject *object, uint32_t offset) {
    for (unsigned i = 0; i < size; i++) {
        struct FieldByte *byte = &fields->of_bytes[object->id][offset + i];
        if (!byte->field) *byte = (struct FieldByte){field + 1, (uint8_t)i};
        uint32_t kept = root_of(fields, byte->field - 1), merged = root_of(fields, field);
        Field *into = &fields->list.items[kept], *from = &fields->list.items[merged];
        into->is_unknown |= from->is_unknown || byte->position != i || into->size != size;
        into->is_read_whole |= from->is_read_whole;
        fields->parents.items[merged] = kept;
    }
}

/* Accesses that are alike in these have the same places. */
typedef struct {
    IrFootprint footprint;
    uint32_t object, size;
} AccessKey;

static void note_access(Fields *fields, const IrValue *access, Table *seen, Arena *arena) {
    Places places = places_of(access);
    /* An interrupt can see half of a store. */
    bool may_tear = access->is_volatile && ir_access_bytes(access) > 1;
    AccessKey key = {places.footprint, access->object->id, ir_access_bytes(access)};
    if (places.footprint.step_count && !may_tear) {
        if (table_find(seen, &key, sizeof key)) return;
        table_add(arena, seen, arena_copy(arena, &key, 1, sizeof key), sizeof key, seen);
    }
    uint32_t field = new_field(fields, key.size, arena);
    fields->list.items[field].is_unknown = may_tear;
    for (uint32_t offset; next_place(&places, &offset);) claim(fields, field, key.size, access->object, offset);
}

/* The object, if the address is a fixed place in one that has fields, with room for the whole operation. */
static IrObject *block_object(const Fields *fields, const IrValue *operation, unsigned side) {
    const IrValue *address = operation->args[side];
    return address->op == IR_ADDRESS && address->width == 16 && fields->of_bytes[address->object->id] &&
                   address->offset >= 0 && (uint32_t)address->offset + operation->constant <= address->object->size
               ? address->object
               : NULL;
}

/* The bytes that a fill, or a move from ROM, writes: one or many. NULL if they are not known. */
static const uint8_t *constant_source(const IrValue *operation, uint8_t repeated[4]) {
    const IrValue *source = operation->args[1];
    if (operation->op == IR_FILL) {
        for (unsigned i = 0; i < 4; i++) repeated[i] = (uint8_t)source->constant;
        return ir_is_constant(source) ? repeated : NULL;
    }
    return source->op == IR_ADDRESS && is_plain_table(source->object) && source->offset >= 0 &&
                   (uint32_t)source->offset + operation->constant <= source->object->size
               ? source->object->data + source->offset
               : NULL;
}

/* A move within RAM joins the fields on its two sides. */
static void note_move(Fields *fields, const IrValue *move, Arena *arena) {
    IrObject *objects[] = {block_object(fields, move, 0), block_object(fields, move, 1)};
    if (!objects[1]) return;
    for (uint32_t at = 0, size; at < move->constant; at += size) {
        size = move->layout ? move->layout->sizes[at % move->layout->period] : 1;
        uint32_t field = new_field(fields, size, arena);
        fields->list.items[field].is_read_whole = !objects[0];
        fields->list.items[field].is_unknown = move->is_volatile && size > 1;
        for (unsigned side = 0; side < 2; side++)
            if (objects[side]) claim(fields, field, size, objects[side], (uint32_t)move->args[side]->offset + at);
    }
}

static void add_start(Field *field, uint32_t bits) {
    Fact fact = fact_exactly(bits, 8u * field->size);
    field->start = field->has_start ? fact_either(field->start, fact) : fact;
    field->has_start = true;
}

static void note_block_write(Fields *fields, const IrValue *operation) {
    const IrObject *object = block_object(fields, operation, 0);
    if (!object || (operation->op == IR_MOVE && block_object(fields, operation, 1))) return;
    uint8_t repeated[4];
    const uint8_t *bytes = constant_source(operation, repeated);
    for (uint32_t at = 0; at < operation->constant; at++) {
        struct FieldByte byte = fields->of_bytes[object->id][(uint32_t)operation->args[0]->offset + at];
        if (!byte.field) continue;
        Field *field = &fields->list.items[root_of(fields, byte.field - 1)];
        if (!bytes || byte.position > at || at - byte.position + field->size > operation->constant ||
            (operation->is_volatile && field->size > 1))
            field->is_unknown = true;
        else if (!byte.position)
            add_start(field, bits_at(operation->op == IR_FILL ? bytes : bytes + at, field->size));
    }
}

static bool is_block_operation(const IrValue *value) { return value->op == IR_MOVE || value->op == IR_FILL; }

static void choose_objects(Fields *fields, IrProgram *program, Arena *arena) {
    ARRAY_FOR (each, &program->objects) {
        const IrObject *object = *each;
        if ((object->storage == IR_GLOBAL || object->storage == IR_LOCAL) && !object->escapes && !object->is_pinned &&
            !object->is_exposed && object->size <= LARGEST_OBJECT_BYTES)
            fields->of_bytes[object->id] = ARENA_ARRAY(arena, struct FieldByte, object->size);
    }
    IR_FOR_ROUTINES (routine, program)
        IR_FOR_BLOCKS (block, routine)
            for (const IrValue *value = block->first; value; value = value->next) {
                if (ir_is_access(value) && value->object && ir_is_indirect(value))
                    fields->of_bytes[value->object->id] = NULL;
                for (unsigned side = 0; is_block_operation(value) && side < 2; side++)
                    if (value->args[side]->op == IR_ADDRESS && !block_object(fields, value, side))
                        fields->of_bytes[value->args[side]->object->id] = NULL;
            }
}

Fields fields_find(IrProgram *program, Arena *arena) {
    Fields fields = {.of_bytes = ARENA_ARRAY(arena, struct FieldByte *, program->object_count)};
    choose_objects(&fields, program, arena);
    Table seen = {0};
    IrValues block_operations = {0};
    IR_FOR_ROUTINES (routine, program)
        IR_FOR_BLOCKS (block, routine)
            for (IrValue *value = block->first; value; value = value->next) {
                if (ir_is_access(value) && value->object && fields.of_bytes[value->object->id])
                    note_access(&fields, value, &seen, arena);
                if (value->op == IR_MOVE) note_move(&fields, value, arena);
                if (is_block_operation(value)) ARRAY_PUSH(arena, &block_operations, value);
            }
    ARRAY_FOR (operation, &block_operations) note_block_write(&fields, *operation);
    ARRAY_FOR (object, &program->objects)
        for (uint32_t at = 0; (*object)->storage == IR_GLOBAL && at < (*object)->size; at++) {
            uint32_t field = fields_at(&fields, *object, at);
            if (field != NO_FIELD) add_start(&fields.list.items[field], 0);
        }
    return fields;
}

uint32_t fields_at(const Fields *fields, const IrObject *object, uint32_t offset) {
    const struct FieldByte *bytes = fields->of_bytes[object->id];
    if (!bytes || !bytes[offset].field || bytes[offset].position) return NO_FIELD;
    uint32_t field = root_of(fields, bytes[offset].field - 1);
    return fields->list.items[field].is_unknown ? NO_FIELD : field;
}

uint32_t fields_of_access(const Fields *fields, const IrValue *access) {
    if (!access->object || !fields->of_bytes[access->object->id]) return NO_FIELD;
    Places places = places_of(access);
    uint32_t offset;
    return next_place(&places, &offset) ? fields_at(fields, access->object, offset) : NO_FIELD;
}
