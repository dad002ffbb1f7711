{ Tests every pair of 24 boxes for overlap. No edge lies beyond 255. }
program Aabb;
{$I ../port.inc}

const
  Count = 24;

type
  TBox = record
    X, Y, W, H, Hits: byte;
  end;

var
  Box: array[0..Count - 1] of TBox;
  N, Pass: byte;

function Overlaps(const A, B: TBox): boolean;
begin
  Result := (A.X < byte(B.X + B.W)) and (B.X < byte(A.X + A.W)) and
            (A.Y < byte(B.Y + B.H)) and (B.Y < byte(A.Y + A.H));
end;

procedure Collide;
var
  I, J: byte;
begin
  for I := 0 to Count - 2 do
    for J := I + 1 to Count - 1 do
      if Overlaps(Box[I], Box[J]) then
      begin
        inc(Box[I].Hits);
        inc(Box[J].Hits);
      end;
end;

begin
  for Pass := 1 to 8 do
  begin
    for N := 0 to Count - 1 do
    begin
      Box[N].X := Rand shr 1;
      Box[N].Y := Rand shr 1;
      Box[N].W := (Rand and 15) + 8;
      Box[N].H := (Rand and 15) + 8;
    end;
    StartCount;
    Collide;
    StopCount;
    for N := 0 to Count - 1 do Mix(Box[N].Hits);
  end;
  Finish;
end.
