; expect: error bank-not-restored
; The NMI switches to the music's bank, and the main loop goes on reading its level there.
MAPPER = 2
SUBMAPPER = 1
.include "case.inc"

reset:
    put $8000, 1
    init
    jsr show
:   lda $8000
    jmp :-

nmi:
    pha
    put OAMDMA, >OAM
    put $8000, 2
.ifdef FIXED
    put $8000, 1
.endif
    pla
fault:
    rti
