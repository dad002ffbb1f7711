#include "examine/doctor/losses.h"

#include "examine/doctor/doctor_state.h"

enum { STACK_PAGE = 0x100 };

static const LossKind kinds[] = {
    {LOSS_FIGURE, RULE_FIGURE_DROPPED, false,
     "nes.draw_sprite found no hardware sprites left, so a figure missed a frame."},
    {LOSS_TILE, RULE_TILE_DROPPED, false,
     "nes.set_tile or nes.set_attribute was the fifth in one frame, and was dropped."},
    {LOSS_SCROLL, RULE_SCROLL_OUT_OF_RANGE, false, "nes.set_scroll was given a Y from 240 to 255."},
    {LOSS_HANDLE, RULE_HANDLE_NOT_RESERVED, false,
     "A cast made a handle of a sprite that belongs to nes.draw_sprite, which overwrites it."},
    {LOSS_SHEET, RULE_SHEET_NOT_IN_SET, true, "A frame was not drawn, because its sheet is not in the set in use."},
    {LOSS_STREAMED_FRAME, RULE_STREAMED_TWICE, true,
     "A frame was not drawn, because another of the same streamed sheet was drawn before it."},
    {LOSS_CELL, RULE_CELL_NOT_CHANGED, false, "A cell of the map was not changed."},
    {LOSS_CHANGE, RULE_CHANGE_NOT_KEPT, false, "A change to the map was not noted, so it lasts only for this visit."},
    {LOSS_WINDOW, RULE_WINDOW_NOT_OPENED, true, "A window was not opened."},
    {LOSS_TEXT, RULE_TEXT_CUT, true, "Text or an image did not fit in its window or its place, and was left out."},
};

const LossKind *loss_kind(uint8_t value) {
    for (size_t i = 0; i < COUNT_OF(kinds); i++)
        if (kinds[i].loss == value) return &kinds[i];
    return NULL;
}

void losses_see_write(Doctor *doctor, const BusAccess *access) {
    const LossKind *kind = loss_kind(access->value);
    if (!kind) return;
    Finding *finding = doctor_report(doctor, kind->rule, suspect_in(doctor->console, access->pc), "%s", kind->what);
    if (finding->count > 1) return;
    Text stack = {.arena = doctor->arena};
    for (unsigned at = console_registers(doctor->console).s + 1U; at < STACK_PAGE; at++)
        text_append(&stack, &(uint8_t){console_peek(doctor->console, (uint16_t)(STACK_PAGE + at))}, 1);
    finding->stack = text_bytes(&stack);
}
