{ Fireworks: rockets burst into sparks that fall, slow down, bounce and burn out. The live
  ones are kept packed and written to the sprite buffer. }
program Sparks;
{$I ../port.inc}
const
  MaxSparks = 40;
  Ground = 200;
  Sine: array[0..19] of shortint = (
    0, 24, 45, 59, 64, 59, 45, 24, 0, -24, -45, -59, -64, -59, -45, -24, 0, 24, 45, 59);
  Tiles: array[0..7] of byte = ($47, $46, $45, $44, $43, $42, $41, $40);
type
  TSpark = record
    X, Y: word;
    DX, DY: smallint;
    Life, Colour: byte;
  end;
var
  Pool: array[0..MaxSparks - 1] of TSpark;
  Live: byte;
  Oam: array[0..255] of byte;
  Noise: byte;
  Frame, N, AtX, AtY: byte;

function NextNoise: byte;
begin
  if odd(Noise) then
    Noise := (Noise shr 1) xor $B8
  else
    Noise := Noise shr 1;
  Result := Noise;
end;

procedure Burst(CX, CY, Hue: byte);
var
  Angle: byte;
begin
  for Angle := 0 to 15 do
  begin
    if Live = MaxSparks then
      exit;
    with Pool[Live] do
    begin
      X := word(CX) shl 8;
      Y := word(CY) shl 8;
      DX := Sine[Angle + 4] * 8 + (NextNoise and 63);
      DY := Sine[Angle] * 8 - NextNoise;
      Life := 16 + (NextNoise and 15);
      Colour := Hue;
    end;
    inc(Live);
  end;
end;

procedure Advance;
var
  I: byte;
begin
  I := 0;
  while I < Live do
    with Pool[I] do
    begin
      DX := DX - SarSmallint(DX, 4);
      inc(DY, 28);
      X := word(X + DX);
      Y := word(Y + DY);
      if (hi(Y) >= Ground) and (DY > 0) then
      begin
        Y := Ground shl 8;
        DY := -SarSmallint(DY, 1);
      end;
      dec(Life);
      if (Life = 0) or (hi(X) < 8) or (hi(X) >= 248) then
      begin
        dec(Live);
        Pool[I] := Pool[Live];
      end
      else
        inc(I);
    end;
end;

procedure Render;
var
  I, At: byte;
begin
  At := 0;
  I := 0;
  while I < Live do
  begin
    { A dying spark twinkles. }
    if (Pool[I].Life >= 8) or odd(Pool[I].Life) then
    begin
      Oam[At] := hi(Pool[I].Y);
      Oam[At + 1] := Tiles[Pool[I].Life shr 2];
      Oam[At + 2] := Pool[I].Colour;
      Oam[At + 3] := hi(Pool[I].X);
      inc(At, 4);
    end;
    inc(I);
  end;
  while At < MaxSparks * 4 do
  begin
    Oam[At] := $F0;
    inc(At, 4);
  end;
end;

begin
  Noise := Rand or 1;
  for Frame := 0 to 63 do
  begin
    AtX := Rand;
    AtY := 130 + (Rand and 63);
    StartCount;
    if Frame and 7 = 0 then
      Burst(AtX, AtY, AtY and 3);
    Advance;
    Render;
    StopCount;
    for N := 0 to MaxSparks * 4 - 1 do
      Mix(Oam[N]);
  end;
  Finish;
end.
