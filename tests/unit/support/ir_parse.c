#include "ir_parse.h"

#include <stdlib.h>
#include <string.h>

#include "compiler/ir/build.h"
#include "compiler/ir/edit.h"

typedef ARRAY(char *) Words;
typedef ARRAY(void *) ByNumber;

typedef struct {
    IrProgram *program;
    IrBuilder builder;
    IrBlock *block;
    ByNumber objects, routines, blocks, values;
    bool has_failed;
} Reader;

static uint32_t number_in(const char *word) { return (uint32_t)strtoll(word, NULL, 10); }
static bool starts_with(const char *word, const char *prefix) { return !strncmp(word, prefix, strlen(prefix)); }
static const char *after(const char *word, char separator) {
    return strchr(word, separator) ? strchr(word, separator) + 1 : "";
}

/* Anything may be named before its line, so each is made on first mention. */
static void **slot(Reader *reader, ByNumber *table, const char *word) {
    uint32_t number = number_in(word);
    while (table->count <= number) ARRAY_PUSH(reader->program->arena, table, NULL);
    return &table->items[number];
}

static IrObject *object_named(Reader *reader, const char *word) {
    void **object = slot(reader, &reader->objects, word);
    return *object ? *object : (*object = ir_object_create(reader->program, "", IR_GLOBAL, 0, (Span){0}));
}

static IrRoutine *routine_named(Reader *reader, const char *word) {
    void **routine = slot(reader, &reader->routines, word);
    return *routine ? *routine : (*routine = ir_routine_create(reader->program, after(word, '.'), (Span){0}));
}

static IrBlock *block_named(Reader *reader, const char *word) {
    void **block = slot(reader, &reader->blocks, word);
    return *block ? *block
                  : (*block = reader->block ? ir_block_create(reader->builder.routine) : reader->builder.block);
}

static IrValue *value_named(Reader *reader, const char *word) {
    void **value = slot(reader, &reader->values, word);
    return *value ? *value : (*value = ir_value_create(reader->builder.routine, IR_PHI, 0, 0, NULL));
}

static void read_object(Reader *reader, Words words) {
    static const char *const storages[] = {"global", "local", "rom", "hardware"};
    Arena *arena = reader->program->arena;
    IrObject *object = object_named(reader, words.items[1] + 1);
    object->name = after(words.items[1], '.');
    ARRAY_FOR (each, &words) {
        const char *word = *each, *value = after(word, '=');
        for (IrStorage storage = 0; storage < COUNT_OF(storages); storage++)
            if (!strcmp(word, storages[storage])) object->storage = storage;
        if (*word == '!') object->owner = routine_named(reader, word + 1);
        if (starts_with(word, "size=")) object->size = number_in(value);
        if (starts_with(word, "address=")) object->address = (uint16_t)number_in(value);
        if (starts_with(word, "points="))
            ARRAY_PUSH(arena, &object->relocations,
                       (IrRelocation){number_in(value), object_named(reader, after(value, ',')),
                                      (int32_t)number_in(after(after(value, ','), ','))});
        object->is_observed |= !strcmp(word, "observed");
        object->is_captured |= !strcmp(word, "captured");
        object->is_page_aligned |= !strcmp(word, "aligned");
        if (!starts_with(word, "data=")) continue;
        uint8_t *data = ARENA_ARRAY(arena, uint8_t, object->size);
        for (uint32_t i = 0; i < object->size; i++)
            data[i] = (uint8_t)strtol((char[]){value[2 * i], value[2 * i + 1], 0}, NULL, 16);
        object->data = data;
    }
}

static void read_routine(Reader *reader, Words words) {
    IrRoutine *routine = routine_named(reader, words.items[1] + 1);
    reader->builder = ir_builder(routine);
    reader->block = NULL;
    reader->blocks.count = reader->values.count = 0;
    ARRAY_FOR (word, &words) {
        uint32_t number = number_in(after(*word, '='));
        if (starts_with(*word, "parameter=")) ARRAY_PUSH(reader->program->arena, &routine->parameters, (uint8_t)number);
        if (starts_with(*word, "result=")) ARRAY_PUSH(reader->program->arena, &routine->results, (uint8_t)number);
        if (starts_with(*word, "handle="))
            reader->program->handle_count = MAX(reader->program->handle_count, routine->handle = number);
        if (starts_with(*word, "entry=")) reader->program->entries[number % IR_CONTEXT_COUNT] = routine;
    }
}

static void read_block(Reader *reader, Words words) {
    IrBlock *block = reader->block = block_named(reader, words.items[1] + 1);
    for (uint32_t i = 2; i < words.count; i++)
        if (starts_with(words.items[i], "bound="))
            block->loop_bound = number_in(after(words.items[i], '='));
        else
            ARRAY_PUSH(reader->program->arena, &block->predecessors, block_named(reader, words.items[i] + 1));
}

static IrValue *read_operand(Reader *reader, const char *word) {
    IrRoutine *routine = reader->builder.routine;
    if (*word >= '0' && *word <= '9') return ir_constant(routine, number_in(after(word, ':')), number_in(word));
    if (*word == 'v' && word[1] != 'o') return value_named(reader, word + 1);
    if (!strchr("&<>", *word)) return NULL;
    int32_t offset = (int32_t)number_in(word + strcspn(word, "+-"));
    IrObject *object = object_named(reader, word + 1);
    return *word == '&' ? ir_address(routine, object, offset) : ir_address_byte(routine, object, offset, *word == '>');
}

static void read_detail(Reader *reader, IrValue *value, const char *word) {
    Arena *arena = reader->program->arena;
    const char *number = after(word, '=');
    if (*word == '!')
        value->callee = routine_named(reader, word + 1);
    else if (*word == '@')
        value->object = object_named(reader, word + 1);
    else if (*word == 'b')
        ARRAY_PUSH(arena, &reader->block->successors, block_named(reader, word + 1));
    else if (starts_with(word, "offset="))
        value->offset = (int32_t)number_in(number);
    else if (starts_with(word, "scale="))
        value->scale = number_in(number);
    else if (starts_with(word, "number="))
        value->constant = number_in(number);
    else if (starts_with(word, "case="))
        ARRAY_PUSH(
            arena, value->cases,
            (IrCase){number_in(number), number_in(after(number, ',')), number_in(after(after(number, ','), ','))});
    else if (!strcmp(word, "volatile"))
        value->is_volatile = true;
    else if (!strcmp(word, "counted"))
        value->is_counted = true;
    else
        reader->has_failed = true;
}

static void read_value(Reader *reader, Words words) {
    bool is_named = words.count > 2 && !strcmp(words.items[1], "=");
    IrValue *value = is_named ? value_named(reader, words.items[0] + 1)
                              : ir_value_create(reader->builder.routine, IR_PHI, 0, 0, NULL);
    value->width = is_named ? (uint8_t)number_in(after(words.items[0], ':')) : 0;
    value->origin = reader->builder.origin;
    for (value->op = 0;
         value->op < IR_OP_COUNT && strcmp(ir_ops[value->op].spelling, words.items[is_named ? 2 : 0]) != 0;)
        value->op++;
    reader->has_failed |= value->op == IR_OP_COUNT || value->op == IR_ASSEMBLY;
    value->scale = ir_is_access(value);
    if (value->op == IR_SWITCH) value->cases = ARENA_NEW(reader->program->arena, IrCases);
    IrValues args = {0};
    for (uint32_t i = is_named ? 3 : 1; i < words.count; i++) {
        IrValue *arg = read_operand(reader, words.items[i]);
        if (arg)
            ARRAY_PUSH(reader->program->arena, &args, arg);
        else
            read_detail(reader, value, words.items[i]);
    }
    ir_set_args(reader->builder.routine, value, args.count, args.items);
    ir_insert(reader->block, NULL, value);
}

IrProgram *ir_parse(const char *text, Arena *arena) {
    Reader reader = {.program = ir_program_create(arena)};
    char *rest_of_text, *rest_of_line;
    for (char *line = strtok_r(arena_copy(arena, text, strlen(text) + 1, 1), "\n", &rest_of_text); line;
         line = strtok_r(NULL, "\n", &rest_of_text)) {
        Words words = {0};
        for (char *word = strtok_r(line, " ", &rest_of_line); word && *word != ';';
             word = strtok_r(NULL, " ", &rest_of_line))
            ARRAY_PUSH(arena, &words, word);
        const char *first = words.count ? words.items[0] : NULL;
        if (first)
            (!strcmp(first, "object")    ? read_object
             : !strcmp(first, "routine") ? read_routine
             : !strcmp(first, "block")   ? read_block
                                         : read_value)(&reader, words);
    }
    return reader.has_failed ? NULL : reader.program;
}
