; expect: note vblank-poll
; The game keeps time by polling $2002, and some read falls on the very dot at which VBlank begins.
.include "case.inc"

reset:
    init
    jsr show
.ifndef FIXED
    put PPUCTRL, 0
.endif
loop:
.ifdef FIXED
    wait_nmi
.else
fault:
    bit PPUSTATUS
    bpl fault
.endif
    inc $10                     ; work of a length that varies
    lda $10
    and #15
    tax
:   dex
    bpl :-
    jmp loop

nmi:
    inc frames
    rti
