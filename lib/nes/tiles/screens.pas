{ Showing a screen, and what showing a map has in common with that. }
unit screens;
{$mode objfpc}

interface

uses assets, background, boards, changing, display, facts, frames, hardware, maps, palette, saves, sprite_list,
  sprite_sets, tiles, updates, window_colors, windows;

{ Shows a screen with its four palettes, at a scroll of 0, and removes what draw_sprite has drawn. After nes.run it
  waits for a frame, and the picture is off for the next. }
procedure show_screen(Screen: background_screen); [shows(screen)];

{ ==== For the other parts ==== }

const
  HasBlanking = BlanksToSave or used_live(show_screen, show_map) or HasMaps and IsBarOptional and used_live(show_splits);
  ScenesUseBothTables = ScreensUseBothTables or MapsUseBothTables;

var
  { PpuControl's bit for the pattern table of the screen. }
  ScreenControl: byte;

function IsPpuLent: boolean;

{ Runs at power-on, so the program's own colours come after these. }
procedure LoadAssetColors;

{ A scene is a screen or a map. Between this and FinishScene the picture is off. }
procedure StartScene;

{ The same, but the sprites stay. }
procedure BlankPicture;

procedure FinishScene;

implementation

{ Written by src/assets/catalog/catalog_tables.c. }
const
  { By screen: its 16 colours followed by its packed nametable, and the page of its tiles. }
  ScreenData: TPointerTable = (nil); [generated];
  ScreenTilePage: TByteTable = (0); [generated];
  ScreensUseBothTables = false; [generated];

var
  { While it is set, the NMI keeps the picture off and leaves the PPU's address alone. }
  IsBlanked: boolean;

function IsPpuLent: boolean; inline;
begin
  Result := HasBlanking and IsBlanked;
end;

procedure LoadAssetColors; inline;
var
  Entry: byte;
begin
  if HasImages or HasText or HasWindows then
    for Entry := 0 to 15 do StoreColor(Entry, ImageColors[Entry]);
  if HasSheetColors then
    for Entry := 17 to 31 do StoreColor(Entry, SheetColors[Entry - 16]);
end;

{ A packet's first byte counts the bytes that follow, or with bit 7 the repeats of one. 0 ends the screen. }
procedure UnpackScreen(Page: byte; Packet: pbyte);
var
  Count, At, Tile: byte;
begin
  AimPpu(Page, 0);
  repeat
    Count := Packet^;
    if Count = 0 then exit;
    if Count >= $80 then
    begin
      Tile := Packet[1];
      for At := Count and $7F downto 1 do PpuData := Tile;
      Count := 1;
    end
    else
      for At := 1 to Count do PpuData := Packet[At];
    inc(Packet, byte(Count + 1));
  until false;
end;

procedure StartScene; inline;
begin
  if HasSpriteList then EmptySpriteList;
  BlankPicture;
  if HasSheetStates and used(use_sprites) then SettleSpriteSet;
end;

procedure BlankPicture;
begin
  if HasBlanking and IsRunning then
  begin
    IsBlanked := true;
    IsNewFrame := false;
    AwaitNewFrame;
    if HasTileQueue then clear_background_updates;
    if HasUpdates then SendUpdatesAtOnce;
  end;
  if HasWindows then ForgetWindows;
  if HasMaps then LeaveMap;
end;

procedure FinishScene; inline;
begin
  if HasBlanking then IsBlanked := false;
end;

procedure show_screen(Screen: background_screen);
var
  Data: pbyte;
begin
  StartScene;
  if ScenesUseBothTables then UseTilePage(ScreenTilePage[byte(Screen)]);
  if HasChangingTiles then StartStage(1 + byte(Screen));
  if HasWindows then ShownStage := TStage(1 + byte(Screen));
  Data := ScreenData[byte(Screen)];
  UnpackScreen(NametablePage, Data + 16);
  if KeepsTwins then UnpackScreen(NametablePage + TwinPage, Data + 16);
  if used(get_tile) then ReadTilesBack;
  if HasCellPalettes then ReadAttributesBack;
  ChangeColors(0, 16, PColorList(Data));
  if used(set_scroll) then set_scroll(0, 0);
  FinishScene;
end;

end.
