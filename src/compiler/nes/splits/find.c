/* Finds what each procedure given to nes.on_scanline changes, and redirects its calls:
 *
 *     nes.set_color(1, $21);   becomes   ColorBelow(1, $21);   and the split is noted to set palette 0
 *
 * The routines in lib/nes/splits/recording.inc only store the values, for the timed code. Since the calls are
 * changed in place, a routine that runs both in a split and outside one is refused. */
#include <stdlib.h>

#include "compiler/nes/rules.h"

enum { MOST_SPLITS = 24, UNKNOWN = -1, DEFAULT_BACKDROP = 0x0F, ENTRIES = 32 };

/* What a call may do to the palettes. */
typedef struct {
    uint8_t palettes;
    bool sets_backdrop;
    int64_t backdrop;
} ColorChange;

static bool changes(const NesCall *call, const char *what) {
    return attribute_says(call->callee, ATTRIBUTE_IN_SPLIT, what);
}

static int64_t known_argument(const NesCall *call, uint32_t number) {
    const Expr *expr = call->site->expr;
    return expr->kind == EXPR_CALL && expr->items.items[number]->kind == EXPR_CONSTANT
               ? expr->items.items[number]->value
               : UNKNOWN;
}

static void add_entry(ColorChange *change, int64_t entry, int64_t color) {
    if (entry % 4) {
        change->palettes |= (uint8_t)(1 << entry / 4);
    } else {
        change->sets_backdrop = true;
        change->backdrop = color;
    }
}

static ColorChange list_change(const NesCall *call) {
    int64_t first = known_argument(call, 0);
    if (first == UNKNOWN) return (ColorChange){UINT8_MAX, true, UNKNOWN};
    const Expr *list = call->site->expr->items.items[1];
    bool is_written_out = list->kind == EXPR_ARRAY, is_sized = is_written_out || list->type->kind == TYPE_ARRAY;
    const Data *data = list->kind == EXPR_VARIABLE && list->symbol->is_read_only ? list->symbol->data : NULL;
    int64_t count = is_written_out ? list->items.count : is_sized ? list->type->size : ENTRIES;
    ColorChange change = {0};
    for (int64_t i = 0; i < count && first + i < ENTRIES; i++) {
        int64_t color = data ? data->bytes[i] : UNKNOWN;
        if (is_written_out && list->items.items[i]->kind == EXPR_CONSTANT) color = list->items.items[i]->value;
        add_entry(&change, first + i, color);
    }
    return change;
}

static ColorChange color_change(const NesCall *call) {
    ColorChange change = {0};
    if (changes(call, "entries")) return list_change(call);
    if (changes(call, "backdrop")) add_entry(&change, 0, known_argument(call, 0));
    if (changes(call, "entry")) {
        if (known_argument(call, 0) == UNKNOWN) return (ColorChange){UINT8_MAX, true, UNKNOWN};
        add_entry(&change, known_argument(call, 0) & (ENTRIES - 1), known_argument(call, 1));
    }
    if (!changes(call, "background") && !changes(call, "sprite")) return change;
    /* The routine takes a palette and four colours, or a palette, an index and one colour. */
    bool is_whole = call->callee->type->members.count > 3;
    int64_t palette = known_argument(call, 0), index = is_whole ? UNKNOWN : known_argument(call, 1);
    if (index != 0)
        change.palettes = (uint8_t)((palette == UNKNOWN ? 0x0F : 1 << (palette & 3)) << 4 * changes(call, "sprite"));
    if (index <= 0) add_entry(&change, 0, known_argument(call, is_whole ? 1 : 2));
    return change;
}

/* Most programs repeat one backdrop in every palette call, and their splits need not spend a line on it. */
static bool backdrop_varies(const NesRules *nes) {
    int64_t only = UNKNOWN;
    bool replaces_default = false;
    if (nes->catalog->entries.count) return true;
    ARRAY_FOR (call, &nes->calls) {
        ColorChange change = color_change(call);
        if (!change.sets_backdrop) continue;
        if (change.backdrop == UNKNOWN || (only != UNKNOWN && only != change.backdrop)) return true;
        only = change.backdrop;
        replaces_default |= call->when & WHEN_IN_SETUP && !call->site->in_conditional && !call->site->in_loop;
    }
    return !replaces_default && only != UNKNOWN && only != DEFAULT_BACKDROP;
}

static Symbol *band_table(Checker *checker, const Expr *table) {
    if (table->kind == EXPR_VARIABLE && table->type->kind == TYPE_ARRAY && !table->symbol->is_absolute &&
        !table->symbol->alias && !table->symbol->is_parameter &&
        (!table->symbol->owner || table->symbol->is_read_only)) {
        return table->symbol;
    }
    diag_remedy(report(checker, DIAG_NOT_IN_SPLIT, table->span, "a band's table must be a whole array"),
                "name a global variable or a typed constant, with an entry for each line");
    return NULL;
}

static void take_band(Checker *checker, Split *split, const NesCall *call, const Routine *procedure) {
    const CallSite *site = call->site;
    const Exprs *tables = &site->expr->items;
    if (site->caller != procedure || site->in_conditional || site->in_loop || split->band) {
        diag_remedy(report(checker, DIAG_NOT_IN_SPLIT, site->expr->span,
                           "a band is there in every frame, so nes.%s cannot stand here", call->callee->name->text),
                    "call it once, directly in the split's procedure, outside any 'if' or loop");
        return;
    }
    split->sets_scroll = split->has_own_scroll = true;
    split->band = band_table(checker, tables->items[0]);
    split->band_is_signed = split->band && type_range(split->band->type->element).low < 0;
    split->band_rows = tables->count > 1 ? band_table(checker, tables->items[1]) : NULL;
    if (split->band && split->band_rows && split->band->type->size != split->band_rows->type->size)
        diag_remedy(report(checker, DIAG_NOT_IN_SPLIT, site->expr->span, "a band's tables have %u and %u entries",
                           split->band->type->size, split->band_rows->type->size),
                    "give both an entry for each line");
}

static void take_call(Checker *checker, Split *split, const NesCall *call, const NesHook *hook) {
    if (changes(call, "band")) take_band(checker, split, call, hook->callback);
    ColorChange change = color_change(call);
    split->palettes |= change.palettes;
    split->sets_backdrop |= change.sets_backdrop;
    split->starts_bar |= changes(call, "bar");
    split->applies_camera |= changes(call, "camera") || split->starts_bar;
    split->has_own_scroll |= changes(call, "scroll");
    split->sets_scroll |= split->has_own_scroll || split->applies_camera;
    bool only_asks = call->callee->type->element->kind != TYPE_VOID;
    if (symbol_attribute(call->callee, ATTRIBUTE_IN_SPLIT) || symbol_attribute(call->callee, ATTRIBUTE_SETUP_ONLY) ||
        (only_asks && symbol_attribute(call->callee, ATTRIBUTE_IN_VBLANK)))
        return;
    Diag *diag = report(checker, DIAG_NOT_IN_SPLIT, call->site->expr->span, "nes.%s cannot act from a scanline down",
                        call->callee->name->text);
    diag_note(diag, hook->span, "'%s' becomes a split's procedure here", hook->callback->symbol->name->text);
    diag_remedy(diag, "call it from the main program; a split may set colours, the scroll, emphasis and greyscale");
}

static void take_procedure(Checker *checker, Split *split, const NesHook *hook, bool *is_in_split) {
    const bool *is_reached = nes_routines_reached(checker, hook->callback);
    ARRAY_FOR (routine, &checker->program->routines) {
        if (!is_reached[(*routine)->id]) continue;
        is_in_split[(*routine)->id] = true;
        if ((*routine)->calls_indirectly)
            diag_remedy(report(checker, DIAG_NOT_IN_SPLIT, (*routine)->symbol->span,
                               "a split cannot call through a variable or from assembly, as '%s' does",
                               (*routine)->symbol->name->text),
                        "call the procedures by name, so that the compiler sees what the split changes");
    }
    ARRAY_FOR (call, &checker->rules->calls)
        if (call->site->expr->kind == EXPR_CALL && is_reached[call->site->caller->id])
            take_call(checker, split, call, hook);
}

static void add_split(Checker *checker, const NesHook *hook, uint32_t number, bool *is_in_split) {
    Splits *splits = &checker->rules->game.splits;
    ARRAY_FOR (call, &checker->rules->calls) {
        const Expr *expr = call->site->expr;
        if (call->callee != hook->registrar || expr->kind != EXPR_CALL || expr->span.file != hook->span.file ||
            hook->span.start < expr->span.start || hook->span.end > expr->span.end)
            continue;
        if (known_argument(call, 0) == UNKNOWN) {
            diag_remedy(report(checker, DIAG_NOT_CONSTANT, expr->items.items[0]->span,
                               "a split's line must be a constant: the compiler counts the cycles to it"),
                        "write a number from 4 to 239");
        } else if (splits->list.count == MOST_SPLITS) {
            diag_remedy(report(checker, DIAG_SPLITS_TOO_CLOSE, expr->span, "a frame can have %d splits", MOST_SPLITS),
                        "for a scroll that changes on many lines, use nes.scroll_lines");
        } else {
            Split split = {.span = expr->span, .hook = number, .line = (uint32_t)known_argument(call, 0)};
            take_procedure(checker, &split, hook, is_in_split);
            ARRAY_PUSH(checker->arena, &splits->list, split);
        }
    }
}

static bool is_split_hook(const NesHook *hook) { return attribute_says(hook->registrar, ATTRIBUTE_HOOK, "scanline"); }

static void mark_reached(Checker *checker, bool *marks, Routine *root) {
    if (!root || marks[root->id]) return;
    const bool *is_reached = nes_routines_reached(checker, root);
    for (uint32_t i = 0; i < checker->program->routines.count; i++) marks[i] |= is_reached[i];
}

static const bool *reached_otherwise(Checker *checker, bool from_vblank_too) {
    bool *marks = ARENA_ARRAY(checker->arena, bool, checker->program->routines.count);
    ARRAY_FOR (module, &checker->program->modules) {
        mark_reached(checker, marks, (*module)->body);
        mark_reached(checker, marks, (*module)->finalization);
    }
    ARRAY_FOR (hook, &checker->rules->hooks)
        if (!is_split_hook(hook) && (from_vblank_too || !attribute_says(hook->registrar, ATTRIBUTE_HOOK, "vblank")))
            mark_reached(checker, marks, hook->callback);
    ARRAY_FOR (site, &checker->program->calls)
        if ((*site)->expr->kind == EXPR_ROUTINE) mark_reached(checker, marks, (*site)->callee);
    return marks;
}

static void redirect_calls(Checker *checker, const bool *is_in_split) {
    const bool *is_elsewhere = checker->rules->game.splits.list.count ? reached_otherwise(checker, true) : NULL;
    ARRAY_FOR (call, &checker->rules->calls) {
        const Attribute *attribute = symbol_attribute(call->callee, ATTRIBUTE_IN_SPLIT);
        Expr *expr = call->site->expr;
        if (!attribute) continue;
        if (expr->kind != EXPR_CALL || !is_in_split[call->site->caller->id]) {
            if (changes(call, "band") || changes(call, "camera") || changes(call, "bar"))
                diag_remedy(report(checker, DIAG_NOT_IN_SPLIT, expr->span, "nes.%s needs a line to start from",
                                   call->callee->name->text),
                            "call it in a procedure, and pass that to nes.on_scanline");
        } else if (is_elsewhere && is_elsewhere[call->site->caller->id]) {
            diag_remedy(report(checker, DIAG_NOT_IN_SPLIT, expr->span,
                               "'%s' runs both in a split and outside, so this call would have two meanings",
                               call->site->caller->symbol->name->text),
                        "give the split a copy of its own");
        } else {
            call->callee = expr->symbol = nes_find_in_parts(call->callee, attribute->arguments.items[1]->name.name);
            symbol_resolve(checker, call->callee);
            routine_reach(checker, call->callee->routine);
        }
    }
}

static bool program_waits(const NesRules *nes) {
    ARRAY_FOR (call, &nes->calls)
        if (symbol_attribute(call->callee, ATTRIBUTE_WAITS) || attribute_says(call->callee, ATTRIBUTE_HOOK, "update"))
            return true;
    return false;
}

/* Whether a split reads a variable that the main program may be in the middle of changing. Splits that follow only the
 * camera, the frame count or the VBlank callback's variables go on while the program is late. */
static bool read_main_program(Checker *checker, const bool *is_in_split) {
    const Program *program = checker->program;
    const bool *is_in_main = reached_otherwise(checker, false);
    bool *is_written = ARENA_ARRAY(checker->arena, bool, program->symbol_count);
    ARRAY_FOR (routine, &program->routines) {
        ARRAY_FOR (access, &(*routine)->accesses)
            is_written[access->variable->id] |= is_in_main[(*routine)->id] && access->is_write;
    }
    ARRAY_FOR (routine, &program->routines) {
        ARRAY_FOR (access, &(*routine)->accesses) {
            const Symbol *variable = access->variable;
            bool has_other_names =
                variable->is_address_taken || variable->alias || variable->type->kind == TYPE_POINTER;
            if (is_in_split[(*routine)->id] && (is_written[variable->id] || has_other_names)) return true;
        }
    }
    return false;
}

static int compare_lines(const void *left, const void *right) {
    const Split *a = left, *b = right;
    return a->line != b->line ? (int)a->line - (int)b->line : (int)a->hook - (int)b->hook;
}

void nes_find_splits(Checker *checker) {
    Splits *splits = &checker->rules->game.splits;
    bool *is_in_split = ARENA_ARRAY(checker->arena, bool, checker->program->routines.count);
    uint32_t number = 0;
    ARRAY_FOR (hook, &checker->rules->hooks)
        if (is_split_hook(hook) && number <= MOST_SPLITS) add_split(checker, hook, number++, is_in_split);
    if (splits->list.count) {
        sort_stably(splits->list.items, splits->list.count, sizeof *splits->list.items, compare_lines);
        bool varies = backdrop_varies(checker->rules);
        splits->holds_values = program_waits(checker->rules) && read_main_program(checker, is_in_split);
        ARRAY_FOR (split, &splits->list) {
            split->sets_backdrop &= varies;
            if (split->band) split->band->is_address_taken = true;
            if (split->band_rows) split->band_rows->is_address_taken = true;
        }
    }
    redirect_calls(checker, is_in_split);
}
