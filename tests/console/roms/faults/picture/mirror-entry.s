; expect: note palette-misaddressed
; Palette 2, colour 1 is addressed as 2 * 16 + 1 instead of 2 * 4 + 1.
.include "case.inc"

reset:
    init
.ifdef FIXED
    ppu_address $3F09
.else
    ppu_address $3F21
.endif
    lda #$2A
fault:
    sta PPUDATA
    jsr show
:   jmp :-

nmi:
    rti
