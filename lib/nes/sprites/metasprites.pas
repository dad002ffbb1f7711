{ Pictures made of several sprites, from --metasprite files. }
unit metasprites;
{$mode objfpc}

interface

uses facts, hardware, hardware_sprites;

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
procedure metasprite_set_position([read_last] Which: metasprite; [wraps] X, Y: byte); [arity(E3054)];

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

{ ==== For the other parts ==== }

type
  TActor = record
    X, Y, Frame: byte;
    Flips: byte;  // as in a sprite's attributes
    IsVisible: boolean;
    HasAnimation: boolean;
    Animation: byte;
    Timer: byte;  // 0 when the animation has finished, or there is none
  end;

const
  HasAnimations = used(metasprite_set_animation);

var
  Actors: array[0..high(InstanceFrame)] of TActor;

const
  { By frame: its collision box, with 128 added to X and Y. }
  FrameBoxX: TByteTable = (0); [generated];
  FrameBoxY: TByteTable = (0); [generated];
  FrameBoxWidth: TByteTable = (0); [generated];
  FrameBoxHeight: TByteTable = (0); [generated];

procedure CreateActors;
procedure StepAnimations;

implementation

{ Written by src/assets/catalog/tables.c. }
type
  TPartIndex = byte; [generated];
const
  SheetCount = 0; [generated];
  { By frame. }
  FrameSheet: TByteTable = (0); [generated];
  FrameDuration: TByteTable = (0); [generated];
  FrameFirstPart: TNumberTable = (0); [generated];
  FrameEndPart: TNumberTable = (0); [generated];
  { By part, which is one hardware sprite of a frame. X and Y have 128 added. }
  PartX: TByteTable = (0); [generated];
  PartY: TByteTable = (0); [generated];
  PartTile: TByteTable = (0); [generated];
  PartAttributes: TByteTable = (0); [generated];
  { By animation. }
  AnimationFirstFrame: TByteTable = (0); [generated];
  AnimationLastFrame: TByteTable = (0); [generated];
  AnimationLoops: TByteTable = (0); [generated];
  { By call of metasprite_create: its first frame, its sheet, and its stretch of SlotOffset. }
  InstanceFrame: TByteTable = (0); [generated];
  InstanceSheet: TByteTable = (0); [generated];
  InstanceFirstSlot: TByteTable = (0); [generated];
  InstanceEndSlot: TByteTable = (0); [generated];
  { Offsets in Oam. }
  SlotOffset: TByteTable = (0); [generated];

{$I actors.inc}
{$I animation.inc}

end.
