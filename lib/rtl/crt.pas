{ Lets a Turbo Pascal program that only clears the screen, colours its text and waits run unchanged. Text goes to a
  stream, which has nothing to clear and no colours, and there is no keyboard or clock to wait for. }
unit crt;
{$mode objfpc}

interface

const
  { The colours of a PC's text. }
  Black = 0; Blue = 1; Green = 2; Cyan = 3; Red = 4; Magenta = 5; Brown = 6; LightGray = 7;
  DarkGray = 8; LightBlue = 9; LightGreen = 10; LightCyan = 11; LightRed = 12; LightMagenta = 13; Yellow = 14;
  White = 15; Blink = 128;

{ These do nothing. }
procedure ClrScr;
procedure ClrEol;
procedure TextColor(Color: byte);
procedure TextBackground(Color: byte);
procedure NormVideo;
procedure Delay(Milliseconds: word);
{ Gives Enter at once. }
function ReadKey: char;
{ Always true. }
function KeyPressed: boolean;

implementation

procedure ClrScr; begin end;
procedure ClrEol; begin end;
procedure TextColor(Color: byte); begin end;
procedure TextBackground(Color: byte); begin end;
procedure NormVideo; begin end;
procedure Delay(Milliseconds: word); begin end;

function ReadKey: char;
begin
  Result := #13;
end;

function KeyPressed: boolean;
begin
  Result := true;
end;

end.
