{ Breakout. Left and right move the paddle, A serves, and Start pauses. Clear three courts to win. }
program Breakout;

const
  World  = nes.map('art/world.png');             // the title and three courts, side by side
  Bricks = nes.images('art/bricks.png', 16, 8);  // in each of three colours: none, then one to three hits left
  Paddle = nes.sprites('art/paddle.png');
  Orb    = nes.sprites('art/ball.png');
  Audio  = nes.audio('audio.txt');

  Rows = 6;  Columns = 12;                       // of bricks
  WallX = 32;  WallY = 80;  PaddleY = 216;       // in pixels

  { For each court and row, the hits that each brick takes. }
  Layouts: array[1..3, 0..Rows - 1] of string[Columns] = (
    ('001111111100', '011222222110', '111111111111', '110011110011', '011111111110', '000110011000'),
    ('000003300000', '000022220000', '000211112000', '002111111200', '021110011120', '111100001111'),
    ('300330033003', '200220022002', '111111111111', '010100001010', '111111111111', '030000000030'));

  { The darker colour of the title and of each court. Adding $10 makes a colour brighter. }
  Hues: array[0..3] of byte = ($01, $02, $0A, $04);

var
  Wall: array[0..Rows - 1, 0..Columns - 1] of byte;
  Ball: record
    X, Y: word;        // the centre, in 256ths of a pixel
    DX, DY: integer;
  end;
  Level: byte;         // 0 is the title
  Lives, BricksLeft, PaddleX: byte;
  Score, Best: word;

{ Above line 32 the picture stands still and palette 0 is gold. From there down it scrolls,
  and palette 0 has the court's colours. The compiler does the cycle counting. }
procedure BelowStatusBar;
begin
  nes.apply_camera;
  nes.set_background_palette(0, $0F, nes_color(Hues[Level]), nes_color(Hues[Level] + $10), $30);
end;

procedure ShowStatus;
begin
  Best := nes.max(Best, Score);
  nes.print_number(8, 2, Score, 4);
  nes.print_number(17, 2, Best, 4);
  nes.print_number(29, 2, Lives, 1);
end;

procedure SetBrick(Row, Column, Hits: byte);
begin
  Wall[Row, Column] := Hits;
  nes.draw_image(WallX div 8 + Column * 2, WallY div 8 + Row, Bricks[Row div 2 * 4 + Hits]);
end;

{ Scrolls to the next court, and lays its bricks two in a frame. }
procedure EnterCourt;
var Row, Column: byte;
begin
  inc(Level);
  while nes.camera_x < Level * 256 do
  begin
    nes.set_camera(nes.camera_x + 4, 0);
    nes.wait_frame;
  end;
  BricksLeft := 0;
  for Row := 0 to Rows - 1 do
    for Column := 0 to Columns - 1 do
    begin
      SetBrick(Row, Column, ord(Layouts[Level, Row][Column + 1]) - ord('0'));
      if Wall[Row, Column] > 0 then inc(BricksLeft);
      if odd(Column) then nes.wait_frame;
    end;
end;

{ Does the ball bounce at this pixel? A brick there takes the hit. }
function Strikes(X, Y: byte): boolean;
var Row, Column: byte;
begin
  if not (X in [16..239]) or (Y < 48) then
  begin
    nes.play_sfx(Audio.Bounce);
    exit(true);
  end;
  { Above or left of the wall these wrap to large numbers, so one comparison tests both sides. }
  Row := byte(Y - WallY) div 8;
  Column := byte(X - WallX) div 16;
  Result := (Row < Rows) and (Column < Columns) and (Wall[Row, Column] > 0);
  if not Result then exit;
  SetBrick(Row, Column, Wall[Row, Column] - 1);
  if Wall[Row, Column] = 0 then dec(BricksLeft);
  inc(Score, 10);
  ShowStatus;
  nes.play_sfx(Audio.Smash);
end;

{ A full turn is 256, and 0 sends the ball straight up. }
procedure Launch(Angle: shortint);
begin
  Ball.DX := nes.sin(byte(Angle)) * (Level + 4);
  Ball.DY := -nes.cos(byte(Angle)) * (Level + 4);
  nes.play_sfx(Audio.Bounce);
end;

{ Each axis by itself, looking 3 pixels ahead of the centre. }
procedure MoveBall;
var Offset: integer;
begin
  with Ball do
  begin
    if Strikes(hi(word(X + DX)) + 3 * nes.sign(DX), hi(Y)) then DX := -DX else inc(X, DX);
    if Strikes(hi(X), hi(word(Y + DY)) + 3 * nes.sign(DY)) then DY := -DY else inc(Y, DY);
    Offset := hi(X) - PaddleX;
    { The paddle's ends send the ball outwards, and `or 1` keeps it from going straight up. }
    if (DY > 0) and (hi(Y) in [PaddleY - 7..PaddleY]) and (abs(Offset) < 20) then Launch(Offset * 2 or 1);
  end;
end;

procedure PlayFrame;
begin
  PaddleX := nes.clamp(PaddleX + 3 * nes.controller_x(1), 32, 224);
  nes.draw_sprite(Paddle[0], PaddleX, PaddleY);
  nes.draw_sprite(Orb[0], hi(Ball.X), hi(Ball.Y));
  nes.wait_frame;
  if not nes.controller_pressed(1, nes.button_start) then exit;
  nes.set_brightness(-1);
  nes.pause_music;
  { Unlike wait_frame, wait_frames keeps the sprites on the screen. }
  repeat nes.wait_frames(1) until nes.controller_pressed(1, nes.button_start);
  nes.resume_music;
  nes.set_brightness(0);
end;

{ From the serve until the ball is lost or the court is clear. }
procedure PlayBall;
begin
  repeat
    Ball.X := PaddleX * 256;
    Ball.Y := (PaddleY - 7) * 256;
    PlayFrame;
  until nes.controller_pressed(1, nes.button_a);
  Launch(7 + 20 * nes.controller_x(1));
  repeat
    MoveBall;
    PlayFrame;
  until (BricksLeft = 0) or (hi(Ball.Y) > 240);
  if BricksLeft = 0 then exit;
  dec(Lives);
  ShowStatus;
  nes.play_sfx(Audio.Miss);
  nes.set_emphasis(nes.tint_red);
  nes.wait_frames(30);
  nes.set_emphasis(nes.tint_none);
end;

procedure PlayGame;
begin
  Score := 0;
  PaddleX := 128;
  ShowStatus;
  nes.play_music(Audio.Game);
  repeat
    EnterCourt;
    while (BricksLeft > 0) and (Lives > 0) do PlayBall;
  until (Lives = 0) or (Level = high(Layouts));
  if Lives > 0 then nes.play_music(Audio.Win) else nes.play_music(Audio.Lose);
  if Lives > 0 then nes.print(12, 18, 'YOU WIN!') else nes.print(11, 18, 'GAME  OVER');
  while nes.music_playing do nes.wait_frame;
end;

begin
  nes.on_scanline(32, BelowStatusBar);
  nes.set_brightness(-4);
  nes.run;
  repeat
    Level := 0;
    Lives := 3;
    nes.show_map(World);
    nes.set_background_palette(0, $0F, $07, $17, $27);
    nes.print(2, 2, 'SCORE       HI       LIVES');
    ShowStatus;
    nes.play_music(Audio.Title);
    nes.fade_to(0, 4);
    repeat
      if nes.frame_count mod 64 < 48 then nes.print(11, 18, 'PUSH START') else nes.fill_tiles(11, 18, 10, 1, 0);
      nes.wait_frame;
    until nes.controller_pressed(1, nes.button_start);
    PlayGame;
    nes.fade_to(-4, 6);
  until false;
end.
