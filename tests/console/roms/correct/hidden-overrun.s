; expect: no error
; The handler sets the address late, but the picture is all one colour.
.include "case.inc"

reset:
    init
    ppu_address $2000
    lda #BLANK
    jsr fill_nametable
    jsr show
:   jmp :-

nmi:
    put OAMDMA, >OAM
    delay 1000
    delay 1000
    ppu_address $0000
    rti
