{ A sandbox toy: sand sinks, water spreads and fire eats wood; changed cells go on a list for redrawing. }
program Sandbox;
{$I ../port.inc}
const
  Width = 32;
  Height = 20;
  Air = 0;
  Water = 1;
  Grain = 2;
  Fire = 3;
  Wood = 4;
  Stone = 5;
  MaxDirty = 60;
var
  World: array[0..Width * Height - 1] of byte;
  Dirty: array[0..MaxDirty - 1] of word;
  DirtyCount, Noise, Step, N: byte;
  At: word;

function Coin: boolean;
begin
  Result := odd(Noise);
  Noise := Noise shr 1;
  if Result then Noise := Noise xor $B8;
end;

procedure Change(Where: word; Stuff: byte);
begin
  World[Where] := Stuff;
  if DirtyCount < MaxDirty then
  begin
    Dirty[DirtyCount] := $2080 + Where;
    inc(DirtyCount);
  end;
end;

{ Swaps two cells if the second holds something lighter. }
function Sink(From, Into: word): boolean;
var
  Heavy, Light: byte;
begin
  Heavy := World[From];
  Light := World[Into];
  Result := Light < Heavy;
  if Result then
  begin
    Change(Into, Heavy);
    Change(From, Light);
  end;
end;

procedure Burn(Here: word);
const
  Around: array[0..3] of shortint = (-Width, -1, 1, Width);
var
  I: byte;
  There: word;
begin
  for I := 0 to 3 do
  begin
    There := Here + Around[I];
    if (World[There] = Wood) and Coin then Change(There, Fire);
  end;
  if Coin then Change(Here, Air);
end;

procedure Settle;
var
  X, Y: byte;
  Here, Side: word;
begin
  DirtyCount := 0;
  for Y := Height - 2 downto 1 do
  begin
    Here := Y * Width;
    for X := 1 to Width - 2 do
    begin
      inc(Here);
      case World[Here] of
        Water, Grain:
          if not Sink(Here, Here + Width) then
          begin
            if Coin then Side := Here + 1 else Side := Here - 1;
            if not Sink(Here, Side + Width) and (World[Here] = Water) then Sink(Here, Side);
          end;
        Fire: Burn(Here);
      end;
    end;
  end;
end;

begin
  Noise := Rand or 1;
  for At := 0 to High(World) do
  begin
    N := Rand;
    if (At < Width) or (At >= Width * (Height - 1)) or ((At + 1) mod Width < 2) then World[At] := Stone
    else if (At shr 5 = 12) and (N < 200) then World[At] := Wood
    else if N < 40 then World[At] := 1 + N and 3;
  end;
  for Step := 1 to 12 do
  begin
    World[Width + 8 + Rand and 15] := Grain;
    StartCount;
    Settle;
    StopCount;
    for N := 1 to DirtyCount do MixWord(Dirty[N - 1]);
  end;
  for At := 0 to High(World) do Mix(World[At]);
  Finish;
end.
