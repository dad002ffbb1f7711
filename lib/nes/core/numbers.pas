{ Random numbers, angles and limits. }
unit numbers;
{$mode objfpc}

interface

uses frames;

{ ---- Numbers ---- }

{ A number from 0 to Limit - 1. Every run gives the same ones, until randomize. }
function random(Limit: byte): byte; overload; [no_picture];
function random(Limit: word): word; overload; [no_picture];
function random(Limit: anyinteger): longword; overload; [no_picture];

{ Restarts random. The same value gives the same numbers. }
procedure seed([wraps] Value: word); [no_picture];

{ Mixes the frame count into random. Call it after the player has pressed a button. }
procedure randomize;

{ From -127 to 127. A full turn is 256. }
function sin([wraps] Angle: byte): shortint; [in_vblank, no_picture];
function cos([wraps] Angle: byte): shortint; [in_vblank, no_picture];

{ The angle whose cos goes with DX and whose sin with DY, to within 1: 0 is right, and 64 is down. }
function angle_to(DX, DY: integer): byte; overload; [in_vblank, no_picture];
function angle_to(DX, DY: longint): byte; overload; [in_vblank, no_picture];

{ The length of a line, to within 3.2% and a pixel. }
function distance(DX, DY: integer): word; overload; [in_vblank, no_picture];
function distance(DX, DY: longint): longword; overload; [in_vblank, no_picture];

{ The lesser of two numbers, and the greater. }
function min(A, B: longint): longint; overload; [in_vblank, no_picture];
function min(A, B: anyinteger): anyinteger; overload; [in_vblank, no_picture];
function min(A, B: fixed): fixed; overload; [in_vblank, no_picture];
function max(A, B: longint): longint; overload; [in_vblank, no_picture];
function max(A, B: anyinteger): anyinteger; overload; [in_vblank, no_picture];
function max(A, B: fixed): fixed; overload; [in_vblank, no_picture];

{ The nearest number from Low to High. }
function clamp(Value, Low, High: longint): longint; overload; [in_vblank, no_picture];
function clamp(Value, Low, High: anyinteger): anyinteger; overload; [in_vblank, no_picture];
function clamp(Value, Low, High: fixed): fixed; overload; [in_vblank, no_picture];

{ -1, 0 or 1. }
function sign(Value: longint): shortint; overload; [in_vblank, no_picture];
function sign(Value: anyinteger): shortint; overload; [in_vblank, no_picture];
function sign(Value: fixed): shortint; overload; [in_vblank, no_picture];

{ Value times Fraction 256ths, rounded towards 0. }
function scale(Value, Fraction: longint): longint; [in_vblank, no_picture];

implementation

const
  FirstRandomState = $ACE1;

var
  RandomState: word = FirstRandomState;

{ Marsaglia's xorshift, with the shifts 7, 9 and 8. It passes through every word but 0. The carry takes the bit that a
  shift by 7 or 9 moves from one byte to the other. }
procedure StepRandom; noinline;
begin
  asm
    lda RandomState+1
    lsr a
    lda RandomState
    ror a
    eor RandomState+1
    sta RandomState+1
    ror a
    eor RandomState
    sta RandomState
    eor RandomState+1
    sta RandomState+1
  end;
end;

function NextRandom: word; inline;
begin
  StepRandom;
  Result := RandomState;
end;

{ Whether the low byte's share of the product carries into the result. }
function LowByteCarries(Limit, Fraction: byte): boolean; noinline;
begin
  Result := hi(word(lo(RandomState) * Limit)) > not Fraction;
end;

{ The state times Limit, over 65,536. The low byte adds less than Limit 256ths, so it seldom needs multiplying. }
function random(Limit: byte): byte; inline;
var
  Product: word;
begin
  StepRandom;
  Product := hi(RandomState) * Limit;
  Result := hi(Product);
  if (lo(Product) > byte(-Limit)) and LowByteCarries(Limit, lo(Product)) then inc(Result);
end;

function random(Limit: word): word;
begin
  Result := word(longword(NextRandom) * Limit shr 16);
end;

{ A Limit of more than a word is multiplied by a fraction of 32 bits, a half at a time. }
function random(Limit: anyinteger): longword; inline;
var
  Upper: word;
begin
  if Limit < 0 then exit(0);
  if Limit <= high(word) then exit(random(word(Limit)));
  Upper := NextRandom;
  Result := longword(Upper) * hi(longword(Limit)) + longword(Upper) * word(Limit) shr 16;
  inc(Result, random(hi(longword(Limit))));
end;

procedure seed(Value: word);
begin
  RandomState := Value xor FirstRandomState;
  if RandomState = 0 then RandomState := FirstRandomState;
  { Otherwise neighbouring seeds would start with the same number. }
  NextRandom;
  NextRandom;
end;

procedure randomize;
begin
  seed(word(RandomState + frame_count));
end;

function sin(Angle: byte): shortint;
const
  Quarter: array[0..64] of byte = (
    0, 3, 6, 9, 12, 16, 19, 22, 25, 28, 31, 34, 37, 40, 43, 46, 49, 51, 54, 57, 60, 63,
    65, 68, 71, 73, 76, 78, 81, 83, 85, 88, 90, 92, 94, 96, 98, 100, 102, 104, 106, 107, 109, 111,
    112, 113, 115, 116, 117, 118, 120, 121, 122, 122, 123, 124, 125, 125, 126, 126, 126, 127, 127, 127, 127);
var
  Step: byte;
begin
  Step := Angle and 127;
  if Step > 64 then Step := 128 - Step;
  Result := shortint(Quarter[Step]);
  if Angle >= 128 then Result := -Result;
end;

function cos(Angle: byte): shortint; inline;
begin
  Result := sin(byte(Angle + 64));
end;

function min(A, B: longint): longint; inline;
begin
  if A < B then Result := A else Result := B;
end;

function min(A, B: anyinteger): anyinteger; inline;
begin
  if A < B then Result := A else Result := B;
end;

function min(A, B: fixed): fixed; inline;
begin
  if A < B then Result := A else Result := B;
end;

function max(A, B: longint): longint; inline;
begin
  if A > B then Result := A else Result := B;
end;

function max(A, B: anyinteger): anyinteger; inline;
begin
  if A > B then Result := A else Result := B;
end;

function max(A, B: fixed): fixed; inline;
begin
  if A > B then Result := A else Result := B;
end;

function clamp(Value, Low, High: longint): longint; inline;
begin
  if Value < Low then Result := Low else if Value > High then Result := High else Result := Value;
end;

function clamp(Value, Low, High: anyinteger): anyinteger; inline;
begin
  if Value < Low then Result := Low else if Value > High then Result := High else Result := Value;
end;

function clamp(Value, Low, High: fixed): fixed; inline;
begin
  if Value < Low then Result := Low else if Value > High then Result := High else Result := Value;
end;

function sign(Value: longint): shortint; inline;
begin
  if Value < 0 then Result := -1 else Result := ord(Value <> 0);
end;

function sign(Value: anyinteger): shortint; inline;
begin
  if Value < 0 then Result := -1 else Result := ord(Value <> 0);
end;

function sign(Value: fixed): shortint; inline;
begin
  if Value < 0 then Result := -1 else Result := ord(Value <> 0);
end;

function IsShort(Value: longint): boolean; inline;
begin
  Result := (Value >= low(integer)) and (Value <= high(integer));
end;

function scale(Value, Fraction: longint): longint; inline;
begin
  { The product of the whole numbers may need 40 bits. }
  if IsShort(Value) and IsShort(Fraction) or (abs(Value) < $400000) and (abs(Fraction) <= 256) then
    Result := Value * Fraction div 256
  else
    Result := Value div 256 * Fraction + Value mod 256 * (Fraction div 256) + Value mod 256 * (Fraction mod 256) div 256;
end;

{ The angle, 0 to 32, of a slope that is at most 1. }
function SlopeAngle(Rise, Across: word): byte;
const
  { By the slope in 64ths, rounded down. }
  Angles: array[0..64] of byte = (
    0, 1, 2, 2, 3, 3, 4, 5, 5, 6, 7, 7, 8, 8, 9, 10, 10, 11, 11, 12, 13, 13,
    14, 14, 15, 15, 16, 17, 17, 18, 18, 19, 19, 20, 20, 21, 21, 22, 22, 23, 23, 23, 24, 24,
    25, 25, 26, 26, 26, 27, 27, 28, 28, 28, 29, 29, 29, 30, 30, 31, 31, 31, 32, 32, 32);
begin
  if Rise = 0 then exit(0);
  {$bound 6}
  while Across >= 1024 do
  begin
    Rise := Rise shr 1;
    Across := Across shr 1;
  end;
  Result := Angles[byte(word(Rise * 64) div Across)];
end;

function angle_to(DX, DY: integer): byte;
var
  Width, Height: word;
begin
  Width := word(abs(DX));
  Height := word(abs(DY));
  if Height <= Width then Result := SlopeAngle(Height, Width) else Result := 64 - SlopeAngle(Width, Height);
  if DX < 0 then Result := 128 - Result;
  if DY < 0 then Result := byte(-Result);
end;

function angle_to(DX, DY: longint): byte;
begin
  {$bound 16}
  while not (IsShort(DX) and IsShort(DY)) do
  begin
    DX := sarlongint(DX);
    DY := sarlongint(DY);
  end;
  Result := angle_to(integer(DX), integer(DY));
end;

function distance(DX, DY: integer): word;
var
  Long, Short: word;
begin
  Long := word(abs(DX));
  Short := word(abs(DY));
  if Short > Long then
  begin
    Short := Long;
    Long := word(abs(DY));
  end;
  Result := Long - Long shr 3 + Short shr 1;
  if Result < Long then Result := Long;
end;

function distance(DX, DY: longint): longword;
var
  Long, Short: longword;
begin
  Long := longword(abs(DX));
  Short := longword(abs(DY));
  if Short > Long then
  begin
    Short := Long;
    Long := longword(abs(DY));
  end;
  Result := Long - Long shr 3 + Short shr 1;
  if Result < Long then Result := Long;
end;

end.
