{ The most used part of Free Pascal's Math. Floor, Ceil and Power need no unit here. }
unit math;
{$mode objfpc}

interface

{ The lesser of two numbers, and the greater. }
function Min(A, B: longint): longint; inline; overload;
function Min(A, B: anyinteger): anyinteger; inline; overload;
function Min(A, B: fixed): fixed; inline; overload;
function Max(A, B: longint): longint; inline; overload;
function Max(A, B: anyinteger): anyinteger; inline; overload;
function Max(A, B: fixed): fixed; inline; overload;
{ -1, 0 or 1. }
function Sign(Value: longint): shortint; inline; overload;
function Sign(Value: anyinteger): shortint; inline; overload;
function Sign(Value: fixed): shortint; inline; overload;
{ Whether Value is from Least to Most. }
function InRange(Value, Least, Most: longint): boolean; inline; overload;
function InRange(Value, Least, Most: anyinteger): boolean; inline; overload;
function InRange(Value, Least, Most: fixed): boolean; inline; overload;
{ The nearest number from Least to Most. }
function EnsureRange(Value, Least, Most: longint): longint; inline; overload;
function EnsureRange(Value, Least, Most: anyinteger): anyinteger; inline; overload;
function EnsureRange(Value, Least, Most: fixed): fixed; inline; overload;
{ One of two numbers. Both are worked out. }
function IfThen(Condition: boolean; IfTrue: longint; IfFalse: longint = 0): longint; inline; overload;
function IfThen(Condition: boolean; IfTrue: anyinteger): anyinteger; inline; overload;
function IfThen(Condition: boolean; IfTrue: fixed): fixed; inline; overload;
function IfThen(Condition: boolean; IfTrue, IfFalse: anyinteger): anyinteger; inline; overload;
function IfThen(Condition: boolean; IfTrue, IfFalse: fixed): fixed; inline; overload;
{ The least of several numbers, and the greatest. }
function MinValue(const Values: array of longint): longint; overload;
function MinValue(const Values: array of integer): integer; overload;
function MinValue(const Values: array of longword): longword; overload;
function MaxValue(const Values: array of longint): longint; overload;
function MaxValue(const Values: array of integer): integer; overload;
function MaxValue(const Values: array of longword): longword; overload;
{ A number from the lesser of the two to just below the greater. }
function RandomRange(First, Past: longint): longint; inline;
{ Both results of a division. }
procedure DivMod(Dividend, Divisor: longint; out Quotient, Remainder: longint); overload;
procedure DivMod(Dividend, Divisor: longint; out Quotient, Remainder: word); overload;
procedure DivMod(Dividend, Divisor: longint; out Quotient, Remainder: integer); overload;
procedure DivMod(Dividend, Divisor: anyinteger; out Quotient, Remainder: longint); overload;
procedure DivMod(Dividend, Divisor: anyinteger; out Quotient, Remainder: longword); overload;
procedure DivMod(Dividend, Divisor: anyinteger; out Quotient, Remainder: word); overload;

implementation

function MinValue(const Values: array of longint): longint;
var
  Value: longint;
begin
  Result := high(longint);
  for Value in Values do Result := Min(Result, Value);
end;

function MinValue(const Values: array of integer): integer;
var
  Value: integer;
begin
  Result := high(integer);
  for Value in Values do Result := Min(Result, Value);
end;

function MinValue(const Values: array of longword): longword;
var
  Value: longword;
begin
  Result := high(longword);
  for Value in Values do Result := Min(Result, Value);
end;

function MaxValue(const Values: array of longint): longint;
var
  Value: longint;
begin
  Result := low(longint);
  for Value in Values do Result := Max(Result, Value);
end;

function MaxValue(const Values: array of integer): integer;
var
  Value: integer;
begin
  Result := low(integer);
  for Value in Values do Result := Max(Result, Value);
end;

function MaxValue(const Values: array of longword): longword;
var
  Value: longword;
begin
  Result := low(longword);
  for Value in Values do Result := Max(Result, Value);
end;

procedure DivMod(Dividend, Divisor: longint; out Quotient, Remainder: longint);
begin
  Quotient := Dividend div Divisor;
  Remainder := Dividend mod Divisor;
end;

procedure DivMod(Dividend, Divisor: anyinteger; out Quotient, Remainder: longint);
begin
  Quotient := Dividend div Divisor;
  Remainder := Dividend mod Divisor;
end;

procedure DivMod(Dividend, Divisor: anyinteger; out Quotient, Remainder: longword);
begin
  Quotient := Dividend div Divisor;
  Remainder := Dividend mod Divisor;
end;

procedure DivMod(Dividend, Divisor: longint; out Quotient, Remainder: word);
begin
  Quotient := Dividend div Divisor;
  Remainder := Dividend mod Divisor;
end;

procedure DivMod(Dividend, Divisor: anyinteger; out Quotient, Remainder: word);
begin
  Quotient := Dividend div Divisor;
  Remainder := Dividend mod Divisor;
end;

procedure DivMod(Dividend, Divisor: longint; out Quotient, Remainder: integer);
begin
  Quotient := Dividend div Divisor;
  Remainder := Dividend mod Divisor;
end;

function Min(A, B: longint): longint;
begin
  if A < B then Result := A else Result := B;
end;

function Min(A, B: anyinteger): anyinteger;
begin
  if A < B then Result := A else Result := B;
end;

function Min(A, B: fixed): fixed;
begin
  if A < B then Result := A else Result := B;
end;

function Max(A, B: longint): longint;
begin
  if A > B then Result := A else Result := B;
end;

function Max(A, B: anyinteger): anyinteger;
begin
  if A > B then Result := A else Result := B;
end;

function Max(A, B: fixed): fixed;
begin
  if A > B then Result := A else Result := B;
end;

function Sign(Value: longint): shortint;
begin
  Result := ord(Value > 0) - ord(Value < 0);
end;

function Sign(Value: anyinteger): shortint;
begin
  Result := ord(Value > 0) - ord(Value < 0);
end;

function Sign(Value: fixed): shortint;
begin
  Result := ord(Value > 0) - ord(Value < 0);
end;

function InRange(Value, Least, Most: longint): boolean;
begin
  Result := (Value >= Least) and (Value <= Most);
end;

function InRange(Value, Least, Most: anyinteger): boolean;
begin
  Result := (Value >= Least) and (Value <= Most);
end;

function InRange(Value, Least, Most: fixed): boolean;
begin
  Result := (Value >= Least) and (Value <= Most);
end;

function EnsureRange(Value, Least, Most: longint): longint;
begin
  Result := Min(Max(Value, Least), Most);
end;

function EnsureRange(Value, Least, Most: anyinteger): anyinteger;
begin
  Result := Min(Max(Value, Least), Most);
end;

function EnsureRange(Value, Least, Most: fixed): fixed;
begin
  Result := Min(Max(Value, Least), Most);
end;

function IfThen(Condition: boolean; IfTrue, IfFalse: longint): longint;
begin
  if Condition then Result := IfTrue else Result := IfFalse;
end;

function IfThen(Condition: boolean; IfTrue, IfFalse: anyinteger): anyinteger;
begin
  if Condition then Result := IfTrue else Result := IfFalse;
end;

function IfThen(Condition: boolean; IfTrue, IfFalse: fixed): fixed;
begin
  if Condition then Result := IfTrue else Result := IfFalse;
end;

function IfThen(Condition: boolean; IfTrue: anyinteger): anyinteger;
begin
  Result := IfThen(Condition, IfTrue, 0);
end;

function IfThen(Condition: boolean; IfTrue: fixed): fixed;
begin
  Result := IfThen(Condition, IfTrue, 0);
end;

function RandomRange(First, Past: longint): longint;
begin
  Result := Min(First, Past) + random(longword(abs(Past - First)));
end;

end.
