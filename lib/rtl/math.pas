{ The whole-number part of Free Pascal's Math. }
unit math;
{$mode objfpc}

interface

{ The lesser of two numbers, and the greater. }
function Min(A, B: longint): longint; inline;
function Max(A, B: longint): longint; inline;
{ -1, 0 or 1. }
function Sign(Value: longint): shortint; inline;
{ Whether Value is from Least to Most. }
function InRange(Value, Least, Most: longint): boolean; inline;
{ The nearest number from Least to Most. }
function EnsureRange(Value, Least, Most: longint): longint; inline;
{ One of two numbers. Both are worked out. }
function IfThen(Condition: boolean; IfTrue: longint; IfFalse: longint = 0): longint; inline; overload;
{ The least of several numbers, and the greatest. }
function MinValue(const Values: array of longint): longint;
function MaxValue(const Values: array of longint): longint;
{ Both results of a division. }
procedure DivMod(Dividend, Divisor: longint; out Quotient, Remainder: longint); overload;
procedure DivMod(Dividend: longint; Divisor: word; out Quotient, Remainder: word); overload;
procedure DivMod(Dividend: longint; Divisor: word; out Quotient, Remainder: integer); overload;

implementation

function MinValue(const Values: array of longint): longint;
var
  Value: longint;
begin
  Result := high(longint);
  for Value in Values do Result := Min(Result, Value);
end;

function MaxValue(const Values: array of longint): longint;
var
  Value: longint;
begin
  Result := low(longint);
  for Value in Values do Result := Max(Result, Value);
end;

procedure DivMod(Dividend, Divisor: longint; out Quotient, Remainder: longint);
begin
  Quotient := Dividend div Divisor;
  Remainder := Dividend mod Divisor;
end;

procedure DivMod(Dividend: longint; Divisor: word; out Quotient, Remainder: word);
begin
  Quotient := Dividend div Divisor;
  Remainder := Dividend mod Divisor;
end;

procedure DivMod(Dividend: longint; Divisor: word; out Quotient, Remainder: integer);
begin
  Quotient := Dividend div Divisor;
  Remainder := Dividend mod Divisor;
end;

function Min(A, B: longint): longint;
begin
  if A < B then Result := A else Result := B;
end;

function Max(A, B: longint): longint;
begin
  if A > B then Result := A else Result := B;
end;

function Sign(Value: longint): shortint;
begin
  Result := ord(Value > 0) - ord(Value < 0);
end;

function InRange(Value, Least, Most: longint): boolean;
begin
  Result := (Value >= Least) and (Value <= Most);
end;

function EnsureRange(Value, Least, Most: longint): longint;
begin
  Result := Min(Max(Value, Least), Most);
end;

function IfThen(Condition: boolean; IfTrue, IfFalse: longint): longint;
begin
  if Condition then Result := IfTrue else Result := IfFalse;
end;

end.
