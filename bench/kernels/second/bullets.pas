{ A pool of bullets: aims new ones with a sine table and signed products, moves them, and frees those that leave. }
program Bullets;
{$I ../port.inc}

const
  Most = 40;
  Sine: array[0..31] of shortint = (0, 25, 49, 71, 90, 106, 117, 125, 127, 125, 117, 106, 90, 71, 49, 25,
                                    0, -25, -49, -71, -90, -106, -117, -125, -127, -125, -117, -106, -90, -71, -49, -25);

type
  TBullet = record
    X, Y, VX, VY: smallint;
  end;

var
  Bullet: array[0..Most - 1] of TBullet;
  Live, Hits, Aim, Power, N, Pass: byte;

procedure Fire(Angle, Speed: byte);
begin
  if Live = Most then exit;
  with Bullet[Live] do
  begin
    X := 128 * 16;
    Y := 100 * 16;
    VX := Sine[(Angle + 8) and 31] * Speed div 16;
    VY := Sine[Angle and 31] * Speed div 16;
  end;
  inc(Live);
end;

procedure Advance;
var
  I: byte;
begin
  I := 0;
  while I < Live do
    with Bullet[I] do
    begin
      X += VX;
      Y += VY;
      if (abs(X - 160 * 16) < 128) and (abs(Y - 140 * 16) < 128) then inc(Hits);
      if (X < 0) or (X >= 256 * 16) or (Y < 0) or (Y >= 240 * 16) then
      begin
        dec(Live);
        Bullet[I] := Bullet[Live];
      end
      else inc(I);
    end;
end;

begin
  for Pass := 1 to 32 do
  begin
    Aim := Rand shr 3;
    Power := 16 + Rand shr 3;
    StartCount;
    for N := 0 to 2 do Fire(Aim + N * 3, Power);
    Advance;
    StopCount;
    Mix(Hits);
    for N := 1 to Live do
    begin
      MixWord(word(Bullet[N - 1].X));
      MixWord(word(Bullet[N - 1].Y));
    end;
  end;
  Finish;
end.
