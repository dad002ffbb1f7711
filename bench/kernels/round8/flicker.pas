{ Fills the sprite table in a rotating order, and holds back the objects that would put more than eight sprites
  in a band of the screen. }
program Flicker;
{$I ../port.inc}
const
  Objects = 29;
type
  TOam = record
    Y, Tile, Attr, X: byte;
  end;
var
  ObjX, ObjY, ObjTile, ObjWidth, Starved: array[0..Objects - 1] of byte;
  Load: array[0..31] of byte;
  Oam: array[0..63] of TOam;
  First, Used, Frame, N: byte;

procedure Place(O: byte);
var
  Band, K: byte;
begin
  Band := ObjY[O] shr 3;
  if (Used + ObjWidth[O] > 64) or (Load[Band] + ObjWidth[O] > 8) or (Load[Band + 1] + ObjWidth[O] > 8) then
  begin
    Inc(Starved[O]);
    Exit;
  end;
  Inc(Load[Band], ObjWidth[O]);
  if ObjY[O] and 7 <> 0 then Inc(Load[Band + 1], ObjWidth[O]);
  Starved[O] := 0;
  for K := 0 to ObjWidth[O] - 1 do
  begin
    with Oam[Used] do
    begin
      Y := ObjY[O] - 1;
      Tile := ObjTile[O] + K;
      Attr := O and 3;
      X := ObjX[O] + K * 8;
    end;
    Inc(Used);
  end;
end;

procedure Build;
var
  I, O: byte;
  Urgent: set of 0..Objects - 1;
begin
  FillChar(Load, SizeOf(Load), 0);
  Used := 0;
  Urgent := [];
  for I := 0 to Objects - 1 do
    if Starved[I] >= 2 then
    begin
      Include(Urgent, I);
      Place(I);
    end;
  O := First;
  for I := 1 to Objects do
  begin
    if not (O in Urgent) then Place(O);
    Inc(O, 7);
    if O >= Objects then Dec(O, Objects);
  end;
  First := (First + 11) mod Objects;
  for I := Used to 63 do Oam[I].Y := $F0;
end;

begin
  for N := 0 to Objects - 1 do
  begin
    ObjX[N] := Rand shr 1 + 40;
    ObjY[N] := Rand shr 2 + 80;
    ObjTile[N] := Rand and $FC;
    ObjWidth[N] := Rand and 3 + 1;
  end;
  for Frame := 1 to 40 do
  begin
    for N := 0 to Objects - 1 do ObjY[N] := ObjY[N] + Rand and 2 - 1;
    StartCount;
    Build;
    StopCount;
    for N := 0 to 63 do
      with Oam[N] do MixWord(word(Y xor Attr) shl 8 + (X xor Tile));
  end;
  Finish;
end.
