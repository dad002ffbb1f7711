; expect: note nmi-reentered
; The handler's work takes longer than a frame.
.include "case.inc"

reset:
    init
    jsr show
:   jmp :-

nmi:
fault:
    pha
.ifdef FIXED
    lda frames
    bne done
    inc frames
.endif
    ldx #40
:   delay 1000
    dex
    bne :-
    stx frames
done:
    pla
    rti
