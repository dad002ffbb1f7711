{ Catch the falling stars. Left and right move the fox. }
program Starfall;

const
  Night: nes_color = $0F;
  Sky = nes.screen('art/sky.png');
  Fox = nes.sprites('art/hero.png', 16, 16);
  Things = nes.sprites('art/things.png', 16, 16);
  Ground = 200;

var
  FoxX: integer = 128;
  StarX: integer = 192;
  StarY: integer = 0;
  Score: word;

procedure MoveFox;
begin
  FoxX := nes.clamp(FoxX + 2 * nes.controller_x(1), 16, 240);
  nes.draw_sprite(Fox[0], FoxX, Ground);
end;

function TouchesFox(X, Y: integer): boolean;
begin
  Result := (abs(X - FoxX) < 12) and (abs(Y - Ground) < 12);
end;

procedure DropStar;
begin
  StarX := 16 + nes.random(224);
  StarY := 0;
end;

procedure MoveStar;
begin
  inc(StarY, 2);
  if TouchesFox(StarX, StarY) then
  begin
    inc(Score);
    DropStar;
  end;
  if StarY > 248 then DropStar;
  nes.draw_sprite(Things[0], StarX, StarY);
end;

procedure PlayFrame;
begin
  MoveFox;
  MoveStar;
  nes.print_number(8, 2, Score, 3);
  nes.wait_frame;
end;

begin
  nes.show_screen(Sky);
  nes.set_background_color(Night);
  nes.print(2, 2, 'STARS');
  nes.run;
  repeat PlayFrame until false;
end.
