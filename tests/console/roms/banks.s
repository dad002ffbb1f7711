; Makes the writes of writes.inc to a board's registers, and after each group notes which banks it sees.
; Every 8 KiB of PRG ROM is this program, with the bank's number in its first byte. It runs from RAM.
; A record in RESULTS is 16 bytes: four of PRG, eight of CHR, and four of nametables.

RAM_CODE = $0200
RESULTS  = $0400
writes   = $00
results  = $02
target   = $04
finished = $06

.segment "CODE"
    .org $E000
    .byte 0
    .repeat 256, value          ; Stores land on their own value here, so that bus conflicts change nothing.
    .byte value
    .endrepeat

reset:
    sei
    ldx #0
:   lda image,x
    sta RAM_CODE,x
    lda image + $100,x
    sta RAM_CODE + $100,x
    inx
    bne :-
    jmp RAM_CODE

; Four bytes each: address, value, and an action afterwards. An address of 0 ends the list.
list:
    .include "writes.inc"
    .word 0

image:
    .org RAM_CODE
    ldx #3
:   bit $2002
    bpl :-
    dex
    bne :-
    stx finished
    stx results
    lda #>RESULTS
    sta results + 1
    lda #<list
    sta writes
    lda #>list
    sta writes + 1
next:
    ldy #0
    lda (writes),y
    sta target
    iny
    lda (writes),y
    beq finish
    sta target + 1
    iny
    lda (writes),y
    ldx #0
    sta (target,x)
    iny
    lda (writes),y
    beq :++
    bpl :+
    jsr note_banks
    jmp :++
:   jsr mark_video
:   lda writes
    clc
    adc #4
    sta writes
    bcc next
    inc writes + 1
    bne next
finish:
    inc finished
:   jmp :-

; Numbers the first byte of each KiB of video RAM, from 16 times A.
mark_video:
    asl
    asl
    asl
    asl
    tay
    ldx #0
:   jsr point_at_window
    sty $2007
    iny
    cpx #$30
    bne :-
    rts

note_banks:
    ldy #0
    .repeat 4, window
    lda $8000 + window * $2000
    sta (results),y
    iny
    .endrepeat
    ldx #0
:   jsr point_at_window
    lda $2007
    lda $2007
    sta (results),y
    iny
    cpx #$30
    bne :-
    tya
    clc
    adc results
    sta results
    bcc :+
    inc results + 1
:   rts

point_at_window:
    stx $2006
    lda #0
    sta $2006
    .repeat 4
    inx
    .endrepeat
    rts
