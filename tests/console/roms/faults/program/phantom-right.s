; expect: note dmc-controller
; The pad is read once a frame while a sample plays.
.include "case.inc"

reset:
    init
    put $4010, $4F
    put $4013, $10
    put $4015, $10
    jsr show
loop:
    wait_nmi
    jsr read_pad
.ifdef FIXED
:   lda $10
    pha
    jsr read_pad
    pla
    cmp $10
    bne :-
.endif
    jmp loop

read_pad:
    put $4016, 1
    put $4016, 0
    ldx #8
fault:
    lda $4016
    lsr
    rol $10
    dex
    bne fault
    rts

nmi:
    inc frames
    rti
