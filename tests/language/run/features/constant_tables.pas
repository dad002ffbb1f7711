{$mode objfpc}
{ Cases that pick constants, calls that pass them, and booleans that are only tested. }
program ConstantTables;

var
  Speed: byte;
  Height: smallint;
  Held, Total: byte;
  I: byte;
  Primes: array[1..9] of byte;

function DaysIn(Month: byte): byte;
begin
  case Month of
    1, 3, 5, 7, 8, 10, 12: Result := 31;
    4, 6, 9, 11: Result := 30;
    2: Result := 28;
  else
    Result := 0;
  end;
end;

procedure Choose(Kind: shortint);
begin
  case Kind of
    2: begin Speed := 3; Height := -300; end;
    3: begin Speed := 5; Height := 700; end;
    4..5: begin Speed := 8; Height := 2; end;
    6: begin Speed := 13; Height := 2; end;
    7: begin Speed := 21; Height := -1; end;
  end;
end;

function WithGap(Key: byte): word;
begin
  Result := 1000;
  case Key of
    250: Result := 1;
    251: Result := 20;
    253: Result := 300;
    254: Result := 4000;
    255: Result := 50000;
  end;
end;

procedure Box(Left, Top, Width, Depth, Color, Shade: byte);
begin
  Total := byte(Total * 3 + Left xor Top + Width xor Depth + Color + Shade);
  writeln(Left, ' ', Top, ' ', Width, ' ', Depth, ' ', Color, ' ', Shade, ' ', Total);
end;

function IsHeld(Mask: byte): boolean;
begin
  inc(Total);
  writeln(Total);
  Result := Held and Mask <> 0;
end;

function IsCounted(Mask: byte): boolean;
begin
  inc(Total);
  writeln(Total);
  Result := Held and Mask <> 0;
end;

begin
  Primes[2] := 2; Primes[3] := 3; Primes[4] := 5; Primes[5] := 0; Primes[6] := 11; Primes[7] := 13; Primes[8] := 17;
  for I := 1 to 9 do write(Primes[I], ' ');
  for I := 0 to 13 do write(DaysIn(I), ' ');
  for I := 0 to 10 do
  begin
    Choose(I - 1);
    write(Speed, ':', Height, ' ');
  end;
  for I := 248 to 255 do write(WithGap(I), ' ');
  writeln;
  Box(1, 2, 3, 4, 5, Total);
  Box(9, 8, 7, 6, 5, 1);
  Box(1, 2, 3, 4, 5, 2);
  Box(0, 255, 128, 4, 50, Speed);
  Box(9, 8, 7, 6, 5, 3);
  Box(11, 12, 13, 14, 15, 4);
  Held := Total or 4;
  if IsHeld(4) then writeln('four');
  if not IsHeld(2) then writeln('not two');
  if IsCounted(64) then writeln('sixty-four');
  writeln(ord(IsCounted(4)), ' ', byte(Held + Held + Held + Held + Held));
end.
