{ Saved games, in the format of docs/save-format.md. A save writes a new copy of the variables beside the newest, with a
  description of their names and types, so that a later version of the game can find each value again. }
unit saves;
{$mode objfpc}

interface

uses boards, display, facts, frames, hardware, screens, sound, splits;

{ ---- Saved games ---- }

type
  { What load_game found. A save is partly loaded if some of its values have no place in this version of the game. It is
    unreadable if it is damaged, or if nothing in it has a name that this version knows. }
  load_outcome = (no_save, save_loaded, save_partly_loaded, save_unreadable);

{ Gives the variables marked [saved] the values that save_game last stored, in this version of the game or in another.
  What the save lacks gets its initial value. If there is no save that it can read, it changes nothing and returns
  false. }
function load_game: boolean; [uses_saves, no_picture, acts];

{ What the latest call of load_game found: nes.no_save, nes.save_loaded, nes.save_partly_loaded or
  nes.save_unreadable. }
function load_status: load_outcome; [no_picture];

{ Stores the variables marked [saved]. If the power fails meanwhile, load_game finds either these values or the last.
  On flash it keeps the NMI off for a few frames, so sound pauses, and a picture with splits goes blank. }
procedure save_game; [uses_saves, no_picture];

{ ==== For the other parts ==== }

const
  SavesToFlash = false; [generated];
  { Splits need the NMI, so the picture would be wrong without it. }
  BlanksToSave = SavesToFlash and HasSplits and used_live(save_game);

implementation

{ Written by src/compiler/nes/saves/tables.c. }
const
  { All of the battery's RAM, or the bank of flash that is kept for saves. }
  SaveStart = 0; [generated];
  AreaBytes = 1; [generated];
  { The room that a copy is given. }
  SlotBytes = 1; [generated];
  { The variables: their size together, and each one's address, size, place among the values, and first value or nil. }
  SavedBytes = 0; [generated];
  LastSaved = 0; [generated];
  SavedPlaces: TPointerTable = (nil); [generated];
  SavedSizes: TNumberTable = (0); [generated];
  SavedOffsets: TNumberTable = (0); [generated];
  SavedInitials: TPointerTable = (nil); [generated];
  { What follows the values in each copy. }
  SavedDescription: TByteTable = (0); [generated];
  { Hashes of the variables' names and types, as each format has them. }
  SavedLayout = 0; [generated];
  FirstFormatLayout = 0; [generated];

const
  SaveMark = $A2;
  SaveSignature = $504E; { 'NP' }
  SaveFormat = 2;
  AtChecksum = 1;
  AtSignature = 3;
  AtFormat = 5;
  AtLength = 6;
  AtSequence = 8;
  AtLayout = 12;
  AtValueBytes = 16;
  AtValues = 18;

  FirstFormatMark = $A1;
  AtFirstFormatSequence = 3;
  AtFirstFormatValueBytes = 4;
  AtFirstFormatLayout = 6;
  AtFirstFormatValues = 10;

  SectorBytes = $1000;

var
  SaveArea: array[0..AreaBytes - 1] of byte absolute SaveStart;
  LoadStatus: load_outcome;

function StoredByte(At: word): byte; noinline; [beside_saves];
begin
  Result := SaveArea[At];
end;

function StoredWord(At: word): word; noinline;
begin
  Result := StoredByte(At) or StoredByte(At + 1) shl 8;
end;

function StoredLong(At: word): longword; noinline;
begin
  Result := StoredWord(At) or longword(StoredWord(At + 2)) shl 16;
end;

procedure ReadStored(At: word; Into: pbyte; Count: word); noinline; [beside_saves];
begin
  while Count <> 0 do
  begin
    dec(Count);
    Into[Count] := SaveArea[At + Count];
  end;
end;

{$I conversion.inc}
{$I copies.inc}
{$I writing.inc}
{$I rescue.inc}

function load_status: load_outcome;
begin
  Result := LoadStatus;
end;

function load_game: boolean;
var
  Values: word;
  Which: 0..LastSaved;
begin
  Survey;
  if Newest.Rank = 0 then
  begin
    if HasSeenMark then LoadStatus := save_unreadable else LoadStatus := no_save;
    exit(false);
  end;
  LoadStatus := save_loaded;
  Values := OwnValuesIn(Newest.Start);
  if Values <> Nowhere then
    for Which := 0 to LastSaved do ReadStored(Values + SavedOffsets[Which], SavedPlaces[Which], SavedSizes[Which])
  else if not Convert(Newest.Start, IntoVariables) then
    LoadStatus := save_partly_loaded;
  Result := true;
end;

procedure save_game;
var
  Start: word;
  HoldsNmi: boolean;
begin
  { Worn flash may not have taken the last save, so it is looked at again. }
  if SavesToFlash or not HasSurveyed then Survey;
  Start := NextSlot;
  { Only a stray write to the battery's RAM can have left none. }
  if Start = Nowhere then Start := AreaBytes - SlotBytes;
  HoldsNmi := SavesToFlash and used(run) and (not used_before_run(save_game) or IsRunning);
  if HoldsNmi then
  begin
    if BlanksToSave then BlankPicture;
    { An NMI that was already on its way turns itself on again, so once is not enough. }
    PpuControl := PictureControl and not ControlNmi;
    if PpuStatus = 0 then;
    PpuControl := PictureControl and not ControlNmi;
    SilenceSound;
  end;
  WriteCopy(Start, false);
  if HoldsNmi then
  begin
    { With the flag still set, an NMI would start late in VBlank. }
    if PpuStatus = 0 then;
    PpuControl := PictureControl;
    if BlanksToSave then FinishScene;
  end;
end;

end.
