program BigFactorial;
const MaxDigits = 200;
type BigNum = record
       Len: integer;
       D: array[1..MaxDigits] of 0..9;
     end;
var F, A, B, C: BigNum; n: integer;

procedure SetSmall(var X: BigNum; V: integer);
begin
  with X do
  begin
    Len := 0;
    repeat Len := Len + 1; D[Len] := V mod 10; V := V div 10 until V = 0
  end
end;

procedure Times(var X: BigNum; M: integer);
var i, carry: integer;
begin
  carry := 0; i := 1;
  while (i <= X.Len) or (carry > 0) do
  begin
    if i <= X.Len then carry := carry + X.D[i] * M;
    X.D[i] := carry mod 10; carry := carry div 10; i := i + 1
  end;
  X.Len := i - 1
end;

function Plus(const X, Y: BigNum): BigNum;
var carry: integer;
begin
  Result.Len := 0; carry := 0;
  while (Result.Len < X.Len) or (Result.Len < Y.Len) or (carry <> 0) do
  begin
    inc(Result.Len);
    if Result.Len <= X.Len then inc(carry, X.D[Result.Len]);
    if Result.Len <= Y.Len then inc(carry, Y.D[Result.Len]);
    Result.D[Result.Len] := carry mod 10; carry := carry div 10
  end
end;

function ToStr(X: BigNum): string;
var i: integer;
begin
  Result := '';
  for i := X.Len downto 1 do Result := Result + chr(X.D[i] + ord('0'))
end;

begin
  SetSmall(F, 1);
  for n := 2 to 60 do Times(F, n);
  writeln('60! = ', ToStr(F));
  SetSmall(A, 0); SetSmall(B, 1);
  for n := 1 to 150 do begin C := Plus(A, B); A := B; B := C end;
  writeln('F(150) = ', ToStr(A));
  A := Plus(A, A);
  writeln('twice = ', ToStr(A))
end.
