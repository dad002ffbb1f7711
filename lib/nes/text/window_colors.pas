{ The palette that a window takes. The compiler has chosen one for each scene, and drawn the windows' tiles to suit
  it. }
unit window_colors;
{$mode objfpc}

interface

uses facts, palette;

{ ==== For the other parts ==== }

type
  TStage = byte; [generated];

var
  { What is on show, numbered as in changing.pas. }
  ShownStage: TStage;

function WindowPalette: byte;

implementation

{ Written by src/assets/text/script_tables.c. }
const
  { By stage: the palette's entries for the paper and the ink. An entry 0 has its palette's number all the same. }
  PaperEntries: TByteTable = (0); [generated];
  InkEntries: TByteTable = (0); [generated];

  SetsColors = used(set_background_color, set_background_palette, set_background_palette_color)
    or used(set_color, load_palettes);
  LeastContrast = 4;

{ From 0 for black to 7 for white. }
function Lightness(Entry: byte): byte; noinline;
const
  OfGreys: array[0..3] of byte = (3, 5, 7, 7);
  OfHues: array[0..3] of byte = (1, 3, 5, 6);
  OfDarkGreys: array[0..3] of byte = (0, 0, 2, 5);
var
  Color, Row: byte;
begin
  Color := byte(get_color(Entry));
  Row := Color shr 4 and 3;
  case Color and 15 of
    0: Result := OfGreys[Row];
    13: Result := OfDarkGreys[Row];
    14, 15: Result := 0;
  else
    Result := OfHues[Row];
  end;
end;

function Contrast(Palette: byte): byte; noinline;
begin
  Result := byte(abs(Lightness(Palette shl 2 or InkEntries[ShownStage] and 3)
    - Lightness(Palette shl 2 or PaperEntries[ShownStage] and 3)));
end;

{ If the program has since made that palette hard to read, the clearest of the four takes its place. }
function WindowPalette: byte;
var
  Other: byte;
begin
  Result := InkEntries[ShownStage] shr 2;
  if not SetsColors or (Contrast(Result) >= LeastContrast) then exit;
  for Other := 3 downto 0 do
    if Contrast(Other) > Contrast(Result) then Result := Other;
end;

end.
