program FixedRam;
var
  P: pbyte;
  I: word;
  Known: array[0..15] of byte absolute $20;
begin
  P := pbyte($0300);
  for I := 0 to 9 do pbyte($0400)[I] := P^;
  asm
    sta $10,x
    sta $20,x
  end;
end.
