{ Paints rectangles of palette numbers into a copy of the attribute table and packs the changed runs for upload. }
program Attribs;
{$I ../port.inc}
const
  Masks: array[0..3] of byte = ($03, $0C, $30, $C0);
  Spread: array[0..3] of byte = ($00, $55, $AA, $FF);
var
  Shadow: array[0..63] of byte;
  Dirty: array[0..63] of boolean;
  Packet: array[0..159] of byte;
  Used, Pass, N, Left, Top, Wide, Tall, Pal: byte;

procedure SetPalette(X, Y, Palette: byte);
var
  At, Mask, Value: byte;
begin
  At := (Y shr 1) * 8 + X shr 1;
  Mask := Masks[(Y and 1) * 2 + (X and 1)];
  Value := (Shadow[At] and not Mask) or (Spread[Palette] and Mask);
  if Value <> Shadow[At] then
  begin
    Shadow[At] := Value;
    Dirty[At] := true;
  end;
end;

procedure Paint(X0, Y0, W, H, Palette: byte);
var
  X, Y: byte;
begin
  for Y := Y0 to Y0 + H - 1 do
    for X := X0 to X0 + W - 1 do
      SetPalette(X and 15, Y, Palette);
end;

procedure Put(Value: byte);
begin
  Packet[Used] := Value;
  Inc(Used);
end;

procedure Flush;
var
  At, CountAt: byte;
begin
  Used := 0;
  At := 0;
  while At < 64 do
    if Dirty[At] then
    begin
      Put(Hi(word($23C0 + At)));
      Put(Lo(word($23C0 + At)));
      CountAt := Used;
      Put(0);
      repeat
        Put(Shadow[At]);
        Dirty[At] := false;
        Inc(At);
      until (At = 64) or not Dirty[At];
      Packet[CountAt] := Used - CountAt - 1;
    end
    else
      Inc(At);
  Put($FF);
end;

begin
  for Pass := 1 to 60 do
  begin
    Left := Rand and 15;
    Top := Rand and 7;
    Wide := Rand and 7 + 2;
    Tall := Rand and 7 + 1;
    Pal := Rand and 3;
    StartCount;
    Paint(Left, Top, Wide, Tall, Pal);
    Flush;
    StopCount;
    for N := 0 to Used - 1 do Mix(Packet[N]);
  end;
  Finish;
end.
