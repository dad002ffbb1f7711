; Calls `work` once a frame. It takes 1,006 cycles, and in frame 20 it is called 40 times.
.include "case.inc"

reset:
    init
    jsr show
loop:
    wait_nmi
    ldx #1
    lda frames
    cmp #20
    bne :+
    ldx #40
:   jsr work
    dex
    bne :-
    jmp loop

work:
    delay 1000
    rts

nmi:
    pha
    put PPUSCROLL, 0
    put PPUSCROLL, 0
    inc frames
    pla
    rti
