{ Rewrites a ten-pin score sheet after every ball: marks for strikes and spares, and the running totals. }
program Bowling;
{$I ../port.inc}
type
  TNumber = string[3];
var
  Balls: array[1..23] of integer;
  Marks: string[24];
  Totals: array[1..10] of TNumber;
  Thrown, Standing, Frames, Game, I, J: integer;
  Second: boolean;

function Digits(N: integer): TNumber;
begin
  Result := '';
  repeat
    Result := Chr(Ord('0') + N mod 10) + Result;
    N := N div 10;
  until N = 0;
end;

procedure WriteSheet;
var
  Frame, At, Sum, Need, K: integer;

  procedure Mark(Pins: integer);
  begin
    if Pins = 0 then Marks := Marks + '-' else Marks := Marks + Chr(Ord('0') + Pins);
  end;

begin
  Marks := '';
  At := 1;
  Sum := 0;
  for Frame := 1 to 10 do
  begin
    Totals[Frame] := '';
    if At > Thrown then continue;
    Need := 3;
    if Balls[At] = 10 then Marks := Marks + ' X'
    else
    begin
      Mark(Balls[At]);
      if At < Thrown then
        if Balls[At] + Balls[At + 1] = 10 then Marks := Marks + '/'
        else
        begin
          Mark(Balls[At + 1]);
          Need := 2;
        end;
    end;
    if At + Need - 1 <= Thrown then
    begin
      for K := At to At + Need - 1 do Sum := Sum + Balls[K];
      Totals[Frame] := Digits(Sum);
    end;
    if Balls[At] = 10 then At := At + 1 else At := At + 2;
  end;
end;

begin
  for Game := 1 to 5 do
  begin
    Thrown := 0;
    Frames := 0;
    Standing := 10;
    Second := false;
    while Frames < 11 do
    begin
      Thrown := Thrown + 1;
      Balls[Thrown] := Rand mod 16;
      if Balls[Thrown] > Standing then Balls[Thrown] := Standing;
      Standing := Standing - Balls[Thrown];
      Second := not Second and (Standing > 0);
      if not Second then
      begin
        Standing := 10;
        Frames := Frames + 1;
      end;
      StartCount;
      WriteSheet;
      StopCount;
      for I := 1 to Length(Marks) do Mix(Ord(Marks[I]));
      for I := 1 to 10 do
        for J := 1 to Length(Totals[I]) do Mix(Ord(Totals[I][J]));
    end;
  end;
  Finish;
end.
