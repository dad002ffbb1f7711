{ A swinging rope of linked points, in sixteenths of a pixel, with a hero's weight on its end. }
program Grapple;
{$I ../port.inc}
const
  Links = 9;
  LinkLength = 128;
type
  TVec = record
    X, Y: integer;
  end;
var
  Now, Before: array[0..Links] of TVec;
  Frame, I, Push: integer;

function Vec(X, Y: integer): TVec;
begin
  Result.X := X;
  Result.Y := Y;
end;

function Plus(A, B: TVec): TVec;
begin
  Result := Vec(A.X + B.X, A.Y + B.Y);
end;

function Minus(A, B: TVec): TVec;
begin
  Result := Vec(A.X - B.X, A.Y - B.Y);
end;

function Size(V: TVec): integer;
begin
  if abs(V.X) > abs(V.Y) then Size := abs(V.X) + abs(V.Y) div 2 else Size := abs(V.Y) + abs(V.X) div 2;
end;

procedure Swing;
var
  Speed, Gap: TVec;
  K, Pass, Slack: integer;
begin
  for K := 1 to Links do
  begin
    Speed := Minus(Now[K], Before[K]);
    Before[K] := Now[K];
    Now[K] := Plus(Now[K], Vec(Speed.X - Speed.X div 16, Speed.Y - Speed.Y div 16 + 2));
  end;
  Now[Links] := Plus(Now[Links], Vec(Push, 3));
  for Pass := 1 to 2 do
    for K := 1 to Links do
    begin
      Gap := Minus(Now[K], Now[K - 1]);
      Slack := Size(Gap) - LinkLength;
      if Slack > 0 then
      begin
        if Slack > 48 then Slack := 48;
        Gap := Vec(Gap.X * Slack div 256, Gap.Y * Slack div 256);
        Now[K] := Minus(Now[K], Gap);
        if K > 1 then Now[K - 1] := Plus(Now[K - 1], Gap);
      end;
    end;
end;

begin
  for I := 0 to Links do
  begin
    Now[I] := Vec(2048 + I * 80 + Rand mod 16, 512 + I * 90);
    Before[I] := Now[I];
  end;
  for Frame := 1 to 22 do
  begin
    Push := Rand mod 16 - 8;
    StartCount;
    Swing;
    StopCount;
    for I := 1 to Links do
    begin
      MixWord(Now[I].X);
      MixWord(Now[I].Y);
    end;
  end;
  Finish;
end.
