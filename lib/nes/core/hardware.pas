{ The console's registers. }
unit hardware;
{$mode objfpc}

interface

const
  NametablePage = $20;
  PalettePage = $3F;
  { What the library could not do, for LossPort. src/hardware/ports.h has the same numbers. }
  LostFigure = $D1;
  LostTile = $D2;
  LostScroll = $D3;
  LostHandle = $D4;
  LostSheet = $D5;
  LostStreamedFrame = $D6;
  LostCell = $D8;
  LostChange = $D9;
  LostWindow = $DA;
  LostText = $DB;

var
  PpuControl: byte absolute $2000;
  PpuMask: byte absolute $2001;
  PpuStatus: byte absolute $2002;
  OamAddress: byte absolute $2003;
  PpuScroll: byte absolute $2005;
  PpuAddress: byte absolute $2006;
  PpuData: byte absolute $2007;
  DmcControl: byte absolute $4010;
  OamDma: byte absolute $4014;
  PadPort1: byte absolute $4016;
  PadPort2: byte absolute $4017;
  ApuFrameControl: byte absolute $4017;
  { A console ignores it, and the doctor names what is stored there. }
  LossPort: byte absolute $401E;

procedure AimPpu(Page, Offset: byte);

{ Reading the flag also clears it. }
procedure AwaitVblankFlag;

function BitIf(Condition: boolean; Bit: byte): byte;

implementation

procedure AimPpu(Page, Offset: byte); inline;
begin
  PpuAddress := Page;
  PpuAddress := Offset;
end;

procedure AwaitVblankFlag;
begin
  repeat until PpuStatus >= $80;
end;

function BitIf(Condition: boolean; Bit: byte): byte; inline;
begin
  if Condition then Result := Bit else Result := 0;
end;

end.
