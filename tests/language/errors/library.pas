program FirstSlips;
{$board mmc3}
const
  Beep = nes.tone(nes.pulse, 'B5', 4);
var
  Score: word; [saved];
begin
  nes.load_game;
  wait_frame;
  nes.print(1, 1, IntToStr(Score));
  nes.print(1, 1, 'S' + Score);
  nes.print_number(1, 1, Score);
  nes.show_screen('sky.png');
  Score := Beep;
  if nes.button_a then Score := 1;
end.
