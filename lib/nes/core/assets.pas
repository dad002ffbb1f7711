{ The functions that make assets. src/compiler/nes/assets works out each call. }
unit assets;
{$mode objfpc}

interface

uses facts;

{ ---- Assets ---- }

type
  { What the functions below give. Variables and constant arrays can have these types. Each takes one byte, but frames
    and animations take two in a program that has more than 256 of them. }
  background_screen = byte;
    [opaque(E4004, 'name a constant that nes.screen gives; for a map, call nes.show_map')];
  background_image = byte;
    [opaque(E4004, 'index a constant that nes.images gives')];
  sprite_frame = 0..LastFrame;
    [opaque(E4004, 'index a constant that nes.sprites gives, or play an animation with nes.animate'), names(sheet_frames)];
  sprite_animation = 0..LastAnimation;
    [opaque(E4004, 'name a constant that nes.animation gives, or a tag of a sheet'), names(tags)];
  text_font = byte;
    [opaque(E4004, 'name a constant that nes.font gives')];
  { Whether a sheet keeps all its tiles in the pattern table, or only those of the picture on show. }
  tile_storage = (resident, streamed);

{ A whole background, from a picture of 256 or 512 by 240, or a .nam or .nss file. The compiler works out this call and those
  below, so they can stand under `const`. A path starts from the folder of the source that names it. A file of tile
  numbers can be told its Tiles and its Palettes: each is a file, a letter from A to D, or both, as in 'game.chr#B'. }
function screen(const Path: string; const Tiles: string = ''; const Palettes: string = ''): background_screen;
  [asset(screen)];

{ Pictures for the background, cut from a sheet row by row: X[0], X[1] and so on. With no size, the sheet is one, or each
  frame of an animation is. A sheet that is nes.streamed shows one of its images at a time, and takes the tiles of one. }
function images(const Path: string; Width: word = 0; Height: word = 0; Storage: tile_storage = resident):
  background_images; overload; [asset(images)];
function images(const Path, Tiles, Palettes: string; Width: word = 0; Height: word = 0;
  Storage: tile_storage = resident): background_images; overload; [asset(images)];

{ Frames X[0], X[1] and so on, from a picture, an Aseprite file, Aseprite's or PNG2CHR Studio's JSON, or a .nss or .msb
  file. Each of Aseprite's tags is an animation, such as X.Walk. A sheet that is nes.streamed shows one of its frames at a
  time, and takes the tiles of that one alone. }
function sprites(const Path: string; Width: word = 0; Height: word = 0; Storage: tile_storage = resident): sprite_frames;
  overload; [asset(sprites)];
function sprites(const Path: string; Storage: tile_storage): sprite_frames; overload; [asset(sprites)];
function sprites(const Path, Tiles: string; const Palettes: string = ''; Storage: tile_storage = resident): sprite_frames;
  overload; [asset(sprites)];

{ The frames from First to Last as an animation, such as `nes.animation(Hero[0], Hero[3], 8)`. }
function animation(First, Last: sprite_frame; FramesEach: 1..255; Loops: boolean = true): sprite_animation;
  [asset(animation)];

{ A font, from a picture with glyphs of 8 by 8 in rows. Characters lists them in that order, with a space for a place to
  skip. Without it they are ASCII and then Latin-1, from the space on. }
function font(const Path: string; const Characters: string = ''): text_font; [asset(font)];

{ Any file, as an array of bytes that starts at 0. }
function binary(const Path: string): file_bytes; [asset(binary)];

implementation

const
  LastFrame = $FF + $FF00 * ord(has_many_frames);
  LastAnimation = $FF + $FF00 * ord(has_many_clips);

type
  { The compiler gives each asset an array of its own length. }
  background_images = array[0..0] of background_image;
  sprite_frames = array[0..0] of sprite_frame;
  file_bytes = array[0..0] of byte;

{ The compiler puts a constant in place of each call of these. }
function screen(const Path, Tiles, Palettes: string): background_screen; begin end;
function images(const Path: string; Width, Height: word; Storage: tile_storage): background_images; begin end;
function images(const Path, Tiles, Palettes: string; Width, Height: word; Storage: tile_storage): background_images;
begin end;
function sprites(const Path: string; Width, Height: word; Storage: tile_storage): sprite_frames; begin end;
function sprites(const Path: string; Storage: tile_storage): sprite_frames; begin end;
function sprites(const Path, Tiles, Palettes: string; Storage: tile_storage): sprite_frames; begin end;
function animation(First, Last: sprite_frame; FramesEach: 1..255; Loops: boolean = true): sprite_animation; begin end;
function font(const Path, Characters: string): text_font; begin end;
function binary(const Path: string): file_bytes; begin end;

end.
