{ Sprites without handles: a list that the program draws afresh for each frame, in the slots that no handle has.

  The list is built in Oam itself. While it is open the NMI does not copy Oam, so the PPU keeps the last whole list.
  ListOrder holds the slots' offsets in a scattered order, twice over, and each list starts one further along it. }

const
  HasSpriteList = used(draw_sprite);
  ReplacesPalette = $04;
  LastSpriteY = 238;

var
  IsListOpen: boolean;
  { Places in ListOrder. }
  ListNext, ListEnd, ListStart: byte;
  { How many of ListSlots, which is in rising order, nes.in_front has taken, and the offset just past them. }
  FrontCount, FrontEnd: byte;

procedure OpenSpriteList;
var
  Slot: byte;
begin
  IsListOpen := true;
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
  inc(ListStart);
  if ListStart = ListSlotCount then ListStart := 0;
  ListNext := ListStart;
  ListEnd := ListStart + ListSlotCount;
  if used(in_front) then
  begin
    FrontCount := 0;
    FrontEnd := 0;
  end;
end;

{ The next frame shows what has been drawn. If nothing has, it shows the last list again. }
procedure CloseSpriteList; inline;
begin
  ChangedSprite := 0;
  IsListOpen := false;
end;

{ The same, but if nothing has been drawn it shows nothing. }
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

{ NoSprite when all are taken. }
function TakeListSlot: byte; inline;
begin
  repeat
    if ListNext = ListEnd then exit(NoSprite);
    Result := ListOrder[ListNext];
    inc(ListNext);
  until not used(in_front) or (Result >= FrontEnd);
end;

{ The lowest slot that is not yet in front. A sprite that is there already moves elsewhere. }
function TakeFrontSlot: byte;
var
  Other: byte;
begin
  if FrontCount = ListSlotCount then exit(NoSprite);
  Result := ListSlots[FrontCount];
  inc(FrontCount);
  FrontEnd := Result + 1;
  if Oam[Result] = Hidden then exit;
  Other := TakeListSlot;
  if Other = NoSprite then exit;
  Oam[Other] := Oam[Result];
  Oam[Other + FieldTile] := Oam[Result + FieldTile];
  Oam[Other + FieldAttributes] := Oam[Result + FieldAttributes];
  Oam[Other + FieldX] := Oam[Result + FieldX];
end;

{ A piece's offsets have 128 added, and are flipped as in DrawActor. The PPU ignores the flags that are not its own. }
procedure draw_sprite(Frame: sprite_frame; X, Y: integer; Flags: byte = 0);
var
  Offset, MirrorX, MirrorY, Kept: byte;
  Piece, EndPiece: TPieceIndex;
  OriginX, OriginY, Left, Top: word;
begin
  if not IsListOpen then OpenSpriteList;
  MirrorX := BitIf(Flags and flip_x <> 0, $FF);
  MirrorY := BitIf(Flags and flip_y <> 0, $FF);
  Kept := not BitIf(used(use_palette) and (Flags and ReplacesPalette <> 0), SpritePaletteBits);
  OriginX := word(X - (128 + MirrorX and 7));
  OriginY := word(Y - (129 + MirrorY and (SpriteHeight - 1)));
  Piece := FirstPiece[byte(Frame)];
  EndPiece := PastPiece[byte(Frame)];
  while Piece <> EndPiece do
  begin
    Left := word(OriginX + (PieceX[Piece] xor MirrorX));
    if hi(Left) = 0 then
    begin
      Top := word(OriginY + (PieceY[Piece] xor MirrorY));
      if Top <= LastSpriteY then
      begin
        if used(in_front) and (Flags and in_front <> 0) then Offset := TakeFrontSlot else Offset := TakeListSlot;
        if Offset = NoSprite then exit;
        Oam[Offset] := lo(Top);
        Oam[Offset + FieldX] := lo(Left);
        Oam[Offset + FieldTile] := PieceTile[Piece];
        Oam[Offset + FieldAttributes] := PieceAttributes[Piece] and Kept xor Flags;
      end;
    end;
    inc(Piece);
  end;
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
