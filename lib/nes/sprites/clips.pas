{ Animations of the frames that draw_sprite draws. The compiler calls one a clip. }
unit clips;
{$mode objfpc}

interface

uses assets, facts;

type
  { Where an animation has got to. Finished is true once one that does not loop has shown its last frame in full. }
  animation_state = record
    Animation: sprite_animation;
    Step, Timer: byte;
    Finished: boolean;
  end;

{ Call it once a frame, and draw what it gives. Another animation than last time starts from its first frame. }
function animate(var State: animation_state; Animation: sprite_animation): sprite_frame; [in_vblank, no_picture];

{ Makes the next call of animate start from the first frame. }
procedure restart_animation(var State: animation_state); [in_vblank, no_picture];

implementation

{ Written by src/assets/catalog/sprites/frame_tables.c. }
type
  TStepIndex = byte; [generated];
const
  { By animation: where it starts in the two Step tables, and how it ends. }
  ClipStart: TNumberTable = (0); [generated];
  ClipLastStep: TByteTable = (0); [generated];
  ClipLoops: TByteTable = (0); [generated];
  StepFrame: TNumberTable = (0); [generated];
  StepTicks: TByteTable = (0); [generated];

{ A Timer of 0 means that nothing has started, so a state needs no setting up. }
function animate(var State: animation_state; Animation: sprite_animation): sprite_frame;
var
  Step, Timer: byte;
begin
  Step := State.Step;
  Timer := State.Timer;
  if (Timer = 0) or (State.Animation <> Animation) then
  begin
    State.Animation := Animation;
    State.Finished := false;
    Step := 0;
    Timer := 0;
  end
  else if Timer > 1 then
    dec(Timer)
  else if Step <> ClipLastStep[ord(Animation)] then
  begin
    inc(Step);
    Timer := 0;
  end
  else if ClipLoops[ord(Animation)] <> 0 then
  begin
    Step := 0;
    Timer := 0;
  end
  else
    State.Finished := true;
  if Timer = 0 then Timer := StepTicks[ClipStart[ord(Animation)] + Step];
  State.Step := Step;
  State.Timer := Timer;
  Result := sprite_frame(StepFrame[ClipStart[ord(Animation)] + Step]);
end;

procedure restart_animation(var State: animation_state); inline;
begin
  State.Timer := 0;
  State.Finished := false;
end;

end.
