{ A menu: measuring its items, giving it a window, and moving its cursor. One that has more items than its window has
  lines shows them a page at a time. }
unit menus;
{$mode objfpc}

interface

uses controllers, facts, layers, reading, sound, typing, updates, view, windows;

{ Plays one effect when a menu's cursor moves, and another when the player chooses. }
procedure set_menu_sounds(Moving, Choosing: audio_track);

{ ==== For the other parts ==== }

var
  MenuState: (NoMenu, Starting, Measuring, Skipping, Listing, Picking);
  Picked: shortint;
  HasOwnWindow: boolean;

{ Of the text that has been given. }
procedure StartMenu(Cancel: shortint; First: byte);
procedure StepMenu;

implementation

const
  { src/compiler/nes/text/window_stacks.c sizes a menu's own window in the same way. }
  MostOwnLines = 10;
  MostItems = 127;
  WidestItem = 29;
  LettersInFrame = 24;
  FramesToFirstRepeat = 20;
  FramesToNextRepeat = 6;

var
  Items: TText;
  Window: byte;
  WhenCancelled: shortint;
  ItemCount, Widest: byte;
  { How many items a page has, the first of those on show, the next to be read, and the one that the cursor is drawn
    at. }
  PageItems, TopItem, NextItem, MarkedItem: byte;
  { The next of the window's lines to be drawn. }
  NextLine: byte;
  IsLastItem: boolean;
  LettersRead: byte;
  FramesToRepeat: byte;
  HasSounds: boolean;
  MovingSound, ChoosingSound: audio_track;

procedure set_menu_sounds(Moving, Choosing: audio_track); inline;
begin
  MovingSound := Moving;
  ChoosingSound := Choosing;
  HasSounds := true;
end;

procedure Play(Sound: audio_track); inline;
begin
  if used(set_menu_sounds) and HasSounds then play_sfx(Sound);
end;

procedure StartMenu(Cancel: shortint; First: byte);
begin
  Picked := Cancel;
  if Cancel = no_cancel then Picked := -1;
  if (Given.Kind >= ListOfPassages) and (Given.Count = 0) then exit;
  Items := Given;
  Window := Current;
  WhenCancelled := Cancel;
  if First >= MostItems then First := 0;
  Picked := shortint(First);
  HasOwnWindow := false;
  MenuState := Starting;
end;

{ Puts its tiles in Line, after a place for the cursor, and returns how many it has. }
function ReadItem: byte; noinline;
var
  Letter: byte;
begin
  Result := 0;
  repeat
    Letter := ReadLetter;
    if LettersRead < LettersInFrame then inc(LettersRead);
    if Letter <= LetterNewPage then break;
    if (Letter = LetterPause) or (Result > WidestItem) then continue;
    inc(Result);
    Line[Result] := TileOfLetter(Letter, Items.Font);
  until false;
  inc(NextItem);
  IsLastItem := (Letter = LetterEnd) or (NextItem = MostItems);
end;

procedure Rewind; noinline;
begin
  StartReading(Items);
  NextItem := 0;
  IsLastItem := false;
end;

function LineOf(Item: byte): byte;
begin
  Result := Item - TopItem;
  if IsDoubleSpaced then Result := byte(2 * Result);
end;

procedure StartPage; noinline;
begin
  TopItem := 0;
  while byte(TopItem + PageItems) <= Picked do inc(TopItem, PageItems);
  MarkedItem := Picked;
  NextLine := 0;
  Rewind;
  MenuState := Skipping;
end;

{ At the right, above the current window if there is room and otherwise below it. With no window, in the middle. }
function OpenOwnWindow: boolean; inline;
var
  Width, Height: byte;
  X, Y: integer;
begin
  TopItem := 0;
  Height := LineOf(ItemCount - 1) + 1;
  if Height > MostOwnLines then Height := MostOwnLines;
  Width := WholeCells(0, Widest + 3);
  Height := WholeCells(0, Height + 2);
  X := 128 - 4 * Width;
  Y := 120 - 4 * Height;
  if Window <> 0 then
  begin
    X := ScreenXs[Window] + 8 * (Widths[Window] - Width);
    Y := ScreenYs[Window] - 8 * Height;
    if Y < TopOfView then Y := ScreenYs[Window] + 8 * Heights[Window];
  end;
  Result := BeginOpening(X, Y, Width, Height);
end;

procedure Measure; inline;
var
  Width: byte;
begin
  while not IsLastItem do
  begin
    if LettersRead = LettersInFrame then exit;
    Width := ReadItem;
    if Width > Widest then Widest := Width;
  end;
  ItemCount := NextItem;
  if Picked >= ItemCount then Picked := 0;
  HasOwnWindow := ((Window = 0) or (Contents[Window] = HoldsText)) and OpenOwnWindow;
  if HasOwnWindow then Window := Depth;
  MenuState := NoMenu;
  if Window = 0 then exit;
  Contents[Window] := HoldsMenu;
  PageItems := Heights[Window] - 2;
  if IsDoubleSpaced then PageItems := PageItems shr 1;
  StartPage;
end;

function CursorColumn: byte; inline;
begin
  Result := 1 + Indents[Window];
end;

procedure ShowSigns(HasEarlier, HasLater: boolean); noinline;
var
  Sign: byte;
begin
  if HasEarlier then Sign := LessSign else Sign := TopBorder + 1;
  WriteTile(Window, Widths[Window] - 3, 0, BorderTiles[Sign]);
  if HasLater then Sign := MoreSign else Sign := BottomBorder + 1;
  WriteTile(Window, Widths[Window] - 3, Heights[Window] - 1, BorderTiles[Sign]);
end;

procedure ListItems; inline;
var
  Room, Count: byte;
begin
  Room := Widths[Window] - 1 - CursorColumn;
  while (LettersRead < LettersInFrame) and HasRoomForLine(Room) do
  begin
    if NextLine = Heights[Window] - 2 then
    begin
      if ItemCount > PageItems then ShowSigns(TopItem <> 0, not IsLastItem);
      FramesToRepeat := FramesToFirstRepeat;
      MenuState := Picking;
      exit;
    end;
    Count := 0;
    Line[0] := PaperTile;
    if not IsLastItem and (LineOf(NextItem) = NextLine) then
    begin
      if NextItem = MarkedItem then Line[0] := BorderTiles[CursorSign];
      Count := ReadItem;
      if Count >= Room then ReportLostText;
    end;
    for Count := Count + 1 to high(Line) do Line[Count] := PaperTile;
    inc(NextLine);
    WriteLine(Window, CursorColumn, NextLine, Room);
  end;
end;

{ Up or down, when it is pressed and then at intervals while it is held. }
function Direction: shortint; inline;
begin
  Result := controller_y(1);
  if controller_pressed(1, button_select) then exit(1);
  if (Result = 0) or controller_pressed(1, button_up or button_down) then
    FramesToRepeat := FramesToFirstRepeat
  else if FramesToRepeat = 0 then
    FramesToRepeat := FramesToNextRepeat - 1
  else
  begin
    dec(FramesToRepeat);
    Result := 0;
  end;
end;

procedure Finish;
begin
  Play(ChoosingSound);
  MenuState := NoMenu;
  if HasOwnWindow then
    Motion := Closing
  else if ItemCount > PageItems then
    ShowSigns(false, false);
end;

procedure Pick; inline;
var
  Step: shortint;
begin
  if controller_pressed(1, button_a or button_start) then
    Finish
  else if controller_pressed(1, button_b) and (WhenCancelled <> no_cancel) then
  begin
    Picked := WhenCancelled;
    Finish;
  end
  else
  begin
    Step := Direction;
    if Step <> 0 then Play(MovingSound);
    inc(Picked, Step);
    if Picked < 0 then Picked := shortint(ItemCount - 1) else if Picked = ItemCount then Picked := 0;
    if byte(Picked - TopItem) >= PageItems then
      StartPage
    else if (Picked <> MarkedItem) and HasRoomForLine(2) then
    begin
      WriteTile(Window, CursorColumn, LineOf(MarkedItem) + 1, PaperTile);
      MarkedItem := Picked;
      WriteTile(Window, CursorColumn, LineOf(MarkedItem) + 1, BorderTiles[CursorSign]);
    end;
  end;
end;

procedure StepMenu; noinline;
begin
  LettersRead := 0;
  if MenuState = Starting then
  begin
    Rewind;
    Widest := 0;
    MenuState := Measuring;
  end;
  if MenuState = Measuring then Measure;
  if Motion <> Still then exit;
  BeginUpdate;
  if MenuState = Picking then Pick;
  while (MenuState = Skipping) and (LettersRead < LettersInFrame) do
    if (NextItem = TopItem) or IsLastItem then MenuState := Listing else if ReadItem = 0 then;
  if MenuState = Listing then ListItems;
  EndUpdate;
end;

end.
