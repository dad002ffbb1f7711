{ Platformer bodies: 24.8 positions, 8.8 speeds, walls, ceilings, one-way ledges and slopes. }
program Physics;
{$I ../port.inc}
const
  Count = 6;
  Air = 0; Solid = 1; Ledge = 2; Up45 = 3; Down45 = 4; Water = 5;
  Slope: array[Up45..Down45, 0..15] of byte = (
    (15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1, 0),
    (0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15));
type
  TBody = record
    X: longint;
    Y: word;
    VX, VY: smallint;
    Pad, HalfWidth, Height, Coyote: byte;
    Grounded: boolean;
  end;
var
  Map: array[0..15, 0..47] of byte;
  Bodies: array[0..Count - 1] of TBody;
  CameraX: word;
  N, Row, Floor, Pass: byte;

function TileAt(PX: word; PY: byte): byte;
begin
  if PX >= 768 then exit(Solid);
  Result := Map[PY shr 4, PX shr 4];
end;

function PixelX(const B: TBody): word;
begin
  Result := B.X shr 8;
end;

function Approach(Value, Target, Step: smallint): smallint;
begin
  if Value < Target then
  begin
    Value := Value + Step;
    if Value > Target then Value := Target;
  end
  else
  begin
    Value := Value - Step;
    if Value < Target then Value := Target;
  end;
  Result := Value;
end;

procedure Control(var B: TBody);
var
  Top, Grip: smallint;
begin
  if B.Pad and 4 <> 0 then Top := $0300 else Top := $0180;
  if B.Grounded then Grip := 48 else Grip := 20;
  if B.Pad and 1 <> 0 then B.VX := Approach(B.VX, Top, Grip)
  else if B.Pad and 2 <> 0 then B.VX := Approach(B.VX, -Top, Grip)
  else B.VX := B.VX - B.VX div 8;
  if B.Grounded then B.Coyote := 4
  else if B.Coyote > 0 then dec(B.Coyote);
  if (B.Pad and $18 = $18) and (B.Coyote > 0) then
  begin
    B.VY := -$0400 - abs(B.VX) div 4;
    B.Coyote := 0;
    B.Grounded := false;
  end;
end;

procedure Gravity(var B: TBody);
begin
  if TileAt(PixelX(B), hi(B.Y) - 4) = Water then
    B.VY := Approach(B.VY, $0100, 24)
  else
    B.VY := Approach(B.VY, $0500, 64);
end;

function Blocked(const B: TBody; PX: word): boolean;
begin
  Result := (TileAt(PX, hi(B.Y) - 9) = Solid) or (TileAt(PX, hi(B.Y) - B.Height) = Solid);
end;

procedure MoveAcross(var B: TBody);
var
  Edge: word;
begin
  B.X := B.X + B.VX;
  if B.VX > 0 then
  begin
    Edge := PixelX(B) + B.HalfWidth;
    if Blocked(B, Edge) then
    begin
      B.X := longint((Edge and $FFF0) - B.HalfWidth - 1) shl 8;
      B.VX := 0;
    end;
  end
  else if B.VX < 0 then
  begin
    Edge := PixelX(B) - B.HalfWidth;
    if Blocked(B, Edge) then
    begin
      B.X := longint((Edge or 15) + B.HalfWidth + 1) shl 8;
      B.VX := 0;
    end;
  end;
end;

procedure Land(var B: TBody; PY: byte);
begin
  B.Y := PY shl 8;
  B.VY := 0;
  B.Grounded := true;
end;

function Stands(PX: word; PY: byte): boolean;
begin
  case TileAt(PX, PY) of
    Solid: Result := true;
    Ledge: Result := PY and 15 < 6;
  else
    Result := false;
  end;
end;

procedure MoveDown(var B: TBody);
var
  PX: word;
  PY, Tile, Surface: byte;
begin
  B.Y := B.Y + B.VY;
  B.Grounded := false;
  PX := PixelX(B);
  PY := hi(B.Y);
  if B.VY < 0 then
  begin
    if TileAt(PX, PY - B.Height) = Solid then
    begin
      B.Y := word((byte(PY - B.Height) or 15) + B.Height + 1) shl 8;
      B.VY := 0;
    end;
    exit;
  end;
  Tile := TileAt(PX, PY);
  if Tile in [Up45, Down45] then
  begin
    Surface := (PY and $F0) + Slope[Tile, PX and 15];
    if PY >= Surface then Land(B, Surface);
  end
  else if Stands(PX - B.HalfWidth, PY) or Stands(PX + B.HalfWidth, PY) then
    Land(B, PY and $F0);
end;

procedure Follow(const B: TBody);
var
  Want: smallint;
begin
  Want := PixelX(B) - 128;
  if Want < 0 then Want := 0 else if Want > 512 then Want := 512;
  CameraX := Approach(CameraX, Want, 3);
end;

procedure Step;
var
  I: byte;
begin
  for I := 0 to Count - 1 do
  begin
    Control(Bodies[I]);
    Gravity(Bodies[I]);
    MoveAcross(Bodies[I]);
    MoveDown(Bodies[I]);
  end;
  Follow(Bodies[0]);
end;

begin
  for N := 0 to 47 do
  begin
    Floor := 11 + (Rand and 1);
    if (N < 1) or (N > 46) then Floor := 0;
    Map[0, N] := Solid;
    for Row := Floor to 15 do Map[Row, N] := Solid;
    if Floor > 0 then Map[Floor - 1, N] := Rand mod 6;
    if (Floor > 0) and (Rand < 80) then Map[7, N] := Ledge;
  end;
  for N := 0 to Count - 1 do
    with Bodies[N] do
    begin
      X := longint(Rand * 2 + 100) shl 8;
      Y := $8000;
      HalfWidth := 4 + (Rand and 3);
      Height := 14 + (Rand and 7);
    end;
  for Pass := 0 to 79 do
  begin
    if Pass and 7 = 0 then
      for N := 0 to Count - 1 do Bodies[N].Pad := Rand;
    StartCount;
    Step;
    StopCount;
    for N := 0 to Count - 1 do
    begin
      MixWord(word(Bodies[N].X));
      MixWord(Bodies[N].Y);
    end;
    MixWord(CameraX);
  end;
  Finish;
end.
