{ Hardware sprites, in a page of RAM that the NMI copies to the PPU. }
unit hardware_sprites;
{$mode objfpc}

interface

uses facts, hardware, splits;

{ ---- Sprites with handles ---- }

{ A hardware sprite that nothing else uses, hidden at first. Each place in the source has its own, and gives the same
  one every time. }
function sprite_create: sprite; [arity(E3049), per_site(sprite), in_vblank];

{ Moves a sprite. Its top shows on line Y + 1. A hidden sprite stays hidden, and a Y of $FF hides it. }
procedure sprite_set_position([read_last] Slot: sprite; [wraps] X, Y: byte); [arity(E3047)];

{ Moves a sprite sideways. }
procedure sprite_set_x([read_last] Slot: sprite; [wraps] X: byte); [arity(E3047)];

{ Moves a sprite up or down, as sprite_set_position does. }
procedure sprite_set_y([read_last] Slot: sprite; [wraps] Y: byte); [arity(E3047)];

{ Chooses a sprite's tile. }
procedure sprite_set_tile([read_last] Slot: sprite; [wraps] Tile: byte); [arity(E3047), names_sprite_tile];

{ Chooses a sprite's palette. A number over 3 is ignored. }
procedure sprite_set_palette([read_last] Slot: sprite; [range(E3048)] Palette: 0..3); [arity(E3047)];

{ Sets a sprite's palette, priority and flips together, as the hardware's attribute byte. }
procedure sprite_set_attributes([read_last] Slot: sprite; [wraps] Attributes: byte); [arity(E3047)];

{ Mirrors a sprite left to right, or puts it back. }
procedure sprite_set_flip_horizontal([read_last] Slot: sprite; Flipped: boolean); [arity(E3047)];

{ Turns a sprite upside down, or puts it back. }
procedure sprite_set_flip_vertical([read_last] Slot: sprite; Flipped: boolean); [arity(E3047)];

{ Puts a sprite behind the background's opaque pixels, or in front of them. }
procedure sprite_set_behind_background([read_last] Slot: sprite; Behind: boolean); [arity(E3047)];

{ Takes a sprite off the screen. It keeps its position. }
procedure sprite_hide(Slot: sprite); [arity(E3047)];

{ Puts a sprite on the screen. }
procedure sprite_show(Slot: sprite); [arity(E3047)];

{ Sets all of sprite 0 at the next frame, over any other change to it. Sprite palette 0 is $16 $27 $30 unless the setup
  sets a sprite colour, and without --chr tiles 1 and 2 are a gem and a star. }
procedure set_sprite_zero([wraps] X, Y, Tile, Attributes: byte); [arity(E3030), owns_sprite_zero, names_sprite_tile];

{ ==== For the other parts ==== }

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

const
  { PpuControl's bits for the sprites' size and pattern table. }
  SpriteControl = 0; [generated];
  SpriteHeight = 8; [generated];
  { The handles have the slots below the first, and the splits' clock those from the end on. }
  FirstListSlot = 0; [generated];
  ListSlotsEnd = 64; [generated];

procedure HideAllSprites;
procedure CopyOam;
procedure SendSprites;
function OffsetOf(Slot: sprite): byte;

implementation

{ Written by src/compiler/nes/sprites/oam.c. }
const
  { Beside draw_sprite, which needs its slots in one stretch, the handles are moved together. }
  AreHandlesGathered = false; [generated];
  HandleOffsets: TByteTable = (0); [generated];
  { A cast makes a handle of a number that may be draw_sprite's. }
  MayHandlesStray = false; [generated];

var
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
  if AreHandlesGathered then Result := HandleOffsets[byte(Slot)] else Result := byte(byte(Slot) * 4);
end;

procedure SetSpriteField(Slot: sprite; Field, Value: byte); inline;
begin
  Oam[OffsetOf(Slot) + Field] := Value;
  ChangedSprite := OffsetOf(Slot);
  if MayHandlesStray and (OffsetOf(Slot) >= 4 * FirstListSlot) then LossPort := LostHandle;
end;

procedure SetAttributeBits(Slot: sprite; Mask, Bits: byte); inline;
begin
  SetSpriteField(Slot, FieldAttributes, Oam[OffsetOf(Slot) + FieldAttributes] and not Mask or Bits);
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

end.
