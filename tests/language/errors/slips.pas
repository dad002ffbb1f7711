program Slips;
const
  Limit := 10;
var
  Lives, Score: byte
  Name: string[8];
  Table: array[10] of byte;

procedure Add(A: byte, B: byte);
begin
  Score = A + B;
end;

begin
  Lives := 3
  Score := (Lives + 1;
  if Lives == 3 then Lives++;
  if Lives = 0 then writeln('over'); else writeln(Nmae);
  while Lives > 0 then dec(Lives);
  var Late: byte;
  Add(1, Limit);
end.
