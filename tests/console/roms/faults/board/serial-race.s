; expect: error mapper-write-interrupted
; The NMI sets a register of the MMC1 between the main loop's five writes. The fix tries again when that happens.
MAPPER = 1
SUBMAPPER = 0
.include "case.inc"

.zeropage
disturbed: .res 1

.code
reset:
    put $8000, $80
    mmc1 $8000, $0E
    mmc1 $A000, 0
    mmc1 $E000, 0
    init
    jsr show
again:
    put disturbed, 0
    put $8000, $80
    lda #2
    .repeat 4
    sta $E000
    lsr
    .endrepeat
fault:
    sta $E000
.ifdef FIXED
    lda disturbed
    bne again
.endif
other:
    put disturbed, 0
    put $8000, $80
    mmc1 $E000, 1
.ifdef FIXED
    lda disturbed
    bne other
.endif
    jmp again

nmi:
    pha
    put OAMDMA, >OAM
    put $8000, $80
    mmc1 $A000, 0
    inc disturbed
    pla
    rti
