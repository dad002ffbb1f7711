; expect: error crash
; A routine returns with a byte still pushed.
.include "case.inc"

reset:
    init
    jsr show
    wait_nmi
    jsr update
:   jmp :-

update:
    lda #$50
    pha
    pha
.ifdef FIXED
    pla
    pla
.endif
fault:
    rts

nmi:
    pha
    put OAMDMA, >OAM
    scroll 0, 0
    inc frames
    pla
    rti
