{ The console: what a program reaches as nes.NAME. It is compiled with the program, so what is not called costs nothing.
  The comment above each heading is its entry in the library's reference. The attributes are explained in
  src/compiler/check/declarations/attributes.def, and `used` and its kin in core/facts.inc. }
unit nes;
{$mode objfpc}

interface

{ ---- Frames ---- }

{ Turns the picture and the NMI on. Call it once, directly in the main block; what stands before it is the setup.
  When the main block ends, the update callback and the animations run once a frame. }
procedure run; [starts_picture, setup_only, once(E3002)];

{ Waits for the next frame, then reads the controllers. }
procedure wait_frame; [waits];

{ Has Callback run once a frame, after the main block has ended and with the controllers freshly read. }
procedure on_update(Callback: procedure); [hook(update), setup_only(E3022), before_run(E3022), once(E3020)];

{ Has Callback run inside every NMI, after sprites, palettes and tiles are sent and before the scroll is set.
  It may set colours and the scroll. Its cycles count against VBlank. }
procedure on_vblank(Callback: procedure); [hook(vblank), setup_only(E3022), before_run(E3022), once(E3021)];

{ Lets Count frames pass, with the same sprites on the screen. The controllers are read after each. }
procedure wait_frames(Count: word); [waits];

{ How many frames have passed since nes.run. It wraps after 18 minutes. }
function frame_count: word; [in_vblank];

{ How many of those came while the program was not waiting for one. }
function late_frames: word; [in_vblank];

{ ---- Regions ---- }

type
  { The kinds of console. A Dendy, as most clones sold for PAL televisions are called, has PAL's frame rate, but NTSC's
    cycles to a line and nearly its pitch. }
  region_kind = (ntsc, pal, dendy);

{ The kind of console that the game runs on: nes.ntsc, nes.pal or nes.dendy. It is measured at reset. }
function region: region_kind; [in_vblank];

{ 60 on an NTSC console, and 50 on the others. }
function frames_per_second: byte; [in_vblank];

{ ---- Assets ---- }

type
  { What the functions below give. Each takes one byte, and variables and constant arrays can have these types. }
  background_screen = byte;
    [opaque(E4004, 'name a constant that nes.screen gives; for a map, call nes.show_map')];
  background_image = byte;
    [opaque(E4004, 'index a constant that nes.images gives')];
  sprite_frame = byte;
    [opaque(E4004, 'index a constant that nes.sprites gives, or play an animation with nes.animate')];
  sprite_animation = byte;
    [opaque(E4004, 'name a constant that nes.animation gives, or a tag of a sheet'), names(tags)];
  text_font = byte;
    [opaque(E4004, 'name a constant that nes.font gives')];

{ A whole background, from a PNG of 256 or 512 by 240, or a .nam or .nss file. The compiler works out this call and the five
  below, so they can stand under `const`. A path starts from the folder of the source that names it. }
function screen(const Path: string): background_screen; [asset(screen)];

{ Pictures for the background, cut from a sheet row by row: X[0], X[1] and so on. With no size, the sheet is one. }
function images(const Path: string; Width: word = 0; Height: word = 0): background_images; [asset(images)];

{ Frames X[0], X[1] and so on, from a PNG, Aseprite's or PNG2CHR Studio's JSON, or a .nss file. Each tag of a JSON file
  is an animation, such as X.Walk. }
function sprites(const Path: string; Width: word = 0; Height: word = 0): sprite_frames; [asset(sprites)];

{ The frames from First to Last as an animation, such as `nes.animation(Hero[0], Hero[3], 8)`. }
function animation(First, Last: sprite_frame; FramesEach: 1..255; Loops: boolean = true): sprite_animation;
  [asset(animation)];

{ A font, from a PNG with glyphs of 8 by 8 in ASCII order from the space. }
function font(const Path: string): text_font; [asset(font)];

{ Any file, as an array of bytes that starts at 0. }
function binary(const Path: string): file_bytes; [asset(binary)];

{ ---- Palettes ---- }

const
  { Bits for set_emphasis. Join them with `or`. }
  tint_none = byte($00);
  tint_red = byte($20);
  tint_green = byte($40);
  tint_blue = byte($80);

{ Sets the backdrop, which is colour 0 of all eight palettes. }
procedure set_background_color(Color: nes_color);
  [in_vblank, in_setup(SendAllColors), in_split(backdrop, BackdropBelow)];

{ Sets the backdrop to Color0, and the three colours of a background palette. No frame shows a part of the change. }
procedure set_background_palette([range(E3031), mismatch(E4007)] Palette: 0..3;
  [mismatch(E4007)] Color0, Color1, Color2, Color3: nes_color);
  [arity(E3034), in_vblank, in_setup(SendAllColors), in_split(background, BackgroundPaletteBelow)];

{ Sets the backdrop to Color0, and the three colours of a sprite palette. No frame shows a part of the change. }
procedure set_sprite_palette([range(E3032), mismatch(E4007)] Palette: 0..3;
  [mismatch(E4007)] Color0, Color1, Color2, Color3: nes_color);
  [arity(E3034), in_vblank, in_setup(SendAllColors), in_split(sprite, SpritePaletteBelow)];

{ Sets one colour of a background palette. Index 0 is the backdrop. }
procedure set_background_palette_color([range(E3031), mismatch(E4007)] Palette: 0..3;
  [range(E3033), mismatch(E4007)] Index: 0..3; [mismatch(E4007)] Color: nes_color);
  [arity(E3034), in_vblank, in_setup(SendAllColors), in_split(background, BackgroundColorBelow)];

{ Sets one colour of a sprite palette. Index 0 is the backdrop. }
procedure set_sprite_palette_color([range(E3032), mismatch(E4007)] Palette: 0..3;
  [range(E3033), mismatch(E4007)] Index: 0..3; [mismatch(E4007)] Color: nes_color);
  [arity(E3034), in_vblank, in_setup(SendAllColors), in_split(sprite, SpriteColorBelow)];

{ Sets one of the 32 entries: four for each background palette, then four for each sprite palette.
  Every multiple of 4 is the backdrop. }
procedure set_color([range(E3033)] Entry: 0..31; [mismatch(E4007)] Color: nes_color);
  [in_vblank, in_setup(SendAllColors), in_split(entry, ColorBelow)];

{ The colour last given to an entry, whatever the brightness. }
function get_color([range(E3033)] Entry: 0..31): nes_color; [in_vblank];

{ Sets the entries from First on, all in the same frame. Colours that would pass entry 31 are ignored. }
procedure load_palettes([range(E3033)] First: 0..31; const Colors: array of byte);
  overload; [in_vblank, in_setup(SendAllColors), in_split(entries, BytesBelow)];
procedure load_palettes([range(E3033)] First: 0..31; const Colors: array of nes_color);
  overload; [in_vblank, in_setup(SendAllColors), in_split(entries, ColorsBelow)];

{ Shows every colour darker or lighter: -4 is black, 0 as drawn and 4 white. It stops a fade. }
procedure set_brightness(Level: -4..4); [in_vblank, in_setup(SendAllColors)];

{ Moves the brightness towards Level, a step now and then one every FramesPerStep frames, while the program goes on. }
procedure start_fade(Level: -4..4; FramesPerStep: byte); [in_vblank];

{ Whether a fade is still going. It ends when its last step has been shown for its frames. }
function fading: boolean; [in_vblank];

{ Starts a fade, and waits until it ends. Before nes.run it sets the brightness at once. }
procedure fade_to(Level: -4..4; FramesPerStep: byte); [in_setup(SendAllColors)];

{ Every FramesPerStep frames, moves the colours from First to Last up by one entry, and the last to the first. The
  backdrop is left out. One cycle can start in each palette, and 0 frames stops it. }
procedure cycle_colors([range(E3033)] First, Last: 0..31; FramesPerStep: byte); [in_vblank];

{ Tints the whole picture, by dimming the other primaries. }
procedure set_emphasis(Tints: byte); [in_vblank, in_split(tint, EmphasisBelow)];

{ Shows every colour as the grey of its row. }
procedure set_grayscale(Enabled: boolean); [in_vblank, in_split(tint, GrayscaleBelow)];

{ ---- Background ---- }

{ Fills the screen from the --nametable file. Call it once, directly in the main block, before nes.run. }
procedure load_background; [arity(E3035), setup_only, before_run(E3036), once(E3037), needs(nametable)];

{ Changes a tile at the next frame. Four changes, of tiles and attributes together, fit in a frame, and more are
  dropped. A place off the screen is ignored. }
procedure set_tile([range(E3042)] X: 0..31; [range(E3042)] Y: 0..29; Tile: byte); [arity(E3038)];

{ The tile on the screen, which a change reaches only at its frame; 0 off the screen. Takes 960 bytes of RAM. }
function get_tile([range(E3042)] X: 0..31; [range(E3042)] Y: 0..29): byte; [arity(E3039)];

{ Changes the attribute byte of a square of 4 by 4 tiles, in the same way as set_tile. }
procedure set_attribute([range(E3043)] X, Y: 0..7; Value: byte); [arity(E3040)];

{ Forgets the changes that wait for the next frame. }
procedure clear_background_updates; [arity(E3041)];

{ Whether a change has been dropped since clear_background_update_overflow. }
function background_updates_overflowed: boolean; [arity(E3044), in_vblank];

{ Makes background_updates_overflowed false again. }
procedure clear_background_update_overflow; [arity(E3045)];

{ Scrolls the background, from the next frame on. Y is 0 to 239: more shows two rows of rubbish at the top. }
procedure set_scroll(X, Y: byte); [arity(E3046), in_vblank, in_split(scroll, ScrollBelow)];

{ Shows a screen with its four palettes, at a scroll of 0, and removes what draw_sprite has drawn. After nes.run it
  waits for a frame, and the picture is off for the next. }
procedure show_screen(Screen: background_screen);

{ ---- Text and tiles ---- }

{ Places here count tiles from the top left of what the player sees, under any scroll but a split's, and what passes
  the screen's edge is left out. A call shows whole at the next frame, or at once before nes.run. One that finds the
  queue full waits for a frame. }

const
  { The font that a program starts with. }
  standard_font = text_font(0);

{ Writes text on one row, in colour 3 of each cell's palette. A character that the font lacks is a space. }
procedure print(X: 0..31; Y: 0..29; const Text: string); [prints(text)];

{ Writes the last Digits digits of a number, with zeros in front. A minus sign takes the place of the first. }
procedure print_number(X: 0..31; Y: 0..29; Value: word; Digits: 1..10); overload; [prints(digits)];
procedure print_number(X: 0..31; Y: 0..29; Value: longword; Digits: 1..10); overload; [prints(digits)];
procedure print_number(X: 0..31; Y: 0..29; Value: longint; Digits: 1..10); overload; [prints(signed)];

{ Chooses the font for what is printed from now on. }
procedure set_font(Font: text_font); [prints(font)];

{ Draws an image, and gives its palettes to the cells of 16 by 16 pixels in which it is not blank. }
procedure draw_image(X: 0..31; Y: 0..29; Image: background_image);

{ The number of an image's top left tile, for the calls that take tiles. }
function image_tile(Image: background_image): byte; [in_vblank];

{ Fills a rectangle with one tile. Unless --chr says otherwise, tile 0 is blank. }
procedure fill_tiles(X: 0..31; Y: 0..29; Width, Height, Tile: byte);

{ Writes tiles from left to right. }
procedure put_row(X: 0..31; Y: 0..29; const Tiles: array of byte);

{ Writes tiles from top to bottom. }
procedure put_column(X: 0..31; Y: 0..29; const Tiles: array of byte);

{ Sets the palette of the cell of 16 by 16 pixels that holds a tile. }
procedure set_cell_palette(X: 0..31; Y: 0..29; Palette: 0..3);

{ How many more tiles can go out at the next frame, if they come in rows of 32 and then one shorter row. }
function queue_room: byte;

{ ---- Raster splits ---- }

{ Has the colours, scroll, emphasis and greyscale that Callback sets apply from Line down, in every frame. Callback runs
  inside the NMI, and its cycles count against VBlank. New colours blank a few lines above Line. }
procedure on_scanline(Line: 0..239; Callback: procedure); [hook(scanline), setup_only(E3022), before_run(E3022)];

{ In a split's procedure: gives each line from there down its own X scroll, for as many lines as Across has entries. A
  negative one scrolls into the nametable on the left. Rows says which row of pixels, 0 to 239, each line shows. }
procedure scroll_lines(const Across: array of byte); overload; [in_split(band, BandBelow)];
procedure scroll_lines(const Across: array of shortint); overload; [in_split(band, SignedBandBelow)];
procedure scroll_lines(const Across, Rows: array of byte); overload; [in_split(band, RowsBelow)];
procedure scroll_lines(const Across: array of shortint; const Rows: array of byte);
  overload; [in_split(band, SignedRowsBelow)];

{ Hides all sprites, or shows them again. In a split it keeps them out of a status bar. }
procedure show_sprites(Enabled: boolean); [in_vblank, in_split(tint, SpritesBelow)];

{ Turns all splits off or on again, from the next frame: for a title screen, say. They start on. }
procedure show_splits(Enabled: boolean); [in_vblank];

{ ---- Maps ---- }

{ Places here count pixels from the top left of the map that was last shown. A cell is 16 pixels square. }

type
  { What nes.map gives. It takes one byte, and variables and constant arrays can have this type. }
  background_map = byte;
    [opaque(E4004, 'name a constant that nes.map gives; for a screen, call nes.show_screen'), names(maps)];
  { An object of a Tiled map. Kind compares with a name such as World.Walker. X and Y are the top left of the box
    around it, and Value is its property called `value`, or 0. }
  map_object = record
    Kind: byte;
    X, Y: integer;
    Width, Height: word;
    Value: integer;
  end; [names(objects)];

{ A background larger than the screen, from Tiled's .tmx, a PNG, or NEXXT's .map or .nss. The constant has the members
  Width and Height in pixels, Columns and Rows in cells, the array Objects, and one for each flag and kind of object. }
function map(const Path: string): background_map; [asset(map)];

{ Shows a map with its four palettes and the camera at X and Y, clears the status bar, and removes what draw_sprite has
  drawn. Removed cells come back, unless KeepsRemovals is true and the map is the last one shown. After nes.run it
  waits for a frame, and the picture is off for the next few. }
procedure show_map(Map: background_map; X: integer = 0; Y: integer = 0; KeepsRemovals: boolean = false);

{ Moves the camera, which stops at the map's edges. It goes up to 8 pixels on each axis at once, and the rest of the
  way by itself, 8 in each frame. If the queue has room for only one axis, the other follows a frame later. }
procedure set_camera(X, Y: integer);

{ The place that the next frame shows at the screen's top left, or just below the status bar. }
function camera_x: integer;
function camera_y: integer;

{ In a split's procedure: the map starts at that line, a multiple of 16, and the rows above it are a status bar, which
  stands still and takes the text and tile calls. A sprite's Y is then its place, less camera_y, plus that line. }
procedure apply_camera; [in_split(camera, CameraBelow)];

{ The size of the map. }
function map_width: integer;
function map_height: integer;

{ The flags of the cell that holds a pixel, such as World.Solid or World.Ladder. There are none outside the map. }
function cell_flags(X, Y: integer): byte;

{ The flags of all the cells that a box touches, joined with `or`. X and Y are its top left. }
function box_flags(X, Y: integer; Width, Height: byte): byte;

{ Whether a box touches a cell that has any of the flags. }
function box_hits(X, Y: integer; Width, Height, Flags: byte): boolean;

{ Takes the tiles that Tiled marks `removable` out of the cell that holds a pixel, on the screen or off it. The cell
  then has the look and the flags of the layers below. One with no such tile is left alone. }
procedure remove_cell(X, Y: integer);

{ Undoes remove_cell. }
procedure restore_cell(X, Y: integer);

{ Draws the map again over text or images, in a rectangle of the screen's tiles. }
procedure redraw_map(X: 0..31; Y: 0..29; Width, Height: byte);

{ How many objects a map has. It need not be on show. }
function object_count(Map: background_map): byte;

{ An object, counting from 0 in the order of the file. Past the last, every field is 0. }
function get_object(Map: background_map; Index: byte): map_object;

{ ---- Controllers ---- }

const
  { The buttons of a controller. }
  button_a = byte($01);
  button_b = byte($02);
  button_select = byte($04);
  button_start = byte($08);
  button_up = byte($10);
  button_down = byte($20);
  button_left = byte($40);
  button_right = byte($80);

{ Whether the button is held. }
function controller_down([range(E3026), mismatch(E4006)] Pad: 1..2;
  [named(E3028, 'nes.button_a'), mismatch(E4006)] Button: byte): boolean; [arity(E3029), per_frame];

{ Whether the button went down in this frame. }
function controller_pressed([range(E3026), mismatch(E4006)] Pad: 1..2;
  [named(E3028, 'nes.button_a'), mismatch(E4006)] Button: byte): boolean; [arity(E3029), per_frame];

{ Whether the button came up in this frame. }
function controller_released([range(E3026), mismatch(E4006)] Pad: 1..2;
  [named(E3028, 'nes.button_a'), mismatch(E4006)] Button: byte): boolean; [arity(E3029), per_frame];

{ -1 while left is held, 1 while right is, and otherwise 0. }
function controller_x([range(E3026), mismatch(E4006)] Pad: 1..2): shortint; [per_frame];

{ -1 while up is held, 1 while down is, and otherwise 0. }
function controller_y([range(E3026), mismatch(E4006)] Pad: 1..2): shortint; [per_frame];

{ ---- Sprites ---- }

const
  { Flags for draw_sprite. Join them with `or`. }
  flip_x = byte($40);
  flip_y = byte($80);
  behind = byte($20);    // the background's opaque pixels
  in_front = byte($10);  // of the other frames, and the last to flicker

type
  { Where an animation has got to. Finished is true once one that does not loop has shown its last frame in full. }
  animation_state = record
    Animation: sprite_animation;
    Step, Timer: byte;
    Finished: boolean;
  end;

{ Draws a frame with its centre at X and Y, for the next frame only. Its hardware sprites take a different order each
  time, so that those past the eighth on a line flicker. Any that start off the screen are left out. }
procedure draw_sprite(Frame: sprite_frame; X, Y: integer; Flags: byte = 0); [per_frame];

{ A flag for draw_sprite: all of the frame takes this sprite palette. }
function use_palette([range(E3048)] Palette: 0..3): byte; [in_vblank];

{ Call it once a frame, and draw what it gives. Another animation than last time starts from its first frame. }
function animate(var State: animation_state; Animation: sprite_animation): sprite_frame; [in_vblank, no_picture];

{ Makes the next call of animate start from the first frame. }
procedure restart_animation(var State: animation_state); [in_vblank, no_picture];

{ ---- Sprites with handles ---- }

{ A hardware sprite that nothing else uses, hidden at first. Each place in the source has its own, and gives the same
  one every time. }
function sprite_create: sprite; [arity(E3049), per_site(sprite), in_vblank];

{ Moves a sprite. Its top shows on line Y + 1. A hidden sprite stays hidden, and a Y of $FF hides it. }
procedure sprite_set_position([read_last] Slot: sprite; X, Y: byte); [arity(E3047)];

{ Moves a sprite sideways. }
procedure sprite_set_x([read_last] Slot: sprite; X: byte); [arity(E3047)];

{ Moves a sprite up or down, as sprite_set_position does. }
procedure sprite_set_y([read_last] Slot: sprite; Y: byte); [arity(E3047)];

{ Chooses a sprite's tile. }
procedure sprite_set_tile([read_last] Slot: sprite; Tile: byte); [arity(E3047)];

{ Chooses a sprite's palette. A number over 3 is ignored. }
procedure sprite_set_palette([read_last] Slot: sprite; [range(E3048)] Palette: 0..3); [arity(E3047)];

{ Sets a sprite's palette, priority and flips together, as the hardware's attribute byte. }
procedure sprite_set_attributes([read_last] Slot: sprite; Attributes: byte); [arity(E3047)];

{ Mirrors a sprite left to right, or puts it back. }
procedure sprite_set_flip_horizontal([read_last] Slot: sprite; Flipped: boolean); [arity(E3047)];

{ Turns a sprite upside down, or puts it back. }
procedure sprite_set_flip_vertical([read_last] Slot: sprite; Flipped: boolean); [arity(E3047)];

{ Puts a sprite behind the background's opaque pixels, or in front of them. }
procedure sprite_set_behind_background([read_last] Slot: sprite; Behind: boolean); [arity(E3047)];

{ Takes a sprite off the screen. It keeps its position. }
procedure sprite_hide(Slot: sprite); [arity(E3047)];

{ Puts a sprite on the screen. }
procedure sprite_show(Slot: sprite); [arity(E3047)];

{ Sets all of sprite 0 at the next frame, over any other change to it. Sprite palette 0 is $16 $27 $30 unless the setup
  sets a sprite colour, and without --chr tiles 1 and 2 are a gem and a star. }
procedure set_sprite_zero(X, Y, Tile, Attributes: byte); [arity(E3030), owns_sprite_zero];

{ ---- Metasprites ---- }

type
  { A picture of an imported asset, such as `hero.walk_0`. }
  metasprite_frame = byte; [opaque(E3053), names(frames)];
  { An animation of an imported asset, such as `hero.walk`. }
  metasprite_animation = byte; [opaque(E3056), names(animations)];

{ Declares that the program uses the --metasprite file with this name. }
procedure import_metasprite(Asset: byte); [arity(E3051), imports, setup_only(E3051), before_run(E3051)];

{ A picture made of several sprites, hidden at first. Each place in the source has its own, with as many hardware
  sprites as the asset's largest frame. }
function metasprite_create([named(E3053, 'hero.walk_0'), mismatch(E3053)] Frame: metasprite_frame): metasprite;
  [arity(E3053), per_site(metasprite), in_vblank];

{ Moves a metasprite's anchor. A part is drawn only if all of it is on the screen. }
procedure metasprite_set_position([read_last] Which: metasprite; X, Y: byte); [arity(E3054)];

{ Shows one frame, and stops the animation. A frame of another asset is ignored. }
procedure metasprite_set_frame(Which: metasprite;
  [named(E3053, 'hero.walk_0'), mismatch(E3053), same_asset(E3055)] Frame: metasprite_frame); [arity(E3054)];

{ Starts an animation, unless it is the current one. Animations advance only after the main block has ended. }
procedure metasprite_set_animation(Which: metasprite;
  [named(E3056, 'hero.walk'), mismatch(E3056), same_asset(E3056)] Animation: metasprite_animation);
  [arity(E3054), animates];

{ Plays the current animation from its start. }
procedure metasprite_restart_animation(Which: metasprite); [arity(E3054)];

{ Whether an animation that does not loop has shown its last frame for its whole time. }
function metasprite_animation_finished(Which: metasprite): boolean; [arity(E3054), in_vblank];

{ Mirrors a metasprite left to right about its anchor, or puts it back. }
procedure metasprite_set_flip_horizontal([read_last] Which: metasprite; Flipped: boolean); [arity(E3054)];

{ Turns a metasprite upside down about its anchor, or puts it back. }
procedure metasprite_set_flip_vertical([read_last] Which: metasprite; Flipped: boolean); [arity(E3054)];

{ Takes a metasprite off the screen. Its animation goes on. }
procedure metasprite_hide(Which: metasprite); [arity(E3054)];

{ Puts a metasprite on the screen. }
procedure metasprite_show(Which: metasprite); [arity(E3054)];

{ ---- Sound ---- }

type
  { The console's four channels. }
  sound_channel = (pulse1, pulse2, triangle, noise);
  { What nes.audio gives. It is of use only as a constant. }
  audio_file = word; [opaque(E4004), names(audio)];
  { A tune or an effect. It takes one byte, and variables and constant arrays can have this type. }
  audio_track = byte;
    [opaque(E4004, 'name one track, as in Audio.Title, or a constant that nes.tone gives'), names(tracks)];

const
  { The pulse channel for effects. Most music keeps its melody on the other. }
  pulse = pulse2;

{ The tracks of a text export from FamiTracker or FamiStudio: X.Title, X.Level1 and so on, by their names, or X.Track1
  by number. Only those that the program names take ROM. }
function audio(const Path: string): audio_file; [asset(audio)];

{ A track with no tracker, such as `nes.tone(nes.pulse, 'B5 E6', 4)`. A4 is 440 Hz, '-' is a rest, '.' holds the note
  before, and the noise channel takes digits from 0 (low) to F. The frames are NTSC's. }
function tone(Channel: sound_channel; const Notes: string; FramesEach: 1..255): audio_track; [asset(tone)];

{ Plays a track from its start, in place of any other music. It loops as it does in the tracker. }
procedure play_music(Track: audio_track);

{ Ends the music. Effects go on. }
procedure stop_music;

{ Silences the music, and keeps its place. Effects go on. }
procedure pause_music;

{ Takes paused music up again. }
procedure resume_music;

{ Whether there is music that has not ended, and is not paused. }
function music_playing: boolean; [in_vblank];

{ Plays a track once, over the music: it borrows the channels that it uses, and gives each back after its last sound.
  It is dropped if an effect of higher priority has one of them. }
procedure play_sfx(Track: audio_track; Priority: byte = 0);

{ Ends all effects. }
procedure stop_sfx;

{ Whether any effect has not ended. }
function sfx_playing: boolean; [in_vblank];

{ Sounds a note until it is changed or released, such as an engine's. It covers the music, and effects cover it. Pitch is
  a MIDI note in 256ths: 69 * 256 is 440 Hz, and 12 * 256 more is an octave higher. Noise has the notes 0 to 15. }
procedure hold_note(Channel: sound_channel; Pitch: word; Volume: 0..15 = 8; Duty: 0..3 = 0);

{ Ends a held note, and gives its channel back to the music. }
procedure release_note(Channel: sound_channel);

{ ---- Saved games ---- }

{ Gives the variables marked [saved] the values that save_game last stored. If there is no save, or only one of other
  variables or types, it changes nothing and returns false. }
function load_game: boolean; [uses_saves, no_picture, acts];

{ Stores the variables marked [saved]. If the power fails meanwhile, load_game finds either these values or the last.
  On flash it keeps the NMI off for a few frames, so sound pauses, and the picture shows without its splits. }
procedure save_game; [uses_saves, no_picture];

{ ---- Collision ---- }

{ Whether a pixel is in a rectangle. One that is empty, or leaves the 256 by 256 plane, holds nothing. }
function point_in_rect(X, Y: byte; [mismatch(E4004)] const Box: nes_rect): boolean; [no_picture];

{ Whether two rectangles share a pixel. Touching is not enough. }
function collides([mismatch(E4004)] const A, B: nes_rect): boolean; [no_picture];

{ The same as collides. }
function overlaps(const A, B: nes_rect): boolean; [no_picture];

{ A rectangle placed from a sprite's position; all zero if it is empty or leaves the plane. }
procedure sprite_bounds(Slot: sprite; OffsetX, OffsetY, Width, Height: byte; out Box: nes_rect);

{ The collision box of a metasprite's frame, flipped with it; all zero if it is empty or leaves the plane. }
procedure metasprite_bounds(Which: metasprite; out Box: nes_rect);

{ Whether the --collision-map file marks the tile under a pixel as solid. }
function background_collision(X, Y: byte): boolean; [no_picture, needs(collision_map)];

{ ---- Numbers ---- }

{ A number from 0 to Limit - 1. Every run gives the same ones, until randomize. }
function random(Limit: byte): byte; overload; [no_picture];
function random(Limit: word): word; overload; [no_picture];

{ Restarts random. The same value gives the same numbers. }
procedure seed(Value: word); [no_picture];

{ Mixes the frame count into random. Call it after the player has pressed a button. }
procedure randomize;

{ From -127 to 127. A full turn is 256. }
function sin(Angle: byte): shortint; [in_vblank, no_picture];
function cos(Angle: byte): shortint; [in_vblank, no_picture];

{ The angle whose cos goes with DX and whose sin with DY, to within 1: 0 is right, and 64 is down. }
function angle_to(DX, DY: integer): byte; [in_vblank, no_picture];

{ The length of a line, to within 3.2% and a pixel. }
function distance(DX, DY: integer): word; [in_vblank, no_picture];

{ The lesser of two numbers, and the greater. }
function min(A, B: longint): longint; [in_vblank, no_picture];
function max(A, B: longint): longint; [in_vblank, no_picture];

{ The nearest number from Low to High. }
function clamp(Value, Low, High: longint): longint; [in_vblank, no_picture];

{ -1, 0 or 1. }
function sign(Value: longint): shortint; [in_vblank, no_picture];

{ Value times Fraction 256ths, rounded towards 0. }
function scale(Value: longint; Fraction: word): longint; [in_vblank, no_picture];

implementation

{$I core/facts.inc}
{$I core/hardware.inc}
{$I boards/boards.inc}
{$I core/region.inc}
{$I palette/palette.inc}
{$I palette/upload.inc}
{$I palette/effects.inc}
{$I tiles/background.inc}
{$I core/display.inc}
{$I core/controllers.inc}
{$I sprites/hardware_sprites.inc}
{$I sprites/metasprites.inc}
{$I sprites/animation.inc}
{$I sprites/collision.inc}
{$I tiles/screens.inc}
{$I tiles/updates.inc}
{$I tiles/tiles.inc}
{$I maps/cells.inc}
{$I maps/edges.inc}
{$I maps/camera.inc}
{$I maps/tiles.inc}
{$I sprites/sprite_list.inc}
{$I core/numbers.inc}
{$I core/time.inc}
{$I splits/splits.inc}
{$I splits/clocks.inc}
{$I sound/voices.inc}
{$I sound/frame.inc}
{$I sound/sound.inc}
{$I saves/saves.inc}
{$I core/frames.inc}

initialization
  if used(run) then PowerOn;
finalization
  if used(run) then FrameLoop;
end.
