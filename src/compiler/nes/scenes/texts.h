/* Where the text of an expression may have come from, so that a font needs tiles only for those characters. */
#pragma once

#include "compiler/nes/rules.h"

typedef struct {
    Bytes bytes;
    Span span;    /* It is written there, or soon after. */
    bool is_sure; /* It is the expression itself, or an element of it. Otherwise it went through a variable. */
} TextOrigin;

typedef struct {
    ARRAY(TextOrigin) list;
    bool is_open; /* It may hold other characters too: it was read, computed, or reached through a pointer. */
} TextOrigins;

typedef struct TextFlow TextFlow;

/* Looks through all of the user's code. */
TextFlow *text_flow_create(Checker *checker);
TextOrigins text_flow_origins(TextFlow *flow, const Expr *text);
/* Every literal and constant of the user's code, for text that is open. */
TextOrigins text_flow_all(TextFlow *flow);
