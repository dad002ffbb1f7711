{ Draws ten objects into the sprite buffer, with mirroring and clipping at the sides. }
program Metasprite;
{$I ../port.inc}

const
  Count = 10;
  FlipH = $40;

type
  TPiece = record
    DX, DY: shortint;
    Tile, Attr: byte;
  end;
  TActor = record
    X: word;
    Y, Shape, Attr: byte;
  end;

const
  Pieces: array[0..17] of TPiece = (
    (DX: -8; DY: -16; Tile: $00; Attr: 0), (DX: 0; DY: -16; Tile: $01; Attr: 0),
    (DX: -8; DY: -8; Tile: $10; Attr: 1), (DX: 0; DY: -8; Tile: $11; Attr: 1),
    (DX: -8; DY: -24; Tile: $02; Attr: 0), (DX: 0; DY: -24; Tile: $03; Attr: 0),
    (DX: -8; DY: -16; Tile: $12; Attr: 2), (DX: 0; DY: -16; Tile: $13; Attr: 2),
    (DX: -8; DY: -8; Tile: $22; Attr: 2), (DX: 0; DY: -8; Tile: $23; Attr: 2),
    (DX: -4; DY: -16; Tile: $04; Attr: 3), (DX: -4; DY: -8; Tile: $04; Attr: $83),
    (DX: -12; DY: -16; Tile: $05; Attr: 1), (DX: -4; DY: -16; Tile: $06; Attr: 1),
    (DX: 4; DY: -16; Tile: $05; Attr: $41), (DX: -12; DY: -8; Tile: $15; Attr: 1),
    (DX: -4; DY: -8; Tile: $16; Attr: 1), (DX: 4; DY: -8; Tile: $15; Attr: $41));
  FirstPiece: array[0..4] of byte = (0, 4, 10, 12, 18);

var
  Oam: array[0..255] of byte;
  OamPos: byte;
  Actor: array[0..Count - 1] of TActor;
  Camera: word;
  N, Pass: byte;

procedure DrawShape(X: smallint; Y, Shape, Attr: byte);
var
  P: byte;
  SX: smallint;
begin
  for P := FirstPiece[Shape] to FirstPiece[Shape + 1] - 1 do
  begin
    if (Attr and FlipH) <> 0 then
      SX := X - 8 - Pieces[P].DX
    else
      SX := X + Pieces[P].DX;
    if hi(word(SX)) = 0 then
    begin
      Oam[OamPos] := Y + Pieces[P].DY;
      Oam[OamPos + 1] := Pieces[P].Tile;
      Oam[OamPos + 2] := Pieces[P].Attr xor Attr;
      Oam[OamPos + 3] := byte(SX);
      inc(OamPos, 4);
    end;
  end;
end;

procedure DrawAll;
var
  I: byte;
begin
  OamPos := 0;
  for I := 0 to Count - 1 do
    DrawShape(smallint(Actor[I].X - Camera), Actor[I].Y, Actor[I].Shape, Actor[I].Attr);
  repeat
    Oam[OamPos] := $FF;
    inc(OamPos, 4);
  until OamPos = 0;
end;

begin
  for Pass := 1 to 16 do
  begin
    Camera := Rand;
    for N := 0 to Count - 1 do
    begin
      Actor[N].X := Camera + Rand;
      Actor[N].X := Actor[N].X + (Rand shr 2) - 32;
      Actor[N].Y := (Rand shr 1) + 40;
      Actor[N].Shape := Rand and 3;
      Actor[N].Attr := Rand and $60;
    end;
    StartCount;
    DrawAll;
    StopCount;
    for N := 0 to 255 do Mix(Oam[N]);
  end;
  Finish;
end.
