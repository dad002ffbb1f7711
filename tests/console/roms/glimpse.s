; Damage that a player may miss. With EDGE, the top row of tiles is never written. Otherwise four balls are wrong in
; one frame of a steady picture, which with CUT is the first after a blank screen.
.include "case.inc"

reset:
    init_cpu
    warm_up
    jsr hide_sprites
    jsr load_palette
    ppu_address $2000 + 32 * .defined(EDGE)
    lda #BRICK
    jsr fill_nametable
    .repeat 4, n
        sprite n, 40 + 20 * n, 100, BALL
    .endrepeat
    jsr show
:   jmp :-

nmi:
    inc frames
    ldx #0
    ldy #SHOW_ALL
    lda frames
.ifdef CUT
    cmp #19
    bne :+
    ldy #0
:
.endif
.ifndef EDGE
    cmp #20
    bne :+
    inx
:
.endif
    stx OAMADDR
    put OAMDMA, >OAM
    sty PPUMASK
    rti
