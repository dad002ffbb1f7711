{ Tiles, images and text, at places as the player sees them. All go through the update queue. }
unit tiles;
{$mode objfpc}

interface

uses assets, background, boards, changing, display, facts, glyphs, hardware, layers, maps, numbers, reading, sound,
  updates, view, windows;

{ ---- Text and tiles ---- }

{ Places here count tiles from the top left of what the player sees, under any scroll but a split's, and what passes
  the screen's edge is left out. A call shows whole at the next frame, or at once before nes.run. One that finds the
  queue full waits for a frame. }

const
  { The font that a program starts with. }
  standard_font = text_font(0);

{ Writes text on one row, in colour 3 of each cell's palette. The text is UTF-8, and each character takes one tile. }
procedure print(X: 0..31; Y: 0..29; const Text: string); [prints(text)];

{ Writes the last Digits digits of a number, with zeros in front. A minus sign takes the place of the first. }
procedure print_number(X: 0..31; Y: 0..29; Value: word; Digits: 1..10); overload; [prints(digits)];
procedure print_number(X: 0..31; Y: 0..29; Value: longword; Digits: 1..10); overload; [prints(digits)];
procedure print_number(X: 0..31; Y: 0..29; Value: longint; Digits: 1..10); overload; [prints(signed)];

{ Chooses the font for what is printed from now on. }
procedure set_font(Font: text_font); [prints(font)];

{ Draws an image, and gives its palettes to the cells of 16 by 16 pixels in which it is not blank. }
procedure draw_image(X: 0..31; Y: 0..29; Image: background_image); [shows(image)];

{ The number of an image's top left tile, for the calls that take tiles. }
function image_tile(Image: background_image): byte; [in_vblank, shows(tile)];

{ Fills a rectangle with one tile. Unless --chr says otherwise, tile 0 is blank. }
procedure fill_tiles(X: 0..31; Y: 0..29; Width, Height: byte; [wraps] Tile: byte);

{ Writes tiles from left to right. }
procedure put_row(X: 0..31; Y: 0..29; const Tiles: array of byte);

{ Writes tiles from top to bottom. }
procedure put_column(X: 0..31; Y: 0..29; const Tiles: array of byte);

{ Sets the palette of the cell of 16 by 16 pixels that holds a tile. }
procedure set_cell_palette(X: 0..31; Y: 0..29; Palette: 0..3);

{ ==== For the other parts ==== }

const
  HasText = used(print, print_number);
  Scrolls = used(set_scroll) or HasMaps or HasStrips;
  ColumnCount = 32;
  RowCount = 30;
  AttributeOffset = $C0;
  InEveryCorner: array[0..3] of byte = ($00, $55, $AA, $FF);

var
  { Where Locate has found a place: in the first nametable, or the one beside or below it. }
  PlaceTable, PlaceColumn, PlaceRow: byte;
  { The PPU's attribute bytes, since a cell's neighbours must keep their palettes. }
  Attributes: array[0..64 * (1 + ord(Scrolls)) - 1] of byte;
  Numerals: array[0..9] of char;

{ Written by src/assets/catalog/catalog_tables.c. }
const
  HasImages = false; [generated];
  { The 16 colours of the images and the fonts. }
  ImageColors: TByteTable = (0); [generated];
  { By image: where it starts in the last two tables, and its size in tiles. }
  ImageStart: TNumberTable = (0); [generated];
  ImageWidth: TByteTable = (0); [generated];
  ImageHeight: TByteTable = (0); [generated];
  { By tile of an image, row by row. A blank tile has the palette 4. }
  ImageTiles: TByteTable = (0); [generated];
  ImagePalettes: TByteTable = (0); [generated];

function TablePage(Table: byte): byte;

{ Only while the picture is off. The PPU's reads lag by one. }
procedure ReadAttributesBack;

procedure QueueChangedAttribute;

{ Of the place that has been located: its address, its byte in Attributes, and its bits there. }
function PlacePage: byte;
function PlaceOffset: byte;
function PlaceAttribute: byte;
function PlaceBits: byte;
procedure PaintPlace(Palette: byte);

{ Of an attribute byte in which all corners but one are 0. }
function PaletteOfBits(Bits: byte): byte;

{ These fill at least the last Digits of Numerals. The second puts a minus sign in the first of those. }
procedure SpellMagnitude(Value: longint; Digits: byte);
procedure SpellNumber(Value: longint; Digits: byte);

implementation

type
  TRunKind = (RunCopied, RunFilled, RunOfText, RunDownward);

const
  NoAttribute = $FF;

var
  { One that this call has changed and not yet queued. }
  ChangedAttribute: byte = NoAttribute;

procedure Locate(X, Y: byte); inline;
begin
  if Scrolls then
  begin
    PlaceTable := 0;
    inc(X, NextScrollX shr 3);
    inc(Y, NextScrollY shr 3);
    if X >= ColumnCount then
    begin
      dec(X, ColumnCount);
      if MirrorsVertically then PlaceTable := 1;
    end;
    if Y >= RowCount then
    begin
      dec(Y, RowCount);
      { From a scroll of 240 or more, the PPU shows two rows of attributes, and then the same nametable. }
      if NextScrollY >= 240 then Y := byte(Y - 2) and 31 else if not MirrorsVertically then PlaceTable := 1;
    end;
  end;
  PlaceColumn := X;
  PlaceRow := Y;
end;

function TablePage(Table: byte): byte; inline;
begin
  if Scrolls and (Table <> 0) then Result := SecondTablePage else Result := NametablePage;
end;

function PlacePage: byte; [always_inline];
begin
  Result := TablePage(PlaceTable) or PlaceRow shr 3;
end;

function PlaceOffset: byte; [always_inline];
begin
  Result := byte(PlaceRow shl 5) or PlaceColumn;
end;

procedure RememberTiles(At, Count, Step: byte);
var
  Index: word;
begin
  Index := PlaceRow * ColumnCount + PlaceColumn;
  for At := At to byte(At + Count - 1) do
  begin
    if Index < TileCount then Tiles[Index] := Updates[At];
    inc(Index, Step);
  end;
end;

{ Queues a row or a column, cut at the screen's edge. Where it passes from one nametable to the next it is two runs. }
procedure QueueLine(X, Y, Count: byte; Source: pbyte; Kind: TRunKind);
var
  Part, At, Step, Control: byte;
  IsDownward: boolean;
begin
  if (X >= ColumnCount) or (Y >= RowCount) then exit;
  IsDownward := used(put_column) and (Kind = RunDownward);
  Control := BitIf(IsDownward, ControlDownward);
  if IsDownward then Part := RowCount - Y else Part := ColumnCount - X;
  if Count > Part then Count := Part;
  while Count <> 0 do
  begin
    if not HasMaps or not IsMapShown then Locate(X, Y);
    Part := Count;
    if Scrolls then
    begin
      if HasMaps and IsMapShown then
        Part := LocateRun(X, Y, IsDownward)
      else if not IsDownward then
        Part := ColumnCount - PlaceColumn
      else if PlaceRow < RowCount then
        Part := RowCount - PlaceRow
      else
        Part := 1;
      if Part > Count then Part := Count;
    end;
    if not Scrolls or (PlaceRow < RowCount) then
    begin
      if HasWindows then Part := ClipRun(Part, IsDownward);
      At := AddRun(Control, PlacePage, PlaceOffset, Part);
      if used(fill_tiles) and (Kind = RunFilled) then
        for Step := 0 to byte(Part - 1) do Updates[byte(At + Step)] := Source^
      else if HasText and (Kind = RunOfText) then
        for Step := 0 to byte(Part - 1) do Updates[byte(At + Step)] := GlyphTile(Source[Step])
      else if used(draw_image, put_row, put_column) or PrintsUtf8 then
        for Step := 0 to byte(Part - 1) do Updates[byte(At + Step)] := Source[Step];
      if used(get_tile) and (PlaceTable = 0) then RememberTiles(At, Part, 1 + BitIf(IsDownward, ColumnCount - 1));
      if HasMaps and IsMapShown then NoteRunOnMap(At, Part, IsDownward);
      if HasWindows then DivertRun(At, Part, IsDownward);
    end;
    if not Scrolls and not HasWindows then exit;
    dec(Count, Part);
    if IsDownward then inc(Y, Part) else inc(X, Part);
    if Kind <> RunFilled then inc(Source, Part);
  end;
end;

procedure PutLine(X, Y: byte; Count: word; Source: pbyte; Kind: TRunKind); inline;
begin
  BeginUpdate;
  QueueLine(X, Y, byte(min(Count, ColumnCount)), Source, Kind);
  EndUpdate;
end;

procedure put_row(X: 0..31; Y: 0..29; const Tiles: array of byte);
begin
  PutLine(X, Y, word(length(Tiles)), @Tiles[0], RunCopied);
end;

procedure put_column(X: 0..31; Y: 0..29; const Tiles: array of byte);
begin
  PutLine(X, Y, word(length(Tiles)), @Tiles[0], RunDownward);
end;

procedure fill_tiles(X: 0..31; Y: 0..29; Width, Height, Tile: byte);
begin
  BeginUpdate;
  while (Height <> 0) and (Y < RowCount) do
  begin
    QueueLine(X, Y, Width, @Tile, RunFilled);
    inc(Y);
    dec(Height);
  end;
  EndUpdate;
end;

procedure ReadAttributesBack;
var
  Index: byte;
begin
  if MayPlaySamples then
  begin
    for Index := 0 to high(Attributes) do
      Attributes[Index] := ReadPpuSurely((TablePage(Index div 64) + 3) shl 8 + AttributeOffset + Index mod 64);
    exit;
  end;
  AimPpu(NametablePage + 3, AttributeOffset);
  Attributes[0] := PpuData;
  for Index := 0 to 63 do Attributes[Index] := PpuData;
  if not Scrolls then exit;
  AimPpu(TablePage(1) + 3, AttributeOffset);
  Attributes[high(Attributes) - 63] := PpuData;
  for Index := high(Attributes) - 63 to high(Attributes) do Attributes[Index] := PpuData;
end;

procedure QueueChangedAttribute;
var
  At: byte;
begin
  if ChangedAttribute = NoAttribute then exit;
  At := AddRun(0, TablePage(ChangedAttribute and 64) + 3, ChangedAttribute or AttributeOffset, 1);
  Updates[At] := Attributes[ChangedAttribute];
  ChangedAttribute := NoAttribute;
end;

function PlaceAttribute: byte; [always_inline];
begin
  Result := (PlaceRow and $1C) shl 1 or PlaceColumn shr 2;
  if Scrolls and (PlaceTable <> 0) then inc(Result, 64);
end;

function PlaceBits: byte; [always_inline];
const
  CornerBits: array[0..3] of byte = ($03, $0C, $30, $C0);
begin
  Result := CornerBits[PlaceRow and 2 or PlaceColumn shr 1 and 1];
end;

function PaletteOfBits(Bits: byte): byte;
begin
  Result := ord(Bits and $55 <> 0);
  if Bits and $AA <> 0 then inc(Result, 2);
end;

procedure PaintPlace(Palette: byte);
var
  Index, Change: byte;
begin
  if HasWindows and DivertsPalette(Palette) then exit;
  Index := PlaceAttribute;
  Change := (Attributes[Index] xor InEveryCorner[Palette]) and PlaceBits;
  if Change = 0 then exit;
  if Index <> ChangedAttribute then QueueChangedAttribute;
  Attributes[Index] := Attributes[Index] xor Change;
  ChangedAttribute := Index;
end;

procedure PaintCell(X, Y, Palette: byte);
begin
  if (X >= ColumnCount) or (Y >= RowCount) then exit;
  if not HasMaps or not IsMapShown then Locate(X, Y) else if not LocateCell(X, Y) then exit;
  PaintPlace(Palette);
end;

procedure set_cell_palette(X: 0..31; Y: 0..29; Palette: 0..3);
begin
  BeginUpdate;
  PaintCell(X, Y, Palette and 3);
  QueueChangedAttribute;
  EndUpdate;
end;

{ A blank tile has no palette, and leaves its cell's alone. }
procedure draw_image(X: 0..31; Y: 0..29; Image: background_image);
var
  Width, Height, Column, Palette: byte;
  Start: word;
begin
  if X >= ColumnCount then exit;
  BeginUpdate;
  if HasStreamedImages and HasChrRam then StreamImage(byte(Image));
  Start := ImageStart[byte(Image)];
  Width := ImageWidth[byte(Image)];
  Height := ImageHeight[byte(Image)];
  while (Height <> 0) and (Y < RowCount) do
  begin
    QueueLine(X, Y, Width, @ImageTiles[Start], RunCopied);
    for Column := 0 to byte(Width - 1) do
    begin
      Palette := pbyte(@ImagePalettes[Start])[Column];
      if Palette < 4 then PaintCell(byte(X + Column), Y, Palette);
    end;
    inc(Start, Width);
    inc(Y);
    dec(Height);
  end;
  QueueChangedAttribute;
  if HasStreamedImages and not HasChrRam then StreamImage(byte(Image));
  EndUpdate;
end;

function image_tile(Image: background_image): byte; inline;
begin
  Result := ImageTiles[ImageStart[byte(Image)]];
end;

procedure set_font(Font: text_font); inline;
begin
  ChooseFont(Font);
  if HasWindows then WindowFont := byte(Font);
end;

procedure PrintUtf8(X, Y: byte; Text: pbyte; Left: byte); inline;
var
  Line: array[0..ColumnCount - 1] of byte;
  Count: byte;
begin
  Count := 0;
  while (Left <> 0) and (Count < ColumnCount) do
  begin
    if Text^ < $80 then
    begin
      Line[Count] := GlyphTile(Text^);
      CharacterBytes := 1;
    end
    else
      Line[Count] := CharacterTile(Text, Left);
    inc(Count);
    inc(Text, CharacterBytes);
    dec(Left, CharacterBytes);
  end;
  PutLine(X, Y, Count, @Line[0], RunCopied);
end;

procedure print(X: 0..31; Y: 0..29; const Text: string);
begin
  if PrintsUtf8 then PrintUtf8(X, Y, @Text[1], length(Text)) else PutLine(X, Y, length(Text), @Text[1], RunOfText);
end;

procedure PrintNumerals(X, Y, Digits: byte);
begin
  if Digits > 10 then Digits := 10;
  PutLine(X, Y, Digits, pbyte(@Numerals) + byte(10 - Digits), RunOfText);
end;

procedure SpellWord(Value: word; Digits: byte);
var
  Place: byte;

  function TakeNumeral(Power: word): char; [always_inline];
  begin
    Result := '0';
    while Value >= Power do
    begin
      dec(Value, Power);
      inc(Result);
    end;
  end;

begin
  if Digits > 5 then
    for Place := 0 to 4 do Numerals[Place] := '0';
  Numerals[5] := TakeNumeral(10000);
  Numerals[6] := TakeNumeral(1000);
  Numerals[7] := TakeNumeral(100);
  Numerals[8] := TakeNumeral(10);
  Numerals[9] := chr(ord('0') + lo(Value));
end;

procedure SpellLongword(Value: longword);
const
  Powers: array[0..8] of longword = (1000000000, 100000000, 10000000, 1000000, 100000, 10000, 1000, 100, 10);
var
  Place: byte;
  Numeral: char;
begin
  for Place := 0 to 8 do
  begin
    Numeral := '0';
    while Value >= Powers[Place] do
    begin
      dec(Value, Powers[Place]);
      inc(Numeral);
    end;
    Numerals[Place] := Numeral;
  end;
  Numerals[9] := chr(ord('0') + byte(Value));
end;

procedure print_number(X: 0..31; Y: 0..29; Value: word; Digits: 1..10);
begin
  SpellWord(Value, Digits);
  PrintNumerals(X, Y, Digits);
end;

procedure print_number(X: 0..31; Y: 0..29; Value: longword; Digits: 1..10);
begin
  SpellLongword(Value);
  PrintNumerals(X, Y, Digits);
end;

{ Inlined, so that only what the range of the argument needs is kept. }
procedure SpellMagnitude(Value: longint; Digits: byte); [always_inline];
begin
  if (Value >= -high(word)) and (Value <= high(word)) then
    SpellWord(word(abs(Value)), Digits)
  else
    SpellLongword(longword(abs(Value)));
end;

procedure SpellNumber(Value: longint; Digits: byte); [always_inline];
begin
  SpellMagnitude(Value, Digits);
  if (Value < 0) and (Digits in [1..10]) then Numerals[10 - Digits] := '-';
end;

procedure print_number(X: 0..31; Y: 0..29; Value: longint; Digits: 1..10); inline;
begin
  SpellNumber(Value, Digits);
  PrintNumerals(X, Y, Digits);
end;

end.
