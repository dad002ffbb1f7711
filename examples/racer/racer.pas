{ Three laps against the clock, from noon into the night.

  track.png holds the road twice, in two sets of colours. Each line of the screen picks a row from one of them, which
  makes the stripes, and scrolls it sideways, which makes the bends. }
program Racer;
{$board mmc3}
{$sprites 8x16}

const
  Track = nes.screen('track.png');
  Car = nes.sprites('cars.png', 48, 48);         // each stands on its frame's centre
  Scenery = nes.sprites('scenery.png', 32, 96);
  Audio = nes.audio('audio.txt');

  { Frames. The first ten of Car are its sizes, and each piece of scenery has six. }
  FullSize = 9; Rolling = 10; Leaning = 11; Fireball = 12; Lamp = 13;
  Palm = 0; Arrow = 6; Flag = 12;

  { Lines of the screen. }
  CloudLine = 58; HillLine = 90; Horizon = 125; DashLine = 208;
  { Rows of the road, from 0 at the horizon. }
  LastRow = 79;
  PlayerRow = 75;
  { In track.png: the two roads' rows start here, and the dark one lacks the farthest. }
  LightRoad = 96; DarkRoad = -16; FirstDarkRow = 16;
  SkyScroll = 118; LogoScroll = 46; DashScroll = 96;
  { The dashboard's rows of text, under SkyScroll. }
  BarY = 24; LabelY = 25; ValueY = 26;

  { Distances ahead of the camera. What is D ahead stands on row 65536 div D - 1 of the road. }
  Nearest = 640; PlayerDistance = 860; CarLength = 130; Farthest = 16000;
  SectionLength = 16384;
  PostSpacing = 4096;

  { Across the road, in pixels of its nearest row. }
  Verge = 148; Ditch = 176; Fence = 192; CarWidth = 38;

  { Where rivals drive, in 256ths of the way from 80 pixels left of the middle to 80 right. }
  Lanes: array[0..2] of byte = (0, 128, 255);

  Laps = 3;
  { Each section's bend: to the right if positive. }
  Bends: array[0..11] of shortint = (0, 4, 0, -5, -3, 6, 0, -8, 0, 5, -6, 0);
  StartSeconds = 50; LapSeconds = 38;
  RivalTopSpeed = 176; GrassSpeed = 72;

type
  TPhase = (Title, Grid, Racing, Won, Lost);
  TLook = record
    Sky, Haze, CloudShade, Cloud, Hill, Snow, Road, Grass, DarkGrass, Kerb, Paint, Leaf: nes_color;
  end;
  TTime = record Seconds, Tenths: byte end;
  TRival = record
    Distance: word;
    X, Lane: byte;              // where it is, and where it is heading
    Paint: byte;
  end;

const
  NoTime: TTime = (Seconds: 0; Tenths: 0);
  Looks: array[1..Laps] of TLook = (
    (Sky: $21; Haze: $31; CloudShade: $32; Cloud: $30; Hill: $12; Snow: $30;
     Road: $00; Grass: $29; DarkGrass: $19; Kerb: $16; Paint: $30; Leaf: $0A),
    (Sky: $13; Haze: $26; CloudShade: $25; Cloud: $36; Hill: $03; Snow: $37;
     Road: $2D; Grass: $19; DarkGrass: $09; Kerb: $16; Paint: $37; Leaf: $28),
    (Sky: $0F; Haze: $02; CloudShade: $03; Cloud: $13; Hill: $0C; Snow: $38;
     Road: $2D; Grass: $1B; DarkGrass: $0B; Kerb: $15; Paint: $3C; Leaf: $2B));

var
  Phase: TPhase;
  Look: TLook;
  { The band: each line's scroll, and its row of track.png. }
  Across: array[0..LastRow] of shortint;
  Rows: array[0..LastRow] of byte;
  { Perspective, both ways: the distance of each row, and the row at each distance, in units of 16. }
  Depth: array[0..LastRow] of byte;
  RowAt: array[0..255] of byte;

  Lap, Section: byte;
  Along: word;                  // the camera's distance into the section
  Bend, NextBend: shortint;
  HillPan, CloudPan: word;      // in 256ths of a pixel

  Speed, RivalSpeed: byte;
  Sideways: integer;            // from the middle of the road, in 16ths of a pixel
  PlayerX: integer;             // the same in pixels
  CameraX: shortint;
  Steering: shortint;
  Burning: byte;                // frames left
  Rivals: array[0..2] of TRival;

  Clock: byte;                  // frames, up to a tenth of a second
  SecondsLeft, Passed: byte;
  LapTime, BestTime: TTime;

{ ---- The splits ---- }

procedure Clouds;
begin
  nes.set_scroll(hi(CloudPan), SkyScroll);
end;

procedure Hills;
begin
  nes.set_scroll(hi(HillPan), SkyScroll);
end;

procedure Ground;
begin
  with Look do
  begin
    nes.set_background_palette(0, Road, Grass, Kerb, Paint);
    nes.set_background_palette(1, Road, DarkGrass, Paint, Road);
  end;
  nes.scroll_lines(Across, Rows);
end;

procedure Dashboard;
begin
  nes.set_background_palette(0, $0F, $00, $16, $27);
  nes.set_background_palette_color(1, 3, $30);
  nes.set_scroll(0, DashScroll);
  nes.show_sprites(false);
end;

{ ---- The picture ---- }

{ Above the clouds the screen shows rows of road, painted as sky. }
procedure ChooseLook(Which: byte);
begin
  Look := Looks[Which];
  with Look do
    nes.load_palettes(0, [Sky, Sky, Sky, Sky, Sky, Sky, Sky, Sky, Sky, Haze, CloudShade, Cloud, Sky, Haze, Hill, Snow]);
  nes.set_sprite_palette_color(3, 2, Look.Leaf);
end;

procedure WorkOutPerspective;
var
  N: byte;
begin
  for N := 0 to LastRow do Depth[N] := byte(4096 div (N + 1));
  for N := 0 to FirstDarkRow - 1 do Rows[N] := LightRoad + N;
  for N := Nearest div 16 to 255 do RowAt[N] := 4096 div N - 1;
end;

function RowOf(Distance: word): byte;
begin
  if Distance < 4096 then Result := RowAt[byte(Distance shr 4)] else Result := RowAt[byte(Distance shr 6)] shr 2;
end;

{ From the nearest row up, four at a time. The slope makes up for the camera's place, and a bend adds to it. }
procedure DrawRoad;
var
  Row, BendRow, Stripes: byte;
  X, Slope, Turn: integer;

  procedure LayRow; inline;
  begin
    dec(Row);
    Across[Row] := shortint(hi(word(X)));
    dec(X, Slope);
  end;

begin
  X := CameraX * 256;
  Slope := CameraX * 13 div 4;
  Turn := Bend * 4;
  BendRow := RowOf(nes.min(SectionLength + Nearest - Along, Farthest));
  Row := LastRow + 1;
  repeat
    if Row <= BendRow then Turn := NextBend * 4;
    LayRow; LayRow;
    inc(Slope, Turn);
    LayRow; LayRow;
  until Row = 0;
  Stripes := byte(Along shr 4);
  for Row := FirstDarkRow to LastRow do
    if byte(Depth[Row] + Stripes) and 16 = 0 then Rows[Row] := LightRoad + Row else Rows[Row] := DarkRoad + Row;
end;

procedure DrawOnRoad(Frame: nes.sprite_frame; Row: byte; FromMiddle: integer; Flags: byte);
begin
  nes.draw_sprite(Frame, 128 - Across[nes.min(Row, LastRow)] + FromMiddle, Horizon + 1 + Row, Flags);
end;

{ Posts stand on both sides by turns, but on the outside before a bend. }
function PostSide(Post: byte): shortint;
begin
  if (Post >= 2) and (Post < 4) and (abs(NextBend) > 4) then exit(-nes.sign(NextBend));
  if odd(Post) then Result := 1 else Result := -1;
end;

procedure DrawScenery;
const
  Sizes: array[0..12] of byte = (0, 1, 2, 3, 3, 4, 4, 5, 5, 5, 5, 5, 5);
var
  Post, Row, Kind: byte;
  Frame: nes.sprite_frame;
  Distance: word;
begin
  Post := Along div PostSpacing;
  Distance := PostSpacing + Nearest - Along mod PostSpacing;
  for Post := Post to Post + 1 do
  begin
    Row := RowOf(Distance);
    Kind := Palm;
    if (Post >= 2) and (Post < 4) and (abs(NextBend) > 4) then Kind := Arrow;
    if (Post = 3) and (Section = high(Bends)) then Kind := Flag;
    Frame := Scenery[Kind + Sizes[Row shr 3]];
    if PostSide(Post) > 0 then
      DrawOnRoad(Frame, Row, Row * 5 div 2, nes.flip_x)
    else
      DrawOnRoad(Frame, Row, -(Row * 5 div 2), 0);
    inc(Distance, PostSpacing);
  end;
end;

{ The player comes last, and so lies on the others. }
procedure DrawCars;
const
  Sizes: array[0..25] of byte = (0, 0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 5, 5, 6, 6, 7, 8, 8, 9, 9, 9, 9, 9, 9, 9, 9);
var
  N, Row, Frame, Flags: byte;
begin
  for N := low(Rivals) to high(Rivals) do
    with Rivals[N] do
    begin
      Row := RowOf(Distance);
      DrawOnRoad(Car[Sizes[Row shr 2]], Row, hi(word(X * byte(Row * 2))) - Row, nes.use_palette(Paint));
    end;
  Frame := FullSize + ord(Along and 256 <> 0);
  Flags := 0;
  if Steering <> 0 then Frame := Leaning;
  if Steering < 0 then Flags := nes.flip_x;
  if Burning <> 0 then
  begin
    Frame := Fireball;
    if Burning and 4 <> 0 then Flags := nes.flip_x or nes.use_palette(2);
  end;
  nes.draw_sprite(Car[Frame], 128 + PlayerX - CameraX,
    Horizon + 1 + PlayerRow - ord((abs(PlayerX) > Verge) and (Along and 128 <> 0)), Flags);
end;

{ Two centred rows on the dashboard. }
procedure Say(const Upper, Lower: string);
begin
  nes.fill_tiles(0, LabelY, 32, 2, 0);
  nes.print(16 - length(Upper) div 2, LabelY, Upper);
  nes.print(16 - length(Lower) div 2, ValueY, Lower);
end;

{ One number in each frame, and those that seldom change take turns. }
procedure ShowInstruments;
begin
  case Clock of
    0: nes.print_number(16, ValueY, LapTime.Tenths, 1);
    1: nes.print_number(13, ValueY, LapTime.Seconds, 2);
    2: nes.print_number(2, ValueY, SecondsLeft, 2);
    3: nes.print_number(28, ValueY, Speed + Speed shr 2, 3);
  else
    case LapTime.Tenths of
      1: nes.print_number(7, ValueY, Lap, 1);
      2: nes.print_number(20, ValueY, BestTime.Seconds, 2);
      3: nes.print_number(23, ValueY, BestTime.Tenths, 1);
      4: nes.print((Lap - 1) * 10 + Section * 10 div length(Bends) + 1, BarY, '>');
    end;
  end;
end;

{ ---- The race ---- }

procedure EnterSection(Which: byte);
begin
  Section := Which;
  Bend := Bends[Section];
  NextBend := Bends[(Section + 1) mod length(Bends)];
end;

procedure FinishLap;
begin
  if (BestTime.Seconds = 0) or (LapTime.Seconds * 10 + LapTime.Tenths < BestTime.Seconds * 10 + BestTime.Tenths) then
    BestTime := LapTime;
  LapTime := NoTime;
  if Lap = Laps then
  begin
    Phase := Won;
    exit;
  end;
  inc(Lap);
  inc(SecondsLeft, LapSeconds);
  ChooseLook(Lap);
  nes.play_sfx(Audio.Lap, 2);
end;

procedure Crash;
begin
  if (Phase <> Racing) or (Burning <> 0) then exit;
  Burning := 90;
  nes.play_sfx(Audio.Crash, 2);
end;

{ Moves the camera along the road. A bend turns the sky, and pushes the car outwards. }
procedure Advance;
var
  Pull: shortint;
begin
  { The post that is level with the car. }
  if (Along mod PostSpacing >= PostSpacing + Nearest - PlayerDistance - CarLength) and (Speed > GrassSpeed)
    and (PlayerX * PostSide(Along div PostSpacing) > Ditch) then Crash;
  inc(Along, Speed * 3 div 8);
  if Along >= SectionLength then
  begin
    dec(Along, SectionLength);
    EnterSection((Section + 1) mod length(Bends));
    if (Section = 0) and (Phase = Racing) then FinishLap;
  end;
  Pull := shortint(Bend * (Speed shr 5));
  HillPan := word(HillPan + Pull * 8);
  CloudPan := word(CloudPan + Pull * 4 + 8);
  if Phase = Racing then Sideways := nes.clamp(Sideways - Pull, -Fence * 16, Fence * 16);
  PlayerX := Sideways div 16;
  CameraX := shortint(PlayerX * 5 div 8);
end;

procedure SlowDown(By, Least: byte);
begin
  if Speed > Least then Speed := nes.max(Speed - By, Least);
end;

procedure Drive;
begin
  Steering := 0;
  if Burning <> 0 then
  begin
    dec(Burning);
    SlowDown(6, 0);
    if Burning = 0 then Sideways := nes.clamp(Sideways, -100 * 16, 100 * 16);
    exit;
  end;
  if nes.controller_down(1, nes.button_b) then
    SlowDown(3, 0)
  else if not nes.controller_down(1, nes.button_a) then
    SlowDown(1, 0)
  else if (Speed < 160) or ((Speed < 255) and odd(Clock)) then
    inc(Speed);
  if abs(PlayerX) > Verge then SlowDown(3, GrassSpeed);
  if Speed <> 0 then Steering := nes.controller_x(1);
  inc(Sideways, Steering * nes.min(Speed, 48));
  if (Steering * Bend > 4) and (Speed > 200) and not nes.sfx_playing then nes.play_sfx(Audio.Skid, 1);
end;

{ A rival that has been passed comes back as the next, behind the last in the queue. }
procedure MoveRivals;
var
  N: byte;
  Gain: shortint;
  Leader: word;
begin
  if (Phase <> Grid) and (RivalSpeed < RivalTopSpeed) then inc(RivalSpeed);
  Gain := (Speed - RivalSpeed) * 3 div 8;
  Leader := nes.max(Rivals[0].Distance, nes.max(Rivals[1].Distance, Rivals[2].Distance));
  if Leader - Gain > Farthest then Gain := 0;
  for N := low(Rivals) to high(Rivals) do
    with Rivals[N] do
    begin
      Distance := word(Distance - Gain);
      if Distance < 5000 then X := byte(X + nes.sign(Lane - X));
      if (Gain > 0) and (word(Distance - PlayerDistance) < CarLength) and
        (abs(X * 5 div 8 - 80 - PlayerX) < CarWidth) then Crash;
      if Distance < Nearest then
      begin
        Distance := nes.clamp(Leader + 3200 - 300 * Lap, 7000, Farthest);
        X := Lanes[nes.random(3)];
        if Lap = 1 then Lane := X else Lane := Lanes[nes.random(3)];
        Paint := 1 + nes.random(2);
        if Phase = Racing then inc(Passed);
      end;
    end;
end;

procedure RunClocks;
begin
  if Clock <> 0 then exit;
  inc(LapTime.Tenths);
  if LapTime.Tenths < 10 then exit;
  LapTime.Tenths := 0;
  inc(LapTime.Seconds);
  dec(SecondsLeft);
  if SecondsLeft = 0 then Phase := Lost else if SecondsLeft <= 5 then nes.play_sfx(Audio.Beep, 1);
end;

procedure PlayFrame;
begin
  if Clock = 5 then Clock := 0 else inc(Clock);
  Advance;
  MoveRivals;
  DrawRoad;
  DrawScenery;
  DrawCars;
  nes.wait_frame;
end;

procedure LineUp(StartSpeed: byte);
const
  Starters: array[0..2] of TRival = (
    (Distance: 1100; X: 255; Lane: 255; Paint: 1), (Distance: 2400; X: 0; Lane: 0; Paint: 2),
    (Distance: 5200; X: 255; Lane: 255; Paint: 1));
begin
  nes.seed(1982);
  Rivals := Starters;
  Speed := StartSpeed;
  RivalSpeed := StartSpeed;
  Sideways := 0;
  Steering := 0;
  Burning := 0;
  Clock := 0;
  Along := 0;
  Lap := 1;
  EnterSection(0);
  nes.set_scroll(0, SkyScroll);
end;

{ The scene is drawn in the dark. }
procedure FadeIn;
begin
  nes.wait_frame;
  PlayFrame;
  nes.fade_to(0, 4);
end;

procedure ShowTitle;
begin
  Phase := Title;
  LineUp(RivalTopSpeed);
  ChooseLook(2);
  nes.set_color(2, $04);
  nes.set_color(3, $37);
  nes.fill_tiles(0, BarY, 32, 1, 0);
  Say('PRESS START', 'A: GAS   B: BRAKE');
  nes.set_scroll(255, LogoScroll);
  FadeIn;
  nes.play_music(Audio.Title);
  repeat PlayFrame until nes.controller_pressed(1, nes.button_start or nes.button_a);
  nes.stop_music;
  nes.fade_to(-4, 4);
end;

procedure CountDown;
var
  Lit, Frame, N: byte;
begin
  Phase := Grid;
  LineUp(0);
  ChooseLook(Lap);
  SecondsLeft := StartSeconds;
  LapTime := NoTime;
  Passed := 0;
  Say('TIME  LAP   THIS   BEST   KM/H', '      1/3   00.0   00.0    000');
  nes.print(1, BarY, '------------------------------');
  FadeIn;
  for Lit := 0 to 3 do
  begin
    if Lit <> 0 then nes.play_sfx(Audio.Beep);
    for Frame := 1 to 40 do
    begin
      for N := 1 to Lit do nes.draw_sprite(Car[Lamp], 80 + 24 * N, 48);
      ShowInstruments;
      PlayFrame;
    end;
  end;
  nes.play_sfx(Audio.Go);
end;

{ Its note climbs through four gears. }
procedure RunEngine;
begin
  nes.hold_note(nes.pulse, 34 * 256 + Speed * 8 + Speed mod 64 * 32, 5 * ord(Burning = 0), Clock and 1);
end;

procedure Race;
begin
  Phase := Racing;
  nes.play_music(Audio.Race);
  repeat
    Drive;
    RunClocks;
    RunEngine;
    ShowInstruments;
    PlayFrame;
  until Phase <> Racing;
  nes.release_note(nes.pulse);
end;

procedure ShowResult;
const
  Results = 'BEST LAP   .    PASSED   ';
begin
  Steering := 0;
  Burning := 0;
  if Phase = Won then nes.play_music(Audio.Win) else nes.play_music(Audio.Lose);
  repeat
    SlowDown(1, 0);
    PlayFrame;
  until Speed = 0;
  if Phase = Won then Say('YOU WIN!', Results) else Say('OUT OF TIME', Results);
  nes.print_number(13, ValueY, BestTime.Seconds, 2);
  nes.print_number(16, ValueY, BestTime.Tenths, 1);
  nes.print_number(27, ValueY, Passed, 2);
  repeat PlayFrame until nes.controller_pressed(1, nes.button_start);
  nes.fade_to(-4, 4);
end;

begin
  WorkOutPerspective;
  nes.set_brightness(-4);
  nes.set_sprite_palette(1, $0F, $0F, $12, $30);
  nes.set_sprite_palette(2, $0F, $0F, $27, $30);
  nes.show_screen(Track);
  nes.on_scanline(CloudLine, Clouds);
  nes.on_scanline(HillLine, Hills);
  nes.on_scanline(Horizon, Ground);
  nes.on_scanline(DashLine, Dashboard);
  nes.run;
  repeat
    ShowTitle;
    CountDown;
    Race;
    ShowResult;
  until false;
end.
