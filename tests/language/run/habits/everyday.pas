{ Ordinary Pascal that is easy to overlook. }
program Everyday;
{$mode objfpc}{$packset 1}{$packenum 1}
uses Math, SysUtils;
const
  Widest = Max(3, 5);
  Primes: array of byte = (2, 3, 5, 7);
  Slope = round(100 * sin(DegToRad(30))) + round(RadToDeg(arctan2(1, -1))) + round(log2(8));
type
  TFlags = set of 0..7;
  TPair = packed record Lower, Upper: byte end;
  TKind = (Small, Large);
{$scopedenums on}
  TDoor = (Open, Shut);
  TEye = (Shut, Open);
var
  Row: array[1..Widest] of byte;
  Flags: TFlags;
  Kind: TKind;
  W: word;
  P: pbyte;
  Fraction: boolean;

{$J+}
function Next: byte;
const
  Calls: byte = 10;
  Steps: array[0..1] of byte = (1, 2);
begin
  inc(Calls, Steps[Calls and 1]);
  Result := Calls;
end;

procedure Step(var N: byte); overload; begin inc(N) end;
procedure Step(var N: word); overload; begin inc(N, 2) end;

begin
  writeln(Next, ' ', Next, ' ', Next);
  writeln(length(Primes), ' ', Primes[3], ' ', Slope, ' ', sizeof(TPair.Upper), ' ', Math.Floor(2.5), ' ', upcase('q'));
  writeln(ord(TDoor.Shut), ord(TEye.Shut));
  Flags := TFlags(byte(5));
  W := 258;
  writeln(byte(Flags + [1]), ' ', TPair(word(W + 1)).Lower, ' ', SwapEndian(W));
  Step(byte(Kind));
  Step(W);
  Row[2] := 9;
  P := @Row;
  writeln(Kind, ' ', (1 + P)^, ' ', CompareMem(@Row[3], @Row[4], 2), ' ', StrLen('four'), StrPas('!'));
  Fraction := (random < 1) and (random >= 0);
  writeln(Fraction, ' ', RandomRange(7, 8));
end.
