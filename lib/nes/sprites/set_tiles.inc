{ Sending a set's tiles to RAM, sheet by sheet, in the room that each frame leaves in the queue.

  If there are movers, theirs go first, into the tiles of the sheets that have left, while every sheet that stays keeps
  its old outfit. The set is then taken a second time, and the new sheets get the tiles that the movers have left. }

var
  IsMoving, HaveMoversArrived: boolean;
  SendingSheet: byte;
  IsSheetBegun: boolean;
  NextPixels: pbyte;
  NextTile, TilesLeft: byte;

function IsMover(Sheet, Sheets: byte): boolean;
var
  Next: byte;
begin
  Next := OutfitIn(Sheets, Sheet);
  Result := HasMovers and (Outfits[Sheet] < AwaitsTiles) and (Next <> NoOutfit)
    and (OutfitLayouts[Next] <> OutfitLayouts[Outfits[Sheet]]);
end;

procedure RestartSending; inline;
begin
  SendingSheet := 0;
  IsSheetBegun := false;
  TilesLeft := 0;
end;

{ Returns whether that was all of them. An outfit's tiles are runs: a count, the first tile's number, and the pixels. A
  count of 0 ends them. }
function SendOutfitTiles(AtOnce: boolean): boolean; inline;
var
  Count: byte;
begin
  repeat
    if TilesLeft = 0 then
    begin
      TilesLeft := NextPixels[0];
      if TilesLeft = 0 then exit(true);
      NextTile := NextPixels[1];
      inc(NextPixels, 2);
    end;
    Count := TilesLeft;
    if AtOnce then
      SendPatternsNow(TileAddress(NextTile), NextPixels, Count)
    else
      Count := QueuePatterns(TileAddress(NextTile), NextPixels, Count);
    inc(NextTile, Count);
    inc(NextPixels, PatternBytes * Count);
    dec(TilesLeft, Count);
  until TilesLeft <> 0;
  Result := false;
end;

procedure SendSetTiles(AtOnce: boolean); noinline;
var
  Outfit: byte;
  IsDue: boolean;
begin
  if IsChangeWanted or IsShownListSpoilt then exit;
  while SendingSheet <= LastSheet do
  begin
    if HasMovers and IsMoving then IsDue := IsMover(SendingSheet, TakenSet)
    else IsDue := Outfits[SendingSheet] = AwaitsTiles;
    if IsDue then
    begin
      Outfit := OutfitIn(TakenSet, SendingSheet);
      if not IsSheetBegun then NextPixels := OutfitTiles[Outfit];
      IsSheetBegun := not SendOutfitTiles(AtOnce);
      if IsSheetBegun then exit;
      if not IsMoving then Outfits[SendingSheet] := Outfit;
    end;
    inc(SendingSheet);
  end;
  HaveMoversArrived := HasMovers and IsMoving;
  IsChangeWanted := HaveMoversArrived;
end;
