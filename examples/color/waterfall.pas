{ The water is drawn in stripes of palette 1's three colours, and only the colours move. }
program Waterfall;

const Valley = nes.screen('valley.png');

begin
  nes.show_screen(Valley);
  nes.cycle_colors(5, 7, 6);
  nes.run;
end.
