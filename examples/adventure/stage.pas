{ The area on show, and the part of it that the player sees. Out of doors the view follows Wren. Elsewhere a map is a
  grid of rooms, each the size of the view. }
unit Stage;

interface

uses Assets;

type
  TArea = record
    Map: nes.background_map;
    Name: string[11];
    Music: nes.audio_track;
    Sprites: nes.sprite_set;
    HasRooms: boolean;
  end;

const
  BarHeight = 32;
  ViewWidth = 256;
  ViewHeight = 240 - BarHeight;
  WallThickness = 32;

  Areas: array[0..5] of TArea = (
    (Map: Village; Name: 'Thimble'; Music: Audio.Village; Sprites: VillageSet; HasRooms: false),
    (Map: Houses; Name: 'Thimble'; Music: Audio.Village; Sprites: HouseSet; HasRooms: true),
    (Map: Vale; Name: 'The Vale'; Music: Audio.Overworld; Sprites: ValeSet; HasRooms: false),
    (Map: Forest; Name: 'Tanglewood'; Music: Audio.Forest; Sprites: ForestSet; HasRooms: true),
    (Map: Cave; Name: 'Drip Hollow'; Music: Audio.Cave; Sprites: CaveSet; HasRooms: true),
    (Map: Tower; Name: 'The Tower'; Music: Audio.Tower; Sprites: TowerSet; HasRooms: true));

var
  Area: byte;
  { The view's top left. The rules use this, not the camera, which may follow a frame later. }
  ViewX, ViewY: integer;
  { Counts the frames of play. }
  Clock: byte;

function AreaOf(Map: nes.background_map): byte;
procedure LookAt(X, Y: integer);
function IsInView(X, Y: integer; Margin: shortint = 0): boolean;
procedure DrawAt(Frame: nes.sprite_frame; X, Y: integer; Flags: byte = 0);
procedure PlayTune(Tune: nes.audio_track);

{ The dark between two scenes, and the closing of a window, take the same time however long the work takes. So a
  recorded play stays in step when the code gets faster or slower. }
procedure FadeOut;
procedure FadeIn;
procedure CloseWindow;

implementation

const
  DarkFrames = 30;
  ClosingFrames = 14;

var
  LastTune: nes.audio_track;
  DarkSince: word;

function AreaOf(Map: nes.background_map): byte;
begin
  Result := 0;
  while Areas[Result].Map <> Map do inc(Result);
end;

procedure LookAt(X, Y: integer);
begin
  if Areas[Area].HasRooms then
  begin
    ViewX := X - X mod ViewWidth;
    ViewY := Y - Y mod ViewHeight;
  end
  else
  begin
    ViewX := nes.clamp(X - ViewWidth div 2, 0, nes.map_width - ViewWidth);
    ViewY := nes.clamp(Y - ViewHeight div 2, 0, nes.map_height - ViewHeight);
  end;
end;

{ As a word, a negative distance is large, so one comparison tests both sides. }
function IsInView(X, Y: integer; Margin: shortint = 0): boolean; inline;
begin
  Result := (word(X - ViewX + Margin) < ViewWidth + 2 * Margin) and (word(Y - ViewY + Margin) < ViewHeight + 2 * Margin);
end;

procedure DrawAt(Frame: nes.sprite_frame; X, Y: integer; Flags: byte = 0);
begin
  nes.draw_sprite(Frame, X - nes.camera_x, Y - nes.camera_y + BarHeight, Flags);
end;

procedure PlayTune(Tune: nes.audio_track);
begin
  if (Tune <> LastTune) or not nes.music_playing then nes.play_music(Tune);
  LastTune := Tune;
end;

procedure FadeOut;
begin
  nes.fade_to(-4, 3);
  DarkSince := nes.frame_count;
end;

procedure FadeIn;
begin
  nes.wait_until(DarkSince + DarkFrames);
  nes.start_fade(0, 3);
end;

procedure CloseWindow;
var
  Start: word;
begin
  Start := nes.frame_count;
  nes.close_window;
  nes.wait_until(Start + ClosingFrames);
end;

end.
