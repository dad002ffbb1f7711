{ Hardware sprites, in a page of RAM that the NMI copies to the PPU. }

const
  HasSprites = used(sprite_show, set_sprite_zero, metasprite_show, draw_sprite) or ClockNeedsSprites;
  Hidden = $FF;
  FlipVertical = $80;
  FlipHorizontal = $40;
  BehindBackground = $20;
  SpritePaletteBits = $03;
  { The fields of a sprite, from its offset in Oam. }
  FieldY = 0;
  FieldTile = 1;
  FieldAttributes = 2;
  FieldX = 3;
  { No sprite has this offset. }
  NoSprite = $FF;

var
  Oam: array[0..255] of byte; [page_aligned];
  { The offset of the last sprite changed. The copy takes 514 cycles, and a frame that changes nothing is spared it.
    Storing the offset is cheaper than setting a flag, because it is in a register already. }
  ChangedSprite: byte;
  { Where a hidden sprite comes back. }
  SpriteY: array[0..63] of byte;
  NextSpriteZero: record Y, Tile, Attributes, X: byte end;
  IsNextSpriteZeroWhole: boolean;

procedure HideAllSprites;
var
  Offset: byte;
begin
  Offset := 0;
  repeat
    Oam[Offset] := Hidden;
    Offset := byte(Offset + 4);
  until Offset = 0;
end;

procedure CopyOam; inline; [reads(Oam)];
begin
  if SplitClock = ClockSpriteZero then PlantSpriteZero;
  OamDma := hi(word(@Oam));
end;

procedure SendSprites; inline;
begin
  if HasSpriteList and IsListOpen then exit;
  if used(set_sprite_zero) and IsNextSpriteZeroWhole then
  begin
    IsNextSpriteZeroWhole := false;
    Oam[FieldY] := NextSpriteZero.Y;
    Oam[FieldTile] := NextSpriteZero.Tile;
    Oam[FieldAttributes] := NextSpriteZero.Attributes;
    Oam[FieldX] := NextSpriteZero.X;
  end
  else if ChangedSprite = NoSprite then
    exit;
  ChangedSprite := NoSprite;
  { Drawing a frame leaves OamAddress at 0. }
  CopyOam;
end;

function OffsetOf(Slot: sprite): byte; inline;
begin
  Result := byte(byte(Slot) * 4);
end;

procedure SetSpriteField(Slot: sprite; Field, Value: byte); inline;
begin
  Oam[OffsetOf(Slot) + Field] := Value;
  ChangedSprite := OffsetOf(Slot);
end;

procedure SetAttributeBits(Slot: sprite; Mask, Bits: byte); inline;
begin
  SetSpriteField(Slot, FieldAttributes, Oam[OffsetOf(Slot) + FieldAttributes] and not Mask or Bits);
end;

function BitIf(Condition: boolean; Bit: byte): byte; inline;
begin
  if Condition then Result := Bit else Result := 0;
end;

function sprite_create: sprite;
begin
  { The compiler puts a number in place of each call. }
  Result := sprite(0);
end;

procedure sprite_set_position(Slot: sprite; X, Y: byte);
begin
  Oam[OffsetOf(Slot) + FieldX] := X;
  SpriteY[byte(Slot)] := Y;
  if Oam[OffsetOf(Slot)] <> Hidden then SetSpriteField(Slot, FieldY, Y);
end;

procedure sprite_set_x(Slot: sprite; X: byte);
begin
  SetSpriteField(Slot, FieldX, X);
end;

procedure sprite_set_y(Slot: sprite; Y: byte);
begin
  SpriteY[byte(Slot)] := Y;
  if Oam[OffsetOf(Slot)] <> Hidden then SetSpriteField(Slot, FieldY, Y);
end;

procedure sprite_set_tile(Slot: sprite; Tile: byte);
begin
  SetSpriteField(Slot, FieldTile, Tile);
end;

procedure sprite_set_palette(Slot: sprite; Palette: 0..3);
begin
  if Palette <= SpritePaletteBits then SetAttributeBits(Slot, SpritePaletteBits, Palette);
end;

procedure sprite_set_attributes(Slot: sprite; Attributes: byte);
begin
  SetSpriteField(Slot, FieldAttributes, Attributes);
end;

procedure sprite_set_flip_horizontal(Slot: sprite; Flipped: boolean);
begin
  SetAttributeBits(Slot, FlipHorizontal, BitIf(Flipped, FlipHorizontal));
end;

procedure sprite_set_flip_vertical(Slot: sprite; Flipped: boolean);
begin
  SetAttributeBits(Slot, FlipVertical, BitIf(Flipped, FlipVertical));
end;

procedure sprite_set_behind_background(Slot: sprite; Behind: boolean);
begin
  SetAttributeBits(Slot, BehindBackground, BitIf(Behind, BehindBackground));
end;

procedure sprite_hide(Slot: sprite);
begin
  { Only set_sprite_zero moves a sprite without telling SpriteY. }
  if used(set_sprite_zero) and (Oam[OffsetOf(Slot)] <> Hidden) then SpriteY[byte(Slot)] := Oam[OffsetOf(Slot)];
  SetSpriteField(Slot, FieldY, Hidden);
end;

procedure sprite_show(Slot: sprite);
begin
  SetSpriteField(Slot, FieldY, SpriteY[byte(Slot)]);
end;

procedure set_sprite_zero(X, Y, Tile, Attributes: byte);
begin
  IsNextSpriteZeroWhole := false;
  NextSpriteZero.X := X;
  NextSpriteZero.Y := Y;
  NextSpriteZero.Tile := Tile;
  NextSpriteZero.Attributes := Attributes;
  IsNextSpriteZeroWhole := true;
end;
