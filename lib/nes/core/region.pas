{ Which console this is, told by the length of its frame. }
unit region;
{$mode objfpc}

interface

uses facts, hardware;

{ ---- Regions ---- }

type
  { The kinds of console. A Dendy, as most clones sold for PAL televisions are called, has PAL's frame rate, but NTSC's
    cycles to a line and nearly its pitch. }
  region_kind = (ntsc, pal, dendy);

{ The kind of console that the game runs on: nes.ntsc, nes.pal or nes.dendy. It is measured at reset. }
function region: region_kind; [in_vblank];

{ 60 on an NTSC console, and 50 on the others. }
function frames_per_second: byte; [in_vblank];

{ ==== For the other parts ==== }

const
  { Any part of the library that reads ConsoleRegion names its calls here. }
  NeedsRegion = used(on_scanline, set_emphasis, region, frames_per_second, play_music, play_sfx, hold_note)
    or used(set_typing_sound, set_menu_sounds);

var
  ConsoleRegion: region_kind;

{ From the start of one VBlank into the next, which is 29,781, 33,248 or 35,464 cycles later. Counting the turns of a loop
  that polls the flag would not do: a read at the very moment that it is set loses it. }
procedure FindRegion;

implementation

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

end.
