{ Turns time back: each frame's changes to the world are logged in a ring, and undone while a button is held. }
program Rewind;
{$I ../port.inc}
const
  WorldSize = 48;
  RingSize = 1024;
var
  World, Previous: array[0..WorldSize - 1] of byte;
  Ring: array[0..RingSize - 1] of byte;
  Head, Stored: word;
  Frame, N, At: byte;

procedure Push(Value: byte);
begin
  Ring[Head] := Value;
  Head := (Head + 1) mod RingSize;
  if Stored < RingSize then Inc(Stored);
end;

function Pop: byte;
begin
  Head := (Head + RingSize - 1) mod RingSize;
  Dec(Stored);
  Result := Ring[Head];
end;

procedure Log;
var
  I, Changes: byte;
begin
  Changes := 0;
  for I := 0 to WorldSize - 1 do
    if World[I] <> Previous[I] then
    begin
      Push(Previous[I]);
      Push(I);
      Previous[I] := World[I];
      Inc(Changes);
    end;
  Push(Changes);
end;

procedure Undo;
var
  Changes, I: byte;
begin
  if Stored = 0 then Exit;
  Changes := Pop;
  if Stored < Changes * 2 then
  begin
    Stored := 0;
    Exit;
  end;
  while Changes > 0 do
  begin
    I := Pop;
    World[I] := Pop;
    Previous[I] := World[I];
    Dec(Changes);
  end;
end;

begin
  for Frame := 0 to 199 do
  begin
    if Frame and 63 < 44 then
    begin
      for N := 1 to 14 do
      begin
        At := Rand mod WorldSize;
        World[At] := Rand;
      end;
      StartCount;
      Log;
      StopCount;
    end
    else
    begin
      StartCount;
      Undo;
      StopCount;
      for N := 0 to WorldSize - 1 do Mix(World[N]);
    end;
    MixWord(Stored);
  end;
  Finish;
end.
