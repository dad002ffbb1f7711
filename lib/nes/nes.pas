{ The console: what a program reaches as nes.NAME. It is compiled with the program, so what is not called costs nothing.

  It is made of parts, which are the units in the folders below. A part can name only what is in the interfaces of those
  that it uses, and parts may use each other. In a part's interface:

  - A name that starts with a small letter is for users too, if the part is listed here. The comment above it is its
    entry in docs/reference.md, which follows the order of this list. These names come first.
  - A name that starts with a capital is for the other parts alone.

  A declaration marked [generated] is a stand-in: the compiler writes the real one for each program. The other
  attributes are explained in src/compiler/nes/attributes.def, and `used` and its kin in core/facts.pas. }
unit nes;

interface

uses
  frames,
  region,
  assets,
  palette,
  display,
  background,
  screens,
  tiles,
  glyphs,
  changing,
  updates,
  splits,
  maps,
  windows,
  typing,
  menus,
  scripts,
  controllers,
  sprite_list,
  clips,
  sprite_sets,
  hardware_sprites,
  metasprites,
  sound,
  saves,
  collision,
  numbers;

implementation

end.
