{ Sprites without handles: a list that the program draws afresh for each frame, in the slots that no handle has.

  The list is built in Oam itself. While it is open the NMI does not copy Oam, so the PPU keeps the last whole list.
  NextSlot joins the slots' offsets in a ring of scattered order, and each list starts one further along it. }
unit sprite_list;
{$mode objfpc}

interface

uses assets, facts, hardware, hardware_sprites;

{ ---- Sprites ---- }

const
  { Flags for draw_sprite. Join them with `or`. }
  flip_x = byte($40);
  flip_y = byte($80);
  behind = byte($20);    // the background's opaque pixels
  in_front = byte($10);  // of the other frames, and the last to flicker

type
  { Where an animation has got to. Finished is true once one that does not loop has shown its last frame in full. }
  animation_state = record
    Animation: sprite_animation;
    Step, Timer: byte;
    Finished: boolean;
  end;

{ Draws a frame with its centre at X and Y, for the next frame only. Its hardware sprites take a different order each
  time, so that those past the eighth on a line flicker. Any that start off the screen are left out. }
procedure draw_sprite(Frame: sprite_frame; X, Y: integer; [wraps] Flags: byte = 0); [per_frame];

{ A flag for draw_sprite: all of the frame takes this sprite palette. }
function use_palette([range(E3048)] Palette: 0..3): byte; [in_vblank];

{ Call it once a frame, and draw what it gives. Another animation than last time starts from its first frame. }
function animate(var State: animation_state; Animation: sprite_animation): sprite_frame; [in_vblank, no_picture];

{ Makes the next call of animate start from the first frame. }
procedure restart_animation(var State: animation_state); [in_vblank, no_picture];

{ ==== For the other parts ==== }

const
  HasSpriteList = used(draw_sprite);

var
  IsListOpen: boolean;

const
  { The 16 colours of the sheets, if any has colours of its own. }
  HasSheetColors = false; [generated];
  SheetColors: TByteTable = (0); [generated];

procedure OpenSpriteList;

{ The next frame shows what has been drawn. If nothing has, it shows the last list again. }
procedure CloseSpriteList;

{ The same, but if nothing has been drawn it shows nothing. }
procedure FinishSpriteList;

procedure EmptySpriteList;

implementation

{ Written by src/assets/catalog/catalog_tables.c. }
type
  TStepIndex = byte; [generated];
const
  SpriteHeight = 0; [generated];
  { By frame: where it starts in PieceData, and how many pieces it has. }
  PieceStart: TNumberTable = (0); [generated];
  PieceCount: TByteTable = (0); [generated];
  PieceData: TByteTable = (0); [generated];
  { By animation: where it starts in the two Step tables, and how it ends. }
  ClipStart: TNumberTable = (0); [generated];
  ClipLastStep: TByteTable = (0); [generated];
  ClipLoops: TByteTable = (0); [generated];
  StepFrame: TByteTable = (0); [generated];
  StepTicks: TByteTable = (0); [generated];
  { The hardware sprites that no handle has, as offsets in Oam. }
  ListSlotCount = 0; [generated];
  FirstListSlot = 0; [generated];
  ListSlots: TByteTable = (0); [generated];
  NextSlot: TByteTable = (0); [generated];
  ReplacesPalette = $04;
  PieceBytes = 4;

var
  ListStart: byte = FirstListSlot; [zero_page(true)];
  { The offset of a free slot that is not in front, or NoSprite. }
  ListNext: byte; [zero_page(true)];
  { How many of ListSlots, which is in rising order, nes.in_front has taken, and the offset just past them. }
  FrontCount: byte;
  FrontEnd: byte; [zero_page(true)];
  { What PlacePieces draws. }
  Pieces: pbyte; [zero_page(true)];
  OriginX: word; [zero_page(true)];
  OriginY: word; [zero_page(true)];
  MirrorX: byte; [zero_page(true)];
  MirrorY: byte; [zero_page(true)];
  KeptAttributes: byte; [zero_page(true)];
  PieceFlags: byte; [zero_page(true)];

procedure OpenSpriteList;
var
  Slot: byte;
begin
  IsListOpen := true;
  ListNext := NoSprite;
  if ListSlotCount = 0 then exit;
  if ListSlotCount = 64 then
    for Slot := 0 to 7 do
    begin
      Oam[Slot * 4] := Hidden;
      Oam[Slot * 4 + 32] := Hidden;
      Oam[Slot * 4 + 64] := Hidden;
      Oam[Slot * 4 + 96] := Hidden;
      Oam[Slot * 4 + 128] := Hidden;
      Oam[Slot * 4 + 160] := Hidden;
      Oam[Slot * 4 + 192] := Hidden;
      Oam[Slot * 4 + 224] := Hidden;
    end
  else
    for Slot := 0 to high(ListSlots) do Oam[ListSlots[Slot]] := Hidden;
  ListStart := NextSlot[ListStart];
  ListNext := ListStart;
  if used(in_front) then
  begin
    FrontCount := 0;
    FrontEnd := 0;
  end;
end;

procedure CloseSpriteList; inline;
begin
  ChangedSprite := 0;
  IsListOpen := false;
end;

procedure FinishSpriteList; inline;
begin
  if not IsListOpen then OpenSpriteList;
  CloseSpriteList;
end;

procedure EmptySpriteList; inline;
begin
  OpenSpriteList;
  CloseSpriteList;
end;

{ Writes the first Count of Pieces, last first, to the slots from ListNext on. Count is not 0, and a slot is free.
  A piece is attributes, tile, Y and X. Its offsets have 128 added, and are flipped as in DrawActor.
  This loop is most of a busy frame, and assembly keeps both indexes in registers throughout. }
procedure PlacePieces(Count: byte); inline;
var
  Bytes: byte;
begin
  Bytes := byte(Count * PieceBytes);
  asm
    ldy Bytes
    ldx ListNext
  @piece:
    dey
    lda (Pieces),y
    dey
    eor MirrorX
    clc
    adc OriginX
    sta Oam+FieldX,x
    lda #0
    adc OriginX+1
    bne @clipped
    lda (Pieces),y
    eor MirrorY
    clc
    adc OriginY
    sta Oam,x
    lda #0
    adc OriginY+1
    bne @clipped
    dey
    lda (Pieces),y
    sta Oam+FieldTile,x
    dey
    lda (Pieces),y
    and KeptAttributes
    eor PieceFlags
    sta Oam+FieldAttributes,x
  @advance:
    lda NextSlot,x
    tax
    cpx ListStart
    beq @full
    cpx FrontEnd
    bcc @advance
    tya
    bne @piece
    beq @done
  @clipped:
    lda #Hidden
    sta Oam,x
    dey
    dey
    bne @piece
    beq @done
  @full:
    ldx #NoSprite
  @done:
    stx ListNext
  end;
end;

procedure AdvanceList;
begin
  repeat
    ListNext := NextSlot[ListNext];
    if ListNext = ListStart then ListNext := NoSprite;
  until ListNext >= FrontEnd;
end;

{ The lowest slot that is not yet in front. A sprite that is there already moves elsewhere, if there is room. }
function TakeFrontSlot: byte; inline;
var
  Other: byte;
begin
  Result := ListSlots[FrontCount];
  inc(FrontCount);
  FrontEnd := Result + 1;
  if ListNext = Result then AdvanceList;
  Other := ListNext;
  if (Oam[Result] = Hidden) or (Other = NoSprite) then exit;
  Oam[Other] := Oam[Result];
  Oam[Other + FieldTile] := Oam[Result + FieldTile];
  Oam[Other + FieldAttributes] := Oam[Result + FieldAttributes];
  Oam[Other + FieldX] := Oam[Result + FieldX];
  AdvanceList;
end;

procedure PlaceInFront(Count: byte); noinline;
var
  Slot, Next: byte;
begin
  while (Count <> 0) and (FrontCount <> ListSlotCount) do
  begin
    { A piece that is off the screen must not take a slot from one that is on it. }
    if hi(word(OriginX + (Pieces[3] xor MirrorX))) or hi(word(OriginY + (Pieces[2] xor MirrorY))) = 0 then
    begin
      Slot := TakeFrontSlot;
      Next := ListNext;
      ListNext := Slot;
      PlacePieces(1);
      ListNext := Next;
    end;
    inc(Pieces, PieceBytes);
    dec(Count);
  end;
end;

{ The PPU ignores the flags that are not its own. }
procedure draw_sprite(Frame: sprite_frame; X, Y: integer; Flags: byte = 0);
var
  Count: byte;
begin
  PieceFlags := Flags;
  KeptAttributes := not BitIf(used(use_palette) and (Flags and ReplacesPalette <> 0), SpritePaletteBits);
  if Flags and flip_x = 0 then
  begin
    MirrorX := 0;
    OriginX := word(X - 128);
  end
  else
  begin
    MirrorX := $FF;
    OriginX := word(X - (128 + 7));
  end;
  if Flags and flip_y = 0 then
  begin
    MirrorY := 0;
    OriginY := word(Y - 129);
  end
  else
  begin
    MirrorY := $FF;
    OriginY := word(Y - (128 + SpriteHeight));
  end;
  Pieces := @PieceData[PieceStart[byte(Frame)]];
  Count := PieceCount[byte(Frame)];
  if not IsListOpen then OpenSpriteList;
  if used(in_front) and (Flags and in_front <> 0) then
    PlaceInFront(Count)
  else if (Count <> 0) and (ListNext <> NoSprite) then
    PlacePieces(Count);
end;

function use_palette(Palette: 0..3): byte; inline;
begin
  Result := Palette and SpritePaletteBits or ReplacesPalette;
end;

{ A Timer of 0 means that nothing has started, so a state needs no setting up. }
function animate(var State: animation_state; Animation: sprite_animation): sprite_frame;
var
  Step, Timer: byte;
begin
  Step := State.Step;
  Timer := State.Timer;
  if (Timer = 0) or (State.Animation <> Animation) then
  begin
    State.Animation := Animation;
    State.Finished := false;
    Step := 0;
    Timer := 0;
  end
  else if Timer > 1 then
    dec(Timer)
  else if Step <> ClipLastStep[byte(Animation)] then
  begin
    inc(Step);
    Timer := 0;
  end
  else if ClipLoops[byte(Animation)] <> 0 then
  begin
    Step := 0;
    Timer := 0;
  end
  else
    State.Finished := true;
  if Timer = 0 then Timer := StepTicks[ClipStart[byte(Animation)] + Step];
  State.Step := Step;
  State.Timer := Timer;
  Result := sprite_frame(StepFrame[ClipStart[byte(Animation)] + Step]);
end;

procedure restart_animation(var State: animation_state); inline;
begin
  State.Timer := 0;
  State.Finished := false;
end;

end.
