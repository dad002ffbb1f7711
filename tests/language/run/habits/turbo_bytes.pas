{$A+,B-,D+,E+,F-,G-,I+,L+,N-,O-,R-,S+,V+,X+}
{$M 16384,0,655360}
Program Bytes;
Type
  PByteArray = ^TByteArray;
  TByteArray = Array[0..999] of Byte;
  TName = Array[0..5] of Char;
Var
  A, B : Array[1..10] of Word;
  L : LongInt;
  Halves : Array[0..1] of Word absolute L;
  S : String[20];
  SLen : Byte absolute S;
  P : ^Byte;
  Name : TName;
  I : Integer;

Function Same(Var X, Y; Size : Word) : Boolean;
Var N : Word;
Begin
  N := 0;
  While (N < Size) and (TByteArray(X)[N] = TByteArray(Y)[N]) do Inc(N);
  Same := N = Size;
End;

Function Total(Data : Pointer; Size : Word) : Word;
Var N : Word;
Begin
  Total := 0;
  For N := 0 to Size - 1 do Inc(Result, PByteArray(Data)^[N]);
End;

Begin
  For I := 1 to 10 do A[I] := I * 1000;
  Move(A, B, SizeOf(A));
  WriteLn(Same(A, B, SizeOf(A)));
  Move(B[1], B[2], 9 * SizeOf(Word));
  WriteLn(Same(A, B, SizeOf(A)), ' ', B[10], ' ', Total(@B, SizeOf(B)));
  L := $00050007; WriteLn(Halves[0], ' ', Halves[1]);
  S := 'Turbo Pascal'; SLen := 5; WriteLn(S);
  P := @S[1];
  For I := 1 to SLen do Begin P^ := P^ xor $20; Inc(P) End;
  WriteLn(S);
  Name := 'sprite'; S := Name; WriteLn(S, Name[0], Length(S));
  WriteLn(Lo(A[3]), ' ', Hi(A[3]), ' ', Byte(-1), ' ', ShortInt(200), ' ', Word(-2), ' ', Ord(^M));
End.
