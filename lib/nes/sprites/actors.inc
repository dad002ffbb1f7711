{ Pictures made of several sprites. }

procedure CreateActors;
var
  Actor: byte;
begin
  for Actor := 0 to high(Actors) do Actors[Actor].Frame := InstanceFrame[Actor];
end;

{ Rewrites all of the actor's sprites. A part's offsets are kept with 128 added, so they need no sign. Flipping one
  about the anchor gives -Offset - 8, which is its complement less 7. }
procedure DrawActor(Actor: byte);
var
  Slot, EndSlot, Offset, Flips, MirrorX, MirrorY: byte;
  Part, EndPart: TPartIndex;
  OriginX, OriginY, Left, Top: word;
begin
  Slot := InstanceFirstSlot[Actor];
  EndSlot := InstanceEndSlot[Actor];
  if Actors[Actor].IsVisible then
  begin
    Flips := Actors[Actor].Flips;
    MirrorX := BitIf(Flips and FlipHorizontal <> 0, $FF);
    MirrorY := BitIf(Flips and FlipVertical <> 0, $FF);
    OriginX := word(Actors[Actor].X - (128 + MirrorX and 7));
    { A sprite shows one line below its Y. }
    OriginY := word(Actors[Actor].Y - (129 + MirrorY and 7));
    Part := FrameFirstPart[Actors[Actor].Frame];
    EndPart := FrameEndPart[Actors[Actor].Frame];
    while Part <> EndPart do
    begin
      Offset := SlotOffset[Slot];
      Left := word(OriginX + (PartX[Part] xor MirrorX));
      Top := word(OriginY + (PartY[Part] xor MirrorY));
      if (Left <= 248) and (Top <= 231) then
      begin
        Oam[Offset + FieldX] := lo(Left);
        Oam[Offset + FieldTile] := PartTile[Part];
        Oam[Offset + FieldAttributes] := PartAttributes[Part] xor Flips;
        Oam[Offset] := lo(Top);
      end
      else
        Oam[Offset] := Hidden;
      inc(Part);
      inc(Slot);
    end;
  end;
  while Slot <> EndSlot do
  begin
    Oam[SlotOffset[Slot]] := Hidden;
    inc(Slot);
  end;
  ChangedSprite := 0;
end;

procedure RedrawActor(Actor: byte); inline;
begin
  if Actors[Actor].IsVisible then DrawActor(Actor);
end;

procedure SetActorFrame(Actor, Frame: byte);
begin
  if Actors[Actor].Frame = Frame then exit;
  Actors[Actor].Frame := Frame;
  RedrawActor(Actor);
end;

procedure SetActorFlip(Actor, Flip: byte; Flipped: boolean);
begin
  if (Actors[Actor].Flips and Flip <> 0) = Flipped then exit;
  Actors[Actor].Flips := Actors[Actor].Flips xor Flip;
  RedrawActor(Actor);
end;

function OwnsFrame(Actor, Frame: byte): boolean; inline;
begin
  Result := (SheetCount = 1) or (FrameSheet[Frame] = InstanceSheet[Actor]);
end;

procedure import_metasprite(Asset: byte); inline;
begin
end;

function metasprite_create(Frame: metasprite_frame): metasprite;
begin
  { The compiler puts a number in place of each call. }
  Result := metasprite(0);
end;

procedure metasprite_set_position(Which: metasprite; X, Y: byte);
begin
  if (Actors[byte(Which)].X = X) and (Actors[byte(Which)].Y = Y) then exit;
  Actors[byte(Which)].X := X;
  Actors[byte(Which)].Y := Y;
  RedrawActor(byte(Which));
end;

procedure metasprite_set_frame(Which: metasprite; Frame: metasprite_frame);
begin
  if not OwnsFrame(byte(Which), byte(Frame)) then exit;
  if HasAnimations then
  begin
    Actors[byte(Which)].HasAnimation := false;
    Actors[byte(Which)].Timer := 0;
  end;
  SetActorFrame(byte(Which), byte(Frame));
end;

procedure metasprite_set_flip_horizontal(Which: metasprite; Flipped: boolean); inline;
begin
  SetActorFlip(byte(Which), FlipHorizontal, Flipped);
end;

procedure metasprite_set_flip_vertical(Which: metasprite; Flipped: boolean); inline;
begin
  SetActorFlip(byte(Which), FlipVertical, Flipped);
end;

procedure SetActorVisible(Actor: byte; IsVisible: boolean);
begin
  if Actors[Actor].IsVisible = IsVisible then exit;
  Actors[Actor].IsVisible := IsVisible;
  DrawActor(Actor);
end;

procedure metasprite_hide(Which: metasprite); inline;
begin
  SetActorVisible(byte(Which), false);
end;

procedure metasprite_show(Which: metasprite); inline;
begin
  SetActorVisible(byte(Which), true);
end;
