{ Reads special moves for two fighters out of their recent joypad history, with charge times and a power meter. }
program Combos;
{$I ../port.inc}
const
  Fwd = $01;
  Back = $02;
  Down = $04;
  Up = $08;
  Kick = $40;
  Punch = $80;
  NoMove = 255;
type
  TSpecial = record
    Button, Steps, Window, Charge, Cost, Recovery: byte;
    Motion: array[0..3] of byte;
  end;
  TFighter = record
    Held, Age: array[0..15] of byte;
    Newest, LastPad, Charged, Busy, Current: byte;
    FacingLeft: boolean;
    Meter: word;
  end;
const
  { Each motion is listed from its last direction to its first. }
  Specials: array[0..5] of TSpecial = (
    (Button: Punch; Steps: 4; Window: 24; Charge: 0; Cost: 120; Recovery: 9; Motion: (Fwd, Down, Fwd, Down)),
    (Button: Punch; Steps: 3; Window: 14; Charge: 0; Cost: 20; Recovery: 6; Motion: (Down + Fwd, Down, Fwd, 0)),
    (Button: Punch; Steps: 3; Window: 12; Charge: 0; Cost: 10; Recovery: 5; Motion: (Fwd, Down + Fwd, Down, 0)),
    (Button: Kick; Steps: 3; Window: 12; Charge: 0; Cost: 10; Recovery: 5; Motion: (Back, Down + Back, Down, 0)),
    (Button: Kick; Steps: 2; Window: 8; Charge: 6; Cost: 0; Recovery: 4; Motion: (Fwd, Back, 0, 0)),
    (Button: Kick; Steps: 2; Window: 10; Charge: 0; Cost: 0; Recovery: 3; Motion: (Up, Down, 0, 0)));
  Stick: array[0..7] of byte = (Down, Down + Fwd, Fwd, Back, Down + Back, Down, Up, 0);
var
  Fighters: array[0..1] of TFighter;
  Pads: array[0..1] of byte;
  Frame: word;
  P: byte;

function Direction(Pad: byte; Mirrored: boolean): byte;
begin
  Result := Pad and $0F;
  if Mirrored and (Pad and (Fwd or Back) <> 0) then Result := Result xor (Fwd or Back);
end;

procedure Remember(var F: TFighter; Dir: byte);
begin
  with F do
  begin
    if Dir <> Held[Newest] then
    begin
      Newest := (Newest + 1) and 15;
      Held[Newest] := Dir;
      Age[Newest] := 1;
    end
    else if Age[Newest] < 100 then
      Inc(Age[Newest]);
    if Dir and Back <> 0 then
    begin
      if Charged < 30 then Inc(Charged, 2);
    end
    else if Charged > 0 then
      Dec(Charged);
  end;
end;

{ Walks back through the history; stray directions between the steps are forgiven. }
function Matches(const F: TFighter; const S: TSpecial): boolean;
var
  At, Step, Spent, Looked: byte;
begin
  At := F.Newest;
  Step := 0;
  Spent := 0;
  for Looked := 0 to 15 do
  begin
    if F.Held[At] = S.Motion[Step] then
    begin
      Inc(Step);
      if Step = S.Steps then Exit(true);
    end;
    Inc(Spent, F.Age[At]);
    if Spent > S.Window then Break;
    At := (At - 1) and 15;
  end;
  Result := false;
end;

function Choose(const F: TFighter; Pressed: byte): byte;
var
  M: byte;
begin
  for M := 0 to High(Specials) do
    with Specials[M] do
      if (Pressed and Button <> 0) and (F.Meter >= Cost) and (F.Charged >= Charge) then
        if Matches(F, Specials[M]) then Exit(M);
  Result := NoMove;
end;

procedure Control(var F: TFighter; Pad: byte);
var
  Pressed: byte;
begin
  Pressed := Pad and not F.LastPad and (Punch or Kick);
  F.LastPad := Pad;
  Remember(F, Direction(Pad, F.FacingLeft));
  if F.Busy > 0 then
  begin
    Dec(F.Busy);
    Exit;
  end;
  F.Current := NoMove;
  if Pressed = 0 then Exit;
  F.Current := Choose(F, Pressed);
  if F.Current = NoMove then
  begin
    if F.Meter < 1000 then Inc(F.Meter, 12);
  end
  else
  begin
    Dec(F.Meter, Specials[F.Current].Cost);
    F.Busy := Specials[F.Current].Recovery;
  end;
end;

{ Stands in for a player: the stick moves on about half of the frames. }
procedure Wiggle(var Pad: byte);
var
  R: byte;
begin
  R := Rand;
  if R and 8 <> 0 then Pad := Stick[R and 7];
  Pad := (Pad and $0F) or (R and $C0);
end;

begin
  Fighters[1].FacingLeft := true;
  for Frame := 1 to 500 do
  begin
    for P := 0 to 1 do Wiggle(Pads[P]);
    StartCount;
    for P := 0 to 1 do Control(Fighters[P], Pads[P]);
    StopCount;
    for P := 0 to 1 do
    begin
      Mix(Fighters[P].Current);
      MixWord(Fighters[P].Meter);
      if Frame and 127 = 0 then Fighters[P].FacingLeft := not Fighters[P].FacingLeft;
    end;
  end;
  Finish;
end.
