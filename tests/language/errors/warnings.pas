program Warnings;
var
  I, Spare, Never, A, B: byte;
  Total: word;
  Short: string[3];

procedure Forgotten;
begin
end;

procedure Row;
begin
  for I := 1 to 3 do write(I);
  exit;
  writeln;
end;

begin
  for I := 1 to 3 do Row;
  A := Never;
  B := 200;
  while B >= 0 do dec(B);
  if A = 1 then;
  Short := 'long';
  {$mode nsp}
  Total := A + B;
  Total := byte(A + B);
  {$warnings off}
  Total := A + B;
end.
