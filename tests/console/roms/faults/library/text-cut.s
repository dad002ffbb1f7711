; expect: error text-cut
.include "case.inc"

reset:
    init
.ifdef FIXED
    lda #$FF
.else
    lda #$DB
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
