{ Small things that come and go: what enemies spit, puffs of smoke, and what those leave behind. }
unit Motes;

interface

uses Assets, Bodies, Hero, Progress, Stage;

procedure ClearMotes;
procedure Spit(const From: TBody; Angle: byte; Speed: shortfixed);
procedure Puff(X, Y: integer);
{ A puff that leaves a heart or a coin, so many times in eight. }
procedure PuffWithLuck(X, Y: integer; Luck: byte);
procedure StepMotes;
procedure DrawMotes;

implementation

type
  TMoteKind = (Unused, Missile, Smoke, Coin, SmallHeart);

  TMote = object(TBody)
    Kind, Leaves: TMoteKind;
    Life: byte;
    procedure Step;
    procedure Draw;
  end;

const
  SmokeLife = 15;
  Spin: array[0..3] of nes.sprite_frame = (SmallArt[1], SmallArt[2], SmallArt[3], SmallArt[2]);
  Glow: array[0..1] of nes.sprite_frame = (SmallArt[5], SmallArt[6]);
  Fading: array[0..3] of nes.sprite_frame = (PuffArt[2], PuffArt[2], PuffArt[1], PuffArt[0]);

var
  Mote: array[0..6] of TMote;

procedure ClearMotes;
var
  Index: byte;
begin
  for Index := 0 to high(Mote) do Mote[Index].Kind := Unused;
end;

{ With no place free, the one with the least life left gives way. }
function Add(Kind: TMoteKind; X, Y: integer; Life: byte): byte;
var
  Index: byte;
begin
  Result := 0;
  for Index := 0 to high(Mote) do
  begin
    if (Mote[Index].Kind = Unused) or (Mote[Index].Life < Mote[Result].Life) then Result := Index;
    if Mote[Index].Kind = Unused then break;
  end;
  Mote[Result].Place(X, Y);
  Mote[Result].Kind := Kind;
  Mote[Result].Leaves := Unused;
  Mote[Result].Life := Life;
end;

procedure Spit(const From: TBody; Angle: byte; Speed: shortfixed);
begin
  Mote[Add(Missile, floor(From.X), floor(From.Y), 100)].Aim(Angle, Speed);
  nes.play_sfx(Audio.Shot);
end;

procedure Puff(X, Y: integer);
begin
  Add(Smoke, X, Y, SmokeLife);
end;

procedure PuffWithLuck(X, Y: integer; Luck: byte);
var
  Index: byte;
begin
  Index := Add(Smoke, X, Y, SmokeLife);
  if nes.random(8) >= Luck then exit;
  if (Tale.Health < Tale.Hearts * WholeHeart) and (nes.random(2) = 0) then Mote[Index].Leaves := SmallHeart
  else Mote[Index].Leaves := Coin;
end;

procedure TMote.Step;
begin
  dec(Life);
  if Life = 0 then
  begin
    Kind := Leaves;
    Leaves := Unused;
    Life := 255;
  end;
  case Kind of
    Missile:
      begin
        Fly;
        if not IsNear(floor(Wren.X), floor(Wren.Y), 6) then exit;
        Wren.Hurt(2, WayTo(Wren));
      end;
    Coin, SmallHeart:
      begin
        if not IsNear(floor(Wren.X), floor(Wren.Y), 12) then exit;
        if Kind = Coin then
        begin
          Tale.Earn(3);
          nes.play_sfx(Audio.PickUp);
        end
        else
        begin
          Tale.Heal(WholeHeart);
          nes.play_sfx(Audio.Heart);
        end;
      end;
  else
    exit;
  end;
  Kind := Unused;
end;

{ What is about to vanish blinks. }
procedure TMote.Draw;
var
  Frame: nes.sprite_frame;
begin
  case Kind of
    Missile: Frame := Glow[Life div 4 mod 2];
    Smoke: Frame := Fading[Life div 4 mod 4];
    Coin: Frame := Spin[Life div 8 mod 4];
  else
    Frame := SmallArt[0];
  end;
  if (Kind < Coin) or (Life > 60) or odd(Life) then DrawAt(Frame, floor(X), floor(Y) - 2);
end;

procedure StepMotes;
var
  Index: byte;
begin
  for Index := 0 to high(Mote) do
    if Mote[Index].Kind <> Unused then Mote[Index].Step;
end;

procedure DrawMotes;
var
  Index: byte;
begin
  for Index := 0 to high(Mote) do
    if Mote[Index].Kind <> Unused then Mote[Index].Draw;
end;

end.
