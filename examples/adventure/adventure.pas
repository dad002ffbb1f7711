{ Morrowbell. The pad walks, A swings the sword or talks, B uses a tool, Select changes the tool and Start opens the bag.
  README.md, beside this file, says what each unit does. }
program Adventure;
{$board mmc3}
{$sprites 8x16}

uses Assets, Play, Stage, Story;

procedure BelowTheBar;
begin
  nes.apply_camera;
  nes.show_sprites(true);
end;

begin
  nes.show_sprites(false);
  nes.on_scanline(BarHeight, BelowTheBar);
  nes.set_window_frame('pictures/frame.png');
  nes.set_line_spacing(2);
  nes.set_typing_sound(Audio.TextBlip);
  nes.set_menu_sounds(Audio.MenuMove, Audio.MenuChoose);
  nes.set_brightness(-4);
  nes.run;
  repeat
    ShowTitle;
    ChooseTale;
    PlayTale;
    if Outcome = Won then ShowEnding;
  until false;
end.
