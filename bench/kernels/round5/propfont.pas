{ Draws centred lines of proportional text into a strip of pattern tiles, with a drop shadow in the second plane. }
program PropFont;
{$I ../port.inc}
const
  Tiles = 20;
  Glyphs = 27;
type
  TGlyph = array[0..7] of byte;
  PGlyph = ^TGlyph;
  TTile = record
    Ink, Shadow: TGlyph;
  end;
  TCaption = string[24];
const
  Captions: array[0..3] of TCaption = ('THE BRIDGE IS OUT', 'BRING ME FIVE FEATHERS', 'A QUIET NIGHT AT THE INN',
    'JUMP WITH B');
var
  Font: array[0..Glyphs - 1] of TGlyph;
  Widths: array[0..Glyphs - 1] of byte;
  Canvas: array[0..Tiles] of TTile;
  Pass, Which, N, K: byte;

function GlyphOf(C: char): byte;
begin
  if C = ' ' then Result := 0 else Result := ord(C) - ord('A') + 1;
end;

function Measure(const Caption: TCaption): byte;
var
  I: byte;
begin
  Result := 0;
  for I := 1 to length(Caption) do inc(Result, Widths[GlyphOf(Caption[I])]);
end;

procedure Stamp(Glyph: PGlyph; X: byte);
var
  Tile, Shift, Row: byte;
  Bits: word;
begin
  Tile := X shr 3;
  Shift := X and 7;
  for Row := 0 to 6 do
  begin
    Bits := (word(Glyph^[Row]) shl 8) shr Shift;
    Canvas[Tile].Ink[Row] := Canvas[Tile].Ink[Row] or hi(Bits);
    Canvas[Tile + 1].Ink[Row] := lo(Bits);
  end;
end;

procedure CastShadow;
var
  Tile, Row, Carry, Above: byte;
begin
  for Row := 1 to 7 do
  begin
    Carry := 0;
    for Tile := 0 to Tiles - 1 do
      with Canvas[Tile] do
      begin
        Above := Ink[Row - 1];
        Shadow[Row] := (Above shr 1 or Carry) and not Ink[Row];
        Carry := (Above and 1) shl 7;
      end;
  end;
end;

procedure DrawCaption(const Caption: TCaption);
var
  I, X, G: byte;
begin
  FillChar(Canvas, SizeOf(Canvas), 0);
  X := (Tiles * 8 - Measure(Caption)) div 2;
  for I := 1 to length(Caption) do
  begin
    G := GlyphOf(Caption[I]);
    if G <> 0 then Stamp(@Font[G], X);
    inc(X, Widths[G]);
  end;
  CastShadow;
end;

begin
  for N := 0 to Glyphs - 1 do
  begin
    Widths[N] := 3 + Rand and 3;
    for K := 0 to 6 do Font[N, K] := Rand and not ($FF shr (Widths[N] - 1));
  end;
  for Pass := 1 to 10 do
  begin
    Which := Rand and 3;
    StartCount;
    DrawCaption(Captions[Which]);
    StopCount;
    for N := 0 to Tiles - 1 do
      for K := 0 to 7 do
      begin
        Mix(Canvas[N].Ink[K]);
        Mix(Canvas[N].Shadow[K]);
      end;
  end;
  Finish;
end.
