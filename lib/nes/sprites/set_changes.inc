{ Taking a set, and showing it. }

function NextOutfit(Sheet: byte): byte;
begin
  Result := OutfitIn(WantedSet, Sheet);
  if not LoadsSpriteTiles or (Result = NoOutfit) then exit;
  if (Outfits[Sheet] >= AwaitsTiles) or HasMovers and (SheetCanMove[Sheet] = 0) and IsMover(Sheet, WantedSet) then
    Result := AwaitsTiles
  else if HasMovers and IsMoving then
    Result := Outfits[Sheet];
end;

{ Only the entries that differ, so that a colour which the program has given to a sheet that stays is kept. }
procedure ShowTakenSet;
begin
  if SetsChangeColors and used(use_sprites) and not IsMoving then
  begin
    AreColorsDue := IsShownListSpoilt;
    ChangeSpriteColors(PColorList(@SetColors[16 * ShownSet]), PColorList(@SetColors[16 * TakenSet]));
    ShownSet := TakenSet;
  end;
  IsShownListSpoilt := false;
end;

procedure AimWindows; inline;
var
  Window, Stream: byte;
begin
  for Window := 0 to WindowCount - 1 do WindowBanks[Window] := SetBanks[TakenSet * WindowCount + Window];
  for Stream := 0 to high(Streams) do
    if (StreamCount > 0) and (Outfits[Stream] <> NoOutfit) then AimStreamWindow(Stream);
end;

{ It leaves the change for the next list if this one has a sheet that would change. }
procedure TakeSet; noinline;
var
  Sheet, Next: byte;
begin
  if HasMovers then
  begin
    IsMoving := false;
    for Sheet := 0 to LastSheet do
      if not HaveMoversArrived and (SheetCanMove[Sheet] <> 0) and IsMover(Sheet, WantedSet) then IsMoving := true;
  end;
  for Sheet := 0 to LastSheet do
    if (DrawnIn[Sheet] = ListNumber) and (NextOutfit(Sheet) <> Outfits[Sheet]) then exit;
  IsChangeWanted := false;
  for Sheet := 0 to LastSheet do
  begin
    Next := NextOutfit(Sheet);
    if (DrawnIn[Sheet] = byte(ListNumber - 1)) and (Next <> Outfits[Sheet]) then IsShownListSpoilt := true;
    if ShiftsTiles and (Sheet < StreamCount) and (Next >= AwaitsTiles) then ForgetStream(Sheet);
    Outfits[Sheet] := Next;
  end;
  TakenSet := WantedSet;
  if SwitchesWindows then AimWindows;
  if LoadsSpriteTiles then RestartSending;
  if not IsShownListSpoilt then ShowTakenSet;
end;

procedure SettleSpriteSet;
begin
  inc(ListNumber, 2);
  if IsShownListSpoilt then ShowTakenSet;
  repeat
    if IsChangeWanted then TakeSet;
    if LoadsSpriteTiles then SendSetTiles(true);
  until not IsChangeWanted;
end;

procedure StartSpriteSets; inline;
begin
  fillchar(Outfits, sizeof(Outfits), NoOutfit);
  if StreamCount > 0 then StartStreamsList;
  IsChangeWanted := true;
  SettleSpriteSet;
end;

procedure WantSet(Sheets: byte);
begin
  if Sheets = WantedSet then exit;
  WantedSet := Sheets;
  HaveMoversArrived := false;
  IsChangeWanted := true;
  TakeSet;
  if LoadsSpriteTiles and used_before_run(use_sprites) and not IsRunning then
  begin
    SendSetTiles(true);
    if not HasMovers or not IsChangeWanted then exit;
    TakeSet;
    SendSetTiles(true);
  end;
end;

procedure use_sprites(Sheets: sprite_set);
begin
  if Sheets < SetCount then WantSet(Sheets) else LossPort := LostSheet;
end;

procedure StartListInSet(WasReplaced: boolean); inline;
begin
  if WasReplaced then inc(ListNumber);
  if StreamCount > 0 then StartStreamsList;
  if IsChangeWanted then TakeSet;
end;

procedure FinishListInSet(IsReplaced: boolean); inline;
begin
  if LoadsSpriteTiles and (SendingSheet <= LastSheet) then SendSetTiles(false);
  if IsShownListSpoilt and IsReplaced then ShowTakenSet;
end;

function AreSetColorsHeld: boolean; inline;
begin
  Result := SetsChangeColors and AreColorsDue and not ShowsWork;
end;

function IsSetOnShow: boolean; inline;
begin
  Result := not (HasSheetStates and IsShownListSpoilt);
end;

procedure ShowSpriteSet; [always_inline];
const
  Kib = WindowTiles div 64;
begin
  if SetsChangeColors then AreColorsDue := false;
  if not SwitchesWindows or not IsSetOnShow then exit;
  SelectTiles(KibInPage, WindowBanks[0]);
  if WindowCount > 1 then SelectTiles(KibInPage + Kib, WindowBanks[1 mod WindowCount]);
  if WindowCount > 2 then SelectTiles(KibInPage + 2 * Kib, WindowBanks[2 mod WindowCount]);
  if WindowCount > 3 then SelectTiles(KibInPage + 3 * Kib, WindowBanks[3 mod WindowCount]);
end;
