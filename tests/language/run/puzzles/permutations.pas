program Permutations;
type Word5 = string[5];
var Count: integer;
    P: array[1..5] of byte;

procedure Permute(Done, Rest: Word5);
var i: integer;
begin
  if Rest = '' then write(Done, ' ')
  else for i := 1 to length(Rest) do
    Permute(Done + Rest[i], copy(Rest, 1, i - 1) + copy(Rest, i + 1, 5))
end;

function NextPermutation(var A: array of byte): boolean;
var i, j: integer;
  procedure Exchange(i, j: integer);
  var t: byte;
  begin t := A[i]; A[i] := A[j]; A[j] := t end;
begin
  i := high(A) - 1;
  while (i >= 0) and (A[i] >= A[i + 1]) do dec(i);
  NextPermutation := i >= 0;
  if i < 0 then exit;
  j := high(A);
  while A[j] <= A[i] do dec(j);
  Exchange(i, j);
  inc(i); j := high(A);
  while i < j do begin Exchange(i, j); inc(i); dec(j) end
end;

var i, mask: integer;
begin
  Permute('', 'abcd'); writeln;
  for i := 1 to 5 do P[i] := i;
  Count := 1;
  while NextPermutation(P) do
  begin
    inc(Count);
    if Count mod 30 = 0 then writeln(Count:3, ': ', P[1], P[2], P[3], P[4], P[5])
  end;
  for mask := 0 to 1 shl 3 - 1 do
  begin
    write('{');
    for i := 0 to 2 do if (mask xor mask shr 1) and (1 shl i) > 0 then write(chr(ord('x') + i));
    write('}')
  end;
  writeln
end.
