{ Turn-based RPG fights, four heroes against four monsters: turn order by speed, a choice
  of action, elements, critical hits and ailments. }
program Battle;
{$I ../port.inc}
type
  TElement = (elNone, elFire, elIce, elBolt);
  TAilment = (aiPoison, aiSleep, aiBlind, aiShield);
  TRole = (roFighter, roMage, roHealer, roRogue);
  TMove = (mvAttack, mvSpell, mvHeal, mvHex, mvGuard);
  TFighter = record
    HP, MaxHP, MP: integer;
    Attack, Defence, Speed: integer;
    Role: TRole;
    Element: TElement;
    Ailments: set of TAilment;
  end;
  TAction = record
    Move: TMove;
    Target: integer;
  end;
const
  Effect: array[TElement, TElement] of integer = (
    (100, 100, 100, 100),
    (100, 50, 150, 100),
    (100, 100, 50, 150),
    (100, 150, 100, 50));
var
  Party: array[1..8] of TFighter;
  Order: array[1..8] of integer;
  Seed: word;
  Fight, Rounds, N: integer;

function Dice(Sides: integer): integer;
begin
  Seed := (Seed * 5 + 13849) and $FFFF;
  Dice := (Seed shr 8) mod Sides;
end;

function FirstOfSide(Who: integer; Friendly: boolean): integer;
begin
  if (Who <= 4) = Friendly then
    FirstOfSide := 1
  else
    FirstOfSide := 5;
end;

{ 0 if all four are down. }
function Weakest(First: integer): integer;
var
  I, Best: integer;
begin
  Best := 0;
  for I := First to First + 3 do
    if Party[I].HP > 0 then
      if (Best = 0) or (Party[I].HP < Party[Best].HP) then
        Best := I;
  Weakest := Best;
end;

procedure SortTurns;
var
  Roll: array[1..8] of integer;
  I, J: integer;
begin
  for I := 1 to 8 do
  begin
    Roll[I] := Party[I].Speed + Dice(8);
    J := I;
    while (J > 1) and (Roll[Order[J - 1]] < Roll[I]) do
    begin
      Order[J] := Order[J - 1];
      J := J - 1;
    end;
    Order[J] := I;
  end;
end;

function Choose(Who: integer): TAction;
var
  Friend: integer;
begin
  Result.Move := mvAttack;
  Result.Target := Weakest(FirstOfSide(Who, false));
  with Party[Who] do
    case Role of
      roMage:
        if MP >= 5 then
          Result.Move := mvSpell;
      roHealer:
        begin
          Friend := Weakest(FirstOfSide(Who, true));
          if (MP >= 4) and (Party[Friend].HP < Party[Friend].MaxHP div 2) then
          begin
            Result.Move := mvHeal;
            Result.Target := Friend;
          end;
        end;
      roRogue:
        if Dice(3) = 0 then
          Result.Move := mvHex;
      roFighter:
        if (HP < MaxHP div 4) and not (aiShield in Ailments) then
          Result.Move := mvGuard;
    end;
end;

procedure Wound(var F: TFighter; Amount: integer);
begin
  if aiShield in F.Ailments then
    Amount := Amount div 2;
  if Amount < 1 then
    Amount := 1;
  F.HP := F.HP - Amount;
  Exclude(F.Ailments, aiSleep);
  if F.HP <= 0 then
  begin
    F.HP := 0;
    F.Ailments := [];
  end;
end;

function Blow(const A, D: TFighter): integer;
var
  Damage: integer;
begin
  Damage := A.Attack * 2 - D.Defence + Dice(8);
  if Dice(16) = 0 then
    Damage := Damage + A.Attack;
  Blow := Damage;
end;

procedure TakeTurn(Who: integer);
var
  Act: TAction;
  I, First: integer;
begin
  if aiSleep in Party[Who].Ailments then
  begin
    if Dice(3) = 0 then
      Party[Who].Ailments := Party[Who].Ailments - [aiSleep];
    exit;
  end;
  Act := Choose(Who);
  if Act.Target = 0 then
    exit;
  case Act.Move of
    mvAttack:
      if not (aiBlind in Party[Who].Ailments) or (Dice(2) = 0) then
        Wound(Party[Act.Target], Blow(Party[Who], Party[Act.Target]));
    mvSpell:
      begin
        Dec(Party[Who].MP, 5);
        First := FirstOfSide(Who, false);
        for I := First to First + 3 do
          if Party[I].HP > 0 then
            Wound(Party[I], (Party[Who].Attack + Dice(10)) * Effect[Party[Who].Element, Party[I].Element] div 100);
      end;
    mvHeal:
      begin
        Dec(Party[Who].MP, 4);
        with Party[Act.Target] do
        begin
          HP := HP + 40 + Dice(20);
          if HP > MaxHP then
            HP := MaxHP;
          Ailments := Ailments - [aiPoison, aiBlind];
        end;
      end;
    mvHex: Include(Party[Act.Target].Ailments, TAilment(Dice(3)));
    mvGuard: Include(Party[Who].Ailments, aiShield);
  end;
end;

procedure PlayRound;
var
  I: integer;
begin
  SortTurns;
  for I := 1 to 8 do
    if Party[Order[I]].HP > 0 then
      TakeTurn(Order[I]);
  for I := 1 to 8 do
    if aiPoison in Party[I].Ailments then
      Wound(Party[I], Party[I].MaxHP div 12);
end;

begin
  Seed := RandWord;
  for Fight := 1 to 4 do
  begin
    for N := 1 to 8 do
      with Party[N] do
      begin
        MaxHP := 150 + Rand;
        HP := MaxHP;
        MP := 10 + Rand mod 16;
        Attack := 18 + Rand mod 16;
        Defence := 8 + Rand mod 32;
        Speed := 5 + Rand mod 16;
        Role := TRole(N mod 4);
        Element := TElement(Rand mod 4);
        Ailments := [];
      end;
    Rounds := 0;
    repeat
      StartCount;
      PlayRound;
      StopCount;
      Rounds := Rounds + 1;
      for N := 1 to 8 do
        MixWord(Party[N].HP);
    until (Weakest(1) = 0) or (Weakest(5) = 0) or (Rounds = 20);
  end;
  Finish;
end.
