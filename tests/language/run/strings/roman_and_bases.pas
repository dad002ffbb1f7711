Program Numerals;
Const
  Values : Array[1..13] Of Integer = (1000, 900, 500, 400, 100, 90, 50, 40, 10, 9, 5, 4, 1);
  Signs : Array[1..13] Of String[2] = ('M', 'CM', 'D', 'CD', 'C', 'XC', 'L', 'XL', 'X', 'IX', 'V', 'IV', 'I');
  Digits : Array[0..15] Of Char = '0123456789ABCDEF';
  Years : Array[0..4] Of Word = (4, 49, 1666, 1994, 3999);
Var Y : Word;

Function Roman(N : Integer) : String;
Var I : Integer; R : String;
Begin
  R := '';
  For I := 1 To 13 Do
    While N >= Values[I] Do Begin R := R + Signs[I]; Dec(N, Values[I]) End;
  Roman := R
End;

Function Arabic(S : String) : Integer;
Var I, V, Last, Total : Integer;
Begin
  Total := 0; Last := 0;
  For I := Length(S) DownTo 1 Do Begin
    Case S[I] Of
      'I': V := 1; 'V': V := 5; 'X': V := 10; 'L': V := 50; 'C': V := 100; 'D': V := 500;
      Else V := 1000
    End;
    If V < Last Then Total := Total - V Else Total := Total + V;
    Last := V
  End;
  Arabic := Total
End;

Procedure InBase(N : LongInt; Base : Byte);
Begin
  If N >= Base Then InBase(N Div Base, Base);
  Write(Digits[N Mod Base])
End;

Function HexWord(W : Word) : String;
Begin
  HexWord := Digits[Hi(W) Shr 4] + Digits[Hi(W) And $F] + Digits[Lo(W) Shr 4] + Digits[Lo(W) And $F]
End;

Begin
  For Y In Years Do Begin
    Write(Roman(Y):12, Arabic(Roman(Y)):6, ' ', HexWord(Y), ' ');
    InBase(Y, 2); Write(' '); InBase(Y, 7); WriteLn
  End;
  InBase(MaxLongInt, 16); WriteLn
End.
