{ The recursion chapter of a school book, where every text is a plain string. }
Program RecursiveStrings;
Uses Crt;

Var
  Word1: String;
  Found: Integer;

Function Reverse(S: String): String;
Begin
  If Length(S) <= 1 Then Reverse := S
  Else Reverse := Reverse(Copy(S, 2, Length(S) - 1)) + S[1];
End;

Function Backwards(Const S: String): String;
Begin
  If S = '' Then Backwards := '' Else Backwards := S[Length(S)] + Backwards(Copy(S, 1, Length(S) - 1));
End;

Function IsPalindrome(S: String): Boolean;
Begin
  If Length(S) < 2 Then IsPalindrome := True
  Else IsPalindrome := (S[1] = S[Length(S)]) And IsPalindrome(Copy(S, 2, Length(S) - 2));
End;

Function Binary(N: LongInt): String;
Begin
  If N < 2 Then Binary := Chr(48 + N) Else Binary := Binary(N Div 2) + Chr(48 + N Mod 2);
End;

Procedure Anagrams(Done, Rest: String);
Var
  I: Integer;
Begin
  If Rest = '' Then
  Begin
    Inc(Found);
    If Found Mod 24 = 0 Then Write(Done, ' ');
  End;
  For I := 1 To Length(Rest) Do
    Anagrams(Done + Rest[I], Copy(Rest, 1, I - 1) + Copy(Rest, I + 1, 255));
End;

Procedure Brackets(S: String; Open, Close: Integer);
Begin
  If Close = 0 Then Write(S, ' ');
  If Open > 0 Then Brackets(S + '(', Open - 1, Close);
  If Close > Open Then Brackets(S + ')', Open, Close - 1);
End;

Begin
  ClrScr;
  Word1 := 'The quick brown fox jumps over the lazy dog';
  WriteLn(Reverse(Word1));
  Word1 := Backwards(Word1) + '|' + Backwards('ab');
  WriteLn(Word1);
  WriteLn(IsPalindrome('amanaplanacanalpanama'), ' ', IsPalindrome(Word1));
  WriteLn(Binary(2000000000));
  Found := 0;
  Anagrams('', 'abcde');
  WriteLn(Found);
  Brackets('', 4, 4);
  WriteLn;
  ReadLn;
End.
