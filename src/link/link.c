#include <stdlib.h>
#include <string.h>

#include "link/steps.h"

enum { LARGEST_ITEMS_SHOWN = 5 };

static int compare_items(const void *left, const void *right) {
    const LinkItem *a = left, *b = right;
    return a->size != b->size ? (a->size < b->size) - (a->size > b->size) : strcmp(a->name, b->name);
}

void link_note_largest(Diag *diag, LinkItem *items, uint32_t count) {
    if (count) qsort(items, count, sizeof *items, compare_items);
    for (uint32_t i = 0; i < MIN(count, (uint32_t)LARGEST_ITEMS_SHOWN); i++)
        diag_note(diag, (Span){0}, "'%s' takes %u bytes", items[i].name, items[i].size);
}

Span link_line_span(const Image *image, const IrAsmLine *line) {
    return image->program->origins.items[line->origin].span;
}

static Fragment *add_fragment(Image *image, Fragment fragment) {
    ARRAY_PUSH(image->program->arena, &image->fragments,
               arena_copy(image->program->arena, &fragment, 1, sizeof fragment));
    return ARRAY_LAST(&image->fragments);
}

static void mark_used(IrObject *object) {
    if (object->is_used) return;
    object->is_used = true;
    ARRAY_FOR (relocation, &object->relocations) mark_used(relocation->target);
}

/* Keeps the objects that the code names, and notes how it indexes them. */
static void survey_objects(IrProgram *program, const Code *codes) {
    ARRAY_FOR (object, &program->objects)
        (*object)->is_used = (*object)->is_observed || (*object)->storage == IR_SLOT ||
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

LinkResult link_program(IrProgram *program, Code *codes, bool may_pad, Image *image, Diags *diags, Arena scratch) {
    *image = (Image){.program = program, .prg_size = isa_boards[program->board].least_prg_bytes};
    survey_objects(program, codes);
    if (!link_measure_stack(image, codes, diags, scratch)) return LINK_FAILED;
    LinkResult result = link_place_ram(image, codes, diags, scratch);
    if (result != LINK_DONE) return result;

    Code *startup = link_make_startup(image);
    image->of_routine = ARENA_ARRAY(program->arena, Fragment *, program->routine_count);
    for (uint32_t i = 0; i < program->routines.count; i++)
        image->of_routine[codes[i].routine->id] =
            add_fragment(image, (Fragment){.name = codes[i].routine->name, .code = &codes[i]});
    ARRAY_FOR (object, &program->objects)
        if ((*object)->is_used && (*object)->storage == IR_ROM)
            add_fragment(image, (Fragment){.name = (*object)->name, .table = *object, .size = (*object)->size});
    image->reset = add_fragment(image, (Fragment){.name = "reset", .code = startup});
    ARRAY_FOR (fragment, &image->fragments)
        if ((*fragment)->code && !link_size_code(image, *fragment, diags)) return LINK_FAILED;
    result = link_place_rom(image, may_pad, diags, scratch);
    return result != LINK_DONE ? result : link_encode(image, diags) ? LINK_DONE : LINK_FAILED;
}
