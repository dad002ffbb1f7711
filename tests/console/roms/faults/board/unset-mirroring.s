; expect: error uninitialized-mapper
; An MMC3 game draws two nametables, and takes the mirroring from the header.
MAPPER = 4
SUBMAPPER = 0
.include "case.inc"

reset:
    mmc3_tiles
.ifdef FIXED
    put $A000, 0
.endif
    init
    bit PPUSTATUS
    wait_vblank
    put OAMDMA, >OAM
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
