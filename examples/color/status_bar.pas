{ A status bar with colours of its own, over a field that scrolls. }
program StatusBar;

const Valley = nes.screen('valley.png');

var X: byte;

procedure Field;
begin
  nes.set_background_palette(0, $21, $11, $31, $30);
  nes.set_scroll(X, 0);
end;

begin
  nes.show_screen(Valley);
  nes.set_background_palette(0, $0F, $00, $10, $27);
  nes.print(2, 2, 'SCORE 001500        LIVES 3');
  nes.cycle_colors(5, 7, 6);
  nes.on_scanline(32, Field);
  nes.run;
  repeat
    inc(X);
    nes.wait_frame;
  until false;
end.
