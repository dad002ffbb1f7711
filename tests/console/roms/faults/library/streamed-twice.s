; expect: error streamed-twice
.include "case.inc"

reset:
    init
.ifdef FIXED
    lda #$FF
.else
    lda #$D6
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
