; expect: note palette-stripe
; The next scene's colours are sent as soon as its tiles are, which is in the middle of the screen.
.include "case.inc"

reset:
    init
    jsr show
    .repeat 15
    wait_nmi
    .endrepeat
    put PPUCTRL, 0
    sta PPUMASK
    jsr draw_wall
.ifdef FIXED
    wait_vblank
.endif
    ppu_address $3F00
    ldx #0
:   lda colors,x
fault:
    sta PPUDATA
    inx
    cpx #32
    bne :-
    jsr show
:   jmp :-

nmi:
    pha
    put OAMDMA, >OAM
    scroll 0, 0
    inc frames
    pla
    rti
