{ Writing a copy. Its mark goes first and comes back last, so a copy that the power cuts short is no copy at all. }

const
  { A ...Byte, written to its ...Port, brings the ...Address of the flash into view. }
  FirstKeyPort = 0; [generated];
  FirstKeyByte = 0; [generated];
  FirstKeyAddress = 0; [generated];
  SecondKeyPort = 0; [generated];
  SecondKeyByte = 0; [generated];
  SecondKeyAddress = 0; [generated];
  SaveBankPort = 0; [generated];
  SaveBankByte = 0; [generated];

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
  CopyBytes = AtValues + SavedBytes + SizeOf(SavedDescription);

{ It becomes the newest. The values are those of the variables, unless they are in place already. }
procedure WriteCopy(Start: word; AreValuesInPlace: boolean); noinline; [cold]
var
  Next, Offset: word;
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

  procedure Append(Value: byte); noinline;
  begin
    if SavesToFlash then CommandFlash(FlashProgram, Value, Next) else SaveArea[Next] := Value;
    inc(Next);
    AddToChecksum(Value);
  end;

  procedure AppendWord(Value: word); noinline;
  begin
    Append(lo(Value));
    Append(hi(Value));
  end;

begin
  if SavesToFlash then
  begin
    for Index := High(Driver) downto 0 do Driver[Index] := FlashCode[Index];
    CommandFlash(FlashErase, FlashEraseSector, Start);
    if SlotBytes > SectorBytes then CommandFlash(FlashErase, FlashEraseSector, Start + SectorBytes);
  end
  else
    SaveArea[Start] := 0;
  if Newest.Rank < Foreign.Rank then Newest.Rank := Foreign.Rank;
  if Newest.Rank < LeastSequence then Newest.Rank := LeastSequence else inc(Newest.Rank);
  Newest.Start := Start;
  Newest.Length := CopyBytes;

  SaveChecksum := $FFFF;
  Next := Start + AtSignature;
  AppendWord(SaveSignature);
  Append(SaveFormat);
  AppendWord(CopyBytes);
  AppendWord(word(Newest.Rank));
  AppendWord(Newest.Rank shr 16);
  AppendWord(SavedLayout and $FFFF);
  AppendWord(SavedLayout shr 16);
  AppendWord(SavedBytes);
  for Which := 0 to LastSaved do
    for Offset := 1 to SavedSizes[Which] do
      if not SavesToFlash and AreValuesInPlace then Append(SaveArea[Next]) else Append(SavedPlaces[Which][Offset - 1]);
  for Offset := 0 to High(SavedDescription) do Append(SavedDescription[Offset]);
  Next := Start + AtChecksum;
  AppendWord(SaveChecksum);
  Next := Start;
  Append(SaveMark);
end;
