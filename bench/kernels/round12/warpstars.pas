{ Flies through a field of stars, projecting each by its depth into the sprite table. }
program WarpStars;
{$I ../port.inc}
type
  TStar = record
    X, Y: shortint;
    Z: byte;
  end;
  TSprite = record
    Y, Tile, Attr, X: byte;
  end;
var
  Stars: array[0..39] of TStar;
  Oam: array[0..63] of TSprite;
  Shown, Frame, Speed, N: byte;

procedure Fly;
var
  I: byte;
  SX, SY: integer;
begin
  Shown := 0;
  for I := Low(Stars) to High(Stars) do
    with Stars[I] do
    begin
      if Z <= Speed + 8 then Z := 255 else dec(Z, Speed);
      SX := 128 + X * 96 div Z;
      SY := 120 + Y * 96 div Z;
      if (SX >= 0) and (SX < 256) and (SY >= 0) and (SY < 232) then
      begin
        Oam[Shown].X := SX;
        Oam[Shown].Y := SY;
        Oam[Shown].Tile := 3 - Z shr 6;
        Oam[Shown].Attr := I and 3;
        inc(Shown);
      end;
    end;
  for I := Shown to 63 do Oam[I].Y := 240;
end;

begin
  for N := 0 to 39 do
  begin
    Stars[N].X := Rand - 128;
    Stars[N].Y := Rand - 128;
    Stars[N].Z := Rand;
  end;
  for Frame := 1 to 12 do
  begin
    Speed := Rand and 7 + 2;
    StartCount;
    Fly;
    StopCount;
    for N := 0 to 63 do
      with Oam[N] do
      begin
        Mix(X xor Tile);
        Mix(Y xor Attr);
      end;
  end;
  Finish;
end.
