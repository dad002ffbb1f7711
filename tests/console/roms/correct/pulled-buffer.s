; expect: no error
; The handler points the stack at a buffer, to pull its tiles quickly.
.include "case.inc"

.zeropage
stack: .res 1

.code
reset:
    init
    jsr show
again:
    put $0100, BALL
    sta $0101
    wait_nmi
    jmp again

nmi:
    pha
    put OAMDMA, >OAM
    ppu_address $2100
    tsx
    stx stack
    ldx #$FF
    txs
    .repeat 2
    pla
    sta PPUDATA
    .endrepeat
    ldx stack
    txs
    scroll 0, 0
    inc frames
    pla
    rti
