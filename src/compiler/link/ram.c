/* Places everything that lives in RAM. Zero page goes first to pointers, and then to what saves most cycles for each
 * byte. The rest is packed largest first.
 *
 * A routine's variables start where those of all that it calls end. If main calls A and B, and A calls C, then B and C
 * share bytes, and A has those above C's. Two routines share only if neither can be running while the other is. */
#include <stdlib.h>
#include <string.h>

#include "base/numbers.h"
#include "compiler/ir/build.h"
#include "compiler/link/steps.h"

enum { WORK_RAM_END = PRG_START, STACK_MARGIN = 32, LARGEST_ZERO_PAGE_ARRAY = 96, SMALLEST_RECURSION_STACK = 32 };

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
                if (line->routine && !line->routine->shows_failure && !(size == 2 && codes[i].lends_pointers))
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
                column->shape.needs_console_ram |= (*slot)->needs_console_ram;
                ARRAY_PUSH(ram->arena, &column->members, *slot);
            }
        }
    }
}

static bool can_share(const IrObject *object) {
    return object->storage == IR_LOCAL && object->owner->source_component && !object->is_page_aligned &&
           !object->needs_zero_page && !object->needs_console_ram;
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
            ARRAY_FOR (callee, &routines[last]->source_callees)
                if (!(*callee)->shows_failure) *end = MAX(*end, ends[(*callee)->source_component]);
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
    if (a->shape.needs_console_ram != b->shape.needs_console_ram)
        return b->shape.needs_console_ram - a->shape.needs_console_ram;
    return a->shape.size != b->shape.size ? (a->shape.size < b->shape.size) - (a->shape.size > b->shape.size)
                                          : (int)a->order - (int)b->order;
}

/* How hard the linker tries to leave one long stretch of RAM free. */
typedef enum {
    PACK_FOR_SPEED, /* An indexed array stays within a page, which saves a cycle on reads and leaves gaps. */
    PACK_TIGHTLY,
    PACK_SCRAPS_FIRST, /* What is left of zero page and of the stack's page is filled first. */
} Packing;

static bool place_in_scraps(Ram *ram, Area *area) {
    return place_within(ram, area, 0, PAGE, false) || place_within(ram, area, PAGE, ram->stack_floor, false);
}

static bool place_elsewhere(Ram *ram, Area *area, Packing packing) {
    bool within_a_page = packing == PACK_FOR_SPEED && area->shape.indexed_weight > 0 &&
                         (int32_t)area->shape.size - area->shape.least_offset <= PAGE;
    return (packing == PACK_SCRAPS_FIRST && place_in_scraps(ram, area)) ||
           place_within(ram, area, STACK_END, RAM_END, within_a_page) ||
           (!area->shape.needs_console_ram &&
            place_within(ram, area, WORK_RAM_START, ram->work_ram_end, within_a_page)) ||
           (packing == PACK_TIGHTLY && place_in_scraps(ram, area));
}

/* The console's RAM shows four times below the registers. */
static uint32_t unmirrored(uint32_t address) { return address < REGISTERS_START ? address % RAM_END : address; }

static void take_span(Ram *ram, uint32_t first, uint32_t end) {
    if (first < end) memset(ram->is_taken + first, true, end - first);
}

/* Leaves free only the RAM that there is, less what the stack, the saves and the program's own addresses take. */
static void clear_ram(Ram *ram) {
    memset(ram->is_taken, false, WORK_RAM_END);
    take_span(ram, ram->stack_floor, STACK_END);
    take_span(ram, RAM_END, WORK_RAM_START);
    take_span(ram, ram->work_ram_end, WORK_RAM_END);
    /* No variable is at nil. */
    ram->is_taken[0] = true;
    ARRAY_FOR (claim, &ram->program->ram_claims)
        for (uint32_t at = claim->first; at < MIN(claim->first + claim->size, (uint32_t)WORK_RAM_END); at++)
            ram->is_taken[unmirrored(at)] = true;
}

static LinkResult place_areas(Ram *ram, Packing packing) {
    clear_ram(ram);
    sort_stably(ram->areas.items, ram->areas.count, sizeof *ram->areas.items, compare_for_zero_page);
    ARRAY_FOR (each, &ram->areas) {
        IrObject *shape = &(*each)->shape;
        shape->is_used = false;
        bool is_welcome = shape->needs_zero_page ||
                          (shape->size <= LARGEST_ZERO_PAGE_ARRAY && shape->weight > 0 && !shape->is_page_aligned);
        if (is_welcome && !place_within(ram, *each, 1, PAGE, false) && shape->needs_zero_page)
            return LINK_ZERO_PAGE_FULL;
    }
    sort_stably(ram->areas.items, ram->areas.count, sizeof *ram->areas.items, compare_for_packing);
    ARRAY_FOR (area, &ram->areas)
        if (!(*area)->shape.is_used && !place_elsewhere(ram, *area, packing)) return LINK_RAM_FULL;
    return LINK_DONE;
}

typedef struct {
    uint32_t first, size;
} Stretch;

static Stretch longest_free_stretch(const Ram *ram) {
    Stretch longest = {0};
    for (uint32_t at = 0, run = 0; at < WORK_RAM_END; at++) {
        run = ram->is_taken[at] ? 0 : run + 1;
        if (run > longest.size) longest = (Stretch){at + 1 - run, run};
    }
    return longest;
}

static bool is_recursion_stack(const IrProgram *program, const IrObject *object) {
    for (IrContext context = 0; context < IR_CONTEXT_COUNT; context++)
        if (object == program->recursion_stacks[context].memory || object == program->recursion_stacks[context].top)
            return true;
    return false;
}

/* Speed decides, unless recursion would get a seventh more room from tight packing. */
static LinkResult pack(Ram *ram, uint32_t stack_count) {
    uint32_t most_room =
        stack_count && place_areas(ram, PACK_SCRAPS_FIRST) == LINK_DONE ? longest_free_stretch(ram).size : 0;
    LinkResult result = place_areas(ram, PACK_FOR_SPEED);
    if (result == LINK_RAM_FULL || (most_room && longest_free_stretch(ram).size < most_room / 8 * 7))
        result = place_areas(ram, most_room ? PACK_SCRAPS_FIRST : PACK_TIGHTLY);
    if (result != LINK_DONE || !stack_count || longest_free_stretch(ram).size >= stack_count * SMALLEST_RECURSION_STACK)
        return result;
    return LINK_RAM_FULL;
}

/* Finds by halving the largest size at which all fits. */
static LinkResult pack_with_shrinking(Ram *ram, uint32_t stack_count, Area *shrinking) {
    LinkResult result = pack(ram, stack_count);
    if (result != LINK_RAM_FULL || !shrinking) return result;
    uint32_t fits = MIN(ram->program->shrinking.least_size, shrinking->shape.size);
    for (uint32_t fails = shrinking->shape.size; fits + 1 < fails;) {
        shrinking->shape.size = (fits + fails) / 2;
        if (pack(ram, stack_count) == LINK_DONE)
            fits = shrinking->shape.size;
        else
            fails = shrinking->shape.size;
    }
    shrinking->shape.size = shrinking->members.items[0]->size = fits;
    return pack(ram, stack_count);
}

/* The last stack to be placed, which is main's if main has one, takes all of the longest stretch. One before it takes a
 * quarter. Of a battery's RAM, a quarter is left, where a save that the program cannot read may stay. */
static void place_recursion_stacks(Ram *ram, uint32_t stack_count, Image *image) {
    for (unsigned context = IR_CONTEXT_COUNT; context-- > 0;) {
        const IrRecursionStack *stack = &ram->program->recursion_stacks[context];
        if (!stack->memory) continue;
        Stretch stretch = longest_free_stretch(ram);
        if (ram->program->free_ram && stretch.first >= WORK_RAM_START && stretch.size > PAGE)
            stretch.size -= stretch.size / 4;
        if (--stack_count) stretch.size = MAX(stretch.size / 4, (uint32_t)SMALLEST_RECURSION_STACK);
        memset(ram->is_taken + stretch.first, true, stretch.size);
        stack->memory->address = (uint16_t)stretch.first;
        stack->memory->size = stretch.size - 1;
        stack->top->address = (uint16_t)(stretch.first + stack->memory->size);
        if (stretch.first >= WORK_RAM_START)
            image->work_ram_bytes = MAX(image->work_ram_bytes, stretch.first + 1 - WORK_RAM_START);
    }
}

static uint16_t end_of_work_ram_in_use(const Ram *ram) {
    uint32_t end = ram->work_ram_end;
    while (end > WORK_RAM_START && !ram->is_taken[end - 1]) end--;
    /* It is cleared in whole pages. */
    return (uint16_t)((end + PAGE - 1) / PAGE * PAGE);
}

static bool overlaps(const IrRamClaim *claim, uint32_t from, uint32_t to) {
    for (uint32_t at = claim->first; at < claim->first + claim->size; at++)
        if (unmirrored(at) >= from && unmirrored(at) < to) return true;
    return false;
}

/* The 6502's stack and the saved game have fixed places, so they cannot make way. */
static bool check_claims(const Image *image, const Ram *ram, Diags *diags) {
    uint32_t stack_start = STACK_END - MIN(image->stack_bytes, (uint32_t)PAGE);
    ARRAY_FOR (claim, &ram->program->ram_claims) {
        bool hits_stack = overlaps(claim, stack_start, STACK_END),
             hits_saves =
                 ir_saves_to(ram->program, SAVES_TO_BATTERY) && overlaps(claim, ram->work_ram_end, WORK_RAM_END);
        if (claim->is_written && claim->first >= WORK_RAM_START && ram->work_ram_end == WORK_RAM_START && !hits_saves)
            diag_remedy(
                diag_add(diags, DIAG_UNDECLARED_RAM, claim->span, "this board has no RAM at $%04X", claim->first),
                "choose an address below $0800, or a board that has RAM of its own");
        if (!claim->is_written || (!hits_stack && !hits_saves)) continue;
        diag_remedy(diag_add(diags, DIAG_RAM_FULL, claim->span, "this RAM overlaps %s, at $%04X to $%04X",
                             hits_stack ? "the 6502's stack" : "the saved game",
                             hits_stack ? stack_start : ram->work_ram_end,
                             (hits_stack ? STACK_END : WORK_RAM_END) - 1u),
                    "choose another address, or use an ordinary variable, which the compiler places");
        return false;
    }
    return true;
}

static void report_full(Image *image, Ram *ram, LinkResult result, Diags *diags) {
    ARRAY(LinkItem) items = {0};
    uint32_t total = 0;
    ARRAY_FOR (area, &ram->areas) {
        if (result == LINK_ZERO_PAGE_FULL && !(*area)->shape.needs_zero_page) continue;
        total += (*area)->shape.size;
        ARRAY_FOR (member, &(*area)->members)
            ARRAY_PUSH(ram->arena, &items, (LinkItem){(*member)->name, (*member)->span, (*member)->size});
    }
    uint32_t room = 0;
    clear_ram(ram);
    for (uint32_t at = 0; at < (result == LINK_ZERO_PAGE_FULL ? PAGE : WORK_RAM_END); at++) room += !ram->is_taken[at];
    image->missing_bytes = total - MIN(total, room);
    Diag *diag = diag_add(
        diags, DIAG_RAM_FULL, (Span){0},
        total > room ? "the variables need %u bytes of %s, and there are %u"
                     : "the variables take %u bytes of %s, but do not fit the separate stretches that make up its %u",
        total, result == LINK_ZERO_PAGE_FULL ? "zero page" : "RAM", room);
    link_note_largest(diag, items.items, items.count);
    if (ir_saves_to(ram->program, SAVES_TO_BATTERY))
        diag_note(diag, (Span){0}, "the two copies of the saved game have taken another %u",
                  ram->program->save_area_bytes);
    const IrObject *beneath = ram->program->shrinking.array;
    if (beneath && beneath->is_used && result == LINK_RAM_FULL)
        diag_note(diag, (Span){0},
                  "'%s' holds what open windows cover; smaller windows, or {$window_tiles N}, make it smaller",
                  beneath->name);
    if (ram->program->ram_claims.count)
        diag_note(diag, ram->program->ram_claims.items[0].span, "RAM at fixed addresses, such as this, is not counted");
    diag->span = link_user_span(image, diags, items.count ? items.items[0].span : (Span){0});
    diag_remedy(
        diag,
        "make the largest ones smaller, or declare those that never change under 'const', which puts them in ROM");
}

static uint32_t work_ram_end(const IrProgram *program) {
    const BoardSpec *board = program->board;
    if (!board->rom->has_work_ram && !(program->is_console_program && board_has_room_for_work_ram(board)))
        return WORK_RAM_START;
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
    Area *shrinking = NULL;
    ARRAY_FOR (each, &program->objects) {
        IrObject *object = *each;
        if (!object->is_used || !(object->storage == IR_GLOBAL || (object->storage == IR_LOCAL && !can_share(object))))
            continue;
        if (is_recursion_stack(program, object) || object == program->free_ram || object == program->shrinking.end)
            continue;
        Area *area = add_area(&ram, *object);
        ARRAY_PUSH(&scratch, &area->members, object);
        if (object == program->shrinking.array) shrinking = area;
    }
    stack_slots(&ram, codes, 2);
    stack_slots(&ram, codes, 1);
    stack_locals(&ram);
    if (!check_claims(image, &ram, diags)) return LINK_FAILED;
    uint32_t stack_count = 0;
    for (IrContext context = 0; context < IR_CONTEXT_COUNT; context++)
        stack_count += program->recursion_stacks[context].memory != NULL;
    LinkResult result = pack_with_shrinking(&ram, stack_count, shrinking);
    if (result != LINK_DONE) {
        if (stack_count) add_area(&ram, (IrObject){.size = stack_count * SMALLEST_RECURSION_STACK});
        report_full(image, &ram, result, diags);
        return result;
    }
    place_recursion_stacks(&ram, stack_count, image);
    /* The ROM's header asks for the cartridge's RAM only if some is in use. */
    ARRAY_FOR (claim, &program->ram_claims)
        if (overlaps(claim, WORK_RAM_START, ram.work_ram_end)) image->work_ram_bytes = MAX(image->work_ram_bytes, 1U);
    if (shrinking) program->shrinking.end->address = (uint16_t)(shrinking->shape.address + shrinking->shape.size);
    if (program->free_ram) program->free_ram->address = end_of_work_ram_in_use(&ram);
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
