{ A frame of play, and the ways from one room or area to the next. }
unit Play;

interface

uses Assets, Bar, Bodies, Creatures, Crowd, Hero, Inventory, Lairs, Motes, Progress, Puzzles, Stage, Talk, Things, Weapons;

type
  TOutcome = (Playing, Stopped, Won);

var
  Outcome: TOutcome;

procedure PlayTale;

implementation

const
  { The camera's speed from one room to the next. }
  SlideStep = 8;

var
  { The cell that Wren stood in when doors were last looked for. }
  LastColumn, LastRow: byte;

procedure DrawAll;
begin
  DrawSlidingBlock;
  DrawCrowd(true);
  if Wren.Facing = North then DrawWeapons;
  Wren.Draw;
  DrawCrowd(false);
  if Wren.Facing <> North then DrawWeapons;
  DrawMotes;
end;

{ ---- Rooms and areas ---- }

procedure ClearStage;
begin
  SendAllHome;
  ClearMotes;
  PutWeaponsAway;
  IsFighting := false;
  nes.use_sprites(Areas[Area].Sprites);
end;

procedure WakeIfInView(Index: byte);
begin
  if IsInView(Thing[Index].X, Thing[Index].Y) then Wake(Index);
end;

{ Two doors with the same value lead to each other. Way is where one faces on coming out. }
procedure ArriveAtDoor;
var
  Index: byte;
  Door: nes.map_object;
  Way: TWay;
begin
  for Index := 0 to LastThing do
  begin
    Door := ObjectOf(Index);
    if (Door.Kind = Vale.Door) and (Door.Value = Tale.Door) then break;
  end;
  if Door.Way = Vale.North then Way := North else Way := South;
  Wren.Arrive(Door.X + Door.Width div 2, Door.Y + 8 + 16 * WayY[Way], Way);
end;

{ The screen is black. The game is saved at every door. }
procedure EnterArea;
var
  Index: byte;
begin
  SaveTale;
  Area := AreaOf(Tale.Map);
  PlayTune(Areas[Area].Music);
  ClearStage;
  ListThings;
  ArriveAtDoor;
  LookAt(floor(Wren.X), floor(Wren.Y));
  nes.show_map(Tale.Map, ViewX, ViewY);
  for Index := 0 to LastThing do WakeIfInView(Index);
  SetOutBlocks;
  StartBar;
  FadeIn;
end;

procedure LookForDoor;
var
  Index: byte;
begin
  if (floor(Wren.X) div 16 = LastColumn) and (floor(Wren.Y) div 16 = LastRow) then exit;
  LastColumn := floor(Wren.X) div 16;
  LastRow := floor(Wren.Y) div 16;
  Index := ThingAt(floor(Wren.X), floor(Wren.Y));
  if (Index = Nothing) or (Thing[Index].Kind <> Vale.Door) then exit;
  Tale.Map := ObjectOf(Index).Target;
  Tale.Door := ObjectOf(Index).Value;
  nes.play_sfx(Audio.Stairs, Urgent);
  FadeOut;
  EnterArea;
end;

{ The new room wakes as it slides in, a few things in each frame. }
procedure SlideToNextRoom;
var
  Frame, Index, Turn: byte;
  Way: TWay;
begin
  if Wren.X < ViewX then Way := West else if Wren.Y < ViewY then Way := North
  else if Wren.X >= ViewX + ViewWidth then Way := East else Way := South;
  ClearStage;
  LookAt(floor(Wren.X), floor(Wren.Y));
  nes.set_camera(ViewX, ViewY);
  Wren.Head(Way, 0.25);
  Index := 0;
  for Frame := 1 to ViewWidth div SlideStep do
  begin
    for Turn := 1 to 4 do
      if Index <= LastThing then
      begin
        WakeIfInView(Index);
        inc(Index);
      end;
    Wren.Fly;
    inc(Wren.Stride);
    Wren.Draw;
    nes.wait_frame;
  end;
  Wren.Stop;
  PutBlocksBack;
  nes.wait_frames(1);
end;

{ ---- What Wren does ---- }

function TreasureIn(const Chest: nes.map_object): TTreasure;
begin
  case Chest.Holds of
    Forest.Sling: Result := Sling;
    Forest.Rope: Result := Rope;
    Forest.Glowcap: Result := Glowcap;
    Forest.Heart: Result := Heart;
    Forest.Key: Result := Key;
    Forest.Hoard: Result := Hoard;
    Cave.Powder: Result := Powder;
    Cave.Clapper: Result := Clapper;
    Tower.Tonic: Result := Tonic;
    Vale.StarIron: Result := StarIron;
  else
    Result := Purse;
  end;
end;

procedure Unlock(Index: byte);
begin
  if (Tale.Keys = 0) or (Thing[Index].State = Done) or IsGateOpening then exit;
  dec(Tale.Keys);
  OpenGate(Index);
end;

{ False if there is nothing to talk to, read or open. }
function Examine: boolean;
var
  X, Y: integer;
  Index: byte;
begin
  Result := true;
  X := Wren.AheadX(14);
  Y := Wren.AheadY(14);
  for Index := 0 to high(Creature) do
    if (Creature[Index].Kind in People) and Creature[Index].IsNear(X, Y, 11) then
    begin
      TalkTo(Creature[Index].Kind);
      exit;
    end;
  if nes.cell_flags(X, Y) and Vale.Solid = 0 then exit(false);
  Index := ThingAt(X, Y);
  if Index = Nothing then exit(false);
  case Thing[Index].Kind of
    Vale.Sign:
      begin
        OpenSpeech;
        nes.say(ObjectOf(Index).Text);
        CloseWindow;
      end;
    Vale.Chest:
      begin
        if not IsShut(Index) then exit(false);
        nes.set_cell(X, Y, Vale.OpenChest);
        Wren.Cheer(TreasureIn(ObjectOf(Index)));
      end;
    Forest.Lock: if Tale.Keys = 0 then Remark(Script.Locked) else Unlock(Index);
    Vale.Seal:
      begin
        Remark(Script.Seal);
        if [Rope, Clapper] <= Tale.Bag then Finish(Index);
      end;
    Tower.Bell:
      begin
        Remark(Script.Bell);
        Outcome := Won;
      end;
  else
    Result := false;
  end;
end;

procedure Lean;
var
  Index: byte;
begin
  Wren.Leaning := 0;
  Index := ThingAt(Wren.AheadX(12), Wren.AheadY(12));
  if Index = Nothing then exit;
  if Thing[Index].Kind = Cave.Block then PushBlock(Index, Wren.Facing);
  if Thing[Index].Kind = Forest.Lock then Unlock(Index);
end;

procedure ChangeTool;
begin
  if not ([Sling, Powder] <= Tale.Bag) then exit;
  if Tale.Tool = Sling then Tale.Tool := Powder else Tale.Tool := Sling;
  nes.play_sfx(Audio.MenuMove);
end;

procedure ObeyButtons;
begin
  if nes.controller_pressed(1, nes.button_select) then ChangeTool;
  if Wren.Pose <> Walking then exit;
  if nes.controller_pressed(1, nes.button_a) then
  begin
    if not Examine then SwingSword;
  end
  else if nes.controller_pressed(1, nes.button_b) then UseTool
  else if nes.controller_pressed(1, nes.button_start) and not IsGateOpening then
  begin
    if not ShowBag then Outcome := Stopped;
  end
  else if Wren.Leaning > 10 then Lean;
end;

procedure ShowPrize;
begin
  if Wren.Prize in [Key..Hoard] then
    nes.play_sfx(Audio.Chest, Urgent)
  else
  begin
    PlayTune(Audio.Fanfare);
    nes.wait_frames(40);
  end;
  Remark(Descriptions[Wren.Prize]);
  PlayTune(Areas[Area].Music);
end;

{ A tonic puts her back on her feet. Otherwise she wakes at the last door, with all that she had. }
procedure Fall;
begin
  nes.wait_frames(40);
  if Tonic in Tale.Bag then
  begin
    DrinkTonic;
    Wren.Pose := Walking;
    Wren.Safety := 120;
    exit;
  end;
  PlayTune(Audio.GameOver);
  OpenSpeech;
  nes.ask(Script.Fallen);
  if nes.choose(Script.YesOrNo) = 1 then Outcome := Stopped;
  Tale.Heal(AllHearts);
  if Outcome = Stopped then exit;
  FadeOut;
  EnterArea;
end;

procedure PlayFrame;
begin
  inc(Clock);
  Wren.Step;
  ObeyButtons;
  StepWeapons;
  StepCrowd;
  StepMotes;
  StepPuzzles;
  StepBar;
  if not Areas[Area].HasRooms then
  begin
    LookAt(floor(Wren.X), floor(Wren.Y));
    nes.set_camera(ViewX, ViewY);
    WakeAhead;
  end;
  DrawAll;
  nes.wait_frame;
end;

procedure PlayTale;
begin
  Outcome := Playing;
  EnterArea;
  repeat
    PlayFrame;
    if Wren.Pose = Cheering then ShowPrize
    else if IsGateOpening then continue
    else if Wren.Pose = Fallen then Fall
    else if not IsInView(floor(Wren.X), floor(Wren.Y)) then SlideToNextRoom
    else LookForDoor;
  until Outcome <> Playing;
  if Outcome = Won then include(Tale.Events, RangTheBell);
  nes.fade_music(20);
  FadeOut;
  SaveTale;
end;

end.
