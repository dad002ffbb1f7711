{ A duck crosses lanes of traffic and drifting logs; a cautious demo player picks its hops. }
program Crossing;
{$I ../port.inc}
const
  LastLane = 9;
  PerLane = 3;
type
  TGround = (Grass, Road, River);
  TLane = record
    Ground: TGround;
    Speed, Carry, Moved, Size: integer;
    Pos: array[1..PerLane] of integer;
  end;
  TSprite = record
    X, Y, Tile: integer;
  end;
const
  Layout: array[0..LastLane] of TGround = (Grass, Road, Road, Road, Grass, River, River, River, River, Grass);
var
  Lanes: array[0..LastLane] of TLane;
  Sprites: array[0..63] of TSprite;
  Nests: set of 0..7;
  SpriteCount, DuckX, DuckLane, Rest, Deaths, Score: integer;
  I, J, Frame: integer;

function Wrap(X: integer): integer;
begin
  if X < 0 then X := X + 256;
  if X > 255 then X := X - 256;
  Wrap := X;
end;

procedure MoveLanes;
begin
  for I := 0 to LastLane do
    with Lanes[I] do
      if Ground <> Grass then
      begin
        Carry := Carry + abs(Speed);
        Moved := Carry div 8;
        Carry := Carry mod 8;
        if Speed < 0 then Moved := -Moved;
        for J := 1 to PerLane do
          Pos[J] := Wrap(Pos[J] + Moved);
      end;
end;

function Covered(Lane, X: integer): boolean;
var
  K: integer;
begin
  Covered := false;
  for K := 1 to PerLane do
    if Wrap(X - Lanes[Lane].Pos[K]) < Lanes[Lane].Size * 16 then
      Covered := true;
end;

function Safe(Lane, X: integer): boolean;
begin
  case Lanes[Lane].Ground of
    Road: Safe := not Covered(Lane, X - 4) and not Covered(Lane, X + 4);
    River: Safe := Covered(Lane, X);
  else
    Safe := true;
  end;
end;

procedure Restart;
begin
  DuckX := 128;
  DuckLane := 0;
  Rest := 4;
end;

procedure Hop(DX, DLane: integer);
begin
  DuckX := DuckX + DX;
  DuckLane := DuckLane + DLane;
  Rest := 2;
  if DLane > 0 then Score := Score + 10;
end;

procedure MoveDuck;
begin
  if Lanes[DuckLane].Ground = River then DuckX := DuckX + Lanes[DuckLane].Moved;
  if Rest > 0 then Rest := Rest - 1
  else if Safe(DuckLane + 1, DuckX) then Hop(0, 1)
  else if (DuckX > 160) and Safe(DuckLane, DuckX - 8) then Hop(-8, 0)
  else if (DuckX < 96) and Safe(DuckLane, DuckX + 8) then Hop(8, 0);
  if (DuckX < 8) or (DuckX > 247) or not Safe(DuckLane, DuckX) then
  begin
    Deaths := Deaths + 1;
    Restart;
  end
  else if DuckLane = LastLane then
  begin
    if not (DuckX div 32 in Nests) then Score := Score + 200;
    Nests := Nests + [DuckX div 32];
    Restart;
  end;
end;

procedure AddSprite(X, Lane, Tile: integer);
begin
  if SpriteCount > 63 then exit;
  Sprites[SpriteCount].X := X;
  Sprites[SpriteCount].Y := 200 - Lane * 16;
  Sprites[SpriteCount].Tile := Tile;
  SpriteCount := SpriteCount + 1;
end;

procedure Draw;
var
  Part: integer;
begin
  SpriteCount := 0;
  AddSprite(DuckX - 4, DuckLane, 1 + Rest);
  for I := 0 to LastLane do
    if Lanes[I].Ground <> Grass then
      for J := 1 to PerLane do
        for Part := 0 to Lanes[I].Size - 1 do
          AddSprite(Wrap(Lanes[I].Pos[J] + Part * 16), I, Ord(Lanes[I].Ground) * 16 + Part);
end;

begin
  for I := 0 to LastLane do
    with Lanes[I] do
    begin
      Ground := Layout[I];
      Speed := 4 + Rand mod 16;
      if Odd(I) then Speed := -Speed;
      Size := Ord(Ground) + Rand mod 2;
      for J := 1 to PerLane do Pos[J] := (J - 1) * 85 + Rand mod 32;
    end;
  Restart;
  for Frame := 1 to 70 do
  begin
    StartCount;
    MoveLanes;
    MoveDuck;
    Draw;
    StopCount;
    for I := 0 to SpriteCount - 1 do
    begin
      Mix(Sprites[I].X);
      Mix(Sprites[I].Y);
      Mix(Sprites[I].Tile);
    end;
  end;
  MixWord(Score);
  Mix(Deaths);
  Finish;
end.
