program Strings;
uses SysUtils;
type
  Short = string[5];
  TColor = (Red, Green, Blue);
  Alfa = packed array[1..6] of char;
const
  Greeting = 'Hello' + ', ' + 'world';
  Names: array[TColor] of string[6] = ('red', 'green', 'blue');
  Motto: string = 'it''s'#33;
var
  S, T: string;
  Five: Short;
  Word6: Alfa;
  C: char;
  N: longint;
  Code: word;

function Reversed(Text: string): string;
var I: byte;
begin
  Result := '';
  for I := length(Text) downto 1 do Result := Result + Text[I];
end;

function Twice(const Text: Short): Short;
begin
  Twice := Text + Text;
end;

procedure Spoil(Text: string);
begin
  S := 'spoilt';
  writeln(Text);
end;

procedure Shout(Text: Short);
begin
  Text[1] := upcase(Text[1]);
  writeln(Text, length(Text):2);
end;

function Binary(N: word): string;
begin
  if N < 2 then Binary := chr(48 + N) else Binary := Binary(N div 2) + chr(48 + N mod 2);
end;

begin
  S := Greeting;
  writeln(S, ' ', length(S), ' ', Reversed(S), ' ', Motto, ' ', Greeting[2]);
  S := '<' + S + '>';
  S := S + S;
  writeln(S);
  S := copy(S, 2, 5) + '-' + copy(S, 100, 3) + copy(S, 0, 2) + copy(S, 27, 100);
  writeln(S, pos('-', S):3, pos('zz', S):3, pos('l', S):3);
  Five := S;
  writeln(Five, '|', Twice('abc'), '|', Five:7, '|', 'x':3, true:6, Green:7, '|');
  Spoil(S);
  Shout(S);
  T := 'abcdef';
  delete(T, 2, 2); insert('XY', T, 3); insert(T, T, 2); insert('!', Five, 1);
  writeln(T, ' ', Five, ' ', upcase(T), ' ', lowercase(T), ' ', concat(T, '+', Five));
  writeln('abc' < T, T <= T, T > 'a', Five = 'x', T <> '', 'a' >= T);
  str(-123:6, T); str(Blue, S); writeln(T, S, Names[Green]);
  val('-4711', N, Code); writeln(N, ' ', Code);
  val('12x', N, Code); writeln(N, ' ', Code);
  Word6 := 'pascal'; S := Word6; writeln(Word6, length(S), Word6 = 'pascal', Word6 < 'z');
  for C in Five do write(ord(C), ' ');
  writeln(hexstr(48879, 6), ' ', binstr(10, 6), ' ', stringofchar('*', 3), Binary(37));
  S := 'x'; S += 'y'; S += S; setlength(S, 3); S[0] := #2; writeln(S);
  case S of
    'ab', 'xy': writeln('matched');
    'z': writeln('z');
  else
    writeln('none');
  end;
  writeln(IntToStr(-5) + Trim('  a b  ') + IntToHex(255, 4), StrToInt('42') + 1, RightStr('abcdef', 2), SameText('aB', 'Ab'));
end.
