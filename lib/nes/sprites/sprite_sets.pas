{ Which sheets can be drawn: sets, each with tiles and palettes of its own, and streamed sheets.

  A sheet wears an outfit, which says what tiles and palettes its frames use, and a frame in an outfit is a look
  (src/assets/art/sprites/sets/sprite_plan.h). A change of set has two halves. First it is taken: the sheets get their new
  outfits, for what is drawn from then on. Then it is shown: the palettes and the tiles change. The list that is on show
  was drawn before, so if it has a sheet that changed, the second half waits for the list that replaces it. }
unit sprite_sets;
{$mode objfpc}

interface

uses assets, boards, facts, frames, hardware, palette, showing, updates;

type
  { Sheets that can be on the screen together: `Field = nes.sprite_set(Hero, Slime)`. A set has 256 tiles and four palettes
    of its own, and can be a part of another. It is a byte, and variables and constant arrays can have this type. }
  sprite_set = 0..255; [asset(sprite_set)];

{ From now on draw_sprite draws the sheets of this set. The first set that the program declares is in use at the start.
  On a board with tiles in RAM, a sheet that is new waits a few frames for its tiles, unless a new scene follows. }
procedure use_sprites(Sheets: sprite_set); [always_inline];

{ ==== For the other parts ==== }

{ Written by src/assets/catalog/sprites/set_tables.c, as are those of the implementation. }
const
  { The program has sets or streams. }
  HasSheetStates = false; [generated];
  SetsChangeColors = false; [generated];
  { The sprites' tiles change by being sent to RAM, or by switching windows of so many tiles. }
  LoadsSpriteTiles = false; [generated];
  SpriteWindowTiles = 0; [generated];
  StreamCount = 0; [generated];

  { What FindLook gives, besides a value for LossPort. }
  LookIsFound = 0;
  LookIsWaiting = 1;
  { A streamed frame has two places in RAM, and its look names the tiles of the first. }
  ShiftsTiles = LoadsSpriteTiles and (StreamCount > 0);

var
  FoundLook: word;
  TileShift: byte;

function FindLook(Frame: sprite_frame): byte;

procedure StartSpriteSets;

{ After a list has been shown, and before the next is. IsReplaced is false for one that keeps the list before it. }
procedure StartListInSet(WasReplaced: boolean);
procedure FinishListInSet(IsReplaced: boolean);

{ While the picture is off and the list is empty: completes any change at once. }
procedure SettleSpriteSet;

{ The new set's colours must not go out before the list that needs them. }
function AreSetColorsHeld: boolean;

{ For an NMI that shows the program's work. }
procedure ShowSpriteSet;

{ Whether the list may be shown before it is finished. }
function IsSetOnShow: boolean;

implementation

const
  SetCount = 0; [generated];
  { The streamed sheets come first. }
  LastSheet = 0; [generated];
  FrameSheets: TByteTable = (0); [generated];
  { By set and sheet: its outfit, or NoOutfit. }
  SetOutfits: TByteTable = (0); [generated];
  { By outfit: what turns a frame into its look. }
  OutfitShifts: TNumberTable = (0); [generated];
  { By set: its 16 colours. }
  SetColors: TByteTable = (0); [generated];
  { By set and window: the KiB of the tile ROM that it shows. }
  SetBanks: TByteTable = (0); [generated];
  { By outfit: its tiles, as SendSetTiles reads them, and a number that outfits with the same tiles have in common. }
  OutfitTiles: TPointerTable = (nil); [generated];
  OutfitLayouts: TByteTable = (0); [generated];
  { A mover is a sheet that stays while its tiles change. One that can move stays on show meanwhile. }
  HasMovers = false; [generated];
  SheetCanMove: TByteTable = (0); [generated];
  { By stream: its tiles, and what turns a frame into a place in the three tables after these. }
  StreamFirstTiles: TByteTable = (0); [generated];
  StreamSizes: TByteTable = (0); [generated];
  StreamShifts: TNumberTable = (0); [generated];
  { By streamed frame. In ROM: how many KiB past the set's bank it lies. In RAM: its tiles. }
  StreamedBanks: TByteTable = (0); [generated];
  StreamedCounts: TByteTable = (0); [generated];
  StreamedPixels: TPointerTable = (nil); [generated];

  { In place of an outfit: the sheet is in the set, but its tiles have not arrived; or it is not in the set. }
  AwaitsTiles = $FE;
  NoOutfit = $FF;
  SpriteTable = $1000;
  SwitchesWindows = SpriteWindowTiles > 0;
  { 256 where there are none, so that it can divide. }
  WindowTiles = SpriteWindowTiles + 256 * ord(not SwitchesWindows);
  WindowCount = 256 div WindowTiles;

var
  Outfits: array[0..LastSheet] of byte;
  { Lists are numbered, and each sheet remembers the last that it was drawn in. A number that has come round again only
    makes a change wait for a frame. }
  ListNumber: byte = 2;
  DrawnIn: array[0..LastSheet] of byte;
  WantedSet, TakenSet, ShownSet: byte;
  IsChangeWanted, IsShownListSpoilt, AreColorsDue: boolean;
  WindowBanks: array[0..WindowCount - 1] of byte;

function OutfitIn(Sheets, Sheet: byte): byte; inline;
begin
  Result := SetOutfits[Sheets * (LastSheet + 1) + Sheet];
end;

function TileAddress(Tile: byte): word; inline;
begin
  Result := SpriteTable + PatternBytes * Tile;
end;

{$I streams.inc}
{$I set_tiles.inc}
{$I set_changes.inc}

function FindLook(Frame: sprite_frame): byte; inline;
var
  Sheet, Outfit: byte;
begin
  Sheet := FrameSheets[ord(Frame)];
  Outfit := Outfits[Sheet];
  if Outfit >= AwaitsTiles then
    if OutfitIn(WantedSet, Sheet) = NoOutfit then exit(LostSheet) else exit(LookIsWaiting);
  FoundLook := ord(Frame);
  TileShift := 0;
  if Sheet < StreamCount then
  begin
    Result := StreamFrame(Sheet);
    if Result <> LookIsFound then exit;
  end;
  DrawnIn[Sheet] := ListNumber;
  FoundLook := word(FoundLook + OutfitShifts[Outfit]);
  Result := LookIsFound;
end;

end.
