program Checksums;
{$mode objfpc}{$H-}{$R-}{$Q-}
const Sample = 'The five boxing wizards jump quickly';
var Table: array[Byte] of Cardinal;

procedure MakeTable;
var I, K: Integer; C: Cardinal;
begin
  for I := 0 to 255 do
  begin
    C := I;
    for K := 1 to 8 do
      if Odd(C) then C := $EDB88320 xor (C shr 1) else C := C shr 1;
    Table[I] := C;
  end;
end;

function Crc32(const S: string): Cardinal;
var Ch: Char;
begin
  Result := $FFFFFFFF;
  for Ch in S do Result := Table[(Result xor Ord(Ch)) and $FF] xor (Result shr 8);
  Result := not Result;
end;

function Crc16(const S: string): Word;
var I, Bit: Byte;
begin
  Result := $FFFF;
  for I := 1 to Length(S) do
  begin
    Result := Result xor (Word(Ord(S[I])) shl 8);
    for Bit := 0 to 7 do
      if Result and $8000 <> 0 then Result := (Result shl 1) xor $1021 else Result := Result shl 1;
  end;
end;

function Adler(S: string): LongWord;
var A, B: LongWord; I: Integer;
begin
  A := 1; B := 0;
  for I := 1 to Length(S) do begin A := (A + Byte(S[I])) mod 65521; B := (B + A) mod 65521; end;
  Adler := B shl 16 or A;
end;

function Fnv(const S: string): LongWord;
var I: Integer;
begin
  Result := 2166136261;
  for I := 1 to Length(S) do Result := (Result xor Ord(S[I])) * 16777619;
end;

function Luhn(const S: string): Boolean;
var I, D, Sum: Integer;
begin
  Sum := 0;
  for I := Length(S) downto 1 do
  begin
    D := Ord(S[I]) - Ord('0');
    if Odd(Length(S) - I) then begin D *= 2; if D > 9 then D -= 9; end;
    Sum += D;
  end;
  Exit(Sum mod 10 = 0);
end;

var X: LongWord; I: Integer;
begin
  MakeTable;
  WriteLn(HexStr(Crc32(Sample), 8), ' ', HexStr(Crc16(Sample), 4), ' ', Adler(Sample), ' ', Fnv(Sample));
  WriteLn(Luhn('79927398713'), ' ', Luhn('79927398710'));
  X := 2463534242;
  for I := 1 to 4 do
  begin
    X := X xor (X shl 13); X := X xor (X shr 17); X := X xor (X shl 5);
    WriteLn(X:11);
  end;
end.
