#include "compiler/driver/compile.h"

#include "compiler/check/check.h"
#include "compiler/lower/front_end.h"

/* All of an attempt lives in an arena of its own. */
typedef struct {
    Arena *arena;
    Diags diags;
    Compiled compiled;
    Outcome outcome;
} Attempt;

static Checker *check(Arena *arena, Diags *diags, const CompileOptions *options) {
    return front_end_check(
        arena, diags,
        &(FrontEndOptions){options->source_path, &options->assets, options->reader, options->accepts_unit});
}

IrProgram *compile_to_ir(Arena *arena, Diags *diags, const CompileOptions *options) {
    Checker *checker = check(arena, diags, options);
    return checker ? front_end_lower(checker, &(StopPlan){0}, arena) : NULL;
}

/* Whether to fall back on an attempt, unless a later one fits. A ROM that is late for VBlank is better than none. And
 * why a program does not fit its banks says more than why it does not fit without them. */
static bool is_fallback(const Attempt *attempt, const Plan *next) {
    return attempt->outcome.result == ATTEMPT_LATE || next->banks == OPT_BANKS_IF_FORCED;
}

static Attempt make_attempt(Arena *arena, Checker *checker, Plan *plan, BackEndOptions options, Sources *sources,
                            Arena scratch) {
    Attempt attempt = {.arena = ARENA_NEW(arena, Arena), .outcome.result = ATTEMPT_FAILED};
    *attempt.arena = arena_split(arena);
    attempt.diags = (Diags){.arena = attempt.arena, .sources = sources};
    /* The back end uses up the IR. It is lowered afresh, not copied, so that a program that fits at once never has two
     * in memory. */
    StopPlan *stops = arena_copy(attempt.arena, &(StopPlan){.request = options.debug}, 1, sizeof *stops);
    IrProgram *program = front_end_lower(checker, stops, attempt.arena);
    if (!program) return attempt;
    debug_expose_variables(program, stops);
    attempt.outcome = back_end_run(program, plan, options, &attempt.compiled, &attempt.diags, scratch);
    attempt.compiled.stops = stops;
    return attempt;
}

static Attempt fit(Arena *arena, Checker *checker, const CompileOptions *options, Sources *sources, Arena scratch) {
    BackEndOptions back_end = {.allows_unofficial_opcodes = options->allows_unofficial_opcodes,
                               .keeps_ir = options->keeps_ir,
                               .debug = options->debug};
    Plan plan = {.level = options->level};
    Attempt fallback = {0};
    for (;;) {
        Attempt attempt = make_attempt(arena, checker, &plan, back_end, sources, scratch);
        if (attempt.outcome.result == ATTEMPT_FITS) return attempt;
        if (!plan_revise(&plan, &attempt.outcome)) {
            bool is_only_rom = attempt.outcome.result == ATTEMPT_LATE && fallback.outcome.result != ATTEMPT_LATE;
            return fallback.arena && !is_only_rom ? fallback : attempt;
        }
        if (is_fallback(&attempt, &plan) && fallback.outcome.result != ATTEMPT_LATE)
            fallback = attempt;
        else
            arena_destroy(attempt.arena);
    }
}

bool compile(Arena *arena, Diags *diags, const CompileOptions *options, Compiled *compiled) {
    Checker *checker = check(arena, diags, options);
    if (!checker) return false;
    Arena scratch = arena_split(arena);
    Attempt best = fit(arena, checker, options, diags->sources, scratch);
    arena_destroy(&scratch);
    *compiled = best.compiled;
    const Name *name = checked_program(checker)->main->node->name.name;
    compiled->name = name ? name->text : NULL;
    ARRAY_FOR (diag, &best.diags.list) ARRAY_PUSH(diags->arena, &diags->list, *diag);
    diags->error_count += best.diags.error_count;
    diags->warning_count += best.diags.warning_count;
    return !diags->error_count;
}
