/* The steps of a game test that read or set the game's variables. */
#include "console/probe.h"
#include "tools/cli/test/trial.h"

enum { LONGEST_START_FRAMES = 600 };

typedef ARRAY(WantedVariable) WantedVariables;

/* A field's name may be a variable's after its unit's. */
static void want_names(Arena *arena, WantedVariables *wanted, const Term *term, bool is_set) {
    for (; term; term = term->next) {
        if (term->kind == TERM_NAME || term->kind == TERM_FIELD)
            ARRAY_PUSH(arena, wanted, (WantedVariable){term->text, is_set});
        want_names(arena, wanted, term->left, is_set);
        want_names(arena, wanted, term->right, false);
    }
}

DebugRequest trial_request(Arena *arena, const TestScript *script) {
    WantedVariables wanted = {0};
    ARRAY_FOR (step, &script->steps) {
        want_names(arena, &wanted, step->expression, false);
        want_names(arena, &wanted, step->target, true);
    }
    return (DebugRequest){.variables = wanted.items, .variable_count = wanted.count};
}

static Vantage view_of(const Trial *trial, Arena *arena) {
    return (Vantage){arena, trial->console, trial->game.symbols, NULL, NO_CALL};
}

static bool refuse(const Trial *trial, const TestStep *step, const char *error) {
    diag_remedy(diag_add(trial->invocation->diags, DIAG_TEST_SCRIPT, step->span, "%s", error),
                "use the game's global variables and constants, as in 'expect Actors[2].X > 100'");
    return false;
}

bool trial_judge(const Trial *trial, const TestStep *step, bool *is_true) {
    Arena *arena = trial->invocation->arena, before = *arena;
    Vantage view = view_of(trial, arena);
    Value value = expression_test(&view, step->expression);
    if (value.error) return refuse(trial, step, value.error);
    *is_true = value.number;
    *arena = before;
    return true;
}

/* What each side of each comparison is, leaving out the constants. */
static void describe(const Vantage *view, const TestStep *step, const Term *term, bool has_waited, Text *text) {
    if (term->kind == TERM_UNARY ||
        (term->kind == TERM_BINARY && (term_is_comparison(term) || *term->text == 'a' || *term->text == 'o'))) {
        describe(view, step, term->left, has_waited, text);
        if (term->right) describe(view, step, term->right, has_waited, text);
        return;
    }
    Value value = expression_evaluate(view, term);
    if (value.error || (term->kind != TERM_BINARY && term->kind != TERM_CALL && value_address(&value, 0) < 0)) return;
    text_printf(text, "%s%.*s is %s%s", text->length ? " and " : "", (int)(term->end - term->start),
                step->name + term->start, has_waited ? "still " : "", value_text(view, &value, false));
}

void trial_report_false(const Trial *trial, const TestStep *step, bool has_waited) {
    Vantage view = view_of(trial, trial->invocation->arena);
    Text text = {.arena = view.arena};
    describe(&view, step, step->expression, has_waited, &text);
    diag_add(trial->invocation->diags, DIAG_TEST_FAILED, step->span, "%s after %u frames",
             text.length ? string_printable(view.arena, text.chars, text.length) : "this is false",
             console_frames(trial->console));
}

/* A game that is starting would clear the variable, and one that is at work might be in the middle of changing it. */
static bool run_until_waiting(Trial *trial, const TestStep *step) {
    for (uint32_t last = console_frames(trial->console) + LONGEST_START_FRAMES;
         !game_is_waiting(&trial->game, trial->console);) {
        if (console_step(trial->console) != CONSOLE_RUNNING) {
            trial_report_stop(trial, step->span);
            return false;
        }
        if (console_frames(trial->console) < last) continue;
        diag_remedy(diag_add(trial->invocation->diags, DIAG_TEST_FAILED, step->span,
                             "the game did not wait for a frame in ten seconds"),
                    "a variable is set while the game waits, in nes.wait_frame or between its updates");
        return false;
    }
    return true;
}

bool trial_set(Trial *trial, const TestStep *step) {
    if (!run_until_waiting(trial, step)) return false;
    Vantage view = view_of(trial, trial->invocation->arena);
    Value target = expression_evaluate(&view, step->target), source = expression_evaluate(&view, step->expression);
    Value bytes = value_converted(&view, &target, &source);
    if (bytes.error) return refuse(trial, step, bytes.error);
    for (uint32_t i = 0; i < value_size(&target); i++)
        console_poke(trial->console, (uint16_t)value_address(&target, i), value_byte(&view, &bytes, i));
    return true;
}
