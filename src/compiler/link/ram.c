/* Places everything that lives in RAM. Frames of routines that are never active together share their bytes. */
#include <stdlib.h>
#include <string.h>

#include "base/numbers.h"
#include "compiler/ir/build.h"
#include "compiler/link/steps.h"

enum { WORK_RAM_END = PRG_START, STACK_MARGIN = 32, LARGEST_ZERO_PAGE_ARRAY = 96 };

/* Bytes that one or more objects occupy. */
typedef struct {
    IrObject shape; /* Its size, weights and needs; then its address. */
    IrObjects members;
    uint32_t order;
} Area;

typedef struct {
    IrProgram *program;
    ARRAY(Area *) areas;
    uint32_t *offsets; /* By object, within its area. */
    bool *is_taken;    /* By address. */
    uint32_t work_ram_end;
    uint32_t stack_floor;
    Arena *arena;
} Ram;

static Area *add_area(Ram *ram, IrObject shape) {
    Area area = {.shape = shape, .order = ram->areas.count};
    ARRAY_PUSH(ram->arena, &ram->areas, arena_copy(ram->arena, &area, 1, sizeof area));
    return ARRAY_LAST(&ram->areas);
}

/* A routine's slots of one size come after those of everything that it calls. Each position is an area. */
static void stack_slots(Ram *ram, const Code *codes, uint32_t size) {
    IrProgram *program = ram->program;
    uint32_t *ends = ARENA_ARRAY(ram->arena, uint32_t, program->routines.count + 1); /* By component. */
    ARRAY(Area *) columns[IR_CONTEXT_COUNT] = {0};
    for (uint32_t first = 0, last; first < program->routines.count; first = last) {
        uint32_t *end = &ends[codes[first].routine->component];
        last = ir_component_end(program, first);
        for (uint32_t i = first; i < last; i++)
            ARRAY_FOR (line, &codes[i].lines)
                if (line->routine && !(size == 2 && codes[i].lends_pointers))
                    *end = MAX(*end, ends[line->routine->component]);
        /* The members of a cycle save what is live when they call each other, unless they do it in assembly. */
        bool may_overlap = true;
        for (uint32_t i = first; i < last; i++) may_overlap &= !codes[i].routine->is_called_by_assembly;
        uint32_t base = *end;
        for (const Code *code = codes + first; code < codes + last; code++) {
            uint32_t next = may_overlap ? base : *end;
            ARRAY_FOR (slot, &code->slots) {
                if ((*slot)->size != size) continue;
                if (next == columns[code->routine->context].count)
                    ARRAY_PUSH(
                        ram->arena, &columns[code->routine->context],
                        add_area(ram, (IrObject){.name = "temporaries", .size = size, .needs_zero_page = size == 2}));
                Area *column = columns[code->routine->context].items[next++];
                *end = MAX(*end, next);
                column->shape.weight += (*slot)->weight;
                ARRAY_PUSH(ram->arena, &column->members, *slot);
            }
        }
    }
}

static bool can_share(const IrObject *object) {
    return object->storage == IR_LOCAL && object->owner->source_component && !object->is_page_aligned &&
           !object->needs_zero_page;
}

/* The same for locals that stay in memory, by the call graph of the source, since inlining does not move them. */
static void stack_locals(Ram *ram) {
    IrProgram *program = ram->program;
    IrObjects *locals = ARENA_ARRAY(ram->arena, IrObjects, program->routine_count);
    uint32_t *ends = ARENA_ARRAY(ram->arena, uint32_t, program->source_routines.count + 1);
    Area *areas[IR_CONTEXT_COUNT] = {0};
    ARRAY_FOR (object, &program->objects)
        if ((*object)->is_used && can_share(*object)) ARRAY_PUSH(ram->arena, &locals[(*object)->owner->id], *object);
    IrRoutine **routines = program->source_routines.items;
    for (uint32_t first = 0, last; first < program->source_routines.count; first = last) {
        uint32_t *end = &ends[routines[first]->source_component];
        for (last = first; last < program->source_routines.count &&
                           routines[last]->source_component == routines[first]->source_component;
             last++)
            ARRAY_FOR (callee, &routines[last]->source_callees) *end = MAX(*end, ends[(*callee)->source_component]);
        for (uint32_t i = first; i < last; i++)
            ARRAY_FOR (local, &locals[routines[i]->id]) {
                Area **area = &areas[routines[i]->context];
                if (!*area) *area = add_area(ram, (IrObject){.name = "local variables"});
                ram->offsets[(*local)->id] = *end;
                *end += (*local)->size;
                (*area)->shape.size = MAX((*area)->shape.size, *end);
                (*area)->shape.weight += (*local)->weight;
                ARRAY_PUSH(ram->arena, &(*area)->members, *local);
            }
    }
}

static bool place_within(Ram *ram, Area *area, uint32_t from, uint32_t to, bool within_a_page) {
    IrObject *shape = &area->shape;
    for (uint32_t address = from, run = 0; address + shape->size <= to;) {
        bool is_suitable = (!shape->is_page_aligned || address % PAGE == 0) &&
                           (!within_a_page || ((int32_t)address + shape->least_offset) / PAGE ==
                                                  (int32_t)(address + shape->size - 1) / PAGE);
        for (run = 0; is_suitable && run < shape->size && !ram->is_taken[address + run];) run++;
        if (!is_suitable || run < shape->size) {
            address += run + 1;
            continue;
        }
        memset(ram->is_taken + address, true, shape->size);
        shape->address = (uint16_t)address;
        return shape->is_used = true;
    }
    return false;
}

static int compare_for_zero_page(const void *left, const void *right) {
    const Area *a = *(Area *const *)left, *b = *(Area *const *)right;
    if (a->shape.needs_zero_page != b->shape.needs_zero_page)
        return b->shape.needs_zero_page - a->shape.needs_zero_page;
    float first = a->shape.weight / (float)MAX(a->shape.size, 1u),
          second = b->shape.weight / (float)MAX(b->shape.size, 1u);
    return heavier_first(first, second, a->order, b->order);
}

static int compare_for_packing(const void *left, const void *right) {
    const Area *a = *(Area *const *)left, *b = *(Area *const *)right;
    if (a->shape.is_page_aligned != b->shape.is_page_aligned)
        return b->shape.is_page_aligned - a->shape.is_page_aligned;
    return a->shape.size != b->shape.size ? (a->shape.size < b->shape.size) - (a->shape.size > b->shape.size)
                                          : (int)a->order - (int)b->order;
}

static bool place_elsewhere(Ram *ram, Area *area, bool minds_pages) {
    bool within_a_page =
        minds_pages && area->shape.indexed_weight > 0 && (int32_t)area->shape.size - area->shape.least_offset <= PAGE;
    if (place_within(ram, area, STACK_END, RAM_END, within_a_page) ||
        place_within(ram, area, WORK_RAM_START, ram->work_ram_end, within_a_page))
        return true;
    return !minds_pages &&
           (place_within(ram, area, 0, PAGE, false) || place_within(ram, area, PAGE, ram->stack_floor, false));
}

static LinkResult place_areas(Ram *ram, bool minds_pages) {
    memset(ram->is_taken, false, WORK_RAM_END);
    qsort(ram->areas.items, ram->areas.count, sizeof *ram->areas.items, compare_for_zero_page);
    ARRAY_FOR (each, &ram->areas) {
        IrObject *shape = &(*each)->shape;
        shape->is_used = false;
        bool is_welcome = shape->needs_zero_page ||
                          (shape->size <= LARGEST_ZERO_PAGE_ARRAY && shape->weight > 0 && !shape->is_page_aligned);
        /* Address 0 stays free, so that no variable is at nil. */
        if (is_welcome && !place_within(ram, *each, 1, PAGE, false) && shape->needs_zero_page)
            return LINK_ZERO_PAGE_FULL;
    }
    ram->is_taken[0] = true;
    qsort(ram->areas.items, ram->areas.count, sizeof *ram->areas.items, compare_for_packing);
    ARRAY_FOR (area, &ram->areas)
        if (!(*area)->shape.is_used && !place_elsewhere(ram, *area, minds_pages)) return LINK_RAM_FULL;
    return LINK_DONE;
}

static void report_full(const Image *image, const Ram *ram, LinkResult result, Diags *diags) {
    ARRAY(LinkItem) items = {0};
    uint32_t total = 0;
    ARRAY_FOR (area, &ram->areas) {
        if (result == LINK_ZERO_PAGE_FULL && !(*area)->shape.needs_zero_page) continue;
        total += (*area)->shape.size;
        ARRAY_FOR (member, &(*area)->members)
            ARRAY_PUSH(ram->arena, &items, (LinkItem){(*member)->name, (*member)->span, (*member)->size});
    }
    uint32_t room = result == LINK_ZERO_PAGE_FULL
                        ? PAGE - 1
                        : RAM_END - 1 - (STACK_END - ram->stack_floor) + ram->work_ram_end - WORK_RAM_START;
    Diag *diag = diag_add(
        diags, DIAG_RAM_FULL, (Span){0},
        total > room ? "the variables need %u bytes of %s, and there are %u"
                     : "the variables take %u bytes of %s, but do not fit the separate stretches that make up its %u",
        total, result == LINK_ZERO_PAGE_FULL ? "zero page" : "RAM", room);
    link_note_largest(diag, items.items, items.count);
    if (ir_saves_to(ram->program, SAVES_TO_BATTERY))
        diag_note(diag, (Span){0}, "the two copies of the saved game have taken another %u",
                  ram->program->save_area_bytes);
    diag->span = link_user_span(image, diags, items.items[0].span);
    diag_remedy(
        diag,
        "make the largest ones smaller, or declare those that never change under 'const', which puts them in ROM");
}

static uint32_t work_ram_end(const IrProgram *program) {
    if (!program->is_console_program && !program->board->rom->has_work_ram) return WORK_RAM_START;
    return WORK_RAM_END - (ir_saves_to(program, SAVES_TO_BATTERY) ? program->save_area_bytes : 0);
}

LinkResult link_place_ram(Image *image, const Code *codes, Diags *diags, Arena scratch) {
    IrProgram *program = image->program;
    Ram ram = {.program = program,
               .offsets = ARENA_ARRAY(&scratch, uint32_t, program->object_count),
               .is_taken = ARENA_ARRAY(&scratch, bool, WORK_RAM_END),
               .arena = &scratch,
               .work_ram_end = work_ram_end(program),
               .stack_floor = STACK_END - MIN(image->stack_bytes + STACK_MARGIN, (uint32_t)PAGE)};
    add_area(&ram, (IrObject){.name = ""});
    ARRAY_FOR (each, &program->objects) {
        IrObject *object = *each;
        if (!object->is_used || !(object->storage == IR_GLOBAL || (object->storage == IR_LOCAL && !can_share(object))))
            continue;
        Area *area = add_area(&ram, *object);
        ARRAY_PUSH(&scratch, &area->members, object);
    }
    stack_slots(&ram, codes, 2);
    stack_slots(&ram, codes, 1);
    stack_locals(&ram);
    LinkResult result = place_areas(&ram, true);
    if (result == LINK_RAM_FULL) result = place_areas(&ram, false);
    if (result != LINK_DONE) {
        report_full(image, &ram, result, diags);
        return result;
    }
    ARRAY_FOR (area, &ram.areas) {
        const IrObject *shape = &(*area)->shape;
        ARRAY_FOR (member, &(*area)->members)
            (*member)->address = (uint16_t)(shape->address + ram.offsets[(*member)->id]);
        image->ram_bytes += shape->size;
        if (shape->address < PAGE) image->zero_page_bytes += shape->size;
        if (shape->address >= WORK_RAM_START)
            image->work_ram_bytes = MAX(image->work_ram_bytes, shape->address + shape->size - WORK_RAM_START);
    }
    return LINK_DONE;
}
