{ From reset to the frame loop, and the NMI. }
unit frames;
{$mode objfpc}

interface

uses background, boards, changing, controllers, covering, display, facts, hardware, hardware_sprites, maps, metasprites,
  palette, read_back, region, screens, showing, sound, splits, sprite_list, sprite_sets, unrolling, updates, windows;

{ ---- Frames ---- }

{ Turns the picture and the NMI on. Call it once, directly in the main block; what stands before it is the setup.
  When the main block ends, the update callback and the animations run once a frame. }
procedure run; [starts_picture, setup_only, once(E3002)];

{ Waits for the next frame, then reads the controllers. }
procedure wait_frame; [waits];

{ Has Callback run once a frame, after the main block has ended and with the controllers freshly read. }
procedure on_update(Callback: procedure); [hook(update), setup_only(E3022), before_run(E3022), once(E3020)];

{ Has Callback run inside every NMI, after sprites, palettes and tiles are sent and before the scroll is set.
  It may set colours and the scroll. Its cycles count against VBlank. }
procedure on_vblank(Callback: procedure); [hook(vblank), setup_only(E3022), before_run(E3022), once(E3021)];

{ Lets Count frames pass, with the same sprites on the screen. The controllers are read after each. }
procedure wait_frames(Count: word); [waits];

{ How many frames have passed since nes.run. It wraps after 18 minutes. }
function frame_count: word; [in_vblank];

{ Lets frames pass, as wait_frames does, until frame_count has reached Frame. If it is there already, or up to nine
  minutes past, nothing happens. }
procedure wait_until([wraps] Frame: word); [waits];

{ How many frames came while the program was not waiting for one. }
function late_frames: word; [in_vblank];

{ ==== For the other parts ==== }

var
  { Set by the NMI, and cleared by whoever was waiting for it. }
  IsNewFrame: boolean;
  IsRunning: boolean;

procedure AwaitNewFrame;

{ A frame that the library waits for keeps the sprites that were last drawn. }
procedure PassFrame;

implementation

var
  FramesShown, FramesMissed: word;
  IsWaiting: boolean;

procedure ExpectFrame; inline;
begin
  if used(late_frames) and not HoldsFrames then IsWaiting := not IsNewFrame;
end;

procedure CountFrame; inline;
begin
  if used(frame_count, randomize) then inc(FramesShown);
  if not used(late_frames) then exit;
  if HoldsFrames then IsWaiting := IsShowingAwaited;
  if not IsWaiting and not IsPpuLent then inc(FramesMissed);
  IsWaiting := false;
end;

{ An NMI between the two bytes of a read makes the second read differ. }
function frame_count: word;
begin
  {$bound 2}
  repeat Result := FramesShown until Result = FramesShown;
end;

function late_frames: word;
begin
  {$bound 2}
  repeat Result := FramesMissed until Result = FramesMissed;
end;

procedure wait_frames(Count: word);
begin
  while Count <> 0 do
  begin
    PassFrame;
    dec(Count);
  end;
end;

procedure wait_until(Frame: word);
begin
  while integer(Frame - frame_count) > 0 do wait_frames(1);
end;

{ Runs before the program. The PPU ignores writes until its second VBlank after power-on. }
procedure PowerOn;
const
  NoFrameIrq = $40;
  Black = $0F;
begin
  PpuMask := 0;
  DmcControl := 0;
  ApuFrameControl := NoFrameIrq;
  { Reading the status clears the VBlank flag, which may be set at power-on. }
  if PpuStatus = 0 then;
  AwaitVblankFlag;
  if NeedsRegion then FindRegion else AwaitVblankFlag;
  if HasSound then StartSound;
  if HasChrRam then LoadChrRam;
  ClearNametables;
  if not used_in_setup(set_background_color) then StoreColor(0, Black);
  LoadAssetColors;
  if HasSprites or used(sprite_set_position, sprite_set_y) then HideAllSprites;
  if HasSheetStates then StartSpriteSets;
  if used(metasprite_create) then CreateActors;
end;

{ What needs VBlank comes first, and RestoreDisplay ends it. What follows may run on into the picture. }
procedure Nmi; [nmi];
const
  { The PPU reads its first sprite's tile at the end of line 0, 200 cycles after VBlank, so a set's banks can wait until
    the display is restored. That leaves more of VBlank to the queue. Some splits have longer work to do at that point. }
  ShowsSetLast = HasSheetStates and not (ClockNeedsSprites or HasColorSplits or HasBands);
begin
  if IsPpuLent then
  begin
    PpuMask := 0;
    { The PPU forgets its sprites while the picture is off, so the NMI that turns it on must send them. }
    if HasSprites then ChangedSprite := 0;
  end
  else
  begin
    if HasLiveColors and not HasColorSplits then SendDirtyPalettes;
    if HasTileQueue and (TilesSent <> TilesQueued) then SendQueuedTiles;
    if ShowsWork then
    begin
      if HasSprites then SendSprites;
      if HasSheetStates and not ShowsSetLast then ShowSpriteSet;
      if HasUpdates then SendUpdatesInVblank;
      if HasMaps then TakeCamera;
    end
    else if HasUpdates then
      SendUpdatesInHeldFrame;
    if SwitchesTiles then SelectChangingTiles;
  end;
  WatchCallbackScroll;
  call_hook(on_vblank);
  if used(set_scroll) and (ShowsWork or HasCallbackScrolled) then TakeScroll;
  if not IsPpuLent then
    if HasSplits then ShowWithSplits else RestoreDisplay;
  if ShowsSetLast and not IsPpuLent and ShowsWork then ShowSpriteSet;
  IsNewFrame := true;
  CountFrame;
  if HoldsFrames then StepHolding;
  if HasTileClocks and not IsPpuLent then StepTileClocks;
  if HasFades or HasCycles then StepColorEffects;
  if HasSound then StepSound;
end;

procedure run;
begin
  if used(set_sprite_zero) and not HasSheetColors
    and not used_in_setup(set_sprite_palette, set_sprite_palette_color, set_color, load_palettes) then
  begin
    StoreColor(17, $16);
    StoreColor(18, $27);
    StoreColor(19, $30);
  end;
  if used_before_run(wait_frame, wait_frames, fade_to, save_game, use_sprites) or HasBlanking or UpdatesBeforeRun then
    IsRunning := true;
  if HasMaps then EdgeControl := ControlNmi;
  if HasSpriteList then
  begin
    FinishSpriteList;
    if HasSheetStates then ShowSpriteSet;
    StartSpriteList;
  end;
  SendAllColors;
  if HasLiveColors then DirtyPalettes := 0;
  if HoldsFrames then StartHolding;
  if HasSplits then StartSplits;
  if SwitchesTiles then SelectChangingTiles;
  { Clears the flag, since this VBlank may be nearly over, and waits for the start of the next. }
  if PpuStatus = 0 then;
  AwaitVblankFlag;
  if HasSprites then
  begin
    OamAddress := 0;
    CopyOam;
  end;
  if HasSplits and AreSplitsShown then ShowWithoutClock else RestoreDisplay;
end;

procedure AwaitNewFrame; noinline; [idle];
begin
  repeat until IsNewFrame;
  IsNewFrame := false;
end;

procedure AwaitFrameOfSetup; noinline; [idle];
begin
  AwaitVblankFlag;
end;

{ The part of a frame's start that does not depend on how the program waits. }
procedure StartFrame; inline;
begin
  if HasWindows then KeepWhatWasRead;
  if HasWindows and HasSprites then StartCoveringFrame;
  if HasSpriteList then StartSpriteList;
  if HasMaps and used(set_camera) then StartCameraFrame;
end;

procedure EndFrame; inline;
begin
  if HasMaps and used_in_vblank(show_splits) then FitMapToBar;
  if HasWindows and HasSprites then UncoverSprites;
  if HasSpriteList then FinishSpriteList;
  if HasWindows then StepWindows;
  if HasWindows and HasSprites then CoverSprites;
  if HasTileClocks and HasChrRam and not IsReadingBack then QueueAnimatedTiles;
end;

procedure PassFrame; noinline;
begin
  EndFrame;
  if (used_before_run(wait_frame, wait_frames) or UsesWindowsBeforeRun) and not IsRunning then
    AwaitFrameOfSetup
  else if HoldsFrames then
    AwaitShowing
  else
  begin
    IsNewFrame := false;
    ExpectFrame;
    AwaitNewFrame;
  end;
  StartFrame;
  ReadControllers;
end;

procedure wait_frame; inline;
begin
  if HasSpriteList then DiscardLastList;
  PassFrame;
end;

procedure on_update(Callback: procedure); inline;
begin
end;

procedure on_vblank(Callback: procedure); inline;
begin
end;

{ Runs after the main block. Where no frame is held, an update that overruns is followed by the next at once. }
procedure FrameLoop;
begin
  IsNewFrame := false;
  repeat
    EndFrame;
    ExpectFrame;
    if HoldsFrames then AwaitShowing else AwaitNewFrame;
    StartFrame;
    if used(on_update) or StartsTexts then ReadControllers;
    if HasAnimations then StepAnimations;
    call_hook(on_update);
    if HasSpriteList and used(on_update) then DiscardLastList;
  until false;
end;

initialization
  if used(run) then PowerOn;
finalization
  if used(run) then FrameLoop;
end.
