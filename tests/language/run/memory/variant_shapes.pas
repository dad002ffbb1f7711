program Shapes;
type
  Kind = (Circle, Rectangle, Triangle);
  Point = record X, Y: Integer end;
  Shape = record
    Origin: Point;
    case Tag: Kind of
      Circle: (Radius: Integer);
      Rectangle: (Width, Height: Byte);
      Triangle: (Corner: array[1..2] of Point);
  end;
  Registers = packed record
    case Integer of
      0: (AX, BX: Word);
      1: (AL, AH, BL, BH: Byte);
      2: (All: LongInt);
  end;
  Bytes = array[0..3] of Byte;
const Home: Point = (X: 3; Y: -4);
var S: array[1..3] of Shape; R: Registers; I: Integer; L: LongInt;

function At(X, Y: Integer): Point;
begin At.X := X; At.Y := Y end;

function Area(const S: Shape): LongInt;
begin
  with S, Origin do
    case Tag of
      Circle: Area := LongInt(355) * Sqr(Radius) div 113;
      Rectangle: Area := Width * Height;
      Triangle: Area := Abs((Corner[1].X - X) * (Corner[2].Y - Y) - (Corner[2].X - X) * (Corner[1].Y - Y)) div 2;
    end;
end;

begin
  for I := 1 to 3 do begin S[I].Origin := Home; S[I].Tag := Kind(I - 1) end;
  S[1].Radius := 100;
  with S[2] do begin Width := 200; Height := 250 end;
  S[3].Corner[1] := At(40, 0); S[3].Corner[2] := At(-5, 33);
  for I := 1 to 3 do WriteLn(Area(S[I]));
  WriteLn(At(7, 8).Y);
  R.AX := $1234; R.BL := $78; R.BH := $56;
  WriteLn(R.AH, ' ', R.BX, ' ', R.All, ' ', SizeOf(R), ' ', Swap(R.AX));
  L := -2;
  Bytes(L)[1] := 0;
  WriteLn(L, ' ', Bytes(L)[0]);
end.
