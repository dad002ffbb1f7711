program HigherOrder;
type
  TFunc = function(X: Integer): Integer;
  TTest = function(X: Integer): Boolean;
  TStudent = record Name: string[10]; Mark: 0..100; end;
  TLess = function(const A, B: TStudent): Boolean;
var
  Class7: array[0..4] of TStudent = ((Name: 'Noor'; Mark: 71), (Name: 'Ada'; Mark: 93), (Name: 'Kenji'; Mark: 58),
                                     (Name: 'Bo'; Mark: 85), (Name: 'Adam'; Mark: 64));

function Square(X: Integer): Integer; begin Result := X * X; end;
function Negate(X: Integer): Integer; begin Result := -X; end;
function Even(X: Integer): Boolean; begin Result := not Odd(X); end;
function ByName(const A, B: TStudent): Boolean; begin Result := A.Name < B.Name; end;
function ByMark(const A, B: TStudent): Boolean; begin Result := A.Mark > B.Mark; end;

function Sum(F: TFunc; First, Last: Integer; Keep: TTest = nil): Integer;
var I: Integer;
begin
  Result := 0;
  for I := First to Last do
    if not Assigned(Keep) or Keep(I) then Result := Result + F(I);
end;

function Pyramid(X: Integer): Integer; begin Result := Sum(@Square, 1, X); end;

procedure List(var People: array of TStudent; Less: TLess);
var I, J: Integer; Held: TStudent;
begin
  for I := 1 to High(People) do
  begin
    Held := People[I]; J := I;
    while (J > 0) and Less(Held, People[J - 1]) do begin People[J] := People[J - 1]; Dec(J); end;
    People[J] := Held;
  end;
  for Held in People do Write(Held.Name, '=', Held.Mark, ' ');
  WriteLn;
end;

const Funcs: array[1..3] of TFunc = (@Square, @Negate, @Pyramid);
var F: TFunc;
begin
  for F in Funcs do WriteLn(Sum(F, 1, 10), ' ', Sum(F, -3, 8, @Even));
  List(Class7, @ByName);
  List(Class7, @ByMark);
end.
