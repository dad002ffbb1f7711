{ Lunar landers on autopilot over a fractal landscape, with a radar sweep and a dashboard written as text. }
program Lander;
{$I ../port.inc}
const
  Ships = 3;
  Sine: array[-4..4] of shortint = (-28, -23, -16, -8, 0, 8, 16, 23, 28);
  Cosine: array[-4..4] of byte = (16, 23, 28, 31, 32, 31, 28, 23, 16);
type
  TShip = record
    X, Y, Fuel: word;
    VX, VY: smallint;
    Tilt: shortint;
    Landings, Wrecks: byte;
  end;
  TText = string[28];
var
  Ground: array[0..64] of byte;
  Noise: array[0..63] of byte;
  Fleet: array[1..Ships] of TShip;
  Dash: TText;
  PadAt, Level, Frame, N: byte;

procedure Divide(Left, Right, Roughness: byte);
var
  Middle: byte;
  Height: smallint;
begin
  if Right - Left < 2 then exit;
  Middle := (Left + Right) shr 1;
  Height := (Ground[Left] + Ground[Right]) shr 1 + (Noise[Middle] and Roughness) - Roughness shr 1;
  if Height < 120 then Height := 120
  else if Height > 220 then Height := 220;
  Ground[Middle] := Height;
  Divide(Left, Middle, Roughness shr 1 or 3);
  Divide(Middle, Right, Roughness shr 1 or 3);
end;

procedure MakeLand;
var
  I: byte;
begin
  Ground[0] := 170;
  Ground[64] := 170;
  Divide(0, 64, 63);
  PadAt := 16 + Noise[0] and 31;
  for I := PadAt - 3 to PadAt + 3 do Ground[I] := Ground[PadAt];
end;

procedure Release(var S: TShip; Column: byte);
begin
  S.X := word(Column) shl 8;
  S.Y := 80 * 256;
  S.VX := 0;
  S.VY := 200;
  S.Tilt := 0;
  S.Fuel := 900;
end;

{ The least clearance under the ship and to either side of it. }
function Radar(const S: TShip): byte;
var
  I, Column, Peak: byte;
begin
  Peak := 255;
  Column := (hi(S.X) shr 2 + 62) and 63;
  for I := 1 to 5 do
  begin
    if Ground[Column] < Peak then Peak := Ground[Column];
    Column := (Column + 1) and 63;
  end;
  if Peak > hi(S.Y) then Result := Peak - hi(S.Y) else Result := 0;
end;

procedure Fly(var S: TShip);
var
  Clearance: byte;
  Wanted: smallint;
begin
  Clearance := Radar(S);
  with S do
  begin
    if Clearance = 0 then
    begin
      if (VY < 300) and (abs(hi(X) shr 2 - PadAt) <= 3) then inc(Landings) else inc(Wrecks);
      Release(S, Noise[Frame and 63]);
      exit;
    end;
    Wanted := (PadAt * 4 - hi(X)) * 12;
    if (VX < Wanted - 32) and (Tilt < 4) then inc(Tilt)
    else if (VX > Wanted + 32) and (Tilt > -4) then dec(Tilt);
    if (VY > 160 + Clearance * 8) and (Fuel >= 7) then
    begin
      inc(VX, Sine[Tilt] * 2);
      dec(VY, Cosine[Tilt] * 2);
      dec(Fuel, 7);
    end;
    inc(VY, 24);
    X := word(X + VX);
    Y := word(Y + VY);
  end;
end;

procedure AddNumber(var Line: TText; Value: word; Digits: byte);
var
  I, Start: byte;
begin
  Start := length(Line);
  SetLength(Line, Start + Digits);
  for I := Digits downto 1 do
  begin
    Line[Start + I] := chr(ord('0') + Value mod 10);
    Value := Value div 10;
  end;
end;

procedure WriteDash(const S: TShip);
begin
  Dash := 'ALT ';
  AddNumber(Dash, Radar(S), 3);
  Dash := Dash + ' FUEL ';
  AddNumber(Dash, S.Fuel, 3);
  if S.VX < 0 then Dash := Dash + ' <' else Dash := Dash + ' >';
  AddNumber(Dash, abs(S.VX) shr 4, 2);
end;

begin
  for Level := 1 to 2 do
  begin
    for N := 0 to 63 do Noise[N] := Rand;
    for N := 1 to Ships do Release(Fleet[N], Rand);
    StartCount;
    MakeLand;
    StopCount;
    for Frame := 0 to 69 do
    begin
      StartCount;
      for N := 1 to Ships do Fly(Fleet[N]);
      if Frame and 1 = 0 then WriteDash(Fleet[1]);
      StopCount;
      for N := 1 to length(Dash) do Mix(ord(Dash[N]));
      for N := 1 to Ships do
      begin
        MixWord(Fleet[N].X xor Fleet[N].Y);
        Mix(Fleet[N].Landings * 16 + Fleet[N].Wrecks);
      end;
    end;
  end;
  Finish;
end.
