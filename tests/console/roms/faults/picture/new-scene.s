; expect: note render-on-mid-frame
; Rendering is turned on as soon as the next scene is drawn.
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
    jsr draw_wall
.ifdef FIXED
    bit PPUSTATUS
    wait_vblank
.endif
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
