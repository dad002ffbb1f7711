{ Word counters that cross pages, and words that are compared a byte at a time. }
program WideCounters;
const
  Edges: array[0..11] of smallint = (-32768, -1026, -1025, -1024, -257, -1, 0, 255, 256, 1024, 1025, 32767);
var
  Source, Target: array[0..699] of byte;
  Lefts, Widths: array[0..15] of byte;
  Sum: word;

procedure Fill(First, Last: word); noinline;
var
  I: word;
begin
  for I := First to Last do
  begin
    Source[I] := byte(I xor (I shr 8));
    Target[I] := byte(Source[I] + Target[I] + 1);
  end;
end;

procedure Stride(Step: byte; Limit: word); noinline;
var
  I: word;
begin
  I := Step;
  while I < Limit do
  begin
    Sum := word(Sum + Source[I] + 3 * Target[I] + I);
    I := I + Step;
  end;
end;

function Rank(X: smallint): byte; noinline;
begin
  Result := 0;
  if X < -1025 then Result := Result or 1;
  if X > 1024 then Result := Result or 2;
  if word(X) >= 300 then Result := Result or 4;
  if word(X) < 100 then Result := Result or 8;
end;

function Hits(Left, Right: byte): byte; noinline;
var
  I: byte;
begin
  Result := 0;
  for I := 0 to 15 do
    if (Left < byte(Lefts[I] + Widths[I])) and (Lefts[I] < Right) then inc(Result);
end;

var
  I, Round: byte;
begin
  for Round := 1 to 20 do
  begin
    Fill(Round * 12, 699 - Round * 11);
    Stride(Round * 12 + 1, 700 - Round);
    for I := 0 to 11 do Sum := word(Sum * 3 + Rank(Edges[I]));
    for I := 0 to 15 do
    begin
      Lefts[I] := byte(I * 17 + Round);
      Widths[I] := byte(Round * 3);
    end;
    Sum := word(Sum + Hits(Round * 8, Round * 9));
  end;
  writeln(Sum);
  for I := 0 to 11 do write(Rank(Edges[I]), ' ');
  writeln(Hits(40, 200));
end.
