{ Which slots of Oam each figure gets.

    FirstListSlot   FrontNext    FrontEnd     ListNext     ListSlotsEnd
          |   free    | in front  |    free     |  the others  |

  Both stretches fill downwards. The one in front keeps its size from frame to frame, so it seldom has to be moved.

  A list that wants more slots than there are shows a window of its figures, and the next frame's window starts with the
  first figure after it. So the figures take turns, each whole, and keep their order. A figure's place in the list is the
  number of sprites that were wanted before it. }

const
  SlotCount = ListSlotsEnd - FirstListSlot;
  NoSlot = $FF;
  { A QuickFloor that sends every figure to TakeSlots. }
  NoQuickSlots = $80;
  { What an overfull list leaves to the figures in front, so that the largest of the others can still have its turn. }
  LargestFigure = MostPieces + ord(MostPieces > SlotCount) * (SlotCount - MostPieces);
  FrontShare = SlotCount - LargestFigure - ord(LargestFigure < SlotCount div 2) * (SlotCount div 2 - LargestFigure);

var
  ListNext: byte = ListSlotsEnd; [zero_page(true)];
  { draw_sprite takes the slots down to this one without asking. }
  QuickFloor: byte = FirstListSlot; [zero_page(true)];
  FrontNext: byte = FirstListSlot;
  FrontSlots: byte;
  { Below this, the slots that are not in front are known to be hidden. }
  LowestShown: byte = ListSlotsEnd;
  { The last list is not to be shown again, even if this one has taken no slot from ListNext. }
  IsListReplaced: boolean;
  DroppedSprites: word;
  { Of the last list, if that was overfull; otherwise 0. }
  WantedSprites: word;
  WindowStart, NextWindowStart: word;

function FrontEnd: byte; [always_inline];
begin
  if HasFront then Result := FirstListSlot + FrontSlots else Result := FirstListSlot;
end;

procedure SetQuickFloor; inline;
begin
  if WantedSprites = 0 then QuickFloor := FrontEnd else QuickFloor := NoQuickSlots;
end;

{ If the others have filled the list, the last of them lose their slots, for this frame. }
procedure GrowFront(Lack: byte);
var
  At: byte;
begin
  At := byte(4 * FrontEnd);
  inc(FrontSlots, Lack);
  SetQuickFloor;
  if ListNext < FrontEnd then
  begin
    inc(DroppedSprites, FrontEnd - ListNext);
    ListNext := FrontEnd;
  end;
  while At <> byte(4 * FrontNext) do
  begin
    dec(At);
    Oam[byte(At + 4 * Lack)] := Oam[At];
  end;
  inc(FrontNext, Lack);
end;

function FitsInFront(Count: byte): boolean; inline;
var
  Taken: byte;
begin
  Taken := FrontEnd - FrontNext + Count;
  Result := (Taken <= FrontShare) or (WantedSprites = 0) and (Taken <= SlotCount);
end;

function HasTurn(Count: byte): boolean; inline;
var
  Place, Distance: word;
  Room: byte;
begin
  Place := DroppedSprites + byte(ListSlotsEnd - ListNext);
  Result := byte(Count + FrontEnd) <= ListNext;
  if WantedSprites = 0 then
  begin
    if DroppedSprites = 0 then NextWindowStart := Place;
    exit;
  end;
  Distance := word(Place - WindowStart);
  if Place < WindowStart then inc(Distance, WantedSprites);
  Room := ListSlotsEnd - FrontEnd;
  if word(Distance + Count) <= Room then exit;
  Result := false;
  if Distance <= Room then NextWindowStart := Place + BitIf(Distance = 0, Count);
end;

{ Returns the lowest of Count slots, or NoSlot. }
function TakeSlots(Count, Flags: byte): byte; noinline;
begin
  IsListReplaced := true;
  if HasFront and (Flags and in_front <> 0) and FitsInFront(Count) then
  begin
    if byte(FirstListSlot + Count) > FrontNext then GrowFront(byte(FirstListSlot + Count - FrontNext));
    Result := FrontNext - Count;
    FrontNext := Result;
  end
  else if HasTurn(Count) then
  begin
    Result := ListNext - Count;
    ListNext := Result;
  end
  else
  begin
    inc(DroppedSprites, Count);
    LossPort := LostFigure;
    Result := NoSlot;
  end;
end;

procedure HideSlots(First, Past: byte); inline;
var
  At: byte;
begin
  if First >= Past then exit;
  At := byte(4 * First);
  {$bound 64}
  repeat
    Oam[At] := Hidden;
    inc(At, 4);
  until At = byte(4 * Past);
end;

function HasNewList: boolean; inline;
begin
  Result := (ListNext <> ListSlotsEnd) or IsListReplaced;
end;

{ Hides what is left of the last list, if there is a new one. }
procedure HideLastList;
var
  Next: byte;
begin
  Next := ListNext;
  if (Next = ListSlotsEnd) and not IsListReplaced then exit;
  if HasFront then HideSlots(FirstListSlot, FrontNext);
  HideSlots(byte(max(LowestShown, FrontEnd)), Next);
  LowestShown := Next;
  ChangedSprite := 0;
end;

procedure ShowUnfinishedList; inline;
begin
  if IsSetOnShow then HideLastList;
end;

procedure FinishSpriteList;
begin
  HideLastList;
  ShareFullLines(FrontEnd, LowestShown);
  if HasSheetStates then FinishListInSet(IsListReplaced);
end;

procedure DiscardLastList; inline;
begin
  IsListReplaced := true;
end;

{ After a list that has dropped figures, or the first that has not. }
procedure MoveWindow; noinline;
begin
  if HasFront then
  begin
    dec(FrontSlots, FrontNext - FirstListSlot);
    LowestShown := FrontEnd;
  end;
  WantedSprites := DroppedSprites + byte(ListSlotsEnd - ListNext);
  if WantedSprites <= byte(ListSlotsEnd - FrontEnd) then WantedSprites := 0;
  WindowStart := NextWindowStart;
  if WindowStart >= WantedSprites then WindowStart := 0;
  NextWindowStart := 0;
  DroppedSprites := 0;
  SetQuickFloor;
end;

procedure StartSpriteList;
begin
  if ((DroppedSprites <> 0) or (QuickFloor = NoQuickSlots)) and IsListReplaced then MoveWindow;
  if HasSheetStates then StartListInSet(IsListReplaced);
  IsListReplaced := false;
  ListNext := ListSlotsEnd;
  if HasFront then FrontNext := FrontEnd;
end;

procedure EmptySpriteList;
begin
  HideLastList;
  StartSpriteList;
  DiscardLastList;
  HideLastList;
end;
