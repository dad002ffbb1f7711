#include "compiler/opt/budget.h"

#include <string.h>

#include "base/array.h"

/* A byte of ROM is worth this many cycles of a run, as the frequencies estimate one. */
static const float ORDINARY_PRICE = 12, LAVISH_PRICE = 0.5f;
/* Sizes are estimates, so each cut goes further beyond what is asked. */
static const float CUT_MARGINS[] = {1.25f, 2.5f, 6};
enum { LEAST_CUT_BYTES = 24 };

static uint32_t class_of(float cycles_per_byte) {
    static const float FOURTH_ROOT_OF_2 = 1.1892071f;
    uint32_t class = 0;
    for (float limit = ORDINARY_PRICE * FOURTH_ROOT_OF_2; class + 1 < OPT_OFFER_CLASSES && cycles_per_byte >= limit;
         class ++)
        limit *= FOURTH_ROOT_OF_2;
    return class;
}

void opt_forget_purchases(OptBudget *budget) {
    memset(budget->main.bought, 0, sizeof budget->main.bought);
    memset(budget->interrupts.bought, 0, sizeof budget->interrupts.bought);
}

float opt_purse_price(const OptPurse *purse) {
    return purse->is_lavish ? LAVISH_PRICE : MAX(purse->price, ORDINARY_PRICE);
}

bool opt_purse_pays(OptPurse *purse, float saved_cycles, float bytes) {
    if (saved_cycles < opt_purse_price(purse) * bytes) return false;
    uint32_t class = class_of(saved_cycles / bytes);
    if (purse->cuts && (class < purse->lowest_class ||
                        (class == purse->lowest_class && purse->bought[class] + bytes > purse->lowest_class_bytes)))
        return false;
    purse->bought[class] += bytes;
    return true;
}

float opt_bytes_spent(const OptPurse *purse) {
    float bytes = 0;
    for (uint32_t class = 0; class < OPT_OFFER_CLASSES; class ++) bytes += purse->bought[class];
    return bytes;
}

bool opt_spend_less(OptPurse *purse, uint32_t bytes) {
    float spent = opt_bytes_spent(purse);
    if (spent <= 0) return false;
    float excess =
        purse->cuts < COUNT_OF(CUT_MARGINS) ? (float)(bytes + LEAST_CUT_BYTES) * CUT_MARGINS[purse->cuts] : spent;
    purse->cuts++;
    uint32_t class = excess < spent ? purse->lowest_class : OPT_OFFER_CLASSES;
    for (; class < OPT_OFFER_CLASSES && purse->bought[class] <= excess; class ++) excess -= purse->bought[class];
    purse->lowest_class = class;
    purse->lowest_class_bytes = class < OPT_OFFER_CLASSES ? purse->bought[class] - excess : 0;
    return true;
}
