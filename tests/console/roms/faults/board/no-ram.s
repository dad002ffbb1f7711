; expect: error open-bus
; A variable is at $6000, and the header gives the cartridge no RAM.
MAPPER = 4
SUBMAPPER = 0
.include "case.inc"

.ifdef FIXED
lives = $0300
.else
lives = $6000
.endif

reset:
    mmc3_tiles
    put $A000, 0
    mmc3 6, 0
    mmc3 7, 1
    init
    put lives, 3
fault:
    lda lives
    sta OAM + 1
    jsr show
:   jmp :-

nmi:
    pha
    put OAMDMA, >OAM
    scroll 0, 0
    inc frames
    pla
    rti
