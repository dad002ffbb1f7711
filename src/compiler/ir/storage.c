#include "compiler/ir/storage.h"

IrStorageChanges *ir_storage_changes(IrProgram *program, IrObject *object) {
    if (!object->changes) object->changes = ARENA_NEW(program->arena, IrStorageChanges);
    return object->changes;
}

IrBytePlace ir_locate_byte(const IrObject *variable, uint32_t offset) {
    const IrStorageChanges *changes = variable->changes;
    IrBytePlace place = {IR_BYTE_STORED, variable, offset};
    if (!changes) return place;
    if (changes->pool) place = ir_locate_byte(changes->pool, changes->pool_offset + offset);
    ARRAY_FOR (piece, &changes->pieces) {
        uint32_t within = offset % piece->period - piece->start;
        if (within >= piece->length) continue;
        place = ir_locate_byte(piece->object, offset / piece->period * piece->length + within);
        break;
    }
    if (changes->planes.count) {
        place.object = changes->planes.items[offset % changes->planes.count];
        place.offset = offset / changes->planes.count;
    }
    if (changes->byte_kinds && changes->byte_kinds[offset]) place.kind = changes->byte_kinds[offset];
    return place;
}
