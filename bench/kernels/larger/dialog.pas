{ Unpacks Huffman-coded messages into a string, puts in the hero's name and wraps the words. }
program Dialog;
{$I ../port.inc}
const
  Width = 24;
  Tree: array[0..26, 0..1] of byte = ((1, 4), (160, 2), (197, 3), (193, 210), (5, 15), (6, 12), (207, 7), (8, 9), (194, 199), (215, 10), (11, 203), (216, 192), (13, 212), (196, 14), (172, 198), (16, 22), (17, 20), (18, 204), (205, 19), (208, 214), (21, 201), (213, 217), (23, 24), (200, 211), (206, 25), (174, 26), (128, 195));
  Packed_: array[0..434] of byte = (
    190, 34, 51, 67, 13, 231, 39, 27, 167, 110, 34, 135, 119, 149, 235, 59, 191, 127, 69, 241,
    15, 188, 105, 199, 111, 20, 125, 106, 27, 212, 61, 18, 69, 53, 37, 133, 210, 248, 157, 13,
    93, 167, 40, 207, 63, 226, 218, 122, 47, 155, 233, 150, 195, 21, 68, 237, 67, 122, 132, 136,
    254, 206, 171, 211, 63, 126, 153, 103, 252, 96, 137, 27, 252, 250, 137, 223, 134, 30, 35, 2,
    184, 114, 248, 143, 110, 94, 89, 254, 59, 125, 46, 101, 156, 104, 255, 27, 247, 106, 27, 212,
    36, 116, 211, 235, 110, 217, 190, 158, 139, 55, 239, 249, 210, 138, 134, 252, 95, 17, 137, 247,
    253, 125, 248, 214, 52, 43, 141, 61, 65, 135, 211, 183, 169, 61, 106, 105, 234, 39, 47, 136,
    175, 49, 15, 241, 187, 48, 220, 188, 178, 49, 47, 23, 196, 74, 214, 134, 178, 248, 138, 217,
    197, 234, 17, 89, 124, 71, 161, 239, 137, 252, 74, 207, 69, 239, 191, 0, 236, 26, 198, 131,
    58, 39, 126, 54, 41, 204, 75, 253, 170, 29, 140, 20, 121, 22, 217, 202, 127, 140, 105, 245,
    38, 89, 205, 71, 121, 19, 24, 34, 110, 53, 151, 196, 113, 62, 27, 178, 43, 47, 136, 194,
    52, 245, 182, 252, 91, 105, 47, 44, 214, 52, 251, 240, 190, 34, 71, 221, 37, 70, 250, 70,
    151, 241, 186, 205, 99, 66, 102, 245, 151, 7, 247, 142, 246, 162, 189, 250, 133, 241, 21, 167,
    125, 112, 111, 84, 77, 200, 59, 148, 177, 116, 108, 228, 163, 106, 72, 185, 191, 80, 190, 35,
    182, 210, 101, 119, 239, 192, 190, 55, 167, 154, 198, 149, 19, 191, 23, 196, 99, 222, 114, 210,
    162, 109, 231, 35, 172, 22, 18, 39, 47, 155, 233, 70, 212, 174, 28, 99, 154, 122, 142, 168,
    106, 153, 251, 81, 14, 53, 153, 77, 219, 52, 245, 239, 37, 241, 28, 103, 198, 187, 127, 126,
    99, 252, 102, 132, 219, 245, 9, 51, 19, 116, 173, 227, 2, 248, 142, 219, 109, 251, 241, 216,
    193, 95, 55, 233, 76, 105, 245, 50, 207, 42, 55, 210, 71, 77, 124, 223, 165, 59, 152, 155,
    58, 155, 241, 124, 69, 25, 231, 146, 44, 196, 223, 126, 217, 213, 156, 156, 79, 39, 106, 30,
    49, 42, 134, 119, 137, 186, 55, 168, 96, 216, 187, 241, 178, 144, 122, 44, 151, 120, 209, 253,
    213, 55, 117, 30, 139, 22, 53, 226, 224, 214, 52, 168, 157, 251, 240);
  Starts: array[0..7] of word = (0, 66, 123, 176, 232, 286, 340, 392);
type
  TLine = string[Width];
var
  Message: string[160];
  Hero: string[8];
  Lines: array[0..9] of TLine;
  At: word;
  Bits, BitsLeft, LineCount, Pass, N, K, Which: byte;

function NextBit: byte;
begin
  if BitsLeft = 0 then
  begin
    Bits := Packed_[At];
    inc(At);
    BitsLeft := 8;
  end;
  dec(BitsLeft);
  Result := Bits shr 7;
  Bits := Bits shl 1;
end;

function NextChar: char;
var
  Node: byte;
begin
  Node := 0;
  repeat
    Node := Tree[Node, NextBit];
  until Node >= 128;
  Result := chr(Node - 128);
end;

procedure Unpack(Number: byte);
var
  C: char;
begin
  At := Starts[Number];
  BitsLeft := 0;
  Message := '';
  repeat
    C := NextChar;
    if C = '@' then Message := Message + Hero
    else if C <> #0 then Message := Message + C;
  until C = #0;
end;

procedure Wrap;
var
  I, First: byte;
  Piece: TLine;
begin
  LineCount := 0;
  Lines[0] := '';
  I := 1;
  while I <= length(Message) do
  begin
    First := I;
    while (I <= length(Message)) and (Message[I] <> ' ') do inc(I);
    Piece := copy(Message, First, I - First);
    inc(I);
    if Lines[LineCount] = '' then Lines[LineCount] := Piece
    else if length(Lines[LineCount]) + length(Piece) < Width then
      Lines[LineCount] := Lines[LineCount] + ' ' + Piece
    else
    begin
      inc(LineCount);
      Lines[LineCount] := Piece;
    end;
  end;
end;

begin
  for N := 1 to 6 do Hero := Hero + chr(65 + (Rand and 15));
  for Pass := 1 to 10 do
  begin
    Which := Rand and 7;
    StartCount;
    Unpack(Which);
    Wrap;
    StopCount;
    for N := 0 to LineCount do
    begin
      Mix(length(Lines[N]));
      for K := 1 to length(Lines[N]) do Mix(ord(Lines[N][K]));
    end;
  end;
  Finish;
end.
