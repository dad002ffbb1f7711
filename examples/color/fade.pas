{ Fades in from black, flashes white on A, and fades out and in again on B. }
program Fade;

const Valley = nes.screen('valley.png');

begin
  nes.set_brightness(-4);
  nes.show_screen(Valley);
  nes.run;
  nes.fade_to(0, 8);
  repeat
    if nes.controller_pressed(1, nes.button_a) then
    begin
      nes.set_brightness(4);
      nes.start_fade(0, 3);
    end;
    if nes.controller_pressed(1, nes.button_b) then
    begin
      nes.fade_to(-4, 8);
      nes.fade_to(0, 8);
    end;
    nes.wait_frame;
  until false;
end.
