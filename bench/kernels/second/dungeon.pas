{ Turns of a role-playing battle: a 32-bit random generator, sets of conditions, and a table of handlers. }
program Dungeon;
{$I ../port.inc}

type
  TCondition = (Poisoned, Asleep, Shielded, Hasted, Fallen);
  TFighter = record
    Health: word;
    Attack, Defence, Tactic: byte;
    Conditions: set of TCondition;
  end;
  TTactic = procedure(Me, Foe: byte);

var
  Fighter: array[0..7] of TFighter;
  Seed, Experience: longword;
  N, Pass: byte;
  C: TCondition;

function Roll(Sides: byte): byte;
begin
  Seed := Seed xor (Seed shl 13);
  Seed := Seed xor (Seed shr 17);
  Seed := Seed xor (Seed shl 5);
  Result := byte(Seed) * Sides shr 8;
end;

procedure Hurt(Who: byte; Damage: word);
begin
  with Fighter[Who] do
  begin
    if Shielded in Conditions then Damage := Damage div 2;
    Conditions := Conditions - [Asleep, Shielded];
    if Damage < Health then dec(Health, Damage) else include(Conditions, Fallen);
  end;
  Experience := Experience + Damage;
end;

procedure Strike(Me, Foe: byte);
begin
  if Roll(20) + Fighter[Me].Attack > Fighter[Foe].Defence then Hurt(Foe, Fighter[Me].Attack * 3 + Roll(6));
end;

procedure Curse(Me, Foe: byte);
begin
  if Roll(4) = 0 then include(Fighter[Foe].Conditions, Asleep) else include(Fighter[Foe].Conditions, Poisoned);
end;

procedure Guard(Me, Foe: byte);
begin
  Fighter[Me].Conditions := Fighter[Me].Conditions + [Shielded, Hasted] - [Poisoned];
end;

const
  Tactics: array[0..3] of TTactic = (@Strike, @Curse, @Strike, @Guard);

procedure Turn;
var
  I: byte;
begin
  for I := 0 to 7 do
    with Fighter[I] do
      if Conditions * [Asleep, Fallen] = [] then
      begin
        Tactics[Tactic](I, Roll(4) + (not I and 4));
        if Poisoned in Conditions then Hurt(I, Health div 16);
        Tactic := (Tactic + 1 + ord(Hasted in Conditions)) and 3;
      end;
end;

begin
  Seed := RandWord + 1;
  for N := 0 to 7 do
    with Fighter[N] do
    begin
      Health := 600 + Rand;
      Attack := 4 + Rand shr 4;
      Defence := 10 + Rand shr 4;
      Tactic := Rand shr 6;
    end;
  for Pass := 1 to 16 do
  begin
    StartCount;
    Turn;
    StopCount;
    MixWord(word(Experience));
    for N := 0 to 7 do
    begin
      MixWord(Fighter[N].Health);
      for C in Fighter[N].Conditions do Mix(ord(C));
    end;
  end;
  Finish;
end.
