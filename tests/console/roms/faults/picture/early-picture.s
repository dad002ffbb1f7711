; expect: note uninitialized-oam
; The picture comes on one frame before the first transfer of sprites. That is only a flash.
.include "case.inc"

reset:
    init
    bit PPUSTATUS
    wait_vblank
.ifdef FIXED
    put OAMDMA, >OAM
.endif
    scroll 0, 0
    lda #SHOW_ALL
fault:
    sta PPUMASK
:   jmp :-

nmi:
    pha
    put OAMDMA, >OAM
    scroll 0, 0
    inc frames
    pla
    rti
