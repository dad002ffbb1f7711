program AssemblyInRecursion;
var
  P: pbyte;

procedure Down(N: byte);
begin
  asm
    lda #<N
    sta P
  end;
  if N > 0 then Down(N - 1);
end;

begin
  Down(3);
end.
