/* What the compiler works out for windows and scripts. Routines of lib/nes/text have the attribute `window`, whose word
 * says what they do. */
#pragma once

#include "assets/text/alphabet.h"
#include "assets/text/measures.h"
#include "compiler/nes/rules.h"

enum { WIDEST_INSIDE = SCREEN_COLUMNS - 2, UNKNOWN_PLACE = UINT8_MAX };

/* An open window, and through `below` those beneath it. All bytes, so that it can be interned. */
typedef struct {
    uint32_t below;
    uint8_t depth;         /* 0 for one that stands for no window. */
    uint8_t x, y;          /* Or UNKNOWN_PLACE. */
    uint8_t width, height; /* With the frame: the most that they may be. */
    uint8_t indent;        /* The least that its portrait takes. */
    bool is_sure;          /* Its size is a constant, and it has no twin below. */
    bool has_text, is_borrowed;
    bool is_leaving;   /* A call that does not wait will close it, so it may be open or not. */
    bool is_plain_map; /* Of one that stands for no window: a map is on show, and a window on it keeps nothing. */
    uint8_t padding;
} OpenWindow;

typedef struct {
    Interner windows;
    Bitset *at_calls; /* By call, as in LibraryRules.calls: the top windows that there may be. */
    bool selects;     /* The program calls select_window, so a call may act on any window of a stack. */
    uint32_t most_depth;
    uint32_t sure_bytes; /* For what lies beneath the windows that are sure. */
    uint32_t most_bytes; /* For all. */
} WindowStacks;

typedef struct {
    TextSet set;
    Alphabet *alphabet; /* NULL in a program that has no windows. */
    unsigned languages; /* A bit for each in which some text may show. */
    WindowStacks stacks;
    bool writes_on_maps, reads_strings, reads_passages, reads_lists, nests_passages;
} Texts;

/* assets/texts.c */
Texts *nes_texts(Checker *checker);

/* arguments.c */
static inline bool window_call_is(const Symbol *callee, const char *word) {
    return attribute_says(callee, ATTRIBUTE_WINDOW, word);
}
/* False for the forms that start with `start_`. */
bool window_call_waits(const Symbol *callee);
/* Counting from 0. NULL if the routine is not called here, but has its address taken. */
const Expr *window_argument(const NesCall *call, uint32_t number);
/* Which parameter of a call that shows text has it, or -1. For set_value, it is the value's. */
int window_text_parameter(const Symbol *callee);
bool type_is_passage(const Type *type);

typedef struct {
    Ids numbers;
    bool is_open; /* It may be any passage that the program names. */
} Passages;

/* Those that a passage or a list of them may be. `value` may be NULL. */
Passages window_passages_of(Checker *checker, const Expr *value);

typedef struct {
    Range width, height;
} ImageSizes;

/* Of the images that a call's last argument may be, in tiles. */
ImageSizes window_image_sizes(Checker *checker, const NesCall *call);

/* literals.c */
/* Before a call is noted: turns the text that is written in it into a passage, and makes a list last. */
void nes_rewrite_text_call(Checker *checker, Expr *call);

/* values.c */
/* Gives each place room for its values. */
void text_size_places(Checker *checker);

/* letters.c */
/* Fills the alphabet. By call: the stages, and the languages, at which it may run. */
void text_note_letters(Checker *checker, const Bitset *stages, const Bitset *languages);

/* map_writes.c */
/* Whether a call of the background may put something on a map that drawing the map again would lose. */
bool window_may_cover_writing(Checker *checker, const Bitset *stages);

/* window_stacks.c */
WindowStacks window_stacks_find(Checker *checker);
static inline const OpenWindow *window_stacks_at(const WindowStacks *stacks, uint32_t number) {
    return interner_key(&stacks->windows, number);
}

/* fitting.c */
void text_check_fit(Checker *checker, const Bitset *languages);

/* window_tables.c */
bool window_tables_generate(Checker *checker);
