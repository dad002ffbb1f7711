program Assembly;
const
  Table: array[0..3] of byte = (1, 2, 3, 4);
var
  Pair: record Low, High: byte end;
  Cursor: ^byte;

procedure Announce;
begin
  write('sum ');
end;

function Doubled(Value: byte): byte; assembler;
asm
  lda Value
  asl a      ; it's a comment
  sta Result
end;

begin
  Cursor := @Table;
  asm
    jsr Announce
    lda #0
    ldy #high(Table)
    clc
  @next:
    adc (Cursor),y
    dey
    bpl @next
    sta Pair.High
  end;
  asm ldx #1; lda Table + 1,x; sta Pair.Low end;
  writeln(Pair.High, ' ', Pair.Low, ' ', Doubled(21));
end.
