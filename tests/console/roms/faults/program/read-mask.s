; expect: note write-only-read
; One bit of $2001 is changed by reading the register first.
.include "case.inc"

reset:
    init
    jsr show
    wait_nmi
fault:
.ifdef FIXED
    lda #SHOW_ALL
.else
    lda PPUMASK
.endif
    ora #SHOW_ALL
    sta PPUMASK
:   jmp :-

nmi:
    pha
    put OAMDMA, >OAM
    scroll 0, 0
    inc frames
    pla
    rti
