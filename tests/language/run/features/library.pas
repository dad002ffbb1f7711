program Units;
uses SysUtils, Math;
var
  Words: array[0..3] of word;
  Bytes: array[0..7] of byte;
  N: longint;
  Big: longword;
  Code: word;
  S: string[12];
begin
  fillword(Words, 4, $0102);
  N := 3;
  fillchar(Bytes, 8, 0);
  fillbyte(Bytes[1], N, 7);
  move(Bytes[0], Bytes[2], N + 2);
  for Code := 0 to 7 do write(Bytes[Code]);
  writeln(' ', Words[3], ' ', Sign(comparebyte(Words, Bytes, 8)), ' ', comparebyte(Words[0], Words[2], 4));
  writeln(octstr(64, 4), '[', space(2), ']', lowercase('Q'), Min(N, 2), Max(N, 2), InRange(N, 1, 3), EnsureRange(N, 5, 9));
  writeln(IfThen(N > 3, 1, 2), BoolToStr(true), BoolToStr(false, true), BoolToStr(true, 'y', 'n'), UpperCase('mixEd'));
  writeln('[', TrimLeft(' a '), '|', TrimRight(' a '), '|', LeftStr('abc', 2), ']', StrToIntDef('x', -1), TryStrToInt('$1F', N), N);
  Big := 4000000000;
  writeln(IntToStr(Big), Sign(CompareStr('a', 'B')), Sign(CompareText('a', 'B')), pos('a', 'banana', 3), 1 << 4, ord(^M));
  S := 'abcdefghij';
  insert('12345', S, 9);
  delete(S, 0, 2);
  delete(S, 11, 100);
  writeln(S);
  writeln(Sign(CompareText('a', '_')));
end.
