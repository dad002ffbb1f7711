{ Fixed-point numbers, as counts of 256ths. }

var
  FixedText: string[29]; [per_context];

{ A * 256 div B. With MarksRemainder it is odd unless it is exact, so it is never taken for a half or a whole number. }
function FixedQuotient(A, B: longint; MarksRemainder: boolean): longint;
var
  Divisor, Rest: longword;
  Bit: byte;
begin
  Divisor := abs(B);
  Rest := abs(A);
  Result := longint(Rest div Divisor);
  Rest := Rest mod Divisor;
  for Bit := 1 to 8 do
  begin
    Result := Result shl 1;
    Rest := Rest shl 1;
    if Rest >= Divisor then
    begin
      dec(Rest, Divisor);
      inc(Result);
    end;
  end;
  if MarksRemainder and (Rest <> 0) then Result := Result or 1;
  if (A < 0) <> (B < 0) then Result := -Result;
end;

{ The square root, to MoreBits bits after the point, found a bit at a time as on paper. }
function FixedRoot(Value: longword; MoreBits: byte): longint;
var
  Rest, Trial: longword;
  Bit: byte;
begin
  Result := 0;
  Rest := 0;
  {$bound 24}
  for Bit := 1 to 16 + MoreBits do
  begin
    Rest := Rest shl 2 or Value shr 30;
    Value := Value shl 2;
    Result := Result shl 1;
    Trial := longword(Result) shl 1 or 1;
    if Rest >= Trial then
    begin
      dec(Rest, Trial);
      inc(Result);
    end;
  end;
end;

{ Three decimals tell all 256ths apart, and most need fewer. }
function FewestDecimals(Fraction: byte): byte;
var
  Scale, Decimals: byte;
begin
  Scale := 10;
  for Decimals := 1 to 2 do
  begin
    if ((Fraction * Scale + 128) shr 8 * 256 + Scale shr 1) div Scale = Fraction then exit(Decimals);
    Scale := 100;
  end;
  Result := 3;
end;

{ With 0 to 20 decimals, or for 255 with as few as give the same number when they are read back. }
function FormatFixed(Count: longint; Decimals: byte): pbyte; noinline;
var
  Whole: longword;
  Rest: word;
  At: byte;
  Fraction: array[1..20] of char;
begin
  Whole := longword(abs(Count)) shr 8;
  Rest := byte(abs(Count));
  if Decimals = 255 then Decimals := FewestDecimals(Rest);
  for At := 1 to Decimals do
  begin
    Rest := lo(Rest) * 10;
    Fraction[At] := chr(ord('0') + hi(Rest));
  end;
  if lo(Rest) >= 128 then
  begin
    At := Decimals;
    while (At > 0) and (Fraction[At] = '9') do
    begin
      Fraction[At] := '0';
      dec(At);
    end;
    if At > 0 then inc(Fraction[At]) else inc(Whole);
  end;
  Result := @FixedText;
  StringAssign(Result, high(FixedText), @Digits, FormatNumber(Whole, Count < 0));
  if Decimals > 0 then pbyte(Result)^ := StringAppendChar(Result, high(FixedText), length(FixedText), ord('.'));
  pbyte(Result)^ := StringAppend(Result, high(FixedText), length(FixedText), @Fraction, Decimals);
end;

{ As ParseNumber, for digits with a point. It rounds to the nearest 256th, and a half away from zero. }
function ParseFixed(Text: pchar; Count: byte; Value: plongint; Most: longword): word;
var
  First, Point, At: byte;
  IsNegative: boolean;
  Whole: longword;
  Halves: word; // of a 256th
begin
  Value^ := 0;
  First := 0;
  while (First < Count) and (Text[First] in [' ', #9]) do inc(First);
  IsNegative := (First < Count) and (Text[First] = '-');
  if (First < Count) and (Text[First] in ['+', '-']) then inc(First);
  Most := Most shr 1 + ord(IsNegative);
  Whole := 0;
  Point := First;
  while (Point < Count) and (Text[Point] in ['0'..'9']) do
  begin
    Whole := Whole * 10 + ord(Text[Point]) - ord('0');
    inc(Point);
    if Whole > Most shr 8 then exit(Point);
  end;
  if (Point < Count) and (Text[Point] <> '.') or (Point = First) and (Point + 1 >= Count) then exit(Point + 1);
  Halves := 0;
  Result := 0;
  if Point + 1 < Count then
    for At := Count - 1 downto Point + 1 do
      if Text[At] in ['0'..'9'] then
        Halves := (Halves + (ord(Text[At]) - ord('0')) * 512) div 10
      else
        Result := At + 1;
  Whole := Whole shl 8 + (Halves + 1) shr 1;
  if (Result = 0) and (Whole > Most) then Result := Count;
  if Result <> 0 then exit;
  if IsNegative then Value^ := -Whole else Value^ := Whole;
end;
