; expect: error cell-not-changed
.include "case.inc"

reset:
    init
.ifdef FIXED
    lda #$FF
.else
    lda #$D8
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
