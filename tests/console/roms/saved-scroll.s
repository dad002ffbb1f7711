; The picture depends on a byte of the cartridge's RAM that the program never writes.
.include "case.inc"

reset:
    init
    jsr show
:   jmp :-

nmi:
    pha
    put OAMDMA, >OAM
    put PPUCTRL, NMI_ON
    lda $6000
    sta PPUSCROLL
    put PPUSCROLL, 0
    pla
    rti
