/* A line of FamiStudio's text: a word, then attributes written as Name="value". Faults go to the WordReader. */
#pragma once

#include "assets/audio/words.h"

enum { LINE_MOST_ATTRIBUTES = 96 };

typedef struct {
    WordReader *words;
    Span keyword;
    uint32_t count;
    struct {
        Span name, value;
    } attributes[LINE_MOST_ATTRIBUTES];
} AttributeLine;

void line_read(AttributeLine *line, WordReader *words);
/* The value between its quotes, or nowhere. */
Span line_find(const AttributeLine *line, const char *name);
/* The same, where its absence is a fault. */
Span line_need(const AttributeLine *line, const char *name);
int line_number(const AttributeLine *line, const char *name, int low, int high);
int line_number_or(const AttributeLine *line, const char *name, int low, int high, int if_absent);
bool line_says(const AttributeLine *line, const char *name, const char *value);
/* Takes from the front of a list what stands before the first separator. */
Span line_take_item(const AttributeLine *line, Span *list, char separator);
