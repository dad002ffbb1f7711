program Routines;
type
  TPoint = record X, Y: smallint; end;
  TRow = array[-2..2] of byte;
  TOp = function(A, B: longint): longint;
var
  Row: TRow;
  P: TPoint;
  Total: longint;

function IsOdd(N: byte): boolean; forward;
function IsEven(N: byte): boolean; begin if N = 0 then exit(true); Result := IsOdd(N - 1) end;
function IsOdd(N: byte): boolean; begin IsOdd := (N <> 0) and IsEven(N - 1) end;

function Add(A, B: longint): longint; begin Result := A + B end;
function Times(A, B: longint): longint; begin Result := A * B end;
const Ops: array[0..1] of TOp = (@Add, @Times);

function Fold(Op: TOp; const Values: array of longint; Start: longint = 1): longint;
var V: longint;
begin
  Result := Start;
  for V in Values do Result := Op(Result, V);
end;

procedure Show(Value: byte); overload; begin writeln('byte ', Value) end;
procedure Show(Value: longint); overload; begin writeln('longint ', Value) end;
procedure Show(Value: char); overload; begin writeln('char ', Value) end;
procedure Show(const Value: string); overload; begin writeln('string ', Value) end;

function Flipped(Point: TPoint): TPoint;
begin
  Result.X := Point.Y;
  Result.Y := Point.X;
end;

procedure Bump(var Values: array of byte; out Sum: longint);
var I: smallint;
begin
  Sum := 0;
  for I := low(Values) to high(Values) do begin inc(Values[I], I); Sum += Values[I] end;
end;

procedure Scribble(Values: array of byte);
begin
  Values[0] := 99;
  writeln(Values[0] + Values[high(Values)], length(Values):2, sizeof(Values):2);
end;

procedure Aliased(Copy: TRow; var Part: byte);
begin
  Part := 77;
  writeln(Copy[0]);
end;

function Depth(N: byte): longint;
var
  Kept: longint = 100;
  procedure Gather(var Into: longint);
  begin
    if N > 0 then Into := Into + Depth(N - 1);
    inc(Kept, N);
  end;
var
  Mine: longint;
begin
  Mine := N;
  Gather(Mine);
  Result := Mine + Kept;
end;

procedure Exchange(var A, B; Size: byte);
var Spare: array[0..7] of byte;
begin
  move(A, Spare, Size); move(B, A, Size); move(Spare, B, Size);
end;

begin
  writeln(IsEven(10), IsOdd(10));
  Total := 4;
  writeln(Fold(Ops[0], [1, 2, 3], 0), ' ', Fold(Ops[1], [Total, 5]), ' ', Fold(@Add, []), assigned(Ops[1]));
  Show(Row[0]); Show(Total); Show('c'); Show('text'); Show(300);
  P.X := 1; P.Y := -2;
  P := Flipped(P);
  writeln(P.X, ' ', P.Y, ' ', Flipped(P).X);
  fillchar(Row, sizeof(Row), 3);
  Bump(Row, Total);
  Scribble(Row);
  writeln(Total, ' ', Row[-2], ' ', Row[2]);
  Aliased(Row, Row[0]);
  writeln(Depth(3));
  Exchange(P.X, P.Y, 2);
  writeln(P.X, ' ', P.Y);
end.
