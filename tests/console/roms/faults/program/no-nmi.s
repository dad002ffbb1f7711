; expect: error waits-forever
; A write to $2000 for a column turns the NMI off too, and the game then waits for it.
.include "case.inc"

reset:
    init
    jsr show
    wait_nmi
.ifdef FIXED
    put PPUCTRL, NMI_ON | STEP_32
.else
    put PPUCTRL, STEP_32
.endif
    lda frames
fault:
    cmp frames
    beq fault
:   jmp :-

nmi:
    pha
    put OAMDMA, >OAM
    scroll 0, 0
    inc frames
    pla
    rti
