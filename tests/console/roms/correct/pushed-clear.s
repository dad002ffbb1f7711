; expect: no error
; Start-up clears the stack's page with 256 PHAs, and a routine reads its argument through TSX.
.include "case.inc"

reset:
    init_cpu
:   pha
    inx
    bne :-
    init
    lda #BALL
    pha
    jsr draw
    pla
    jsr show
:   jmp :-

draw:
    tsx
    lda $0103,x
    sta OAM + 1
    inc $0103,x
    rts

nmi:
    pha
    put OAMDMA, >OAM
    scroll 0, 0
    inc frames
    pla
    rti
