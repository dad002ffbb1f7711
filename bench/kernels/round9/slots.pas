{ A fruit machine: five reels spin down one after another, then nine pay lines are checked, with wild stars. }
program Slots;
{$I ../port.inc}
const
  Stops = 20;
type
  TSymbol = (Cherry, Lemon, Plum, Bell, Seven, Star);
const
  Lines: array[1..9, 1..5] of integer = ((0, 0, 0, 0, 0), (-1, -1, -1, -1, -1), (1, 1, 1, 1, 1), (-1, 0, 1, 0, -1),
    (1, 0, -1, 0, 1), (-1, -1, 0, 1, 1), (1, 1, 0, -1, -1), (0, -1, -1, -1, 0), (0, 1, 1, 1, 0));
  Pays: array[TSymbol, 3..5] of integer = ((2, 5, 20), (3, 8, 30), (4, 10, 40), (8, 25, 100), (20, 77, 300),
    (30, 100, 500));
var
  Strip: array[1..5, 0..Stops - 1] of TSymbol;
  Offset, Speed: array[1..5] of integer;
  Credits, Pull, I, J: integer;

function Showing(Reel, Row: integer): TSymbol;
begin
  Showing := Strip[Reel, (Offset[Reel] div 16 + Row + Stops) mod Stops];
end;

function Spin: boolean;
begin
  Spin := false;
  for I := 1 to 5 do
    if (Speed[I] > 0) or (Offset[I] mod 16 <> 0) then
    begin
      Offset[I] := Offset[I] + Speed[I] div 2 + 1;
      if Offset[I] >= Stops * 16 then Offset[I] := Offset[I] - Stops * 16;
      if Speed[I] > 0 then Speed[I] := Speed[I] - 1;
      Spin := true;
    end;
end;

function LineWin(Line: integer): integer;
var
  Run: integer;
  Wanted, S: TSymbol;
begin
  Wanted := Star;
  Run := 0;
  repeat
    S := Showing(Run + 1, Lines[Line, Run + 1]);
    if Wanted = Star then Wanted := S;
    if not (S in [Wanted, Star]) then break;
    Run := Run + 1;
  until Run = 5;
  if Run >= 3 then LineWin := Pays[Wanted, Run] else LineWin := 0;
end;

begin
  for I := 1 to 5 do
    for J := 0 to Stops - 1 do Strip[I, J] := TSymbol(Rand mod 6);
  Credits := 500;
  for Pull := 1 to 24 do
  begin
    for I := 1 to 5 do Speed[I] := 4 * I + Rand mod 8;
    StartCount;
    Credits := Credits - 9;
    while Spin do ;
    for J := 1 to 9 do Credits := Credits + LineWin(J);
    StopCount;
    MixWord(Credits);
    for I := 1 to 5 do MixWord(Offset[I]);
  end;
  Finish;
end.
