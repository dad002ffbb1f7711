{ Brightness, fades and colour cycles. The NMI steps them after its last PPU access. }

type
  TCycle = record
    First, Last: byte;
    Period: byte;  // 0 when stopped
    Age: byte;
  end;

var
  FadeTarget: shortint;
  FadePeriod: byte;
  FadeTimer: byte;  // 0 when there is no fade
  Cycles: array[0..7] of TCycle;

function LimitLevel(Level: shortint): shortint; inline;
begin
  if Level < -4 then Result := -4 else if Level > 4 then Result := 4 else Result := Level;
end;

procedure ShadeAll;
var
  Entry: byte;
begin
  for Entry := 0 to 31 do
    if (Entry = 0) or (Entry and 3 <> 0) then Shown[Entry] := Shade(Drawn[Entry]);
end;

procedure ChangeBrightness(Level: shortint);
begin
  Hold;
  Brightness := Level;
  BrightnessRows := byte(byte(Level) shl 4);
  ShadeAll;
  if not Publish(AllPalettes) then ShadeAll;
  Release;
end;

procedure set_brightness(Level: -4..4);
begin
  if HasFades then FadeTimer := 0;
  ChangeBrightness(LimitLevel(Level));
end;

procedure StepFade;
begin
  if Brightness = FadeTarget then exit;
  if Brightness < FadeTarget then
    ChangeBrightness(shortint(Brightness + 1))
  else
    ChangeBrightness(shortint(Brightness - 1));
  FadeTimer := FadePeriod;
end;

procedure start_fade(Level: -4..4; FramesPerStep: byte);
begin
  if FramesPerStep = 0 then
  begin
    set_brightness(Level);
    exit;
  end;
  { Asking again for the fade that is going must not hurry it. }
  FadePeriod := FramesPerStep;
  if (FadeTimer <> 0) and (FadeTarget = LimitLevel(Level)) then exit;
  FadeTimer := 0;
  FadeTarget := LimitLevel(Level);
  StepFade;
end;

function fading: boolean;
begin
  Result := FadeTimer <> 0;
end;

procedure fade_to(Level: -4..4; FramesPerStep: byte);
begin
  if used_before_run(fade_to) and not IsRunning then FramesPerStep := 0;
  start_fade(Level, FramesPerStep);
  while fading do PassFrame;
end;

procedure cycle_colors(First, Last: 0..31; FramesPerStep: byte);
var
  Palette: byte;
begin
  First := First and 31;
  if First and 3 = 0 then inc(First);
  Palette := First shr 2;
  inc(Holds);
  Cycles[Palette].First := First;
  Cycles[Palette].Last := Last and 31;
  Cycles[Palette].Period := FramesPerStep;
  if FramesPerStep = 0 then Cycles[Palette].Age := 0;
  dec(Holds);
end;

procedure RotateColors(First, Last: byte);
var
  Entry, Palettes: byte;

  procedure SwapWithFirst(var Colors: TColorList); inline;
  var
    Color: byte;
  begin
    Color := Colors[Entry];
    Colors[Entry] := Colors[First];
    Colors[First] := Color;
  end;

begin
  Palettes := 0;
  for Entry := First to Last and 31 do
    if Entry and 3 <> 0 then
    begin
      SwapWithFirst(Shown);
      if HasBrightness then SwapWithFirst(Drawn);
      Palettes := Palettes or PaletteBit[Entry shr 2];
    end;
  DirtyPalettes := DirtyPalettes or Palettes;
end;

procedure StepColorEffects;
var
  Palette: byte;
begin
  if Holds <> 0 then exit;
  if HasCycles then
    for Palette := 0 to 7 do
      if Cycles[Palette].Period <> 0 then
      begin
        inc(Cycles[Palette].Age);
        if Cycles[Palette].Age < Cycles[Palette].Period then continue;
        Cycles[Palette].Age := 0;
        RotateColors(Cycles[Palette].First, Cycles[Palette].Last);
      end;
  if HasFades and (FadeTimer <> 0) then
  begin
    dec(FadeTimer);
    if FadeTimer = 0 then StepFade;
  end;
end;
