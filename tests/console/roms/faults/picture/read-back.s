; expect: note stale-read-buffer
; A tile is read back with one read of $2007.
.include "case.inc"

reset:
    init
    ppu_address $2042
.ifdef FIXED
    lda PPUDATA
    sta $10
.endif
fault:
    lda PPUDATA
    sta $10
    jsr show
:   jmp :-

nmi:
    rti
