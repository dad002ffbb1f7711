; expect: note scroll-past-nametable
; The scroll is taken to wrap at 256.
.include "case.inc"

reset:
    init
    jsr show
:   jmp :-

nmi:
    put OAMDMA, >OAM
    put PPUSCROLL, 0
.ifdef FIXED
    lda #2
.else
    lda #242
.endif
fault:
    sta PPUSCROLL
    rti
