program Toolbox;
type Str80 = string[80];
const Vowels = ['a', 'e', 'i', 'o', 'u'];
      Letters: set of Char = ['A'..'Z', 'a'..'z'];
var S, W: Str80; P, Count: Integer;

function Upper(S: Str80): Str80;
var I: Byte;
begin
  for I := 1 to Length(S) do S[I] := UpCase(S[I]);
  Upper := S;
end;

function Reverse(S: string): string;
begin
  if S = '' then Reverse := '' else Reverse := Reverse(Copy(S, 2, 255)) + S[1];
end;

function Trim(S: Str80): Str80;
begin
  while (S <> '') and (S[Length(S)] = ' ') do Dec(S[0]);
  while (Length(S) > 0) and (S[1] = ' ') do S := Copy(S, 2, Length(S) - 1);
  Trim := S;
end;

function IsPalindrome(const S: string): Boolean;
var T: string; I: Integer;
begin
  T := '';
  for I := 1 to Length(S) do if S[I] in Letters then T := T + UpCase(S[I]);
  IsPalindrome := True;
  for I := 1 to Length(T) div 2 do
    if T[I] <> T[Length(T) + 1 - I] then IsPalindrome := False;
end;

function Rot13(const S: string): string;
var I: Integer;
begin
  Result := S;
  for I := 1 to Length(S) do
    case S[I] of
      'a'..'m', 'A'..'M': Result[I] := Chr(Ord(S[I]) + 13);
      'n'..'z', 'N'..'Z': Dec(Result[I], 13);
    end;
end;

function Stars(N: Byte): string;
var S: string;
begin
  FillChar(S[1], N, '*');
  S[0] := Chr(N);
  Stars := S;
end;

begin
  S := Trim('   it''s a long way to the top  ');
  WriteLn('[', S, '] ', Length(S));
  WriteLn(Upper(S));
  WriteLn(Reverse('drawer'));
  WriteLn(IsPalindrome('Never odd, or even.'), ' ', IsPalindrome('Pascal'));
  WriteLn(Rot13(S), ' / ', Rot13(Rot13(S)));
  Count := 0;
  for P := 1 to Length(S) do Inc(Count, Ord(S[P] in Vowels));
  WriteLn(Count, ' vowels');
  S := Concat(S, ' ');
  repeat
    P := Pos(' ', S);
    W := Copy(S, 1, P - 1);
    S := Copy(S, P + 1, Length(S));
    WriteLn(W:6, '|', Stars(Length(W)));
  until S = '';
  WriteLn('abc' < 'abd', 'ab' < 'abc', 'B' > 'a':6, Pos('na', 'banana'):3, Pos('x', 'banana'):3);
  Str(-1234:8, W); WriteLn('<' + W + '>'#9'tab');
end.
