; expect: error crash
; A pointer for JMP lies across the end of a page.
.include "case.inc"

.ifdef FIXED
pointer = $03FE
.else
pointer = $03FF
.endif

reset:
    init
    put pointer, <scene
    put pointer + 1, >scene
    put $0300, $F8
fault:
    jmp (pointer)
scene:
    jsr show
:   jmp :-

nmi:
    pha
    put OAMDMA, >OAM
    scroll 0, 0
    inc frames
    pla
    rti
