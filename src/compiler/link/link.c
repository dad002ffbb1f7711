#include "compiler/link/steps.h"

Fragment *link_add_fragment(Image *image, Fragment fragment) {
    ARRAY_PUSH(image->program->arena, &image->fragments,
               arena_copy(image->program->arena, &fragment, 1, sizeof fragment));
    return ARRAY_LAST(&image->fragments);
}

uint32_t link_total_bytes(const Image *image) {
    uint32_t bytes = 0x10000 - link_reset_address(image) - image->reset->size;
    ARRAY_FOR (fragment, &image->fragments) bytes += (*fragment)->size;
    return bytes;
}

void link_index_routines(Image *image) {
    image->of_routine = ARENA_ARRAY(image->program->arena, Fragment *, image->program->routine_count);
    ARRAY_FOR (fragment, &image->fragments)
        if ((*fragment)->code && *fragment != image->reset)
            image->of_routine[(*fragment)->code->routine->id] = *fragment;
}

static void mark_used(IrObject *object) {
    if (object->is_used) return;
    object->is_used = true;
    ARRAY_FOR (relocation, &object->relocations) mark_used(relocation->target);
}

/* Keeps the objects that the code names, and notes how it indexes them. */
static void survey_objects(IrProgram *program, const Code *codes) {
    ARRAY_FOR (object, &program->objects)
        (*object)->is_used = (*object)->is_observed || (*object)->own_bank || (*object)->storage == IR_SLOT ||
                             ((*object)->is_pinned && (*object)->storage != IR_ROM);
    for (uint32_t i = 0; i < program->routines.count; i++)
        ARRAY_FOR (line, &codes[i].lines) {
            if (!line->object) continue;
            mark_used(line->object);
            if (line->mode != MODE_ABS_X && line->mode != MODE_ABS_Y) continue;
            line->object->indexed_weight += line->frequency;
            line->object->least_offset = MIN(line->object->least_offset, line->number);
        }
}

/* It never touches the user's variables, though it shares routines with the code that loads them. */
static void keep_in_console_ram(const IrProgram *program, const Code *codes, const IrRoutine *root, Arena scratch) {
    bool *is_reached = ARENA_ARRAY(&scratch, bool, program->routine_count);
    is_reached[root->id] = true;
    /* Callers come after their callees. */
    for (uint32_t i = program->routines.count; i-- > 0;) {
        if (!is_reached[codes[i].routine->id]) continue;
        ARRAY_FOR (line, &codes[i].lines) {
            if (line->routine) is_reached[line->routine->id] = true;
            if (line->object && !line->object->is_observed) line->object->needs_console_ram = true;
        }
    }
}

static bool make_fragments(Image *image, Code *codes, Diags *diags) {
    IrProgram *program = image->program;
    for (uint32_t i = 0; i < program->routines.count; i++)
        link_add_fragment(image, (Fragment){.name = codes[i].routine->name, .code = &codes[i]});
    ARRAY_FOR (object, &program->objects)
        if ((*object)->is_used && (*object)->storage == IR_ROM && (*object)->placement != IR_NOWHERE)
            link_add_fragment(image, (Fragment){.name = (*object)->name, .table = *object, .size = (*object)->size});
    image->reset = link_add_fragment(image, (Fragment){.name = "reset", .code = link_make_startup(image)});
    link_index_routines(image);
    ARRAY_FOR (fragment, &image->fragments)
        if ((*fragment)->code && !link_size_code(image, *fragment, diags)) return false;
    return true;
}

static LinkResult use_banks(Image *image, const Code *codes, bool minds_speed, Diags *diags, Arena scratch) {
    int32_t fixed_room;
    LinkResult result = link_assign_banks(image, minds_speed, &fixed_room, diags, scratch);
    if (result != LINK_DONE) return result;
    link_find_split_cycles(image);
    link_find_careless_callers(image, scratch);
    if (!link_measure_stack(image, codes, diags, scratch)) return LINK_FAILED;
    link_add_far_calls(image, fixed_room, diags, scratch);
    link_index_routines(image);
    return LINK_DONE;
}

LinkResult link_program(IrProgram *program, Code *codes, bool minds_speed, Image *image, Diags *diags, Arena scratch) {
    *image = (Image){.program = program, .prg_size = program->board->rom->least_bytes};
    if (program->has_banks) link_add_bank_variables(image);
    survey_objects(program, codes);
    link_warn_of_bank_writes(image, codes, diags);
    if (program->rescue_save) keep_in_console_ram(program, codes, program->rescue_save, scratch);
    if (!link_measure_stack(image, codes, diags, scratch)) return LINK_FAILED;
    LinkResult result = link_place_ram(image, codes, diags, scratch);
    if (result == LINK_DONE && !make_fragments(image, codes, diags)) return LINK_FAILED;
    if (result == LINK_DONE && program->has_banks) result = use_banks(image, codes, minds_speed, diags, scratch);
    if (result == LINK_DONE) result = link_place_rom(image, minds_speed, diags, scratch);
    return result != LINK_DONE ? result : link_encode(image, diags) ? LINK_DONE : LINK_FAILED;
}
