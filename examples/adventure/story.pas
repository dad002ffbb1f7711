{ The title, the choice of a slot, and the story's beginning and end. Each starts and ends on a black screen. }
unit Story;

interface

uses Assets, Progress, Stage;

procedure ShowTitle;
procedure ChooseTale;
procedure ShowEnding;

implementation

type
  TColors = array[0..15] of byte;

const
  { hill.png numbers its palettes: one for each band, from the top of the sky down to the lake. }
  Afternoon: TColors = ($0F, $11, $11, $11, $0F, $11, $21, $31, $0F, $31, $37, $30, $0F, $01, $21, $30);
  Dusk: TColors = ($0F, $03, $27, $37, $0F, $03, $14, $25, $0F, $25, $26, $37, $0F, $04, $26, $37);
  Night: TColors = ($0F, $0F, $21, $30, $0F, $0F, $02, $01, $0F, $01, $0C, $30, $0F, $02, $21, $30);
  Dawn: TColors = ($0F, $12, $22, $22, $0F, $12, $22, $34, $0F, $34, $36, $30, $0F, $02, $26, $30);
  Toll = nes.tone(nes.triangle, 'D4 . . - A3 . . - B3 . . - D3 . . . . .', 10);

procedure DrawWrenOnTheShore;
begin
  nes.use_sprites(Always);
  nes.draw_sprite(WrenArt[8], 44, 173);
end;

procedure ShowTitle;
var
  Blink: byte;
begin
  nes.show_screen(TitlePicture);
  nes.load_game;
  PlayTune(Audio.Title);
  FadeIn;
  Blink := 0;
  repeat
    if Blink mod 64 = 0 then nes.print(10, 26, 'Press Start');
    if Blink mod 64 = 44 then nes.fill_tiles(10, 26, 11, 1, 0);
    inc(Blink);
    DrawWrenOnTheShore;
    nes.wait_frame;
  until nes.controller_pressed(1, nes.button_start or nes.button_a);
  nes.play_sfx(Audio.MenuChoose);
  FadeOut;
end;

procedure ShowHill(const Colors: TColors);
begin
  nes.show_screen(HillPicture);
  nes.load_palettes(0, Colors);
  DrawWrenOnTheShore;
  FadeIn;
  nes.wait_frames(20);
end;

procedure Narrate(const Colors: TColors; Words: nes.passage);
begin
  ShowHill(Colors);
  nes.open_window(0, 24, 32, 6);
  nes.say(Words);
  FadeOut;
end;

procedure ListTales;
var
  Index: byte;
begin
  nes.clear_window;
  for Index := low(Slots) to high(Slots) do
    with Slots[Index] do
      if Begun in Events then
      begin
        if RangTheBell in Events then nes.window_print(0, 2 * Index - 2, Script.Finished)
        else nes.window_print(0, 2 * Index - 2, Areas[AreaOf(Map)].Name);
        nes.set_value(Script.Hearts, Hearts);
        nes.window_print(12, 2 * Index - 2, Script.HeartCount);
      end
      else
        nes.window_print(0, 2 * Index - 2, Script.Unwritten);
end;

{ True if the player goes on with the slot's tale, and false if they go back or erase it. }
function GoesOn: boolean;
var
  Pick: shortint;
begin
  nes.open_window(8, 14, 16, 8);
  Pick := nes.choose(Script.GoOnOrErase, -1);
  Result := Pick = 0;
  if Pick = 1 then
  begin
    nes.ask(Script.EraseIt);
    if nes.choose(Script.YesOrNo, 1, 1) = 0 then
    begin
      Tale := default(TTale);
      SaveTale;
    end;
  end;
  nes.close_window;
end;

procedure ChooseTale;
begin
  ShowHill(Dusk);
  nes.open_window(8, 4, 22, 8);
  repeat
    ListTales;
    nes.open_window(2, 4, 6, 8);
    Slot := 1 + nes.choose(['1', '2', '3'], 0, Slot - 1);
    nes.close_window;
  until not (Begun in Slots[Slot].Events) or GoesOn;
  FadeOut;
  Tale := Slots[Slot];
  if Begun in Tale.Events then exit;
  Tale.Start;
  Narrate(Afternoon, Script.Prologue);
end;

procedure ShowEnding;
begin
  nes.play_sfx(Toll, Urgent);
  Narrate(Afternoon, Script.EndingBell);
  PlayTune(Audio.Ending);
  Narrate(Dusk, Script.EndingDusk);
  Narrate(Night, Script.EndingNight);
  Narrate(Dawn, Script.EndingDawn);
  ShowHill(Dawn);
  nes.print(12, 26, 'The End');
  repeat nes.wait_frames(1) until nes.controller_pressed(1, nes.button_start);
  FadeOut;
end;

end.
