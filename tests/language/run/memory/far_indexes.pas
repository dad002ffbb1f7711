{ Indexes far from zero: the constant part of an element's address then does not fit in 16 bits. }
program FarIndexes;
type
  TYear = record Sales: longint; Rank: word; Notes: array[1..14] of byte end;
var
  Years: array[1990..2001] of TYear;
  Words: array[20000..20009] of word;
  Longs: array[16384..16391] of longint;
  Middle: array[32764..32771] of word;
  Bytes: array[32764..32771] of byte;
  Below: array[-30004..-30000] of longint;
  Grid: array[0..15, 250..257] of longint;
  Sparse: array[0..199] of byte;
  Above: array[65530..65541] of word;
  Sum, I: word;
  K: longint;
  Row: byte;

procedure Mix(Value: longint);
begin
  Sum := word(Sum * 3 + word(Value));
end;

procedure Report;
begin
  write(Sum, ' ');
  Sum := 0;
end;

begin
  for I := 1990 to 2001 do
  begin
    Years[I].Sales := I;
    Years[I].Rank := I - 1900;
  end;
  for I := 1990 to 2001 do Mix(Years[I].Sales + Years[I].Rank);
  Mix(Years[1995].Rank);
  Report;
  for I := 20000 to 20009 do Words[I] := I;
  for I := 20000 to 20009 do Mix(Words[I] + Words[20003]);
  Report;
  for I := 16384 to 16391 do Longs[I] := I;
  for I := 16384 to 16391 do Mix(Longs[I] + Longs[16385]);
  Report;
  for I := 32764 to 32771 do
  begin
    Middle[I] := I;
    Bytes[I] := lo(I);
  end;
  for I := 32764 to 32771 do Mix(Middle[I] + Middle[32770] + Bytes[I] + Bytes[32769]);
  Report;
  for K := -30004 to -30000 do Below[K] := K;
  for K := -30004 to -30000 do Mix(Below[K] + Below[-30001]);
  Report;
  for I := 2000 to 2004 do Sparse[I * 40 - 80000] := I - 1999;
  for Row := 0 to 4 do Mix(Sparse[Row * 40]);
  Report;
  for K := 65530 to 65541 do Above[K] := K - 60000;
  for K := 65530 to 65541 do Mix(Above[K] + Above[65537]);
  Report;
  for I := 250 to 251 do Grid[I * 4 - 993, I] := I;
  for Row := 0 to 15 do
    for I := 250 to 257 do Mix(Grid[Row, I]);
  writeln(Sum);
end.
