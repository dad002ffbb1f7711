{ Sprites without handles: a list that the program draws afresh for each frame.

  The list is built in Oam itself, which the NMI copies only when the frame is whole. The PPU puts a low slot over a high
  one, so the list fills from its highest slot down, and each figure lies on those before it. }
unit sprite_list;
{$mode objfpc}

interface

uses assets, facts, flicker, hardware, hardware_sprites, numbers, sprite_sets;

{ ---- Sprites ---- }

const
  { Flags for draw_sprite. Join them with `or`. }
  flip_x = byte($40);
  flip_y = byte($80);
  behind = byte($20);    // the background's opaque pixels
  in_front = byte($10);  // of the other frames, and the last to flicker
  in_window = byte($08); // on the current window, which hides other sprites

{ Draws a frame with its centre at X and Y, for the next frame only, over those drawn before it. Figures flicker where a
  line has more than eight hardware sprites, or the picture more than 64. }
procedure draw_sprite(Frame: sprite_frame; X, Y: integer; [wraps] Flags: byte = 0);
  [per_frame, draws(DrawOnePiece), always_inline];

{ A flag for draw_sprite: all of the frame takes this sprite palette. }
function use_palette([range(E3048)] Palette: 0..3): byte; [in_vblank, names_sprite_colors];

{ ==== For the other parts ==== }

const
  HasSpriteList = used(draw_sprite);
  HasFront = used(in_front);
  { The 16 colours of the sheets, if any has colours of its own. }
  HasSheetColors = false; [generated];
  SheetColors: TByteTable = (0); [generated];

{ Once an NMI has shown the last list. Oam keeps that until something is drawn. }
procedure StartSpriteList;

{ Makes Oam ready to be shown: with what has been drawn, or if nothing has, with the last list again. }
procedure FinishSpriteList;

{ Before FinishSpriteList: whether it will show another list than the last. }
function HasNewList: boolean;

{ Before FinishSpriteList: if nothing has been drawn, nothing is shown. }
procedure DiscardLastList;

{ For a new scene. It also forgets what has been drawn. }
procedure EmptySpriteList;

{ For the end of an NMI, when the next will not wait for the program. }
procedure ShowUnfinishedList;

implementation

{ Written by src/assets/catalog/sprites/frame_tables.c. A piece is one hardware sprite of a frame. }
type
  { A frame, or in a program with sets, one way to draw it: see sprite_sets.pas. }
  TLook = byte; [generated];
const
  { By look: how many pieces it has, and how far from its centre they reach at most, under any flip. }
  PieceCounts: TByteTable = (0); [generated];
  FrameReaches: TByteTable = (0); [generated];
  MostPieces = 0; [generated];
  { With at most 256 pieces, one index register reaches them all. Each look has its first, and each piece its four bytes
    of OAM, with X and Y counted from the frame's centre. }
  HasFewPieces = true; [generated];
  FirstPieces: TByteTable = (0); [generated];
  PieceXs: TByteTable = (0); [generated];
  PieceYs: TByteTable = (0); [generated];
  PieceTiles: TByteTable = (0); [generated];
  PieceAttributes: TByteTable = (0); [generated];
  { Otherwise each look points to its pieces, which lie as they do in OAM. }
  FramePieces: TPointerTable = (nil); [generated];

{$I slots.inc}
{$I drawing.inc}

end.
