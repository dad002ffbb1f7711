{ A pointer that is made from a number may lead to a register, which sees each access once. }
program RegisterNumbers;
var
  I: byte;

procedure Poke(Address: word; First, Second: byte); noinline;
begin
  pbyte(Address)^ := First;
  pbyte(Address)^ := Second;
end;

function SecondPeek(Address: word): byte; noinline;
begin
  Result := pbyte(Address)^;
  Result := pbyte(Address)^;
end;

begin
  for I := 1 to 3 do
    repeat until pbyte($2002)^ >= $80;
  Poke($2006, $20, 0);
  Poke($2007, 11, 22);
  Poke($2007, 33, 44);
  Poke($2006, $20, 0);
  write(SecondPeek($2007), ' ');
  writeln(SecondPeek($2007), ' ', SecondPeek(word(@I)));
end.
