/* What lib/nes/saves is told. The stand-ins there say what each table is. */
#include "assets/catalog/table_text.h"
#include "compiler/nes/saves/layout.h"
#include "hardware/memory_map.h"

/* A table of the narrowest type, with a row for each item of a list. `value` may use `item`. */
#define WRITE_NUMBERS(text, name, list, value)                                                                         \
    do {                                                                                                               \
        Ids column = {0};                                                                                              \
        ARRAY_FOR (item, list) ARRAY_PUSH((text)->arena, &column, (uint32_t)(value));                                  \
        write_numbers(text, name, &column);                                                                            \
    } while (0)

static void write_constant(Text *text, const char *name, uint32_t value) {
    text_printf(text, "  %s = %u;\n", name, value);
}

static void write_variables(Checker *checker, Text *text, const SaveLayout *layout) {
    Text places = {.arena = checker->arena}, initials = {.arena = checker->arena};
    for (uint32_t i = 0; i < layout->variables.count; i++) {
        Symbol *variable = layout->variables.items[i];
        /* The library sees the user's variable under a name of its own. */
        const Name *name = name_of(checker, string_format(checker->arena, "SavedVariable%u", i));
        table_add(checker->arena, &checker->rules->generated->table, &name->key, sizeof name->key, variable);
        text_printf(&places, "%spbyte(@%s)", i ? "," : "", name->text);
        const char *initial = string_format(checker->arena, "SavedInitial%u", i);
        if (variable->data) write_bytes(text, initial, (Bytes){variable->data->bytes, variable->type->size});
        text_printf(&initials, "%s%s%s", i ? "," : "", variable->data ? "@" : "", variable->data ? initial : "nil");
    }
    uint32_t last = layout->variables.count - 1;
    write_constant(text, "SavedBytes", layout->value_bytes);
    write_constant(text, "LastSaved", last);
    text_printf(text, "  SavedPlaces: array[0..%u] of pbyte = (%s);\n", last, text_string(&places));
    text_printf(text, "  SavedInitials: array[0..%u] of pbyte = (%s);\n", last, text_string(&initials));
    WRITE_NUMBERS(text, "SavedSizes", &layout->variables, (*item)->type->size);
    write_numbers(text, "SavedOffsets", &layout->offsets);
    write_bytes(text, "SavedDescription", layout->description);
    write_constant(text, "SavedLayout", saves_layout_hash(layout, *checker->arena));
    write_constant(text, "FirstFormatLayout", saves_first_format_hash(layout, *checker->arena));
}

static void write_names(Text *text, const SaveLayout *layout) {
    ARRAY(SavedName) names = {0};
    Ids starts = {0};
    ARRAY_FOR (list, &layout->lists) {
        ARRAY_PUSH(text->arena, &starts, names.count);
        ARRAY_FOR (name, &list->names) ARRAY_PUSH(text->arena, &names, *name);
    }
    ARRAY_PUSH(text->arena, &starts, names.count);
    write_numbers(text, "NameLists", &starts);
    WRITE_NUMBERS(text, "NameKeys", &names, item->key);
    WRITE_NUMBERS(text, "NameNumbers", &names, item->number);
}

static void write_leaves(Text *text, const SaveLayout *layout) {
    uint32_t kinds = 0;
    ARRAY_FOR (leaf, &layout->leaves) kinds |= 1u << leaf->kind;
    write_constant(text, "LastLeaf", MAX(layout->leaves.count, 1u) - 1);
    write_constant(text, "LeafKindsUsed", kinds);
    WRITE_NUMBERS(text, "LeafKinds", &layout->leaves, item->kind);
    WRITE_NUMBERS(text, "LeafSizes", &layout->leaves, item->size);
    WRITE_NUMBERS(text, "LeafVariables", &layout->leaves, item->variable);
    WRITE_NUMBERS(text, "LeafOffsets", &layout->leaves, item->offset);
    WRITE_NUMBERS(text, "LeafNames", &layout->leaves, item->names);
    WRITE_NUMBERS(text, "LeafLeast", &layout->leaves, item->values.low);
    WRITE_NUMBERS(text, "LeafMost", &layout->leaves, item->values.high);
    WRITE_NUMBERS(text, "LeafDepths", &layout->leaves, item->array ? item->array->depth : 0);
    WRITE_NUMBERS(text, "LeafVariants", &layout->leaves, item->variant);
}

/* Neighbours in the same array share its rows. */
static void write_arrays(Text *text, const SaveLayout *layout) {
    ARRAY(const SavedArray *) rows = {0};
    Ids firsts = {0};
    ARRAY_FOR (leaf, &layout->leaves) {
        uint32_t depth = leaf->array ? leaf->array->depth : 0;
        if (depth && (!rows.count || ARRAY_LAST(&rows) != leaf->array)) {
            ARRAY_RESERVE(text->arena, &rows, rows.count + depth);
            for (const SavedArray *array = leaf->array; array; array = array->outer)
                rows.items[rows.count + array->depth - 1] = array;
            rows.count += depth;
        }
        ARRAY_PUSH(text->arena, &firsts, depth ? rows.count - depth : 0);
    }
    write_numbers(text, "LeafArrays", &firsts);
    write_flag(text, "HasSavedArrays", rows.count);
    WRITE_NUMBERS(text, "ArrayLevels", &rows, (*item)->level);
    WRITE_NUMBERS(text, "ArrayFirsts", &rows, (*item)->indexes.low);
    WRITE_NUMBERS(text, "ArrayCounts", &rows, (*item)->indexes.high - (*item)->indexes.low + 1);
    WRITE_NUMBERS(text, "ArrayStrides", &rows, (*item)->stride);
    WRITE_NUMBERS(text, "ArrayNames", &rows, (*item)->names);
}

static void write_variants(Text *text, const SaveLayout *layout) {
    ARRAY(SavedVariant) rows = {0};
    ARRAY(Range) labels = {0};
    Ids owners = {0};
    ARRAY_PUSH(text->arena, &rows, (SavedVariant){0});
    ARRAY_FOR (variant, &layout->variants) {
        ARRAY_FOR (label, &variant->group->labels) {
            ARRAY_PUSH(text->arena, &labels, *label);
            ARRAY_PUSH(text->arena, &owners, rows.count);
        }
        ARRAY_PUSH(text->arena, &rows, *variant);
    }
    write_flag(text, "HasSavedVariants", layout->variants.count);
    WRITE_NUMBERS(text, "VariantOuters", &rows, item->outer);
    WRITE_NUMBERS(text, "TagDepths", &rows, item->tag_depth);
    WRITE_NUMBERS(text, "TagOffsets", &rows, item->tag_offset);
    WRITE_NUMBERS(text, "TagMasks", &rows, item->tag && item->tag->type->size > 1 ? UINT16_MAX : UINT8_MAX);
    write_numbers(text, "LabelVariants", &owners);
    WRITE_NUMBERS(text, "LabelLows", &labels, (uint16_t)item->low);
    WRITE_NUMBERS(text, "LabelSpans", &labels, MIN(MAX(item->high - item->low, 0), UINT16_MAX));
}

static void write_selection(Text *text, const BoardSpec *board, const char *name, uint8_t selector) {
    const BoardWrite *select = board->banks->select.items;
    text_printf(text, "  %sPort = %u;\n  %sByte = %u;\n", name, board_write_address(select, selector), name,
                board_write_byte(select, selector));
}

static void write_medium(Text *text, const BoardSpec *board, const SaveLayout *layout) {
    const BoardSaves *saves = board->saves;
    bool is_flash = saves->medium == SAVES_TO_FLASH;
    write_flag(text, "SavesToFlash", is_flash);
    write_constant(text, "SaveStart", is_flash ? PRG_START : WORK_RAM_START);
    write_constant(text, "AreaBytes", is_flash ? BANK_BYTES : PRG_START - WORK_RAM_START);
    write_constant(text, "SlotBytes", layout->slot_bytes);
    if (!is_flash) return;
    write_selection(text, board, "FirstKey", saves->first_key.selector);
    write_constant(text, "FirstKeyAddress", saves->first_key.address);
    write_selection(text, board, "SecondKey", saves->second_key.selector);
    write_constant(text, "SecondKeyAddress", saves->second_key.address);
    write_selection(text, board, "SaveBank", board_selector(board, saves->flash_bank));
}

Bytes nes_save_tables(Checker *checker) {
    const SaveLayout *layout = checker->rules->save_layout;
    Text text = {.arena = checker->arena};
    start_unit(&text, "nes_saved");
    write_medium(&text, checker->rules->game.board, layout);
    write_variables(checker, &text, layout);
    write_names(&text, layout);
    write_leaves(&text, layout);
    write_arrays(&text, layout);
    write_variants(&text, layout);
    return finish_unit(&text);
}
