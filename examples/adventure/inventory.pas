{ The bag, and what is said of each treasure. }
unit Inventory;

interface

uses Assets, Bar, Progress, Stage;

const
  Descriptions: array[TTreasure] of nes.passage = (Script.Sword, Script.Sling, Script.Powder, Script.Tonic, Script.Rope,
    Script.Clapper, Script.Glowcap, Script.Pie, Script.Waders, Script.StarIron, Script.Coat, Script.StarSword,
    Script.Heart, Script.Key, Script.Purse, Script.Hoard);

{ False if the player wants to stop. }
function ShowBag: boolean;
procedure DrinkTonic;

implementation

const
  { The bag is a grid. A pocket's width and height count tiles. }
  Columns = 4;
  Pockets = ord(StarSword) + 1;
  PocketWidth = 6;
  PocketHeight = 3;

var
  Cursor: byte;

procedure DrinkTonic;
begin
  exclude(Tale.Bag, Tonic);
  Tale.Heal(AllHearts);
  nes.play_sfx(Audio.Heart, Urgent);
end;

function PocketX(Pocket: byte): byte;
begin
  Result := 3 + Pocket mod Columns * PocketWidth;
end;

function PocketY(Pocket: byte): byte;
begin
  Result := 1 + Pocket div Columns * PocketHeight;
end;

procedure DrawPockets;
var
  Pocket: byte;
  X, Y: integer;
begin
  for Pocket := 0 to Pockets - 1 do
  begin
    X := nes.window_x + 8 * PocketX(Pocket) + 8;
    Y := nes.window_y + 8 * PocketY(Pocket) + 8;
    if TTreasure(Pocket) in Tale.Bag then nes.draw_sprite(TreasureArt[Pocket], X, Y, nes.in_window)
    else nes.draw_sprite(SmallArt[7], X, Y, nes.in_window);
    if Pocket = Cursor then nes.draw_sprite(SmallArt[8], X - 14, Y, nes.in_window);
  end;
end;

procedure Describe;
begin
  nes.select_window(1);
  if TTreasure(Cursor) in Tale.Bag then nes.ask(Descriptions[TTreasure(Cursor)]) else nes.ask(Script.BagHelp);
  nes.select_window(2);
end;

function CursorMove: shortint;
begin
  Result := 0;
  if nes.controller_pressed(1, nes.button_left or nes.button_right) then Result := nes.controller_x(1);
  if nes.controller_pressed(1, nes.button_up or nes.button_down) then Result := Columns * nes.controller_y(1);
end;

function ShowBag: boolean;
var
  Chosen: TTreasure;
begin
  nes.play_sfx(Audio.MenuChoose);
  nes.set_text_speed(0);
  nes.open_window(2, 18, 28, 8);
  nes.open_window(2, 6, 28, 12);
  Describe;
  repeat
    DrawPockets;
    StepBar;
    nes.wait_frame;
    Chosen := TTreasure(Cursor);
    if CursorMove <> 0 then
    begin
      Cursor := (Cursor + Pockets + CursorMove) mod Pockets;
      nes.play_sfx(Audio.MenuMove);
      Describe;
    end
    else if nes.controller_pressed(1, nes.button_a) and (Chosen in Tale.Bag * [Sling, Powder, Tonic]) then
    begin
      nes.play_sfx(Audio.MenuChoose);
      if Chosen = Tonic then DrinkTonic else Tale.Tool := Chosen;
      Describe;
    end;
  until nes.controller_pressed(1, nes.button_start or nes.button_b or nes.button_select);
  Result := not nes.controller_pressed(1, nes.button_select);
  CloseWindow;
  nes.set_text_speed(60);
  if not Result then
  begin
    nes.ask(Script.StopNow);
    Result := nes.choose(Script.YesOrNo, 1) = 1;
  end;
  CloseWindow;
end;

end.
