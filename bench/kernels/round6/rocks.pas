{ A ship turns towards the nearest rock on a wrapping screen and shoots; rocks split in two when they are hit. }
program SpaceRocks;
{$I ../port.inc}
const
  MaxRocks = 16;
  FirstShot = MaxRocks;
  Ship = FirstShot + 4;
  Quarter: array[0..8] of byte = (0, 25, 49, 71, 90, 106, 117, 125, 127);
  Radius: array[1..3] of byte = (5, 9, 15);
  Bounty: array[1..3] of byte = (100, 50, 20);
var
  PosX, PosY: array[0..Ship] of word;
  VelX, VelY: array[0..Ship] of smallint;
  { A rock's size or a shot's remaining frames; 0 is a free slot. }
  Life: array[0..Ship] of byte;
  Heading, Reload, Dents, Luck, Frame, N: byte;
  Score: word;

function Sine(Angle: byte): shortint;
begin
  if Angle and 8 = 0 then Result := Quarter[Angle and 7] else Result := Quarter[8 - Angle and 7];
  if Angle and 16 <> 0 then Result := -Result;
end;

procedure Propel(Body, Angle, Speed: byte);
begin
  inc(VelX[Body], Sine(Angle + 8) * Speed);
  inc(VelY[Body], Sine(Angle) * Speed);
end;

function Launch(First, Last, Parent, NewLife: byte): byte;
var
  I: byte;
begin
  for I := First to Last do
    if Life[I] = 0 then
    begin
      PosX[I] := PosX[Parent];
      PosY[I] := PosY[Parent];
      VelX[I] := VelX[Parent];
      VelY[I] := VelY[Parent];
      Life[I] := NewLife;
      exit(I);
    end;
  Result := $FF;
end;

function Apart(A, B: word): byte;
begin
  Result := byte(hi(A) - hi(B));
  if Result > 128 then Result := 256 - Result;
end;

function Touching(Rock, Body: byte): boolean;
begin
  Result := (Apart(PosX[Rock], PosX[Body]) < Radius[Life[Rock]])
    and (Apart(PosY[Rock], PosY[Body]) < Radius[Life[Rock]]);
end;

procedure Split(Rock: byte);
var
  Twin: byte;
begin
  inc(Score, Bounty[Life[Rock]]);
  dec(Life[Rock]);
  if Life[Rock] = 0 then exit;
  Twin := Launch(0, MaxRocks - 1, Rock, Life[Rock]);
  Propel(Rock, Luck and 31, 2);
  if Twin <> $FF then Propel(Twin, Luck and 31 + 16, 2);
end;

{ The angle, in 32nds of a turn, by comparing slopes with the table's. }
function Bearing(DX, DY: shortint): byte;
var
  AX, AY: byte;
begin
  AX := abs(DX);
  AY := abs(DY);
  Result := 0;
  while (Result < 8) and (AY * Quarter[8 - Result] > AX * Quarter[Result]) do inc(Result);
  if DX < 0 then Result := 16 - Result;
  if DY < 0 then Result := (32 - Result) and 31;
end;

procedure Pilot;
var
  I, Target, Turn: byte;
  Range, Least: word;
begin
  Least := 999;
  Target := 0;
  for I := 0 to MaxRocks - 1 do
    if Life[I] <> 0 then
    begin
      Range := Apart(PosX[I], PosX[Ship]) + Apart(PosY[I], PosY[Ship]);
      if Range < Least then
      begin
        Least := Range;
        Target := I;
      end;
    end;
  Turn := Bearing(shortint(hi(PosX[Target]) - hi(PosX[Ship])), shortint(hi(PosY[Target]) - hi(PosY[Ship])));
  Turn := (Turn + 32 - Heading) and 31;
  if Turn >= 16 then Heading := (Heading + 31) and 31
  else if Turn > 0 then Heading := (Heading + 1) and 31;
  if Least > 70 then Propel(Ship, Heading, 1);
  dec(VelX[Ship], VelX[Ship] div 8);
  dec(VelY[Ship], VelY[Ship] div 8);
  if Reload > 0 then dec(Reload)
  else if Turn in [0..2, 30, 31] then
  begin
    I := Launch(FirstShot, Ship - 1, Ship, 14);
    if I <> $FF then Propel(I, Heading, 10);
    Reload := 3;
  end;
end;

procedure Update;
var
  I, Rock: byte;
begin
  Pilot;
  for I := 0 to Ship do
    if Life[I] <> 0 then
    begin
      PosX[I] := word(PosX[I] + VelX[I]);
      PosY[I] := word(PosY[I] + VelY[I]);
    end;
  for I := FirstShot to Ship do
    if Life[I] <> 0 then
    begin
      if I <> Ship then dec(Life[I]);
      for Rock := 0 to MaxRocks - 1 do
        if (Life[Rock] <> 0) and Touching(Rock, I) then
        begin
          Split(Rock);
          if I = Ship then inc(Dents) else Life[I] := 0;
          break;
        end;
    end;
end;

begin
  for N := 0 to 5 do
  begin
    PosX[N] := RandWord;
    PosY[N] := RandWord;
    Life[N] := 3;
    Propel(N, Rand and 31, 2);
  end;
  PosX[Ship] := $8000;
  PosY[Ship] := $8000;
  Life[Ship] := 1;
  for Frame := 1 to 100 do
  begin
    Luck := Rand;
    StartCount;
    Update;
    StopCount;
    for N := 0 to Ship do MixWord(PosX[N] xor PosY[N] xor Life[N]);
    MixWord(Score + Dents);
  end;
  Finish;
end.
