/* Finds the frames that a program cannot draw, so that they take no tiles.
 *
 * A frame's type has no arithmetic. So the frames that a program can hold are those that its routines name: as
 * constants, in the tables that they read, and in the animations that they name. `Hero[2]` uses one frame, `Hero[I and
 * 3]` four, and `Hero[I]` all. A program that makes a frame in any other way, as by a cast or through a pointer, is
 * taken to use every frame. */
#include "compiler/nes/rules.h"

typedef struct {
    Checker *checker;
    bool *is_used;        /* By frame. */
    bool *is_symbol_seen; /* By id. */
    bool *is_routine_seen;
    ARRAY(const Routine *) routines;
    Symbols variables; /* Whose contents are still to be looked at. */
    bool uses_all;
} Search;

static bool is_named(const Type *type, const char *what) {
    return type->kind == TYPE_DISTINCT && type->base->named && attribute_says(type->base->named, ATTRIBUTE_NAMES, what);
}

static bool is_frame_or_clip(const Type *type) { return is_named(type, "sheet_frames") || is_named(type, "tags"); }

/* The library's own records hold nothing that the program has not given them. */
static bool holds_frames(const Type *type) {
    if (type->kind == TYPE_ARRAY || type->kind == TYPE_OPEN_ARRAY || type->kind == TYPE_SET)
        return holds_frames(type->element);
    if (type->kind != TYPE_RECORD || (type->named && type->named->module->is_library)) return is_frame_or_clip(type);
    for (uint32_t i = 0; i < type->members.count; i++) {
        const Type *field = type->members.items[i]->type;
        if ((!i || field != type->members.items[i - 1]->type) && holds_frames(field)) return true;
    }
    return false;
}

static void use_number(Search *search, const Type *type, int64_t number) {
    const Catalog *catalog = search->checker->rules->catalog;
    if (is_named(type, "sheet_frames") && number < catalog->totals[ART_SPRITES]) search->is_used[number] = true;
    if (is_named(type, "tags") && number < catalog->clips.count)
        ARRAY_FOR (step, &catalog->clips.items[number].steps) search->is_used[step->frame] = true;
}

/* A variable with no data starts as zeros. */
static void use_data(Search *search, const Type *type, const Data *data, uint32_t offset) {
    if (!holds_frames(type)) return;
    if (type->kind == TYPE_ARRAY) {
        for (uint32_t at = 0; at < type->size && (data || !at); at += type->element->size)
            use_data(search, type->element, data, offset + at);
    } else if (type->kind == TYPE_RECORD) {
        ARRAY_FOR (field, &type->members) use_data(search, (*field)->type, data, offset + (*field)->offset);
    } else if (is_frame_or_clip(type)) {
        use_number(search, type, data ? asset_number_at(data, offset, type) : 0);
    }
}

static void reach_routine(Search *search, const Routine *routine) {
    if (!routine || search->is_routine_seen[routine->id] || routine->symbol->module->is_library) return;
    search->is_routine_seen[routine->id] = true;
    ARRAY_PUSH(search->checker->arena, &search->routines, routine);
}

static void reach_symbol(Search *search, Symbol *symbol) {
    if (!symbol || search->is_symbol_seen[symbol->id]) return;
    search->is_symbol_seen[symbol->id] = true;
    if (symbol->kind == SYMBOL_ROUTINE) reach_routine(search, symbol->routine);
    if (symbol->kind == SYMBOL_VARIABLE && !symbol->is_parameter)
        ARRAY_PUSH(search->checker->arena, &search->variables, symbol);
}

static bool points_at_frames(const Expr *pointer) {
    if (pointer->kind == EXPR_ADDRESS) return holds_frames(pointer->left->type);
    return pointer->type->kind == TYPE_POINTER && holds_frames(pointer->type->element);
}

/* `move` from other frames makes no new one. */
static bool overwrites_frames(const Expr *call) {
    bool reads = false, writes = false;
    const Symbols *parameters = call->symbol ? &call->symbol->type->members : NULL;
    for (uint32_t i = 0; parameters && i < MIN(parameters->count, call->items.count); i++) {
        const Symbol *parameter = parameters->items[i];
        if (parameter->type->kind == TYPE_VOID && holds_frames(call->items.items[i]->type))
            *(parameter->passing == PASS_CONST ? &reads : &writes) = true;
    }
    return writes && !reads;
}

static bool is_frame_fill(const Expr *expr) {
    return expr->kind == EXPR_INTRINSIC && expr->intrinsic == INTRINSIC_FILLCHAR &&
           holds_frames(expr->items.items[0]->type);
}

static bool makes_frame(const Expr *expr) {
    if (expr->kind == EXPR_VIEW) return holds_frames(expr->type) || holds_frames(expr->left->type);
    if (expr->kind == EXPR_FIELD) return expr->left->type->has_variants && holds_frames(expr->type);
    if (expr->kind == EXPR_CALL) return overwrites_frames(expr);
    if (is_frame_fill(expr)) return expr->items.items[2]->kind != EXPR_CONSTANT || expr->items.items[2]->value;
    if (expr->kind == EXPR_CONVERT && expr->type->kind == TYPE_POINTER)
        return expr->left->kind != EXPR_CONSTANT && points_at_frames(expr) != points_at_frames(expr->left);
    if (expr->kind == EXPR_CONVERT) return is_frame_or_clip(expr->type) && expr->left->type->base != expr->type->base;
    return (expr->kind == EXPR_INTRINSIC || expr->kind == EXPR_UNARY || expr->kind == EXPR_BINARY) &&
           is_frame_or_clip(expr->type);
}

/* Of a constant table, only the elements that the index can choose. */
static bool use_elements(Search *search, const Expr *expr) {
    const Symbol *table = expr->kind == EXPR_INDEX && expr->left->kind == EXPR_VARIABLE ? expr->left->symbol : NULL;
    if (!table || !table->is_read_only || !table->data || table->type->kind != TYPE_ARRAY ||
        !is_frame_or_clip(expr->type))
        return false;
    const Type *type = table->type;
    for (int64_t i = MAX(expr->right->range.low, type->low); i <= MIN(expr->right->range.high, type->high); i++)
        use_number(search, expr->type,
                   asset_number_at(table->data, (uint32_t)(i - type->low) * expr->type->size, expr->type));
    return true;
}

static void search_expr(Search *search, const Expr *expr) {
    if (!expr || expr->kind == EXPR_WITH) return;
    search->uses_all |= makes_frame(expr);
    if (expr->kind == EXPR_CONSTANT) use_number(search, expr->type, expr->value);
    if (is_frame_fill(expr)) use_data(search, expr->items.items[0]->type, NULL, 0);
    if (expr->kind == EXPR_VARIABLE || expr->kind == EXPR_ROUTINE || expr->kind == EXPR_CALL)
        reach_symbol(search, expr->symbol);
    /* Through its address, an element leads to the others. */
    if (expr->kind == EXPR_ADDRESS) reach_symbol(search, expr_root(expr->left));
    if (!use_elements(search, expr)) search_expr(search, expr->left);
    search_expr(search, expr->right);
    ARRAY_FOR (item, &expr->items) search_expr(search, *item);
}

static void search_statement(Search *search, const Stmt *statement) {
    if (!statement) return;
    const Expr *const exprs[] = {statement->target, statement->value, statement->limit};
    for (size_t i = 0; i < COUNT_OF(exprs); i++) search_expr(search, exprs[i]);
    if (statement->kind == STMT_ASM)
        ARRAY_FOR (line, &statement->lines) {
            reach_symbol(search, line->symbol);
            search->uses_all |= line->symbol && holds_frames(line->symbol->type);
        }
    search_statement(search, statement->body);
    search_statement(search, statement->otherwise);
    ARRAY_FOR (inner, &statement->statements) search_statement(search, *inner);
}

/* A local variable has no value until the routine gives it one. */
static void search_variable(Search *search, const Symbol *variable) {
    if (variable->alias) reach_symbol(search, expr_root(variable->alias));
    search->uses_all |= (variable->alias || variable->is_absolute) && holds_frames(variable->type);
    if (variable->data || !variable->owner) use_data(search, variable->type, variable->data, 0);
    if (variable->data)
        ARRAY_FOR (address, &variable->data->addresses) reach_symbol(search, address->target);
}

void nes_find_unused_frames(Checker *checker) {
    const Program *program = checker->program;
    Catalog *catalog = checker->rules->catalog;
    if (!catalog->totals[ART_SPRITES]) return;
    Search search = {.checker = checker,
                     .is_used = ARENA_ARRAY(checker->arena, bool, catalog->totals[ART_SPRITES]),
                     .is_symbol_seen = ARENA_ARRAY(checker->arena, bool, program->symbol_count),
                     .is_routine_seen = ARENA_ARRAY(checker->arena, bool, program->routines.count)};
    ARRAY_FOR (module, &program->modules) {
        reach_routine(&search, (*module)->body);
        reach_routine(&search, (*module)->finalization);
    }
    ARRAY_FOR (hook, &checker->rules->hooks) reach_routine(&search, hook->callback);
    while (search.routines.count || search.variables.count) {
        if (search.variables.count)
            search_variable(&search, ARRAY_POP(&search.variables));
        else
            search_statement(&search, ARRAY_POP(&search.routines)->body);
    }
    /* A sprite with a handle can be given any tile's number. */
    ARRAY_FOR (call, &checker->rules->calls)
        search.uses_all |= symbol_attribute(call->callee, ATTRIBUTE_NAMES_SPRITE_TILE) && !catalog->sprite_sets.count;
    ARRAY_FOR (entry, &catalog->entries)
        for (uint32_t i = 0; i < entry->count && entry->art.kind == ART_SPRITES; i++)
            entry->art.sheet.frames.items[i].is_unused = !search.uses_all && !search.is_used[entry->first + i];
}
