; expect: error stack-overflow
; Calls go deep enough to reach a buffer in the stack's page.
.include "case.inc"

.ifdef FIXED
buffer = $0100
.else
buffer = $01E0
.endif

reset:
    init
    put buffer, 7
    ldx #20
    jsr descend
    lda buffer
    sta OAM + 1
    jsr show
:   jmp :-

descend:
    dex
    beq :+
fault:
    jsr descend
:   rts

nmi:
    pha
    put OAMDMA, >OAM
    scroll 0, 0
    inc frames
    pla
    rti
