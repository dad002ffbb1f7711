; expect: error uninitialized-video
; The screen scrolls into a nametable whose tiles were written, but not its attributes.
.include "case.inc"

reset:
    init_cpu
    warm_up
    jsr load_palette
    ppu_address $2000
    lda #BRICK
    jsr fill_nametable
    lda #BRICK
    .repeat 30
    jsr fill_row
    .endrepeat
    wait_vblank
.ifdef FIXED
    scroll 0, 0
.else
    scroll 1, 0
.endif
    lda #%00001010
fault:
    sta PPUMASK
:   jmp :-

nmi:
    rti
