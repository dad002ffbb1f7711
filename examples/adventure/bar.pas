{ The status bar. }
unit Bar;

interface

uses Assets, Progress, Stage;

const
  CoinMark = Marks[3];
  KeyMark = Marks[4];

procedure StartBar;
{ Brings one part up to date, so the coins and hearts count up and down as the player watches. }
procedure StepBar;

implementation

var
  Health, Keys: byte;
  Coins: word;
  Tool: TTreasure;

{ The first three marks are a heart that is empty, half full and full. }
procedure DrawHearts;
var
  Row: array[0..9] of byte;
  Index: byte;
begin
  for Index := 0 to high(Row) do
    if Index >= Tale.Hearts then Row[Index] := 0
    else Row[Index] := nes.image_tile(Marks[nes.clamp((Health + 1) div 2 - 2 * Index, 0, 2)]);
  nes.put_row(2, 2, Row);
end;

procedure DrawTool;
begin
  Tool := Tale.Tool;
  if Tool = Sling then nes.print(22, 1, 'B Sling ') else if Tool = Powder then nes.print(22, 1, 'B Powder');
end;

procedure StartBar;
begin
  Health := Tale.Health;
  Coins := Tale.Coins;
  Keys := Tale.Keys;
  nes.print(2, 1, Areas[Area].Name);
  DrawHearts;
  DrawTool;
  nes.draw_image(22, 2, CoinMark);
  nes.print_number(23, 2, Coins, 3);
  nes.draw_image(28, 2, KeyMark);
  nes.print_number(29, 2, Keys, 1);
end;

procedure StepBar;
begin
  if Health <> Tale.Health then
  begin
    if Health < Tale.Health then inc(Health) else Health := Tale.Health;
    DrawHearts;
  end
  else if Tool <> Tale.Tool then
    DrawTool
  else if Keys <> Tale.Keys then
  begin
    Keys := Tale.Keys;
    nes.print_number(29, 2, Keys, 1);
  end
  else if Coins <> Tale.Coins then
  begin
    if Coins < Tale.Coins then inc(Coins) else dec(Coins);
    nes.print_number(23, 2, Coins, 3);
  end;
end;

end.
