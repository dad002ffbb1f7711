{ Unpacks a level from LZSS: flag bits choose between a literal and a copy from earlier output. }
program Lzss;
{$I ../port.inc}

const
  LevelSize = 600;

var
  Source: array[0..499] of byte;
  Level: array[0..LevelSize + 9] of byte;
  N: word;
  Pass: byte;

procedure Unpack;
var
  From, Dest, Earlier: word;
  Flags, Bits, Code, I: byte;
begin
  for Dest := 0 to 31 do Level[Dest] := 0;
  From := 0;
  Dest := 32;
  Bits := 0;
  Flags := 0;
  while Dest < LevelSize do
  begin
    if Bits = 0 then
    begin
      Flags := Source[From];
      inc(From);
      Bits := 8;
    end;
    Code := Source[From];
    inc(From);
    if odd(Flags) then
    begin
      Level[Dest] := Code;
      inc(Dest);
    end
    else
    begin
      Earlier := Dest - 1 - (Code shr 3);
      for I := 0 to (Code and 7) + 1 do
      begin
        Level[Dest] := Level[Earlier + I];
        inc(Dest);
      end;
    end;
    Flags := Flags shr 1;
    dec(Bits);
  end;
end;

begin
  for Pass := 1 to 4 do
  begin
    for N := 0 to high(Source) do Source[N] := Rand;
    StartCount;
    Unpack;
    StopCount;
    for N := 0 to LevelSize - 1 do Mix(Level[N]);
  end;
  Finish;
end.
