{ Recording the splits, in VBlank. Each split's procedure runs in turn. Its calls change a description of what shows
  from its line down, and that is then stored in SplitRecord as the bytes that the timed code will write to the PPU. }

const
  RecordHasBegun = 0;
  RecordIsPal = 1;
  RecordControl = 2;
  RecordCopiesTables = 3;
  TopView = 8;
  ViewMask = 0;
  ViewNametable = 1;
  ViewY = 2;
  ViewX = 3;
  ViewAddress = 4;
  ViewBackdrop = 5;

  { A frame for which the program is late keeps its scrolls, but shows new colours and tints. If those can change,
    the procedures run in such a frame too, and only their colours and tints are recorded. }
  RecordsLooksAlone = HoldsSplitValues
    and (HasColorSplits and HasLiveColors or used_live(set_emphasis, set_grayscale, show_sprites));

  { Bits of a nametable's number. }
  RightTable = 1;
  LowerTable = 2;

type
  { A scroll as the whole picture would have it. }
  TScroll = record Table, X, Y: byte end;

var
  AreSplitsHidden, TakesPlaces: boolean;
  { The colours at the top of the picture, as they last were whole. }
  Above: TColorList;
  { The split that is being recorded, and what shows from there down. }
  SplitLine: byte;
  Below: TColorList;
  BelowScroll: TScroll;
  BelowTints, BelowGray, BelowHidden: byte;
  BandFirst, BandLast: TScroll;  // Y is a row of the nametable

procedure on_scanline(Line: 0..239; Callback: procedure); inline; begin end;
procedure scroll_lines(const Across: array of byte); begin end;
procedure scroll_lines(const Across: array of shortint); begin end;
procedure scroll_lines(const Across, Rows: array of byte); begin end;
procedure scroll_lines(const Across: array of shortint; const Rows: array of byte); begin end;

procedure show_splits(Enabled: boolean);
begin
  AreSplitsHidden := not Enabled;
  { The NMI cannot draw a map again, so the next wait does that for a VBlank callback. }
  if HasMaps and not used_in_vblank(show_splits) then FitMapToBar;
end;

function AreSplitsShown: boolean; inline;
begin
  Result := not (used(show_splits) and AreSplitsHidden);
end;

{ ---- What the calls become inside a split ---- }

procedure ColorBelow(Entry: 0..31; Color: nes_color); inline;
begin
  if HasBrightness then Below[Home(Entry)] := Shade(byte(Color)) else Below[Home(Entry)] := byte(Color);
end;

procedure BackdropBelow(Color: nes_color); inline;
begin
  ColorBelow(0, Color);
end;

procedure BackgroundColorBelow(Palette: 0..3; Index: 0..3; Color: nes_color); inline;
begin
  ColorBelow((Palette and 3) shl 2 or Index and 3, Color);
end;

procedure SpriteColorBelow(Palette: 0..3; Index: 0..3; Color: nes_color); inline;
begin
  ColorBelow((Palette and 3) shl 2 or Index and 3 or 16, Color);
end;

procedure BackgroundPaletteBelow(Palette: 0..3; Color0, Color1, Color2, Color3: nes_color); inline;
begin
  BackdropBelow(Color0);
  BackgroundColorBelow(Palette, 1, Color1);
  BackgroundColorBelow(Palette, 2, Color2);
  BackgroundColorBelow(Palette, 3, Color3);
end;

procedure SpritePaletteBelow(Palette: 0..3; Color0, Color1, Color2, Color3: nes_color); inline;
begin
  BackdropBelow(Color0);
  SpriteColorBelow(Palette, 1, Color1);
  SpriteColorBelow(Palette, 2, Color2);
  SpriteColorBelow(Palette, 3, Color3);
end;

procedure BytesBelow(First: 0..31; const Colors: array of byte); inline;
var
  Step: byte;
begin
  for Step := 0 to 31 do
  begin
    if (Step > high(Colors)) or (First + Step > 31) then exit;
    ColorBelow(byte(First + Step), nes_color(Colors[Step]));
  end;
end;

procedure ColorsBelow(First: 0..31; const Colors: array of nes_color); inline;
var
  Step: byte;
begin
  for Step := 0 to 31 do
  begin
    if (Step > high(Colors)) or (First + Step > 31) then exit;
    ColorBelow(byte(First + Step), Colors[Step]);
  end;
end;

procedure ScrollBelow(X, Y: byte); inline;
begin
  if Y >= 240 then LossPort := LostScroll;
  MoveBelow(X, Y);
end;

procedure MoveBelow(X, Y: byte); inline;
begin
  BelowScroll.Table := 0;
  BelowScroll.X := X;
  BelowScroll.Y := Y;
end;

procedure PlaceBelow(Table, X, Row, Line: byte); inline;
begin
  MoveBelow(X, byte(Row - Line));
  BelowScroll.Table := Table;
  if Row >= Line then exit;
  BelowScroll.Y := byte(BelowScroll.Y + 240);
  BelowScroll.Table := Table xor LowerTable;
end;

procedure BandBelow(const Across: array of byte); inline;
begin
  BandFirst.Table := 0;
  BandFirst.X := Across[0];
  BandLast.Table := 0;
  BandLast.X := Across[high(Across)];
end;

procedure SignedBandBelow(const Across: array of shortint); inline;
begin
  BandFirst.X := byte(Across[0]);
  BandFirst.Table := BandFirst.X shr 7;
  BandLast.X := byte(Across[high(Across)]);
  BandLast.Table := BandLast.X shr 7;
end;

procedure RowsBelow(const Across, Rows: array of byte); inline;
begin
  BandBelow(Across);
  BandFirst.Y := Rows[0];
  BandLast.Y := Rows[high(Rows)];
end;

procedure SignedRowsBelow(const Across: array of shortint; const Rows: array of byte); inline;
begin
  SignedBandBelow(Across);
  BandFirst.Y := Rows[0];
  BandLast.Y := Rows[high(Rows)];
end;

procedure EmphasisBelow(Tints: byte); inline;
begin
  BelowTints := TintBits(Tints);
end;

procedure GrayscaleBelow(Enabled: boolean); inline;
begin
  BelowGray := ord(Enabled) and MaskGrayscale;
end;

procedure SpritesBelow(Enabled: boolean); inline;
begin
  BelowHidden := BitIf(not Enabled, MaskSprites);
end;

{ ---- Filling in the record ---- }

{ Of two nametables that mirror each other, this takes the lower: some consoles damage a colour if the picture goes off
  while the PPU's address is in the last nametable. }
procedure RecordPlace(At: word; Table, X, Row: byte); inline;
begin
  if RecordsLooksAlone and not TakesPlaces then exit;
  if MirrorsVertically then Table := Table and RightTable else if not MapsUseTwins then Table := Table and LowerTable;
  SplitRecord[At + ViewNametable] := byte(Table shl 2);
  SplitRecord[At + ViewY] := Row;
  SplitRecord[At + ViewX] := X;
  SplitRecord[At + ViewAddress] := byte((Row and $F8) shl 2) or X shr 3;
end;

function RecordedX(At: word): word; inline;
begin
  Result := SplitRecord[At + ViewX];
  if SplitRecord[At + ViewNametable] and (RightTable shl 2) <> 0 then inc(Result, 256);
end;

function RecordedY(At: word): word; inline;
begin
  Result := SplitRecord[At + ViewY];
  if SplitRecord[At + ViewNametable] and (LowerTable shl 2) <> 0 then inc(Result, 240);
end;

{ Where the PPU would be at Line, had the whole picture the scroll below. }
procedure RecordScroll(At: word; Line: byte); inline;
var
  Row, Table: byte;
begin
  Row := byte(BelowScroll.Y + Line);
  Table := BelowScroll.Table;
  { A scroll of 240 or more starts above the nametable, and stays in it. }
  if (BelowScroll.Y < 240) and (BelowScroll.Y >= byte(240 - Line)) then
  begin
    Row := byte(Row + 16);
    Table := Table xor LowerTable;
  end;
  RecordPlace(At, Table, BelowScroll.X, Row);
end;

procedure ShiftBelow(const Line: TScroll); inline;
begin
  BelowScroll.X := Line.X;
  BelowScroll.Table := BelowScroll.Table and LowerTable or Line.Table;
end;

procedure RecordBand(At: word); inline;
begin
  ShiftBelow(BandFirst);
  RecordScroll(At, SplitLine);
  ShiftBelow(BandLast);
end;

procedure RecordRows(At: word; LastLine: byte); inline;
begin
  RecordPlace(At, BandFirst.Table, BandFirst.X, BandFirst.Y);
  PlaceBelow(BandLast.Table, BandLast.X, BandLast.Y, LastLine);
end;

procedure RecordView(At: word); inline;
begin
  SplitRecord[At + ViewMask] := ShownLayers and not BelowHidden or BelowTints or BelowGray;
  if HasColorSplits then SplitRecord[At + ViewBackdrop] := Below[0];
end;

procedure RecordPalette(At: word; First: byte); inline;
begin
  SplitRecord[At] := Below[First + 1];
  SplitRecord[At + 1] := Below[First + 2];
  SplitRecord[At + 2] := Below[First + 3];
end;

procedure CopyPalette(var Target: TColorList; const Source: TColorList; First: byte); inline;
begin
  Target[First + 1] := Source[First + 1];
  Target[First + 2] := Source[First + 2];
  Target[First + 3] := Source[First + 3];
end;

procedure StartBelow(const Colors: TColorList); inline;
begin
  Below[0] := Colors[0];
  if SplitPalettes and $01 <> 0 then CopyPalette(Below, Colors, 0);
  if SplitPalettes and $02 <> 0 then CopyPalette(Below, Colors, 4);
  if SplitPalettes and $04 <> 0 then CopyPalette(Below, Colors, 8);
  if SplitPalettes and $08 <> 0 then CopyPalette(Below, Colors, 12);
  if SplitPalettes and $10 <> 0 then CopyPalette(Below, Colors, 16);
  if SplitPalettes and $20 <> 0 then CopyPalette(Below, Colors, 20);
  if SplitPalettes and $40 <> 0 then CopyPalette(Below, Colors, 24);
  if SplitPalettes and $80 <> 0 then CopyPalette(Below, Colors, 28);
end;

procedure RecordSplits; inline;
begin
  if HasColorSplits then
    if HasLiveColors and AreColorsHeld then StartBelow(Above) else StartBelow(Shown);
  MoveBelow(ScrollX, ScrollY);
  BelowScroll.Table := PictureControl and (RightTable or LowerTable);
  BelowTints := MaskTints;
  BelowGray := MaskGray;
  BelowHidden := MaskHidden;
  SplitRecord[RecordControl] := PictureControl and not RightTable;
  RecordView(TopView);
  if SplitClock = ClockSpriteZero then RecordScroll(TopView, 2);
  RecordEachSplit;
end;

procedure RecordOrHoldSplits; inline;
begin
  TakesPlaces := not HoldsSplitValues or ShowsWork or HasCallbackScrolled;
  if not TakesPlaces then
  begin
    if not RecordsLooksAlone or not IsMaskChanged and not (HasColorSplits and (DirtyPalettes <> 0)) then exit;
  end
  else if HoldsSplitValues then
    SplitRecord[RecordCopiesTables] := 1;
  if RecordsLooksAlone then IsMaskChanged := false;
  RecordSplits;
end;

{ It leaves the address on a mirror of $3F00. Some consoles damage a colour if it leaves palette memory from
  elsewhere. }
procedure SendTopColors(const Colors: TColorList); inline;

  procedure SendOne(Palette, First: byte); inline;
  begin
    PpuData := First;
    PpuData := Colors[Palette * 4 + 1];
    PpuData := Colors[Palette * 4 + 2];
    PpuData := Colors[Palette * 4 + 3];
  end;

begin
  AimPpu(PalettePage, 0);
  SendOne(0, Colors[0]);
  SendOne(1, SplitRecord[BlankColor1]);
  SendOne(2, SplitRecord[BlankColor2]);
  SendOne(3, SplitRecord[BlankColor3]);
  if (LivePalettes or SplitPalettes) and $F0 = 0 then exit;
  SendOne(4, Colors[0]);
  SendOne(5, SplitRecord[BlankColor1]);
  SendOne(6, SplitRecord[BlankColor2]);
  SendOne(7, SplitRecord[BlankColor3]);
end;
