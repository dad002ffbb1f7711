program Sorts;
const N = 60;
type
  TList = array[1..N] of Integer;
  TSort = procedure(var A: TList);
var Seed: LongInt;

function Rnd(Limit: Integer): Integer;
begin
  Seed := (Seed * 75 + 74) mod 65537;
  Rnd := Seed mod Limit;
end;

procedure Swap(var X, Y: Integer);
var T: Integer;
begin T := X; X := Y; Y := T; end;

procedure Bubble(var A: TList);
var I: Integer; Done: Boolean;
begin
  repeat
    Done := True;
    for I := 1 to N - 1 do
      if A[I] > A[I + 1] then begin Swap(A[I], A[I + 1]); Done := False; end;
  until Done;
end;

procedure Insertion(var A: TList);
var I, J, Key: Integer;
begin
  for I := 2 to N do
  begin
    Key := A[I]; J := I - 1;
    while (J >= 1) and (A[J] > Key) do begin A[J + 1] := A[J]; Dec(J); end;
    A[J + 1] := Key;
  end;
end;

procedure Selection(var A: TList);
var I, J, Min: Integer;
begin
  for I := Low(A) to Pred(High(A)) do
  begin
    Min := I;
    for J := Succ(I) to High(A) do if A[J] < A[Min] then Min := J;
    if Min <> I then Swap(A[I], A[Min]);
  end;
end;

procedure Shell(var A: TList);
var Gap, I, J: Integer;
begin
  Gap := N div 2;
  while Gap > 0 do
  begin
    for I := Gap + 1 to N do
    begin
      J := I - Gap;
      while J > 0 do
        if A[J] > A[J + Gap] then begin Swap(A[J], A[J + Gap]); J := J - Gap end else J := 0;
    end;
    Gap := Gap div 2;
  end;
end;

procedure Quick(var A: TList);
  procedure Sort(L, R: Integer);
  var I, J, X: Integer;
  begin
    I := L; J := R; X := A[(L + R) div 2];
    repeat
      while A[I] < X do Inc(I);
      while X < A[J] do Dec(J);
      if I <= J then begin Swap(A[I], A[J]); Inc(I); Dec(J); end;
    until I > J;
    if L < J then Sort(L, J);
    if I < R then Sort(I, R);
  end;
begin
  Sort(1, N);
end;

procedure Heap(var A: TList);
var I: Integer;
  procedure Sift(Root, Last: Integer);
  var Child: Integer;
  begin
    while Root * 2 <= Last do
    begin
      Child := Root * 2;
      if (Child < Last) and (A[Child] < A[Child + 1]) then Inc(Child);
      if A[Root] >= A[Child] then Exit;
      Swap(A[Root], A[Child]);
      Root := Child;
    end;
  end;
begin
  for I := N div 2 downto 1 do Sift(I, N);
  for I := N downto 2 do begin Swap(A[1], A[I]); Sift(1, I - 1); end;
end;

procedure Show(const Name: string; Sort: TSort);
var A: TList; I: Integer; Sum: LongInt;
begin
  for I := 1 to N do A[I] := Rnd(2001) - 1000;
  Sort(A);
  Sum := 0;
  for I := 1 to N do Sum := Sum + LongInt(A[I]) * I;
  WriteLn(Name:10, A[1]:6, A[N div 2]:6, A[N]:6, Sum:9);
end;

begin
  Seed := 1;
  Show('bubble', @Bubble); Show('insertion', @Insertion); Show('selection', @Selection);
  Show('shell', @Shell); Show('quick', @Quick); Show('heap', @Heap);
end.
