/* The bytes that follow the values in each copy of a save, and tell a later version of the game what they are. */
#include <stdlib.h>

#include "compiler/nes/saves/layout.h"

enum { END_ITEM, ARRAY_ITEM, ARRAY_END_ITEM, OFFSET_ITEM };
enum { FORM_HAS_NAMES = 0x80, FORM_KIND_SHIFT = 4, LONGEST_RUN = UINT8_MAX };

typedef struct {
    const SaveLayout *layout;
    Text bytes;
    uint32_t *list_starts; /* By list. */
} Writer;

static void put(Writer *writer, int64_t number, unsigned size) {
    for (unsigned at = 0; at < size; at++)
        text_append(&writer->bytes, &(uint8_t){(uint8_t)((uint64_t)number >> 8 * at)}, 1);
}

static bool is_within(const SavedArray *inner, const SavedArray *array) {
    while (inner && inner != array) inner = inner->outer;
    return inner == array;
}

static void open_arrays(Writer *writer, const SavedArray *open, const SavedArray *array) {
    if (array == open) return;
    open_arrays(writer, open, array->outer);
    put(writer, ARRAY_ITEM, 1);
    put(writer, array->level, 1);
    put(writer, array->indexes.high - array->indexes.low + 1, 2);
    put(writer, array->stride, 2);
    put(writer, array->indexes.low, 4);
    put(writer, writer->list_starts[array->names], 2);
}

static void put_leaf(Writer *writer, const SavedLeaf *leaf) {
    bool is_small = leaf->size < 1 << FORM_KIND_SHIFT;
    put(writer, (leaf->names ? FORM_HAS_NAMES : 0u) | leaf->kind << FORM_KIND_SHIFT | (is_small ? leaf->size : 0), 1);
    put(writer, leaf->key, 4);
    if (!is_small) put(writer, leaf->size, 2);
    if (leaf->names) put(writer, writer->list_starts[leaf->names], 2);
    if (leaf->kind == LEAF_SET) put(writer, leaf->values.low | leaf->values.high << 8, 2);
}

static void put_leaves(Writer *writer) {
    const SavedArray *open = NULL;
    uint32_t next_offset = 0;
    ARRAY_FOR (leaf, &writer->layout->leaves) {
        for (; !is_within(leaf->array, open); open = open->outer) put(writer, ARRAY_END_ITEM, 1);
        open_arrays(writer, open, leaf->array);
        open = leaf->array;
        uint32_t offset = writer->layout->offsets.items[leaf->variable] + leaf->offset;
        if (offset != next_offset) put(writer, OFFSET_ITEM | offset << 8, 3);
        put_leaf(writer, leaf);
        next_offset = offset + leaf->size;
    }
    put(writer, END_ITEM, 1);
}

/* The names of one list lie in one array, so their addresses give the order in which they were added. */
static int compare_numbers(const void *left, const void *right) {
    const SavedName *a = *(const SavedName *const *)left, *b = *(const SavedName *const *)right;
    return a->number != b->number ? (a->number > b->number) - (a->number < b->number) : (a > b) - (a < b);
}

/* In runs of numbers that follow each other. A number with several names is stored under the first. */
static void put_names(Writer *writer, const NameList *list) {
    ARRAY(const SavedName *) sorted = {0}, names = {0};
    ARRAY_FOR (name, &list->names)
        if (!name->is_former) ARRAY_PUSH(writer->bytes.arena, &sorted, name);
    if (sorted.count) sort_stably(sorted.items, sorted.count, sizeof *sorted.items, compare_numbers);
    ARRAY_FOR (name, &sorted)
        if (!names.count || ARRAY_LAST(&names)->number != (*name)->number)
            ARRAY_PUSH(writer->bytes.arena, &names, *name);
    for (uint32_t first = 0, count; first < names.count; first += count) {
        for (count = 1; count < LONGEST_RUN && first + count < names.count &&
                        names.items[first + count]->number == names.items[first]->number + count;)
            count++;
        put(writer, count, 1);
        put(writer, names.items[first]->number, 4);
        for (uint32_t i = 0; i < count; i++) put(writer, names.items[first + i]->key, 4);
    }
    put(writer, 0, 1);
}

Bytes saves_describe(const SaveLayout *layout, Arena *arena) {
    Writer writer = {layout, {.arena = arena}, ARENA_ARRAY(arena, uint32_t, layout->lists.count)};
    /* The first pass finds where the lists start. */
    for (unsigned pass = 0; pass < 2; pass++) {
        writer.bytes.length = 0;
        put_leaves(&writer);
        for (uint32_t list = 1; list < layout->lists.count; list++) {
            writer.list_starts[list] = (uint32_t)writer.bytes.length;
            put_names(&writer, &layout->lists.items[list]);
        }
    }
    return text_bytes(&writer.bytes);
}

uint32_t saves_layout_hash(const SaveLayout *layout, Arena scratch) {
    Text text = {.arena = &scratch};
    text_printf(&text, "%u:", layout->value_bytes);
    for (size_t at = 0; at < layout->description.size; at++) text_printf(&text, "%02x", layout->description.data[at]);
    ARRAY_FOR (leaf, &layout->leaves)
        text_printf(&text, " %x..%x", (uint32_t)leaf->values.low, (uint32_t)leaf->values.high);
    return saves_hash(text_string(&text));
}
