#include "compiler/timing/races.h"

static const char *const problems[] = {
    [IR_RACE_TOO_LARGE] = "is too large to be moved at once, and the NMI may come in the middle",
    [IR_RACE_IN_LIBRARY] = "is worked on here a byte at a time, and the NMI may come in the middle",
    [IR_RACE_LOST_UPDATE] = "is stored from an earlier value, so a change that the NMI makes meanwhile is lost",
    [IR_RACE_NO_TIME] = "is stored here in several steps, and VBlank has no time left for the NMI to finish them",
    [IR_RACE_COUNTER] = "counts a 'for' loop, and the NMI may change it while the main program is using it",
};

void timing_report_races(const Image *image, Diags *diags) {
    const Origins *origins = &image->program->origins;
    ARRAY_FOR (race, &image->program->races) {
        Diag *diag = diag_add(diags, DIAG_SHARED_VALUE_TEARS, origins->items[race->origin].span, "'%s' %s",
                              race->object->name, problems[race->kind]);
        Span other = origins->items[race->nmi_origin].span;
        bool is_users = sources_is_users(diags->sources, other);
        diag_note(diag, is_users ? other : (Span){0}, "the NMI %s it%s", race->nmi_writes ? "changes" : "reads",
                  is_users ? " here" : "");
        diag_remedy(diag,
                    race->kind == IR_RACE_COUNTER ? "give the callback a variable of its own, under its own 'var'"
                    : race->kind == IR_RACE_LOST_UPDATE
                        ? "work out the amount first, and then read and store the variable in one statement"
                        : "set a boolean while you work on it, and have the callback leave it alone while that is set");
    }
}
