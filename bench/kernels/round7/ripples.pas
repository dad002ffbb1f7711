{ The surface of a pool as a row of springs: splashes spread sideways, and each column picks its water tile. }
program Ripples;
{$I ../port.inc}
const
  Last = 31;
var
  Height, Speed: array[0..Last] of smallint;
  Tile, Row: array[0..Last] of byte;
  Frame, C: byte;

procedure Settle;
var
  I: byte;
  Pull: smallint;
begin
  for I := 0 to Last do
    Speed[I] := Speed[I] - Height[I] div 32 - Speed[I] div 16;
  for I := 0 to Last - 1 do
  begin
    Pull := (Height[I + 1] - Height[I]) div 4;
    Inc(Speed[I], Pull);
    Dec(Speed[I + 1], Pull);
  end;
  for I := 0 to Last do Inc(Height[I], Speed[I]);
end;

procedure PickTiles;
var
  I, Level: byte;
begin
  for I := 0 to Last do
  begin
    if Height[I] < -1024 then Level := 0
    else if Height[I] > 1023 then Level := 31
    else Level := word(Height[I] + 1024) shr 6;
    Row[I] := 20 + Level shr 3;
    Tile[I] := $90 + Level and 7;
    if Abs(Speed[I]) > 150 then Inc(Tile[I], 8);
  end;
end;

begin
  for Frame := 0 to 39 do
  begin
    if Frame and 7 = 0 then
    begin
      C := Rand and Last;
      Speed[C] := 500 + Rand * 2;
    end;
    StartCount;
    Settle;
    PickTiles;
    StopCount;
    for C := 0 to Last do
    begin
      Mix(Row[C]);
      Mix(Tile[C]);
    end;
  end;
  Finish;
end.
