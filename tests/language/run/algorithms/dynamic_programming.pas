program Dynamic;

function Max(A, B: Integer): Integer; inline;
begin if A > B then Result := A else Result := B; end;

function Min(A, B: Integer): Integer; overload;
begin if A < B then Result := A else Result := B; end;

function Min(A, B, C: Integer): Integer; overload;
begin Result := Min(Min(A, B), C); end;

function Distance(const S, T: string): Integer;
var D: array[0..15, 0..15] of Integer; I, J: Integer;
begin
  for I := 0 to Length(S) do D[I, 0] := I;
  for J := 0 to Length(T) do D[0, J] := J;
  for I := 1 to Length(S) do
    for J := 1 to Length(T) do
      D[I, J] := Min(D[I - 1, J] + 1, D[I, J - 1] + 1, D[I - 1, J - 1] + Ord(S[I] <> T[J]));
  Result := D[Length(S), Length(T)];
end;

function Common(A, B: string): string;
var L: array[0..20, 0..20] of Byte; I, J: Integer;
begin
  FillChar(L, SizeOf(L), 0);
  for I := 1 to Length(A) do
    for J := 1 to Length(B) do
      if A[I] = B[J] then L[I, J] := L[I - 1, J - 1] + 1 else L[I, J] := Max(L[I - 1, J], L[I, J - 1]);
  Result := ''; I := Length(A); J := Length(B);
  while (I > 0) and (J > 0) do
    if A[I] = B[J] then begin Result := A[I] + Result; Dec(I); Dec(J); end
    else if L[I - 1, J] >= L[I, J - 1] then Dec(I) else Dec(J);
end;

function Knapsack(const Weight, Worth: array of Integer; Room: Integer = 50): Integer;
var Best: array[0..100] of Integer; I, W: Integer;
begin
  for W := 0 to Room do Best[W] := 0;
  for I := Low(Weight) to High(Weight) do
    for W := Room downto Weight[I] do Best[W] := Max(Best[W], Best[W - Weight[I]] + Worth[I]);
  Result := Best[Room];
end;

function Change(Amount: Integer; Coins: array of Byte): LongInt;
var Ways: array[0..200] of LongInt; Coin: Byte; I: Integer;
begin
  FillChar(Ways, SizeOf(Ways), #0); Ways[0] := 1;
  for Coin in Coins do for I := Coin to Amount do Inc(Ways[I], Ways[I - Coin]);
  Result := Ways[Amount];
end;

begin
  WriteLn(Distance('kitten', 'sitting'), ' ', Distance('', 'abc'), ' ', Common('interpretation', 'representative'));
  WriteLn(Knapsack([10, 20, 30], [60, 100, 120]), ' ', Knapsack([23, 31, 29, 44, 53], [92, 57, 49, 68, 60], 100));
  WriteLn(Change(200, [1, 2, 5, 10, 20, 50, 100, 200]));
end.
