{ From a character to its tile in the font that is in use. Text is UTF-8, and a byte that starts no character of that is
  Latin-1. }
unit glyphs;
{$mode objfpc}

interface

uses assets, facts, tiles;

{ ==== For the other parts ==== }

const
  { Some text that the program prints has characters of more than one byte. }
  PrintsUtf8 = false; [generated];

type
  TCharacter = word; [generated];

procedure ChooseFont(Font: text_font);

{ Of a character of one byte. }
function GlyphTile(Letter: byte): byte;

{ The same for any character, which starts at Text and has up to Left bytes. It sets CharacterBytes. }
function CharacterTile(Text: pbyte; Left: byte): byte;

{ The character itself. One past $FFFF may come out as a space. }
function CharacterCode(Text: pbyte; Left: byte): TCharacter;

var
  CharacterBytes: byte;

implementation

{ Written by src/assets/catalog/text_tables.c. }
type
  TGlyphIndex = byte; [generated];
  TWideIndex = byte; [generated];
const
  { Each font has GlyphCount of GlyphTiles for the characters from the space on, and then one for each of WideCodes. }
  GlyphCount = 1; [generated];
  WideCount = 0; [generated];
  GlyphTiles: TByteTable = (0); [generated];
  { The characters past Latin-1, in rising order. }
  WideCodes: TNumberTable = (0); [generated];

var
  FirstGlyph: TGlyphIndex;

procedure ChooseFont(Font: text_font); inline;
begin
  FirstGlyph := TGlyphIndex(byte(Font) * (GlyphCount + WideCount));
end;

function GlyphTile(Letter: byte): byte; inline;
begin
  Letter := byte(Letter - ord(' '));
  if Letter >= GlyphCount then Letter := 0;
  if used(set_font) then Result := GlyphTiles[TGlyphIndex(FirstGlyph + Letter)] else Result := GlyphTiles[Letter];
end;

function WideTile(Code: TCharacter): byte; inline;
var
  First, Past, Middle: TWideIndex;
begin
  First := 0;
  Past := WideCount;
  while First < Past do
  begin
    Middle := TWideIndex(First + Past) shr 1;
    if WideCodes[Middle] = Code then exit(GlyphTiles[TGlyphIndex(FirstGlyph + GlyphCount + Middle)]);
    if WideCodes[Middle] < Code then First := Middle + 1 else Past := Middle;
  end;
  Result := GlyphTiles[FirstGlyph];
end;

function CharacterCode(Text: pbyte; Left: byte): TCharacter;
var
  Lead, Size, At: byte;
  Code: TCharacter;
begin
  Lead := Text^;
  CharacterBytes := 1;
  Size := 2 + ord(Lead >= $E0) + ord(Lead >= $F0);
  if (Lead < $C2) or (Lead > $F4) or (Size > Left) then exit(Lead);
  if Size = 2 then Code := Lead and $1F else Code := Lead and $0F;
  for At := 1 to byte(Size - 1) do
  begin
    if Text[At] and $C0 <> $80 then exit(Lead);
    Code := TCharacter(Code shl 6) or Text[At] and $3F;
  end;
  CharacterBytes := Size;
  if (Size = 4) and (sizeof(TCharacter) < 4) then Result := ord(' ') else Result := Code;
end;

function CharacterTile(Text: pbyte; Left: byte): byte;
var
  Code: TCharacter;
begin
  Code := CharacterCode(Text, Left);
  if Code <= high(byte) then Result := GlyphTile(byte(Code)) else Result := WideTile(Code);
end;

end.
