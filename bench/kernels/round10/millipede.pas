{ A millipede winds down through mushrooms while a gun tracks and shoots it, and all of them are drawn as sprites. }
program Millipede;
{$I ../port.inc}
const
  FieldW = 30;
  FieldH = 24;
  Segments = 14;
type
  THeading = (GoLeft, GoRight);
  TSegment = record
    Alive, Diving: boolean;
    Heading: THeading;
    Col, Row: byte;
  end;
  TSprite = record
    Y, Tile, Flags, X: byte;
  end;
const
  Opposite: array[THeading] of THeading = (GoRight, GoLeft);
  Flip: array[THeading] of byte = ($00, $40);
  Poison = $80;
var
  Field: array[0..FieldH - 1, 0..FieldW - 1] of byte;
  Body: array[1..Segments] of TSegment;
  Oam: array[0..15] of TSprite;
  Used, Living, GunX, ShotCol, ShotRow: byte;
  Firing: boolean;
  Points, Tick: word;

procedure Hatch;
var
  S: byte;
begin
  for S := 1 to Segments do
    with Body[S] do
    begin
      Alive := true;
      Diving := false;
      Heading := GoRight;
      Col := Segments - S;
      Row := 0;
    end;
  Living := Segments;
end;

procedure Crawl(var Seg: TSegment);
var
  Ahead: byte;
  Blocked: boolean;
begin
  with Seg do
  begin
    Ahead := Col;
    case Heading of
      GoLeft: if Col > 0 then Ahead := pred(Col);
      GoRight: if Col < FieldW - 1 then Ahead := succ(Col);
    end;
    Blocked := (Ahead = Col) or (Field[Row, Ahead] <> 0);
    if Field[Row, Ahead] and Poison <> 0 then Diving := true;
    if Blocked or Diving then
    begin
      Heading := Opposite[Heading];
      inc(Row);
      if Row = FieldH then
      begin
        Row := FieldH - 6;
        Diving := false;
      end;
    end
    else
      Col := Ahead;
  end;
end;

procedure Aim;
var
  S, Lowest, Wanted: byte;
begin
  Lowest := 0;
  Wanted := GunX;
  for S := 1 to Segments do
    if Body[S].Alive and (Body[S].Row >= Lowest) then
    begin
      Lowest := Body[S].Row;
      Wanted := Body[S].Col * 8;
    end;
  if GunX < Wanted then inc(GunX, 2)
  else if GunX > Wanted then dec(GunX, 2);
  if not Firing then
  begin
    Firing := true;
    ShotCol := GunX div 8;
    ShotRow := FieldH - 1;
  end;
end;

procedure MoveShot;
var
  S: byte;
begin
  if Field[ShotRow, ShotCol] <> 0 then
  begin
    dec(Field[ShotRow, ShotCol]);
    if Field[ShotRow, ShotCol] = Poison then Field[ShotRow, ShotCol] := 0;
    inc(Points);
    Firing := false;
    exit;
  end;
  for S := 1 to Segments do
    with Body[S] do
      if Alive and (Col = ShotCol) and (Row = ShotRow) then
      begin
        Alive := false;
        Field[Row, Col] := 3;
        dec(Living);
        inc(Points, 10);
        Firing := false;
        exit;
      end;
  if ShotRow = 0 then Firing := false else dec(ShotRow);
end;

procedure AddSprite(AtX, AtY, Picture, Attributes: byte);
begin
  with Oam[Used] do
  begin
    Y := AtY + 16;
    Tile := Picture;
    Flags := Attributes;
    X := AtX + 8;
  end;
  inc(Used);
end;

procedure DrawAll;
var
  S: byte;
  Leader: boolean;
begin
  Used := 0;
  Leader := true;
  for S := 1 to Segments do
    with Body[S] do
    begin
      if Alive then AddSprite(Col * 8, Row * 8, $20 + ord(Leader) * 2 + Col and 1, Flip[Heading]);
      Leader := not Alive;
    end;
  AddSprite(GunX, FieldH * 8, $10, 1);
  if Firing then AddSprite(ShotCol * 8, ShotRow * 8, $11, 1);
end;

var
  N, R: byte;
begin
  for N := 1 to 50 do
  begin
    R := 1 + Rand mod 20;
    if N mod 16 = 0 then Field[R, Rand mod FieldW] := Poison + 3 else Field[R, Rand mod FieldW] := 3;
  end;
  for Tick := 1 to 200 do
  begin
    StartCount;
    if Living = 0 then Hatch;
    if odd(Tick) then
      for N := 1 to Segments do
        if Body[N].Alive then Crawl(Body[N]);
    Aim;
    MoveShot;
    DrawAll;
    StopCount;
    for N := 0 to Used - 1 do
      with Oam[N] do Mix(X xor Y xor Tile xor Flags);
  end;
  MixWord(Points);
  Finish;
end.
