{ Three balls bounce between a bat and a wall of bricks, and each brick that is hit is queued for redrawing. }
program Bricks;
{$I ../port.inc}
const
  WallTop = 32;
  WallRows = 8;
  BatY = 150;
  Rebound: array[0..7] of smallint = (-640, -448, -288, -96, 96, 288, 448, 640);
type
  TBall = record
    X, Y: word;          { pixels in the high byte }
    VX, VY: smallint;
  end;
var
  Wall: array[0..WallRows * 16 - 1] of byte;
  Balls: array[0..2] of TBall;
  Redraw: array[0..5] of record
    Address: word;
    Tile: byte;
  end;
  Queued, Bat, Lost, N: byte;
  Tally, Frame: word;

procedure Serve(var B: TBall);
begin
  B.X := word(Bat + 16) shl 8;
  B.Y := word(BatY - 4) shl 8;
  B.VX := Rebound[Rand and 7];
  B.VY := -600;
end;

function Strikes(PX, PY: byte): boolean;
var
  Row, Cell: byte;
begin
  Result := false;
  if (PY < WallTop) or (PY >= WallTop + WallRows * 8) then exit;
  Row := (PY - WallTop) shr 3;
  Cell := Row shl 4 + PX shr 4;
  if Wall[Cell] = 0 then exit;
  dec(Wall[Cell]);
  inc(Tally, (WallRows - Row) * 5);
  Redraw[Queued].Address := $2000 + (PY shr 3) * 32 + (PX shr 4) * 2;
  Redraw[Queued].Tile := $40 + Wall[Cell] * 2;
  inc(Queued);
  Result := true;
end;

procedure Fly(var B: TBall);
var
  Next: word;
begin
  with B do
  begin
    Next := X + VX;
    if (hi(Next) < 8) or (hi(Next) > 247) or Strikes(hi(Next), hi(Y)) then VX := -VX else X := Next;
    Next := Y + VY;
    if (hi(Next) < 16) or Strikes(hi(X), hi(Next)) then VY := -VY else Y := Next;
    if (VY > 0) and (hi(Y) >= BatY) then
      if (hi(X) >= Bat) and (hi(X) - Bat < 32) then
      begin
        VX := Rebound[(hi(X) - Bat) shr 2];
        if VY < 900 then VY := VY + VY div 16;
        VY := -VY;
      end
      else if hi(Y) > BatY + 12 then
      begin
        inc(Lost);
        Serve(B);
      end;
  end;
end;

procedure SteerBat;
var
  I, Depth, Goal: byte;
begin
  Depth := 0;
  Goal := 128;
  for I := 0 to 2 do
    if (Balls[I].VY > 0) and (hi(Balls[I].Y) > Depth) then
    begin
      Depth := hi(Balls[I].Y);
      Goal := hi(Balls[I].X);
    end;
  if (Goal > Bat + 22) and (Bat < 216) then inc(Bat, 4)
  else if (Goal < Bat + 10) and (Bat > 8) then dec(Bat, 4);
end;

begin
  for N := 0 to High(Wall) do Wall[N] := Rand and 3;
  Bat := 112;
  for N := 0 to 2 do Serve(Balls[N]);
  for Frame := 1 to 500 do
  begin
    StartCount;
    Queued := 0;
    SteerBat;
    for N := 0 to 2 do Fly(Balls[N]);
    StopCount;
    for N := 1 to Queued do MixWord(Redraw[N - 1].Address + Redraw[N - 1].Tile);
    Mix(Bat);
  end;
  MixWord(Tally);
  Mix(Lost);
  Finish;
end.
