{ What the library can ask about the user's program. Each takes one or more routines of this unit, and the compiler
  puts a constant in place of the call. }

{ The user's source names one of them, even in code that never runs. It can also ask about one constant. }
function used: boolean; [fact(anywhere)]; begin end;

{ The same, in the main block before nes.run. }
function used_in_setup: boolean; [fact(setup)]; begin end;

{ The same, anywhere else. }
function used_live: boolean; [fact(live)]; begin end;

{ The same, in the setup or in a routine that it may reach. }
function used_before_run: boolean; [fact(before_run)]; begin end;

{ The same, in a routine that the VBlank callback may reach. }
function used_in_vblank: boolean; [fact(vblank)]; begin end;

{ Bit N is set if N may be the first argument of a live call. }
function live_values: byte; [fact(live)]; begin end;

{ Becomes a call of the callback that was given to a routine, if one was. A number after it picks a later one. }
procedure call_hook; inline; [fact(hook)]; begin end;
