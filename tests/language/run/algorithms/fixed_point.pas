program FixedPoint;
{ The Mandelbrot set in 4.12 fixed point, then a line and a circle by Bresenham's method. }
const One = 4096; Shades: string[8] = ' .:-=+*#';
var Canvas: array[-5..5] of string[21];

function Escape(CR, CI: LongInt): Byte;
var X, Y, T: LongInt;
begin
  X := 0; Y := 0; Result := 0;
  while (Result < 7) and (X * X + Y * Y <= 4 * One * One) do
  begin
    T := (X * X - Y * Y) div One + CR;
    Y := 2 * X * Y div One + CI;
    X := T;
    Inc(Result);
  end;
end;

procedure Plot(X, Y: Integer; C: Char); begin Canvas[Y][X + 11] := C; end;

function Sign(X: Integer): Integer; begin Sign := Ord(X > 0) - Ord(X < 0); end;

procedure Line(X, Y, X2, Y2: Integer);
var DX, DY, SX, SY, Err, E2: Integer;
begin
  DX := Abs(X2 - X); DY := -Abs(Y2 - Y); SX := Sign(X2 - X); SY := Sign(Y2 - Y); Err := DX + DY;
  repeat
    Plot(X, Y, '*');
    E2 := 2 * Err;
    if E2 >= DY then begin Inc(Err, DY); Inc(X, SX); end;
    if E2 <= DX then begin Inc(Err, DX); Inc(Y, SY); end;
  until (X = X2) and (Y = Y2);
end;

var X, Y, D, S: Integer;
begin
  for Y := -4 to 4 do
  begin
    for X := -16 to 6 do Write(Shades[Escape(X * (One div 8), Y * (One div 4)) + 1]);
    WriteLn('|');
  end;
  for Y := -5 to 5 do Canvas[Y] := '.....................';
  X := 0; Y := 5; D := 3 - 2 * Y;
  while X <= Y do
  begin
    for S := 0 to 3 do
    begin
      Plot(X * (1 - S and 2), Y * (1 - 2 * (S and 1)), 'o');
      Plot(Y * (1 - S and 2), X * (1 - 2 * (S and 1)), 'o');
    end;
    if D < 0 then D := D + 4 * X + 6 else begin D := D + 4 * (X - Y) + 10; Dec(Y); end;
    Inc(X);
  end;
  Line(10, -4, -10, 3);
  for Y := Low(Canvas) to High(Canvas) do WriteLn(Canvas[Y]);
end.
