/* Values wider than a byte that an interrupt shares: it may come between two of their bytes. */
#include "compiler/nes/rules.h"

typedef struct {
    const Access *wide, *wide_write; /* The first of each outside the interrupt. */
    bool is_written, is_reported;
} MainUse;

typedef struct {
    Checker *checker;
    bool *in_interrupt; /* By routine. */
    ARRAY(const Routine *) handlers;
    MainUse *uses; /* By symbol. */
} Sharing;

static void add_handler(Sharing *sharing, const Routine *routine) {
    if (sharing->in_interrupt[routine->id] || routine->symbol->module->is_library) return;
    sharing->in_interrupt[routine->id] = true;
    ARRAY_PUSH(sharing->checker->arena, &sharing->handlers, routine);
}

static void note_main_uses(Sharing *sharing, const Routine *routine) {
    const NesCall *run = sharing->checker->rules->run;
    Span start = run && run->site->caller == routine ? run->site->expr->span : (Span){0};
    ARRAY_FOR (access, &routine->accesses) {
        if (access->span.file == start.file && access->span.start < start.start) continue;
        MainUse *use = &sharing->uses[access->variable->id];
        use->is_written |= access->is_write;
        if (access->is_wide && !use->wide) use->wide = access;
        if (access->is_wide && access->is_write && !use->wide_write) use->wide_write = access;
    }
}

/* The routines that the main block calls only before nes.run are done when the first NMI comes. */
static void note_live_routines(Sharing *sharing) {
    Checker *checker = sharing->checker;
    const Routine *main = checker->program->main->body;
    bool *is_live = ARENA_ARRAY(checker->arena, bool, checker->program->routines.count), has_run = false;
    ARRAY(const Routine *) live = {0};
    ARRAY_FOR (site, &checker->program->calls) {
        if ((*site)->expr->kind == EXPR_ROUTINE || (has_run && (*site)->caller == main))
            ARRAY_PUSH(checker->arena, &live, (*site)->callee);
        has_run |= *site == checker->rules->run->site;
    }
    ARRAY_FOR (hook, &checker->rules->hooks)
        if (!attribute_says(hook->registrar, ATTRIBUTE_HOOK, "vblank"))
            ARRAY_PUSH(checker->arena, &live, hook->callback);
    note_main_uses(sharing, main);
    while (live.count) {
        const Routine *routine = ARRAY_POP(&live);
        if (is_live[routine->id] || routine->symbol->module->is_library) continue;
        is_live[routine->id] = true;
        note_main_uses(sharing, routine);
        ARRAY_FOR (site, &routine->calls)
            if ((*site)->expr->kind == EXPR_CALL) ARRAY_PUSH(checker->arena, &live, (*site)->callee);
    }
}

static bool reads_flag(const Sharing *sharing, const Access *access) {
    return !access->is_write && access->variable->type->kind == TYPE_BOOLEAN &&
           sharing->uses[access->variable->id].is_written;
}

static bool tests_flag(const Sharing *sharing, const Routine *routine) {
    ARRAY_FOR (access, &routine->accesses)
        if (reads_flag(sharing, access)) return true;
    return false;
}

/* What follows the test of a boolean that the main program sets is taken to be guarded by it. */
static void warn_of_handler(Sharing *sharing, const Routine *routine) {
    for (uint32_t i = 0; i < routine->accesses.count && !reads_flag(sharing, &routine->accesses.items[i]); i++) {
        const Access *access = &routine->accesses.items[i];
        const Symbol *variable = access->variable;
        MainUse *use = &sharing->uses[variable->id];
        const Access *other = access->is_write ? use->wide : use->wide_write;
        if (!access->is_wide || !other || use->is_reported || variable->owner || variable->is_absolute) continue;
        use->is_reported = true;
        Diag *diag = warn(sharing->checker, variable->declaration->switches, DIAG_SHARED_VALUE_TEARS, other->span,
                          "'%s' is wider than a byte, and the NMI may come between its bytes",
                          source_text(sharing->checker, other->span));
        diag_note(diag, access->span, "the VBlank callback %s it here", access->is_write ? "changes" : "reads");
        diag_remedy(diag, "set a boolean while you work on it, and have the callback leave it alone while that is set");
    }
}

void warn_of_tearing(Checker *checker) {
    const Program *program = checker->program;
    if (!checker->rules->run) return;
    Sharing sharing = {.checker = checker,
                       .in_interrupt = ARENA_ARRAY(checker->arena, bool, program->routines.count),
                       .uses = ARENA_ARRAY(checker->arena, MainUse, program->symbol_count)};
    ARRAY_FOR (hook, &checker->rules->hooks)
        if (attribute_says(hook->registrar, ATTRIBUTE_HOOK, "vblank")) add_handler(&sharing, hook->callback);
    if (!sharing.handlers.count) return;
    note_live_routines(&sharing);
    for (uint32_t i = 0; i < sharing.handlers.count; i++) {
        const Routine *routine = sharing.handlers.items[i];
        warn_of_handler(&sharing, routine);
        if (tests_flag(&sharing, routine)) continue;
        ARRAY_FOR (site, &routine->calls)
            if ((*site)->expr->kind == EXPR_CALL) add_handler(&sharing, (*site)->callee);
    }
}
