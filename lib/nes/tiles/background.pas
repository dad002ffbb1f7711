{ The first nametable: loading it, and the four changes that wait for the next frame. }
unit background;
{$mode objfpc}

interface

uses boards, facts, hardware, layers, sound, tiles, updates, windows;

{ ---- Background ---- }

{ Fills the screen from the --nametable file. Call it once, directly in the main block, before nes.run. }
procedure load_background; [arity(E3035), setup_only, before_run(E3036), once(E3037), needs(nametable)];

{ Changes a tile at the next frame. Four changes, of tiles and attributes together, fit in a frame, and more are
  dropped. A place off the screen is ignored. }
procedure set_tile([range(E3042)] X: 0..31; [range(E3042)] Y: 0..29; [wraps] Tile: byte); [arity(E3038)];

{ The tile on the screen, which a change reaches only at its frame; 0 off the screen. Takes 960 bytes of RAM. }
function get_tile([range(E3042)] X: 0..31; [range(E3042)] Y: 0..29): byte; [arity(E3039)];

{ Changes the attribute byte of a square of 4 by 4 tiles, in the same way as set_tile. }
procedure set_attribute([range(E3043)] X, Y: 0..7; [wraps] Value: byte); [arity(E3040)];

{ Forgets the changes that wait for the next frame. }
procedure clear_background_updates; [arity(E3041)];

{ Whether a change has been dropped since clear_background_update_overflow. }
function background_updates_overflowed: boolean; [arity(E3044), in_vblank];

{ Makes background_updates_overflowed false again. }
procedure clear_background_update_overflow; [arity(E3045)];

{ ==== For the other parts ==== }

const
  TileCount = 960;
  HasTileQueue = used(set_tile, set_attribute);

var
  TilesQueued, TilesSent: byte;
  { What the screen holds, for get_tile. }
  Tiles: array[0..TileCount - 1] of byte;

procedure ClearNametables;

{ Only while the picture is off. }
procedure ReadTilesBack;

{ There must be one. }
procedure SendQueuedTiles;

implementation

{ Written by src/assets/catalog/tables.c. }
const
  { The --nametable file: its bytes as they are in NametableTiles, or the runs that UnpackNametable reads. }
  NametableIsPacked = false; [generated];
  NametableCommonTile = 0; [generated];
  NametableLeads: TByteTable = (0); [generated];
  NametableTiles: TByteTable = (0); [generated];
  QueueSlots = 4;

var
  { A ring. Its two counts only rise, and an NMI changes only the second, so neither side needs a lock. }
  TileQueue: array[0..QueueSlots - 1] of record Page, Offset, Value: byte end;
  TileQueueOverflowed: boolean;

procedure ClearNametables;
var
  Page, Offset: byte;
begin
  AimPpu(NametablePage, 0);
  { Twelve pages cover both nametables under either mirroring. }
  for Page := 1 to 12 + 4 * ord(HasFourScreens) do
    for Offset := 0 to 255 do PpuData := 0;
end;

{ A run is Lead tiles and then Tile. Those are the commonest tile, or more of the same if Lead has bit 7. }
procedure UnpackNametable;
var
  Run: word;
  Lead, Tile: byte;
begin
  for Run := 0 to high(NametableLeads) do
  begin
    Lead := NametableLeads[Run];
    if Lead >= $80 then Tile := NametableTiles[Run] else Tile := NametableCommonTile;
    Lead := Lead and $7F;
    while Lead <> 0 do
    begin
      PpuData := Tile;
      dec(Lead);
    end;
    PpuData := NametableTiles[Run];
  end;
end;

procedure ReadTilesBack;
var
  Index: word;
begin
  if MayPlaySamples then
  begin
    for Index := 0 to TileCount - 1 do Tiles[Index] := ReadPpuSurely(NametablePage shl 8 + Index);
    exit;
  end;
  AimPpu(NametablePage, 0);
  { The PPU's reads lag by one. }
  if PpuData = 0 then;
  for Index := 0 to TileCount - 1 do Tiles[Index] := PpuData;
end;

procedure load_background;
var
  Index: word;
  Twin: byte;
begin
  for Twin := 0 to ord(KeepsTwins) do
  begin
    AimPpu(NametablePage + Twin * TwinPage, 0);
    if NametableIsPacked then
      UnpackNametable
    else
      for Index := 0 to high(NametableTiles) do PpuData := NametableTiles[Index];
  end;
  if used(get_tile) then ReadTilesBack;
  if HasCellPalettes then ReadAttributesBack;
end;

procedure QueueWrite(Page, Offset, Value: byte);
var
  Queued: byte;
begin
  Queued := TilesQueued;
  if byte(Queued - TilesSent) = QueueSlots then
  begin
    { A program that asks has not lost the change unawares. }
    if used(background_updates_overflowed) then TileQueueOverflowed := true else LossPort := LostTile;
    exit;
  end;
  TileQueue[Queued mod QueueSlots].Page := Page;
  TileQueue[Queued mod QueueSlots].Offset := Offset;
  TileQueue[Queued mod QueueSlots].Value := Value;
  inc(TilesQueued);
end;

procedure SendQueuedTiles;
var
  Slot: byte;
  Index: word;
begin
  {$bound 4}
  repeat
    Slot := TilesSent mod QueueSlots;
    inc(TilesSent);
    AimPpu(TileQueue[Slot].Page or NametablePage, TileQueue[Slot].Offset);
    PpuData := TileQueue[Slot].Value;
    if KeepsTwins then
    begin
      AimPpu(TileQueue[Slot].Page or (NametablePage + TwinPage), TileQueue[Slot].Offset);
      PpuData := TileQueue[Slot].Value;
    end;
    if used(get_tile) then
    begin
      Index := word(TileQueue[Slot].Page shl 8 or TileQueue[Slot].Offset);
      if not used(set_attribute) or (Index < TileCount) then Tiles[Index] := TileQueue[Slot].Value;
    end;
  until TilesSent = TilesQueued;
end;

procedure LocateInFirstTable(X, Y: byte); inline;
begin
  PlaceTable := 0;
  PlaceColumn := X;
  PlaceRow := Y;
end;

function SetsTileBeneath(X, Y, Tile: byte): boolean; inline;
begin
  LocateInFirstTable(X, Y);
  Result := (X < 32) and (Y < 30) and DivertsTile(Tile);
  if Result and used(get_tile) then Tiles[word(Y shl 5 or X)] := Tile;
end;

{ The corners that a window covers keep its palette. }
function AttributeOverWindows(X, Y, Value: byte): byte; inline;
var
  Corner: byte;
begin
  Result := Value;
  for Corner := 0 to 3 do
  begin
    LocateInFirstTable(byte(X shl 2 or (Corner and 1) shl 1), byte(Y shl 2 or Corner and 2));
    if (PlaceRow < 30) and DivertsPalette(PaletteOfBits(Value and PlaceBits)) then
      Result := Result xor (Result xor Attributes[PlaceAttribute]) and PlaceBits;
  end;
end;

procedure set_tile(X: 0..31; Y: 0..29; Tile: byte);
begin
  if HasWindows and SetsTileBeneath(X, Y, Tile) then exit;
  if (X < 32) and (Y < 30) then QueueWrite(Y shr 3, byte(Y shl 5) or X, Tile);
end;

function get_tile(X: 0..31; Y: 0..29): byte;
begin
  if (X < 32) and (Y < 30) then Result := Tiles[word((Y shr 3) shl 8 or byte(Y shl 5) or X)] else Result := 0;
end;

procedure set_attribute(X, Y: 0..7; Value: byte);
begin
  if HasWindows and (X or Y < 8) then Value := AttributeOverWindows(X, Y, Value);
  if HasCellPalettes and (X or Y < 8) and (byte(TilesQueued - TilesSent) <> QueueSlots) then
    Attributes[byte(Y shl 3) or X] := Value;
  if X or Y < 8 then QueueWrite(TileCount div 256, byte(Y shl 3) or X or TileCount mod 256, Value);
end;

procedure clear_background_updates;
begin
  TilesSent := TilesQueued;
end;

function background_updates_overflowed: boolean;
begin
  Result := TileQueueOverflowed;
end;

procedure clear_background_update_overflow;
begin
  TileQueueOverflowed := false;
end;

end.
