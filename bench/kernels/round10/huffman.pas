{ Unpacks Huffman-coded messages bit by bit, and gives each sentence its capital letter. }
program Huffman;
{$I ../port.inc}
const
  { How many codes have each length; the code is canonical and complete. }
  OfLength: array[1..8] of byte = (0, 1, 1, 4, 6, 8, 6, 4);
  Symbols: string[30] = ' etaoinshrdlucmfwyp.gbvk,xjqz!';
var
  Bytes: array[0..127] of byte;
  Source: ^byte;
  Bits, BitsLeft: byte;
  Line: string[80];
  Message, I: byte;

function NextBit: byte;
begin
  if BitsLeft = 0 then
  begin
    Bits := Source^;
    Inc(Source);
    BitsLeft := 8;
  end;
  Dec(BitsLeft);
  NextBit := Bits and 1;
  Bits := Bits shr 1;
end;

function NextChar: char;
var
  Code, Skipped, Size: byte;
begin
  Code := 0;
  Skipped := 0;
  Size := 0;
  repeat
    Inc(Size);
    Code := Code * 2 + NextBit;
    if Code < OfLength[Size] then Break;
    Dec(Code, OfLength[Size]);
    Inc(Skipped, OfLength[Size]);
  until false;
  NextChar := Symbols[Skipped + Code + 1];
end;

procedure Expand;
var
  C: char;
  Opening: boolean;
begin
  Source := @Bytes[0];
  BitsLeft := 0;
  Line := '';
  Opening := true;
  while Length(Line) < 80 do
  begin
    C := NextChar;
    if C in ['.', '!'] then Opening := true
    else if Opening and (C in ['a'..'z']) then
    begin
      C := UpCase(C);
      Opening := false;
    end;
    Line := Line + C;
  end;
end;

begin
  for Message := 1 to 16 do
  begin
    for I := 0 to 127 do Bytes[I] := Rand;
    StartCount;
    Expand;
    StopCount;
    for I := 1 to Length(Line) do Mix(Ord(Line[I]));
  end;
  Finish;
end.
