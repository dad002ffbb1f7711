program Slices(input, output);
const
  Title: pchar = 'slices';
  Tags: array[0..1] of pchar = ('a', 'bc');
var
  Row: array[3..8] of smallint;
  I: smallint;
  S: string[9];
  P: pchar;

function Sum(const Values: array of smallint): longint;
begin
  if length(Values) = 1 then exit(Values[0]);
  Sum := Values[0] + Sum(Values[1..high(Values)]);
end;

procedure Negate(var Values: array of smallint);
var I: smallint;
begin
  for I := 0 to high(Values) do Values[I] := -Values[I];
end;

begin
  for I := 3 to 8 do Row[I] := I * I;
  Negate(Row[4..5]);
  writeln(Sum(Row), ' ', Sum(Row[5..7]));
  P := Title + 1;
  S := P;
  writeln(output, Title, ' ', Tags[0], Tags[1], ' ', S, P[1], length(P));
  flush(output);
  writeln(rolbyte(129), ' ', rorword(3, 1), ' ', roldword($80000001, 4), ' ', rordword(5, 0), ' ', popcnt(255));
  readln;
end.
