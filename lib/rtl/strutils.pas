{ The most used part of Free Pascal's StrUtils. }
unit strutils;
{$mode objfpc}

interface

{ Text backwards. }
function ReverseString(const Text: string): string;
{ Text, Count times over. }
function DupeString(const Text: string; Count: longint): string;
{ The same as copy. }
function MidStr(const Text: string; Start, Count: longint): string;
{ Add spaces before or after Text, until it has Width characters. }
function PadLeft(const Text: string; Width: longint): string;
function PadRight(const Text: string; Width: longint): string;
{ The same as pos. }
function PosEx(const Part, Text: string; Start: longint = 1): byte;
{ One of two texts. Both are worked out. }
function IfThen(Condition: boolean; const IfTrue: string; const IfFalse: string = ''): string; overload;

implementation

function ReverseString(const Text: string): string;
var
  I: byte;
begin
  Result[0] := Text[0];
  for I := 1 to length(Text) do Result[I] := Text[length(Text) + 1 - I];
end;

function DupeString(const Text: string; Count: longint): string;
begin
  Result := '';
  if Count > 255 then Count := 255;
  for Count := Count downto 1 do Result := Result + Text;
end;

function MidStr(const Text: string; Start, Count: longint): string;
begin
  Result := copy(Text, Start, Count);
end;

function PadLeft(const Text: string; Width: longint): string;
begin
  Result := stringofchar(' ', Width - length(Text)) + Text;
end;

function PadRight(const Text: string; Width: longint): string;
begin
  Result := Text + stringofchar(' ', Width - length(Text));
end;

function PosEx(const Part, Text: string; Start: longint): byte;
begin
  Result := pos(Part, Text, Start);
end;

function IfThen(Condition: boolean; const IfTrue, IfFalse: string): string;
begin
  if Condition then Result := IfTrue else Result := IfFalse;
end;

end.
