{ From a frame's pieces to Oam. Most figures are far from the screen's edges, and for those a piece's place is a sum of
  bytes with nothing to test. Flipping a piece about the centre turns its offset into -Offset - Size. }

const
  ReplacesPalette = $04;
  { A piece is found by a pointer and an index. With few pieces the pointer is not used. }
  PieceStep = 1 + 3 * ord(not HasFewPieces);
  { From this Y on, a sprite is below the picture. }
  BelowPicture = 239;

function PiecesOf(Look: TLook): pbyte; [always_inline];
begin
  if HasFewPieces then Result := nil else Result := FramePieces[Look];
end;

function FirstPieceOf(Look: TLook): byte; [always_inline];
begin
  if HasFewPieces then Result := FirstPieces[Look] else Result := 0;
end;

function PieceField(Pieces: pbyte; Piece, Field: byte): byte; [always_inline];
begin
  if not HasFewPieces then Result := Pieces[byte(Piece + Field)]
  else if Field = FieldY then Result := PieceYs[Piece]
  else if Field = FieldTile then Result := PieceTiles[Piece]
  else if Field = FieldAttributes then Result := PieceAttributes[Piece]
  else Result := PieceXs[Piece];
end;

function TileOf(Pieces: pbyte; Piece: byte): byte; [always_inline];
begin
  Result := PieceField(Pieces, Piece, FieldTile);
  if ShiftsTiles then inc(Result, TileShift);
end;

function KeptAttributes(Flags: byte): byte; [always_inline];
begin
  Result := not BitIf(used(use_palette) and (Flags and ReplacesPalette <> 0), SpritePaletteBits);
end;

{ The PPU ignores the flags that are not its own. }
procedure PlaceWhole(Look: TLook; Slot, X, Y, Flags: byte; FlipsX, FlipsY: boolean); [always_inline];
var
  Pieces: pbyte;
  Piece, Past, At, Kept: byte;
begin
  if FlipsX then dec(X, 8);
  if FlipsY then dec(Y, 1 + SpriteHeight) else dec(Y);
  Kept := KeptAttributes(Flags);
  At := byte(4 * Slot);
  Pieces := PiecesOf(Look);
  Piece := FirstPieceOf(Look);
  Past := byte(Piece + PieceStep * PieceCounts[Look]);
  repeat
    if FlipsY then Oam[At] := byte(Y - PieceField(Pieces, Piece, FieldY))
    else Oam[At] := byte(Y + PieceField(Pieces, Piece, FieldY));
    Oam[At + FieldTile] := TileOf(Pieces, Piece);
    Oam[At + FieldAttributes] := PieceField(Pieces, Piece, FieldAttributes) and Kept xor Flags;
    if FlipsX then Oam[At + FieldX] := byte(X - PieceField(Pieces, Piece, FieldX))
    else Oam[At + FieldX] := byte(X + PieceField(Pieces, Piece, FieldX));
    inc(At, 4);
    inc(Piece, PieceStep);
  until Piece = Past;
end;

function IsQuick(Count, Flags: byte): boolean; [always_inline];
begin
  Result := (byte(Count + QuickFloor) <= ListNext) and not (HasFront and (Flags and in_front <> 0));
end;

{ Only the pieces that start on the screen get slots. Where slots are short, a first pass counts those. }
procedure DrawAtEdge(Look: TLook; X, Y: word; Flags: byte); noinline;
var
  Pieces: pbyte;
  First, Piece, Slot, Count, MirrorX, MirrorY, At: byte;
  Left, Top: word;
  IsCounting, GivesBack: boolean;
begin
  IsListReplaced := true;
  Count := PieceCounts[Look];
  if Count = 0 then exit;
  { With bit 7 changed, an offset has 128 added and needs no sign. Its complement is then the flipped one, plus 7. }
  if Flags and flip_x = 0 then MirrorX := $80 else MirrorX := $7F;
  if Flags and flip_y = 0 then MirrorY := $80 else MirrorY := $7F;
  dec(X, 128 + MirrorX and 7);
  dec(Y, 129 + MirrorY and (SpriteHeight - 1));
  Pieces := PiecesOf(Look);
  First := FirstPieceOf(Look);
  GivesBack := IsQuick(Count, Flags);
  IsCounting := not GivesBack;
  Slot := ListNext;
  if GivesBack then ListNext := Slot - Count else Slot := 0;
  repeat
    Piece := byte(First + PieceStep * Count);
    repeat
      dec(Piece, PieceStep);
      Left := word(X + (PieceField(Pieces, Piece, FieldX) xor MirrorX));
      if hi(Left) <> 0 then continue;
      Top := word(Y + (PieceField(Pieces, Piece, FieldY) xor MirrorY));
      if Top >= BelowPicture then continue;
      dec(Slot);
      if IsCounting then continue;
      At := byte(4 * Slot);
      Oam[At] := lo(Top);
      Oam[At + FieldX] := lo(Left);
      Oam[At + FieldTile] := TileOf(Pieces, Piece);
      Oam[At + FieldAttributes] := PieceField(Pieces, Piece, FieldAttributes) and KeptAttributes(Flags) xor Flags;
    until Piece = First;
    if GivesBack then ListNext := Slot;
    if not IsCounting or (Slot = 0) then exit;
    IsCounting := false;
    At := TakeSlots(byte(-Slot), Flags);
    Slot := byte(At - Slot);
  until At = NoSlot;
end;

function IsInside(Place: word; Reach: byte): boolean; [always_inline];
begin
  Result := (hi(Place) = 0) and (lo(Place) >= Reach) and (lo(Place) <= not Reach);
end;

function IsNear(Place: word; Reach: byte): boolean; [always_inline];
begin
  Result := (hi(Place) = 0) or (hi(Place) = 1) and (lo(Place) < Reach) or (hi(Place) = $FF) and (lo(Place) > not Reach);
end;

procedure DrawLook(Look: TLook; X, Y: integer; Flags: byte); noinline;
var
  Reach, Count, Slot: byte;
begin
  Reach := FrameReaches[Look];
  if not IsInside(word(X), Reach) or not IsInside(word(Y), Reach) or not used(flip_y) and (Flags and flip_y <> 0) then
  begin
    if IsNear(word(X), Reach) and IsNear(word(Y), Reach) then DrawAtEdge(Look, word(X), word(Y), Flags)
    else IsListReplaced := true;
    exit;
  end;
  Count := PieceCounts[Look];
  if IsQuick(Count, Flags) then
  begin
    Slot := ListNext - Count;
    ListNext := Slot;
  end
  else
  begin
    Slot := TakeSlots(Count, Flags);
    if Slot = NoSlot then exit;
  end;
  if not used(flip_y) or (Flags and flip_y = 0) then
    if Flags and flip_x = 0 then PlaceWhole(Look, Slot, byte(X), byte(Y), Flags, false, false)
    else PlaceWhole(Look, Slot, byte(X), byte(Y), Flags, true, false)
  else if Flags and flip_x = 0 then PlaceWhole(Look, Slot, byte(X), byte(Y), Flags, false, true)
  else PlaceWhole(Look, Slot, byte(X), byte(Y), Flags, true, true);
end;

function DrawInSet(Frame: sprite_frame; X, Y: integer; Flags: byte): byte; noinline;
begin
  IsListReplaced := true;
  Result := FindLook(Frame);
  if Result = LookIsFound then DrawLook(TLook(FoundLook), X, Y, Flags);
end;

{ The store to LossPort is in the caller's code, so that the tools can name its line. }
procedure draw_sprite(Frame: sprite_frame; X, Y: integer; Flags: byte = 0);
var
  Outcome: byte;
begin
  if not HasSheetStates then
  begin
    DrawLook(TLook(ord(Frame)), X, Y, Flags);
    exit;
  end;
  Outcome := DrawInSet(Frame, X, Y, Flags);
  if Outcome > LookIsWaiting then LossPort := Outcome;
end;

function PiecePlace(Centre: integer; Offset: byte; IsFlipped: boolean; Size: byte): word; [always_inline];
begin
  if IsFlipped then Result := word(Centre - (shortint(Offset) + Size)) else Result := word(Centre + shortint(Offset));
end;

{ What draw_sprite becomes where every frame that it can be given has one piece. }
procedure DrawOnePiece(Frame: sprite_frame; X, Y: integer; Flags: byte); inline;
var
  Pieces: pbyte;
  Piece, Slot, At: byte;
  Left, Top: word;
begin
  Pieces := PiecesOf(TLook(ord(Frame)));
  Piece := FirstPieceOf(TLook(ord(Frame)));
  Left := PiecePlace(X, PieceField(Pieces, Piece, FieldX), Flags and flip_x <> 0, 8);
  Top := word(PiecePlace(Y, PieceField(Pieces, Piece, FieldY), Flags and flip_y <> 0, SpriteHeight) - 1);
  if (hi(Left) <> 0) or (hi(Top) <> 0) then
  begin
    IsListReplaced := true;
    exit;
  end;
  Slot := ListNext;
  if (Slot > QuickFloor) and not (HasFront and (Flags and in_front <> 0)) then
  begin
    dec(Slot);
    ListNext := Slot;
  end
  else
  begin
    Slot := TakeSlots(1, Flags);
    if Slot = NoSlot then exit;
  end;
  At := byte(4 * Slot);
  Oam[At] := lo(Top);
  Oam[At + FieldX] := lo(Left);
  Oam[At + FieldTile] := PieceField(Pieces, Piece, FieldTile);
  Oam[At + FieldAttributes] := PieceField(Pieces, Piece, FieldAttributes) and KeptAttributes(Flags) xor Flags;
end;

function use_palette(Palette: 0..3): byte; inline;
begin
  Result := Palette and SpritePaletteBits or ReplacesPalette;
end;
