{ Another version of the game may have left its newest copy where this one has variables, or across all of this one's
  slots. So at reset, before the battery's RAM is cleared, such a copy is written anew in a better place. The old one is
  not touched until the new one is whole. }

{ Byte for byte, to the end of RAM. There is room, since the version that wrote it had a slot there. }
procedure LiftNewest;
var
  Start, Spacing: word;
begin
  Spacing := CopyAlignment;
  if SaveArea[Newest.Start] = FirstFormatMark then Spacing := 256;
  Start := (AreaBytes - Newest.Length) and -Spacing;
  SaveArea[Start] := 0;
  ReadStored(Newest.Start + 1, @SaveArea[Start + 1], Newest.Length - 1);
  SaveArea[Start] := SaveArea[Newest.Start];
end;

procedure RewriteNewestAt(Start: word);
var
  Values: word;
begin
  SaveArea[Start] := 0;
  Values := OwnValuesIn(Newest.Start);
  if Values <> Nowhere then
    ReadStored(Values, @SaveArea[Start + AtValues], SavedBytes)
  else
    Convert(Newest.Start, Start + AtValues);
  WriteCopy(Start, true);
end;

procedure RescueSave; [cold, rescues_save(FreeRam)];
const
  MostMoves = 3;
var
  Start: word;
  Moves: byte;
begin
  for Moves := 1 to MostMoves do
  begin
    Survey;
    Start := NextSlot;
    if Newest.Rank = 0 then break;
    if (Newest.Start >= LowestFreeByte) and (Start <> Nowhere) then exit;
    { The variables' RAM is still free, and the next move brings the copy up from there. }
    if Start = Nowhere then Start := FreeSlot(0, 0, 0);
    if (Start = Nowhere) and (Newest.Start >= SlotBytes) then Start := 0;
    if (3 * SlotBytes > AreaBytes) and (Start = Nowhere) then LiftNewest else RewriteNewestAt(Start);
  end;
  { A copy that cannot be read is about to be cleared. A bare mark lets load_game still say that there was one. }
  if (Newest.Rank = 0) and (Foreign.Rank <> 0) and (Foreign.Start < LowestFreeByte) then
  begin
    SaveArea[Start + AtSignature] := lo(SaveSignature);
    SaveArea[Start + AtSignature + 1] := hi(SaveSignature);
    SaveArea[Start] := SaveMark;
  end;
end;
