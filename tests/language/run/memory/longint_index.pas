{ A longint index far outside 16 bits reaches the right element, in a recursive routine's frame and through a pointer. }
program LongintIndex;

type
  TLow = array[-32770..-32768] of byte;
  THigh = array[2147483000..2147483002] of word;

var
  Far: THigh;
  I: longint;

function Total(Depth: byte): word;
var
  Local: TLow;
  I: longint;
begin
  for I := -32770 to -32768 do Local[I] := byte(I + Depth);
  Result := 0;
  if Depth > 0 then Result := Total(Depth - 1);
  for I := -32770 to -32768 do Result := word(Result * 3 + Local[I]);
  writeln(Local[-32770], ' ', Local[-32769], ' ', Local[-32768]);
end;

procedure Fill(var Table: THigh); noinline;
var
  I: longint;
begin
  for I := 2147483000 to 2147483002 do Table[I] := word(I);
end;

begin
  writeln(Total(2));
  Fill(Far);
  for I := 2147483000 to 2147483002 do writeln(Far[I]);
end.
