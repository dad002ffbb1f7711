{ Changes that apply from a scanline down. src/compiler/nes/splits/splits.h has the whole design. }
unit splits;
{$mode objfpc}

interface

uses boards, display, facts, hardware, hardware_sprites, maps, palette, region, showing, view;

{ ---- Raster splits ---- }

{ Has the colours, scroll, emphasis and greyscale that Callback sets apply from Line down, in every frame. Callback runs
  inside the NMI, and its cycles count against VBlank. New colours blank a few lines above Line. }
procedure on_scanline(Line: 0..239; Callback: procedure); [hook(scanline), setup_only(E3022), before_run(E3022)];

{ In a split's procedure: gives each line from there down its own X scroll, for as many lines as Across has entries. A
  negative one scrolls into the nametable on the left. Rows says which row of pixels, 0 to 239, each line shows. }
procedure scroll_lines(const Across: array of byte); overload; [in_split(band, BandBelow)];
procedure scroll_lines(const Across: array of shortint); overload; [in_split(band, SignedBandBelow)];
procedure scroll_lines(const Across, Rows: array of byte); overload; [in_split(band, RowsBelow)];
procedure scroll_lines(const Across: array of shortint; const Rows: array of byte);
  overload; [in_split(band, SignedRowsBelow)];

{ Turns all splits off or on again, from the next frame: for a title screen, say. They start on. }
procedure show_splits(Enabled: boolean); [in_vblank];

{ ==== For the other parts ==== }

const
  ClockOverflow = 1;
  ClockSpriteZero = 2;
  ClockIrq = 3;
  HasSplits = SplitClock <> 0;
  ClockNeedsSprites = (SplitClock = ClockOverflow) or (SplitClock = ClockSpriteZero);
  { One of the Clock constants, or 0 in a program with no splits. }
  SplitClock = 0; [generated];
  HasColorSplits = false; [generated];
  HasBands = false; [generated];
  { The splits' procedures read what the main program writes, so a frame that is held must not run them. }
  HoldsSplitValues = false; [generated];

function AreSplitsShown: boolean;
procedure ColorBelow(Entry: 0..31; Color: nes_color);
procedure BackdropBelow(Color: nes_color);
procedure BackgroundColorBelow(Palette: 0..3; Index: 0..3; Color: nes_color);
procedure SpriteColorBelow(Palette: 0..3; Index: 0..3; Color: nes_color);
procedure BackgroundPaletteBelow(Palette: 0..3; Color0, Color1, Color2, Color3: nes_color);
procedure SpritePaletteBelow(Palette: 0..3; Color0, Color1, Color2, Color3: nes_color);
procedure BytesBelow(First: 0..31; const Colors: array of byte);
procedure ColorsBelow(First: 0..31; const Colors: array of nes_color);
procedure ScrollBelow(X, Y: byte);

{ Has Line show a row of pixels, 0 to 239, of a nametable. }
procedure PlaceBelow(Table, X, Row, Line: byte);

{ The pixel of the nametables that a split's line starts with, as last recorded. The first has bit 8 for the right
  nametable, and the second counts on into the lower one. }
function RecordedX(At: word): word;
function RecordedY(At: word): word;

procedure EmphasisBelow(Tints: byte);
procedure GrayscaleBelow(Enabled: boolean);
procedure SpritesBelow(Enabled: boolean);
procedure StartSplits;

{ A sprite whose one pixel is on line 1. The copy starts one slot along, which makes the last sprite the first. }
procedure PlantSpriteZero;

{ The first frame cannot have its splits, so it has no background. Without an IRQ, it sets the flag that the next waits on. }
procedure ShowWithoutClock;

procedure ShowWithSplits;

implementation

{ Written by src/compiler/nes/splits/plan.c. }
var
  { What the timed code writes to the PPU in this frame. }
  SplitRecord: array[0..11] of byte; [generated];
const
  { A bit for each palette that some split sets. }
  SplitPalettes = 0; [generated];
  { Where in SplitRecord the colour is that VBlank puts in entry 0 of palettes 1 to 3. }
  BlankColor1 = 0; [generated];
  BlankColor2 = 0; [generated];
  BlankColor3 = 0; [generated];
  { What the clocks need. }
  FirstClockSprite = 0; [generated];
  MarkerTile = 0; [generated];
  FirstIrqLine = 0; [generated];

{ Runs each split's procedure, and records what it has set. }
procedure RecordEachSplit; inline; [generated];
begin
end;

{$I recording.inc}
{$I clocks.inc}

end.
