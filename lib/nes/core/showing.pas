{ When the program's work reaches the picture. The scroll, the camera, the splits' values and the sprites belong
  together, so an NMI that comes while the program is still busy shows the last frame again. A program that stays busy
  for a quarter of a second is taken not to be waiting at all, and from then on each NMI shows what there is. }
unit showing;
{$mode objfpc}

interface

uses facts, hardware_sprites, maps, screens, splits, sprite_list, windows;

const
  { A program of 0.5 shows its work at every NMI, as it did there. }
  HoldsFrames = HasSpriteList or HoldsSplitValues
    or ProgramWaits and HasSprites and (not IsOldDialect or HasMaps or HasSplits or HasWindows);

{ For the NMI: whether this frame shows the program's work. }
function ShowsWork: boolean;

procedure StartHolding;

{ The program's work is whole. This returns when an NMI has shown it. }
procedure AwaitShowing;

function IsShowingAwaited: boolean;

{ The NMI's last use of ShowsWork comes before this. }
procedure StepHolding;

implementation

const
  ProgramWaits = used(wait_frame, wait_frames, on_update) or HasWindows;
  MostHeldFrames = 15;
  { Values of FrameState. It counts up to Unheld while frames are held, so its sign tells whether to show. }
  Unheld = $80;
  ShowsOnce = $FE;
  Awaited = $FF;
  AfterShowing = Unheld - MostHeldFrames * ord(ProgramWaits);

var
  FrameState: byte; [zero_page(HoldsFrames)];

function ShowsWork: boolean; [always_inline];
begin
  Result := not HoldsFrames or (FrameState >= Unheld);
end;

{ The splits have no values to hold until a first frame has recorded them. }
procedure StartHolding; inline;
begin
  if HoldsSplitValues then FrameState := ShowsOnce else FrameState := AfterShowing;
end;

procedure AwaitShowing; noinline; [idle];
begin
  FrameState := Awaited;
  repeat until FrameState <> Awaited;
end;

function IsShowingAwaited: boolean; inline;
begin
  Result := FrameState = Awaited;
end;

{ A new scene has no last frame that could be shown again. }
procedure StepHolding; inline;
var
  State: byte;
begin
  State := FrameState;
  if IsPpuLent then State := ShowsOnce else if State > Unheld then State := AfterShowing
  else if State < Unheld then inc(State);
  FrameState := State;
  if HasSpriteList and (State >= Unheld) then ShowUnfinishedList;
end;

end.
