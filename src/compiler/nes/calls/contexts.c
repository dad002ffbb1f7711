/* Works out when each call of the library can run, and refuses those that an NMI must not make. */
#include "compiler/nes/rules.h"

typedef ARRAY(Routine *) Routines;

/* The user's routines that some roots lead to. */
typedef struct {
    const CallSite **way_in; /* By routine: a call that reaches it. */
    bool *is_reached;
    Routines list;
    uint32_t followed_count;
} Reach;

static Reach reach_create(Checker *checker) {
    uint32_t count = checker->program->routines.count;
    return (Reach){.way_in = ARENA_ARRAY(checker->arena, const CallSite *, count),
                   .is_reached = ARENA_ARRAY(checker->arena, bool, count)};
}

static void reach_add(Checker *checker, Reach *reach, Routine *routine, const CallSite *way_in) {
    if (reach->is_reached[routine->id] || routine->symbol->module->is_library) return;
    reach->is_reached[routine->id] = true;
    reach->way_in[routine->id] = way_in;
    ARRAY_PUSH(checker->arena, &reach->list, routine);
}

static void follow_calls(Checker *checker, Reach *reach) {
    while (reach->followed_count < reach->list.count) {
        const Routine *routine = reach->list.items[reach->followed_count++];
        ARRAY_FOR (site, &routine->calls)
            if ((*site)->expr->kind == EXPR_CALL) reach_add(checker, reach, (*site)->callee, *site);
    }
}

const bool *nes_routines_reached(Checker *checker, Routine *root) {
    Reach reach = reach_create(checker);
    reach_add(checker, &reach, root, NULL);
    follow_calls(checker, &reach);
    return reach.is_reached;
}

NesCalls nes_calls_in_loop(Checker *checker, const ClosedLoop *loop) {
    Reach reach = reach_create(checker);
    NesCalls calls = {0};
    for (uint32_t i = 0; i <= reach.list.count; i++) {
        const Routine *routine = i ? reach.list.items[i - 1] : loop->routine;
        if (routine->calls_indirectly) return (NesCalls){0};
        uint32_t first = i ? 0 : loop->first_call, count = i ? routine->calls.count : loop->call_count;
        for (uint32_t j = first; j < first + count; j++) {
            const CallSite *site = routine->calls.items[j];
            if (site->expr->kind != EXPR_CALL) continue;
            reach_add(checker, &reach, site->callee, site);
            if (site->callee->symbol->module->whole == checker->rules->unit)
                ARRAY_PUSH(checker->arena, &calls, (NesCall){site, site->callee->symbol, WHEN_LIVE});
        }
    }
    return calls;
}

/* A call through a variable may lead to any routine whose address is taken. Returns whether there is one. */
static bool follow_variables(Checker *checker, Reach *reach, bool calls_indirectly) {
    ARRAY_FOR (routine, &reach->list) calls_indirectly |= (*routine)->calls_indirectly;
    if (!calls_indirectly) return false;
    ARRAY_FOR (site, &checker->program->calls)
        if ((*site)->expr->kind == EXPR_ROUTINE) reach_add(checker, reach, (*site)->callee, *site);
    follow_calls(checker, reach);
    return true;
}

static void mark(Checker *checker, Reach *reach, bool calls_indirectly, When when) {
    calls_indirectly = follow_variables(checker, reach, calls_indirectly);
    ARRAY_FOR (call, &checker->rules->calls) {
        const CallSite *site = call->site;
        if (site->expr->kind == EXPR_CALL ? reach->is_reached[site->caller->id] : calls_indirectly) call->when |= when;
    }
}

static void refuse_in_vblank(Checker *checker, const NesHook *hook, const Reach *reach) {
    ARRAY_FOR (call, &checker->rules->calls) {
        const CallSite *site = call->site;
        if (site->expr->kind != EXPR_CALL || !reach->is_reached[site->caller->id]) continue;
        if (symbol_attribute(call->callee, ATTRIBUTE_IN_VBLANK) || symbol_attribute(call->callee, ATTRIBUTE_SETUP_ONLY))
            continue;
        Diag *diag = report(checker, DIAG_UNSAFE_IN_VBLANK, site->expr->span, "nes.%s cannot run inside the NMI",
                            call->callee->name->text);
        const CallSite *way_in = reach->way_in[site->caller->id];
        if (way_in) diag_note(diag, way_in->expr->span, "the VBlank callback gets there through this call");
        diag_note(diag, hook->span, "'%s' becomes the VBlank callback here", hook->callback->symbol->name->text);
        diag_remedy(diag, "call it from the main block or the update callback; a VBlank callback may set colours "
                          "and the scroll");
    }
}

static void mark_vblank(Checker *checker) {
    ARRAY_FOR (hook, &checker->rules->hooks) {
        if (!attribute_says(hook->registrar, ATTRIBUTE_HOOK, "vblank")) continue;
        Reach reach = reach_create(checker);
        reach_add(checker, &reach, hook->callback, NULL);
        follow_calls(checker, &reach);
        refuse_in_vblank(checker, hook, &reach);
        mark(checker, &reach, false, WHEN_IN_VBLANK);
    }
}

/* The main block's calls are in the order of evaluation, so the setup is those before nes.run. */
static void mark_before_run(Checker *checker) {
    const Program *program = checker->program;
    Reach reach = reach_create(checker);
    ARRAY_FOR (module, &program->modules)
        if (*module != program->main && (*module)->body) reach_add(checker, &reach, (*module)->body, NULL);
    ARRAY_FOR (site, &program->main->body->calls) {
        if (checker->rules->run && *site == checker->rules->run->site) break;
        if ((*site)->expr->kind == EXPR_CALL) reach_add(checker, &reach, (*site)->callee, *site);
    }
    follow_calls(checker, &reach);
    mark(checker, &reach, program->main->body->calls_indirectly, WHEN_BEFORE_RUN);
}

void nes_sort_calls(Checker *checker) {
    NesRules *nes = checker->rules;
    ARRAY_FOR (site, &checker->program->calls) {
        Symbol *callee = (*site)->callee->symbol;
        if (callee->module->whole == nes->unit)
            ARRAY_PUSH(checker->arena, &nes->calls, (NesCall){*site, callee, WHEN_LIVE});
    }
    ARRAY_FOR (call, &nes->calls) {
        if (call->site->caller != checker->program->main->body || call->site->expr->kind != EXPR_CALL) continue;
        if (!nes->run) call->when = WHEN_IN_SETUP | WHEN_BEFORE_RUN;
        if (!nes->run && symbol_attribute(call->callee, ATTRIBUTE_STARTS_PICTURE)) nes->run = call;
    }
    if (checker->program->main->body) mark_before_run(checker);
    mark_vblank(checker);
}
