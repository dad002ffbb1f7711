#include "examine/values/calls.h"

#include <string.h>

#include "console/probe.h"
#include "examine/values/expression.h"

enum { INTERRUPT_BYTES = 3 };

static void cut_to(CallStack *stack, uint32_t count) {
    if (count < stack->calls.count) stack->notes.count = stack->calls.items[count].first_note;
    stack->calls.count = MIN(count, stack->calls.count);
}

void calls_settle(CallStack *stack, const Console *console) {
    if (stack->resets != probe_resets(console)) cut_to(stack, 0);
    stack->resets = probe_resets(console);
    const Call *top = stack->calls.count ? &ARRAY_LAST(&stack->calls) : NULL;
    if (top && top->stop && top->stop->kind == STOP_END && top->stop_at < console_time(console))
        cut_to(stack, stack->calls.count - 1);
}

static Call *push(CallStack *stack, const Console *console) {
    uint64_t now = console_time(console);
    ARRAY_PUSH(stack->arena, &stack->calls,
               (Call){.entered_at = now,
                      .stop_at = now,
                      .entered_frame = console_frames(console),
                      .first_note = stack->notes.count,
                      .level = stack->calls.count ? ARRAY_LAST(&stack->calls).level : 0});
    return &ARRAY_LAST(&stack->calls);
}

static void enter(CallStack *stack, const Console *console, const DebugSite *site, const DebugStop *stop) {
    Call *call = push(stack, console);
    call->stop = stop;
    call->context = site->context;
    for (uint32_t slot = 0; slot < stop->scope->slot_count; slot++) {
        uint16_t at = (uint16_t)(stack->symbols->slots[site->context] + 2 * slot);
        ARRAY_PUSH(stack->arena, &stack->notes,
                   (Note){.place.offset =
                              console_peek(console, at) | (uint32_t)console_peek(console, (uint16_t)(at + 1)) << 8});
    }
}

/* The record is found now, since what chose it may change inside the `with`. */
static void note_record(CallStack *stack, const Console *console, const DebugStop *stop, Arena scratch) {
    Vantage view = {&scratch, console, stack->symbols, stack, stack->calls.count - 1};
    const char *text = sources_file(stack->symbols->sources, stop->record.file)->chars + stop->record.start;
    Value record =
        expression_value(&view, string_format(&scratch, "%.*s", (int)(stop->record.end - stop->record.start), text));
    bool is_found = !record.error && record.type->kind == DEBUG_RECORD;
    ARRAY_PUSH(stack->arena, &stack->notes, is_found ? (Note){record.place, record.type, record.why_fixed} : (Note){0});
}

/* Assembly can leave a routine without passing its end. */
static bool return_to(CallStack *stack, const DebugScope *scope) {
    for (uint32_t i = stack->calls.count; i-- && stack->calls.items[i].stop;) {
        if (stack->calls.items[i].stop->scope != scope) continue;
        cut_to(stack, i + 1);
        return true;
    }
    return false;
}

bool calls_see_site(CallStack *stack, const Console *console, const DebugSite *site, Arena scratch) {
    uint64_t now = console_time(console);
    if (stack->last_stop_at == now) return false;
    stack->last_stop_at = now;
    calls_settle(stack, console);
    const DebugStop *stop = &stack->symbols->stops.items[site->stop];
    if (stop->kind == STOP_ENTRY || !return_to(stack, stop->scope)) enter(stack, console, site, stop);
    Call *call = &ARRAY_LAST(&stack->calls);
    call->is_first_stop = call->stop->kind == STOP_ENTRY;
    call->stop = stop;
    call->stop_at = now;
    /* A `goto` into a `with` finds no record. */
    uint32_t notes = call->first_note + stop->scope->slot_count + stop->with_depth;
    while (stack->notes.count < notes) ARRAY_PUSH(stack->arena, &stack->notes, (Note){0});
    stack->notes.count = notes;
    if (stop->kind == STOP_WITH) note_record(stack, console, stop, scratch);
    return true;
}

/* Drops the interrupts that were entered below that stack pointer, and the calls within them. */
static void leave_interrupts(CallStack *stack, unsigned stack_pointer) {
    for (uint32_t i = 0; i < stack->calls.count; i++)
        if (!stack->calls.items[i].stop && stack->calls.items[i].stack_pointer < stack_pointer) cut_to(stack, i);
}

void calls_see_interrupt(CallStack *stack, const Console *console, InterruptKind kind) {
    uint8_t stack_pointer = console_registers(console).s;
    calls_settle(stack, console);
    leave_interrupts(stack, stack_pointer + (kind == INTERRUPT_RETURN ? 0u : INTERRUPT_BYTES));
    if (kind == INTERRUPT_RETURN) return;
    Call *call = push(stack, console);
    call->level++;
    call->interrupt = kind;
    call->stack_pointer = stack_pointer;
}

typedef struct {
    uint64_t last_stop_at;
    uint32_t resets, call_count, note_count;
} Header;

Bytes calls_save(CallStack *stack) {
    Header header = {stack->last_stop_at, stack->resets, stack->calls.count, stack->notes.count};
    stack->saved.arena = stack->arena;
    stack->saved.length = 0;
    text_append(&stack->saved, &header, sizeof header);
    if (header.call_count) text_append(&stack->saved, stack->calls.items, header.call_count * sizeof(Call));
    if (header.note_count) text_append(&stack->saved, stack->notes.items, header.note_count * sizeof(Note));
    return text_bytes(&stack->saved);
}

/* The arrays once held these, and never shrink. */
void calls_restore(CallStack *stack, Bytes saved) {
    Header header;
    memcpy(&header, saved.data, sizeof header);
    stack->last_stop_at = header.last_stop_at;
    stack->resets = header.resets;
    stack->calls.count = header.call_count;
    stack->notes.count = header.note_count;
    const uint8_t *calls = saved.data + sizeof header;
    if (header.call_count) memcpy(stack->calls.items, calls, header.call_count * sizeof(Call));
    if (header.note_count)
        memcpy(stack->notes.items, calls + header.call_count * sizeof(Call), header.note_count * sizeof(Note));
}
