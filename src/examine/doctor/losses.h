/* What a nespas game says, through PORT_LOSS, that its library could not do. */
#pragma once

#include "examine/doctor/doctor.h"
#include "hardware/ports.h"

typedef struct {
    Loss loss;
    RuleKind rule;
    bool is_told_by_run; /* And by `nespas test`. The others are left to the doctor. */
    const char *what;
} LossKind;

/* NULL if the library never stores that byte. */
const LossKind *loss_kind(uint8_t value);
