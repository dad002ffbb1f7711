{ The palette's shadow, which is its copy in RAM, and the calls that change it.

  A change of several colours is made between Hold and Release. An NMI that comes in between sends nothing, so no
  frame shows half of it. A VBlank callback may change colours just then. The main program then makes its own change
  again, so that the result is as if the callback had come first. }

const
  AllPalettes = $FF;
  PaletteBit: array[0..7] of byte = ($01, $02, $04, $08, $10, $20, $40, $80);
  CallbackSetsColors = used_in_vblank(set_background_color, set_background_palette, set_sprite_palette,
    set_background_palette_color, set_sprite_palette_color, set_color, load_palettes, set_brightness, start_fade);
  { Without these, setting one colour is one store, which no NMI can cut in half. }
  HoldsEveryChange = CallbackSetsColors or HasFades or HasCycles;

var
  { The same before the brightness is applied, if there is one. }
  Drawn: TColorList;
  Brightness: shortint;
  { Brightness times 16, since the high half of a colour is its row of the master palette. }
  BrightnessRows: byte;
  { Set by every Release, so a writer that finds it set has been interrupted by another. }
  Overtaken: boolean;

procedure Hold; inline;
begin
  if not HasLiveColors then exit;
  if CallbackSetsColors then inc(Holds) else Holds := 1;
  if CallbackSetsColors then Overtaken := false;
end;

procedure Release; inline;
begin
  if not HasLiveColors then exit;
  if CallbackSetsColors then Overtaken := true;
  if CallbackSetsColors then dec(Holds) else Holds := 0;
end;

{ False if the change has to be made again. }
function Publish(Palettes: byte): boolean; inline;
begin
  if HasLiveColors then DirtyPalettes := DirtyPalettes or Palettes;
  Result := not (CallbackSetsColors and Overtaken);
  { The callback's bits may have been lost between the load and the store above. }
  if not Result then DirtyPalettes := AllPalettes;
end;

function Shade(Color: byte): byte;
const
  Black = $0F;
  White = $30;
  { A split shades its colours in VBlank, where looking them up is worth the ROM. }
  Rungs: array[0..63] of byte = (
    $00, $01, $02, $03, $04, $05, $06, $07, $08, $09, $0A, $0B, $0C, $F0, $F0, $F0,
    $10, $11, $12, $13, $14, $15, $16, $17, $18, $19, $1A, $1B, $1C, $F0, $F0, $F0,
    $20, $21, $22, $23, $24, $25, $26, $27, $28, $29, $2A, $2B, $2C, $2D, $F0, $F0,
    $30, $31, $32, $33, $34, $35, $36, $37, $38, $39, $3A, $3B, $3C, $3D, $F0, $F0);
begin
  if BrightnessRows = 0 then exit(Color);
  Result := byte(Rungs[Color and $3F] + BrightnessRows);
  if Result >= $40 then
  begin
    if Result >= $80 then Result := Black else Result := White;
  end
  else if Result = $0D then
    Result := Black;
end;

procedure StoreColor(Entry, Color: byte); inline;
begin
  if HasBrightness then
  begin
    Drawn[Entry] := Color;
    Color := Shade(Color);
  end;
  Shown[Entry] := Color;
end;

function StoredColor(Entry: byte): byte; inline;
begin
  if HasBrightness then Result := Drawn[Entry] else Result := Shown[Entry];
end;

function Home(Entry: byte): byte; inline;
begin
  if Entry and 3 = 0 then Result := 0 else Result := Entry and 31;
end;

procedure ChangeColor(Entry, Color, Palettes: byte); inline;
begin
  if HoldsEveryChange then Hold;
  StoreColor(Entry, Color);
  if not Publish(Palettes) then StoreColor(Entry, Color);
  if HoldsEveryChange then Release;
end;

procedure StorePalette(First, Color0, Color1, Color2, Color3: byte); inline;
begin
  StoreColor(0, Color0);
  StoreColor(byte(First + 1), Color1);
  StoreColor(byte(First + 2), Color2);
  StoreColor(byte(First + 3), Color3);
end;

procedure ChangePalette(Palette, Color0, Color1, Color2, Color3: byte);
begin
  Hold;
  StorePalette(byte(Palette * 4), Color0, Color1, Color2, Color3);
  if not Publish(PaletteBit[Palette]) then StorePalette(byte(Palette * 4), Color0, Color1, Color2, Color3);
  Release;
end;

procedure set_background_color(Color: nes_color);
const
  { Palette 0 comes next in the PPU. If it never changes, the uploader sends the backdrop alone. }
  WithBackdrop = $01;
begin
  ChangeColor(0, byte(Color), WithBackdrop);
end;

procedure set_background_palette(Palette: 0..3; Color0, Color1, Color2, Color3: nes_color); inline;
begin
  ChangePalette(Palette and 3, byte(Color0), byte(Color1), byte(Color2), byte(Color3));
end;

procedure set_sprite_palette(Palette: 0..3; Color0, Color1, Color2, Color3: nes_color); inline;
begin
  ChangePalette(Palette and 3 or 4, byte(Color0), byte(Color1), byte(Color2), byte(Color3));
end;

procedure set_color(Entry: 0..31; Color: nes_color); inline;
begin
  ChangeColor(Home(Entry), byte(Color), PaletteBit[Entry shr 2 and 7]);
end;

procedure set_background_palette_color(Palette: 0..3; Index: 0..3; Color: nes_color); inline;
begin
  set_color((Palette and 3) shl 2 or Index and 3, Color);
end;

procedure set_sprite_palette_color(Palette: 0..3; Index: 0..3; Color: nes_color); inline;
begin
  set_color((Palette and 3) shl 2 or Index and 3 or 16, Color);
end;

function get_color(Entry: 0..31): nes_color;
begin
  Result := nes_color(StoredColor(Home(Entry)));
end;

{ Returns the palettes that it touched. }
function StoreColors(First, Last: byte; Colors: PColorList): byte;
var
  Step, Entry: byte;
begin
  Result := 0;
  for Step := 0 to Last and 31 do
  begin
    Entry := byte(First + Step);
    if Entry > 31 then break;
    StoreColor(Home(Entry), Colors^[Step]);
    Result := Result or PaletteBit[Entry shr 2];
  end;
end;

procedure ChangeColors(First: byte; Count: word; Colors: PColorList); inline;
begin
  if Count = 0 then exit;
  if Count > 32 then Count := 32;
  Hold;
  if not Publish(StoreColors(First, byte(Count - 1), Colors)) then StoreColors(First, byte(Count - 1), Colors);
  Release;
end;

procedure ChangeSpriteColors(Last, Next: PColorList); inline;
const
  SpritePalettes = $F0;
var
  Entry: byte;
  IsRepeated: boolean;
begin
  Hold;
  for IsRepeated := false to true do
  begin
    for Entry := 1 to 15 do
      if (Entry and 3 <> 0) and (Next^[Entry] <> Last^[Entry]) then StoreColor(16 + Entry, Next^[Entry]);
    if Publish(SpritePalettes) then break;
  end;
  Release;
end;

function AreColorsHeld: boolean; [always_inline];
begin
  Result := (Holds <> 0) or AreSetColorsHeld;
end;

procedure load_palettes(First: 0..31; const Colors: array of byte); inline;
begin
  ChangeColors(First, word(length(Colors)), PColorList(@Colors[0]));
end;

procedure load_palettes(First: 0..31; const Colors: array of nes_color); inline;
begin
  ChangeColors(First, word(length(Colors)), PColorList(@Colors[0]));
end;
