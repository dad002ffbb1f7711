{ Lantern Fox: four worlds drawn in Tiled. Left and right run, A jumps and Start pauses. Lighting a lantern saves. }
program Platformer;
{$board mmc3}

type
  TLevel = record
    Map: nes.background_map;
    Name: string[7];
    Colors: array[0..15] of byte;
  end;
  TOutcome = (Playing, Cleared, Fallen, Beaten);
  { Each goes to and fro inside its rectangle on the map. }
  TCreature = record
    Kind: byte;
    X, Y, Left, Right: integer;
    GoesLeft: boolean;
  end;

const
  { A flag or a kind has one value in all maps, so Meadow.Solid and Meadow.Bat serve for every level. }
  Meadow = nes.map('meadow.tmx');
  { The worlds share their tiles. tiles.png numbers its palettes, so each world can have its own colours. }
  Levels: array[1..4] of TLevel = (
    (Map: Meadow; Name: 'MEADOW';
      Colors: ($0F, $21, $11, $30, $0F, $21, $1A, $2A, $0F, $07, $17, $29, $0F, $21, $17, $37)),
    (Map: nes.map('caves.tmx'); Name: 'CAVES';
      Colors: ($0F, $08, $11, $30, $0F, $08, $14, $34, $0F, $0C, $1C, $2B, $0F, $08, $17, $37)),
    (Map: nes.map('lake.tmx'); Name: 'LAKE';
      Colors: ($0F, $32, $12, $30, $0F, $32, $15, $25, $0F, $08, $18, $28, $0F, $32, $17, $37)),
    (Map: nes.map('tower.tmx'); Name: 'TOWER';
      Colors: ($0F, $01, $22, $30, $0F, $01, $0C, $1C, $0F, $0C, $00, $10, $0F, $01, $17, $37)));
  Title = nes.screen('title.png');
  Home = nes.screen('home.png');
  Audio = nes.audio('audio.txt');

  Art = nes.sprites('sprites.png', 16, 16);
  Standing = Art[0];
  Running = nes.animation(Art[1], Art[3], 5);
  Rising = Art[4];
  Falling = Art[5];
  Dazed = Art[6];
  BeetleSteps: array[0..1] of nes.sprite_frame = (Art[7], Art[8]);
  ThornSteps: array[0..1] of nes.sprite_frame = (Art[9], Art[10]);
  BatBeats: array[0..1] of nes.sprite_frame = (Art[11], Art[12]);
  BigHeart = Art[13];
  HeartIcons: array[boolean] of nes.sprite_frame = (Art[15], Art[14]);
  CoinIcon = Art[16];
  Sparkling = nes.animation(Art[17], Art[19], 4, false);

  BarHeight = 32;
  FoxWidth = 10;
  FoxHeight = 14;
  MostHearts = 3;
  Gone = 0;  // as a creature's Kind
  { Speeds are in 16ths of a pixel a frame. }
  RunSpeed = 32;
  JumpSpeed = -84;
  BounceSpeed = -64;
  SpringSpeed = -126;
  FallSpeed = 80;

var
  Level: byte; [saved];
  Coins: word; [saved];
  { Where the fox comes back to. LanternX is 0 until it has lit one in this level. }
  LanternX, LanternY: integer; [saved];
  Outcome: TOutcome;
  HasWon: boolean;
  { A save takes a quarter of a frame, so it waits for the one after the lantern has been drawn. }
  IsSaveDue: boolean;
  Hearts, Clock: byte;

  { The fox: the top left of its box on the map, and the 16ths of a pixel beyond that. }
  X, Y: integer;
  FineX, FineY: byte;
  SpeedX, SpeedY: shortint;
  FacesLeft, IsOnGround, CanCutJump: boolean;
  { Frames left: to jump after leaving a ledge, to land after pressing A, and of safety after a hit. }
  LedgeGrace, JumpGrace, Safety: byte;
  Gait, Sparkle: nes.animation_state;
  SparkleX, SparkleY: integer;

  Creatures: array[0..15] of TCreature;
  CreatureCount: byte;

procedure BelowTheBar;
begin
  nes.apply_camera;
end;

{ The bar has sprites of its own, so it cannot hide others: one that reaches it is left out. }
procedure DrawOnMap(Frame: nes.sprite_frame; AtX, AtY: integer; IsFlipped: boolean);
begin
  dec(AtY, nes.camera_y);
  if AtY >= 4 then nes.draw_sprite(Frame, AtX - nes.camera_x, AtY + BarHeight, nes.flip_x * ord(IsFlipped));
end;

procedure SparkleAt(AtX, AtY: integer);
begin
  SparkleX := AtX;
  SparkleY := AtY;
  nes.restart_animation(Sparkle);
end;

{ ---- The fox ---- }

{ The whole pixels to move in this frame. Fine keeps the rest. Adding 128, which is 8 pixels, keeps the sum positive. }
function Stride(Speed: shortint; var Fine: byte): shortint;
var
  Sum: byte;
begin
  Sum := Speed + 128 + Fine;
  Fine := Sum and 15;
  Result := Sum shr 4 - 8;
end;

procedure Launch(Speed: shortint);
begin
  SpeedY := Speed;
  CanCutJump := false;
  LedgeGrace := 0;
end;

{ Letting go of A cuts a jump short. }
procedure Steer;
var
  Way: shortint;
begin
  Way := nes.controller_x(1);
  if Way <> 0 then FacesLeft := Way < 0;
  inc(SpeedX, nes.clamp(Way * RunSpeed - SpeedX, -2, 2));

  if IsOnGround then LedgeGrace := 5 else if LedgeGrace > 0 then dec(LedgeGrace);
  if nes.controller_pressed(1, nes.button_a) then JumpGrace := 6 else if JumpGrace > 0 then dec(JumpGrace);
  if (LedgeGrace > 0) and (JumpGrace > 0) then
  begin
    Launch(JumpSpeed);
    CanCutJump := true;
    JumpGrace := 0;
    nes.play_sfx(Audio.Jump);
  end;
  if (SpeedY < 0) and CanCutJump and not nes.controller_down(1, nes.button_a) then inc(SpeedY, 6);
  SpeedY := nes.min(SpeedY + 4, FallSpeed);
end;

procedure MoveAcross;
var
  NextX: integer;
begin
  NextX := nes.clamp(X + Stride(SpeedX, FineX), 8, nes.map_width - FoxWidth);
  if nes.box_hits(NextX, Y, FoxWidth, FoxHeight, Meadow.Solid) then SpeedX := 0 else X := NextX;
end;

{ A ledge or a spring holds the fox only as its feet pass into the cell from above. }
procedure MoveUpOrDown;
var
  Floor: integer;
  Under: byte;
begin
  Floor := (Y + FoxHeight + 15) and not 15;
  inc(Y, Stride(SpeedY, FineY));
  IsOnGround := false;
  if SpeedY < 0 then
  begin
    if not nes.box_hits(X, Y, FoxWidth, 1, Meadow.Solid) then exit;
    Y := (Y + 15) and not 15;
    SpeedY := 0;
  end
  else if Y + FoxHeight >= Floor then
  begin
    Under := nes.box_flags(X, Floor, FoxWidth, 1) and (Meadow.Solid or Meadow.Ledge or Meadow.Spring);
    if Under = 0 then exit;
    Y := Floor - FoxHeight;
    SpeedY := 0;
    IsOnGround := Under and Meadow.Spring = 0;
    if IsOnGround then exit;
    Launch(SpringSpeed);
    nes.play_sfx(Audio.Jump);
  end;
end;

function IsDazed: boolean;
begin
  Result := Safety > 55;
end;

procedure LoseHeart;
begin
  dec(Hearts);
  nes.play_sfx(Audio.Hurt, 1);
  if Hearts = 0 then Outcome := Beaten;
end;

procedure Hurt;
begin
  if Safety > 0 then exit;
  Safety := 90;
  Launch(BounceSpeed);
  SpeedX := -SpeedX;
  LoseHeart;
end;

{ Takes a coin, or lights a lantern. `and not 15` rounds down to the cell's corner. }
procedure TouchCell(AtX, AtY: integer);
var
  Flags: byte;
begin
  Flags := nes.cell_flags(AtX, AtY);
  if Flags and (Meadow.Coin or Meadow.Lantern) = 0 then exit;
  nes.remove_cell(AtX, AtY);
  SparkleAt((AtX and not 15) + 8, (AtY and not 15) + 8);
  if Flags and Meadow.Coin <> 0 then
  begin
    inc(Coins);
    nes.print_number(16, 2, Coins, 3);
    nes.play_sfx(Audio.Coin);
    exit;
  end;
  LanternX := (AtX and not 15) + 3;
  LanternY := (AtY and not 15) + 2;
  IsSaveDue := true;
  nes.play_sfx(Audio.Save, 1);
end;

procedure TouchMap;
var
  Flags: byte;
begin
  if SpeedY < 0 then TouchCell(X + FoxWidth div 2, Y + 2) else TouchCell(X + FoxWidth div 2, Y + FoxHeight - 4);
  Flags := nes.cell_flags(X + FoxWidth div 2, Y + 4);
  if Flags and Meadow.Spikes <> 0 then Hurt;
  if (Flags and Meadow.Door <> 0) and IsOnGround then Outcome := Cleared;
  if Flags and Meadow.Water = 0 then exit;
  Outcome := Fallen;
  LoseHeart;
end;

{ The camera lets the fox jump inside a band, and settles once it has landed. }
procedure FollowFox;
var
  Top: integer;
begin
  Top := nes.camera_y;
  if IsOnGround then inc(Top, nes.clamp(Y - 124 - Top, -2, 2));
  nes.set_camera(X - 128, nes.clamp(Top, Y - 132, Y - 56));
end;

procedure DrawFox;
var
  Frame: nes.sprite_frame;
begin
  if IsDazed or (Outcome in [Fallen, Beaten]) then Frame := Dazed
  else if SpeedY < 0 then Frame := Rising
  else if SpeedY > 0 then Frame := Falling
  else if SpeedX <> 0 then Frame := nes.animate(Gait, Running)
  else Frame := Standing;
  if (Safety and 2 = 0) or (Outcome <> Playing) then DrawOnMap(Frame, X + FoxWidth div 2, Y + 6, FacesLeft);
end;

{ ---- Creatures ---- }

{ Also puts the fox at the map's start. Inside `with`, here and below, X and Y are the creature's. }
procedure AddCreatures(Map: nes.background_map);
var
  Index: byte;
  Thing: nes.map_object;
begin
  CreatureCount := 0;
  for Index := 0 to nes.object_count(Map) - 1 do
  begin
    Thing := nes.get_object(Map, Index);
    if Thing.Kind = Meadow.Start then
    begin
      X := Thing.X + 3;
      Y := Thing.Y + 2;
    end
    else if CreatureCount <= high(Creatures) then
      with Creatures[CreatureCount] do
      begin
        Kind := Thing.Kind;
        Left := Thing.X + 8;
        Right := Left + Thing.Width - 16;
        X := Right;
        Y := Thing.Y + 8;
        GoesLeft := true;
        inc(CreatureCount);
      end;
  end;
end;

{ A bat bobs about its line. }
function CreatureY(Index: byte): integer;
begin
  Result := Creatures[Index].Y;
  if Creatures[Index].Kind = Meadow.Bat then inc(Result, nes.sin(byte(4 * Clock + 64 * Index)) div 8);
end;

{ The fox and this creature overlap from left to right. If they do from top to bottom too, they meet. }
procedure Meet(Index: byte);
var
  Above: integer;
begin
  Above := CreatureY(Index) - (Y + FoxHeight div 2);
  if abs(Above) > 12 then exit;
  with Creatures[Index] do
  begin
    if Kind = Meadow.Heart then
    begin
      Hearts := nes.min(Hearts + 1, MostHearts);
      nes.play_sfx(Audio.Save);
    end
    else if (Kind <> Meadow.Thorn) and (SpeedY > 0) and (Above > 2) and not IsDazed then
    begin
      Launch(BounceSpeed);
      nes.play_sfx(Audio.Stomp);
    end
    else
    begin
      Hurt;
      exit;
    end;
    SparkleAt(X, CreatureY(Index));
    Kind := Gone;
  end;
end;

procedure MoveCreatures;
var
  Index: byte;
begin
  for Index := 0 to CreatureCount - 1 do
  begin
    with Creatures[Index] do
    begin
      if Kind = Gone then continue;
      if (Kind = Meadow.Bat) or ((Kind <> Meadow.Heart) and odd(Clock)) then
      begin
        if GoesLeft then dec(X) else inc(X);
        if (X = Left) or (X = Right) then GoesLeft := not GoesLeft;
      end;
    end;
    { As a word, a negative distance is large, so one comparison tests both sides. }
    if word(Creatures[Index].X - X + 5) <= 20 then Meet(Index);
  end;
end;

procedure DrawCreatures;
var
  Index, Step: byte;
  Frame: nes.sprite_frame;
begin
  Step := Clock shr 3 and 1;
  for Index := 0 to CreatureCount - 1 do
    with Creatures[Index] do
    begin
      if (word(X + 8 - nes.camera_x) > 272) or (word(Y + 16 - nes.camera_y) > 250) then continue;
      case Kind of
        Meadow.Beetle: Frame := BeetleSteps[Step];
        Meadow.Thorn: Frame := ThornSteps[Step];
        Meadow.Bat: Frame := BatBeats[Step];
        Meadow.Heart: Frame := BigHeart;
      else
        continue;
      end;
      DrawOnMap(Frame, X, CreatureY(Index), GoesLeft);
    end;
end;

{ ---- Scenes ---- }

procedure ShowFrame;
var
  Heart: byte;
begin
  DrawFox;
  DrawCreatures;
  if not Sparkle.Finished then DrawOnMap(nes.animate(Sparkle, Sparkling), SparkleX, SparkleY, false);
  for Heart := 1 to MostHearts do nes.draw_sprite(HeartIcons[Heart <= Hearts], 16 + 10 * Heart, 20);
  nes.draw_sprite(CoinIcon, 120, 20);
  nes.wait_frame;
end;

procedure EnterLevel;
begin
  AddCreatures(Levels[Level].Map);
  if LanternX <> 0 then
  begin
    X := LanternX;
    Y := LanternY;
  end;
  nes.show_map(Levels[Level].Map, X - 128, Y - 124, Outcome = Fallen);  // after a fall, the coins stay taken
  nes.remove_cell(X, Y);  // a lantern there is lit
  nes.load_palettes(0, Levels[Level].Colors);
  nes.print_number(16, 2, Coins, 3);
  nes.print(23, 2, Levels[Level].Name);
  Outcome := Playing;
  SpeedX := 0;
  SpeedY := 0;
  FineX := 0;
  FineY := 0;
  Clock := 0;
  Safety := 0;
  JumpGrace := 0;
  FacesLeft := false;
  IsOnGround := true;
  Sparkle.Finished := true;
  nes.start_fade(0, 4);
end;

procedure Pause;
begin
  nes.pause_music;
  nes.set_brightness(-1);
  repeat nes.wait_frames(1) until nes.controller_pressed(1, nes.button_start);
  nes.set_brightness(0);
  nes.resume_music;
end;

{ The world stands still until the player moves. }
procedure PlayLevel;
begin
  EnterLevel;
  repeat ShowFrame until (nes.controller_x(1) <> 0) or nes.controller_pressed(1, nes.button_a);
  repeat
    if nes.controller_pressed(1, nes.button_start) then Pause;
    if IsSaveDue then nes.save_game;
    IsSaveDue := false;
    inc(Clock);
    if Safety > 0 then dec(Safety);
    Steer;
    MoveAcross;
    MoveUpOrDown;
    TouchMap;
    MoveCreatures;
    FollowFox;
    ShowFrame;
  until Outcome <> Playing;
  if Outcome = Cleared then nes.play_sfx(Audio.Save, 1);
  nes.wait_frames(30);
  nes.fade_to(-4, 4);
end;

procedure ShowFoxOn(Screen: nes.background_screen; Frame: nes.sprite_frame; Music: nes.audio_track);
begin
  nes.show_screen(Screen);
  nes.draw_sprite(Frame, 112, 152);
  nes.play_music(Music);
  nes.start_fade(0, 4);
end;

{ Select chooses between a saved game and a new one. }
procedure ShowTitle;
var
  HasSave, Continues: boolean;
begin
  HasSave := nes.load_game and ((Level > 1) or (LanternX <> 0));
  Continues := HasSave;
  ShowFoxOn(Title, Standing, Audio.Title);
  if HasSave then
  begin
    nes.print(12, 24, 'CONTINUE');
    nes.print(12, 26, 'NEW GAME');
  end
  else
    nes.print(10, 25, 'PRESS START');
  repeat
    if nes.controller_pressed(1, nes.button_select) or nes.controller_pressed(1, nes.button_up)
      or nes.controller_pressed(1, nes.button_down) then Continues := HasSave and not Continues;
    if HasSave then nes.draw_sprite(HeartIcons[true], 84, 212 - 16 * ord(Continues));
    nes.draw_sprite(Standing, 112, 152);
    nes.wait_frame;
  until nes.controller_pressed(1, nes.button_start);
  if Continues then exit;
  Level := 1;
  LanternX := 0;
  Coins := 0;
end;

procedure ShowEnding;
begin
  if HasWon then
  begin
    ShowFoxOn(Home, Standing, Audio.Win);
    nes.print(5, 24, 'THE FOX IS HOME AGAIN');
  end
  else
  begin
    ShowFoxOn(Title, Dazed, Audio.Lose);
    nes.load_palettes(0, Levels[3].Colors);
    nes.print(11, 24, 'GAME OVER');
  end;
  nes.print(11, 26, 'COINS');
  nes.print_number(17, 26, Coins, 3);
  repeat nes.wait_frames(1) until nes.controller_pressed(1, nes.button_start);
end;

begin
  nes.on_scanline(BarHeight, BelowTheBar);
  nes.set_brightness(-4);
  nes.run;
  repeat
    ShowTitle;
    nes.fade_to(-4, 4);
    nes.play_music(Audio.Game);
    Hearts := MostHearts;
    Outcome := Playing;
    repeat
      PlayLevel;
      HasWon := (Outcome = Cleared) and (Level = high(Levels));
      if (Outcome = Cleared) and not HasWon then
      begin
        inc(Level);
        LanternX := 0;
        nes.save_game;
      end;
    until HasWon or (Outcome = Beaten);
    ShowEnding;
    nes.fade_to(-4, 4);
  until false;
end.
