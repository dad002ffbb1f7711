{ A sliding puzzle that plays itself: tries the four moves, merging equal tiles, and keeps the tidiest board. }
program SlideMerge;
{$I ../port.inc}
type
  TBoard = array[0..15] of byte;
  TMove = record
    Start: byte;
    Along, Across: shortint;
  end;
const
  Moves: array[0..3] of TMove = ((Start: 0; Along: 1; Across: 4), (Start: 0; Along: 4; Across: 1),
    (Start: 3; Along: -1; Across: 4), (Start: 12; Along: -4; Across: 1));
  Weight: TBoard = (15, 12, 10, 8, 4, 5, 6, 7, 3, 2, 2, 1, 0, 0, 0, 0);
var
  Board: TBoard;
  Score: longint;
  Luck, Turn, N: byte;

function Slide(var B: TBoard; const M: TMove; out Gain: word): boolean;
var
  Line, I, Tile, Last: byte;
  First, From, Into: shortint;
begin
  Result := false;
  Gain := 0;
  First := M.Start;
  for Line := 0 to 3 do
  begin
    From := First;
    Into := First;
    Last := 0;
    for I := 0 to 3 do
    begin
      Tile := B[From];
      if Tile <> 0 then
      begin
        B[From] := 0;
        if Tile = Last then
        begin
          inc(B[Into - M.Along]);
          inc(Gain, 2 shl Tile);
          Last := 0;
          Result := true;
        end
        else
        begin
          B[Into] := Tile;
          Last := Tile;
          if Into <> From then Result := true;
          inc(Into, M.Along);
        end;
      end;
      inc(From, M.Along);
    end;
    inc(First, M.Across);
  end;
end;

function Tidiness(const B: TBoard): smallint;
var
  I: byte;
begin
  Result := 0;
  for I := 0 to 15 do
    if B[I] = 0 then inc(Result, 24)
    else
    begin
      inc(Result, B[I] * Weight[I]);
      if I and 3 <> 3 then dec(Result, abs(B[I] - B[I + 1]) * 2);
      if I < 12 then dec(Result, abs(B[I] - B[I + 4]) * 2);
    end;
end;

procedure AddTile;
var
  At: byte;
begin
  At := Luck and 15;
  while Board[At] <> 0 do At := (At + 7) and 15;
  if Luck >= 230 then Board[At] := 2 else Board[At] := 1;
end;

procedure Play;
var
  Trial, Best: TBoard;
  Gain, BestGain: word;
  Value, BestValue: smallint;
  M: byte;
begin
  FillChar(Best, SizeOf(Best), 0);
  BestGain := 0;
  BestValue := -1000;
  for M := 0 to 3 do
  begin
    Trial := Board;
    if not Slide(Trial, Moves[M], Gain) then continue;
    Value := Tidiness(Trial);
    if Value > BestValue then
    begin
      BestValue := Value;
      BestGain := Gain;
      Best := Trial;
    end;
  end;
  Board := Best;
  inc(Score, BestGain);
  AddTile;
end;

begin
  for N := 0 to 7 do Board[N] := Rand and 7;
  for Turn := 1 to 40 do
  begin
    Luck := Rand;
    StartCount;
    Play;
    StopCount;
    for N := 0 to 15 do Mix(Board[N]);
    MixWord(Score and $FFFF);
  end;
  Finish;
end.
