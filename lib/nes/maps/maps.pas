{ Backgrounds larger than the screen, and the camera that moves over them. }
unit maps;
{$mode objfpc}

interface

uses boards, changing, display, facts, hardware, layers, numbers, palette, screens, sound, splits, tiles, updates, view,
  window_colors, windows;

{ ---- Maps ---- }

{ Places here count pixels from the top left of the map that was last shown. A cell is 16 pixels square. }

type
  { What nes.map gives. It takes one byte, and variables and constant arrays can have this type. }
  background_map = byte;
    [opaque(E4004, 'name a constant that nes.map gives; for a screen, call nes.show_screen'), names(maps)];
  { An object of a Tiled map. Kind compares with a name such as World.Walker. X and Y are the top left of the box
    around it, and Value is its property called `value`, or 0. Each other property that the program names is a field too. }
  map_object = record
    Kind: byte;
    X, Y: integer;
    Width, Height: word;
    Value: integer;
  end; [names(objects)];
  { The look and the flags of a cell. It takes one byte. }
  map_cell = byte;
    [opaque(E4004, 'name a tile by its class, as in nes.cell(World.Chest), or take one with nes.get_cell'), names(cells)];
  { One place in the array that nes.keep_changes is given. The fields are the library's own. }
  map_change = record
    Map: word;
    PageX, PageY, Offset: byte;
    Value: word;
  end;

{ A background larger than the screen, from Tiled, a picture, or NEXXT's .map or .nss. The constant has the members
  Width and Height in pixels, Columns and Rows in cells, the array Objects, and one for each flag and kind of object. }
function map(const Path: string; const Tiles: string = ''; const Palettes: string = ''): background_map;
  [asset(map)];

{ Shows a map with its four palettes and the camera at X and Y, clears the status bar, and removes what draw_sprite has
  drawn. Removed and changed cells come back, unless nes.keep_changes has them, or KeepsRemovals is true and the map is the
  last one shown. After nes.run it waits for a frame, and the picture is off for the next few. }
procedure show_map(Map: background_map; X: integer = 0; Y: integer = 0; KeepsRemovals: boolean = false);
  [shows(map)];

{ Moves the camera, which stops at the map's edges. It goes up to 8 pixels on each axis at once, and the rest of the
  way by itself, 8 in each frame. If the queue has room for only one axis, the other follows a frame later. }
procedure set_camera(X, Y: integer);

{ The place that the next frame shows at the screen's top left, or just below the status bar. }
function camera_x: integer;
function camera_y: integer;

{ In a split's procedure: the map starts at that line, a multiple of 16, and the rows above it are a status bar, which
  stands still and takes the text and tile calls. A sprite's Y is then its place, less camera_y, plus that line. }
procedure apply_camera; [in_split(camera, CameraBelow)];

{ In a split's procedure: the map ends at that line, a multiple of 16, and the rows below it are a status bar. }
procedure apply_bar; [in_split(bar, BarBelow)];

{ The size of the map. }
function map_width: integer;
function map_height: integer;

{ The flags of the cell that holds a pixel, such as World.Solid or World.Ladder. There are none outside the map. }
function cell_flags(X, Y: integer): byte;

{ The flags of all the cells that a box touches, joined with `or`. X and Y are its top left. }
function box_flags(X, Y: integer; Width, Height: byte): byte;

{ Whether a box touches a cell that has any of the flags. }
function box_hits(X, Y: integer; Width, Height: byte; [wraps] Flags: byte): boolean;

{ Takes the tiles that Tiled marks `removable` out of the cell that holds a pixel, on the screen or off it. The cell
  then has the look and the flags of the layers below. One with no such tile is left alone. }
procedure remove_cell(X, Y: integer; Lasts: boolean = true);

{ Undoes remove_cell and set_cell. }
procedure restore_cell(X, Y: integer; Lasts: boolean = true);

{ Gives the cell that holds a pixel another look and other flags, on the screen or off it. Cell is a tile's class, such as
  World.OpenChest, or what nes.cell or nes.get_cell gives. A map can have 32 such cells at once, unless the directive
  $changed_cells gives another number. }
procedure set_cell(X, Y: integer; Cell: map_cell; Lasts: boolean = true);

{ The cell that holds a pixel, for set_cell on the same map. }
function get_cell(X, Y: integer): map_cell;

{ A tile's class as a constant, such as `Open = nes.cell(World.OpenChest)`. }
function cell(Tile: map_cell): map_cell; [asset(cell)];

{ From now on, each cell that is removed or set in any map is noted in Changes, and nes.show_map brings a map back as it
  was left. Changes is a global array, and may be [saved]. A cell that is set takes one place in it, and so do all those
  removed from 16 cells of a row. A call with false for Lasts is not noted, and holds only for this visit. }
procedure keep_changes(var Changes: array of map_change);

{ Empties that array. The map on show stays as it is until it is shown again. }
procedure forget_changes;

{ Draws the map again over text or images, in a rectangle of the screen's tiles. }
procedure redraw_map(X: 0..31; Y: 0..29; Width, Height: byte);

{ How many objects a map has. It need not be on show. }
function object_count(Map: background_map): byte;

{ An object, counting from 0 in the order of the file. Past the last, every field is 0. }
function get_object(Map: background_map; Index: byte): map_object;

{ ==== For the other parts ==== }

const
  HasMaps = used(show_map);
  { With the splits off there is no bar, and the map fills the picture. }
  IsBarOptional = (BarLines > 0) and used(show_splits);
  { The budget must hold a step on either axis. If it cannot hold both, they take a frame each. }
  LeastEdgeCycles = EdgesCycles + StepAcrossCycles
    + ord(StepDownCycles > StepAcrossCycles) * (StepDownCycles - StepAcrossCycles);

var
  { PpuControl's bit for the NMI, once that is on. }
  EdgeControl: byte;
  IsMapShown: boolean;
  ViewScrollX, ViewScrollY, ViewTable, TopTable: byte;
  HiddenEdge: byte;

const
  MapsUseBothTables = false; [generated];

function HasPendingEdges: boolean;

{ The row comes after the column, since it was made later. }
procedure SendEdges;

{ A camera that has further to go goes on. After a frame that lacked room, the program's next call has the first turn. }
procedure StartCameraFrame;

{ In the NMI. Without a bar, the camera's scroll is the whole picture's. }
procedure TakeCamera;
procedure TakeBarTable;

{ Draws the map on show again, if the splits have been turned off or on since it was drawn. }
procedure FitMapToBar;

{ While the picture is off. }
procedure LeaveMap;

{ What is added to the page of the located place, for the twin in which the map shows it. }
function TwinOfPlace: byte;

{ Returns how many tiles one run can take from there. A tile at the seam, whose place has gone to the other side of the
  screen, gets a row past the last. }
function LocateRun(X, Y: byte; IsDownward: boolean): byte;

function LocateCell(X, Y: byte): boolean;

{ The first and the last line of the screen that show the map, and which of the ring's lines the first shows. }
function MapTopLine: byte;
function MapBottomLine: byte;
function MapTopInRing: word;

{ The map's own cell at a pixel of the screen, and its tile at a pixel of the cell. }
function CellOnScreen(X, Y: byte): byte;
function TileOfCell(Cell, X, Y: byte): byte;
function PaletteOfCell(Cell: byte): byte;

{ Follows each run, which is at At in Updates. }
procedure NoteRunOnMap(At, Count: byte; IsDownward: boolean);

implementation

{ Written by src/assets/maps/map_tables.c. }
type
  TPageRow = byte; [generated];
  TPagePlace = byte; [generated];
const
  MapCount = 0; [generated];
  { The status bar's height, and whether any map is so high that it passes over the bar. }
  BarLines = 0; [generated];
  BarMoves = false; [generated];
  IsBarBelow = false; [generated];
  MostChangedCells = 32; [generated];
  { By map: its size in pixels and in pages, its page of tiles, and its 16 colours. }
  MapWidth: TNumberTable = (0); [generated];
  MapHeight: TNumberTable = (0); [generated];
  MapPagesAcross: TNumberTable = (0); [generated];
  MapPagesDown: TNumberTable = (0); [generated];
  MapTilePage: TNumberTable = (0); [generated];
  MapColors: TByteTable = (0); [generated];
  { By map: where it starts in PageRowStart, in the Cell tables and in the Object tables. }
  MapFirstPageRow: TNumberTable = (0); [generated];
  MapFirstCell: TNumberTable = (0); [generated];
  MapFirstObject: TNumberTable = (0); [generated];
  MapLastCell: TNumberTable = (0); [generated];
  MapLastPlainCell: TNumberTable = (0); [generated];
  MapObjectCount: TNumberTable = (0); [generated];
  { By row of pages: where it starts in the two tables that follow. }
  PageRowStart: TNumberTable = (0); [generated];
  { By page of a map: its 256 cells, and where its 32 bytes of RemovalPlaces start. }
  PageData: TPointerTable = (nil); [generated];
  PageRemovals: TNumberTable = (0); [generated];
  RemovalPlaces: TByteTable = (0); [generated];
  RemovalBytes = 0; [generated];
  { Maps with the same tiles share one set of cells. }
  CellSetCount = 0; [generated];
  { By cell. CellPalettes has the palette in all four corners of an attribute byte. }
  CellTopLeft: TByteTable = (0); [generated];
  CellTopRight: TByteTable = (0); [generated];
  CellBottomLeft: TByteTable = (0); [generated];
  CellBottomRight: TByteTable = (0); [generated];
  CellPalettes: TByteTable = (0); [generated];
  CellFlags: TByteTable = (0); [generated];
  CellWhenRemoved: TNumberTable = (0); [generated];
  { A named cell that this map does not have. }
  CellIsMissing: TByteTable = (0); [generated];
  { By map and by cell: what a map_change knows them by, in this build of the game and in any other. }
  MapTag: TNumberTable = (0); [generated];
  CellTag: TNumberTable = (0); [generated];
  { By object. The last has the bytes of the fields that follow Value. }
  ObjectKind: TNumberTable = (0); [generated];
  ObjectX: TNumberTable = (0); [generated];
  ObjectY: TNumberTable = (0); [generated];
  ObjectWidth: TNumberTable = (0); [generated];
  ObjectHeight: TNumberTable = (0); [generated];
  ObjectValue: TNumberTable = (0); [generated];
  ObjectFields: TByteTable = (0); [generated];

{$I cells.inc}
{$I edges.inc}
{$I bar.inc}
{$I camera.inc}
{$I writing.inc}
{$I changes.inc}

end.
