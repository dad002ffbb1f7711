; expect: note nmi-clobbers-register
; The handler uses X, and so does the loop that it interrupts.
.include "case.inc"

reset:
    init
    jsr show
:   inc $0300,x
    inx
    jmp :-

nmi:
.ifdef FIXED
    stx $10
.endif
    ldx #>OAM
    stx OAMDMA
.ifdef FIXED
    ldx $10
.endif
fault:
    rti
