/* The steps for each routine, callees first, and how much effort and ROM each block deserves. */
#include "compiler/gen/gen.h"

#include <math.h>

#include "compiler/gen/layout/shrink.h"
#include "compiler/ir/edit.h"
#include "compiler/opt/pipeline.h"

/* The search is wide for this many of the most frequent values, and fairly wide for this many. */
enum { HOT_VALUES = 500, WARM_VALUES = 2500, FREQUENCY_CLASSES = 64 };
static const float LEAST_BYTE_PRICE = 12;

static void set_thresholds(Generator *generator, const IrProgram *program) {
    uint32_t counts[FREQUENCY_CLASSES] = {0}, total = 0;
    IR_FOR_ROUTINES (routine, program)
        IR_FOR_BLOCKS (block, routine) {
            int class = MIN(MAX(ilogbf(routine->frequency * block->frequency + 1), 0), FREQUENCY_CLASSES - 1);
            for (const IrValue *value = block->first; value; value = value->next) counts[class]++;
        }
    generator->hot_frequency = generator->warm_frequency = INFINITY;
    for (int class = FREQUENCY_CLASSES - 1; class >= 0; class --) {
        if (generator->options.level == OPT_SIZE ? total + counts[class] / 2 <= WARM_VALUES
                                                 : class >= 3 && total + counts[class] / 3 <= HOT_VALUES)
            generator->hot_frequency = ldexpf(1, class) - 1;
        if (total + counts[class] / 2 <= WARM_VALUES) generator->warm_frequency = ldexpf(1, class) - 1;
        total += counts[class];
    }
}

Effort work_effort(const Work *work, const IrBlock *block) {
    float frequency = work->routine->frequency * block->frequency;
    if (work->generator->options.level == OPT_NONE) return (Effort){.beam = 1, .entries = 1, .exits = 1, .rounds = 1};
    if (frequency >= work->generator->hot_frequency)
        return (Effort){.beam = 14, .entries = 5, .exits = 6, .rounds = MOST_SEARCH_ROUNDS};
    if (frequency >= work->generator->warm_frequency) return (Effort){.beam = 5, .entries = 2, .exits = 3, .rounds = 2};
    return (Effort){.beam = 2, .entries = 1, .exits = 1, .rounds = 1};
}

float gen_byte_price(const IrProgram *program) { return MAX(LEAST_BYTE_PRICE, program->byte_price); }

float generator_cycle_price(const Generator *generator, float frequency) {
    float runs = frequency / generator->byte_price;
    return generator->options.level == OPT_SPEED ? 0.05f + runs : 0.02f + MIN(runs / 80, 0.6f);
}

float work_cycle_price(const Work *work, const IrBlock *block) {
    return generator_cycle_price(work->generator, work->routine->frequency * block->frequency);
}

void code_keep_lines(Code *code, Lines lines) {
    /* Later steps add a few labels. */
    if (lines.count > code->lines.capacity) {
        code->lines.capacity = lines.count + lines.count / 16;
        code->lines.items = ARENA_ARRAY(code->routine->program->arena, IrAsmLine, code->lines.capacity);
    }
    code->lines.count = 0;
    ARRAY_FOR (line, &lines) code->lines.items[code->lines.count++] = *line;
}

static void generate(const Generator *generator, Code *code, Arena scratch) {
    Work work = {.generator = generator, .routine = code->routine, .arena = &scratch};
    work.lends_pointers = code->lends_pointers =
        generator->options.zero_page == ZERO_PAGE_LENT && work.routine->context == IR_CONTEXT_MAIN;
    if (work.routine->native) {
        gen_copy_native(&work, code);
        return;
    }
    gen_demote_phis(&work);
    gen_prepare(&work);
    /* The scheduler would move a pin up to where its byte is made. */
    if (!work.lends_pointers) gen_pin_pointers(&work);
    gen_schedule(&work);
    gen_use_overflow_flag(&work);
    if (work.lends_pointers) gen_pin_pointers(&work);
    gen_copy_early(&work);
    gen_defer_loads(&work);
    gen_assign_homes(&work);
    Runs runs = gen_select(&work);
    if (generator->options.level != OPT_NONE) gen_polish(&work, runs);
    gen_lay_out(&work, runs, code);
    gen_finish(&work, code);
    gen_assign_slots(&work, code);
}

static Code *shrink(const Generator *generator, IrProgram *program, Code *codes, Arena scratch) {
    enum { ROUNDS = 2 };
    for (unsigned round = 0; round < (generator->options.level == OPT_SIZE ? ROUNDS : 1); round++) {
        for (uint32_t i = 0; i < program->routines.count; i++)
            if (shrink_applies_to(&codes[i])) shrink_merge_tails(generator, &codes[i], scratch);
        codes = shrink_outline(generator, program, codes, scratch);
    }
    for (uint32_t i = 0; i < program->routines.count; i++)
        if (shrink_applies_to(&codes[i])) shrink_jumps(&codes[i], scratch);
    return codes;
}

/* Only a recursive routine is called before it has chosen its own. */
static Convention first_convention(const IrRoutine *routine) {
    Convention convention = {.parameters =
                                 ARENA_ARRAY(routine->program->arena, struct Passing, routine->parameters.count),
                             .clobbers = CPU_A | CPU_X | CPU_Y};
    for (uint32_t i = 0; i < routine->parameters.count; i++)
        convention.parameters[i].how = routine->is_recursive ? (Register)i : NOT_PASSED;
    return convention;
}

static void count_testers(const Generator *generator, const IrRoutine *routine) {
    IR_FOR_BLOCKS (block, routine)
        for (const IrValue *value = block->first; value; value = value->next) {
            if (value->op != IR_CALL) continue;
            const IrValue *flag = ir_branch_flag(block);
            bool tests = flag && ir_has(flag, IR_TRAIT_COMPARES) && flag->args[0] == value->next &&
                         flag->args[0]->op == IR_RESULT && !flag->args[0]->constant && ir_is(flag->args[1], 0);
            generator->conventions[value->callee->id].testers += tests ? 1 : -1;
        }
}

Code *gen_program(IrProgram *program, GenOptions options, Arena scratch) {
    Generator generator = {.options = options,
                           .byte_price = gen_byte_price(program),
                           .conventions = ARENA_ARRAY(program->arena, Convention, program->routine_count),
                           .jump_pointers = ARENA_ARRAY(&scratch, IrObject *, IR_CONTEXT_COUNT)};
    set_thresholds(&generator, program);
    gen_place_zero_page(program, options, scratch);
    IR_FOR_ROUTINES (routine, program) {
        ir_renumber(routine);
        if (routine->value_count > GEN_MOST_VALUES) return NULL;
        generator.conventions[routine->id] = first_convention(routine);
    }
    IR_FOR_ROUTINES (routine, program) count_testers(&generator, routine);
    Code *codes = ARENA_ARRAY(program->arena, Code, program->routines.count);
    for (uint32_t i = 0; i < program->routines.count; i++) {
        codes[i].routine = program->routines.items[i];
        Generator own = generator;
        own.options.level = opt_level_of(codes[i].routine, options.level);
        if (codes[i].routine->context != IR_CONTEXT_MAIN) own.byte_price = LEAST_BYTE_PRICE;
        generate(&own, &codes[i], scratch);
    }
    return options.level != OPT_NONE ? shrink(&generator, program, codes, scratch) : codes;
}
