{ Makes the skyline of an island by midpoint displacement, then cuts it into columns of slope, soil and sea tiles. }
program Island;
{$I ../port.inc}
const
  SeaLevel = 40;
var
  Ground: array[0..128] of byte;
  Column: array[0..15] of byte;
  Noise: word;
  Pass, X, N: byte;

function NextNoise: byte;
begin
  Noise := Noise xor word(Noise shl 7);
  Noise := Noise xor (Noise shr 9);
  Noise := Noise xor word(Noise shl 8);
  Result := Lo(Noise);
end;

procedure Divide(Left, Right, Rough: byte);
var
  Middle: byte;
  Level: smallint;
begin
  if Right - Left < 2 then Exit;
  Middle := (Left + Right) shr 1;
  Level := (Ground[Left] + Ground[Right]) shr 1;
  Level := Level + NextNoise and Rough - Rough shr 1;
  if Level < 4 then Level := 4 else if Level > 120 then Level := 120;
  Ground[Middle] := Level;
  Divide(Left, Middle, Rough shr 1 or 3);
  Divide(Middle, Right, Rough shr 1 or 3);
end;

procedure Cut(At: byte);
var
  Row, Top, Cap: byte;
begin
  Top := Ground[At] shr 3;
  if Ground[At + 1] > Ground[At] + 1 then Cap := $20
  else if Ground[At + 1] + 1 < Ground[At] then Cap := $28
  else Cap := $30;
  for Row := 0 to 15 do
    if Row < Top then Column[15 - Row] := $10 + (Row xor At) and 3
    else if Row = Top then Column[15 - Row] := Cap + Ground[At] and 7
    else if Row <= SeaLevel shr 3 then Column[15 - Row] := 2
    else Column[15 - Row] := 0;
end;

begin
  for Pass := 1 to 4 do
  begin
    Noise := RandWord or 1;
    Ground[0] := 16;
    Ground[64] := 90;
    Ground[128] := 16;
    StartCount;
    Divide(0, 64, 63);
    Divide(64, 128, 63);
    StopCount;
    for X := 0 to 127 do
    begin
      StartCount;
      Cut(X);
      StopCount;
      for N := 0 to 15 do Mix(Column[N]);
    end;
  end;
  Finish;
end.
