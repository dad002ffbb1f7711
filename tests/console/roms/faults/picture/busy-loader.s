; expect: error upload-interrupted
; A screen is drawn with NMIs on, and the handler sends its colours in the middle of it.
.include "case.inc"

.zeropage
loading: .res 1

.code
reset:
    init
    inc loading
    bit PPUSTATUS
    put PPUCTRL, NMI_ON
    wait_nmi
    ppu_address $2000
    ldx #0
next:
    delay 400                   ; stands for unpacking a tile
    lda #BALL
fault:
    sta PPUDATA
    inx
    bne next
    dec loading
    jsr show
:   jmp :-

nmi:
    pha
    inc frames
.ifdef FIXED
    lda loading
    bne :+
.endif
    ppu_address $3F01
    put PPUDATA, $16
    put OAMDMA, >OAM
    scroll 0, 0
:   pla
    rti
