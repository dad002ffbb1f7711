{ Finding the copies that the cartridge holds, and a place for the next. Another version of the game has slots of another
  size, so a copy is looked for wherever one could start. }

const
  CopyAlignment = 64 + (SectorBytes - 64) * ord(SavesToFlash);
  { Format 1's two copies have the ranks 1 and 2. A later copy's is its sequence number. }
  LeastSequence = 3;

type
  { With a Rank and a Length of 0 if there is none. }
  TCopy = record
    Start, Length: word;
    Rank: longword;
  end;

var
  { The newest whole copy that this game can read, and the newest that it cannot. }
  Newest, Foreign: TCopy;
  HasSurveyed, HasSeenMark: boolean;
  SaveChecksum: word;
  { The linker puts it above all else that the battery's RAM holds. }
  FreeRam: byte;

{ CRC-16 with the polynomial $1021, a byte at a time. }
procedure AddToChecksum(Value: byte); [always_inline];
begin
  Value := Value xor hi(SaveChecksum);
  Value := Value xor Value shr 4;
  SaveChecksum := word(lo(SaveChecksum) xor byte(Value shl 4) xor Value shr 3) shl 8 or (byte(Value shl 5) xor Value);
end;

{ Of all that follows the checksum in a copy. }
function ChecksumOf(Start, Length: word): word; noinline; [beside_saves];
var
  At: word;
begin
  SaveChecksum := $FFFF;
  for At := Start + AtSignature to Start + Length - 1 do AddToChecksum(SaveArea[At]);
  Result := SaveChecksum;
end;

{ Where a copy's values start, if they are laid out just as the variables are. }
function OwnValuesIn(Start: word): word; noinline;
begin
  Result := Nowhere;
  if StoredByte(Start) = FirstFormatMark then
  begin
    if (StoredWord(Start + AtFirstFormatValueBytes) = SavedBytes)
      and (StoredLong(Start + AtFirstFormatLayout) = FirstFormatLayout) then Result := Start + AtFirstFormatValues;
  end
  else if (StoredByte(Start + AtFormat) = SaveFormat) and (StoredLong(Start + AtLayout) = SavedLayout) then
    Result := Start + AtValues;
end;

{ Format 1 has two places, which follow from the copy's length. }
function FirstFormatRank(Start, Length: word): byte;
var
  First, Spacing: word;
begin
  Spacing := SectorBytes;
  if not SavesToFlash then Spacing := (Length + 255) and $FF00;
  First := (AreaBytes - 2 * Spacing) * ord(not SavesToFlash);
  if (Length > SectorBytes) or (Start <> First) and (Start <> First + Spacing) then exit(0);
  Result := 1 + ord((Start = First) = (shortint(StoredByte(First + Spacing + AtFirstFormatSequence)
    - StoredByte(First + AtFirstFormatSequence)) < 0));
end;

procedure Examine(Start: word); noinline; [cold];
var
  Copy: TCopy;
  IsFirstFormat, IsReadable: boolean;
begin
  Copy.Start := Start;
  IsFirstFormat := StoredByte(Start) = FirstFormatMark;
  if IsFirstFormat then
  begin
    Copy.Length := StoredWord(Start + AtFirstFormatValueBytes) + AtFirstFormatValues;
    Copy.Rank := FirstFormatRank(Start, Copy.Length);
  end
  else
  begin
    if StoredWord(Start + AtSignature) <> SaveSignature then exit;
    Copy.Length := StoredWord(Start + AtLength);
    Copy.Rank := StoredLong(Start + AtSequence);
  end;
  IsReadable := OwnValuesIn(Start) <> Nowhere;
  { Format 1's mark alone could be chance, in RAM that has never been written. }
  if IsReadable or not IsFirstFormat then HasSeenMark := true;
  if (Copy.Rank = 0) or IsReadable and (Copy.Rank <= Newest.Rank) or (Copy.Length < AtFirstFormatValues)
    or (Copy.Length > AreaBytes - Start) or (ChecksumOf(Start, Copy.Length) <> StoredWord(Start + AtChecksum)) then exit;
  HasSeenMark := true;
  if IsReadable or not IsFirstFormat and (StoredByte(Start + AtFormat) = SaveFormat) and Convert(Start, OnlyLook) then
  begin
    if Copy.Rank > Newest.Rank then Newest := Copy;
  end
  else if Copy.Rank > Foreign.Rank then
    Foreign := Copy;
end;

procedure Survey; noinline; [cold]
var
  Start: word;
  Mark: byte;
begin
  FillChar(Newest, SizeOf(Newest), 0);
  Foreign := Newest;
  HasSeenMark := false;
  HasSurveyed := true;
  Start := AreaBytes;
  repeat
    dec(Start, CopyAlignment);
    if SavesToFlash then Mark := StoredByte(Start) else Mark := SaveArea[Start];
    if (Mark = SaveMark) or (Mark = FirstFormatMark) then Examine(Start);
  until Start = 0;
end;

function LowestFreeByte: word; inline;
begin
  if SavesToFlash then Result := 0 else Result := word(@FreeRam) - SaveStart;
end;

{ The first slot from Lowest up that touches neither the newest copy nor the Spared bytes from SparedStart. In RAM, slots
  count down from the end. In flash they are the sectors 0, 1, 3 and 2: a game with format 1 has code in sector 2. }
function FreeSlot(Lowest, SparedStart, Spared: word): word; noinline; [cold];
var
  Slot: byte;
begin
  Result := AreaBytes;
  for Slot := 0 to AreaBytes div SlotBytes - 1 do
  begin
    if SavesToFlash then Result := (Slot xor Slot shr 1) * SlotBytes else dec(Result, SlotBytes);
    if (Result >= Lowest) and ((Result >= Newest.Start + Newest.Length) or (Result + SlotBytes <= Newest.Start))
      and ((Result >= SparedStart + Spared) or (Result + SlotBytes <= SparedStart)) then exit;
  end;
  Result := Nowhere;
end;

{ A copy that this game cannot read is spared while there is room, for a version that can. }
function NextSlot: word;
begin
  Result := FreeSlot(LowestFreeByte, Foreign.Start, Foreign.Length);
  if Result = Nowhere then Result := FreeSlot(LowestFreeByte, 0, 0);
end;
