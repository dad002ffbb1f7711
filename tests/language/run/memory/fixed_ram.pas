{ The linker keeps its variables out of RAM that the program reaches by number. }
program FixedRam;
type
  TPage = array[byte] of byte;
  PPage = ^TPage;
var
  Buffer: TPage absolute $0300;
  Mirrored: array[0..99] of byte absolute $0D10;
  Quick: array[0..39] of byte absolute $10;
  Cartridge: array[0..999] of byte absolute $6000;
  LowStack: array[0..15] of byte absolute $0100;
  Everything: array[0..2047] of byte absolute 0;
  First, Second: array[0..249] of byte;
  Large: array[0..5999] of byte;
  Small: array[0..59] of byte;
  I, Sum: word;
  B: byte;
  P: pbyte;

function Depth(N: word): word;
begin
  if N = 0 then Result := 0 else Result := Depth(N - 1) xor N;
end;

begin
  fillchar(First, sizeof(First), 1);
  fillchar(Second, sizeof(Second), 1);
  fillchar(Large, sizeof(Large), 1);
  for B := 0 to high(Small) do Small[B] := 1;
  fillchar(Buffer, sizeof(Buffer), 7);
  fillchar(Mirrored, sizeof(Mirrored), 7);
  fillchar(Quick, sizeof(Quick), 7);
  fillchar(Cartridge, sizeof(Cartridge), 7);
  fillchar(LowStack, sizeof(LowStack), 7);
  for B := 0 to 255 do PPage($0200)^[B] := 7;
  pword($0402)^ := $0707;
  for B := 0 to 255 do pbyte($6400)[B] := 7;
  asm
    lda #7
    sta $02
    ldx #0
  Again:
    sta $6500,x
    inx
    bne Again
  end;
  writeln(Depth(100));
  for B in First do inc(Sum, B);
  for B in Second do inc(Sum, B);
  for B in Large do inc(Sum, B);
  for B in Small do inc(Sum, B);
  writeln(Sum);
  Sum := 0;
  for I := 0 to 999 do inc(Sum, Cartridge[I]);
  for B in Quick do inc(Sum, B);
  writeln(Sum, ' ', Everything[2], ' ', Everything[$510]);
  P := pbyte($0305);
  P^ := 1;
  Buffer[5] := 2;
  writeln(P^);
end.
