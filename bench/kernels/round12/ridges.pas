{ Raises a mountain range by midpoint displacement, smooths it and picks a slope tile for each column. }
program Ridges;
{$I ../port.inc}
var
  Height: array[0..256] of integer;
  Noise, Tiles: array[0..255] of byte;
  Range, I: integer;

procedure Split(L, R, Rough: integer);
var
  M: integer;
begin
  if R - L < 2 then exit;
  M := (L + R) div 2;
  Height[M] := (Height[L] + Height[R]) div 2 + (Noise[M] - 128) * Rough div 128;
  if Height[M] < 0 then Height[M] := 0;
  Split(L, M, Rough * 5 div 8);
  Split(M, R, Rough * 5 div 8);
end;

procedure Build;
var
  X, Before, Here: integer;
begin
  Split(0, 256, 120);
  Before := Height[0];
  for X := 1 to 255 do
  begin
    Here := Height[X];
    Height[X] := (Before + 2 * Here + Height[X + 1]) div 4;
    Before := Here;
  end;
  for X := 0 to 255 do
    case Height[X + 1] - Height[X] of
      0: Tiles[X] := 0;
      1..2: Tiles[X] := 8 + Height[X] mod 8;
      -2..-1: Tiles[X] := 16 + Height[X] mod 8;
    else
      Tiles[X] := 24;
    end;
end;

begin
  for Range := 1 to 1 do
  begin
    Height[0] := Height[256];
    Height[256] := Rand;
    for I := 0 to 255 do Noise[I] := Rand;
    StartCount;
    Build;
    StopCount;
    for I := 0 to 255 do MixWord(Height[I] + Tiles[I]);
  end;
  Finish;
end.
