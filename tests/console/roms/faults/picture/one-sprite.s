; expect: error uninitialized-oam
; One sprite is set, and the rest of its page is sent as RAM woke up. A hidden sprite needs only its Y.
.include "case.inc"

reset:
    init_cpu
    warm_up
    jsr draw_wall
    jsr load_palette
.ifdef FIXED
    lda #$FF
    .repeat 64, n
    sta OAM + n * 4
    .endrepeat
.endif
    sprite 0, 100, 100, BALL
    bit PPUSTATUS
    wait_vblank
    lda #>OAM
fault:
    sta OAMDMA
    scroll 0, 0
    put PPUMASK, SHOW_ALL
:   jmp :-

nmi:
    rti
