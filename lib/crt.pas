{ Lets a Turbo Pascal program that only clears the screen and waits for a key run unchanged. Text goes to a stream,
  which has nothing to clear, and there is no keyboard to wait for. }
unit crt;
{$mode objfpc}

interface

{ Does nothing. }
procedure ClrScr;
{ Gives Enter at once. }
function ReadKey: char;
{ Always true. }
function KeyPressed: boolean;

implementation

procedure ClrScr;
begin
end;

function ReadKey: char;
begin
  Result := #13;
end;

function KeyPressed: boolean;
begin
  Result := true;
end;

end.
