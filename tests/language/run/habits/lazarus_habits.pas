{ What programs that start from Lazarus's template take for granted. }
program LazarusHabits;
{$mode objfpc}{$H+}

uses
  SysUtils, StrUtils, Math;

type
  TVisit = procedure(Value: longint); cdecl;

const
  Magic: array[1..3, 1..3] of longint = ((2, 7, 6), (9, 5, 1), (4, 3, 8));

procedure Show(Value: longint); cdecl;
begin
  write(Value, ' ');
end;

function Vowels(const Text: string): longint;
var
  I: longint;
begin
  Result := 0;
  for I := low(Text) to high(Text) do
    if CharInSet(Text[I], ['a', 'e', 'i', 'o', 'u']) then inc(Result);
end;

var
  Visit: TVisit;
  Value, Minutes, Seconds: longint;
  Row: array[1..3] of longint;
begin
  Visit := @Show;
  for Value in Magic do Visit(Value);
  writeln;
  filldword(Row, 3, 70000);
  writeln(Row[3], ' ', MinValue(Magic[2]), ' ', MaxValue(Magic[3]));
  DivMod(3725, 60, Minutes, Seconds);
  writeln(Minutes, ':', PadLeft(IntToStr(Seconds), 2), '|', PadRight('ab', 4), '|', PadLeft('long', 2));
  writeln(Vowels('education'), ' ', ReverseString('stressed'), ' ', DupeString('ab', 3), ' ', MidStr('pascal', 2, 3));
  writeln(StringReplace('a-b-c', '-', '+', [rfReplaceAll]), ' ', StringReplace('aAa', 'A', '', [rfIgnoreCase]));
  write(QuotedStr('it''s'), ' ', PosEx('b', 'abab', 3), ' ', IfThen(IsLeapYear(1900), 'leap', 'common'), sLineBreak);
end.
