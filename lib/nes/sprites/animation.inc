{ The animations of metasprites. An animation is a range of frame numbers. }

procedure PlayActorFrame(Actor, Frame: byte);
begin
  Actors[Actor].Timer := FrameDuration[Frame];
  SetActorFrame(Actor, Frame);
end;

procedure metasprite_set_animation(Which: metasprite; Animation: metasprite_animation);
begin
  if Actors[byte(Which)].HasAnimation and (Actors[byte(Which)].Animation = byte(Animation)) then exit;
  if not OwnsFrame(byte(Which), AnimationFirstFrame[byte(Animation)]) then exit;
  Actors[byte(Which)].HasAnimation := true;
  Actors[byte(Which)].Animation := byte(Animation);
  PlayActorFrame(byte(Which), AnimationFirstFrame[byte(Animation)]);
end;

procedure metasprite_restart_animation(Which: metasprite);
begin
  if Actors[byte(Which)].HasAnimation then
    PlayActorFrame(byte(Which), AnimationFirstFrame[Actors[byte(Which)].Animation]);
end;

function metasprite_animation_finished(Which: metasprite): boolean;
begin
  Result := Actors[byte(Which)].HasAnimation and (Actors[byte(Which)].Timer = 0);
end;

procedure StepAnimations;
var
  Actor, Animation: byte;
begin
  for Actor := 0 to high(Actors) do
    if Actors[Actor].Timer > 1 then
      dec(Actors[Actor].Timer)
    else if Actors[Actor].Timer = 1 then
    begin
      Animation := Actors[Actor].Animation;
      if Actors[Actor].Frame <> AnimationLastFrame[Animation] then
        PlayActorFrame(Actor, byte(Actors[Actor].Frame + 1))
      else if AnimationLoops[Animation] <> 0 then
        PlayActorFrame(Actor, AnimationFirstFrame[Animation])
      else
        Actors[Actor].Timer := 0;
    end;
end;
