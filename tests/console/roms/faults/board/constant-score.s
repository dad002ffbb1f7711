; expect: error write-to-rom
; A variable is declared among the code.
.include "case.inc"

reset:
    init
    lda #5
fault:
    sta score
    lda score
    sta OAM + 1
    jsr show
:   jmp :-

.ifdef FIXED
score = $0300
.else
score: .byte 0
.endif

nmi:
    pha
    put OAMDMA, >OAM
    scroll 0, 0
    inc frames
    pla
    rti
