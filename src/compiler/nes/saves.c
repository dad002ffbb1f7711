/* The variables marked [saved], and what lib/nes/saves/saves.pas is told of them. docs/saves.md gives the format, which
 * no release may change. */
#include <ctype.h>
#include <inttypes.h>
#include <stdlib.h>
#include <strings.h>

#include "assets/catalog/table_text.h"
#include "compiler/nes/rules.h"
#include "hardware/memory_map.h"

enum {
    HEADER_BYTES = 10,
    PAGE_BYTES = 256,
    MOST_SAVED_BYTES = SAVE_SECTOR_BYTES - HEADER_BYTES,
    WORK_RAM_END = 0x8000
};
static const uint32_t FNV_BASIS = 2166136261u, FNV_PRIME = 16777619u;

void nes_note_saved(Checker *checker, Symbol *symbol, Span span) {
    const DeclNode *node = symbol->declaration;
    if (symbol->kind == SYMBOL_VARIABLE && !symbol->owner && !symbol->is_parameter && node && !node->address) {
        if (!symbol_attribute(symbol, ATTRIBUTE_SAVED)) ARRAY_PUSH(checker->arena, &checker->rules->saved, symbol);
        return;
    }
    diag_remedy(report(checker, DIAG_CANNOT_BE_SAVED, span, "only a global variable can be saved"),
                "declare it under the 'var' of the program or of a unit, without 'absolute'");
}

static int compare_names(const void *left, const void *right) {
    const Symbol *a = *(Symbol *const *)left, *b = *(Symbol *const *)right;
    int order = strcasecmp(a->name->text, b->name->text);
    return order ? order : (int)a->id - (int)b->id;
}

/* Returns false if the type holds an address, which the next build would move. */
static bool write_layout(Text *text, const Type *type) {
    bool is_plain = type->kind != TYPE_POINTER && type->kind != TYPE_ROUTINE;
    /* Variants within variants can name more fields than there are bytes. */
    if (text->length > MEBIBYTES(1)) return is_plain;
    text_printf(text, "%s%u[%" PRId64 "..%" PRId64 "]",
                type->kind == TYPE_BOOLEAN  ? "boolean"
                : type->kind == TYPE_CHAR   ? "char"
                : type->kind == TYPE_ENUM   ? "enum"
                : type->kind == TYPE_SET    ? "set"
                : type->kind == TYPE_STRING ? "string"
                : type->kind == TYPE_ARRAY  ? "array"
                : type->kind == TYPE_RECORD ? "record"
                                            : "integer",
                type->size, type->kind == TYPE_RECORD ? 0 : type->low, type->kind == TYPE_RECORD ? 0 : type->high);
    if (type->kind == TYPE_ENUM) {
        ARRAY_FOR (member, &type->base->members) text_printf(text, "%s,", (*member)->name->text);
    }
    if (type->kind == TYPE_RECORD) {
        ARRAY_FOR (field, &type->members) {
            text_printf(text, "%s@%u:", (*field)->name->text, (*field)->offset);
            is_plain &= write_layout(text, (*field)->type);
        }
    }
    if (type->kind == TYPE_ARRAY && type->index->kind == TYPE_ENUM) write_layout(text, type->index);
    if (type->kind == TYPE_ARRAY || (type->kind == TYPE_SET && type->element->kind == TYPE_ENUM))
        is_plain &= write_layout(text, type->element);
    text_printf(text, ";");
    return is_plain;
}

static uint32_t hash_of(const char *description) {
    uint32_t hash = FNV_BASIS;
    for (; *description; description++) hash = (hash ^ (uint32_t)tolower((unsigned char)*description)) * FNV_PRIME;
    return hash;
}

static bool check_size(Checker *checker) {
    uint32_t bytes = 0;
    ARRAY_FOR (variable, &checker->rules->saved) {
        if ((bytes += (*variable)->type->size) <= MOST_SAVED_BYTES) continue;
        diag_remedy(report(checker, DIAG_CANNOT_BE_SAVED, (*variable)->span,
                           "with '%s' the saved variables take %u bytes, and a save holds %d", (*variable)->name->text,
                           bytes, MOST_SAVED_BYTES),
                    "save less: a set takes one bit for each of its members");
        return false;
    }
    checker->rules->saved_bytes = bytes;
    return true;
}

void nes_plan_saves(Checker *checker) {
    NesRules *nes = checker->rules;
    if (nes->saved.count) qsort(nes->saved.items, nes->saved.count, sizeof *nes->saved.items, compare_names);
    if (!check_size(checker)) return;
    Text description = {.arena = checker->arena};
    ARRAY_FOR (variable, &nes->saved) {
        text_printf(&description, "%s:", (*variable)->name->text);
        if (!write_layout(&description, (*variable)->type))
            diag_remedy(report(checker, DIAG_CANNOT_BE_SAVED, (*variable)->span,
                               "'%s' holds a pointer or a routine, which would mean something else in the next build",
                               (*variable)->name->text),
                        "save a number that tells which one is meant");
    }
    nes->saved_hash = hash_of(text_string(&description));
    const NesCall *call = NULL;
    ARRAY_FOR (each, &nes->calls)
        if (!call && symbol_attribute(each->callee, ATTRIBUTE_USES_SAVES)) call = each;
    if (!call) return;
    const BoardSpec *board = checker->rules->game.board;
    if (!nes->saved.count)
        diag_remedy(report(checker, DIAG_NOTHING_IS_SAVED, call->site->expr->span, "no variable is marked [saved]"),
                    "declare what a game keeps as in 'var Progress: TProgress; [saved];'");
    else if (!board_can_save(board))
        diag_remedy(report(checker, DIAG_BOARD_CANNOT_SAVE, call->site->expr->span,
                           "the board '%s' keeps nothing when the power is off", board->name),
                    "write %s", board_choices(checker->arena, board_can_save));
    checker->rules->game.save_area_bytes =
        2 * (board->saves->medium == SAVES_TO_FLASH
                 ? SAVE_SECTOR_BYTES
                 : (HEADER_BYTES + nes->saved_bytes + PAGE_BYTES - 1) / PAGE_BYTES * PAGE_BYTES);
}

/* NAMEByte, written to NAMEPort, brings NAMEAddress into view. */
static void write_flash_place(Text *text, const BoardSpec *board, const char *name, FlashKey place) {
    const BoardWrite *select = board->banks->select.items;
    text_printf(text, "  %sPort = %u;\n  %sByte = %u;\n  %sAddress = %u;\n", name,
                board_write_address(select, place.selector), name, board_write_byte(select, place.selector), name,
                place.address);
}

Bytes nes_save_tables(Checker *checker) {
    const NesRules *nes = checker->rules;
    Text text = {.arena = checker->arena}, places = {.arena = checker->arena}, sizes = {.arena = checker->arena};
    for (uint32_t i = 0; i < nes->saved.count; i++) {
        /* The library sees the user's variable under a name of its own. */
        const Name *name = name_of(checker, string_format(checker->arena, "SavedVariable%u", i));
        table_add(checker->arena, &nes->generated->table, &name->key, sizeof name->key, nes->saved.items[i]);
        text_printf(&places, "%spbyte(@%s)", i ? "," : "", name->text);
        text_printf(&sizes, "%s%u", i ? "," : "", nes->saved.items[i]->type->size);
    }
    const BoardSpec *board = checker->rules->game.board;
    bool is_flash = board->saves->medium == SAVES_TO_FLASH;
    uint32_t area_bytes = checker->rules->game.save_area_bytes;
    text_printf(&text,
                "unit nes_saved;\ninterface\nimplementation\nconst\n"
                "  SavesToFlash = %s;\n  SaveStart = %u;\n  SaveCopyBytes = %u;\n"
                "  SavedBytes = %u;\n  SavedHash = $%08X;\n  LastSaved = %d;\n"
                "  SavedPlaces: array[0..LastSaved] of pbyte = (%s);\n"
                "  SavedSizes: array[0..LastSaved] of word = (%s);\n",
                is_flash ? "true" : "false", WORK_RAM_END - (is_flash ? 0 : area_bytes), area_bytes / 2,
                nes->saved_bytes, nes->saved_hash, (int)nes->saved.count - 1, text_string(&places),
                text_string(&sizes));
    write_flash_place(&text, board, "FirstKey", board->saves->first_key);
    write_flash_place(&text, board, "SecondKey", board->saves->second_key);
    write_flash_place(&text, board, "SaveBank", (FlashKey){board_selector(board, board->saves->flash_bank), PRG_START});
    return finish_unit(&text);
}
