; expect: note unsafe-render-off
; A blank band is begun in the middle of a line.
.include "case.inc"

reset:
    init
    sprite 0, 100, 207, SOLID
    jsr show
:   jmp :-

nmi:
    put OAMDMA, >OAM
:   bit PPUSTATUS
    bvs :-
:   bit PPUSTATUS
    bvc :-
.ifdef FIXED
    delay 65
.endif
    lda #0
fault:
    sta PPUMASK
    delay 400
    put PPUMASK, SHOW_ALL
    rti
