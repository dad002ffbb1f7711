; expect: note color-0d
; A colour of the wall is $0D. Storing it in a palette that nothing uses is harmless.
.include "case.inc"

reset:
    init
.ifdef FIXED
    ppu_address $3F05
.else
    ppu_address $3F01
.endif
    lda #$0D
fault:
    sta PPUDATA
    jsr show
:   jmp :-

nmi:
    rti
