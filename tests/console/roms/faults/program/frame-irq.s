; expect: error irq-not-acknowledged
; IRQs are let in while the sound chip's frame counter still asks for them.
.include "case.inc"

fault := irq

reset:
    init
.ifndef FIXED
    put $4017, 0
.endif
    jsr show
    cli
again:
    wait_nmi
    inc OAM + 3
    jmp again

nmi:
    pha
    put OAMDMA, >OAM
    scroll 0, 0
    inc frames
    pla
    rti
