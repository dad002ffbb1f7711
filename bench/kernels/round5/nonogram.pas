{ A picture-logic puzzle: makes the clues from a bitmap, and gives hints by sliding each line's runs left and right. }
program Nonogram;
{$I ../port.inc}
const
  Size = 12;
  Open = 0;
  Inked = 1;
  Crossed = 2;
type
  TLine = array[0..Size - 1] of byte;
  TClue = record
    Count: byte;
    Runs: array[0..5] of byte;
  end;
var
  Picture: array[0..Size - 1] of word;
  Clues: array[0..2 * Size - 1] of TClue;
  Grid: array[0..Size * Size - 1] of byte;
  Line: TLine;
  Starts, Earliest: array[0..5] of byte;
  Clue: TClue;
  Found, Puzzle, Sweep, N: byte;

procedure MakeClues;
var
  L, I, Run: byte;
  Ink: boolean;
begin
  for L := 0 to 2 * Size - 1 do
    with Clues[L] do
    begin
      Count := 0;
      Run := 0;
      for I := 0 to Size do
      begin
        if I = Size then Ink := false
        else if L < Size then Ink := odd(Picture[L] shr I)
        else Ink := odd(Picture[I] shr (L - Size));
        if Ink then inc(Run)
        else if Run > 0 then
        begin
          Runs[Count] := Run;
          inc(Count);
          Run := 0;
        end;
      end;
    end;
end;

{ Puts run K and those after it as far left as the marks allow. }
function Place(K, From: byte): boolean;
var
  Stop, I: byte;
begin
  if K = Clue.Count then
  begin
    for I := From to Size - 1 do
      if Line[I] = Inked then exit(false);
    exit(true);
  end;
  Stop := From + Clue.Runs[K];
  while Stop <= Size do
  begin
    I := From;
    while (I < Stop) and (Line[I] <> Crossed) do inc(I);
    if (I = Stop) and ((Stop = Size) or (Line[Stop] <> Inked)) and Place(K + 1, Stop + 1) then
    begin
      Starts[K] := From;
      exit(true);
    end;
    if Line[From] = Inked then break;
    inc(From);
    inc(Stop);
  end;
  Result := false;
end;

procedure Reverse(var Items: array of byte; Count: byte);
var
  I, Kept: byte;
begin
  I := 0;
  while I + 1 < Count do
  begin
    dec(Count);
    Kept := Items[I];
    Items[I] := Items[Count];
    Items[Count] := Kept;
    inc(I);
  end;
end;

procedure Hint(L: byte);
var
  First, Stride, At, I, K, Latest, Run, Clear: byte;

  procedure Mark(From, Stop, Value: byte);
  var
    Cell: byte;
  begin
    while From < Stop do
    begin
      Cell := First + From * Stride;
      if Grid[Cell] = Open then inc(Found);
      Grid[Cell] := Value;
      inc(From);
    end;
  end;

begin
  if L < Size then
  begin
    First := L * Size;
    Stride := 1;
  end
  else
  begin
    First := L - Size;
    Stride := Size;
  end;
  At := First;
  for I := 0 to Size - 1 do
  begin
    Line[I] := Grid[At];
    inc(At, Stride);
  end;
  Clue := Clues[L];
  Place(0, 0);
  Earliest := Starts;
  Reverse(Line, Size);
  Reverse(Clue.Runs, Clue.Count);
  Place(0, 0);
  Clear := 0;
  for K := 1 to Clue.Count do
  begin
    Run := Clue.Runs[Clue.Count - K];
    Latest := Size - Starts[Clue.Count - K] - Run;
    Mark(Clear, Earliest[K - 1], Crossed);
    Mark(Latest, Earliest[K - 1] + Run, Inked);
    Clear := Latest + Run;
  end;
  Mark(Clear, Size, Crossed);
end;

begin
  for Puzzle := 1 to 2 do
  begin
    for N := 0 to Size - 1 do
    begin
      Picture[N] := RandWord;
      Picture[N] := (Picture[N] or RandWord) and $0FFF;
    end;
    FillChar(Grid, SizeOf(Grid), Open);
    StartCount;
    MakeClues;
    StopCount;
    for Sweep := 1 to 2 do
    begin
      Found := 0;
      StartCount;
      for N := 0 to 2 * Size - 1 do Hint(N);
      StopCount;
      Mix(Found);
      for N := 0 to High(Grid) do Mix(Grid[N]);
    end;
  end;
  Finish;
end.
