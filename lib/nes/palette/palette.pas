{ The 32 colours: what the program sets, fades and cycles, and sending them in VBlank. }
unit palette;
{$mode objfpc}

interface

uses facts, frames, hardware, sprite_sets;

{ ---- Palettes ---- }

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
procedure cycle_colors([range(E3033)] First, Last: 0..31; FramesPerStep: byte); [in_vblank, names_sprite_colors];

{ ==== For the other parts ==== }

type
  TColorList = array[0..31] of byte;
  PColorList = ^TColorList;

const
  HasFades = used(start_fade, fade_to);
  HasBrightness = HasFades or used(set_brightness);
  HasCycles = used(cycle_colors);
  { A bit for each palette that can change after nes.run. The uploader has code only for those. }
  LivePalettes = live_values(set_background_palette, set_background_palette_color) and $0F
    or (live_values(set_sprite_palette, set_sprite_palette_color) and $0F) shl 4
    or $0F * ord(used_live(show_screen, show_map)) or $F0 * ord(SetsChangeColors and used(use_sprites))
    or AllPalettes * ord(HasFades or HasCycles or used_live(set_color, load_palettes, set_brightness));
  HasLiveColors = (LivePalettes <> 0) or used_live(set_background_color);

var
  { By entry. The backdrop is kept only in entry 0. }
  Shown: TColorList; [zero_page(LivePalettes = AllPalettes)];
  { A bit for each palette that waits for VBlank. The backdrop goes along with any, so it has no bit of its own. }
  DirtyPalettes: byte;
  { Two at once only if a callback interrupts a change with its own. }
  Holds: byte;

{ A colour at the current brightness. The blacks count as a row below $00, and $0D is never made: it is blacker than
  black, and some televisions take it for a sync pulse. }
function Shade(Color: byte): byte;

procedure StoreColor(Entry, Color: byte);

{ Where an entry is kept. }
function Home(Entry: byte): byte;

procedure ChangeColors(First: byte; Count: word; Colors: PColorList);

{ Only while the picture is off. }
procedure SendAllColors;

{ Sends the backdrop and the dirty palettes, on two tracks. On the first the PPU's address is already right, and writing
  the backdrop to an entry 0 is the cheapest way past it. The second passes over clean palettes. It is written out in
  full so that it is as fast under -Os. }
procedure SendDirtyPalettes;

{ While the main program is in the middle of a change, the effects wait a frame. }
procedure StepColorEffects;

{ Gives the sprites' entries the colours of Next, where those differ from Last. Both are lists of 16. }
procedure ChangeSpriteColors(Last, Next: PColorList);

{ For the NMI: Shown is not to be sent in this frame. }
function AreColorsHeld: boolean;

implementation

{$I shadow.inc}
{$I upload.inc}
{$I effects.inc}

end.
