; expect: error oam-misaligned
; One byte goes through $2004, and the transfer that follows starts after it.
.include "case.inc"

reset:
    init
    sprite 0, 100, 100, BALL
    jsr show
:   jmp :-

nmi:
    put OAMADDR, 0
    put $2004, 100
.ifdef FIXED
    put OAMADDR, 0
.endif
    lda #>OAM
fault:
    sta OAMDMA
    rti
