/* Walks the types of the saved variables, and lists their leaves under each name that they have or had. */
#include <ctype.h>
#include <string.h>

#include "compiler/nes/saves/layout.h"

/* Far more than a save has room to describe. They bound the walk of variants within variants. */
enum { MOST_NAMES = 6000, MOST_STEPS = 100000, MOST_FORMER_PATHS = 64, LEVELS_FOR_A_NAME = 8 };

/* The first is the present one. */
typedef ARRAY(const char *) NamePaths;

typedef struct {
    Checker *checker;
    SaveLayout *layout;
    uint32_t steps;
    bool has_failed;
} Walk;

/* A part of a variable. */
typedef struct {
    const Symbol *symbol; /* The variable or field. */
    NamePaths paths;
    uint32_t name_count; /* In the path. */
    uint32_t variable, offset, variant;
    const SavedArray *array;
} Part;

static void refuse(Walk *walk, Span span, const char *message, const char *remedy) {
    if (!walk->has_failed) diag_remedy(report(walk->checker, DIAG_CANNOT_BE_SAVED, span, "%s", message), "%s", remedy);
    walk->has_failed = true;
}

static void add_name(Walk *walk, uint32_t list, SavedName name) {
    Arena *arena = walk->checker->arena;
    NameList *names = &walk->layout->lists.items[list];
    name.key = saves_hash(name.spelling);
    ARRAY_FOR (other, &names->names) {
        if (other->key != name.key) continue;
        if (other->number != name.number)
            refuse(walk, other->is_former ? other->span : name.span,
                   string_format(arena, "in a save, '%s' could mean two things", name.spelling),
                   "choose another name; one that 'was' gives must stay out of use, since old saves still hold it");
        return;
    }
    ARRAY_PUSH(arena, &names->names, name);
}

static const char *dotted_name(Arena *arena, const ExprNode *node) {
    if (node->kind == NODE_NAME) return node->name.name->text;
    return string_format(arena, "%s.%s", dotted_name(arena, node->left), node->name.name->text);
}

static void add_constant(Walk *walk, uint32_t list, const Symbol *constant) {
    SavedName name = {.number = constant->value->value, .spelling = constant->name->text, .span = constant->span};
    add_name(walk, list, name);
    name.is_former = true;
    ARRAY_FOR (attribute, &constant->attributes) {
        if (attribute->kind != ATTRIBUTE_WAS) continue;
        ARRAY_FOR (former, &attribute->arguments) {
            name.spelling = dotted_name(walk->checker->arena, *former);
            name.span = (*former)->span;
            add_name(walk, list, name);
        }
    }
}

/* Such as Audio.Title or Hero[3], without blanks. */
static const char *source_of(const Checker *checker, Span span) {
    Text text = {.arena = checker->arena};
    const char *chars = sources_file(checker->diags->sources, span.file)->chars;
    for (uint32_t at = span.start; at < span.end; at++)
        if (!isspace((unsigned char)chars[at])) text_append(&text, chars + at, 1);
    return text_string(&text);
}

/* The compiler numbers maps, tunes and the like as it meets them, so they are saved by what the source calls them. */
static void add_assets(Walk *walk, uint32_t list, const Type *type) {
    Checker *checker = walk->checker;
    Table seen = {0};
    ARRAY_FOR (module, &checker->program->modules) {
        if ((*module)->is_library) continue;
        ARRAY_FOR (each, &(*module)->symbols) {
            const Symbol *symbol = *each;
            if (symbol->kind != SYMBOL_CONSTANT || symbol->type != type || symbol->value->kind != EXPR_CONSTANT ||
                table_find(&seen, &symbol->name->key, sizeof symbol->name->key))
                continue;
            table_add(checker->arena, &seen, &symbol->name->key, sizeof symbol->name->key, *each);
            add_constant(walk, list, symbol);
        }
    }
    ARRAY_FOR (each, &checker->rules->asset_values) {
        if (each->type != type) continue;
        SavedName name = {.number = each->number, .spelling = source_of(checker, each->span), .span = each->span};
        bool is_known = false;
        ARRAY_FOR (other, &walk->layout->lists.items[list].names) is_known |= other->key == saves_hash(name.spelling);
        if (!is_known) add_name(walk, list, name);
    }
}

static uint32_t names_of(Walk *walk, const Type *type) {
    SaveLayout *layout = walk->layout;
    bool is_asset = nes_is_asset_number(type);
    if (type->kind != TYPE_ENUM && !is_asset) return 0;
    const Type *owner = is_asset ? type : type->base;
    for (uint32_t list = 1; list < layout->lists.count; list++)
        if (layout->lists.items[list].owner == owner) return list;
    uint32_t list = layout->lists.count;
    ARRAY_PUSH(walk->checker->arena, &layout->lists, (NameList){.owner = owner});
    if (is_asset) add_assets(walk, list, type);
    for (uint32_t i = 0; !is_asset && i < owner->members.count && ++walk->steps <= MOST_NAMES; i++)
        add_constant(walk, list, owner->members.items[i]);
    return list;
}

static void add_leaf(Walk *walk, const Part *part, SavedLeaf leaf, const char *suffix) {
    SaveLayout *layout = walk->layout;
    if (!leaf.size) return;
    for (uint32_t i = 0; i < part->paths.count; i++) {
        const char *path = string_format(walk->checker->arena, "%s%s", part->paths.items[i], suffix);
        if (!i) leaf.key = saves_hash(path);
        add_name(walk, 0, (SavedName){.number = layout->leaves.count, i > 0, path, part->symbol->span});
    }
    leaf.variable = part->variable;
    leaf.offset = part->offset;
    leaf.array = part->array;
    leaf.variant = part->variant;
    ARRAY_PUSH(walk->checker->arena, &layout->leaves, leaf);
}

static bool names_a_module(const Checker *checker, const ExprNode *node) {
    ARRAY_FOR (module, &checker->program->modules)
        if (!(*module)->is_library && (*module)->symbol->name->key == node->name.name->key) return true;
    return false;
}

static void add_path(Walk *walk, NamePaths *paths, const char *outer, const char *name) {
    Arena *arena = walk->checker->arena;
    ARRAY_PUSH(arena, paths, outer ? string_format(arena, "%s.%s", outer, name) : name);
}

/* A plain name is one that the symbol had in the same place. A dotted one is a whole path, which may start with the
 * name of the program or of a unit. */
static void add_former_path(Walk *walk, NamePaths *paths, NamePaths outer, const ExprNode *former) {
    const char *name = dotted_name(walk->checker->arena, former);
    if (former->kind == NODE_NAME) {
        ARRAY_FOR (path, &outer) add_path(walk, paths, *path, name);
        return;
    }
    add_path(walk, paths, NULL, name);
    while (former->kind == NODE_FIELD) former = former->left;
    if (names_a_module(walk->checker, former)) add_path(walk, paths, NULL, strchr(name, '.') + 1);
}

static Part enter(Walk *walk, const Part *outer, const Symbol *symbol) {
    Part part = *outer;
    part.symbol = symbol;
    part.name_count++;
    part.paths = (NamePaths){0};
    ARRAY_FOR (path, &outer->paths) add_path(walk, &part.paths, *path, symbol->name->text);
    ARRAY_FOR (attribute, &symbol->attributes) {
        if (attribute->kind != ATTRIBUTE_WAS) continue;
        ARRAY_FOR (former, &attribute->arguments) add_former_path(walk, &part.paths, outer->paths, *former);
    }
    if (part.paths.count > MOST_FORMER_PATHS)
        refuse(walk, symbol->span,
               string_format(walk->checker->arena, "with those around it, '%s' has over %d former names",
                             symbol->name->text, MOST_FORMER_PATHS),
               "drop the names that no released version used");
    return part;
}

static bool holds_address(Walk *walk, const Type *type) {
    if (type->kind == TYPE_ARRAY) return holds_address(walk, type->element);
    for (uint32_t i = 0; type->kind == TYPE_RECORD && i < type->members.count && ++walk->steps <= MOST_STEPS; i++)
        if (type->members.items[i]->kind == SYMBOL_FIELD && holds_address(walk, type->members.items[i]->type))
            return true;
    return type->kind == TYPE_POINTER || type->kind == TYPE_ROUTINE;
}

/* Bytes that are kept only while the text of their types stays the same, since that is in their key. */
static void add_bytes(Walk *walk, const Part *part, uint32_t size, const Text *types) {
    add_leaf(walk, part, (SavedLeaf){.kind = LEAF_BYTES, .size = size},
             string_format(walk->checker->arena, ":%08x", saves_hash(text_string(types))));
}

static void write_variants(Text *text, const FieldGroup *group) {
    ARRAY_FOR (variant, &group->variants) {
        text_printf(text, "(");
        ARRAY_FOR (field, &variant->fields) saves_write_type(text, (*field)->type);
        write_variants(text, variant);
        text_printf(text, ")");
    }
}

static void walk_type(Walk *walk, Part part, const Type *type);

/* `record` is the whole record. Without a tag, nothing says which variant is in use. */
static void walk_fields(Walk *walk, Part record, const FieldGroup *group) {
    ARRAY_FOR (field, &group->fields) {
        Part part = enter(walk, &record, *field);
        part.offset += (*field)->offset;
        walk_type(walk, part, (*field)->type);
    }
    if (!group->tag) {
        Text types = {.arena = walk->checker->arena};
        write_variants(&types, group);
        record.offset += group->variants_start;
        add_bytes(walk, &record, group->end - group->variants_start, &types);
        return;
    }
    ARRAY_FOR (variant, &group->variants) {
        ARRAY_PUSH(walk->checker->arena, &walk->layout->variants,
                   (SavedVariant){record.variant, record.array ? record.array->depth : 0,
                                  record.offset + group->tag->offset, variant, group->tag});
        Part inner = record;
        inner.variant = walk->layout->variants.count;
        walk_fields(walk, inner, variant);
    }
}

static void walk_array(Walk *walk, Part part, const Type *type) {
    SavedArray array = {.outer = part.array,
                        .depth = part.array ? part.array->depth + 1 : 1,
                        .level = (uint8_t)(part.name_count * LEVELS_FOR_A_NAME),
                        .indexes = type_range(type),
                        .stride = type->element->size};
    if (array.depth > MOST_ARRAYS_AROUND_LEAF) {
        Text text = {.arena = walk->checker->arena};
        saves_write_type(&text, type);
        add_bytes(walk, &part, type->size, &text);
        return;
    }
    array.names = names_of(walk, type->index);
    for (const Type *inner = type->element; inner->kind == TYPE_ARRAY; inner = inner->element) array.level++;
    part.array = arena_copy(walk->checker->arena, &array, 1, sizeof array);
    walk_type(walk, part, type->element);
}

static void walk_type(Walk *walk, Part part, const Type *type) {
    if (++walk->steps > MOST_NAMES)
        refuse(walk, part.symbol->span, "the saved variables have more names than a save could describe",
               "keep what is alike in arrays");
    if (walk->has_failed || type->kind == TYPE_ERROR) return;
    if (type->kind == TYPE_RECORD) {
        walk_fields(walk, part, type->field_group);
    } else if (type->kind == TYPE_ARRAY) {
        walk_array(walk, part, type);
    } else if (type->kind == TYPE_FIXED) {
        /* The whole part has the variable's own name, so an integer that becomes fixed-point keeps its value. */
        add_leaf(walk, &part, (SavedLeaf){.kind = LEAF_UNSIGNED, .size = 1, .values = {0, UINT8_MAX}}, "/fraction");
        part.offset++;
        add_leaf(walk, &part,
                 (SavedLeaf){.kind = LEAF_SIGNED,
                             .size = type->size - 1,
                             .values = {type->low / FIXED_ONE, type->high / FIXED_ONE}},
                 "");
    } else {
        SavedLeaf leaf = {
            .kind = type->low < 0 ? LEAF_SIGNED : LEAF_UNSIGNED, .size = type->size, .values = type_range(type)};
        if (type->kind == TYPE_FIXED) leaf.kind = LEAF_FIXED;
        if (type->kind == TYPE_STRING) leaf.kind = LEAF_STRING;
        if (type->kind == TYPE_SET) leaf.kind = LEAF_SET;
        leaf.names = names_of(walk, type->kind == TYPE_SET ? type->element : type);
        add_leaf(walk, &part, leaf, "");
    }
}

/* Of variables with one name, the first to be declared goes by that alone, and the others by their units' too. */
static const char *qualifier_of(const SaveLayout *layout, uint32_t variable) {
    const Symbol *symbol = layout->variables.items[variable];
    bool is_later = variable && layout->variables.items[variable - 1]->name->key == symbol->name->key;
    return is_later ? symbol->module->symbol->name->text : NULL;
}

void saves_find_leaves(Checker *checker, SaveLayout *layout) {
    Walk walk = {.checker = checker, .layout = layout};
    ARRAY_PUSH(checker->arena, &layout->lists, (NameList){0});
    for (uint32_t i = 0; i < layout->variables.count; i++) {
        const Symbol *variable = layout->variables.items[i];
        if (holds_address(&(Walk){0}, variable->type))
            refuse(&walk, variable->span,
                   string_format(checker->arena,
                                 "'%s' holds a pointer or a routine, which would mean something else in the next build",
                                 variable->name->text),
                   "save a number that tells which one is meant");
        Part top = {.variable = i};
        ARRAY_PUSH(checker->arena, &top.paths, qualifier_of(layout, i));
        walk_type(&walk, enter(&walk, &top, variable), variable->type);
    }
}
