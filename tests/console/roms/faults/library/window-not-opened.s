; expect: error window-not-opened
.include "case.inc"

reset:
    init
.ifdef FIXED
    lda #$FF
.else
    lda #$DA
.endif
fault:
    sta $401E
    jsr show
loop:
    wait_nmi
    jmp loop

nmi:
    inc frames
    rti
