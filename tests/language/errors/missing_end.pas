program MissingEnd;
var
  I: byte;

procedure Count;
begin
  for I := 1 to 3 do
  begin
    writeln(I);
end;

begin
  Count;
end.
