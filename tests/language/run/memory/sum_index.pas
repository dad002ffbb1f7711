{ An index that is a sum of two words says nothing of one term until the other is known. }
program SumIndex;

const
  Shifts: array[0..1] of word = (62336, 62340);
  Keys: array[0..3] of word = (3599, 3200, 3500, 3300);

var
  Table: array[0..399] of byte;
  I: word;
  K: byte;

function Find(Key: word; Which: byte): byte; noinline;
begin
  Result := Table[word(Key + Shifts[Which])];
end;

begin
  for I := 0 to 399 do Table[I] := I div 2;
  for K := 0 to 3 do writeln(Find(Keys[K], K and 1));
end.
