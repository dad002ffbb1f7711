; For UNROM 512, or with GTROM defined for that. Reads the chip's ID into $10 and $11, counts its runs at $9000 of
; bank 0, and leaves in $14 how long an erasure took, in 256 turns of a loop.
.include "case.inc"

.macro command value
.ifdef GTROM
    put $D555, $AA
    put $AAAA, $55
.ifnblank value
    put $D555, value
.endif
.else
    put $C000, 1
    put $9555, $AA
    put $C000, 0
    put $AAAA, $55
.ifnblank value
    put $C000, 1
    put $9555, value
    put $C000, 0
.endif
.endif
.endmacro

; While the chip is busy, no two reads are alike.
.macro wait_for_chip
    .local poll, same_count
poll:
    iny
    bne same_count
    inc $14
same_count:
    lda $9000
    cmp $9000
    bne poll
.endmacro

reset:
    init_cpu
:   lda in_ram,x
    sta $0300,x
    inx
    bne :-
    jmp $0300

in_ram:
    command $90
    lda $8000
    sta $10
    lda $8001
    sta $11
    put $8000, $F0
    ldx $9000
    inx
    command $80
    command
    put $9000, $30
    ldy #0
    wait_for_chip
    command $A0
    stx $9000
    ldy #0
    wait_for_chip
    put $9001, 0                ; without a command, a write changes nothing
    lda $9000
    sta $12
    lda $9001
    sta $13
    clc
:   bcc :-

nmi:
    rti
