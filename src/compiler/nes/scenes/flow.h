/* Which scene, or which font, may be in force at each call of the library. */
#pragma once

#include "compiler/nes/rules.h"

/* Something that some calls of the library set, and that stays until the next of them. It starts as value 0. */
typedef struct {
    uint32_t value_count;
    /* Whether the call sets it. If so, it adds the values that the call may give. */
    bool (*is_set_by)(Checker *checker, const Expr *call, Bitset values);
} Setting;

/* By call, as in LibraryRules.calls: the values that the setting may have just before. None is empty. */
Bitset *flow_of_setting(Checker *checker, Setting setting);

/* Adds the numbers that a value of an asset's type may be, each plus `offset`. There are `count` such assets. */
void flow_add_assets(const Expr *value, uint32_t count, uint32_t offset, Bitset values);
