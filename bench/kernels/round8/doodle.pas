{ A paint program's canvas of 64 by 32 pixels in two bit planes, laid out as tiles: lines, circles and boxes. }
program Doodle;
{$I ../port.inc}
var
  Canvas: array[0..511] of byte;
  Ink, Pass, AX, AY, BX, BY: byte;
  W: word;

procedure Plot(X, Y: byte);
var
  At: word;
  Mask: byte;
begin
  if (X > 63) or (Y > 31) then Exit;
  At := (Y shr 3) * 128 + (X shr 3) * 16 + (Y and 7);
  Mask := $80 shr (X and 7);
  if Odd(Ink) then Canvas[At] := Canvas[At] or Mask else Canvas[At] := Canvas[At] and not Mask;
  if Ink >= 2 then Canvas[At + 8] := Canvas[At + 8] or Mask else Canvas[At + 8] := Canvas[At + 8] and not Mask;
end;

procedure Line(X, Y, ToX, ToY: byte);
var
  DX, DY, SX, SY: shortint;
  Error, Twice: smallint;
begin
  DX := Abs(ToX - X);
  DY := -Abs(ToY - Y);
  if X < ToX then SX := 1 else SX := -1;
  if Y < ToY then SY := 1 else SY := -1;
  Error := DX + DY;
  Plot(X, Y);
  while (X <> ToX) or (Y <> ToY) do
  begin
    Twice := Error * 2;
    if Twice >= DY then
    begin
      Inc(Error, DY);
      X := X + SX;
    end;
    if Twice <= DX then
    begin
      Inc(Error, DX);
      Y := Y + SY;
    end;
    Plot(X, Y);
  end;
end;

procedure Circle(CX, CY, Radius: byte);
var
  X, Y: byte;
  Error: shortint;

  procedure Four(A, B: byte);
  begin
    Plot(CX + A, CY + B);
    Plot(CX + A, byte(CY - B));
    Plot(byte(CX - A), CY + B);
    Plot(byte(CX - A), byte(CY - B));
  end;

begin
  X := Radius;
  Y := 0;
  Error := 1 - Radius;
  while Y <= X do
  begin
    Four(X, Y);
    Four(Y, X);
    Inc(Y);
    if Error >= 0 then
    begin
      Dec(X);
      Dec(Error, 2 * X);
    end;
    Inc(Error, 2 * Y + 1);
  end;
end;

procedure Box(Left, Top, Size: byte);
var
  X, Y: byte;
begin
  for Y := Top to Top + Size do
    for X := Left to Left + Size do
      if Odd(X + Y) then Plot(X, Y);
end;

begin
  for Pass := 1 to 24 do
  begin
    Ink := Rand and 3;
    AX := Rand and 63;
    AY := Rand and 31;
    BX := Rand and 63;
    BY := Rand and 31;
    StartCount;
    Line(AX, AY, BX, BY);
    Circle(AX, AY, BY shr 1 + 2);
    Box(BX, BY, AX and 7);
    StopCount;
    if Pass and 3 = 0 then
      for W := 0 to 511 do Mix(Canvas[W]);
  end;
  Finish;
end.
