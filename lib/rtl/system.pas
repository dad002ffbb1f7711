{ What every program can use without naming a unit. The compiler calls the routines of the implementation part by
  name, for strings, large sets, write and the run-time checks. }
unit system;
{$mode objfpc}

interface

const
  MaxInt = 32767;
  MaxSmallint = 32767;
  MaxLongint = 2147483647;
  LineEnding = #10;
  sLineBreak = #10;

type
  smallint = integer;
  cardinal = longword;
  dword = longword;
  int8 = shortint;
  uint8 = byte;
  int16 = integer;
  uint16 = word;
  int32 = longint;
  uint32 = longword;
  sizeint = integer;
  sizeuint = word;
  ptrint = integer;
  ptruint = word;
  nativeint = integer;
  nativeuint = word;
  bytebool = boolean;
  ansichar = char;
  shortstring = string;
  pchar = ^char;
  pansichar = pchar;
  pstring = ^string;
  pbyte = ^byte;
  pshortint = ^shortint;
  pword = ^word;
  pinteger = ^integer;
  psmallint = ^integer;
  plongword = ^longword;
  pcardinal = plongword;
  plongint = ^longint;
  pboolean = ^boolean;
  tprocedure = procedure;

  { One of the console's 64 colours. }
  nes_color = 0..$3F; [distinct, range(E4002)];
  { One of the 64 hardware sprites. }
  sprite = 0..$3F; [distinct, range(E4008), oam_slot];
  { A picture made of several sprites, from nes.metasprite_create. }
  metasprite = byte; [opaque(E4009)];
  { A box on the screen, for collisions. }
  nes_rect = record
    X, Y, Width, Height: byte;
  end;

var
  { The state of random. The same seed gives the same numbers. }
  RandSeed: longword;

{ Copies Count bytes. The two places may overlap. }
procedure move(const Source; var Target; Count: longint);
{ Stores Value Count times, from Target on. }
procedure fillbyte(var Target; Count: longint; [wraps] Value: byte);
procedure fillword(var Target; Count: longint; [wraps] Value: word);
procedure filldword(var Target; Count: longint; [wraps] Value: longword);
{ Less than, equal to or above zero, as the first differing byte of A is to that of B. }
function comparebyte(const A, B; Count: longint): integer;

{ The bits, rotated left or right. }
function rolbyte([wraps] Value: byte; [wraps] Count: byte = 1): byte; inline;
function rorbyte([wraps] Value: byte; [wraps] Count: byte = 1): byte; inline;
function rolword([wraps] Value: word; [wraps] Count: byte = 1): word; inline;
function rorword([wraps] Value: word; [wraps] Count: byte = 1): word; inline;
function roldword([wraps] Value: longword; [wraps] Count: byte = 1): longword; inline;
function rordword([wraps] Value: longword; [wraps] Count: byte = 1): longword; inline;
{ How many bits are set. }
function popcnt([wraps] Value: longword): byte;
{ The same bytes, in the other order. }
function swapendian([wraps] Value: word): word; inline; overload;
function swapendian(Value: integer): integer; inline; overload;
function swapendian([wraps] Value: longword): longword; inline; overload;

{ The same text in capitals, or in small letters. }
function upcase(Letter: char): char; overload;
function upcase(const Text: string): string; overload;
function lowercase(Letter: char): char; overload;
function lowercase(const Text: string): string; overload;
{ The lowest Count digits of Value, up to 32. }
function hexstr([wraps] Value: longint; Count: byte): string[32];
function octstr([wraps] Value: longint; Count: byte): string[32];
function binstr([wraps] Value: longint; Count: byte): string[32];
{ Count copies of a letter, or of a space. }
function stringofchar(Letter: char; Count: longint): string;
function space(Count: byte): string;
{ Changes a string's length, up to what its type holds. }
procedure setlength(var Text: openstring; Count: longint);
{ Removes Count characters from Index on. The first is 1. }
procedure delete(var Text: openstring; Index, Count: longint);
{ Puts Part before the character at Index. }
procedure insert(Part: string; var Text: openstring; Index: longint);

{ A number from 0 to Limit - 1. }
function random(Limit: longint): longint; overload;
function random(Limit: longword): longword; overload;
{ One of the 256 fractions from 0 to just below 1. }
function random: shortfixed; overload;
{ Moves random to another place in its sequence. There is no clock, so every run is still the same. }
procedure randomize;

{ Ends the program with a message and this status. }
procedure runerror(Status: byte = 0);

implementation

var
  TextPort: char absolute $4018;
  HaltPort: byte absolute $401B;
  Digits: array[0..10] of char; [per_context];
  StackedStrings: array[0..2559] of byte;
  StackedBytes: word;

function ClampToByte(Value: longint): byte;
begin
  if Value < 0 then Result := 0
  else if Value > 255 then Result := 255
  else Result := Value;
end;

function Lesser(A, B: byte): byte;
begin
  if A < B then Result := A else Result := B;
end;

{ ---- Memory ---- }

procedure MoveBytes(From, Into: pbyte; Count: word);
var
  I: word;
begin
  if Count = 0 then exit;
  if word(Into) < word(From) then
    for I := 0 to Count - 1 do Into[I] := From[I]
  else
    for I := Count - 1 downto 0 do Into[I] := From[I];
end;

procedure move(const Source; var Target; Count: longint);
begin
  if Count > 0 then MoveBytes(@Source, @Target, Count);
end;

procedure fillbyte(var Target; Count: longint; Value: byte);
var
  I: word;
begin
  if Count > 0 then
    for I := 0 to Count - 1 do pbyte(@Target)[I] := Value;
end;

procedure fillword(var Target; Count: longint; Value: word);
var
  I: word;
begin
  if Count > 0 then
    for I := 0 to Count - 1 do pword(@Target)[I] := Value;
end;

procedure filldword(var Target; Count: longint; Value: longword);
var
  I: word;
begin
  if Count > 0 then
    for I := 0 to Count - 1 do plongword(@Target)[I] := Value;
end;

function comparebyte(const A, B; Count: longint): integer;
var
  I: word;
begin
  if Count > 0 then
    for I := 0 to Count - 1 do
      if pbyte(@A)[I] <> pbyte(@B)[I] then exit(2 * ord(pbyte(@A)[I] > pbyte(@B)[I]) - 1);
  Result := 0;
end;

{ ---- Strings. Into points to a length byte; From and Count are bare characters, which may lie inside it. ---- }

{ A join passes the length so far from part to part, and stores it at the end. These return the new length. }
function StringAppend(Into: pbyte; Capacity, Used: byte; From: pbyte; Count: byte): byte;
var
  I: byte;
begin
  Count := Lesser(Count, Capacity - Used);
  Result := Used + Count;
  if Count > 0 then
    for I := 0 to Count - 1 do Into[Used + 1 + I] := From[I];
end;

function StringAppendChar(Into: pbyte; Capacity, Used, Letter: byte): byte;
begin
  Result := Used;
  if Used >= Capacity then exit;
  inc(Result);
  Into[Result] := Letter;
end;

function StringPad(Into: pbyte; Capacity, Used, Width, Count: byte): byte;
begin
  Result := Used;
  while Count < Width do
  begin
    Result := StringAppendChar(Into, Capacity, Result, ord(' '));
    inc(Count);
  end;
end;

procedure StringPrependChar(Into: pbyte; Capacity, Letter: byte);
var
  I: byte;
begin
  I := Into^;
  if I < Capacity then inc(I);
  Into^ := I;
  if I = 0 then exit;
  for I := I - 1 downto 1 do Into[I + 1] := Into[I];
  Into[1] := Letter;
end;

procedure StringAssign(Into: pbyte; Capacity: byte; From: pbyte; Count: byte);
var
  I: byte;
begin
  Count := Lesser(Count, Capacity);
  Into^ := Count;
  for I := 1 to Count do Into[I] := From[I - 1];
end;

function StringEqual(A: pbyte; CountA: byte; B: pbyte; CountB: byte): boolean;
begin
  if CountA <> CountB then exit(false);
  while CountA > 0 do
  begin
    dec(CountA);
    if A[CountA] <> B[CountA] then exit(false);
  end;
  Result := true;
end;

function StringLess(A: pbyte; CountA: byte; B: pbyte; CountB: byte): boolean;
var
  I: byte;
begin
  I := 0;
  while (I < CountA) and (I < CountB) do
  begin
    if A[I] <> B[I] then exit(A[I] < B[I]);
    inc(I);
  end;
  Result := CountA < CountB;
end;

function StringFind(Part: pbyte; PartCount: byte; Text: pbyte; Count, Start: byte): byte;
var
  At: byte;
begin
  if (PartCount > 0) and (PartCount <= Count) and (Start > 0) then
    for At := Start to Count - PartCount + 1 do
      if (Text[At - 1] = Part^) and StringEqual(Part, PartCount, Text + (At - 1), PartCount) then exit(At);
  Result := 0;
end;

function StringFindChar(Letter: byte; Text: pbyte; Count, Start: byte): byte;
var
  At: byte;
begin
  if Start > 0 then
    for At := Start to Count do
      if Text[At - 1] = Letter then exit(At);
  Result := 0;
end;

{ An array of char that starts at 0 ends at its first #0. }
function CharsLength(Chars: pbyte; Size: byte): byte;
begin
  Result := 0;
  while (Result < Size) and (Chars[Result] <> 0) do inc(Result);
end;

procedure CharsAssign(Into: pbyte; Size: word; From: pbyte; Count: byte);
begin
  if Count > Size then Count := Size;
  MoveBytes(From, Into, Count);
  fillbyte(Into[Count], Size - Count, 0);
end;

function upcase(Letter: char): char;
begin
  if Letter in ['a'..'z'] then Result := chr(ord(Letter) - 32) else Result := Letter;
end;

function lowercase(Letter: char): char;
begin
  if Letter in ['A'..'Z'] then Result := chr(ord(Letter) + 32) else Result := Letter;
end;

function upcase(const Text: string): string;
var
  I: byte;
begin
  Result[0] := Text[0];
  for I := 1 to length(Text) do Result[I] := upcase(Text[I]);
end;

function lowercase(const Text: string): string;
var
  I: byte;
begin
  Result[0] := Text[0];
  for I := 1 to length(Text) do Result[I] := lowercase(Text[I]);
end;

procedure FormatBits(Into: pchar; Value: longint; Count, Bits: byte);
const
  Symbols: array[0..15] of char = '0123456789ABCDEF';
var
  I: byte;
begin
  Count := Lesser(Count, 32);
  Into^ := chr(Count);
  for I := Count downto 1 do
  begin
    Into[I] := Symbols[Value and (1 shl Bits - 1)];
    Value := Value shr Bits;
  end;
end;

function hexstr(Value: longint; Count: byte): string[32];
begin
  FormatBits(@Result, Value, Count, 4);
end;

function octstr(Value: longint; Count: byte): string[32];
begin
  FormatBits(@Result, Value, Count, 3);
end;

function binstr(Value: longint; Count: byte): string[32];
begin
  FormatBits(@Result, Value, Count, 1);
end;

function stringofchar(Letter: char; Count: longint): string;
begin
  setlength(Result, Count);
  fillbyte(Result[1], length(Result), ord(Letter));
end;

function space(Count: byte): string;
begin
  setlength(Result, Count);
  fillbyte(Result[1], Count, ord(' '));
end;

procedure setlength(var Text: openstring; Count: longint);
begin
  Text[0] := chr(Lesser(ClampToByte(Count), high(Text)));
end;

procedure delete(var Text: openstring; Index, Count: longint);
var
  Gap, At: byte;
begin
  if (Index < 1) or (Index > length(Text)) then exit;
  Gap := Lesser(ClampToByte(Count), length(Text) - byte(Index) + 1);
  dec(Text[0], Gap);
  for At := Index to length(Text) do Text[At] := Text[At + Gap];
end;

procedure insert(Part: string; var Text: openstring; Index: longint);
var
  Kept, Added, Moved: byte;
begin
  if Index < 1 then Index := 1;
  Kept := Lesser(ClampToByte(Index - 1), length(Text));
  Added := Lesser(length(Part), high(Text) - Kept);
  Moved := Lesser(length(Text) - Kept, high(Text) - Kept - Added);
  MoveBytes(@Text[Kept + 1], @Text[Kept + Added + 1], Moved);
  MoveBytes(@Part[1], @Text[Kept + 1], Added);
  Text[0] := chr(Kept + Added + Moved);
end;

{ ---- Numbers as text ---- }

{ Fills Digits from its start, and returns how many there are. Each digit is found by subtracting, in no more bytes
  than are left of the number. }
function FormatNumber(Magnitude: longword; IsNegative: boolean): byte; noinline;
const
  Powers: array[0..4] of longword = (100000, 1000000, 10000000, 100000000, 1000000000);
var
  Count, Places: byte;
  Digit: char;
  Rest: word;

  procedure PutDigit;
  begin
    Digits[Count] := Digit;
    if (Digit <> '0') or (Count > ord(IsNegative)) then inc(Count);
    Digit := '0';
  end;

  procedure TakeDigit(Power: word);
  begin
    while Rest >= Power do
    begin
      dec(Rest, Power);
      inc(Digit);
    end;
    PutDigit;
  end;

begin
  Digits[0] := '-';
  Count := ord(IsNegative);
  Digit := '0';
  if Magnitude > high(word) then
  begin
    Places := 0;
    while (Places <= high(Powers)) and (Magnitude >= Powers[Places]) do inc(Places);
    while Places > 0 do
    begin
      dec(Places);
      while Magnitude >= Powers[Places] do
      begin
        dec(Magnitude, Powers[Places]);
        inc(Digit);
      end;
      PutDigit;
    end;
    if Magnitude >= 50000 then
    begin
      dec(Magnitude, 50000);
      Digit := '5';
    end;
  end;
  Rest := Magnitude;
  if (Rest > high(byte)) or (Digit <> '0') or (Count > ord(IsNegative)) then
  begin
    TakeDigit(10000);
    TakeDigit(1000);
  end;
  TakeDigit(100);
  TakeDigit(10);
  Digits[Count] := chr(ord('0') + byte(Rest));
  Result := Count + 1;
end;

function FormattedDigits: pchar;
begin
  Result := @Digits;
end;

{ Each entry is a value's two bytes and then its name, as a string. An empty name ends the table. }
function MemberName(Table: pbyte; Value: word): pbyte; noinline;
begin
  while (Table[2] <> 0) and (pword(Table)^ <> Value) do inc(Table, Table[2] + 3);
  Result := Table + 2;
end;

function LongMemberName(Table: pbyte; Value: longword): pbyte; noinline;
begin
  while (Table[4] <> 0) and (plongword(Table)^ <> Value) do inc(Table, Table[4] + 5);
  Result := Table + 4;
end;

{ Returns 0, or the position of the first character that is wrong or makes the number too large. Most has every bit of
  the destination set. }
function ParseNumber(Text: pchar; Count: byte; Value: plongword; Most: longword; IsSigned: boolean): word;
var
  At, Radix, Digit: byte;
  IsNegative: boolean;
  Sum: longword;
begin
  Value^ := 0;
  At := 0;
  while (At < Count) and (Text[At] in [' ', #9]) do inc(At);
  IsNegative := (At < Count) and (Text[At] = '-');
  if (At < Count) and (Text[At] in ['+', '-']) then inc(At);
  Radix := 10;
  if (At + 1 < Count) and (Text[At] = '0') and (upcase(Text[At + 1]) = 'X') then inc(At);
  if At < Count then
    case Text[At] of
      '$', 'x', 'X': Radix := 16;
      '&': Radix := 8;
      '%': Radix := 2;
    end;
  if Radix <> 10 then inc(At);
  if (At >= Count) or (IsNegative and not IsSigned) then exit(At + 1);
  { In another radix a number is a pattern of bits, which may include the sign's. }
  if IsSigned and (Radix = 10) then Most := Most shr 1 + ord(IsNegative);
  Sum := 0;
  for At := At to Count - 1 do
  begin
    case upcase(Text[At]) of
      '0'..'9': Digit := ord(Text[At]) - ord('0');
      'A'..'F': Digit := ord(upcase(Text[At])) - ord('A') + 10;
    else
      Digit := 255;
    end;
    if (Digit >= Radix) or (Sum > (Most - Digit) div Radix) then exit(At + 1);
    Sum := Sum * Radix + Digit;
  end;
  if IsNegative then Value^ := -Sum else Value^ := Sum;
  Result := 0;
end;

{$I fixed.inc}

{ ---- write ---- }

procedure WriteChar(Letter: char);
begin
  TextPort := Letter;
end;

procedure WritePad(Width, Used: byte); noinline;
begin
  while Used < Width do
  begin
    TextPort := ' ';
    inc(Used);
  end;
end;

{ No text has over 255 characters, so the rest of a wider field is spaces. Returns what is left of Width. }
function WriteWideMargin(Width: word): byte; noinline;
begin
  while Width > 255 do
  begin
    TextPort := ' ';
    dec(Width);
  end;
  Result := Width;
end;

procedure WriteChars(From: pchar; Count: byte); noinline;
var
  I: byte;
begin
  if Count > 0 then
    for I := 0 to Count - 1 do TextPort := From[I];
end;

procedure WriteNumber(Magnitude: longword; IsNegative: boolean; Width: byte); noinline;
var
  Count: byte;
begin
  Count := FormatNumber(Magnitude, IsNegative);
  WritePad(Width, Count);
  WriteChars(@Digits, Count);
end;

procedure WriteSigned(Value: longint; Width: byte); noinline;
begin
  WriteNumber(abs(Value), Value < 0, Width);
end;

{ These take fewer bytes to call. }
procedure WriteByte(Value: byte); noinline;
begin
  WriteSigned(Value, 0);
end;

procedure WriteWord(Value: word); noinline;
begin
  WriteSigned(Value, 0);
end;

procedure WriteInteger(Value: integer); noinline;
begin
  WriteSigned(Value, 0);
end;

procedure Stop(Status: byte);
begin
  HaltPort := Status;
end;

{$I failure_screen.inc}

procedure runerror(Status: byte);
begin
  writeln('Runtime error ', Status);
  ShowFailure('RUNTIME ERROR', Status, Status);
  halt(Status);
end;

{ Returns where a string of any length can be built. See src/compiler/lower/string_stack.c. }
function OpenStackedString: pbyte; noinline;
begin
  if StackedBytes > sizeof(StackedStrings) - sizeof(string) then
  begin
    writeln('stack overflow: the recursion is too deep');
    halt(1);
  end;
  Result := @StackedStrings[StackedBytes];
end;

procedure CloseStackedString; noinline;
begin
  inc(StackedBytes, StackedStrings[StackedBytes] + 1);
end;

procedure DropStackedStrings(First: pbyte);
begin
  StackedBytes := word(First) - word(@StackedStrings);
end;

{ Starts the message of a failed check. }
procedure WritePlace(const Path: string; Line: longword; const Problem: string); noinline;
begin
  write(Path, ':', Line, ': ', Problem);
end;

{ ---- Sets of over 32 members. A set lacks every member that is past its size. ---- }

function SetByte(Members: pbyte; Size, At: byte): byte;
begin
  if At < Size then Result := Members[At] else Result := 0;
end;

procedure SetCopy(Into: pbyte; Size: byte; From: pbyte; FromSize: byte);
var
  I: byte;
begin
  for I := 0 to Size - 1 do Into[I] := SetByte(From, FromSize, I);
end;

procedure SetUnite(Into: pbyte; Size: byte; From: pbyte; FromSize: byte);
var
  I: byte;
begin
  for I := 0 to Size - 1 do Into[I] := Into[I] or SetByte(From, FromSize, I);
end;

procedure SetIntersect(Into: pbyte; Size: byte; From: pbyte; FromSize: byte);
var
  I: byte;
begin
  for I := 0 to Size - 1 do Into[I] := Into[I] and SetByte(From, FromSize, I);
end;

procedure SetSubtract(Into: pbyte; Size: byte; From: pbyte; FromSize: byte);
var
  I: byte;
begin
  for I := 0 to Size - 1 do Into[I] := Into[I] and not SetByte(From, FromSize, I);
end;

procedure SetToggle(Into: pbyte; Size: byte; From: pbyte; FromSize: byte);
var
  I: byte;
begin
  for I := 0 to Size - 1 do Into[I] := Into[I] xor SetByte(From, FromSize, I);
end;

function SetWithin(Part: pbyte; Size: byte; Whole: pbyte; WholeSize: byte): boolean;
var
  I: byte;
begin
  for I := 0 to Size - 1 do
    if Part[I] and not SetByte(Whole, WholeSize, I) <> 0 then exit(false);
  Result := true;
end;

{ The first is no smaller than the second. }
function SetEqual(A: pbyte; Size: byte; B: pbyte; SizeB: byte): boolean;
var
  I: byte;
begin
  for I := 0 to Size - 1 do
    if A[I] <> SetByte(B, SizeB, I) then exit(false);
  Result := true;
end;

function SetBit(Member: byte): byte; inline;
const
  Bits: array[0..7] of byte = (1, 2, 4, 8, 16, 32, 64, 128);
begin
  Result := Bits[Member and 7];
end;

{ Adds a member, or takes it out. }
procedure SetPut(Into: pbyte; Size, Member: byte; Adds: boolean);
var
  At: byte;
begin
  At := Member shr 3;
  if At >= Size then exit;
  if Adds then Into[At] := Into[At] or SetBit(Member) else Into[At] := Into[At] and not SetBit(Member);
end;

procedure SetPutRange(Into: pbyte; Size, First, Last: byte; Adds: boolean);
begin
  for First := First to Last do SetPut(Into, Size, First, Adds);
end;

{ ---- Bits ---- }

function rolbyte(Value: byte; Count: byte): byte;
begin
  Result := Value shl (Count and 7) or Value shr (-Count and 7);
end;

function rorbyte(Value: byte; Count: byte): byte;
begin
  Result := Value shr (Count and 7) or Value shl (-Count and 7);
end;

function rolword(Value: word; Count: byte): word;
begin
  Result := Value shl (Count and 15) or Value shr (-Count and 15);
end;

function rorword(Value: word; Count: byte): word;
begin
  Result := Value shr (Count and 15) or Value shl (-Count and 15);
end;

function roldword(Value: longword; Count: byte): longword;
begin
  Result := Value shl (Count and 31) or Value shr (-Count and 31);
end;

function rordword(Value: longword; Count: byte): longword;
begin
  Result := Value shr (Count and 31) or Value shl (-Count and 31);
end;

function popcnt(Value: longword): byte;
begin
  Result := 0;
  while Value <> 0 do
  begin
    Value := Value and (Value - 1);
    inc(Result);
  end;
end;

function swapendian(Value: word): word;
begin
  Result := swap(Value);
end;

function swapendian(Value: integer): integer;
begin
  Result := swap(Value);
end;

function swapendian(Value: longword): longword;
begin
  Result := longword(swap(lo(Value))) shl 16 or swap(hi(Value));
end;

{ ---- Random numbers ---- }

{ Limit times RandSeed, where that counts as a fraction of one. A small limit needs only its high half. }
function random(Limit: longword): longword;
var
  Middle: longword;
begin
  RandSeed := RandSeed * 134775813 + 1;
  Middle := longword(hi(RandSeed)) * lo(Limit);
  if hi(Limit) = 0 then exit(hi(Middle));
  Result := longword(hi(RandSeed)) * hi(Limit) + hi(Middle);
  Middle := lo(Middle) + longword(lo(RandSeed)) * hi(Limit);
  inc(Result, hi(Middle));
end;

function random(Limit: longint): longint;
begin
  if Limit < 0 then Result := -random(longword(-Limit)) else Result := random(longword(Limit));
end;

function random: shortfixed;
begin
  Result := random(256) / 256;
end;

procedure randomize;
begin
  RandSeed := swap(RandSeed) xor $9E3779B9;
end;

end.
