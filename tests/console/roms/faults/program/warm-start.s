; expect: error uninitialized-ram
; The game starts only if a variable that nothing has cleared is 0.
.include "case.inc"

paused = $0345

reset:
    init
.ifdef FIXED
    put paused, 0
.endif
fault:
    lda paused
    bne fault
    jsr show
:   jmp :-

nmi:
    pha
    put OAMDMA, >OAM
    scroll 0, 0
    inc frames
    pla
    rti
