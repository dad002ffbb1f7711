{ Builds a pseudo-3D road's tables, nearest scanline first: scroll, edge and stripe colour. }
program Road;
{$I ../port.inc}

const
  Lines = 96;

var
  Depth: array[0..Lines - 1] of word;
  Curve: array[0..31] of shortint;
  Scroll, Edge, Shade: array[0..Lines - 1] of byte;
  Position: word;
  Steer: shortint;
  N, Pass: byte;

procedure BuildRoad;
var
  L: byte;
  X, Z, HalfWidth: word;
  DX: smallint;
begin
  X := $8000;
  DX := Steer;
  HalfWidth := $7800;
  for L := 0 to Lines - 1 do
  begin
    Z := Depth[L] + Position;
    DX := DX + Curve[hi(Z) shr 3];
    X := X + DX;
    HalfWidth := HalfWidth - 300;
    Scroll[L] := hi(X);
    Edge[L] := hi(X) - hi(HalfWidth);
    if (Z and $80) <> 0 then Shade[L] := $16 else Shade[L] := $30;
  end;
end;

begin
  Position := 0;
  for N := 0 to Lines - 1 do
  begin
    Position := Position + N + 8;
    Depth[N] := Position;
  end;
  for N := 0 to 31 do Curve[N] := shortint((Rand shr 4) - 8);
  for Pass := 1 to 12 do
  begin
    Position := RandWord;
    Steer := shortint(Rand);
    StartCount;
    BuildRoad;
    StopCount;
    for N := 0 to Lines - 1 do
    begin
      Mix(Scroll[N]);
      Mix(Edge[N]);
      Mix(Shade[N]);
    end;
  end;
  Finish;
end.
