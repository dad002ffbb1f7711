; expect: error uninitialized-video
; The wall is made of a tile that was never sent to CHR RAM.
CHR_RAM = 1
.include "case.inc"

reset:
    init
    ppu_address $0000
    lda #$55
    jsr fill_row
.ifdef FIXED
    jsr fill_row
.endif
    wait_vblank
    scroll 0, 0
    lda #%00001010
fault:
    sta PPUMASK
:   jmp :-

nmi:
    rti
