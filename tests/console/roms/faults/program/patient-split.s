; expect: error sprite0-never-hits
; Sprite 0 is hidden. A wait that also ends at VBlank gets by without it.
.include "case.inc"

reset:
    init
    jsr show
loop:
    wait_nmi
fault:
    lda PPUSTATUS
.ifdef FIXED
    and #$C0
.else
    and #$40
.endif
    beq fault
    jmp loop

nmi:
    bit PPUSTATUS
    inc frames
    rti
