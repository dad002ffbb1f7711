/* What is known of every parameter, result and field, over the whole program. */
#pragma once

#include "compiler/opt/facts/fields.h"

typedef struct {
    Fields fields;
    struct Summary *of_fields, **of_parameters, **of_results; /* The last two by routine. */
} ProgramFacts;

/* Needs calls_analyze and memory_analyze. It also annotates each phi, load, parameter and result with its fact. */
ProgramFacts program_facts_analyze(IrProgram *program, Arena *arena);

/* What is never given a value is said to be 0. */
Fact program_fact_of_field(const ProgramFacts *facts, uint32_t field);
Fact program_fact_of_parameter(const ProgramFacts *facts, const IrRoutine *routine, uint32_t number);
Fact program_fact_of_result(const ProgramFacts *facts, const IrRoutine *routine, uint32_t number);
