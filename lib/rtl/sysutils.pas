{ The part of Free Pascal's SysUtils that needs no heap. }
unit sysutils;
{$mode objfpc}

interface

type
  TSysCharSet = set of char;
  TReplaceFlags = set of (rfReplaceAll, rfIgnoreCase);

{ A number in decimal. }
function IntToStr(Value: longint): string[11]; overload;
function IntToStr(Value: anyinteger): string[11]; overload;
{ A number with a fraction, with as few decimals as it needs. }
function FloatToStr(Value: fixed): string[10];
{ A number in hexadecimal, with at least Digits digits. }
function IntToHex([wraps] Value: longint; Digits: byte): string[32];
{ '-1' or '0'; with UseWords 'True' or 'False'; or one of two texts. }
function BoolToStr(Value: boolean; UseWords: boolean = false): string[5]; overload;
function BoolToStr(Value: boolean; const IfTrue, IfFalse: string): string; overload;
{ The number that Text spells. If there is none, these give false and Fallback. }
function TryStrToInt(const Text: string; out Value: longint): boolean;
function StrToIntDef(const Text: string; Fallback: longint): longint;
{ Stops the program if Text is no number. }
function StrToInt(const Text: string): longint;
{ With A to Z for a to z. }
function UpperCase(const Text: string): string;
{ Without spaces and control characters at both ends, or at one. }
function Trim(const Text: string): string;
function TrimLeft(const Text: string): string;
function TrimRight(const Text: string): string;
{ The first Count characters, or the last. }
function LeftStr(const Text: string; Count: longint): string;
function RightStr(const Text: string; Count: longint): string;
{ Less than, equal to or above zero, as A is to B. }
function CompareStr(const A, B: string): integer;
{ These two ignore letter case. }
function CompareText(const A, B: string): integer;
function SameText(const A, B: string): boolean;
{ Text with NewPart in place of the first OldPart, or of all. }
function StringReplace(const Text, OldPart, NewPart: string; Flags: TReplaceFlags): string;
{ In apostrophes, as a literal. }
function QuotedStr(const Text: string): string;
{ The same as: Letter in Letters. }
function CharInSet(Letter: char; const Letters: TSysCharSet): boolean;
{ Whether Count bytes are the same in both places. }
function CompareMem(A, B: pointer; Count: longint): boolean;
{ The characters before the first #0: how many there are, and as a string. }
function StrLen(Text: pchar): word;
function StrPas(Text: pchar): string;
{ Whether February has 29 days. }
function IsLeapYear(Year: longint): boolean;

implementation

function IntToStr(Value: longint): string[11];
begin
  str(Value, Result);
end;

function IntToStr(Value: anyinteger): string[11];
begin
  str(Value, Result);
end;

function FloatToStr(Value: fixed): string[10];
begin
  if frac(Value) = 0 then str(trunc(Value), Result) else str(Value, Result);
end;

function IntToHex(Value: longint; Digits: byte): string[32];
begin
  if Digits = 0 then Digits := 1;
  while (Digits < 8) and (Value shr (4 * Digits) <> 0) do inc(Digits);
  Result := hexstr(Value, Digits);
end;

function BoolToStr(Value: boolean; UseWords: boolean): string[5];
const
  Words: array[boolean, boolean] of string[5] = (('0', '-1'), ('False', 'True'));
begin
  Result := Words[UseWords, Value];
end;

function BoolToStr(Value: boolean; const IfTrue, IfFalse: string): string;
begin
  if Value then Result := IfTrue else Result := IfFalse;
end;

function TryStrToInt(const Text: string; out Value: longint): boolean;
var
  Fault: word;
begin
  val(Text, Value, Fault);
  Result := Fault = 0;
end;

function StrToIntDef(const Text: string; Fallback: longint): longint;
begin
  if not TryStrToInt(Text, Result) then Result := Fallback;
end;

function StrToInt(const Text: string): longint;
begin
  if TryStrToInt(Text, Result) then exit;
  writeln('StrToInt: "', Text, '" is not a number');
  runerror(1);
end;

function UpperCase(const Text: string): string;
begin
  Result := upcase(Text);
end;

function LeadingBlanks(const Text: string): byte;
begin
  Result := 0;
  while (Result < length(Text)) and (Text[Result + 1] <= ' ') do inc(Result);
end;

function TrimmedLength(const Text: string): byte;
begin
  Result := length(Text);
  while (Result > 0) and (Text[Result] <= ' ') do dec(Result);
end;

function Trim(const Text: string): string;
begin
  Result := copy(copy(Text, 1, TrimmedLength(Text)), LeadingBlanks(Text) + 1);
end;

function TrimLeft(const Text: string): string;
begin
  Result := copy(Text, LeadingBlanks(Text) + 1);
end;

function TrimRight(const Text: string): string;
begin
  Result := copy(Text, 1, TrimmedLength(Text));
end;

function LeftStr(const Text: string; Count: longint): string;
begin
  Result := copy(Text, 1, Count);
end;

function RightStr(const Text: string; Count: longint): string;
begin
  if Count >= length(Text) then Result := Text else Result := copy(Text, length(Text) - Count + 1, Count);
end;

function Compare(const A, B: string; IgnoresCase: boolean): integer;
var
  I: byte;
begin
  for I := 1 to length(A) do
  begin
    if I > length(B) then break;
    if IgnoresCase then Result := ord(upcase(A[I])) - ord(upcase(B[I])) else Result := ord(A[I]) - ord(B[I]);
    if Result <> 0 then exit;
  end;
  Result := length(A) - length(B);
end;

function CompareStr(const A, B: string): integer;
begin
  Result := Compare(A, B, false);
end;

function CompareText(const A, B: string): integer;
begin
  Result := Compare(A, B, true);
end;

function SameText(const A, B: string): boolean;
begin
  Result := Compare(A, B, true) = 0;
end;

function StringReplace(const Text, OldPart, NewPart: string; Flags: TReplaceFlags): string;
var
  At: word;
  IsDone: boolean;
begin
  Result := '';
  IsDone := OldPart = '';
  At := 1;
  while At <= length(Text) do
    if not IsDone and (Compare(copy(Text, At, length(OldPart)), OldPart, rfIgnoreCase in Flags) = 0) then
    begin
      Result := Result + NewPart;
      inc(At, length(OldPart));
      IsDone := not (rfReplaceAll in Flags);
    end
    else
    begin
      Result := Result + Text[At];
      inc(At);
    end;
end;

function QuotedStr(const Text: string): string;
begin
  Result := '''' + StringReplace(Text, '''', '''''', [rfReplaceAll]) + '''';
end;

function CharInSet(Letter: char; const Letters: TSysCharSet): boolean;
begin
  Result := Letter in Letters;
end;

function IsLeapYear(Year: longint): boolean;
begin
  Result := (Year mod 4 = 0) and ((Year mod 100 <> 0) or (Year mod 400 = 0));
end;

function CompareMem(A, B: pointer; Count: longint): boolean;
begin
  Result := comparebyte(A^, B^, Count) = 0;
end;

function StrLen(Text: pchar): word;
begin
  Result := 0;
  while Text[Result] <> #0 do inc(Result);
end;

function StrPas(Text: pchar): string;
begin
  Result := Text;
end;

end.
