{ No routine of the library keeps only the low bits of an argument, unless it is an angle or a pattern of bits. }
program WideArguments;
uses Math, SysUtils, StrUtils;
type
  TFar = (Near = 1, Far = 65537);
var
  U, V, Most: longword;
  L, M: longint;
  A, B: integer;
  I, Q, R: word;
  Flags: array[0..1] of boolean;
  Where: TFar;
  S: string[9];
begin
  U := 4000000000;
  V := 7;
  L := -5;
  writeln(Max(U, 5), ' ', Min(U, 5), ' ', Max(L, U), ' ', Min(L, U), ' ', Max(V - U, 0), ' ', Min(V - U, 0));
  writeln(Sign(U), ' ', Sign(V - U), ' ', InRange(U, 0, U), ' ', EnsureRange(U, L, 10), ' ', IfThen(V = 7, U, L));
  writeln(nes.max(U, 5), ' ', nes.min(U, L), ' ', nes.clamp(U, 0, 100), ' ', nes.sign(U), ' ', MaxValue([U, V]));
  DivMod(U, 100000, L, M);
  write(L, ' ', M, ' ');
  L := 70001;
  DivMod(210005, L, Q, R);
  writeln(Q, ' ', R, ' ', IntToStr(V - U), ' ', IntToStr(U), ' ', IsLeapYear(L + 99));
  Most := 0;
  for I := 1 to 200 do Most := Max(Most, random(1000000));
  write(InRange(Most, 900000, 999999), ' ');
  Most := 0;
  for I := 1 to 200 do Most := Max(Most, random(U));
  write(InRange(Most, 3600000000, U - 1), ' ');
  Most := 0;
  for I := 1 to 200 do Most := Max(Most, nes.random(L + 929999));
  writeln(InRange(Most, 900000, 999999), ' ', nes.random(-L));
  A := 30000;
  B := -30000;
  L := 100000000;
  writeln(nes.distance(A - B, 0), ' ', nes.angle_to(A - B, 0), ' ', nes.angle_to(0, -L), ' ', nes.distance(0, L));
  writeln(nes.scale(L, 128), ' ', nes.scale(100, nes.sin(A - 29808)), ' ', nes.scale(A, L div 1000));
  S := 'abc';
  I := 300;
  writeln(copy(S, 2, U), ' ', copy(S, U, 1) = '', ' ', length(space(I)), ' ', length(stringofchar('x', U)), ' ',
    LeftStr(S, U), RightStr(S, U), ' ', length(DupeString(S, L)), ' ', pos('a', S, I - 43));
  delete(S, 2, U);
  insert('z', S, U);
  writeln(S, ' ', rolbyte(1, I + 5), ' ', hexstr(U, 8), ' ', popcnt(B));
  fillchar(Flags, sizeof(Flags), 255);
  write(Flags[1], ' ', Flags[1] = true, ' ', ord(not Flags[0]), ' ');
  byte(Flags[0]) := 4;
  Where := Far;
  writeln(Flags[0], ' ', Where);
  writeln(7:I - 40);
end.
