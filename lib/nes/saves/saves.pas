{ Saved games, in the format of docs/saves.md. A save replaces the older of two copies, and writes its mark last. }
unit saves;
{$mode objfpc}

interface

uses boards, display, facts, frames, hardware;

{ ---- Saved games ---- }

{ Gives the variables marked [saved] the values that save_game last stored. If there is no save, or only one of other
  variables or types, it changes nothing and returns false. }
function load_game: boolean; [uses_saves, no_picture, acts];

{ Stores the variables marked [saved]. If the power fails meanwhile, load_game finds either these values or the last.
  On flash it keeps the NMI off for a few frames, so sound pauses, and the picture shows without its splits. }
procedure save_game; [uses_saves, no_picture];

implementation

{ Written by src/compiler/nes/saves.c. }
const
  SavesToFlash = false; [generated];
  { Where the two copies are, and the size of each. }
  SaveStart = 0; [generated];
  SaveCopyBytes = 1; [generated];
  { The size of the saved variables together, and a hash of their names and types. }
  SavedBytes = 0; [generated];
  SavedHash = 0; [generated];
  { The address and the size of each, up to LastSaved. }
  LastSaved = 0; [generated];
  SavedPlaces: TPointerTable = (nil); [generated];
  SavedSizes: TNumberTable = (0); [generated];
  { A ...Byte, written to its ...Port, brings the ...Address of the flash into view. }
  FirstKeyPort = 0; [generated];
  FirstKeyByte = 0; [generated];
  FirstKeyAddress = 0; [generated];
  SecondKeyPort = 0; [generated];
  SecondKeyByte = 0; [generated];
  SecondKeyAddress = 0; [generated];
  SaveBankPort = 0; [generated];
  SaveBankByte = 0; [generated];
  SaveBankAddress = 0; [generated];
  SaveMark = $A1;
  AtMark = 0;
  AtChecksum = 1;
  AtSequence = 3;
  AtLayout = 4;
  SaveHeaderBytes = 10;
  SaveLayout: array[0..5] of byte = (SavedBytes and $FF, SavedBytes shr 8,
    SavedHash and $FF, SavedHash shr 8 and $FF, SavedHash shr 16 and $FF, SavedHash shr 24);
  NoCopy = $FFFF;

  FlashErase = $80;
  FlashEraseSector = $30;
  FlashProgram = $A0;
  { Machine code, since it has to run from RAM: while the flash is busy, all of it reads as a status. X is the command,
    and A the last byte to write. The keys are two addresses of the chip, which each command must write to. }
  FlashCode: array[0..61] of byte = (
    $A0, FirstKeyByte, $8C, lo(FirstKeyPort), hi(FirstKeyPort),    { start: select the first key's bank }
    $A0, $AA, $8C, lo(FirstKeyAddress), hi(FirstKeyAddress),       {        ldy #$AA; sty first key }
    $A0, SecondKeyByte, $8C, lo(SecondKeyPort), hi(SecondKeyPort), {        select the second key's bank }
    $A0, $55, $8C, lo(SecondKeyAddress), hi(SecondKeyAddress),     {        ldy #$55; sty second key }
    $E0, 0, $F0, 16,                                               {        cpx #0; beq last }
    $A0, FirstKeyByte, $8C, lo(FirstKeyPort), hi(FirstKeyPort),    {        select the first key's bank }
    $8E, lo(FirstKeyAddress), hi(FirstKeyAddress),                 {        stx first key }
    $E0, FlashProgram, $F0, 4, $A2, 0, $F0, $D8,                   {        cpx #$A0; beq last; ldx #0; beq start }
    $A0, SaveBankByte, $8C, lo(SaveBankPort), hi(SaveBankPort),    { last:  select the saves' bank }
    $8D, 0, 0,                                                     {        sta target }
    $AD, 0, $80, $4D, 0, $80, $29, $40, $D0, $F6,                  { busy:  lda $8000; eor $8000; and #$40; bne busy }
    $8C, lo(SaveBankPort), hi(SaveBankPort), $60);                 {        select that bank again; rts }
  AtFlashTarget = 46;

var
  SaveArea: array[0..2 * SaveCopyBytes - 1] of byte absolute SaveStart;
  SaveChecksum: word;

function StoredByte(At: word): byte; noinline; [beside_saves];
begin
  Result := SaveArea[At];
end;

{ CRC-16 with the polynomial $1021, a byte at a time. }
procedure AddToChecksum(Value: byte); noinline;
begin
  Value := Value xor hi(SaveChecksum);
  Value := Value xor Value shr 4;
  SaveChecksum := word(lo(SaveChecksum) xor byte(Value shl 4) xor Value shr 3) shl 8 or (byte(Value shl 5) xor Value);
end;

function IsWholeSave(Start: word): boolean;
var
  At: word;
  Index: byte;
begin
  if StoredByte(Start + AtMark) <> SaveMark then exit(false);
  for Index := 0 to High(SaveLayout) do
    if StoredByte(Start + AtLayout + Index) <> SaveLayout[Index] then exit(false);
  SaveChecksum := $FFFF;
  for At := Start + AtSequence to Start + (SaveHeaderBytes + SavedBytes - 1) do AddToChecksum(StoredByte(At));
  Result := (StoredByte(Start + AtChecksum) = lo(SaveChecksum)) and (StoredByte(Start + AtChecksum + 1) = hi(SaveChecksum));
end;

function NewestSave: word;
begin
  Result := 0;
  if shortint(StoredByte(SaveCopyBytes + AtSequence) - StoredByte(AtSequence)) > 0 then Result := SaveCopyBytes;
  if IsWholeSave(Result) then exit;
  Result := SaveCopyBytes - Result;
  if not IsWholeSave(Result) then Result := NoCopy;
end;

function load_game: boolean;
var
  At, Offset: word;
  Which: 0..LastSaved;
begin
  At := NewestSave;
  if At = NoCopy then exit(false);
  inc(At, SaveHeaderBytes);
  for Which := 0 to LastSaved do
    for Offset := 1 to SavedSizes[Which] do
    begin
      SavedPlaces[Which][Offset - 1] := StoredByte(At);
      inc(At);
    end;
  Result := true;
end;

procedure WriteSave(Start: word; Sequence: byte);
var
  At, Offset: word;
  Which: 0..LastSaved;
  Index: byte;
  Driver: array[0..High(FlashCode)] of byte;

  { With no interrupt meanwhile. The driver's last store selects the bank again for emulators that have no flash, and
    take any write for a change of bank. }
  procedure CommandFlash(Command, Value: byte; Target: word); noinline; [beside_saves];
  begin
    Driver[AtFlashTarget] := lo(Target);
    Driver[AtFlashTarget + 1] := hi(Target) + hi(SaveStart);
    asm
      ldx Command
      lda Value
      jsr Driver
    end;
  end;

  procedure StoreByte(Target: word; Value: byte); noinline;
  begin
    if SavesToFlash then CommandFlash(FlashProgram, Value, Target) else SaveArea[Target] := Value;
  end;

  procedure Append(Value: byte);
  begin
    AddToChecksum(Value);
    StoreByte(At, Value);
    inc(At);
  end;

begin
  if SavesToFlash then
  begin
    for Index := High(Driver) downto 0 do Driver[Index] := FlashCode[Index];
    CommandFlash(FlashErase, FlashEraseSector, Start);
  end
  else
    StoreByte(Start + AtMark, 0);
  SaveChecksum := $FFFF;
  At := Start + AtSequence;
  Append(Sequence);
  for Index := 0 to High(SaveLayout) do Append(SaveLayout[Index]);
  for Which := 0 to LastSaved do
    for Offset := 1 to SavedSizes[Which] do Append(SavedPlaces[Which][Offset - 1]);
  StoreByte(Start + AtChecksum, lo(SaveChecksum));
  StoreByte(Start + AtChecksum + 1, hi(SaveChecksum));
  StoreByte(Start + AtMark, SaveMark);
end;

procedure save_game;
var
  Start: word;
  Sequence: byte;
  HoldsNmi: boolean;
begin
  Start := NewestSave;
  Sequence := 0;
  if Start = NoCopy then Start := SaveCopyBytes else Sequence := StoredByte(Start + AtSequence) + 1;
  HoldsNmi := SavesToFlash and used(run) and (not used_before_run(save_game) or IsRunning);
  if HoldsNmi then
  begin
    { An NMI that was already on its way turns itself on again, so once is not enough. }
    PpuControl := PictureControl and not ControlNmi;
    if PpuStatus = 0 then;
    PpuControl := PictureControl and not ControlNmi;
  end;
  WriteSave(SaveCopyBytes - Start, Sequence);
  if HoldsNmi then
  begin
    { With the flag still set, an NMI would start late in VBlank. }
    if PpuStatus = 0 then;
    PpuControl := PictureControl;
  end;
end;

end.
