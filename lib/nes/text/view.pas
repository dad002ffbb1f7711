{ Where a window goes, and keeping the picture still beneath it.

  The nametables are a ring of tiles: 64 by 30 side by side, or 32 by 60. A window takes only cells that are wholly in
  view, so it shares no attribute with the picture round it, and never meets a map's seam.

  Splits that set the scroll cut a screen into strips, and a window lies in one of those. }
unit view;
{$mode objfpc}

interface

uses boards, display, facts, frames, maps, numbers, splits, tiles, updates;

{ ==== For the other parts ==== }

const
  RingWidth = ColumnCount * (1 + ord(MirrorsVertically));
  RingHeight = RowCount * (2 - ord(MirrorsVertically));
  { Written by src/compiler/nes/text/window_tables.c. }
  StripCount = 0; [generated];
  HasStrips = StripCount > 0;

var
  { While it is set the camera stands still, and set_scroll only fills in the next two. }
  IsViewHeld: boolean;
  HeldScrollX, HeldScrollY: byte;
  { While it is set, the splits keep the scrolls that they have. }
  AreStripsHeld: boolean;
  { What FitInView has found: a corner on the screen in pixels and in the ring in tiles, and a size in tiles. }
  FitX, FitY, FitColumn, FitRow, FitWidth, FitHeight: byte;

{ Before the first window. It lets a frame pass if the splits must first record this scene's scrolls. }
procedure AwaitStrips;
procedure HoldView;
procedure ReleaseView;

{ How many tiles the cells have that these touch. A frame and one line take two cells. }
function WholeCells(First, Count: byte): byte;

{ Finds the nearest place to that pixel. What is larger than the view shrinks. }
procedure FitInView(X, Y: integer; Width, Height: byte);

{ The first line that a window can have. }
function TopOfView: byte;

{ As Locate does. Each may be up to a screen past the ring's end. }
procedure LocateInRing(Column, Row: byte);

{ The reverse. }
function PlaceInRingX: byte;
function PlaceInRingY: byte;

implementation

const
  { By strip: its first and last lines, and its place in the splits' record, which is 0 for the one at the top. }
  StripTops: TByteTable = (0); [generated];
  StripBottoms: TByteTable = (0); [generated];
  StripViews: TNumberTable = (0); [generated];

function IsOverMap: boolean; inline;
begin
  Result := HasMaps and IsMapShown;
end;

procedure HoldView;
begin
  if not Scrolls or IsViewHeld then exit;
  HeldScrollX := NextScrollX;
  HeldScrollY := NextScrollY;
  IsViewHeld := true;
end;

procedure AwaitStrips;
begin
  if not HasStrips or AreStripsHeld or IsOverMap or IsPictureOff or not AreSplitsShown then exit;
  HoldView;
  PassFrame;
  AreStripsHeld := true;
end;

procedure ReleaseView;
begin
  if HasStrips then AreStripsHeld := false;
  if not Scrolls or not IsViewHeld then exit;
  IsViewHeld := false;
  if used(set_scroll) then set_scroll(HeldScrollX, HeldScrollY);
end;

function WholeCells(First, Count: byte): byte;
begin
  if Count > ColumnCount then Count := ColumnCount;
  Result := byte(Count + First and 1 + 1) and $FE;
  if Result < 4 then Result := 4;
end;

var
  FitTiles: byte;

{ On one axis. First is the pixel of the first whole cell, and Last that of the view's end. It sets FitTiles. }
function FitAxis(Wanted: integer; Tiles, First, Last: byte): byte; noinline;
var
  Room, Spare: byte;
begin
  Room := 0;
  if First < Last then Room := byte(word(Last - First + 1) shr 3) and $FE;
  if Tiles > Room then Tiles := Room;
  FitTiles := Tiles;
  Spare := byte(8 * (Room - Tiles));
  Wanted := integer(Wanted - First + 7);
  if Wanted < 0 then Wanted := 0 else if Wanted > Spare then Wanted := Spare;
  Result := First + lo(word(Wanted)) and $F0;
end;

{ From a scroll of 240 or more, the PPU shows attributes until it comes to the nametable's top. }
function TopOfView: byte;
begin
  if IsOverMap then Result := MapTopLine
  else if used(set_scroll) and (NextScrollY >= 240) then Result := byte(-NextScrollY)
  else Result := 0;
end;

{ Of those that have room for most of the window, the one that has most of the lines that were asked for. }
function BestStrip(Y: integer; Lines: byte): byte; inline;
var
  Strip: byte;
  Worth, Most: word;
  Shared: integer;
begin
  Result := 0;
  Most := 0;
  for Strip := 0 to byte(StripCount - 1) do
  begin
    Shared := integer(min(Y + Lines, StripBottoms[Strip] + 1) - max(Y, StripTops[Strip]));
    Worth := word(256 * min(byte(StripBottoms[Strip] - StripTops[Strip] + 1), Lines) + max(Shared, 0));
    if Worth <= Most then continue;
    Most := Worth;
    Result := Strip;
  end;
end;

procedure FitInView(X, Y: integer; Width, Height: byte); noinline;
var
  { The ring's pixel at the screen's left edge, on the view's first line. }
  RingX, RingY: word;
  Left, Top, Bottom, Strip: byte;
begin
  RingX := 0;
  RingY := 0;
  Left := 0;
  Top := TopOfView;
  Bottom := 239;
  if IsOverMap then
  begin
    RingX := word(camera_x);
    RingY := MapTopInRing;
    if HiddenEdge <> 0 then Left := 8;
    Bottom := MapBottomLine;
  end
  else if used(set_scroll) then
  begin
    RingX := NextScrollX;
    if Top = 0 then RingY := NextScrollY;
  end;
  if HasStrips and AreStripsHeld then
  begin
    Strip := BestStrip(Y, byte(8 * min(Height, RowCount)));
    Bottom := StripBottoms[Strip];
    if StripViews[Strip] <> 0 then
    begin
      Top := StripTops[Strip];
      RingX := RecordedX(StripViews[Strip]);
      RingY := RecordedY(StripViews[Strip]);
    end;
  end;
  FitX := FitAxis(X, Width, Left + byte(-lo(RingX) - Left) and 15, 255);
  FitWidth := FitTiles;
  FitY := FitAxis(Y, Height, Top + byte(-lo(RingY)) and 15, Bottom);
  FitHeight := FitTiles;
  FitColumn := byte(word(RingX + FitX) shr 3) and (RingWidth - 1);
  FitRow := byte(word(RingY + byte(FitY - Top)) shr 3);
  if FitRow >= RingHeight then dec(FitRow, RingHeight);
end;

procedure LocateInRing(Column, Row: byte); noinline;
begin
  PlaceTable := 0;
  if Scrolls then
  begin
    if MirrorsVertically and (Column and ColumnCount <> 0) then PlaceTable := 1;
    if Row >= RingHeight then dec(Row, RingHeight);
    if not MirrorsVertically and (Row >= RowCount) then
    begin
      dec(Row, RowCount);
      PlaceTable := 1;
    end;
  end;
  PlaceColumn := Column and (ColumnCount - 1);
  PlaceRow := Row;
end;

function PlaceInRingX: byte; inline;
begin
  Result := PlaceColumn;
  if Scrolls and MirrorsVertically and (PlaceTable <> 0) then inc(Result, ColumnCount);
end;

function PlaceInRingY: byte; inline;
begin
  Result := PlaceRow;
  if Scrolls and not MirrorsVertically and (PlaceTable <> 0) then inc(Result, RowCount);
end;

end.
