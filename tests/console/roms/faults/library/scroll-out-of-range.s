; expect: error scroll-out-of-range
.include "case.inc"

reset:
    init
.ifdef FIXED
    lda #$FF
.else
    lda #$D3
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
