{ Gates, and the gongs, plates and blocks that open them. In Tiled, each of those names its gate in the property Opens,
  and so may an enemy. An opened gate stays open. The rest is as it was on the next visit. }
unit Puzzles;

interface

uses Assets, Bodies, Creatures, Motes, Stage, Things;

const
  ForNow = false;

function IsShut(Index: byte): boolean;
procedure OpenGate(Index: byte);
function IsGateOpening: boolean;

{ Marks a thing as done, which may open its gate. }
procedure Finish(Index: byte);

procedure RingGong(Index: byte);
procedure SilenceGongs(Gate: byte);
procedure PushBlock(Index: byte; Way: TWay);
procedure SetOutBlocks;
{ Those that have been pushed. }
procedure PutBlocksBack;
procedure StepPuzzles;
procedure DrawSlidingBlock;

implementation

var
  { A gate opens a cell at a time. }
  Opening: byte = Nothing;
  CellsOpened: byte;
  { Gongs that wait to be shown as silent again. }
  Silenced: byte = Nothing;
  { The block that is on the move, which is a sprite meanwhile. }
  Pushed: byte;
  Slider: TBody;
  SlideLeft: byte;

function IsShut(Index: byte): boolean;
begin
  Result := nes.cell_flags(Thing[Index].X, Thing[Index].Y) and Vale.Shut <> 0;
end;

procedure OpenGate(Index: byte);
begin
  if Thing[Index].State = Done then exit;
  Thing[Index].State := Done;
  if not IsShut(Index) then exit;
  Opening := Index;
  CellsOpened := 0;
  nes.play_sfx(Audio.Secret, Urgent);
end;

function IsGateOpening: boolean;
begin
  Result := Opening <> Nothing;
end;

procedure OpenNextCell;
var
  AtX, AtY: integer;
begin
  with Thing[Opening] do
  begin
    AtX := X + 16 * (CellsOpened mod Columns);
    AtY := Y + 16 * (CellsOpened div Columns);
    inc(CellsOpened);
    if CellsOpened = Columns * Rows then Opening := Nothing;
  end;
  nes.remove_cell(AtX, AtY);
  Puff(AtX, AtY);
end;

procedure Finish(Index: byte);
var
  Gate, Other: byte;
begin
  Thing[Index].State := Done;
  Gate := Thing[Index].Opens;
  if Gate = Nothing then exit;
  for Other := 0 to LastThing do
    if (Thing[Other].Opens = Gate) and (Thing[Other].State <> Done) then exit;
  if Thing[Gate].Kind = Vale.Gate then
    OpenGate(Gate)
  else
    { The gongs in the owl's room name the owl. }
    for Other := 0 to high(Creature) do
      if (Creature[Other].Kind = Owl) and (Creature[Other].Phase < Dazed) then Creature[Other].Enter(Dazed, 200);
end;

{ Gongs with a value must ring in that order. }
procedure RingGong(Index: byte);
var
  Other, Turn: byte;
begin
  if (Thing[Index].State = Done) or (Silenced <> Nothing) then exit;
  Turn := 1;
  for Other := 0 to LastThing do
    if (Thing[Other].Opens = Thing[Index].Opens) and (Thing[Other].State = Done) then inc(Turn);
  if ObjectOf(Index).Value > Turn then
  begin
    nes.play_sfx(Audio.Door, Urgent);
    SilenceGongs(Thing[Index].Opens);
    exit;
  end;
  nes.play_sfx(Chime, Urgent);
  nes.set_cell(Thing[Index].X, Thing[Index].Y, Vale.RungGong, ForNow);
  Finish(Index);
end;

procedure SilenceGongs(Gate: byte);
begin
  Silenced := Gate;
end;

procedure SilenceNextGong;
var
  Index: byte;
begin
  for Index := 0 to LastThing do
    with Thing[Index] do
      if (Opens = Silenced) and (State = Done) then
      begin
        State := Waiting;
        nes.restore_cell(X, Y, ForNow);
        exit;
      end;
  Silenced := Nothing;
end;

{ Blocks come after plates in a map, so ThingAt finds a plate only while it is bare. }
procedure PushBlock(Index: byte; Way: TWay);
var
  ToX, ToY: integer;
begin
  with Thing[Index] do
  begin
    ToX := X + 16 * WayX[Way];
    ToY := Y + 16 * WayY[Way];
    if (SlideLeft > 0) or (State = Done) or not IsInView(ToX, ToY, -WallThickness)
      or (nes.cell_flags(ToX, ToY) and Ground <> 0) then exit;
    nes.restore_cell(X, Y, ForNow);
    Slider.Place(X, Y);
    State := Awake;
  end;
  Slider.Head(Way, 2);
  Pushed := Index;
  SlideLeft := 8;
  nes.play_sfx(Audio.Door);
end;

{ A block that reaches a plate stays there. }
procedure LandBlock;
var
  Under: byte;
begin
  Under := ThingAt(floor(Slider.X), floor(Slider.Y));
  with Thing[Pushed] do
  begin
    Column := floor(Slider.X) div 16;
    Row := floor(Slider.Y) div 16;
    nes.set_cell(X, Y, Cave.Stone, ForNow);
    if (Under = Nothing) or (Thing[Under].Kind <> Cave.Plate) then exit;
    State := Done;
  end;
  nes.play_sfx(Chime, Urgent);
  Finish(Under);
end;

procedure SetOutBlocks;
var
  Index: byte;
begin
  for Index := 0 to LastThing do
    with Thing[Index] do
      if Kind = Cave.Block then nes.set_cell(X, Y, Cave.Stone, ForNow);
end;

{ All are lifted before any is set down, since one may stand in another's place. }
procedure PutBlocksBack;
var
  Index: byte;
begin
  for Index := 0 to LastThing do
    with Thing[Index] do
      if Kind = Cave.Plate then State := Waiting
      else if (Kind = Cave.Block) and (State <> Waiting) then nes.restore_cell(X, Y, ForNow);
  for Index := 0 to LastThing do
    with Thing[Index] do
      if (Kind = Cave.Block) and (State <> Waiting) then
      begin
        ResetThing(Index);
        nes.set_cell(X, Y, Cave.Stone, ForNow);
      end;
end;

procedure StepPuzzles;
begin
  if SlideLeft > 0 then
  begin
    Slider.Fly;
    dec(SlideLeft);
    if SlideLeft = 0 then LandBlock;
  end
  else if Clock mod 8 = 0 then
    if IsGateOpening then OpenNextCell
    else if Silenced <> Nothing then SilenceNextGong;
end;

procedure DrawSlidingBlock;
begin
  if SlideLeft > 0 then DrawAt(BlockArt[0], floor(Slider.X), floor(Slider.Y));
end;

end.
