program Puzzles;
const Buckets = 13;
var
  Table: array[0..Buckets - 1] of record Key: string[8]; Used: boolean; Hits: integer end;
  Door: array[1..100] of boolean;
  Link: array[1..41] of byte;
  i, j, p: integer;

function Slot(const Key: string): integer;
var h: word; i: integer;
begin
  h := 0;
  for i := 1 to length(Key) do h := (h * 31 + ord(Key[i])) and $7FF;
  h := h mod Buckets;
  while Table[h].Used and (Table[h].Key <> Key) do h := (h + 1) mod Buckets;
  Slot := h
end;

procedure Note(Name: string);
begin
  with Table[Slot(Name)] do begin Key := Name; Used := true; Hits := Hits + 1 end
end;

procedure Money;
label Found;
var d, e, n, o, r, s, y: 0..9; Sum: longint;
begin
  s := 9; o := 0; y := 0; Sum := 0;
  for e := 2 to 8 do for n := 2 to 8 do if n <> e then
    for d := 2 to 8 do if not (d in [e, n]) then
      for r := 2 to 8 do if [r] * [d, e, n] = [] then
      begin
        y := (d + e) mod 10;
        Sum := 1000 * (s + 1) + 100 * (e + o) + 10 * (n + r) + d + e;
        if (Sum = 10000 + 1000 * o + 100 * n + 10 * e + y) and not (y in [0, 1, 9, d, e, n, r]) then goto Found
      end;
  Found: writeln('MONEY = ', Sum, ' ', y)
end;

begin
  Note('red'); Note('green'); Note('red'); Note('blue'); Note('cyan'); Note('green'); Note('red');
  for i := 0 to Buckets - 1 do with Table[i] do if Used then writeln(i:2, Key:7, Hits:2);
  for i := 1 to 100 do
  begin
    j := i;
    while j <= 100 do begin Door[j] := not Door[j]; j := j + i end
  end;
  for i := 1 to 100 do if Door[i] then write(i, ' ');
  for i := 1 to 41 do Link[i] := i mod 41 + 1;
  p := 41;
  while Link[p] <> p do begin p := Link[Link[p]]; Link[p] := Link[Link[p]] end;
  writeln('survivor ', p);
  Money
end.
