{ What the library can ask about the user's program. Each takes one or more routines of `nes`, from any
  part, and the compiler puts a constant in place of the call. }
unit facts;
{$mode objfpc}

interface

type
  { Stand-ins for the types of [generated] tables, which are as long as the program needs. }
  TByteTable = array[0..0] of byte;
  { Bytes or words, whichever are enough. }
  TNumberTable = array[0..0] of word;
  TPointerTable = array[0..0] of pbyte;

const
  { The main block is in 0.5's mode. Written by src/compiler/nes/settle.c. }
  IsOldDialect = false; [generated];

{ The user's source names one of them, even in code that never runs. It can also ask about one constant. }
function used: boolean; [fact(anywhere)];

{ The same, in the main block before nes.run. }
function used_in_setup: boolean; [fact(setup)];

{ The same, anywhere else. }
function used_live: boolean; [fact(live)];

{ The same, in the setup or in a routine that it may reach. }
function used_before_run: boolean; [fact(before_run)];

{ The same, in a routine that the VBlank callback may reach. }
function used_in_vblank: boolean; [fact(vblank)];

{ Bit N is set if N may be the first argument of a live call. }
function live_values: byte; [fact(live)];

{ The program has more than 256 frames, or more than 256 animations. }
function has_many_frames: boolean; [fact(many_frames)];
function has_many_clips: boolean; [fact(many_clips)];

{ Becomes a call of the callback that was given to a routine, if one was. A number after it picks a later one. }
procedure call_hook; [fact(hook)];

implementation

function used: boolean; begin end;

function used_in_setup: boolean; begin end;

function used_live: boolean; begin end;

function used_before_run: boolean; begin end;

function used_in_vblank: boolean; begin end;

function live_values: byte; begin end;

function has_many_frames: boolean; begin end;

function has_many_clips: boolean; begin end;

procedure call_hook; inline; begin end;

end.
