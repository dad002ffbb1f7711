{ Indexes that are inside their arrays only because their arithmetic wraps at 16 bits. }
program WrappedIndexes;
type
  TTriple = record A, B, C: byte end;
var
  Bytes: array[0..299] of byte;
  Few: array[0..99] of byte;
  Words: array[0..99] of word;
  Triples: array[-20..59] of TTriple;
  Grid: array[1..20, 1..30] of byte;
  Seed, I, Sum: word;
  X, Y: integer;

procedure Mix(Value: word);
begin
  Sum := word(Sum * 5 + Value);
end;

procedure Report;
begin
  writeln(Sum);
  Sum := 0;
end;

begin
  for I := 0 to 299 do Bytes[I] := I div 2;
  for I := 0 to 99 do Words[I] := I * 600;
  Seed := 1;
  for I := 1 to 6 do
  begin
    repeat Seed := word(Seed * 75 + 74) until Seed < 300;
    Mix(Bytes[Seed]);
  end;
  Report;
  for I := 1 to 6 do
  begin
    repeat Seed := word(Seed * 21 + 7) until Seed < 100;
    Mix(Words[Seed]);
    Few[Seed] := I;
  end;
  for I := 0 to 99 do Mix(Few[I]);
  Report;
  { Two stores that seem to be to different fields, but for the wrap. }
  for I := 21840 to 21870 do
    if word(I * 3) < 99 then
    begin
      Few[2] := 1;
      Few[word(I * 3)] := 2;
      Mix(Few[2]);
    end;
  Report;
  for I := 16380 to 16400 do
    if word(I * 4 + 1) < 100 then Mix(Words[word(I * 4 + 1)]);
  Report;
  for I := 9355 to 9375 do
  begin
    X := smallint(word(I * 7 + 3));
    if (X >= -20) and (X <= 59) then
      with Triples[X] do
      begin
        A := lo(I);
        C := A + 1;
      end;
  end;
  for X := -20 to 59 do Mix(Triples[X].A + 2 * Triples[X].B + 3 * Triples[X].C);
  Report;
  for X := -1 to 28 do
    for Y := 300 to 319 do Grid[Y - 299, X + 2] := byte(X * Y);
  for I := 13108 to 13111 do Mix(Grid[word(I * 5), word(I * 10 + 1) div 2]);
  Report;
end.
