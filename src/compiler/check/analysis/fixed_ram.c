/* Finds the RAM that a program reaches by number: `absolute $0300`, `pbyte($0300)^` and `sta $0300` in assembly. The
 * linker keeps its own variables out of it. */
#include "compiler/check/checker.h"
#include "hardware/memory_map.h"

enum {
    LONGEST_CLAIM = 4 * PAGE, /* A number that ranges further says nothing of what is meant. */
    DEEPEST_SEARCH = 8,
};

static bool is_ram(int64_t address) {
    return (address >= 0 && address < REGISTERS_START) || (address >= WORK_RAM_START && address < PRG_START);
}

void note_fixed_address(Checker *checker, FixedAddress use) {
    if (checker->at.module->is_library) return;
    if (is_ram(use.bytes.low))
        ARRAY_PUSH(checker->arena, &checker->fixed_addresses, use);
    else
        ARRAY_PUSH(checker->arena, &checker->program->register_uses,
                   (Range){use.bytes.low, use.pointer || use.is_open_ended ? MAX(use.bytes.high, use.bytes.low | 0xFF)
                                                                           : use.bytes.high});
}

void note_pointer_from_number(Checker *checker, const Expr *pointer, Range addresses) {
    /* Nil, or a number that may be any address. */
    if (!addresses.low) return;
    /* The optimiser cannot tell which other names these bytes have. */
    checker->program->casts_to_registers |= is_ram(addresses.low) && !checker->at.module->is_library;
    bool is_narrow = addresses.high - addresses.low < LONGEST_CLAIM;
    note_fixed_address(checker, (FixedAddress){.bytes = {addresses.low, (is_narrow ? addresses.high : addresses.low) +
                                                                            MAX(pointer->type->element->size, 1U) - 1},
                                               .span = pointer->span,
                                               .switches = pointer->switches,
                                               .pointer = pointer,
                                               .is_open_ended = !is_narrow});
}

void note_pointer_followed(Checker *checker, const Expr *pointer, Range elements) {
    /* It is among the last few, since the index may hold casts of its own. */
    for (uint32_t i = checker->fixed_addresses.count;
         i-- > 0 && i + DEEPEST_SEARCH >= checker->fixed_addresses.count;) {
        FixedAddress *use = &checker->fixed_addresses.items[i];
        int64_t reach = elements.high * pointer->type->element->size;
        if (use->pointer != pointer || elements.low < 0 || reach >= LONGEST_CLAIM) continue;
        use->bytes.high += reach;
        use->pointer = NULL;
    }
}

/* Such an array is for looking at the compiler's variables or at the stack. */
static bool is_window(const Symbol *symbol) {
    return !symbol->is_written && symbol->offset < STACK_END && symbol->type->size >= PAGE;
}

static bool is_declared(const Checker *checker, int64_t address) {
    ARRAY_FOR (each, &checker->absolute_variables)
        if (!is_window(*each) && address >= (*each)->offset && address < (*each)->offset + (*each)->type->size)
            return true;
    return false;
}

void settle_fixed_ram(Checker *checker) {
    Program *program = checker->program;
    ARRAY_FOR (each, &checker->absolute_variables) {
        const Symbol *symbol = *each;
        if (!is_window(symbol))
            ARRAY_PUSH(checker->arena, &program->ram_claims,
                       (RamClaim){symbol->offset, symbol->type->size, symbol->span, symbol->is_written});
    }
    ARRAY_FOR (use, &checker->fixed_addresses) {
        if (is_declared(checker, use->bytes.low)) continue;
        ARRAY_PUSH(
            checker->arena, &program->ram_claims,
            (RamClaim){(uint32_t)use->bytes.low, (uint32_t)(use->bytes.high - use->bytes.low + 1), use->span, false});
        if (use->is_open_ended || use->pointer)
            diag_remedy(warn(checker, use->switches, DIAG_UNDECLARED_RAM, use->span,
                             "nothing says how much RAM from $%04X on is yours, so variables may be put there",
                             (unsigned)use->bytes.low),
                        "declare all of it, as in: var Buffer: array[0..63] of byte absolute $%04X;",
                        (unsigned)use->bytes.low);
    }
}
