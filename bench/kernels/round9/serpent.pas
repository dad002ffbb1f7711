{ A dragon boss: the head turns towards the player in 32 directions, the body follows its trail, and shots are
  tested against every segment. }
program Serpent;
{$I ../port.inc}
const
  Segments = 12;
  Spacing = 5;
  Quarter: array[0..8] of byte = (0, 25, 49, 71, 90, 106, 117, 125, 127);
var
  TrailX, TrailY: array[0..63] of byte;
  SegX, SegY, Flash: array[0..Segments - 1] of byte;
  ShotX, ShotY: array[0..2] of byte;
  HeadX, HeadY, Hits: word;
  Angle, Newest, PlayerX, Frame, N: byte;

function Sine(A: byte): shortint;
begin
  if A and 8 = 0 then Result := Quarter[A and 7] else Result := Quarter[8 - A and 7];
  if A and 16 <> 0 then Result := -Result;
end;

procedure Steer;
var
  DX, DY: smallint;
begin
  DX := smallint(PlayerX shr 1) - Hi(HeadX) shr 1;
  DY := 70 - smallint(Hi(HeadY) shr 1);
  if Odd(Frame) then
    if Sine(Angle + 8) * DY > Sine(Angle) * DX then Angle := (Angle + 1) and 31 else Angle := (Angle + 31) and 31;
  HeadX := word(HeadX + Sine(Angle + 8) * 4);
  HeadY := word(HeadY + Sine(Angle) * 4);
end;

procedure Follow;
var
  S, At: byte;
begin
  Newest := (Newest + 1) and 63;
  TrailX[Newest] := Hi(HeadX);
  TrailY[Newest] := Hi(HeadY);
  for S := 0 to Segments - 1 do
  begin
    At := (Newest - S * Spacing) and 63;
    SegX[S] := TrailX[At];
    SegY[S] := byte(TrailY[At] + Sine(byte(Frame + S * 3)) div 32);
    if Flash[S] > 0 then Dec(Flash[S]);
  end;
end;

procedure MoveShots;
var
  B, S: byte;
begin
  for B := 0 to High(ShotY) do
    if ShotY[B] >= 6 then
    begin
      Dec(ShotY[B], 6);
      for S := 0 to Segments - 1 do
        if (byte(ShotX[B] - SegX[S]) < 16) and (byte(ShotY[B] - SegY[S]) < 16) then
        begin
          if Flash[S] = 0 then Inc(Hits, Segments - S);
          Flash[S] := 8;
          ShotY[B] := 0;
          Break;
        end;
    end
    else if Frame and 3 = B then
    begin
      ShotX[B] := PlayerX;
      ShotY[B] := 216;
    end;
end;

begin
  HeadX := RandWord;
  HeadY := $3000;
  for Frame := 0 to 199 do
  begin
    if Frame and 15 = 0 then PlayerX := 64 + Rand shr 1;
    StartCount;
    Steer;
    Follow;
    MoveShots;
    StopCount;
    for N := 0 to Segments - 1 do
    begin
      Mix(SegX[N]);
      Mix(SegY[N] xor Flash[N]);
    end;
  end;
  MixWord(Hits);
  Finish;
end.
