program Assembly;
var
  Count: byte;
begin
  asm
  again:
    lda #300     ; it's too much
    sta #1
    lda #Count
    bne Count
    bne agian
  end;
  asm
    mov Count
  end;
end.
