program MergeSortDemo;
{ The recursive routine has a local array, as textbooks write it. }
const Max = 40;
type Vector = array[1..Max] of integer;
var V: Vector; i: integer;

procedure MergeSort(var A: Vector; lo, hi: integer);
var B: Vector; mid, i, j, k: integer;
begin
  if lo < hi then
  begin
    mid := (lo + hi) div 2;
    MergeSort(A, lo, mid);
    MergeSort(A, mid + 1, hi);
    i := lo; j := mid + 1;
    for k := lo to hi do
      if (j > hi) or ((i <= mid) and (A[i] <= A[j])) then begin B[k] := A[i]; i := i + 1 end
      else begin B[k] := A[j]; j := j + 1 end;
    for k := lo to hi do A[k] := B[k]
  end
end;

function Search(const A: Vector; key, lo, hi: integer): integer;
var mid: integer;
begin
  if lo > hi then Search := -1
  else begin
    mid := (lo + hi) shr 1;
    if A[mid] = key then Search := mid
    else if A[mid] < key then Search := Search(A, key, mid + 1, hi)
    else Search := Search(A, key, lo, mid - 1)
  end
end;

begin
  for i := 1 to Max do V[i] := (i * i * 7) mod 101 - 50;
  MergeSort(V, 1, Max);
  for i := 1 to Max do write(V[i], ' ');
  writeln;
  for i := -3 to 3 do writeln(i:2, ' at ', Search(V, i, 1, Max))
end.
