/* The saved variables, as a save describes them. docs/save-format.md gives the format, which no release may change.
 *
 * A leaf is a part of a variable that has no parts of its own, such as Slots.Hero.Gold, with all the elements that the
 * arrays around it give it. Its key is a hash of that path. */
#pragma once

#include "compiler/nes/rules.h"

typedef enum { LEAF_UNSIGNED = 1, LEAF_SIGNED, LEAF_FIXED, LEAF_STRING, LEAF_SET, LEAF_BYTES } LeafKind;
enum { MOST_ARRAYS_AROUND_LEAF = 6, SAVE_HEADER_BYTES = 18 };

typedef struct {
    uint32_t key;
    int64_t number;
    bool is_former; /* Only earlier versions wrote it. */
    const char *spelling;
    Span span;
} SavedName;

typedef struct {
    const void *owner; /* What tells one type's list from another's. */
    ARRAY(SavedName) names;
} NameList;

typedef struct SavedArray {
    const struct SavedArray *outer;
    uint32_t depth; /* 1 for the outermost. */
    uint8_t level;  /* Where it stands in the path, so that it can be told from one that has come or gone. */
    Range indexes;
    uint32_t stride, names;
} SavedArray;

typedef struct {
    uint32_t outer; /* Variants count from 1. */
    uint32_t tag_depth, tag_offset;
    const FieldGroup *group;
    const Symbol *tag;
} SavedVariant;

typedef struct {
    uint32_t key;
    LeafKind kind;
    uint32_t size, variable;
    uint32_t offset; /* Of its first element, in the variable. */
    uint32_t names;  /* The list for its values or members, or 0. */
    Range values;
    const SavedArray *array; /* The innermost. */
    uint32_t variant;
} SavedLeaf;

struct SaveLayout {
    Symbols variables; /* By name. */
    Ids offsets;       /* Of each variable among the values. */
    uint32_t value_bytes;
    ARRAY(SavedLeaf) leaves;
    ARRAY(NameList) lists; /* The first has the leaves' paths, which stand for their places in `leaves`. */
    ARRAY(SavedVariant) variants;
    Bytes description;
    uint32_t slot_bytes;
};

/* layout.c: fills in the leaves, the lists and the variants. */
void saves_find_leaves(Checker *checker, SaveLayout *layout);
/* description.c */
Bytes saves_describe(const SaveLayout *layout, Arena *arena);
/* It differs between versions whose values must be converted. */
uint32_t saves_layout_hash(const SaveLayout *layout, Arena scratch);

/* type_text.c */
/* FNV-1a, with capitals taken as small letters. */
uint32_t saves_hash(const char *text);
/* Everything about a type that decides what its bytes mean. */
void saves_write_type(Text *text, const Type *type);
uint32_t saves_first_format_hash(const SaveLayout *layout, Arena scratch);
