/* Each remedy either changes the plan and returns true, or has nothing more to give. Those that cost least come first.
 *
 * The search ends, since each remedy applies only a few times, and the two that make the interrupts faster apply once.
 * Before a program is refused for room, the most frugal plan has been tried. So if a program fits, so does a smaller
 * one. */
#include "compiler/driver/plan.h"

/* Compiling for size has never come near to halving a program, or to saving a page of RAM. */
enum { HOPELESS_ROMS = 2, MOST_RAM_TO_SAVE = 256, MOST_CUTS_TO_AVOID_BANKS = 2 };

typedef bool Remedy(Plan *plan, const Outcome *outcome);

/* Banks slow every call between them, which costs more than the least useful purchases save. */
static bool buy_less_to_avoid_banks(Plan *plan, const Outcome *outcome) {
    OptPurse *purse = &plan->budget.main;
    return !outcome->has_banks && board_has_banks(outcome->board) && plan->banks == OPT_BANKS_IF_LARGE &&
           purse->cuts < MOST_CUTS_TO_AVOID_BANKS &&
           (float)outcome->missing_bytes <= OPT_SHARE_FOR_NO_BANKS * opt_bytes_spent(purse) &&
           opt_spend_less(purse, outcome->missing_bytes);
}

static bool use_banks(Plan *plan, const Outcome *outcome) {
    if (outcome->has_banks || !board_has_banks(outcome->board) || plan->banks != OPT_BANKS_IF_LARGE) return false;
    plan->banks = OPT_BANKS_ALWAYS;
    plan->budget.main = (OptPurse){0};
    return true;
}

/* The estimate that led to banks was too high. Without them, a routine or a table may be of any size. */
static bool do_without_banks(Plan *plan, const Outcome *outcome) {
    if (plan->banks == OPT_BANKS_IF_FORCED || outcome->prg_bytes > FLAT_BYTES + FLAT_BYTES / 8) return false;
    plan->banks = OPT_BANKS_IF_FORCED;
    return true;
}

static bool fill_banks_less(Plan *plan, const Outcome *outcome) {
    (void)outcome;
    if (plan->bank_caution == MOST_BANK_CAUTION) return false;
    plan->bank_caution++;
    return true;
}

static bool spare_zero_page(Plan *plan, const Outcome *outcome) {
    (void)outcome;
    if (plan->zero_page == ZERO_PAGE_LENT) return false;
    plan->zero_page++;
    return true;
}

static bool buy_less_for_main(Plan *plan, const Outcome *outcome) {
    bool may_be_enough = (float)outcome->missing_bytes < 2 * opt_bytes_spent(&plan->budget.main);
    return may_be_enough && opt_spend_less(&plan->budget.main, outcome->missing_bytes);
}

static bool shrink_main(Plan *plan, const Outcome *outcome) {
    if (plan->level != OPT_SPEED || (outcome->result == ATTEMPT_RAM_FULL && outcome->missing_bytes > MOST_RAM_TO_SAVE))
        return false;
    plan->level = OPT_SIZE;
    plan->hurries_interrupts = outcome->has_interrupts;
    plan->has_hurried = true;
    return true;
}

static bool buy_less_for_interrupts(Plan *plan, const Outcome *outcome) {
    plan->has_hurried = true;
    return opt_spend_less(&plan->budget.interrupts, outcome->missing_bytes);
}

/* Splits leave VBlank no room for slow code. */
static bool shrink_interrupts(Plan *plan, const Outcome *outcome) {
    if (!plan->hurries_interrupts || outcome->has_splits) return false;
    plan->hurries_interrupts = false;
    return true;
}

static bool hurry_interrupts(Plan *plan, const Outcome *outcome) {
    if (plan->has_hurried || plan->hurries_interrupts || plan->level == OPT_SPEED || outcome->has_splits) return false;
    return plan->hurries_interrupts = true;
}

static bool buy_more_for_interrupts(Plan *plan, const Outcome *outcome) {
    if (plan->budget.interrupts.is_lavish || plan->budget.interrupts.cuts || outcome->is_unbounded ||
        (plan->level != OPT_SPEED && !plan->hurries_interrupts && !outcome->has_splits))
        return false;
    return plan->budget.interrupts.is_lavish = true;
}

static bool skip_journal(Plan *plan, const Outcome *outcome) {
    return outcome->has_journal && !outcome->is_unbounded && (plan->skips_journal = true);
}

enum { MOST_REMEDIES = 8 };

static Remedy *const remedies[][MOST_REMEDIES] = {
    [ATTEMPT_ROM_FULL] = {buy_less_to_avoid_banks, use_banks, buy_less_for_main, shrink_main, buy_less_for_interrupts,
                          shrink_interrupts},
    [ATTEMPT_BANK_FULL] = {fill_banks_less, buy_less_for_main, shrink_main, buy_less_for_interrupts, shrink_interrupts,
                           do_without_banks},
    [ATTEMPT_RAM_FULL] = {shrink_main},
    [ATTEMPT_ZERO_PAGE_FULL] = {spare_zero_page, shrink_main},
    [ATTEMPT_LATE] = {hurry_interrupts, buy_more_for_interrupts, skip_journal},
};

bool plan_revise(Plan *plan, const Outcome *outcome) {
    if (outcome->result == ATTEMPT_FAILED || outcome->prg_bytes > HOPELESS_ROMS * board_room_bytes(outcome->board))
        return false;
    for (size_t i = 0; i < MOST_REMEDIES && remedies[outcome->result][i]; i++)
        if (remedies[outcome->result][i](plan, outcome)) return true;
    return false;
}
