#include "compiler/gen/polish/knowledge.h"

#include "compiler/gen/lines.h"

static Register register_among(const IrAsmLine *line, Mnemonic for_a, Mnemonic for_x, Mnemonic for_y) {
    return line->mnemonic == for_a   ? REG_A
           : line->mnemonic == for_x ? REG_X
           : line->mnemonic == for_y ? REG_Y
                                     : REG_COUNT;
}

Register line_loads(const IrAsmLine *line) { return register_among(line, M_LDA, M_LDX, M_LDY); }
Register line_stores(const IrAsmLine *line) { return register_among(line, M_STA, M_STX, M_STY); }
Register line_compares(const IrAsmLine *line) { return register_among(line, M_CMP, M_CPX, M_CPY); }

bool line_transfers(const IrAsmLine *line, Register *to, Register *from) {
    *to = line->mnemonic == M_TAX ? REG_X : line->mnemonic == M_TAY ? REG_Y : REG_A;
    *from = line->mnemonic == M_TXA ? REG_X : line->mnemonic == M_TYA ? REG_Y : REG_A;
    return *to != *from;
}

/* Slots of other routines may lie on top of each other, and a pointer may lead anywhere. */
static Source source_of(const IrAsmLine *line) {
    bool is_plain_memory = line->mode >= MODE_ABS && line->mode <= MODE_ABS_Y && line->object && !line->is_volatile &&
                           line->object->storage != IR_HARDWARE &&
                           (line->object->storage != IR_SLOT || is_stand_in(line->object));
    return is_plain_memory || line->mode == MODE_IMMEDIATE
               ? (Source){line->object, line->number, (uint8_t)line->mode, (uint8_t)line->part, false}
               : (Source){0};
}

static Source number_source(unsigned number) { return (Source){.number = (uint8_t)number, .mode = MODE_IMMEDIATE}; }

static bool sources_equal(const Source *a, const Source *b) {
    return a->mode && a->mode == b->mode && a->object == b->object && a->number == b->number && a->part == b->part;
}

static const Source *find(const Knowledge *knowledge, Register reg, const Source *source) {
    for (unsigned i = 0; i < SOURCES_KEPT; i++)
        if (sources_equal(&knowledge->sources[reg][i], source)) return &knowledge->sources[reg][i];
    return NULL;
}

const Source *knowledge_find(const Knowledge *knowledge, Register reg, const IrAsmLine *line) {
    Source source = source_of(line);
    return find(knowledge, reg, &source);
}

bool knowledge_number(const Knowledge *knowledge, Register reg, uint8_t *number) {
    for (unsigned i = 0; i < SOURCES_KEPT; i++) {
        const Source *source = &knowledge->sources[reg][i];
        *number = (uint8_t)source->number;
        if (source->mode == MODE_IMMEDIATE && !source->object) return true;
    }
    return false;
}

bool knowledge_has_compared(const Knowledge *knowledge, const IrAsmLine *line) {
    Source source = source_of(line);
    return sources_equal(&knowledge->compared_with, &source) &&
           (line_compares(line) == knowledge->compared ||
            knowledge->twins[knowledge->compared] >> line_compares(line) & 1);
}

static bool wants_set(Mnemonic branch) { return branch == M_BCS || branch == M_BEQ || branch == M_BMI; }

FlagValue knowledge_of_branch(const Knowledge *knowledge, Mnemonic branch) {
    FlagValue flag = branch == M_BCC || branch == M_BCS   ? knowledge->carry
                     : branch == M_BEQ || branch == M_BNE ? knowledge->zero
                     : branch == M_BMI || branch == M_BPL ? knowledge->negative
                                                          : FLAG_UNKNOWN;
    return !flag ? FLAG_UNKNOWN : (flag == FLAG_SET) == wants_set(branch) ? FLAG_SET : FLAG_CLEAR;
}

/* The register, and those that equal it, equal the source. With no room, the last one known gives way. */
static void learn(Knowledge *knowledge, Register reg, Source source) {
    for (Register each = 0; source.mode && each < REG_COUNT; each++) {
        if (each != reg && !(knowledge->twins[reg] >> each & 1)) continue;
        Source *sources = knowledge->sources[each];
        unsigned at = 0;
        while (at < SOURCES_KEPT && !sources_equal(&sources[at], &source)) at++;
        if (at == SOURCES_KEPT)
            for (at = 0; at + 1 < SOURCES_KEPT && sources[at].mode;) at++;
        sources[at] = source;
    }
}

static bool may_change(const Source *source, const IrAsmLine *store) {
    if (!source->object || source->mode == MODE_IMMEDIATE) return false;
    IrStorage storage = source->object->storage;
    /* A store to hardware may select a bank. Around a volatile one, an interrupt may take its turn at the rest. */
    if (store->mode > MODE_ABS_Y || store->is_volatile || store->object->storage == IR_HARDWARE)
        return storage != IR_SLOT;
    if (source->object == store->object) return source->mode != store->mode || source->number == store->number;
    return storage == IR_LOCAL && store->object->storage == IR_LOCAL;
}

static void forget_memory(Knowledge *knowledge, const IrAsmLine *store) {
    bool is_slot = store->mode == MODE_ABS && store->object->storage == IR_SLOT;
    for (Register reg = 0; reg < REG_COUNT; reg++)
        for (Source *source = knowledge->sources[reg]; source < knowledge->sources[reg] + SOURCES_KEPT; source++) {
            if (may_change(source, store)) *source = (Source){0};
            source->may_be_overwritten |= is_slot && is_stand_in(source->object) && source->object != store->object;
        }
    if (may_change(&knowledge->compared_with, store)) knowledge->compared_with = (Source){0};
}

static bool is_indexed_by(const Source *source, Register reg) {
    return reg != REG_A && source->mode == (reg == REG_X ? MODE_ABS_X : MODE_ABS_Y);
}

static void forget_register(Knowledge *knowledge, Register reg) {
    for (Register each = 0; each < REG_COUNT; each++) {
        knowledge->twins[each] &= (uint8_t)(each == reg ? 0 : ~(1u << reg));
        for (Source *source = knowledge->sources[each]; source < knowledge->sources[each] + SOURCES_KEPT; source++)
            if (each == reg || is_indexed_by(source, reg)) *source = (Source){0};
    }
    knowledge->described &= (uint8_t) ~(1u << reg);
    if (knowledge->compared == reg || is_indexed_by(&knowledge->compared_with, reg))
        knowledge->compared_with = (Source){0};
}

void knowledge_forget_flags(Knowledge *knowledge) {
    knowledge->described = knowledge->carry = knowledge->zero = knowledge->negative = 0;
    knowledge->compared_with = (Source){0};
}

static void describe(Knowledge *knowledge, Register reg) {
    uint8_t number;
    knowledge->described = (uint8_t)(1u << reg | knowledge->twins[reg]);
    if (!knowledge_number(knowledge, reg, &number)) return;
    knowledge->zero = number ? FLAG_CLEAR : FLAG_SET;
    knowledge->negative = number & 0x80 ? FLAG_SET : FLAG_CLEAR;
}

static void copy_register(Knowledge *knowledge, Register to, Register from) {
    for (unsigned i = 0; i < SOURCES_KEPT; i++) knowledge->sources[to][i] = knowledge->sources[from][i];
    knowledge->twins[to] = (uint8_t)(1u << from | knowledge->twins[from]);
    for (Register each = 0; each < REG_COUNT; each++)
        if (knowledge->twins[to] >> each & 1) knowledge->twins[each] |= (uint8_t)(1u << to);
}

static void forget_what_it_writes(Knowledge *knowledge, const IrAsmLine *line, unsigned writes) {
    if (writes & CPU_MEMORY && line->object) forget_memory(knowledge, line);
    for (Register reg = 0; reg < REG_COUNT; reg++)
        if (writes >> reg & CPU_A) forget_register(knowledge, reg);
    if (writes & CPU_C) knowledge->carry = FLAG_UNKNOWN;
    if (writes & CPU_NZ) knowledge->described = knowledge->zero = knowledge->negative = 0;
    if (writes & (CPU_C | CPU_NZ)) knowledge->compared_with = (Source){0};
}

void knowledge_step(Knowledge *knowledge, const IrAsmLine *line) {
    if (line->is_verbatim || line->routine) {
        *knowledge = (Knowledge){.is_reached = knowledge->is_reached};
        return;
    }
    unsigned writes = line_opcode(line)->writes;
    Source source = source_of(line);
    Register to, from, changed = writes & CPU_A ? REG_A : writes & CPU_X ? REG_X : writes & CPU_Y ? REG_Y : REG_COUNT;
    int step = line->mnemonic == M_INX || line->mnemonic == M_INY   ? 1
               : line->mnemonic == M_DEX || line->mnemonic == M_DEY ? -1
                                                                    : 0;
    uint8_t number;
    if (step && knowledge_number(knowledge, changed, &number)) source = number_source((unsigned)(number + step));
    forget_what_it_writes(knowledge, line, writes);
    if (line_transfers(line, &to, &from)) {
        copy_register(knowledge, to, from);
    } else if (step || line_loads(line) != REG_COUNT) {
        learn(knowledge, changed, source);
    } else if (line_stores(line) != REG_COUNT) {
        learn(knowledge, line_stores(line), source);
    } else if (line_compares(line) != REG_COUNT) {
        knowledge->compared = (uint8_t)line_compares(line);
        knowledge->compared_with = source;
        if (line->mode != MODE_IMMEDIATE || line->object || line->number) return;
        describe(knowledge, line_compares(line));
        knowledge->carry = FLAG_SET;
    } else if (line->mnemonic == M_CLC || line->mnemonic == M_SEC) {
        knowledge->carry = line->mnemonic == M_SEC ? FLAG_SET : FLAG_CLEAR;
    }
    if (changed != REG_COUNT && writes & CPU_NZ) describe(knowledge, changed);
}

void knowledge_assume(Knowledge *knowledge, Mnemonic branch, bool is_taken) {
    uint8_t flag = is_taken == wants_set(branch) ? FLAG_SET : FLAG_CLEAR;
    if (branch == M_BCC || branch == M_BCS) knowledge->carry = flag;
    if (branch == M_BMI || branch == M_BPL) knowledge->negative = flag;
    if (branch != M_BEQ && branch != M_BNE) return;
    knowledge->zero = flag;
    if (flag == FLAG_CLEAR) return;
    for (Register reg = 0; reg < REG_COUNT; reg++)
        if (knowledge->described >> reg & 1) learn(knowledge, reg, number_source(0));
    if (knowledge->compared_with.mode != MODE_IMMEDIATE) return;
    learn(knowledge, knowledge->compared, knowledge->compared_with);
    knowledge->carry = FLAG_SET;
}

static bool keep_bits(uint8_t *bits, uint8_t other) {
    uint8_t old = *bits;
    return (*bits &= other) != old;
}

bool knowledge_meet(Knowledge *knowledge, const Knowledge *other) {
    if (!other->is_reached) return false;
    if (!knowledge->is_reached) {
        *knowledge = *other;
        return true;
    }
    /* A flag's two values have a bit each. */
    bool changed = keep_bits(&knowledge->described, other->described);
    changed |= keep_bits(&knowledge->carry, other->carry);
    changed |= keep_bits(&knowledge->zero, other->zero);
    changed |= keep_bits(&knowledge->negative, other->negative);
    if (knowledge->compared_with.mode &&
        (knowledge->compared != other->compared || !sources_equal(&knowledge->compared_with, &other->compared_with))) {
        knowledge->compared_with = (Source){0};
        changed = true;
    }
    for (Register reg = 0; reg < REG_COUNT; reg++) {
        changed |= keep_bits(&knowledge->twins[reg], other->twins[reg]);
        for (Source *source = knowledge->sources[reg]; source < knowledge->sources[reg] + SOURCES_KEPT; source++) {
            const Source *same = find(other, reg, source);
            if (!source->mode || (same && same->may_be_overwritten <= source->may_be_overwritten)) continue;
            *source = same ? *same : (Source){0};
            changed = true;
        }
    }
    return changed;
}
