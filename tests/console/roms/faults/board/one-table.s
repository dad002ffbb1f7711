; expect: error line-counter-stopped
; The MMC3's IRQ is on, with sprites and background both at $0000.
MAPPER = 4
SUBMAPPER = 0
.include "case.inc"

reset:
    mmc3_tiles
    put $A000, 0
    mmc3 6, 0
    mmc3 7, 1
    init
    jsr show
    cli
:   jmp :-

nmi:
    put OAMDMA, >OAM
.ifdef FIXED
    lda #NMI_ON | 8
.else
    lda #NMI_ON
.endif
fault:
    sta PPUCTRL
    put $C000, 100
    sta $C001
    sta $E000
    sta $E001
    rti
