#include "assets/text/measures.h"

#include "assets/text/breaks.h"

static void extend(Stretch *stretch, Stretch *longest, uint32_t width, Span span) {
    *stretch = (Stretch){stretch->width + width, stretch->width ? span_join(stretch->span, span) : span};
    if (stretch->width > longest->width) *longest = *stretch;
}

Stretch measure_longest_word(Marks marks) {
    Stretch word = {0}, longest = {0};
    BreakClass last = BREAKS_NEVER;
    ARRAY_FOR (mark, &marks) {
        if (mark->code == MARK_PAUSE || mark->code >= MARK_FIRST_PLACE) continue;
        bool is_gap = mark->code == ' ' || mark->code >= MARK_NEW_LINE;
        BreakClass next = is_gap ? BREAKS_NEVER : break_class_of(mark->code);
        if (is_gap || breaks_between(last, next, word.width)) word.width = 0;
        if (!is_gap) extend(&word, &longest, 1, mark->span);
        last = next;
    }
    return longest;
}

Lines measure_lines(Marks marks, const TextPlace *places) {
    Lines lines = {.count = 1};
    Stretch line = {0};
    ARRAY_FOR (mark, &marks) {
        if (mark->code == MARK_NEW_LINE || mark->code == MARK_NEW_PAGE) {
            lines.count++;
            line.width = 0;
        } else if (mark->code < MARK_NEW_LINE) {
            extend(&line, &lines.longest, 1, mark->span);
        } else if (mark->code >= MARK_FIRST_PLACE && places) {
            extend(&line, &lines.longest, places[mark->code - MARK_FIRST_PLACE].width, mark->span);
        }
    }
    return lines;
}
