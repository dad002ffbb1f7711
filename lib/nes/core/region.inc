{ Which console this is, told by the length of its frame. }

const
  { Any part of the library that reads ConsoleRegion names its calls here. }
  NeedsRegion = used(on_scanline, set_emphasis, region, frames_per_second, play_music, play_sfx, hold_note);

var
  ConsoleRegion: region_kind;

{ About 1,797 cycles for each. The loops close with jumps, which unlike branches cost the same across a page. }
procedure WaitRounds(Rounds: byte); noinline;
begin
  asm
    ldx Rounds
    ldy #0
  Again:
    dey
    beq RoundDone
    jmp Again
  RoundDone:
    dex
    beq Done
    jmp Again
  Done:
  end;
end;

{ From the start of one VBlank into the next, which is 29,781, 33,248 or 35,464 cycles later. Counting the turns of a loop
  that polls the flag would not do: a read at the very moment that it is set loses it. }
procedure FindRegion;
begin
  WaitRounds(17);
  if PpuStatus >= $80 then exit;
  ConsoleRegion := pal;
  WaitRounds(2);
  if PpuStatus >= $80 then exit;
  ConsoleRegion := dendy;
  AwaitVblankFlag;
end;

function region: region_kind;
begin
  Result := ConsoleRegion;
end;

function frames_per_second: byte;
begin
  if ConsoleRegion = ntsc then Result := 60 else Result := 50;
end;
