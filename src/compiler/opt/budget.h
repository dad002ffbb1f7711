/* How much ROM the optimiser may spend on speed.
 *
 * A pass offers each purchase with the cycles that it saves and the bytes that it costs. At first every offer above the
 * ordinary price is taken. If the ROM then overflows, the driver says by how much, and the next attempt goes without
 * the purchases that saved least for each byte. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/* Offers are ranked in classes, four to each doubling of the cycles for a byte. */
enum { OPT_OFFER_CLASSES = 96 };

/* A zeroed one buys at the ordinary price. */
typedef struct {
    float price;                     /* The cycles that a byte has to save, if that is above the ordinary price. */
    bool is_lavish;                  /* It buys far below the ordinary price too. */
    uint32_t cuts;                   /* How often it has been told to spend less. */
    uint32_t lowest_class;           /* After a cut: nothing below this class is bought, */
    float lowest_class_bytes;        /* and only this much of the class itself. */
    float bought[OPT_OFFER_CLASSES]; /* The bytes of the latest attempt, as estimated. */
} OptPurse;

/* The interrupts have a purse of their own, since VBlank depends on their speed. */
typedef struct {
    OptPurse main, interrupts;
} OptBudget;

/* Before each attempt. */
void opt_forget_purchases(OptBudget *budget);
float opt_purse_price(const OptPurse *purse);
bool opt_purse_pays(OptPurse *purse, float saved_cycles, float bytes);
float opt_bytes_spent(const OptPurse *purse);
/* Arranges for the next attempt to be smaller by `bytes`. After a few calls, it buys nothing at all. Returns false if
 * the latest attempt bought nothing. */
bool opt_spend_less(OptPurse *purse, uint32_t bytes);
