/* Carries a bank's number beside each pointer that needs one: as another value, parameter or result.
 *
 *     function Pick(N): pbyte;  ...  Pick(1)^    ->    function Pick(N): (pbyte, bank);  ...  read(Pick(1))
 *
 * In memory it goes in a shadow: an object that holds such pointers doubles in size, and the bank lies a fixed distance
 * after each pointer. The objects that one access can reach share a distance, so the access need not know which it has.
 * The program never sees a shadow, since it stays within the sizes that it declared. */
#include <string.h>

#include "compiler/ir/edit.h"
#include "compiler/opt/banks/banks.h"

enum { MOST_RAM_GROWTH = 512, CHEAP_RAM_GROWTH = 16, MOST_ROM_GROWTH = 0x10000, CHEAP_TARGET_BYTES = 2048 };

/* An object with a shadow. Those that share a distance form a tree, whose root has the totals. */
typedef struct Holder {
    struct Holder *parent;
    ARRAY(Grid) places; /* Whose shadows are read. */
    uint32_t distance, ram_count, rom_count;
    bool is_impossible;
} Holder;

typedef struct {
    const IrRoutine *routine;
    const IrValue *load;
} ShadowedLoad;

typedef struct {
    Banks *banks;
    PointerFlow *flow;
    Bitset far; /* Among the flow's objects. */
    /* By routine, then by value or number: whether it has a companion. */
    bool **values, **parameters, **results;
    Holder **holders; /* By object. */
    ARRAY(ShadowedLoad) loads;
    bool has_changed;

    /* While one routine is rewritten. */
    IrRoutine *routine;
    IrValue **companions;
    IrValues phis;
    uint32_t *parameter_counts, *result_counts; /* By routine, before any was added. */
} Carrier;

static Holder *root_of(Holder *holder) {
    while (holder->parent) holder = holder->parent;
    return holder;
}

static Holder *holder_of(Carrier *carrier, const IrObject *object) {
    Holder **holder = &carrier->holders[object->id];
    if (*holder) return *holder;
    *holder = ARENA_NEW(carrier->banks->arena, Holder);
    **holder = (Holder){.distance = object->size,
                        .ram_count = object->storage != IR_ROM,
                        .rom_count = object->storage == IR_ROM,
                        .is_impossible = object->storage == IR_HARDWARE || carrier->banks->cuts[object->id]};
    return *holder;
}

static void share_distance(Carrier *carrier, Reach reach) {
    Holder *root = NULL;
    for (const IrObject *object; (object = reach_next(&reach));) {
        Holder *own = holder_of(carrier, object), *other = root_of(own);
        if (!root) root = other;
        if (own != root) own->parent = root;
        if (other == root) continue;
        other->parent = root;
        root->distance = MAX(root->distance, other->distance);
        root->ram_count += other->ram_count;
        root->rom_count += other->rom_count;
        root->is_impossible |= other->is_impossible;
    }
}

static Holder *shared_holder(const Carrier *carrier, const IrRoutine *routine, const IrValue *access) {
    Reach reach = pointer_reach(carrier->flow, routine, access);
    return root_of(carrier->holders[reach_next(&reach)->id]);
}

static bool may_be_far(const Carrier *carrier, const IrRoutine *routine, const IrValue *value) {
    const Targets *targets = pointer_targets(carrier->flow, routine, value);
    return targets && bitset_intersects(targets->objects, carrier->far);
}

static void need_shadow(Carrier *carrier, const IrRoutine *routine, const IrValue *load) {
    Reach reach = pointer_reach(carrier->flow, routine, load);
    share_distance(carrier, reach);
    ARRAY_PUSH(carrier->banks->arena, &carrier->loads, (ShadowedLoad){routine, load});
    for (const IrObject *object; (object = reach_next(&reach));) {
        Holder *holder = carrier->holders[object->id];
        bool is_known = false;
        ARRAY_FOR (place, &holder->places)
            is_known |= place->offset == reach.grid.offset && place->stride == reach.grid.stride;
        if (!is_known) ARRAY_PUSH(carrier->banks->arena, &holder->places, reach.grid);
    }
}

static void need(Carrier *carrier, const IrRoutine *routine, const IrValue *value) {
    if (carrier->values[routine->id][value->id] || !may_be_far(carrier, routine, value)) return;
    carrier->values[routine->id][value->id] = carrier->has_changed = true;
    if (value->op == IR_PARAMETER) carrier->parameters[routine->id][value->constant] = true;
    if (value->op == IR_RESULT) carrier->results[value->args[0]->callee->id][value->constant] = true;
    if (value->op == IR_LOAD) need_shadow(carrier, routine, value);
    for (uint32_t i = 0; i < value->arg_count; i++)
        if (pointer_passes(value, i)) need(carrier, routine, value->args[i]);
}

/* A plain byte that is stored through a pointer leaves the shadow alone, or FillChar would double all that it touches.
 */
static bool writes_shadow(const Carrier *carrier, const IrRoutine *routine, const IrValue *store) {
    if (!store->object && store->args[0]->width == 8 && !pointer_targets(carrier->flow, routine, store->args[0]))
        return false;
    Reach reach = pointer_reach(carrier->flow, routine, store);
    for (const IrObject *object; (object = reach_next(&reach));) {
        if (!carrier->holders[object->id] || object->storage == IR_ROM) continue;
        ARRAY_FOR (place, &carrier->holders[object->id]->places)
            if (grids_meet(*place, reach.grid)) return true;
    }
    return false;
}

/* What a side of a comparison may point into. */
typedef struct {
    const IrObject *some;
    bool has_several, has_banked, has_pieces;
} Side;

static Side side_of(const Carrier *carrier, const IrRoutine *routine, const IrValue *value) {
    Side side = {0};
    Reach reach = pointer_reach_of(carrier->flow, pointer_targets(carrier->flow, routine, value));
    for (const IrObject *object; (object = reach_next(&reach));) {
        side.has_several |= side.some != NULL;
        side.some = object;
        side.has_banked |= is_banked(object);
        side.has_pieces |= carrier->banks->cuts[object->id] != 0;
    }
    return side;
}

/* In `P - Start < Size`, it is P and Start that are compared. */
static const IrValue *difference_in(const IrValue *value) {
    while (value->op == IR_ZEXT || value->op == IR_SEXT || (value->op == IR_TRUNC && value->width >= 16) ||
           ((value->op == IR_ADD || value->op == IR_SUB) && ir_is_constant(value->args[1])))
        value = value->args[0];
    return value->op == IR_SUB ? value : NULL;
}

static bool is_equality(const IrValue *test) { return test->op == IR_EQ || test->op == IR_NE; }

/* Constants in different banks can have the same address, and the made-up address of a piece can be anything's. */
static bool compares_banks(const Carrier *carrier, const IrRoutine *routine, const IrValue *test) {
    if (!ir_has(test, IR_TRAIT_COMPARES) || test->args[0]->width < 16) return false;
    Side left = side_of(carrier, routine, test->args[0]), right = side_of(carrier, routine, test->args[1]);
    if (!left.some != !right.some) {
        const IrValue *difference = difference_in(test->args[!left.some]);
        if (!difference) return false;
        left = side_of(carrier, routine, difference->args[0]);
        right = side_of(carrier, routine, difference->args[1]);
    }
    if (!left.some || !right.some || (left.some == right.some && !left.has_several && !right.has_several)) return false;
    /* Order has to be the same wherever it is asked. */
    return is_equality(test) ? (left.has_banked && right.has_banked) || left.has_pieces || right.has_pieces
                             : left.has_banked || right.has_banked;
}

/* Returns whether the load can read a constant outside the fixed bank. */
static bool describe_load(const Carrier *carrier, const IrRoutine *routine, IrValue *load, FarLoad *far) {
    *far = (FarLoad){.load = load};
    uint32_t count = 0;
    Reach reach = far->reach = pointer_reach(carrier->flow, routine, load);
    for (IrObject *object; (object = reach_next(&reach));) {
        if (object->storage != IR_ROM || object->placement == IR_FIXED) continue;
        far->object = count++ ? NULL : object;
        far->may_read_pieces |= carrier->banks->cuts[object->id] != 0;
    }
    /* A made-up address could be taken for one in RAM. */
    if (far->may_read_pieces && !load->object) far->object = NULL;
    far->follows_pointer = count && !far->object;
    return count;
}

static void find_needs_of(Carrier *carrier, const IrRoutine *routine, IrValue *value, bool is_first_round) {
    FarLoad far;
    if (is_first_round && value->op == IR_LOAD && describe_load(carrier, routine, value, &far) && far.follows_pointer)
        need(carrier, routine, value->args[1]);
    for (uint32_t i = 0; i < value->arg_count; i++)
        if ((value->op == IR_CALL && carrier->parameters[value->callee->id][i]) ||
            (value->op == IR_RETURN && carrier->results[routine->id][i]) ||
            (is_first_round && compares_banks(carrier, routine, value)))
            need(carrier, routine, value->args[i]);
    if (value->op != IR_STORE || !writes_shadow(carrier, routine, value)) return;
    share_distance(carrier, pointer_reach(carrier->flow, routine, value));
    need(carrier, routine, value->args[0]);
}

static void find_needs(Carrier *carrier) {
    IrProgram *program = carrier->banks->program;
    Arena *arena = carrier->banks->arena;
    carrier->far = bitset_create(arena, carrier->flow->objects.count);
    ARRAY_FOR (object, &carrier->flow->objects)
        if (is_banked(*object) && (*object)->placement == IR_FAR)
            bitset_add(carrier->far, carrier->flow->numbers[(*object)->id]);
    carrier->holders = ARENA_ARRAY(arena, Holder *, program->object_count);
    carrier->loads.count = 0;
    IR_FOR_ROUTINES (routine, program) {
        carrier->values[routine->id] = ARENA_ARRAY(arena, bool, routine->value_count);
        carrier->parameters[routine->id] = ARENA_ARRAY(arena, bool, routine->parameters.count);
        carrier->results[routine->id] = ARENA_ARRAY(arena, bool, routine->results.count);
    }
    for (bool is_first_round = true; is_first_round || carrier->has_changed; is_first_round = false) {
        carrier->has_changed = false;
        IR_FOR_ROUTINES (routine, program)
            IR_FOR_BLOCKS (block, routine)
                for (IrValue *value = block->first; value; value = value->next)
                    find_needs_of(carrier, routine, value, is_first_round);
    }
}

/* Where shadows would cost too much, what the pointers lead to goes in bank 0, and needs none. */
static bool drop_dear_shadows(Carrier *carrier) {
    bool has_dropped = false;
    ARRAY_FOR (each, &carrier->loads) {
        const Holder *holder = shared_holder(carrier, each->routine, each->load);
        Reach targets = pointer_reach_of(carrier->flow, pointer_targets(carrier->flow, each->routine, each->load)),
              counted = targets;
        uint32_t bytes = 0, ram_growth = holder->ram_count * holder->distance;
        for (const IrObject *object; (object = reach_next(&counted));) bytes += is_banked(object) ? object->size : 0;
        if (!holder->is_impossible &&
            ram_growth <= (bytes <= CHEAP_TARGET_BYTES ? CHEAP_RAM_GROWTH : MOST_RAM_GROWTH) &&
            2 * holder->distance <= LARGEST_SHARED_BYTES && holder->rom_count * holder->distance <= MOST_ROM_GROWTH)
            continue;
        for (IrObject *object; (object = reach_next(&targets));) {
            if (object->placement != IR_FAR) continue;
            object->placement = IR_IN_BANK_0;
            carrier->banks->cuts[object->id] = 0;
            has_dropped = true;
        }
    }
    return has_dropped;
}

static void add_shadow(Carrier *carrier, IrObject *object) {
    Banks *banks = carrier->banks;
    Arena *arena = banks->program->arena;
    uint32_t distance = root_of(carrier->holders[object->id])->distance, size = object->size;
    object->size += distance;
    /* As a global it starts as zeros, whatever wrote the numbers in it. */
    if (object->storage == IR_LOCAL && object->escapes && !object->owner->is_recursive) object->storage = IR_GLOBAL;
    if (object->storage != IR_ROM) return;
    uint8_t *data = ARENA_ARRAY(arena, uint8_t, object->size);
    if (object->data) memcpy(data, object->data, size);
    object->data = data;
    for (uint32_t i = 0, count = object->relocations.count; i < count; i++) {
        IrRelocation pointer = object->relocations.items[i];
        data[pointer.offset + distance] = banks->cuts[pointer.target->id];
        if (is_banked(pointer.target) && pointer.target->placement == IR_FAR && !banks->cuts[pointer.target->id])
            ARRAY_PUSH(arena, &object->relocations,
                       (IrRelocation){pointer.offset + distance, banks_stand_in(banks->program, pointer.target), 0,
                                      IR_WHOLE_ADDRESS});
    }
}

static uint32_t companion_number(const bool *has_companion, uint32_t count, uint32_t number) {
    for (uint32_t i = 0; i < number; i++) count += has_companion[i];
    return count;
}

static IrValue *access_shadow(Carrier *carrier, IrValue *access) {
    IrValue *shadow = ir_value_clone(carrier->routine, access);
    shadow->offset += (int32_t)shared_holder(carrier, carrier->routine, access)->distance;
    shadow->width = access->op == IR_LOAD ? 8 : 0;
    shadow->span = 0;
    shadow->name = NULL;
    ir_insert(access->block, access->next, shadow);
    return shadow;
}

static IrValue *companion(Carrier *carrier, IrValue *value) {
    IrRoutine *routine = carrier->routine;
    if (!carrier->values[routine->id][value->id]) return ir_constant(routine, 8, 0);
    IrValue **made = &carrier->companions[value->id];
    if (*made) return *made;
    if (value->op == IR_ADDRESS) return *made = banks_companion_of(carrier->banks, routine, value->object);
    if (value->op == IR_LOAD) return *made = access_shadow(carrier, value);
    IrBuilder builder = {routine, value->block, value->next, value->origin};
    if (value->op == IR_PARAMETER)
        return *made =
                   ir_parameter(&builder, companion_number(carrier->parameters[routine->id],
                                                           carrier->parameter_counts[routine->id], value->constant));
    if (value->op == IR_RESULT) {
        uint32_t callee = value->args[0]->callee->id;
        return *made = ir_result(
                   &builder, value->args[0],
                   companion_number(carrier->results[callee], carrier->result_counts[callee], value->constant), 8);
    }
    if (value->op == IR_PHI) {
        IrValue *phi = *made = ir_phi(routine, value->block, 8, value->origin);
        ARRAY_PUSH(carrier->banks->arena, &carrier->phis, phi);
        for (uint32_t i = 0; i < value->arg_count; i++) phi->args[i] = companion(carrier, value->args[i]);
        return phi;
    }
    /* Both ends of a midpoint lie in one bank. */
    if (pointer_halved_sum(value)) return *made = companion(carrier, pointer_halved_sum(value)->args[0]);
    if (value->op != IR_ADD && value->op != IR_SUB && value->op != IR_OR && value->op != IR_XOR)
        return *made = companion(carrier, value->args[0]);
    IrValue *terms[2];
    for (uint32_t i = 0; i < 2; i++)
        terms[i] = pointer_passes(value, i) ? companion(carrier, value->args[i]) : ir_constant(routine, 8, 0);
    /* A way round a loop may have led back here. */
    builder.before = value->next;
    return *made ? *made : (*made = ir_binary(&builder, value->op, terms[0], terms[1]));
}

static void pass_companions(Carrier *carrier, IrValue *value, const bool *has_companion) {
    IrValues args = {0};
    for (uint32_t i = 0; i < value->arg_count; i++) ARRAY_PUSH(carrier->banks->arena, &args, value->args[i]);
    for (uint32_t i = 0; i < value->arg_count; i++)
        if (has_companion[i]) ARRAY_PUSH(carrier->banks->arena, &args, companion(carrier, value->args[i]));
    ir_set_args(carrier->routine, value, args.count, args.items);
}

/* The bank becomes the highest part of each side. */
static void order_by_banks_too(Carrier *carrier, IrValue *test) {
    bool is_signed = test->op == IR_SLT || test->op == IR_SGE;
    /* Wider values may be sums of addresses, or below 0. */
    uint32_t shift = test->args[0]->width == 16 && !is_signed ? 16 : 20;
    for (uint32_t i = 0; i < 2; i++) {
        IrValue *bank = companion(carrier, test->args[i]);
        IrBuilder builder = ir_builder_before(carrier->routine, test);
        test->args[i] =
            ir_binary(&builder, shift == 16 ? IR_OR : IR_ADD, ir_resize(&builder, test->args[i], 32, is_signed),
                      ir_binary_constant(&builder, IR_SHL, ir_resize(&builder, bank, 32, false), shift));
    }
}

/* Nil is nil, whatever was last in its shadow. */
static void compare_banks_too(Carrier *carrier, IrValue *test) {
    IrValue *left = test->args[0], *right = test->args[1], *first = companion(carrier, left),
            *second = companion(carrier, right);
    IrBuilder builder = ir_builder_before(carrier->routine, test);
    bool is_difference = difference_in(left) || difference_in(right);
    IrValue *is_nil = is_difference ? ir_constant(carrier->routine, 8, 0)
                                    : ir_resize(&builder, ir_binary_constant(&builder, IR_EQ, left, 0), 8, false);
    IrValue *banks_differ = ir_binary(&builder, IR_AND, ir_binary(&builder, IR_XOR, first, second),
                                      ir_binary_constant(&builder, IR_SUB, is_nil, 1));
    test->args[0] = ir_binary(&builder, IR_OR, ir_binary(&builder, IR_XOR, left, right),
                              ir_resize(&builder, banks_differ, left->width, false));
    test->args[1] = ir_constant(carrier->routine, left->width, 0);
}

/* A pointer that walks keeps its bank, and a loop has to see that in order to select it just once. */
static void remove_plain_phis(Carrier *carrier) {
    for (bool has_removed = true; has_removed;) {
        has_removed = false;
        ARRAY_FOR (each, &carrier->phis) {
            IrValue *phi = *each, *only = NULL;
            bool is_plain = !phi->replacement;
            for (uint32_t i = 0; is_plain && i < phi->arg_count; i++) {
                IrValue *arg = ir_resolved(phi->args[i]);
                is_plain = arg == phi || !only || arg == only;
                if (arg != phi) only = arg;
            }
            if (!is_plain || !only) continue;
            ir_replace(phi, only);
            has_removed = true;
        }
    }
    ir_resolve_all(carrier->routine);
}

static void rewrite(Carrier *carrier, IrRoutine *routine) {
    Arena *arena = carrier->banks->arena;
    carrier->routine = routine;
    carrier->companions = ARENA_ARRAY(arena, IrValue *, routine->value_count);
    carrier->phis.count = 0;
    IrValues values = {0};
    IR_FOR_BLOCKS (block, routine)
        for (IrValue *value = block->first; value; value = value->next)
            if (ir_is_access(value) || ir_has(value, IR_TRAIT_EFFECT | IR_TRAIT_COMPARES))
                ARRAY_PUSH(arena, &values, value);
    FarLoads found = {0}, *loads = &carrier->banks->loads[routine->id];
    ARRAY_FOR (each, &values) {
        IrValue *value = *each;
        FarLoad far;
        if (value->op == IR_LOAD && describe_load(carrier, routine, value, &far)) {
            if (far.follows_pointer) far.bank = companion(carrier, value->args[1]);
            ARRAY_PUSH(arena, &found, far);
        }
        if (value->op == IR_CALL) pass_companions(carrier, value, carrier->parameters[value->callee->id]);
        if (value->op == IR_RETURN) pass_companions(carrier, value, carrier->results[routine->id]);
        if (compares_banks(carrier, routine, value))
            (is_equality(value) ? compare_banks_too : order_by_banks_too)(carrier, value);
        if (value->op != IR_STORE || !writes_shadow(carrier, routine, value)) continue;
        IrValue *bank = companion(carrier, value->args[0]);
        access_shadow(carrier, value)->args[0] = bank;
    }
    remove_plain_phis(carrier);
    ARRAY_FOR (far, &found) {
        if (far->bank) far->bank = ir_resolved(far->bank);
        ARRAY_PUSH(arena, loads, *far);
        if ((far->load = carrier->companions[far->load->id])) ARRAY_PUSH(arena, loads, *far);
    }
}

static uint32_t add_widths(Arena *arena, IrWidths *widths, const bool *has_companion) {
    uint32_t count = widths->count;
    /* A clone for another context shares the array. */
    widths->capacity = count;
    for (uint32_t i = 0; i < count; i++)
        if (has_companion[i]) ARRAY_PUSH(arena, widths, 8);
    return count;
}

void banks_add_companions(Banks *banks) {
    IrProgram *program = banks->program;
    uint32_t count = program->routine_count;
    Carrier carrier = {.banks = banks,
                       .flow = &banks->flow,
                       .values = ARENA_ARRAY(banks->arena, bool *, count),
                       .parameters = ARENA_ARRAY(banks->arena, bool *, count),
                       .results = ARENA_ARRAY(banks->arena, bool *, count),
                       .parameter_counts = ARENA_ARRAY(banks->arena, uint32_t, count),
                       .result_counts = ARENA_ARRAY(banks->arena, uint32_t, count)};
    do find_needs(&carrier);
    while (drop_dear_shadows(&carrier));
    for (uint32_t i = 0, object_count = program->objects.count; i < object_count; i++)
        if (carrier.holders[program->objects.items[i]->id]) add_shadow(&carrier, program->objects.items[i]);
    IR_FOR_ROUTINES (routine, program) {
        carrier.parameter_counts[routine->id] =
            add_widths(program->arena, &routine->parameters, carrier.parameters[routine->id]);
        carrier.result_counts[routine->id] =
            add_widths(program->arena, &routine->results, carrier.results[routine->id]);
    }
    IR_FOR_ROUTINES (routine, program) rewrite(&carrier, routine);
}
