/* Finds whether a program may start a sample by writing to the APU itself. The library must then read the pads with
 * care, as it does for its own samples. A guess that errs this way costs only a few cycles. */
#include "compiler/nes/rules.h"

enum { DMC_RATE = 0x4010, DMC_START = 0x4012, DMC_LENGTH = 0x4013 };

static bool covers_sample_registers(Range addresses) {
    return addresses.low <= DMC_LENGTH && addresses.high >= DMC_RATE &&
           (addresses.low <= DMC_RATE || addresses.high >= DMC_START);
}

/* Such as an argument of the program's own Poke. */
void nes_note_sample_register(Checker *checker, const Expr *value) {
    if (!checker->at.module->is_library && value->kind == EXPR_CONSTANT &&
        covers_sample_registers((Range){value->value, value->value}))
        checker->rules->names_sample_register = true;
}

bool nes_may_start_own_samples(const Checker *checker) {
    bool may = checker->rules->names_sample_register;
    ARRAY_FOR (use, &checker->program->register_uses) may |= covers_sample_registers(*use);
    ARRAY_FOR (reference, &checker->program->references) {
        const Symbol *symbol = reference->symbol;
        may |= symbol->is_absolute && (symbol->is_written || symbol->is_address_taken) &&
               covers_sample_registers((Range){symbol->offset, (int64_t)symbol->offset + symbol->type->size - 1});
    }
    return may;
}
