; Each frame: counts it at $00, reads the pads into $10 and $11, and adds pad 1 to the hash at $12.
; While A is held it sounds a note of 440 Hz. The first pad is printed whenever it changes.
.include "case.inc"

reset:
    init
    sprite 0, 120, 100, BALL
    put $4015, 1
    put $4000, $B0
    put $4001, 8
    put $4002, 253
    put $4003, 0
    jsr show
loop:
    wait_nmi
    put $4016, 1
    put $4016, 0
    ldx #8
:   lda $4016
    lsr
    ror $10
    lda $4017
    lsr
    ror $11
    dex
    bne :-
    lda $12
    cmp #$80
    rol
    adc $10
    sta $12
    lda $10
    lsr
    lda #$B0
    bcc :+
    lda #$BF
    inc OAM + 3
:   sta $4000
    lda $10
    cmp $13
    beq :+
    sta $13
    ora #'@'
    sta $4018
:   jmp loop

nmi:
    pha
    put OAMDMA, >OAM
    inc frames
    pla
    rti
