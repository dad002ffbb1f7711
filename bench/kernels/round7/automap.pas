{ The pause-screen map of a big castle: a bit for each visited room, and a window of map tiles around the hero. }
program AutoMap;
{$I ../port.inc}
const
  Bit: array[0..7] of byte = ($80, $40, $20, $10, $08, $04, $02, $01);
  ViewW = 12;
  ViewH = 8;
var
  Rooms: array[0..511] of byte;
  Seen: array[0..63] of byte;
  View: array[0..ViewW * ViewH - 1] of byte;
  HeroX, HeroY, Percent, Pass, N: byte;
  W: word;

function Visited(X, Y: byte): boolean;
begin
  Result := Seen[Y * 4 + X shr 3] and Bit[X and 7] <> 0;
end;

procedure Explored;
var
  I, B: byte;
  Total: word;
begin
  Total := 0;
  for I := 0 to 63 do
  begin
    B := Seen[I];
    while B <> 0 do
    begin
      B := B and (B - 1);
      Inc(Total);
    end;
  end;
  Percent := Total * 25 div 128;
end;

procedure DrawMap;
var
  Col, Line, X, Y, At, T: byte;
begin
  At := 0;
  for Line := 0 to ViewH - 1 do
  begin
    Y := (HeroY + Line + 12) and 15;
    for Col := 0 to ViewW - 1 do
    begin
      X := (HeroX + Col + 26) and 31;
      if Visited(X, Y) then
      begin
        T := Rooms[Y * 32 + X];
        if T >= $F0 then T := $30 + T and 3 else T := $20 + T and 15;
      end
      else if Visited((X + 1) and 31, Y) or Visited((X + 31) and 31, Y) then T := 1
      else T := 0;
      View[At] := T;
      Inc(At);
    end;
  end;
end;

begin
  for W := 0 to 511 do Rooms[W] := Rand;
  for Pass := 1 to 20 do
  begin
    for N := 1 to 24 do
    begin
      case Rand and 3 of
        0, 1: HeroX := (HeroX + 1) and 31;
        2: HeroY := (HeroY + 1) and 15;
        3: HeroY := (HeroY + 15) and 15;
      end;
      Seen[HeroY * 4 + HeroX shr 3] := Seen[HeroY * 4 + HeroX shr 3] or Bit[HeroX and 7];
    end;
    StartCount;
    DrawMap;
    Explored;
    StopCount;
    for N := 0 to High(View) do Mix(View[N]);
    Mix(Percent);
  end;
  Finish;
end.
