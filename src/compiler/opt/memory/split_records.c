/* A record that holds arrays or strings is cut into pieces, so that each can be laid out and narrowed by itself.
 *
 *     Party: array[1..8] of record Name: string[8]; HP, MP: integer end
 *     ->  Party_at_0: array[1..8] of string[8];  Party_at_9: array[1..8] of record HP, MP: integer end
 *
 * Every use must have a footprint, which tells the bytes of an element that it can reach. The cuts fall between those.
 * If an index mixes the element's number with an inner subscript beyond telling apart, its field stays behind. */
#include "base/numbers.h"
#include "compiler/ir/build.h"
#include "compiler/ir/edit.h"
#include "compiler/ir/storage.h"
#include "compiler/opt/analysis/memory.h"
#include "compiler/opt/passes.h"
#include "compiler/opt/pointers/pointer_classes.h"

enum { LARGEST_PERIOD = 8192, DEEPEST_NESTING = 3 };
/* What stays behind keeps its size, so then the pieces cost RAM. */
enum { ROOMY_RAM_BYTES = 1100, ROOMY_WORK_RAM_BYTES = 6000 };

typedef struct {
    IrRoutine *routine;
    IrValue *user; /* An access, a confinement, a move or a fill. */
    uint32_t position;
    IrFootprint footprint;
    /* Of an access with several steps: its distance from the object, in bytes, and the range of each term's value. */
    Linear distance;
    Range ranges[LINEAR_MOST_TERMS];
} Use;

typedef struct {
    ARRAY(Use) uses;
    bool is_fixed;
} Survey;

/* By byte of an element. */
typedef struct {
    bool is_used, joins_previous, is_inner, must_stay;
} Byte;

static void survey_pointer(Survey *surveys, Use use, Arena *arena) {
    IrValue *user = use.user, *pointer = user->args[use.position];
    IrObject *object = pointer->op == IR_CONFINE ? NULL : memory_pointee(pointer);
    if (!object) return;
    PointerSum sum = pointer_sum_of(user->op == IR_ADD ? user : pointer);
    /* What is made of a confined pointer was counted there. */
    for (const IrValue *base = pointer; base->op == IR_ADD; base = base->args[0])
        if (base->args[0]->op == IR_CONFINE) return;
    bool is_plain = sum.base && sum.base->op == IR_ADDRESS && sum.base->object == object &&
                    !(user->op == IR_ADD && memory_pointee(user->args[!use.position]));
    if (is_plain && user->op == IR_ADD && memory_pointee(user)) return;
    bool is_block = (user->op == IR_MOVE || user->op == IR_FILL) && !pointer->block;
    if (is_plain) sum.distance.constant += sum.base->offset;
    if (is_plain && (is_block || user->op == IR_CONFINE) &&
        linear_footprint(&sum.distance, is_block ? user->constant : user->args[1]->constant, &use.footprint))
        ARRAY_PUSH(arena, &surveys[object->id].uses, use);
    else
        surveys[object->id].is_fixed = true;
}

static void read_distance(Optimizer *optimizer, Use *use) {
    const Facts *facts = opt_facts(optimizer, use->routine);
    const IrValue *access = use->user;
    linear_add_knowing(&use->distance, ir_index(access), facts, access->block);
    linear_multiply(&use->distance, (int32_t)access->scale);
    use->distance.constant += access->offset;
    for (unsigned i = 0; i < use->distance.term_count; i++) {
        const IrValue *value = use->distance.terms[i].value;
        Fact fact = facts_at(facts, value, access->block);
        use->ranges[i] = value->width == 8 ? fact.as_unsigned : fact_narrowest_range(fact);
    }
}

/* Whether the terms that are no multiple of the period can only lead into the field of one element, and if so which,
 * counted from the element that the other terms choose. */
static bool separates(const Use *use, uint32_t period, int64_t *element) {
    const Linear *distance = &use->distance;
    Range inner = {distance->constant, distance->constant}, all = inner;
    for (unsigned i = 0; i < distance->term_count; i++) {
        int64_t factor = distance->terms[i].factor, a = factor * use->ranges[i].low, b = factor * use->ranges[i].high;
        all = (Range){all.low + MIN(a, b), all.high + MAX(a, b)};
        if (factor % period) inner = (Range){inner.low + MIN(a, b), inner.high + MAX(a, b)};
    }
    int64_t start = floor_modulo(use->footprint.first, period), extent = memory_extent_within(&use->footprint, period);
    *element = floor_divide(inner.high - start, period);
    return !distance->is_too_long && distance->term_count && range_within(all, INT16_MIN, INT16_MAX) &&
           inner.low > (*element - 1) * period + start + extent;
}

static void survey(Optimizer *optimizer, Survey *surveys, IrRoutine *routine, IrValue *value, Arena *arena) {
    for (uint32_t i = 0; i < value->arg_count; i++)
        survey_pointer(surveys, (Use){routine, value, .position = i}, arena);
    if (!ir_is_access(value) || !value->object) return;
    surveys[value->object->id].is_fixed |= ir_is_indirect(value);
    if (ir_is_indirect(value) || value->object->storage == IR_ROM || value->object->storage == IR_HARDWARE) return;
    Use use = {routine, value, .footprint = memory_footprint(value)};
    if (use.footprint.step_count > 1) read_distance(optimizer, &use);
    ARRAY_PUSH(arena, &surveys[value->object->id].uses, use);
}

static bool fills_whole(const Use *use, const IrObject *object) {
    return use->user->op == IR_FILL && !use->footprint.first && use->footprint.bytes == object->size;
}

static bool has_step(const IrFootprint *footprint, uint32_t period, bool is_outer) {
    for (unsigned i = 0; i < footprint->step_count; i++)
        if ((footprint->sizes[i] % period == 0) == is_outer) return true;
    return false;
}

static bool is_mixed(const Use *use, uint32_t period) {
    return ir_is_access(use->user) && has_step(&use->footprint, period, true) && use->user->scale % period;
}

/* Returns false if some use can reach from one element into the next. */
static bool mark_bytes(const Survey *survey, const IrObject *object, uint32_t period, Byte *bytes) {
    ARRAY_FOR (use, &survey->uses) {
        const IrFootprint *footprint = &use->footprint;
        int64_t start = floor_modulo(footprint->first, period), extent = memory_extent_within(footprint, period);
        if (fills_whole(use, object)) continue;
        if (start + extent + footprint->bytes > period) return false;
        bool is_indexed = has_step(footprint, period, false),
             must_stay = is_mixed(use, period) && !separates(use, period, &(int64_t){0});
        for (int64_t at = start; at < start + extent + footprint->bytes; at++) {
            bytes[at].is_used = true;
            bytes[at].joins_previous |= at > start;
            bytes[at].is_inner |= is_indexed || use->user->op == IR_CONFINE;
            bytes[at].must_stay |= must_stay;
        }
    }
    for (uint32_t start = 0, end; start < period; start = end) {
        Byte all = bytes[start];
        for (end = start + 1; end < period && bytes[end].joins_previous; end++) {
            all.is_inner |= bytes[end].is_inner;
            all.must_stay |= bytes[end].must_stay;
        }
        for (uint32_t at = start; at < end; at++)
            bytes[at] = (Byte){all.is_used, at > start, all.is_inner, all.must_stay};
    }
    return true;
}

typedef ARRAY(IrPiece) Pieces;

/* Each array or string is a piece, and so is each run of plain fields. What must stay is the last, and has no cuts. */
static Pieces plan_pieces(const Survey *survey, const IrObject *object, uint32_t period, Arena *arena) {
    Pieces pieces = {0};
    Byte *bytes = period <= LARGEST_PERIOD && object->size % period == 0 ? ARENA_ARRAY(arena, Byte, period) : NULL;
    if (!bytes || !mark_bytes(survey, object, period, bytes)) return pieces;
    bool has_rest = false, has_inner = false;
    uint32_t used_parts = 0;
    for (uint32_t at = 0; at < period; at++) {
        has_rest |= bytes[at].must_stay;
        has_inner |= bytes[at].is_inner;
        used_parts += bytes[at].is_used && !bytes[at].joins_previous;
        if (bytes[at].must_stay) continue;
        if (at &&
            (bytes[at].joins_previous || !(bytes[at].is_inner || bytes[at - 1].is_inner || bytes[at - 1].must_stay)))
            ARRAY_LAST(&pieces).length++;
        else
            ARRAY_PUSH(arena, &pieces, (IrPiece){period, at, 1, NULL});
    }
    if (has_rest) ARRAY_PUSH(arena, &pieces, (IrPiece){period, 0, period, NULL});
    return has_inner && used_parts > 1 && pieces.count > 1 ? pieces : (Pieces){0};
}

/* The whole variable as one record, or else as an array of the largest elements that its uses step by. */
static Pieces choose_pieces(const Survey *survey, const IrObject *object, Arena *arena) {
    Pieces pieces = plan_pieces(survey, object, object->size, arena);
    for (uint32_t tried = object->size, period; !pieces.count; tried = period) {
        period = 0;
        ARRAY_FOR (use, &survey->uses)
            for (unsigned i = 0; i < use->footprint.step_count; i++)
                if (use->footprint.sizes[i] < tried) period = MAX(period, use->footprint.sizes[i]);
        if (period <= 1) break;
        pieces = plan_pieces(survey, object, period, arena);
    }
    return pieces;
}

static int32_t moved(const IrPiece *piece, int32_t offset) {
    return (int32_t)(floor_divide(offset, piece->period) * piece->length + floor_modulo(offset, piece->period) -
                     piece->start);
}

static uint32_t step_in(const IrPiece *piece, uint32_t size) {
    return size % piece->period ? size : size / piece->period * piece->length;
}

static IrValue *pointer_into(const IrPiece *piece, const Use *use) {
    IrBuilder builder = ir_builder_before(use->routine, use->user);
    Linear distance = pointer_sum_of(use->user->args[use->position]).distance;
    IrValue *pointer = ir_address(use->routine, piece->object, moved(piece, use->footprint.first));
    for (unsigned i = 0; i < distance.term_count; i++) {
        const IrValue *stride = distance.terms[i].value;
        pointer = ir_element(&builder, pointer,
                             ir_binary_constant(&builder, IR_MUL, stride->args[0], (uint32_t)distance.terms[i].factor),
                             step_in(piece, stride->args[1]->constant), use->footprint.counts[i]);
    }
    return pointer;
}

static void rebuild_index(const IrPiece *piece, const Use *use) {
    IrValue *access = use->user;
    Linear distance = use->distance;
    int64_t element;
    separates(use, piece->period, &element);
    access->offset = (int32_t)(distance.constant - element * (piece->period - piece->length) - piece->start);
    distance.constant = 0;
    for (unsigned i = 0; i < distance.term_count; i++)
        if (distance.terms[i].factor % (int32_t)piece->period == 0)
            distance.terms[i].factor = distance.terms[i].factor / (int32_t)piece->period * (int32_t)piece->length;
    access->scale = linear_common_factor(&distance);
    for (unsigned i = 0; i < distance.term_count; i++) distance.terms[i].factor /= (int32_t)access->scale;
    IrBuilder builder = ir_builder_before(use->routine, access);
    ir_address_args(access)[0] = linear_build(&builder, &distance, 16);
}

static void move_access(const IrPiece *piece, const Use *use) {
    IrValue *access = use->user;
    IrFootprint footprint = use->footprint;
    footprint.first = moved(piece, footprint.first);
    for (unsigned i = 0; i < footprint.step_count; i++) footprint.sizes[i] = step_in(piece, footprint.sizes[i]);
    if (is_mixed(use, piece->period) && piece->length < piece->period) {
        rebuild_index(piece, use);
    } else {
        access->offset = access->scale % piece->period ? access->offset + footprint.first - use->footprint.first
                                                       : moved(piece, access->offset);
        access->scale = step_in(piece, access->scale);
    }
    access->object = piece->object;
    if (access->footprint)
        access->footprint = arena_copy(use->routine->program->arena, &footprint, 1, sizeof footprint);
}

static void move_use(const Pieces *pieces, const Use *use, const IrObject *object) {
    IrValue *user = use->user;
    if (fills_whole(use, object)) {
        IrBuilder builder = ir_builder_before(use->routine, user);
        ARRAY_FOR (piece, pieces)
            ir_fill(&builder, ir_address(use->routine, piece->object, 0), user->args[1], piece->object->size)
                ->is_volatile = user->is_volatile;
        ir_remove(user);
        return;
    }
    const IrPiece *piece = pieces->items;
    while ((uint32_t)floor_modulo(use->footprint.first, piece->period) - piece->start >= piece->length) piece++;
    if (ir_is_access(user))
        move_access(piece, use);
    else
        user->args[use->position] = pointer_into(piece, use);
}

static void make_pieces(IrProgram *program, IrObject *object, Pieces *pieces) {
    IrStorageChanges *changes = ir_storage_changes(program, object);
    ARRAY_FOR (piece, pieces) {
        IrObject *part = piece->object = ir_object_clone(program, object);
        part->name = string_format(program->arena, piece->length == piece->period ? "%s_rest" : "%s_at_%u",
                                   object->name, piece->start);
        part->size = object->size / piece->period * piece->length;
        part->changes = NULL;
        ARRAY_PUSH(program->arena, &changes->pieces, *piece);
        if (!changes->byte_kinds) continue;
        uint8_t *kinds = ir_storage_changes(program, part)->byte_kinds =
            ARENA_ARRAY(program->arena, uint8_t, part->size);
        for (uint32_t at = 0; at < part->size; at++)
            kinds[at] = changes->byte_kinds[at / piece->length * piece->period + piece->start + at % piece->length];
    }
    ARRAY_PUSH(program->arena, &ir_storage_changes(program, pieces->items[0].object)->members, object);
}

static int64_t spare_ram(const Optimizer *optimizer) {
    const IrProgram *program = optimizer->program;
    int64_t spare =
        program->is_console_program || program->board->rom->has_work_ram ? ROOMY_WORK_RAM_BYTES : ROOMY_RAM_BYTES;
    ARRAY_FOR (object, &program->objects)
        spare -= (*object)->storage == IR_GLOBAL || (*object)->storage == IR_LOCAL ? (*object)->size : 0;
    /* A program that runs out of RAM is compiled again for size. */
    return optimizer->level == OPT_SPEED ? spare : 0;
}

static bool is_cut(const IrObject *object) { return object && object->changes && object->changes->pieces.count; }

static void forget_cut_objects(IrProgram *program) {
    uint32_t kept = 0;
    ARRAY_FOR (object, &program->objects)
        if (!is_cut(*object)) program->objects.items[kept++] = *object;
    program->objects.count = kept;
    IR_FOR_ROUTINES (routine, program)
        IR_FOR_BLOCKS (block, routine)
            for (IrValue *phi = block->first; phi->op == IR_PHI; phi = phi->next)
                if (is_cut(phi->object)) phi->object = NULL;
}

static bool cut_once(Optimizer *optimizer, Arena scratch) {
    IrProgram *program = optimizer->program;
    Survey *surveys = ARENA_ARRAY(&scratch, Survey, program->object_count);
    ARRAY_FOR (object, &program->objects)
        ARRAY_FOR (relocation, &(*object)->relocations) surveys[relocation->target->id].is_fixed = true;
    IR_FOR_ROUTINES (routine, program)
        IR_FOR_BLOCKS (block, routine)
            for (IrValue *value = block->first; value; value = value->next)
                survey(optimizer, surveys, routine, value, &scratch);
    int64_t spare = spare_ram(optimizer);
    bool has_cut = false;
    for (uint32_t i = 0, count = program->objects.count; i < count; i++) {
        IrObject *object = program->objects.items[i];
        const Survey *survey = &surveys[object->id];
        if ((object->storage != IR_GLOBAL && object->storage != IR_LOCAL) || survey->is_fixed || object->is_pinned ||
            object->is_exposed || object->is_page_aligned || object->needs_zero_page)
            continue;
        Arena inner = scratch;
        Pieces pieces = choose_pieces(survey, object, &inner);
        int64_t growth = -(int64_t)object->size;
        ARRAY_FOR (piece, &pieces) growth += object->size / piece->period * piece->length;
        if (!pieces.count || growth > MAX(spare, 0)) continue;
        spare -= growth;
        has_cut = true;
        make_pieces(program, object, &pieces);
        ARRAY_FOR (use, &survey->uses) move_use(&pieces, use, object);
    }
    if (!has_cut) return false;
    forget_cut_objects(program);
    /* The old sums would still name the old objects. */
    IR_FOR_ROUTINES (routine, program) {
        opt_simplify(optimizer, routine, scratch);
        opt_remove_dead_values(optimizer, routine, scratch);
    }
    optimizer->facts_routine = NULL;
    return true;
}

/* A piece may be an array of such records in its turn. */
void opt_split_records(Optimizer *optimizer, Arena scratch) {
    for (unsigned depth = 0; depth < DEEPEST_NESTING && cut_once(optimizer, scratch);) depth++;
}
