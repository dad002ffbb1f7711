; expect: error uninitialized-mapper anywhere
; All of a BNROM board's ROM is switched, and only the last bank has a reset vector. The fix is another board.
.ifdef FIXED
MAPPER = 2
.else
MAPPER = 34
.endif
SUBMAPPER = 2
.include "case.inc"

fault:
reset:
    init
    jsr show
:   jmp :-

nmi:
    pha
    put OAMDMA, >OAM
    scroll 0, 0
    inc frames
    pla
    rti
