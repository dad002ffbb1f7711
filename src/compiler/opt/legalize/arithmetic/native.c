#include "compiler/opt/legalize/arithmetic/native.h"

#include <assert.h>
#include <ctype.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char *const variable_names[VARIABLE_COUNT] = {"left", "right", "rest", "spare", "sign"};

int32_t variables_offset(Variables *variables, Variable variable, unsigned byte) {
    uint8_t *place = &variables->places[variable][byte];
    if (!*place) *place = (uint8_t)++variables->object->size;
    return *place - 1;
}

NativeWriter native_begin(IrRoutine *routine, Variables *variables) {
    routine->native = ARENA_NEW(routine->program->arena, IrAssembly);
    return (NativeWriter){.routine = routine, .variables = variables, .origin = routine->blocks.items[0]->last->origin};
}

static void add(NativeWriter *writer, IrAsmLine line) {
    line.origin = writer->origin;
    ARRAY_PUSH(writer->routine->program->arena, &writer->routine->native->lines, line);
}

static uint32_t label_ahead(NativeWriter *writer, unsigned digit) {
    if (!writer->ahead[digit]) writer->ahead[digit] = ++writer->routine->native->label_count;
    return writer->ahead[digit];
}

void native_loop(NativeWriter *writer, unsigned digit, uint32_t bound) {
    writer->behind[digit] = label_ahead(writer, digit);
    writer->ahead[digit] = 0;
    add(writer, (IrAsmLine){.kind = IR_ASM_LABEL, .label = writer->behind[digit], .loop_bound = bound});
}

static void read_operand(NativeWriter *writer, const char *text, IrAsmLine *line) {
    size_t letters = strspn(text, "abcdefghijklmnopqrstuvwxyz");
    if (isdigit((unsigned char)*text)) {
        unsigned digit = (unsigned)(*text - '0');
        line->mode = line->mnemonic == M_JMP ? MODE_ABS : MODE_RELATIVE;
        line->label = text[1] == 'f' ? label_ahead(writer, digit) : writer->behind[digit];
    } else if (*text == '#') {
        line->mode = MODE_IMMEDIATE;
        line->number = (int32_t)strtol(text + 1, NULL, 10);
    } else if (letters > 1) {
        Variable variable = 0;
        while (strncmp(text, variable_names[variable], letters) != 0) variable++;
        line->mode = MODE_ABS;
        line->object = writer->variables->object;
        line->number = variables_offset(writer->variables, variable,
                                        text[letters] == '+' ? (unsigned)(text[letters + 1] - '0') : 0);
    } else {
        line->mode = letters ? MODE_ACCUMULATOR : MODE_IMPLIED;
    }
}

void native_write(NativeWriter *writer, const char *format, ...) {
    char text[256];
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    assert(length < (int)sizeof text);
    for (const char *at = text; *(at += strspn(at, "; "));) {
        if (at[1] == ':') {
            native_loop(writer, (unsigned)(*at - '0'), 0);
            at += 2;
            continue;
        }
        IrAsmLine line = {0};
        while (strncmp(at, isa_mnemonic_name(line.mnemonic), 3) != 0) line.mnemonic++;
        read_operand(writer, at + 3 + (at[3] == ' '), &line);
        add(writer, line);
        at += strcspn(at, ";");
    }
}

void native_call(NativeWriter *writer, Mnemonic mnemonic, IrRoutine *callee) {
    add(writer, (IrAsmLine){.mnemonic = mnemonic, .mode = MODE_ABS, .routine = callee});
}

void native_negate(NativeWriter *writer, const char *variable, unsigned bytes) {
    native_write(writer, "sec");
    for (unsigned i = 0; i < bytes; i++) native_write(writer, "lda #0; sbc %s+%u; sta %s+%u", variable, i, variable, i);
}
