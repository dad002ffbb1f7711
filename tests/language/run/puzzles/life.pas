program Life;
const Size = 12;
type TWorld = array[0..Size - 1, 0..Size - 1] of Boolean;
const Glyph: array[Boolean] of Char = ('.', '#');
var World: TWorld; Generation, X, Y: Integer;

function Next(const Old: TWorld): TWorld;
var X, Y, DX, DY, Around: ShortInt;
begin
  for Y := 0 to Size - 1 do
    for X := 0 to Size - 1 do
    begin
      Around := 0;
      for DY := -1 to 1 do
        for DX := -1 to 1 do
        begin
          if (DX = 0) and (DY = 0) then Continue;
          if Old[(Y + DY + Size) mod Size, (X + DX + Size) mod Size] then Inc(Around);
        end;
      Result[Y, X] := (Around = 3) or Old[Y, X] and (Around = 2);
    end;
end;

begin
  FillChar(World, SizeOf(World), False);
  World[0, 1] := True; World[1, 2] := True;
  for X := 0 to 2 do begin World[2, X] := True; World[9, X + 1] := True; end;
  for Generation := 1 to 9 do World := Next(World);
  for Y := 0 to Size - 1 do
  begin
    for X := 0 to Size - 1 do Write(Glyph[World[Y, X]]);
    WriteLn;
  end;
end.
