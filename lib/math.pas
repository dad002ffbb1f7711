{ The whole-number part of Free Pascal's Math. }
unit math;
{$mode objfpc}

interface

function Min(A, B: longint): longint; inline;
function Max(A, B: longint): longint; inline;
function Sign(Value: longint): shortint; inline;
function InRange(Value, Least, Most: longint): boolean; inline;
function EnsureRange(Value, Least, Most: longint): longint; inline;
function IfThen(Condition: boolean; IfTrue: longint; IfFalse: longint = 0): longint; inline;

implementation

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
