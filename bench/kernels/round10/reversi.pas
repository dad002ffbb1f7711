{ Two computer players play reversi, each taking the square that turns most discs for the best position. }
program Reversi;
{$I ../port.inc}
type
  Disc = (Empty, Black, White, Border);
const
  Step: array[1..8] of integer = (-11, -10, -9, -1, 1, 9, 10, 11);
  Edge: array[1..8] of integer = (9, -3, 3, 2, 2, 3, -3, 9);
var
  Board: array[0..99] of Disc;
  Me, You, Swap: Disc;
  Move, Chosen, S: integer;

function Turned(Square: integer; Really: boolean): integer;
var
  D, At, Run, Total: integer;
begin
  Total := 0;
  for D := 1 to 8 do
  begin
    At := Square + Step[D];
    Run := 0;
    while Board[At] = You do
    begin
      At := At + Step[D];
      Run := Run + 1;
    end;
    if (Run > 0) and (Board[At] = Me) then
    begin
      Total := Total + Run;
      if Really then
        repeat
          At := At - Step[D];
          Board[At] := Me;
        until At = Square;
    end;
  end;
  Turned := Total;
end;

function BestSquare: integer;
var
  R, C, Value, Best: integer;
begin
  BestSquare := 0;
  Best := -100;
  for R := 1 to 8 do
    for C := 1 to 8 do
      if Board[R * 10 + C] = Empty then
      begin
        Value := Turned(R * 10 + C, false);
        if Value > 0 then
        begin
          Value := Value + Edge[R] + Edge[C] + Rand mod 4;
          if Value > Best then
          begin
            Best := Value;
            BestSquare := R * 10 + C;
          end;
        end;
      end;
end;

begin
  for S := 0 to 99 do
    if (S < 10) or (S > 89) or (S mod 10 in [0, 9]) then Board[S] := Border;
  Board[44] := White; Board[55] := White;
  Board[45] := Black; Board[54] := Black;
  Me := Black;
  You := White;
  for Move := 1 to 30 do
  begin
    StartCount;
    Chosen := BestSquare;
    if Chosen > 0 then S := Turned(Chosen, true) else S := 0;
    Swap := Me; Me := You; You := Swap;
    StopCount;
    Mix(Chosen);
    Mix(S);
  end;
  for S := 0 to 99 do Mix(ord(Board[S]));
  Finish;
end.
