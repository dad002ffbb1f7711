{ Moves 32 objects in 8.8 fixed point: gravity, walls, floor, animation. }
program Entities;
{$I ../port.inc}

const
  Count = 32;
  Active = 1;
  Falls = 2;
  FacesLeft = $40;
  Gravity = 24;
  MaxFall = $0400;

type
  TEntity = record
    X, Y: word;
    VX, VY: smallint;
    Flags, Timer, Frame: byte;
  end;

var
  Ent: array[0..Count - 1] of TEntity;
  N, Pass: byte;

procedure Update;
var
  I: byte;
begin
  for I := 0 to Count - 1 do
    with Ent[I] do
      if (Flags and Active) <> 0 then
      begin
        if (Flags and Falls) <> 0 then
        begin
          VY := VY + Gravity;
          if VY > MaxFall then VY := MaxFall;
        end;
        X := X + VX;
        if (hi(X) < 8) or (hi(X) >= 240) then
        begin
          VX := -VX;
          X := X + VX;
          Flags := Flags xor FacesLeft;
        end;
        Y := Y + VY;
        if hi(Y) >= 208 then
        begin
          VY := -VY;
          Y := Y + VY;
        end;
        dec(Timer);
        if Timer = 0 then
        begin
          Timer := 6;
          Frame := (Frame + 1) and 3;
        end;
      end;
end;

begin
  for N := 0 to Count - 1 do
  begin
    Ent[N].X := RandWord;
    Ent[N].Y := (RandWord shr 1) + $4000;
    Ent[N].VX := smallint(RandWord shr 6) - 512;
    Ent[N].VY := smallint(RandWord shr 5) - 1024;
    Ent[N].Flags := Rand;
    if Rand < 192 then Ent[N].Flags := Ent[N].Flags or Active;
    Ent[N].Timer := (Rand and 3) + 1;
  end;
  for Pass := 1 to 24 do
  begin
    StartCount;
    Update;
    StopCount;
    for N := 0 to Count - 1 do
    begin
      MixWord(Ent[N].X);
      MixWord(Ent[N].Y);
      Mix(Ent[N].Flags);
      Mix(Ent[N].Frame);
    end;
  end;
  Finish;
end.
